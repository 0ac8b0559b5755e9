// dgca.Grammar. lua/dgca/grammar/notation.lua turns what users write into the numbers read here.
#include "bind/grammar/grammar.h"

#include "bind/random/random.h"
#include "core/interrupt.h"
#include "core/limits.h"
#include "grammar/contents.h"
#include "grammar/founder.h"

// A table of cells on its way to being a grammar.
typedef struct {
  Gatherer gatherer;
  Production *table;
  uint32_t size;
} Workbench;

static void workbench_free(void *object) {
  Workbench *bench = object;
  for (uint32_t i = 0; i < bench->size; i++) {
    cell_release(bench->table[i].cell);
    memory_free(bench->table[i].links);
  }
  gatherer_clear(&bench->gatherer);
  memory_free(bench->table);
}

// Pushes scratch. The list on top holds a unit and a port for each; unit 0 is the cell's inputs.
static Reference *read_references(lua_State *L, const char *name, size_t count) {
  if (value_list(L, -1, name) != 2 * count) raise_error(L, "'%s' has the wrong length", name);
  Reference *references = push_scratch(L, count, sizeof *references);
  for (size_t i = 0; i < count; i++) {
    references[i].unit = (uint16_t)(item_integer(L, -2, 2 * i, name, 0, MAX_UNITS) - 1);
    references[i].port = (uint16_t)(item_integer(L, -2, 2 * i + 1, name, 1, MAX_PORTS) - 1);
  }
  return references;
}

static void read_wiring(lua_State *L, int options, Cell *spec) {
  uint32_t units = cell_unit_count(spec);
  spec->first_wire = push_scratch(L, units + 1, sizeof *spec->first_wire);
  spec->first_wire[0] = 0;
  lua_getfield(L, options, "counts");
  value_list(L, -1, "counts");
  for (uint32_t i = 0; i < units; i++) {
    spec->first_wire[i + 1] =
        spec->first_wire[i] + (uint32_t)item_integer(L, -1, i, "counts", 0, MAX_PORTS);
  }
  lua_getfield(L, options, "wires");
  spec->wires = read_references(L, "wires", cell_wire_count(spec));
  for (int replaced = 0; replaced < 2; replaced++) {
    const char *key = replaced ? "graph_outputs" : "processor_outputs";
    lua_getfield(L, options, key);
    spec->outputs[replaced] = read_references(L, key, spec->signature.output_count);
  }
}

// The option holds `above`, `below` and, unless it is the error that is watched, a `signal`.
static void read_developer(lua_State *L, int options, Developer *developer) {
  if (!option_push(L, options, "develop")) return;
  developer->above = option_number(L, -1, "above", 0, -MAX_WEIGHT, MAX_WEIGHT);
  developer->below = option_number(L, -1, "below", developer->above, -MAX_WEIGHT, MAX_WEIGHT);
  developer->watch = option_push(L, -1, "signal") ? WATCHES_SIGNAL : WATCHES_ERROR;
  if (developer->watch == WATCHES_SIGNAL) developer->signal = *read_references(L, "watch", 1);
}

// From the table on top of the stack.
static void read_cell(lua_State *L, Workbench *bench, const Signature *signatures, uint32_t index) {
  int options = lua_gettop(L);
  luaL_checkstack(L, 3 * LUA_MINSTACK, NULL);
  Cell spec = {.signature = signatures[index],
               .limit = (uint32_t)option_integer(L, options, "limit", 0, 0, MAX_NETWORK_SIZE)};
  option_name(L, options, spec.name);
  lua_getfield(L, options, "links");
  int list = lua_gettop(L);
  size_t parts = value_list(L, list, "links");
  if (parts > MAX_UNITS) raise_error(L, "a cell has over %d parts", MAX_UNITS);
  spec.part_count = (uint32_t)parts;
  spec.processors = option_objects(L, options, "processors", &processor_type,
                                   MAX_UNITS - spec.part_count, &spec.own_count);
  Production *production = &bench->table[index];
  check(L, ALLOCATE(production->links, parts));
  const Signature **units = push_scratch(L, cell_unit_count(&spec), sizeof(Signature *));
  for (uint32_t i = 0; i < spec.own_count; i++) units[i] = &spec.processors[i]->signature;
  for (uint32_t i = 0; i < parts; i++) {
    production->links[i] = (uint32_t)item_integer(L, list, i, "links", 1, bench->size) - 1;
    units[spec.own_count + i] = &signatures[production->links[i]];
  }
  read_wiring(L, options, &spec);
  read_developer(L, options, &spec.developer);
  check(L, cell_make(&spec, units, index, &production->cell));
  lua_settop(L, options);
}

