// dgca.Transitions. Its user value is the rule's userdata, or else the typed names.
#include "bind/graph/graph.h"
#include "bind/rule/rule.h"
#include "bind/run/run.h"
#include "transition/explore.h"
#include "transition/pair.h"

typedef struct {
  Transitions transitions;
  Graph *seed;  // NULL where the productions were typed
  Runner limits;
  uint32_t max_cycles;
  Groups groups;  // these are worked out when first needed
  Cycles cycles;
  bool has_groups, has_cycles;
} Exploration;

static const Type transitions_type;

static Exploration *check_exploration(lua_State *L) {
  return object_check(L, 1, &transitions_type);
}

static Exploration *check_explored(lua_State *L) {
  Exploration *exploration = check_exploration(L);
  if (!exploration->seed) raise_error(L, "typed productions have no graphs; use runner:explore");
  return exploration;
}

static Exploration *new_exploration(lua_State *L, int user_value, int options) {
  options_check(L, options, NAMES("max_cycles"));
  lua_Integer max_cycles = option_integer(L, options, "max_cycles", 10000, 1, MAX_CYCLES);
  Exploration **exploration = object_new(L, &transitions_type);
  lua_pushvalue(L, user_value);
  lua_setiuservalue(L, -2, 1);
  check(L, ALLOCATE_ZEROED(*exploration, 1));
  (*exploration)->max_cycles = (uint32_t)max_cycles;
  return *exploration;
}

static int from_rule(lua_State *L) {
  Runner limits = *check_runner(L, 1);
  Exploration *found = new_exploration(L, 2, 4);
  const Rule *rule = value_object(L, 2, "rule", &rule_type);
  found->seed = graph_retain(value_object(L, 3, "seed", &graph_type));
  found->limits = limits;
  check(L, transitions_explore(shared_stepper(L), &limits, rule, found->seed, &found->transitions));
  return 1;
}

// (names, terms, options). Three numbers make a term: its producer, of which the seed is the last;
// its product, which may be UNKNOWN or RUNAWAY; and its copies.
static int from_terms(lua_State *L) {
  enum { UNKNOWN = -1, RUNAWAY = 0 };
  size_t size = value_list(L, 1, "names"), length = value_list(L, 2, "terms");
  Transitions *transitions = &new_exploration(L, 1, 3)->transitions;
  transitions->seed.known = true;
  for (size_t state = 0; state < size; state++) {
    check(L, transitions_add_state(transitions, NULL));
    transitions->states[state].production.known = true;
  }
  for (size_t i = 0; i < length; i += 3) {
    size_t from = (size_t)item_integer(L, 2, i, "terms", 1, transitions->size + 1) - 1;
    lua_Integer to = item_integer(L, 2, i + 1, "terms", UNKNOWN, transitions->size);
    uint32_t copies = (uint32_t)item_integer(L, 2, i + 2, "terms", 1, MAX_EDGES);
    Successors *made = from < size ? &transitions->states[from].production : &transitions->seed;
    if (to == UNKNOWN) {
      made->known = false;
    } else {
      check(L,
            transitions_add_product(transitions, made, to == RUNAWAY ? NO_NODE : to - 1, copies));
    }
  }
  return 1;
}

// What `states` cannot say of the seed.
static int seed_production(lua_State *L) {
  const Successors *production = &check_exploration(L)->transitions.seed;
  lua_pushinteger(L, production->runaways);
  lua_pushboolean(L, production->known);
  return 2;
}

// A to Z, then AA, AB and so on.
static void push_letters(lua_State *L, uint32_t state) {
  char text[8] = "", *start = text + sizeof text - 1;
  for (uint32_t rest = state + 1; rest; rest = (rest - 1) / 26) {
    *--start = (char)('A' + (rest - 1) % 26);
  }
  lua_pushstring(L, start);
}

