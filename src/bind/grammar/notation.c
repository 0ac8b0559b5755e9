// Cells as users write them, to and from the engine's. This is the one type check: what the engine
// makes by itself is right by construction. lua/dgca/grammar/notation.lua prepares what is read.
#include <stdlib.h>

#include "bind/grammar/grammar.h"
#include "core/interrupt.h"
#include "core/limits.h"

typedef struct {
  lua_State *L;
  Cell cell;
  const Signature **units;
  const char *label;
  int names;  // where the table of the units' numbers is
} Reader;

// What reads references, besides a unit.
enum { PROCESSOR_OUTPUTS = MAX_UNITS, GRAPH_OUTPUTS };

#define NO_SIGNAL UINT32_MAX

static const char *phrase(const Reader *reader, uint32_t unit) {
  const Cell *cell = &reader->cell;
  if (unit == CELL_INPUTS) return "the cell";
  if (unit >= MAX_UNITS) return unit == GRAPH_OUTPUTS ? "its graph" : "its processors";
  if (unit >= cell->own_count) return lua_pushfstring(reader->L, "c%d", unit - cell->own_count + 1);
  return lua_pushfstring(reader->L, "p%d (%s)", unit + 1, cell->processors[unit]->name);
}

// Pops an input's number, or a unit's name with perhaps a dot and an output's number.
static Reference pop_reference(const Reader *reader) {
  lua_State *L = reader->L;
  int given = lua_gettop(L);
  lua_Integer unit = 0, port = lua_tointeger(L, given);
  if (lua_type(L, given) == LUA_TSTRING) {
    const char *name = lua_tostring(L, given), *dot = name + strcspn(name, ".");
    lua_pushlstring(L, name, (size_t)(dot - name));
    lua_rawget(L, reader->names);
    unit = lua_tointeger(L, -1);
    port = *dot ? strtol(dot + 1, NULL, 10) : 1;
    if (!unit || (*dot && dot[1 + strspn(dot + 1, "0123456789")])) port = 0;
  }
  if (port < 1 || port > MAX_PORTS) {
    raise_error(L, "cell %s: %s is no input's number, processor (p1) or item of the graph (c1)",
                reader->label, describe(L, given));
  }
  lua_settop(L, given - 1);
  return (Reference){unit ? unit - 1 : CELL_INPUTS, port - 1};
}

static SignalType type_at(const Reader *reader, Reference source) {
  Ports ports = {0};
  if (source.unit == CELL_INPUTS) ports = reader->cell.signature.inputs;
  if (source.unit < cell_unit_count(&reader->cell)) ports = reader->units[source.unit]->outputs;
  return source.port < ports.count ? ports.types[source.port] : NO_SIGNAL;
}

static bool is_part(const Cell *cell, uint32_t unit) {
  return unit >= cell->own_count && unit < MAX_UNITS;
}

// For what cell_make requires.
static void check_reference(const Reader *reader, uint32_t user, uint32_t port, SignalType wanted,
                            Reference source) {
  const Cell *cell = &reader->cell;
  SignalType given = type_at(reader, source);
  const char *fault = NULL;
  if (given == NO_SIGNAL) {
    fault = "does not exist";
  } else if (source.unit == CELL_INPUTS && user >= MAX_UNITS) {
    fault = "cannot be an output: pass it through a \"buffer\"";
  } else if (is_part(cell, source.unit) && !is_part(cell, user) && user != GRAPH_OUTPUTS) {
    fault = "is missing whenever the cell is not replaced";
  } else if (given != wanted) {
    fault = lua_pushfstring(reader->L, "is a %s", signal_name(given).text);
  }
  if (!fault) return;
  raise_error(reader->L, "cell %s: %s %d of %s must be a %s, but %s %d of %s %s", reader->label,
              user < MAX_UNITS ? "input" : "output", port + 1, phrase(reader, user),
              signal_name(wanted).text, source.unit == CELL_INPUTS ? "input" : "output",
              source.port + 1, phrase(reader, source.unit), fault);
}

