// dgca.Transitions: how one is made, and its states, arrows and census.
#include "bind/transition/transitions.h"

#include "bind/graph/graph.h"
#include "bind/module.h"
#include "bind/rule/rule.h"
#include "bind/run/run.h"
#include "transition/census.h"
#include "transition/explore.h"

enum { DEFAULT_MAX_CYCLES = 10000 };

static Exploration *new_exploration(lua_State *L, int user_value, int options) {
  lua_Integer max_cycles = DEFAULT_MAX_CYCLES;
  if (!lua_isnoneornil(L, options)) {
    options_check(L, options, NAMES("max_cycles"));
    max_cycles = option_integer(L, options, "max_cycles", max_cycles, 1, MAX_CYCLES);
  }
  Exploration **exploration = object_new(L, &transitions_type);
  lua_pushvalue(L, user_value);
  lua_setiuservalue(L, -2, 1);
  check(L, ALLOCATE_ZEROED(*exploration, 1));
  (*exploration)->max_cycles = (uint32_t)max_cycles;
  return *exploration;
}

static int from_rule(lua_State *L) {
  Runner limits = *check_runner(L, 1);
  lua_settop(L, 4);
  Exploration *found = new_exploration(L, 2, 4);
  const Rule *rule = value_object(L, 2, "rule", &rule_type);
  found->seed = graph_retain(value_object(L, 3, "seed", &graph_type));
  found->limits = limits;
  check(L, transitions_explore(shared_stepper(L), &limits, rule, found->seed, &found->transitions));
  return 1;
}

static uint32_t next_number(lua_State *L, size_t *place, lua_Integer least, lua_Integer most) {
  return (uint32_t)item_integer(L, 2, (*place)++, "productions", least, most);
}

// Its runaways, 1 if all its products are known, its number of arrows, and each one's state and
// copies.
static Successors next_production(lua_State *L, size_t *place, Transitions *transitions) {
  Successors production = {.runaways = next_number(L, place, 0, MAX_EDGES)};
  production.known = next_number(L, place, 0, 1);
  for (uint32_t left = next_number(L, place, 0, transitions->size); left; left--) {
    Arrow arrow = {.to = next_number(L, place, 1, transitions->size) - 1};
    arrow.copies = next_number(L, place, 1, MAX_EDGES);
    check(L, transitions_add_arrow(transitions, &production, arrow));
  }
  return production;
}

// dgca.internal.transition.transitions(names, productions, options): one list holds each name's,
// then the seed's.
static int from_productions(lua_State *L) {
  size_t size = value_list(L, 1, "names"), place = 0;
  value_list(L, 2, "productions");
  lua_settop(L, 3);
  Transitions *transitions = &new_exploration(L, 1, 3)->transitions;
  for (size_t state = 0; state < size; state++) check(L, transitions_add_state(transitions, NULL));
  for (size_t state = 0; state < size; state++) {
    transitions->states[state].production = next_production(L, &place, transitions);
  }
  transitions->seed = next_production(L, &place, transitions);
  return 1;
}

// dgca.internal.transition.seed_production(transitions): what `states` cannot say of the seed.
static int seed_production(lua_State *L) {
  const Successors *production = &check_exploration(L)->transitions.seed;
  lua_pushinteger(L, production->runaways);
  lua_pushboolean(L, production->known);
  return 2;
}

Exploration *check_explored(lua_State *L) {
  Exploration *exploration = check_exploration(L);
  if (!exploration->seed) raise_error(L, "typed productions have no graphs; use runner:explore");
  return exploration;
}

// A to Z, then AA, AB and so on.
static void push_letters(lua_State *L, uint32_t state) {
  char text[8] = "", *start = text + sizeof text - 1;
  for (uint32_t rest = state + 1; rest; rest = (rest - 1) / 26) {
    *--start = (char)('A' + (rest - 1) % 26);
  }
  lua_pushstring(L, start);
}

void push_state_names(lua_State *L) {
  const Exploration *exploration = check_exploration(L);
  lua_getiuservalue(L, 1, 1);
  push_list(L, exploration->transitions.size, 32);
  for (uint32_t state = 0; state < exploration->transitions.size; state++) {
    if (exploration->seed) {
      push_letters(L, state);
    } else {
      lua_rawgeti(L, -2, state + 1);
    }
    lua_rawseti(L, -2, state + 1);
  }
  lua_remove(L, -2);
}

static int names(lua_State *L) {
  push_state_names(L);
  return 1;
}