// Cells may refer to each other in any order, so all their ports are read first. Pushes scratch.
static const Signature *read_signatures(lua_State *L, int cells, uint32_t count) {
  Signature *signatures = push_scratch(L, count, sizeof *signatures);
  lua_newtable(L);
  int keeper = lua_gettop(L);
  for (uint32_t i = 0; i < count; i++) {
    if (lua_rawgeti(L, cells, i + 1) != LUA_TTABLE) raise_expected(L, -1, "cell", "a table");
    signatures[i] = option_signature(L, keeper + 1);
    lua_rawseti(L, keeper, 2 * i + 1);
    lua_rawseti(L, keeper, 2 * i + 2);
    lua_pop(L, 1);
  }
  return signatures;
}

static int make(lua_State *L) {
  size_t size = value_list(L, 1, "cells");
  if (size > MAX_GRAMMAR_CELLS)
    raise_error(L, "a grammar may have %d cells, got %I", MAX_GRAMMAR_CELLS, (lua_Integer)size);
  uint32_t start = (uint32_t)value_integer(L, 2, "start", 1, (lua_Integer)size) - 1;
  Workbench *bench = push_temporary(L, sizeof *bench, workbench_free);
  check(L, ALLOCATE_ZEROED(bench->table, size));
  bench->size = (uint32_t)size;
  const Signature *signatures = read_signatures(L, 1, bench->size);
  for (uint32_t i = 0; i < size; i++) {
    check(L, interrupt_check());
    if (lua_rawgeti(L, 1, i + 1) != LUA_TTABLE) raise_expected(L, -1, "cell", "a table");
    read_cell(L, bench, signatures, i);
    lua_pop(L, 1);
  }
  Source source = {.table = bench->table, .size = bench->size, .start = start};
  Grammar **grammar = object_new(L, &grammar_type);
  check(L, grammar_gather(&bench->gatherer, &source, MAX_GRAMMAR_CELLS, grammar));
  hold_lua_processors(L, *grammar);
  return 1;
}

static int make_random(lua_State *L) {
  options_check(L, 1, NAMES("inputs", "outputs", "processors", "parts", "feed_forward", "rng"));
  Founding founding = {.signature = option_signature(L, 1),
                       .parts = (uint32_t)option_integer(L, 1, "parts", 10, 0, MAX_PARTS),
                       .feed_forward = option_boolean(L, 1, "feed_forward", true)};
  Random *random = option_random(L, 1);
  founding.processors = option_objects(L, 1, "processors", &processor_type, MAX_PROCESSORS,
                                       &founding.processor_count);
  Grammar **grammar = object_new(L, &grammar_type);
  check(L, grammar_found(&founding, random, grammar));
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
  append_references(L, cell, cell->outputs[parts], cell->signature.output_count);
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

static const Grammar *check_grammar(lua_State *L) { return object_check(L, 1, &grammar_type); }

static int cells(lua_State *L) {
  const Grammar *grammar = check_grammar(L);
  push_list(L, grammar->size, 500);
  for (uint32_t i = 0; i < grammar->size; i++) {
    check(L, interrupt_check());
    push_cell(L, &grammar->productions[i], NULL);
    lua_rawseti(L, -2, i + 1);
  }
  return 1;
}

static int ports(lua_State *L) {
  const Signature *signature = grammar_signature(check_grammar(L));
  lua_newtable(L);
  set_signature(L, signature);
  return 1;
}

static int length(lua_State *L) {
  lua_pushinteger(L, check_grammar(L)->size);
  return 1;
}

static int equal(lua_State *L) {
  const Grammar *a = object_test(L, 1, &grammar_type), *b = object_test(L, 2, &grammar_type);
  lua_pushboolean(L, a && b && grammar_equal(a, b));
  return 1;
}

static void release(void *grammar) { grammar_release(grammar); }

static const luaL_Reg methods[] = {{"cells", cells}, {"ports", ports}, {0}};
static const luaL_Reg metamethods[] = {{"__len", length}, {"__eq", equal}, {0}};
const Type grammar_type = {"dgca.Grammar", release,   methods,       NULL,
                           metamethods,    IMMUTABLE, grammar_write, NULL};

void bind_grammar_cells(lua_State *L) {
  object_define(L, &grammar_type);
  library_add(L, "internal.grammar",
              (luaL_Reg[]){{"new_grammar", make}, {"random_grammar", make_random}, {0}});
}
