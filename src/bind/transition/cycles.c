// dgca.Transitions: what follows from its cycles and groups.
#include "bind/graph/graph.h"
#include "bind/transition/transitions.h"
#include "core/limits.h"
#include "transition/linked.h"
#include "transition/pair.h"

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

static int feeds(lua_State *L) {
  const Groups *found = check_groups(L);
  Feeds *list = &check_exploration(L)->feeds;
  list->count = 0;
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
  push_state_names(L);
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
  push_state_names(L);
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

const luaL_Reg cycle_methods[] = {{"states", states},
                                  {"graph", graph},
                                  {"cycles", cycles},
                                  {"linked_cycles", linked},
                                  {"groups", groups},
                                  {"group_kinds", group_kinds},
                                  {"feeds", feeds},
                                  {"largest_pair", largest_pair},
                                  {0}};

const luaL_Reg cycle_fields[] = {{"cycle_count", cycle_count},
                                 {"mean_cycle_length", mean_cycle_length},
                                 {"cycles_complete", cycles_complete},
                                 {"reproduces", reproduces},
                                 {0}};