// From the item on top of the stack, whose references follow its head.
static void read_inputs(Reader *reader, uint32_t unit) {
  lua_State *L = reader->L;
  const Signature *ports = reader->units[unit];
  int given = lua_istable(L, -1) ? (int)lua_rawlen(L, -1) - 1 : -1;
  if (given != (int)ports->inputs.count) {
    raise_error(L, "cell %s: %s has %d input%s, but is given %d", reader->label,
                phrase(reader, unit), ports->inputs.count, ports->inputs.count == 1 ? "" : "s",
                given);
  }
  Reference *wires = reader->cell.wires + reader->cell.first_wire[unit];
  for (uint32_t port = 0; port < ports->inputs.count; port++) {
    lua_rawgeti(L, -1, port + 2);
    wires[port] = pop_reference(reader);
    check_reference(reader, unit, port, ports->inputs.types[port], wires[port]);
  }
}

// By default they are the outputs of the last unit.
static void read_outputs(Reader *reader, int options, bool replaced) {
  lua_State *L = reader->L;
  const Cell *cell = &reader->cell;
  const char *key = replaced ? "graph_outputs" : "processor_outputs";
  uint32_t count = cell->signature.outputs.count;
  uint32_t last = (replaced ? cell_unit_count(cell) : cell->own_count) - 1;
  bool is_listed = option_push(L, options, key);
  if (is_listed && value_list(L, -1, key) != count) {
    raise_error(L, "cell %s: '%s' needs a reference for each of %d outputs, got %d", reader->label,
                key, count, (int)lua_rawlen(L, -1));
  }
  for (uint32_t port = 0; port < count; port++) {
    if (is_listed) lua_rawgeti(L, -1, port + 1);
    Reference source = is_listed ? pop_reference(reader) : (Reference){last, port};
    check_reference(reader, PROCESSOR_OUTPUTS + replaced, port, cell->signature.outputs.types[port],
                    source);
    cell_outputs(cell, replaced)[port] = source;
  }
}

// The option has no `watch` if it is the error that is watched.
static void read_developer(Reader *reader, int options) {
  lua_State *L = reader->L;
  Developer *developer = &reader->cell.developer;
  if (!option_push(L, options, "develop")) return;
  developer->above = option_number(L, -1, "above", 0, -MAX_WEIGHT, MAX_WEIGHT);
  developer->below = option_number(L, -1, "below", developer->above, -MAX_WEIGHT, MAX_WEIGHT);
  developer->watch = option_push(L, -1, "watch") ? WATCHES_SIGNAL : WATCHES_ERROR;
  if (developer->watch == WATCHES_ERROR) return;
  developer->signal = pop_reference(reader);
  SignalType type = type_at(reader, developer->signal);
  if (type == NO_SIGNAL || is_part(&reader->cell, developer->signal.unit)) {
    raise_error(L,
                "cell %s: 'watch' must be \"error\", or one of the cell's inputs or own processors",
                reader->label);
  }
  reader->cell.watched_width = signal_width(type);
}

// A table of cells on its way to being a grammar.
typedef struct {
  Production *table;
  Signature *signatures;
  uint32_t size;
} Workbench;

static void workbench_free(void *object) {
  const Workbench *bench = object;
  productions_free(bench->table, bench->size);
}

