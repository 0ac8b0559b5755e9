// dgca.Runner: the limits that runs and explorations keep to. Its user value is the list
// `protect`, if it has one.

#include "bind/graph/graph.h"
#include "bind/run/run.h"

enum { MAX_PROTECTED = 10000 };

static const char *const comparisons[] = {"isomorphic", "numbered", NULL};

void push_runner(lua_State *L, Runner limits) {
  Runner **runner = object_new(L, &runner_type);
  check(L, ALLOCATE(*runner, 1));
  **runner = limits;
  if (limits.protected_count == 0) return;
  lua_insert(L, -2);
  lua_setiuservalue(L, -2, 1);
}

// Pushes a copy of a list of nodes' numbers and names.
static uint32_t push_protect(lua_State *L, int index) {
  size_t count = value_list(L, index, "protect");
  if (count > MAX_PROTECTED) raise_error(L, "'protect' is limited to %d nodes", MAX_PROTECTED);
  push_list(L, count, 0);
  for (size_t i = 0; i < count; i++) {
    if (lua_rawgeti(L, index, (lua_Integer)i + 1) == LUA_TSTRING) {
      value_string(L, -1, "protect");
    } else {
      lua_pop(L, 1);
      lua_pushinteger(L, item_integer(L, index, i, "protect", 1, MAX_NODES));
    }
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
  return (uint32_t)count;
}

const uint32_t *value_protected(lua_State *L, int runner, const Graph *seed) {
  uint32_t count = check_runner(L, runner)->protected_count;
  if (count == 0) return NULL;
  uint32_t *nodes = push_scratch(L, count, sizeof *nodes);
  lua_getiuservalue(L, runner, 1);
  for (uint32_t i = 0; i < count; i++, lua_pop(L, 1)) {
    nodes[i] = lua_rawgeti(L, -1, i + 1) == LUA_TSTRING ? value_named_node(L, -1, "protect", seed)
                                                        : value_node(L, -1, "protect", seed);
  }
  lua_pop(L, 1);
  return nodes;
}

static int from_options(lua_State *L) {
  options_check(L, 1, NAMES("max_steps", "max_nodes", "max_states", "protect", "noise", "compare"));
  Runner limits = {.noise = option_number(L, 1, "noise", 0, 0, 1)};
  limits.comparison = (Comparison)option_choice(L, 1, "compare", COMPARE_DEFAULT, comparisons);
  limits.max_steps = (uint32_t)option_integer(L, 1, "max_steps", 256, 0, MAX_STEPS);
  limits.max_nodes = (uint32_t)option_integer(L, 1, "max_nodes", 300, 1, MAX_NODES);
  limits.max_states = (uint32_t)option_integer(L, 1, "max_states", 10000, 1, MAX_NODES);
  if (option_push(L, 1, "protect")) limits.protected_count = push_protect(L, lua_gettop(L));
  push_runner(L, limits);
  return 1;
}

static int options(lua_State *L) {
  const Runner *runner = check_runner(L, 1);
  lua_createtable(L, 0, 6);
  set_integer(L, "max_steps", runner->max_steps);
  set_integer(L, "max_nodes", runner->max_nodes);
  set_integer(L, "max_states", runner->max_states);
  if (runner->noise > 0) set_number(L, "noise", runner->noise);
  set_string(L, "compare", comparisons[runner->comparison]);
  if (runner->protected_count == 0) return 1;
  lua_getiuservalue(L, 1, 1);
  push_protect(L, lua_gettop(L));
  lua_setfield(L, -3, "protect");
  lua_pop(L, 1);
  return 1;
}

static const luaL_Reg methods[] = {{"options", options}, {0}};
static const luaL_Reg metamethods[] = {{"__save", options}, {"__load", from_options}, {0}};

const Type runner_type = {.name = "dgca.Runner",
                          .release = memory_free,
                          .methods = methods,
                          .metamethods = metamethods,
                          .nature = IMMUTABLE};

void bind_runner(lua_State *L) {
  object_define(L, &runner_type);
  library_add(L, "dgca", (luaL_Reg[]){{"runner", from_options}, {0}});
}
