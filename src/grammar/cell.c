#include "grammar/cell.h"

#include <stdio.h>
#include <string.h>

#include "core/bits.h"
#include "core/memory.h"

typedef struct {
  const Cell *cell;
  const Signature *const *units;
  uint32_t number;
} Checker;

// Where a reference is used: an input of a unit, or an output of the cell.
enum { PROCESSOR_OUTPUTS = MAX_UNITS, GRAPH_OUTPUTS };

typedef struct {
  char text[160];
} Phrase;

static Phrase cell_phrase(const Checker *checker) {
  Phrase phrase;
  if (checker->cell->name[0]) {
    snprintf(phrase.text, sizeof phrase.text, "cell '%.63s'", checker->cell->name);
  } else {
    snprintf(phrase.text, sizeof phrase.text, "cell %u", checker->number + 1);
  }
  return phrase;
}

static Phrase unit_phrase(const Cell *cell, uint32_t unit) {
  Phrase phrase = {"the cell"};
  if (unit < cell->own_count) {
    snprintf(phrase.text, sizeof phrase.text, "p%u (%s)", unit + 1, cell->processors[unit]->name);
  } else if (unit < MAX_UNITS) {
    snprintf(phrase.text, sizeof phrase.text, "c%u", unit - cell->own_count + 1);
  } else if (unit != CELL_INPUTS) {
    phrase = unit == GRAPH_OUTPUTS ? (Phrase){"its graph"} : (Phrase){"its processors"};
  }
  return phrase;
}

static Status refuse(const Checker *checker, uint32_t user, uint32_t port, SignalType wanted,
                     Reference source, const char *fault) {
  return FAIL(STATUS_INVALID, "%s: %s %u of %s must be a %s, but %s %u of %s %s",
              cell_phrase(checker).text, user < MAX_UNITS ? "input" : "output", port + 1,
              unit_phrase(checker->cell, user).text, signal_name(wanted).text,
              source.unit == CELL_INPUTS ? "input" : "output", source.port + 1,
              unit_phrase(checker->cell, source.unit).text, fault);
}

#define NO_SIGNAL UINT32_MAX

static SignalType type_at(const Checker *checker, Reference source) {
  const Signature *own = &checker->cell->signature;
  if (source.unit == CELL_INPUTS)
    return source.port < own->input_count ? own->inputs[source.port] : NO_SIGNAL;
  if (source.unit >= cell_unit_count(checker->cell)) return NO_SIGNAL;
  const Signature *unit = checker->units[source.unit];
  return source.port < unit->output_count ? unit->outputs[source.port] : NO_SIGNAL;
}

// Own processors read no part, so that they can stand alone; an output is never just an input, so
// that every reference ends at a processor however cells are joined.
static Status check_references(const Checker *checker, uint32_t user, const Reference *sources,
                               const SignalType *wanted, uint32_t count) {
  bool stands_alone = user < checker->cell->own_count || user == PROCESSOR_OUTPUTS;
  for (uint32_t port = 0; port < count; port++) {
    Reference source = sources[port];
    SignalType given = type_at(checker, source);
    char mismatch[40];
    const char *fault = NULL;
    if (given == NO_SIGNAL) {
      fault = "does not exist";
    } else if (source.unit == CELL_INPUTS && user >= MAX_UNITS) {
      fault = "cannot be an output: pass it through a \"buffer\"";
    } else if (source.unit != CELL_INPUTS && source.unit >= checker->cell->own_count &&
               stands_alone) {
      fault = "is missing whenever the cell is not replaced";
    } else if (given != wanted[port]) {
      snprintf(mismatch, sizeof mismatch, "is a %s", signal_name(given).text);
      fault = mismatch;
    }
    if (fault) return refuse(checker, user, port, wanted[port], source, fault);
  }
  return STATUS_OK;
}

static Status check_developer(const Checker *checker, uint32_t *watched_width) {
  const Cell *cell = checker->cell;
  Reference signal = cell->developer.signal;
  *watched_width = 0;
  if (cell->developer.watch != WATCHES_SIGNAL) return STATUS_OK;
  SignalType type = type_at(checker, signal);
  if (type == NO_SIGNAL || (signal.unit != CELL_INPUTS && signal.unit >= cell->own_count)) {
    return FAIL(STATUS_INVALID,
                "%s: 'watch' must be \"error\", or one of the cell's inputs or own processors",
                cell_phrase(checker).text);
  }
  *watched_width = signal_width(type);
  return STATUS_OK;
}

static Status check_cell(const Checker *checker) {
  const Cell *cell = checker->cell;
  for (uint32_t unit = 0; unit < cell_unit_count(cell); unit++) {
    const Signature *ports = checker->units[unit];
    uint32_t given = cell->first_wire[unit + 1] - cell->first_wire[unit];
    if (given != ports->input_count) {
      return FAIL(STATUS_INVALID, "%s: %s has %u input%s, but is given %u",
                  cell_phrase(checker).text, unit_phrase(cell, unit).text, ports->input_count,
                  ports->input_count == 1 ? "" : "s", given);
    }
    TRY(check_references(checker, unit, cell->wires + cell->first_wire[unit], ports->inputs,
                         given));
  }
  for (uint32_t replaced = 0; replaced < 2; replaced++) {
    TRY(check_references(checker, PROCESSOR_OUTPUTS + replaced, cell->outputs[replaced],
                         cell->signature.outputs, cell->signature.output_count));
  }
  return STATUS_OK;
}