// Its own processors and its parts, and room for their references. Pushes scratch.
static void read_units(Reader *reader, int options, const Workbench *bench, uint32_t **links) {
  lua_State *L = reader->L;
  Cell *cell = &reader->cell;
  lua_getfield(L, options, "links");
  int list = lua_gettop(L);
  if (value_list(L, list, "links") > MAX_UNITS)
    raise_error(L, "a cell has over %d parts", MAX_UNITS);
  cell->part_count = (uint32_t)lua_rawlen(L, list);
  cell->processors = option_objects(L, options, "processors", &processor_type,
                                    MAX_UNITS - cell->part_count, &cell->own_count);
  if (!cell->own_count)
    raise_error(L, "cell %s: 'processors' must list at least one", reader->label);
  check(L, ALLOCATE(*links, cell->part_count));
  reader->units = push_scratch(L, cell_unit_count(cell), sizeof(Signature *));
  for (uint32_t i = 0; i < cell->own_count; i++) reader->units[i] = &cell->processors[i]->signature;
  for (uint32_t i = 0; i < cell->part_count; i++) {
    (*links)[i] = (uint32_t)item_integer(L, list, i, "links", 1, bench->size) - 1;
    reader->units[cell->own_count + i] = &bench->signatures[(*links)[i]];
  }
  cell->first_wire = push_scratch(L, cell_unit_count(cell) + 1, sizeof *cell->first_wire);
  cell->first_wire[0] = 0;
  for (uint32_t i = 0; i < cell_unit_count(cell); i++)
    cell->first_wire[i + 1] = cell->first_wire[i] + reader->units[i]->inputs.count;
  cell->wires = push_scratch(L, cell_reference_count(cell), sizeof *cell->wires);
}

// From the dgca.internal.PreparedCell on top of the stack.
static void read_cell(lua_State *L, Workbench *bench, uint32_t index) {
  int options = lua_gettop(L);
  luaL_checkstack(L, 3 * LUA_MINSTACK, NULL);
  Reader reader = {L, {.signature = bench->signatures[index]}, .names = options + 2};
  lua_getfield(L, options, "label");
  reader.label = value_string(L, -1, "label");
  luaL_getsubtable(L, options, "names");
  reader.cell.limit = (uint32_t)option_integer(L, options, "limit", 0, 0, MAX_NETWORK_SIZE);
  option_name(L, options, reader.cell.name);
  read_units(&reader, options, bench, &bench->table[index].links);
  luaL_getsubtable(L, options, "items");
  for (uint32_t unit = 0; unit < cell_unit_count(&reader.cell); unit++) {
    lua_rawgeti(L, -1, unit + 1);
    read_inputs(&reader, unit);
    lua_pop(L, 1);
  }
  read_outputs(&reader, options, false);
  if (reader.cell.part_count) read_outputs(&reader, options, true);
  read_developer(&reader, options);
  check(L, cell_make(&reader.cell, &bench->table[index].cell));
}

// Cells may refer to each other in any order, so all their ports are read first. A processor in the
// list stands for its terminal. Pushes scratch.
static void read_signatures(lua_State *L, int cells, Workbench *bench) {
  bench->signatures = push_scratch(L, bench->size, sizeof(Signature));
  for (uint32_t i = 0; i < bench->size; i++) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    if (lua_rawgeti(L, cells, i + 1) == LUA_TTABLE) {
      bench->signatures[i] = option_signature(L, lua_gettop(L));
    } else {
      check(L, cell_make_terminal(value_object(L, -1, "cell", &processor_type),
                                  &bench->table[i].cell));
      bench->signatures[i] = bench->table[i].cell->signature;
    }
  }
}

static int make(lua_State *L) {
  size_t size = value_list(L, 1, "cells");
  if (size > MAX_GRAMMAR_CELLS)
    raise_error(L, "a grammar may have %d cells, got %I", MAX_GRAMMAR_CELLS, (lua_Integer)size);
  uint32_t start = (uint32_t)value_integer(L, 2, "start", 1, (lua_Integer)size) - 1;
  Workbench *bench = push_temporary(L, sizeof *bench, workbench_free);
  check(L, ALLOCATE_ZEROED(bench->table, size));
  bench->size = (uint32_t)size;
  read_signatures(L, 1, bench);
  int top = lua_gettop(L);
  for (uint32_t i = 0; i < size; i++) {
    check(L, interrupt_check());
    lua_rawgeti(L, 1, i + 1);
    if (!bench->table[i].cell) read_cell(L, bench, i);
    lua_settop(L, top);
  }
  Grammar **grammar = object_new(L, &grammar_type);
  check(L, grammar_gather(bench->table, start, MAX_GRAMMAR_CELLS, grammar));
  hold_lua_processors(L, *grammar);
  return 1;
}

