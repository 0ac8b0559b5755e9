// dgca.GrammarTask. lua/dgca/grammar/tasks.lua reads files and works out the types.
#include <math.h>

#include "bind/grammar/grammar.h"
#include "core/interrupt.h"

NetworkOptions option_network(lua_State *L, int options) {
  return (NetworkOptions){
      {.max_size = (uint32_t)option_integer(L, options, "max_size", 100000, 1, MAX_NETWORK_SIZE),
       .depth = (uint32_t)option_integer(L, options, "depth", ANY_DEPTH, 0, MAX_NETWORK_SIZE)},
      {.cycles = (uint32_t)option_integer(L, options, "cycles", 0, 1, MAX_NETWORK_CYCLES),
       .tolerance = option_number(L, options, "tolerance", 1e-9, 0, DBL_MAX)}};
}

void set_network_options(lua_State *L, NetworkOptions options) {
  set_integer(L, "max_size", options.growth.max_size);
  if (options.growth.depth != ANY_DEPTH) set_integer(L, "depth", options.growth.depth);
  if (options.settling.cycles) set_integer(L, "cycles", options.settling.cycles);
  set_number(L, "tolerance", options.settling.tolerance);
}

// Pushes scratch.
static const double *option_rows(lua_State *L, const char *key, Ports ports, size_t *count) {
  lua_getfield(L, 1, key);
  *count = value_list(L, -1, key);
  double *rows = push_scratch(L, *count, ports.width * sizeof *rows);
  for (size_t i = 0; i < *count; i++) {
    check(L, interrupt_poll(i));
    lua_rawgeti(L, -2, (lua_Integer)i + 1);
    value_signals(L, -1, key, i + 1, ports, true, rows + i * ports.width);
    lua_pop(L, 1);
  }
  return rows;
}

static int make(lua_State *L) {
  options_check(
      L, 1,
      NAMES("patterns", "labels", "inputs", "outputs", "sequence", "epochs", NETWORK_OPTIONS));
  Dataset spec = {.signature = option_signature(L, 1),
                  .sequence = (size_t)option_integer(L, 1, "sequence", 1, 1, LUA_MAXINTEGER),
                  .epochs = (uint32_t)option_integer(L, 1, "epochs", 20, 0, MAX_NETWORK_CYCLES),
                  .options = option_network(L, 1)};
  size_t label_count;
  spec.patterns = option_rows(L, "patterns", spec.signature.inputs, &spec.count);
  spec.labels = option_rows(L, "labels", spec.signature.outputs, &label_count);
  if (spec.count == 0 || label_count != spec.count) {
    raise_error(L, "a task needs some patterns and a label for each, got %I patterns and %I labels",
                (lua_Integer)spec.count, (lua_Integer)label_count);
  }
  check(L, dataset_make(&spec, object_new(L, &grammar_task_type)));
  return 1;
}

static const Dataset *check_task(lua_State *L) { return object_check(L, 1, &grammar_task_type); }

static int score(lua_State *L) {
  double error;
  check(L, dataset_score(check_task(L), value_object(L, 2, "grammar", &grammar_type), &error));
  if (isnan(error)) {
    lua_pushnil(L);
  } else {
    lua_pushnumber(L, error);
  }
  return 1;
}

static void set_rows(lua_State *L, const char *key, const double *rows, size_t count, Ports ports) {
  push_list(L, count, 56 + 16 * ports.width);
  for (size_t i = 0; i < count; i++) {
    check(L, interrupt_poll(i));
    push_signal_list(L, ports, rows + i * ports.width);
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
  lua_setfield(L, -2, key);
}

static int ports(lua_State *L) {
  const Dataset *task = check_task(L);
  lua_newtable(L);
  set_signature(L, &task->signature);
  return 1;
}

static int options(lua_State *L) {
  const Dataset *task = check_task(L);
  ports(L);
  set_rows(L, "patterns", task->patterns, task->count, task->signature.inputs);
  set_rows(L, "labels", task->labels, task->count, task->signature.outputs);
  set_integer(L, "sequence", (lua_Integer)task->sequence);
  set_integer(L, "epochs", task->epochs);
  set_network_options(L, task->options);
  return 1;
}

static int length(lua_State *L) {
  lua_pushinteger(L, (lua_Integer)check_task(L)->count);
  return 1;
}

static void release(void *task) { dataset_release(task); }

static const luaL_Reg methods[] = {{"ports", ports}, {"options", options}, {0}};
static const luaL_Reg metamethods[] = {
    {"__call", score}, {"__len", length}, {"__save", options}, {"__load", make}, {0}};
const Type grammar_task_type = {.name = "dgca.GrammarTask",
                                .release = release,
                                .methods = methods,
                                .metamethods = metamethods,
                                .nature = IMMUTABLE};

void bind_grammar_task(lua_State *L) {
  object_define(L, &grammar_task_type);
  library_add(L, "internal.grammar", (luaL_Reg[]){{"new_grammar_task", make}, {0}});
}