static int graphs(lua_State *L) {
  const Transitions *transitions = &check_explored(L)->transitions;
  push_list(L, transitions->size, 80);
  for (uint32_t state = 0; state < transitions->size; state++) {
    push_graph(L, transitions->states[state].graph);
    lua_rawseti(L, -2, state + 1);
  }
  return 1;
}

static int arrows(lua_State *L) {
  const Transitions *transitions = &check_exploration(L)->transitions;
  lua_Integer count = 0;
  push_list(L, transitions->arrow_count, 160);
  for (uint32_t state = 0; state < transitions->size; state++) {
    FOR_EACH_ARROW (arrow, transitions, &transitions->states[state].production) {
      lua_createtable(L, 0, 3);
      set_integer(L, "from", state + 1);
      set_integer(L, "to", arrow->to + 1);
      set_integer(L, "copies", arrow->copies);
      lua_rawseti(L, -2, ++count);
    }
  }
  return 1;
}

static int census(lua_State *L) {
  check_exploration(L);
  uint32_t step = (uint32_t)value_integer(L, 2, "step", 0, MAX_CENSUS_STEP);
  options_check(L, 3, NAMES("exact"));
  bool exact = option_boolean(L, 3, "exact", true);
  const Transitions *transitions = &check_exploration(L)->transitions;  // options may run Lua
  uint32_t size = transitions->size;
  double *counts = push_scratch(L, (size_t)size + 1, sizeof *counts);
  check(L, transitions_census(transitions, step, counts));
  push_list(L, size, 0);
  for (uint32_t state = 0; state <= size; state++) {
    if (counts[state] > DBL_MAX) {
      raise_error(L, "a count at step %d is over 1e308, the largest number", (int)step);
    } else if (!exact) {
      lua_pushnumber(L, counts[state]);
    } else if (counts[state] < 0x1p53) {
      lua_pushinteger(L, (lua_Integer)counts[state]);
    } else {
      raise_error(L, "a count at step %d reaches 2^53; { exact = false } rounds it", (int)step);
    }
    if (state < size) lua_rawseti(L, -2, state + 1);
  }
  return 2;
}

static int size(lua_State *L) {
  lua_pushinteger(L, check_exploration(L)->transitions.size);
  return 1;
}

static int complete(lua_State *L) {
  lua_pushboolean(L, transitions_complete(&check_exploration(L)->transitions));
  return 1;
}

static int max_cycles(lua_State *L) {
  lua_pushinteger(L, check_exploration(L)->max_cycles);
  return 1;
}

static int rule(lua_State *L) {
  if (!check_exploration(L)->seed) return 0;
  lua_getiuservalue(L, 1, 1);
  return 1;
}

static int seed(lua_State *L) {
  const Exploration *exploration = check_exploration(L);
  if (!exploration->seed) return 0;
  push_graph(L, exploration->seed);
  return 1;
}

static int runner(lua_State *L) {
  const Exploration *exploration = check_exploration(L);
  if (!exploration->seed) return 0;
  push_runner(L, exploration->limits);
  return 1;
}

static void release(void *object) {
  Exploration *exploration = object;
  transitions_free(&exploration->transitions);
  graph_release(exploration->seed);
  groups_free(&exploration->groups);
  cycles_free(&exploration->cycles);
  memory_free(exploration->feeds.feeds);
  memory_free(exploration);
}

static const luaL_Reg methods[] = {
    {"graphs", graphs}, {"names", names}, {"arrows", arrows}, {"census", census}, {0}};
static const luaL_Reg fields[] = {{"complete", complete}, {"max_cycles", max_cycles},
                                  {"rule", rule},         {"seed", seed},
                                  {"runner", runner},     {0}};
static const luaL_Reg metamethods[] = {{"__len", size}, {0}};

const Type transitions_type = {.name = "dgca.Transitions",
                               .release = release,
                               .methods = methods,
                               .fields = fields,
                               .metamethods = metamethods,
                               .nature = IMMUTABLE};

void bind_transition(lua_State *L) {
  object_define(L, &transitions_type);
  object_extend(L, &transitions_type, cycle_methods);
  lua_rawgetp(L, LUA_REGISTRYINDEX, &transitions_type);
  lua_getfield(L, -1, "fields");
  luaL_setfuncs(L, cycle_fields, 0);
  lua_pop(L, 2);
  object_extend(L, &runner_type, (luaL_Reg[]){{"explore", from_rule}, {0}});
  library_add(
      L, "internal.transition",
      (luaL_Reg[]){{"transitions", from_productions}, {"seed_production", seed_production}, {0}});
}