static void push_reference(lua_State *L, const Cell *cell, Reference reference) {
  bool is_own = reference.unit < cell->own_count;
  if (reference.unit == CELL_INPUTS) {
    lua_pushinteger(L, reference.port + 1);
  } else {
    lua_pushfstring(L, reference.port ? "%c%d.%d" : "%c%d", is_own ? 'p' : 'c',
                    (int)(reference.unit + 1 - (is_own ? 0 : cell->own_count)), reference.port + 1);
  }
}

// Appends to the list on top of the stack.
static void append_references(lua_State *L, const Cell *cell, const Reference *references,
                              uint32_t count) {
  lua_Integer length = (lua_Integer)lua_rawlen(L, -1);
  for (uint32_t i = 0; i < count; i++) {
    push_reference(L, cell, references[i]);
    lua_rawseti(L, -2, ++length);
  }
}

static void set_units(lua_State *L, const Production *production, const uint32_t *numbers,
                      bool parts) {
  const Cell *cell = production->cell;
  uint32_t count = parts ? cell->part_count : cell->own_count;
  const uint32_t *first_wire = cell->first_wire + (parts ? cell->own_count : 0);
  push_list(L, count, 100);
  for (uint32_t i = 0; i < count; i++) {
    push_list(L, first_wire[i + 1] - first_wire[i] + 1, 0);
    if (parts) {
      lua_pushinteger(L, 1 + (numbers ? numbers[production->links[i]] : production->links[i]));
    } else {
      push_processor_options(L, cell->processors[i]);
    }
    lua_rawseti(L, -2, 1);
    append_references(L, cell, cell->wires + first_wire[i], first_wire[i + 1] - first_wire[i]);
    lua_rawseti(L, -2, i + 1);
  }
  lua_setfield(L, -2, parts ? "graph" : "processors");
  lua_newtable(L);
  append_references(L, cell, cell_outputs(cell, parts), cell->signature.outputs.count);
  lua_setfield(L, -2, parts ? "graph_outputs" : "processor_outputs");
}

static void set_developer(lua_State *L, const Cell *cell) {
  lua_createtable(L, 0, 3);
  if (cell->developer.watch == WATCHES_ERROR) {
    lua_pushliteral(L, "error");
  } else {
    push_reference(L, cell, cell->developer.signal);
  }
  lua_setfield(L, -2, "watch");
  set_number(L, "above", cell->developer.above);
  set_number(L, "below", cell->developer.below);
  lua_setfield(L, -2, "develop");
}

void push_cell(lua_State *L, const Production *production, const uint32_t *numbers) {
  const Cell *cell = production->cell;
  luaL_checkstack(L, LUA_MINSTACK, NULL);
  lua_createtable(L, 0, 8);
  if (cell->name[0]) set_string(L, "name", cell->name);
  set_signature(L, &cell->signature);
  set_units(L, production, numbers, false);
  if (cell->part_count == 0) return;
  set_units(L, production, numbers, true);
  set_integer(L, "limit", cell->limit);
  if (cell->developer.watch) set_developer(L, cell);
}

static int cells(lua_State *L) {
  const Grammar *grammar = object_check(L, 1, &grammar_type);
  push_list(L, grammar->size, 500);
  for (uint32_t i = 0; i < grammar->size; i++) {
    check(L, interrupt_check());
    push_cell(L, &grammar->productions[i], NULL);
    lua_rawseti(L, -2, i + 1);
  }
  return 1;
}

void bind_grammar_notation(lua_State *L) {
  object_extend(L, &grammar_type, (luaL_Reg[]){{"cells", cells}, {0}});
  library_add(L, "internal.grammar", (luaL_Reg[]){{"new_grammar", make}, {0}});
}
