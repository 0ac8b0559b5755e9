// A graph's modularity, and the communities that Lua finishes.
#include "adapter/structure.h"
#include "bind/graph/graph.h"
#include "bind/random/random.h"
#include "bind/support/object.h"
#include "graph/edit.h"

#define MAX_RESOLUTION 1e9

static double option_resolution(lua_State *L, int options) {
  return option_number(L, options, "resolution", 1, 0, MAX_RESOLUTION);
}

static int leiden(lua_State *L) {
  uint32_t size = check_graph(L, 1)->size;
  options_check(L, 2, NAMES("resolution", "rng"));
  double resolution = option_resolution(L, 2);
  uint32_t *membership = push_scratch(L, size, sizeof *membership);
  Random *random = option_random(L, 2);
  check(L, graph_communities(check_graph(L, 1), resolution, random, membership));
  push_indices(L, membership, size);
  return 1;
}

static const uint32_t *value_membership(lua_State *L, int index, uint32_t size) {
  size_t count = value_list(L, index, "membership");
  if (count != size) {
    raise_error(L, "'membership' must have a number for each of the %d nodes, got %I", (int)size,
                (lua_Integer)count);
  }
  uint32_t *membership = push_scratch(L, size, sizeof *membership);
  for (uint32_t i = 0; i < size; i++) {
    membership[i] = (uint32_t)item_integer(L, index, i, "membership", 1, size) - 1;
  }
  return membership;
}

static int modularity(lua_State *L) {
  uint32_t size = check_graph(L, 1)->size;
  options_check(L, 3, NAMES("resolution"));
  double resolution = option_resolution(L, 3), found;
  const uint32_t *membership = value_membership(L, 2, size);
  check(L, graph_modularity(check_graph(L, 1), membership, resolution, &found));
  lua_pushnumber(L, found);
  return 1;
}

// The graph without its edges between communities.
static int cut_apart(lua_State *L) {
  const uint32_t *membership = value_membership(L, 2, check_graph(L, 1)->size);
  Edge *edges = push_scratch(L, graph_edge_count(check_graph(L, 1)), sizeof *edges);
  Graph **result = new_graph(L);
  const Graph *graph = check_graph(L, 1);
  size_t count = 0;
  for (uint32_t from = 0; from < graph->size; from++) {
    FOR_EACH_NEIGHBOUR (to, graph, from, OUT) {
      if (membership[from] != membership[to]) edges[count++] = (Edge){from, to};
    }
  }
  check(L, graph_change_edges(graph, edges, count, false, result));
  return 1;
}

void bind_communities(lua_State *L) {
  object_extend(L, &graph_type, (luaL_Reg[]){{"modularity", modularity}, {0}});
  library_add(L, "internal.motif", (luaL_Reg[]){{"leiden", leiden}, {"cut_apart", cut_apart}, {0}});
}
