#include "grammar/editor.h"

#include <string.h>

enum { LOOSE = CELL_INPUTS - 1 };

// A reference, and what it may read. The graph's outputs stand after the last unit.
typedef struct {
  Reference *reference;
  uint32_t reader;
  SignalType type;
} Socket;

void editor_clear(Editor *editor) {
  memory_free(editor->cell.first_wire);
  memory_free(editor->cell.wires);
  memory_free(editor->ports);
  memory_free(editor->links);
  memory_free(editor->is_expressed);
}

static Status make_room(Editor *editor, size_t units, size_t references) {
  size_t rooms[] = {editor->unit_room, editor->unit_room, editor->unit_room};
  TRY(RESERVE(editor->cell.first_wire, rooms[0], units + 1));
  TRY(RESERVE(editor->links, rooms[1], units + 1));
  TRY(RESERVE(editor->is_expressed, rooms[2], units + 1));
  TRY(RESERVE(editor->ports, editor->unit_room, units + 1));
  return RESERVE(editor->cell.wires, editor->wire_room, references);
}

// Takes all of `original` but its arrays of wires, for which it makes room.
static Status start_from(Editor *editor, Cell original, size_t references) {
  TRY(make_room(editor, cell_unit_count(&original), references));
  original.first_wire = editor->cell.first_wire;
  original.wires = editor->cell.wires;
  editor->cell = original;
  editor->shows = false;
  return STATUS_OK;
}

Status editor_begin(Editor *editor, const Signature *signature, Processor **processors) {
  uint32_t references = 2 * signature->outputs.count;
  TRY(start_from(editor, (Cell){.signature = *signature, .processors = processors}, references));
  editor->cell.first_wire[0] = 0;
  for (uint32_t i = 0; i < references; i++) editor->cell.wires[i] = (Reference){LOOSE, 0};
  editor->has_loose = true;
  return STATUS_OK;
}

Status editor_load(Editor *editor, const Production *table, uint32_t place, const bool *used) {
  const Cell *original = table[place].cell;
  Cell *cell = &editor->cell;
  uint32_t units = cell_unit_count(original), own = original->own_count;
  TRY(start_from(editor, *original, cell_reference_count(original)));
  if (original->part_count == 0) cell->name[0] = '\0';
  memcpy(cell->first_wire, original->first_wire, (units + 1) * sizeof *cell->first_wire);
  memcpy(cell->wires, original->wires, cell_reference_count(original) * sizeof *cell->wires);
  for (uint32_t i = 0; i < units; i++) {
    editor->links[i] = i < own ? NO_CELL : table[place].links[i - own];
    editor->ports[i] =
        i < own ? &original->processors[i]->signature : &table[editor->links[i]].cell->signature;
    editor->is_expressed[i] = i >= own && used[i - own];
  }
  editor->has_loose = false;
  return STATUS_OK;
}

static Socket socket_of(const Editor *editor, uint32_t reader, uint32_t port) {
  const Cell *cell = &editor->cell;
  Ports ports =
      reader == cell_unit_count(cell) ? cell->signature.outputs : editor->ports[reader]->inputs;
  return (Socket){&cell->wires[cell->first_wire[reader] + port], reader, ports.types[port]};
}

static Socket socket_at(const Editor *editor, uint32_t reference) {
  const uint32_t *first_wire = editor->cell.first_wire;
  uint32_t reader = 0;
  for (uint32_t count = cell_unit_count(&editor->cell) + 1; count > 1; count -= count / 2) {
    if (first_wire[reader + count / 2] <= reference) reader += count / 2;
  }
  return socket_of(editor, reader, reference - first_wire[reader]);
}

static bool is_output(const Editor *editor, Socket socket) {
  return socket.reader == cell_unit_count(&editor->cell);
}

// How many units, from the first, the socket may read.
static uint32_t units_in_reach(const Editor *editor, Socket socket) {
  bool is_ordered = editor->feed_forward || socket.reader < editor->cell.own_count;
  return is_ordered ? socket.reader : cell_unit_count(&editor->cell);
}

static bool may_read(const Editor *editor, Socket socket, Reference source) {
  if (source.unit == CELL_INPUTS)
    return !is_output(editor, socket) &&
           editor->cell.signature.inputs.types[source.port] == socket.type;
  if (source.unit >= units_in_reach(editor, socket)) return false;
  const Signature *ports = editor->ports[source.unit];
  return source.port < ports->outputs.count && ports->outputs.types[source.port] == socket.type;
}

static void connect(Editor *editor, Socket socket, Reference source) {
  bool changes = socket.reference->unit != source.unit || socket.reference->port != source.port;
  editor->shows |= changes && (is_output(editor, socket) || editor->is_expressed[socket.reader]);
  editor->has_loose |= source.unit == LOOSE;
  *socket.reference = source;
}

// The cell's inputs and the units in reach are equally likely. After a few misses it goes through
// them in turn, so that it finds a signal if there is one.
static bool connect_at_random(Editor *editor, Socket socket, Random *random) {
  enum { GUESSES = 4 };
  uint32_t inputs = is_output(editor, socket) ? 0 : editor->cell.signature.inputs.count;
  uint32_t count = inputs + units_in_reach(editor, socket), choice = 0;
  for (uint32_t turn = 0; count && turn < GUESSES + count; turn++) {
    choice = turn < GUESSES ? (uint32_t)random_below(random, count) : (choice + 1) % count;
    bool is_input = choice < inputs;
    uint32_t ports = is_input ? 1 : editor->ports[choice - inputs]->outputs.count;
    uint32_t first = ports > 1 ? (uint32_t)random_below(random, ports) : 0;
    for (uint32_t i = 0; i < ports; i++) {
      Reference source = is_input ? (Reference){CELL_INPUTS, choice}
                                  : (Reference){choice - inputs, (first + i) % ports};
      if (!may_read(editor, socket, source)) continue;
      connect(editor, socket, source);
      return true;
    }
  }
  return false;
}