static bool is_feed_forward(const Cell *cell) {
  bool ordered = true;
  for (uint32_t unit = 0; unit < cell_unit_count(cell); unit++) {
    for (uint32_t i = cell->first_wire[unit]; i < cell->first_wire[unit + 1]; i++)
      ordered &= cell->wires[i].unit < unit || cell->wires[i].unit == CELL_INPUTS;
  }
  return ordered;
}

static bool is_bare(const Cell *cell) {
  bool bare = cell->part_count == 0 && cell->own_count == 1 &&
              signature_equal(&cell->signature, &cell->processors[0]->signature);
  for (uint32_t i = 0; bare && i < cell->signature.input_count; i++)
    bare = cell->wires[i].unit == CELL_INPUTS && cell->wires[i].port == i;
  for (uint32_t i = 0; bare && i < cell->signature.output_count; i++)
    bare = cell->outputs[0][i].port == i;
  return bare;
}

// A made cell keeps its first wires, its wires and both its lists of outputs in one run of words.
static size_t wiring_words(const Cell *cell) {
  return (size_t)cell_unit_count(cell) + 1 + cell_wire_count(cell) +
         2 * (size_t)cell->signature.output_count;
}

static uint64_t hash_of(const Cell *cell) {
  uint64_t hash = hash_add(signature_hash(&cell->signature), cell->limit);
  for (uint32_t i = 0; i < cell->own_count; i++) hash = hash_add(hash, cell->processors[i]->hash);
  const Reference *end = cell->outputs[1] + cell->signature.output_count;
  for (const Reference *wire = cell->wires; wire != end; wire++)
    hash = hash * 0x100000001b3 + ((uint32_t)wire->unit << 16 | wire->port);
  return hash_mix(hash);
}

Status cell_make(const Cell *spec, const Signature *const *units, uint32_t number, Cell **result) {
  Cell cell = *spec;
  if (cell.part_count == 0) {  // so that terminals that act alike are equal
    cell.outputs[1] = cell.outputs[0];
    cell.limit = 0;
    cell.developer = (Developer){0};
  }
  TRY(check_cell(&(Checker){&cell, units, number}));
  TRY(check_developer(&(Checker){&cell, units, number}, &cell.watched_width));
  size_t processor_bytes = cell.own_count * sizeof(Processor *);
  *result = memory_alloc(1, sizeof cell + processor_bytes + signature_bytes(&cell.signature) +
                                wiring_words(&cell) * sizeof(uint32_t));
  if (!*result) return STATUS_NO_MEMORY;
  char *space = (char *)(*result + 1);
  cell.processors = pack(&space, cell.processors, processor_bytes);
  cell.signature = signature_pack(&cell.signature, &space);
  cell.first_wire = pack(&space, cell.first_wire, (cell_unit_count(&cell) + 1) * sizeof(uint32_t));
  cell.wires = pack(&space, cell.wires, cell_wire_count(&cell) * sizeof(Reference));
  for (int i = 0; i < 2; i++)
    cell.outputs[i] =
        pack(&space, cell.outputs[i], cell.signature.output_count * sizeof(Reference));
  for (uint32_t i = 0; i < cell.own_count; i++) RETAIN(cell.processors[i]);
  cell.is_feed_forward = is_feed_forward(&cell);
  cell.is_bare = is_bare(&cell);
  cell.references = 1;
  cell.hash = hash_of(&cell);
  **result = cell;
  return STATUS_OK;
}

Status cell_make_terminal(Processor *processor, Cell **result) {
  const Signature *ports = &processor->signature;
  SCOPED Reference *wires = NULL;
  TRY(ALLOCATE(wires, ports->input_count + ports->output_count));
  Reference *outputs = wires + ports->input_count;
  for (uint32_t i = 0; i < ports->input_count; i++) wires[i] = (Reference){CELL_INPUTS, i};
  for (uint32_t i = 0; i < ports->output_count; i++) outputs[i] = (Reference){0, i};
  Cell spec = {.signature = *ports,
               .own_count = 1,
               .processors = &processor,
               .first_wire = (uint32_t[]){0, ports->input_count},
               .wires = wires,
               .outputs = {outputs}};
  return cell_make(&spec, &ports, 0, result);
}

void cell_release(Cell *cell) {
  if (!cell || --cell->references) return;
  for (uint32_t i = 0; i < cell->own_count; i++) processor_release(cell->processors[i]);
  memory_free(cell);
}

static bool developer_equal(const Developer *a, const Developer *b) {
  return a->watch == b->watch && a->signal.unit == b->signal.unit &&
         a->signal.port == b->signal.port && a->above == b->above && a->below == b->below;
}

bool cell_equal(const Cell *a, const Cell *b) {
  if (a == b) return true;
  if (a->hash != b->hash || a->own_count != b->own_count || a->part_count != b->part_count ||
      a->limit != b->limit || !developer_equal(&a->developer, &b->developer) ||
      cell_wire_count(a) != cell_wire_count(b) || !signature_equal(&a->signature, &b->signature))
    return false;
  for (uint32_t i = 0; i < a->own_count; i++) {
    if (!processor_equal(a->processors[i], b->processors[i])) return false;
  }
  return memcmp(a->first_wire, b->first_wire, wiring_words(a) * sizeof(uint32_t)) == 0;
}
