// The methods of dgca.Graph that return an edited graph.
#include <string.h>

#include "bind/graph/graph.h"
#include "bind/rule/actions.h"
#include "graph/edit.h"

static int with_states(lua_State *L) {
  const Graph *graph = check_graph(L, 1);
  bool by_node = lua_istable(L, 2);
  if (!by_node && lua_type(L, 2) != LUA_TNUMBER)
    raise_expected(L, 2, "states", "one state, or a table of states by node");
  uint8_t *states = memcpy(push_scratch(L, graph->size, 1), graph->states, graph->size);
  if (!by_node) memset(states, (int)value_integer(L, 2, "states", 1, MAX_STATES) - 1, graph->size);
  for (lua_pushnil(L); by_node && lua_next(L, 2); lua_pop(L, 1)) {
    uint32_t node = value_node(L, -2, "node", graph);
    states[node] = (uint8_t)(item_integer(L, 2, node, "states", 1, MAX_STATES) - 1);
  }
  check(L, graph_with_states(graph, states, new_graph(L)));
  return 1;
}

static int with_names(lua_State *L) {
  const Graph *graph = check_graph(L, 1);
  const char **names = value_names(L, 2, graph->size);
  Graph **named = new_graph(L);
  check(L, graph_with_states(graph, graph->states, named));
  check(L, graph_set_names(*named, names));
  return 1;
}

static int edit_edges(lua_State *L, bool adds) {
  const Graph *graph = check_graph(L, 1);
  size_t count;
  const Edge *edges = value_edges(L, 2, graph->size, &count);
  check(L, graph_change_edges(graph, edges, count, adds, new_graph(L)));
  return 1;
}

static int edit_nodes(lua_State *L,
                      Status (*edit)(const Graph *, const uint32_t *, size_t, Graph **)) {
  const Graph *graph = check_graph(L, 1);
  size_t count;
  const uint32_t *nodes = value_nodes(L, 2, graph, &count);
  check(L, edit(graph, nodes, count, new_graph(L)));
  return 1;
}

static int add_edges(lua_State *L) { return edit_edges(L, true); }
static int remove_edges(lua_State *L) { return edit_edges(L, false); }
static int remove_nodes(lua_State *L) { return edit_nodes(L, graph_remove_nodes); }
static int subgraph(lua_State *L) { return edit_nodes(L, graph_subgraph); }

static int add_nodes(lua_State *L) {
  const Graph *graph = check_graph(L, 1);
  size_t count;
  const uint8_t *states = value_states(L, 2, &count);
  Graph **added = new_graph(L);
  check(L, graph_from_edges(count, states, NULL, 0, added));
  check(L, graph_union(graph, *added, new_graph(L)));
  return 1;
}

static int join(lua_State *L) {
  const Graph *a = check_graph(L, 1), *b = check_graph(L, 2);
  check(L, graph_union(a, b, new_graph(L)));
  return 1;
}

static int reversed(lua_State *L) {
  const Graph *graph = check_graph(L, 1);
  check(L, graph_reversed(graph, new_graph(L)));
  return 1;
}

static int undirected(lua_State *L) {
  const Graph *graph = check_graph(L, 1);
  check(L, graph_undirected(graph, new_graph(L)));
  return 1;
}

static int apply(lua_State *L) {
  const Graph *graph = check_graph(L, 1);
  const Action *actions = value_actions(L, 2, graph, MAX_STATES);
  Graph **next = new_graph(L);
  uint32_t size;
  check(L, wiring_apply(graph, actions, UINT32_MAX, &size, next));
  return 1;
}

void bind_graph_edits(lua_State *L) {
  static const luaL_Reg methods[] = {{"with_states", with_states},
                                     {"with_names", with_names},
                                     {"add_edges", add_edges},
                                     {"remove_edges", remove_edges},
                                     {"add_nodes", add_nodes},
                                     {"remove_nodes", remove_nodes},
                                     {"subgraph", subgraph},
                                     {"union", join},
                                     {"reversed", reversed},
                                     {"undirected", undirected},
                                     {"apply", apply},
                                     {0}};
  object_extend(L, &graph_type, methods);
}