void editor_rewire(Editor *editor, uint32_t reference, Random *random) {
  connect_at_random(editor, socket_at(editor, reference), random);
}

bool editor_tie(Editor *editor, Random *random) {
  for (uint32_t i = 0; editor->has_loose && i < editor_reference_count(editor); i++) {
    if (editor->cell.wires[i].unit == LOOSE &&
        !connect_at_random(editor, socket_at(editor, i), random))
      return false;
  }
  editor->has_loose = false;
  return true;
}

// Gives a unit room for `count` wires, of which the new ones are loose.
static void resize_wires(Editor *editor, uint32_t unit, uint32_t count) {
  Cell *cell = &editor->cell;
  uint32_t first = cell->first_wire[unit], before = cell->first_wire[unit + 1] - first;
  if (count == before) return;
  memmove(cell->wires + first + count, cell->wires + first + before,
          (cell_reference_count(cell) - first - before) * sizeof *cell->wires);
  for (uint32_t i = before; i < count; i++) cell->wires[first + i] = (Reference){LOOSE, 0};
  for (uint32_t i = unit + 1, last = cell_unit_count(cell); i <= last; i++)
    cell->first_wire[i] += count - before;
  editor->has_loose |= count > before;
}

// Moves the units from `from` on by one place, forward or back.
static void shift_units(Editor *editor, uint32_t from, int step) {
  Cell *cell = &editor->cell;
  uint32_t count = cell_unit_count(cell) - from, to = from + step;
  for (Reference *wire = cell->wires, *end = cell_outputs(cell, false); wire != end; wire++)
    wire->unit += wire->unit >= from && wire->unit < LOOSE ? step : 0;
  memmove(cell->first_wire + to, cell->first_wire + from, (count + 1) * sizeof *cell->first_wire);
  memmove(editor->ports + to, editor->ports + from, count * sizeof(Signature *));
  memmove(editor->links + to, editor->links + from, count * sizeof *editor->links);
  memmove(editor->is_expressed + to, editor->is_expressed + from, count);
}

Status editor_insert(Editor *editor, uint32_t unit, const Signature *ports, uint32_t link) {
  Cell *cell = &editor->cell;
  TRY(make_room(editor, cell_unit_count(cell) + 1,
                cell_reference_count(cell) + ports->inputs.count));
  shift_units(editor, unit, 1);
  ++*(link == NO_CELL ? &cell->own_count : &cell->part_count);
  editor->ports[unit] = ports;
  editor->links[unit] = link;
  editor->is_expressed[unit] = false;
  resize_wires(editor, unit, ports->inputs.count);
  return STATUS_OK;
}

static void loosen_if_wrong(Editor *editor, Socket socket) {
  if (!may_read(editor, socket, *socket.reference)) connect(editor, socket, (Reference){LOOSE, 0});
}

Status editor_substitute(Editor *editor, uint32_t unit, const Signature *ports, uint32_t link) {
  Cell *cell = &editor->cell;
  TRY(make_room(editor, cell_unit_count(cell), cell_reference_count(cell) + ports->inputs.count));
  bool fits = signature_equal(editor->ports[unit], ports);
  editor->shows |= editor->is_expressed[unit] && editor->links[unit] != link;
  editor->ports[unit] = ports;
  editor->links[unit] = link;
  if (fits) return STATUS_OK;
  resize_wires(editor, unit, ports->inputs.count);
  for (uint32_t i = 0; i < ports->inputs.count; i++)
    loosen_if_wrong(editor, socket_of(editor, unit, i));
  for (uint32_t i = 0; i < editor_reference_count(editor); i++) {
    if (editor->cell.wires[i].unit == unit) loosen_if_wrong(editor, socket_at(editor, i));
  }
  return STATUS_OK;
}

static Socket any_input(const Editor *editor, uint32_t unit, Random *random) {
  return socket_of(editor, unit, (uint32_t)random_below(random, editor->ports[unit]->inputs.count));
}

void editor_remove(Editor *editor, uint32_t unit, Random *random) {
  Reference bypass = {LOOSE, 0};
  if (editor->ports[unit]->inputs.count) bypass = *any_input(editor, unit, random).reference;
  if (bypass.unit == unit) bypass.unit = LOOSE;
  for (uint32_t i = 0, count = editor_reference_count(editor); i < count; i++) {
    if (editor->cell.wires[i].unit != unit) continue;
    Socket socket = socket_at(editor, i);
    connect(editor, socket, bypass);
    loosen_if_wrong(editor, socket);
  }
  resize_wires(editor, unit, 0);
  shift_units(editor, unit + 1, -1);
  editor->cell.part_count--;
}

void editor_splice(Editor *editor, uint32_t unit, Random *random) {
  const Signature *ports = editor->ports[unit];
  uint32_t first =
      editor->cell.first_wire[editor->feed_forward ? unit + 1 : editor->cell.own_count];
  Socket reader = socket_at(
      editor, first + (uint32_t)random_below(random, editor_reference_count(editor) - first));
  Reference output = {unit, random_below(random, ports->outputs.count)};
  if (!may_read(editor, reader, output)) return;
  if (ports->inputs.count) {
    Socket input = any_input(editor, unit, random);
    if (may_read(editor, input, *reader.reference)) connect(editor, input, *reader.reference);
  }
  connect(editor, reader, output);
}