static int names(lua_State *L) {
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

static const Groups *check_groups(lua_State *L) {
  Exploration *exploration = check_exploration(L);
  if (!exploration->has_groups) {
    groups_free(&exploration->groups);  // what a failure left
    check(L, groups_find(&exploration->groups, &exploration->transitions));
    exploration->has_groups = true;
  }
  return &exploration->groups;
}

static Cycles *check_cycles(lua_State *L) {
  Exploration *exploration = check_exploration(L);
  if (!exploration->has_cycles) {
    cycles_free(&exploration->cycles);
    check(L, cycles_find(&exploration->cycles, check_groups(L)->graph, exploration->max_cycles));
    exploration->has_cycles = true;
  }
  return &exploration->cycles;
}

static const Cycles *check_sorted_cycles(lua_State *L) {
  Cycles *found = check_cycles(L);
  cycles_sort(found);
  return found;
}

static int cycles(lua_State *L) {
  const Cycles *found = check_sorted_cycles(L);
  push_list(L, found->count, 64 + 16 * found->node_count / (found->count + 1));
  for (uint32_t i = 0; i < found->count; i++) {
    push_indices(L, found->cycles[i].nodes, found->cycles[i].length);
    lua_rawseti(L, -2, i + 1);
  }
  lua_pushboolean(L, !found->cut);
  return 2;
}

static int cycle_count(lua_State *L) {
  lua_pushinteger(L, check_cycles(L)->count);
  return 1;
}

static int mean_cycle_length(lua_State *L) {
  const Cycles *found = check_cycles(L);
  lua_pushnumber(L, found->count ? (double)found->node_count / found->count : 0);
  return 1;
}

static int cycles_complete(lua_State *L) {
  lua_pushboolean(L, !check_cycles(L)->cut);
  return 1;
}

static int linked(lua_State *L) {
  const Cycles *found = check_sorted_cycles(L);
  check(L, linked_cycles(check_groups(L)->graph, found, new_graph(L)));
  lua_pushboolean(L, !found->cut);
  return 2;
}

static int groups(lua_State *L) {
  const Groups *found = check_groups(L);
  push_list(L, found->count, 80);
  for (uint32_t i = 0; i < found->count; i++) {
    uint32_t component = found->groups[i].component;
    push_indices(L, component_members(&found->strong, component),
                 component_size(&found->strong, component));
    lua_rawseti(L, -2, i + 1);
  }
  return 1;
}

static int group_kinds(lua_State *L) {
  const Groups *found = check_groups(L);
  push_list(L, found->count, 0);
  for (uint32_t i = 0; i < found->count; i++)
    put_string(L, i, NAMES("terminal", "shedding", "multiplying")[found->groups[i].kind]);
  return 1;
}

static int reproduces(lua_State *L) {
  lua_pushboolean(L, seed_reproduces(&check_exploration(L)->transitions, check_groups(L)));
  return 1;
}

static void release_feeds(void *list) { memory_free(((Feeds *)list)->feeds); }

static int feeds(lua_State *L) {
  const Groups *found = check_groups(L);
  Feeds *list = push_temporary(L, sizeof *list, release_feeds);
  check(L, feeds_find(list, found));
  push_list(L, list->count, 160);
  for (size_t i = 0; i < list->count; i++) {
    Feed feed = list->feeds[i];
    lua_createtable(L, 0, 4);
    set_integer(L, "state", feed.state + 1);
    set_integer(L, "host", found->labels[feed.state] + 1);
    set_integer(L, "parasite", feed.parasite + 1);
    set_boolean(L, "direct", feed.direct);
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
  return 1;
}

static int states(lua_State *L) {
  const Transitions *transitions = &check_exploration(L)->transitions;
  const uint32_t *labels = check_groups(L)->labels;
  names(L);
  push_list(L, transitions->size, 260);
  for (uint32_t state = 0; state < transitions->size; state++) {
    const Successors *production = &transitions->states[state].production;
    lua_Integer products = production->runaways;
    FOR_EACH_ARROW (arrow, transitions, production) products += arrow->copies;
    lua_createtable(L, 0, 7);
    lua_rawgeti(L, -3, state + 1);
    lua_setfield(L, -2, "name");
    if (transitions->states[state].graph) {
      set_integer(L, "size", transitions->states[state].graph->size);
    }
    if (labels[state] != NO_GROUP) set_integer(L, "group", labels[state] + 1);
    set_integer(L, "seeds", 0);
    set_integer(L, "products", products);
    set_integer(L, "runaways", production->runaways);
    set_boolean(L, "explored", production->known);
    lua_rawseti(L, -2, state + 1);
  }
  FOR_EACH_ARROW (arrow, transitions, &transitions->seed) {
    lua_rawgeti(L, -1, arrow->to + 1);
    set_integer(L, "seeds", arrow->copies);
    lua_pop(L, 1);
  }
  return 1;
}

static int graph(lua_State *L) {
  const Groups *found = check_groups(L);
  names(L);
  const char **names = value_names(L, lua_gettop(L), found->graph->size);
  Graph **result = new_graph(L);
  check(L, transitions_graph(&check_exploration(L)->transitions, result));
  check(L, graph_set_names(*result, names));
  for (uint32_t state = 0; state < found->graph->size; state++) {
    (*result)->states[state] = found->labels[state] != NO_GROUP;
  }
  return 1;
}

static PairLimits options_pair_limits(lua_State *L, int options) {
  options_check(L, options, NAMES("min_nodes", "max_nodes", "min_density", "max_density"));
  PairLimits limits;
  limits.min_nodes = (uint32_t)option_integer(L, options, "min_nodes", 100, 0, MAX_NODES);
  limits.max_nodes = (uint32_t)option_integer(L, options, "max_nodes", 300, 0, MAX_NODES);
  limits.min_density = option_number(L, options, "min_density", 0.002, 0, 1);
  limits.max_density = option_number(L, options, "max_density", 0.04, 0, 1);
  if (limits.min_nodes > limits.max_nodes) {
    raise_error(L, "'min_nodes' (%d) is over 'max_nodes' (%d)", (int)limits.min_nodes,
                (int)limits.max_nodes);
  }
  if (limits.min_density > limits.max_density) {
    raise_error(L, "'min_density' (%f) is over 'max_density' (%f)", limits.min_density,
                limits.max_density);
  }
  return limits;
}

static int largest_pair(lua_State *L) {
  check_explored(L);
  PairLimits limits = options_pair_limits(L, 2);
  const Groups *found = check_groups(L);
  const Transitions *transitions = &check_exploration(L)->transitions;
  uint32_t pair[2] = {largest_state(transitions, found, limits, NULL), NO_NODE};
  if (pair[0] != NO_NODE) {
    bool *barred = push_scratch(L, transitions->size, sizeof *barred);
    bar_cycle_mates(found, check_cycles(L), pair[0], barred);
    pair[1] = largest_state(transitions, found, limits, barred);
  }
  if (pair[1] == NO_NODE) {
    lua_pushnil(L);
    return 1;
  }
  for (int i = 0; i < 2; i++) push_graph(L, transitions->states[pair[i]].graph);
  for (int i = 0; i < 2; i++) lua_pushinteger(L, pair[i] + 1);
  return 4;
}

static int size(lua_State *L) {
  lua_pushinteger(L, check_exploration(L)->transitions.size);
  return 1;
}

static int complete(lua_State *L) {
  lua_pushboolean(L, transitions_complete(&check_exploration(L)->transitions));
  return 1;
}

// The arguments that made it, by name.
static int origin(lua_State *L) {
  const Exploration *exploration = check_exploration(L);
  lua_createtable(L, 0, 4);
  set_integer(L, "max_cycles", exploration->max_cycles);
  if (!exploration->seed) return 1;
  lua_getiuservalue(L, 1, 1);
  lua_setfield(L, -2, "rule");
  push_graph(L, exploration->seed);
  lua_setfield(L, -2, "seed");
  push_runner(L, exploration->limits);
  lua_setfield(L, -2, "runner");
  return 1;
}

static void release(void *object) {
  Exploration *exploration = object;
  transitions_free(&exploration->transitions);
  graph_release(exploration->seed);
  groups_free(&exploration->groups);
  cycles_free(&exploration->cycles);
  memory_free(exploration);
}

static const luaL_Reg methods[] = {{"graphs", graphs},
                                   {"names", names},
                                   {"arrows", arrows},
                                   {"census", census},
                                   {"states", states},
                                   {"graph", graph},
                                   {"cycles", cycles},
                                   {"linked_cycles", linked},
                                   {"groups", groups},
                                   {"group_kinds", group_kinds},
                                   {"feeds", feeds},
                                   {"largest_pair", largest_pair},
                                   {0}};
static const luaL_Reg fields[] = {{"complete", complete},
                                  {"cycle_count", cycle_count},
                                  {"mean_cycle_length", mean_cycle_length},
                                  {"cycles_complete", cycles_complete},
                                  {"reproduces", reproduces},
                                  {0}};
static const luaL_Reg metamethods[] = {{"__len", size}, {0}};

static const Type transitions_type = {.name = "dgca.Transitions",
                                      .release = release,
                                      .methods = methods,
                                      .fields = fields,
                                      .metamethods = metamethods,
                                      .nature = IMMUTABLE};

void bind_transition(lua_State *L) {
  object_define(L, &transitions_type);
  object_extend(L, &runner_type, (luaL_Reg[]){{"explore", from_rule}, {0}});
  library_add(L, "internal.transition",
              (luaL_Reg[]){{"transitions", from_terms},
                           {"origin", origin},
                           {"seed_production", seed_production},
                           {0}});
}
