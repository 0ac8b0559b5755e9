// dgca.Graph: what can be asked of a graph.
#include "bind/graph/graph.h"

#include <inttypes.h>
#include <stdio.h>

#include "core/interrupt.h"
#include "core/limits.h"
#include "graph/components.h"
#include "graph/contents.h"
#include "graph/edit.h"
#include "graph/isomorphism.h"

static int size(lua_State *L) {
  lua_pushinteger(L, check_graph(L, 1)->size);
  return 1;
}

static int edge_count(lua_State *L) {
  lua_pushinteger(L, (lua_Integer)graph_edge_count(check_graph(L, 1)));
  return 1;
}

static int density(lua_State *L) {
  lua_pushnumber(L, graph_density(check_graph(L, 1)));
  return 1;
}

static int state(lua_State *L) {
  const Graph *graph = check_graph(L, 1);
  lua_pushinteger(L, graph->states[value_node(L, 2, "node", graph)] + 1);
  return 1;
}

static int states(lua_State *L) {
  const Graph *graph = check_graph(L, 1);
  push_list(L, graph->size, 0);
  for (uint32_t node = 0; node < graph->size; node++) put_integer(L, node, graph->states[node] + 1);
  return 1;
}

static int names(lua_State *L) {
  const Graph *graph = check_graph(L, 1);
  if (!graph->names) {
    lua_pushnil(L);
    return 1;
  }
  push_list(L, graph->size, 32);
  for (uint32_t node = 0; node < graph->size; node++) put_string(L, node, graph->names[node]);
  return 1;
}

static int edges(lua_State *L) {
  const Graph *graph = check_graph(L, 1);
  lua_Integer count = 0;
  push_list(L, graph_edge_count(graph), 96);
  for (uint32_t from = 0; from < graph->size; from++) {
    check(L, interrupt_check());
    FOR_EACH_NEIGHBOUR (to, graph, from, OUT) {
      push_indices(L, (uint32_t[]){from, to}, 2);
      lua_rawseti(L, -2, ++count);
    }
  }
  return 1;
}

static int adjacency(lua_State *L) {
  const Graph *graph = check_graph(L, 1);
  push_list(L, graph->size, 16 * (size_t)graph->size);
  for (uint32_t from = 0; from < graph->size; from++) {
    check(L, interrupt_check());
    push_list(L, graph->size, 0);
    for (uint32_t to = 0; to < graph->size; to++)
      put_integer(L, to, graph_has_edge(graph, from, to));
    lua_rawseti(L, -2, from + 1);
  }
  return 1;
}

static int has_edge(lua_State *L) {
  const Graph *graph = check_graph(L, 1);
  uint32_t from = value_node(L, 2, "from", graph);
  lua_pushboolean(L, graph_has_edge(graph, from, value_node(L, 3, "to", graph)));
  return 1;
}

// A mask of the directions asked for: bit OUT, bit IN or both.
static unsigned value_directions(lua_State *L, int index) {
  if (lua_isnoneornil(L, index)) return 1U << OUT | 1U << IN;
  return (unsigned)value_choice(L, index, "direction", NAMES("out", "in", "all")) + 1;
}

static lua_Integer degree_of(const Graph *graph, uint32_t node, unsigned directions) {
  return (lua_Integer)(directions & 1U << OUT ? graph_degree(graph, node, OUT) : 0) +
         (directions & 1U << IN ? graph_degree(graph, node, IN) : 0);
}

static int degree(lua_State *L) {
  const Graph *graph = check_graph(L, 1);
  uint32_t node = value_node(L, 2, "node", graph);
  lua_pushinteger(L, degree_of(graph, node, value_directions(L, 3)));
  return 1;
}

CPU_CLONES static int degrees(lua_State *L) {
  unsigned directions = value_directions(L, 2);
  options_check(L, 3, NAMES("state"));
  lua_Integer state = option_integer(L, 3, "state", 0, 1, MAX_STATES);
  const Graph *graph = check_graph(L, 1);
  uint64_t *counted = push_scratch(L, block_count(graph->size), sizeof *counted);
  for (size_t block = 0; block < block_count(graph->size); block++)
    counted[block] =
        state ? bits_where_equal(graph->states + 64 * block, (uint8_t)(state - 1)) : UINT64_MAX;
  push_list(L, graph->size, 0);
  for (uint32_t node = 0; node < graph->size; node++) {
    lua_Integer degree = 0;
    FOR_EACH_SPAN (span, graph, node) {
      if (directions & 1U << OUT) degree += bit_count(span->edges[OUT] & counted[span->block]);
      if (directions & 1U << IN) degree += bit_count(span->edges[IN] & counted[span->block]);
    }
    put_integer(L, node, degree);
  }
  return 1;
}

static int neighbours(lua_State *L) {
  const Graph *graph = check_graph(L, 1);
  uint32_t node = value_node(L, 2, "node", graph);
  unsigned directions = value_directions(L, 3);
  lua_Integer count = 0;
  push_list(L, (size_t)degree_of(graph, node, directions), 0);
  FOR_EACH_SPAN (span, graph, node) {
    uint64_t word = (directions & 1U << OUT ? span->edges[OUT] : 0) |
                    (directions & 1U << IN ? span->edges[IN] : 0);
    FOR_EACH_BIT (other, word, 64 * span->block) put_integer(L, count++, other + 1);
  }
  return 1;
}

static void release_components(void *components) { components_free(components); }

// Of a method's graph, by its options.
static const Components *push_components(lua_State *L) {
  options_check(L, 2, NAMES("strong"));
  bool strong = option_boolean(L, 2, "strong", false);
  const Graph *graph = check_graph(L, 1);
  Components *found = push_temporary(L, sizeof *found, release_components);
  check(L, strong ? components_find_strong(found, graph, NO_NODE) : components_find(found, graph));
  return found;
}

static void push_component(lua_State *L, const Components *found, uint32_t index) {
  const Graph *graph = check_graph(L, 1);
  Graph **part = new_graph(L);
  check(L, component_extract(found, graph, index, part));
  if (*part != graph) check(L, graph_inherit(*part, graph, component_members(found, index)));
}

static int components(lua_State *L) {
  const Components *found = push_components(L);
  push_list(L, found->count, 80);
  for (uint32_t i = 0; i < found->count; i++) {
    check(L, interrupt_check());
    push_component(L, found, i);
    lua_rawseti(L, -2, i + 1);
  }
  return 1;
}

static int largest_component(lua_State *L) {
  const Components *found = push_components(L);
  lua_pushvalue(L, 1);  // the empty graph is its own
  if (found->count) push_component(L, found, components_largest(found));
  return 1;
}

static int component_nodes(lua_State *L) {
  const Components *found = push_components(L);
  push_list(L, found->count, 80);
  for (uint32_t i = 0; i < found->count; i++) {
    push_indices(L, component_members(found, i), component_size(found, i));
    lua_rawseti(L, -2, i + 1);
  }
  return 1;
}

static int isomorphic(lua_State *L) {
  const Graph *graph = check_graph(L, 1);
  bool same;
  check(L, graph_isomorphic(graph, check_graph(L, 2), &same));
  lua_pushboolean(L, same);
  return 1;
}

static int hash(lua_State *L) {
  uint64_t value;
  char text[17];
  check(L, graph_hash(check_graph(L, 1), &value));
  snprintf(text, sizeof text, "%016" PRIx64, value);
  lua_pushstring(L, text);
  return 1;
}

static int count_alike(lua_State *L) {
  const Graph *graph = check_graph(L, 1);
  uint32_t count = (uint32_t)value_integer(L, 2, "count", 0, graph->size);
  size_t pairs;
  check(L,
        graph_count_alike(graph, count, (uint32_t)value_integer(L, 3, "distance", 0, 99), &pairs));
  lua_pushinteger(L, (lua_Integer)pairs);
  return 1;
}

static int equal(lua_State *L) {
  const Graph *a = object_test(L, 1, &graph_type), *b = object_test(L, 2, &graph_type);
  lua_pushboolean(L, a && b && graph_equal(a, b));
  return 1;
}

static int to_string(lua_State *L) {
  const Graph *graph = check_graph(L, 1);
  lua_Integer count = (lua_Integer)graph_edge_count(graph);
  lua_pushfstring(L, "graph: %d node%s, %I edge%s", (int)graph->size, graph->size == 1 ? "" : "s",
                  count, count == 1 ? "" : "s");
  return 1;
}

// The table that dgca.graph takes.
static int save(lua_State *L) {
  lua_settop(L, 1);
  lua_createtable(L, 0, 3);
  states(L);
  lua_setfield(L, 2, "states");
  edges(L);
  lua_setfield(L, 2, "edges");
  names(L);
  lua_setfield(L, 2, "names");
  return 1;
}

static void release(void *graph) { graph_release(graph); }

static const luaL_Reg methods[] = {{"edge_count", edge_count},
                                   {"density", density},
                                   {"state", state},
                                   {"states", states},
                                   {"names", names},
                                   {"edges", edges},
                                   {"adjacency", adjacency},
                                   {"has_edge", has_edge},
                                   {"degree", degree},
                                   {"degrees", degrees},
                                   {"neighbours", neighbours},
                                   {"components", components},
                                   {"component_nodes", component_nodes},
                                   {"largest_component", largest_component},
                                   {"isomorphic", isomorphic},
                                   {"hash", hash},
                                   {0}};

static const luaL_Reg metamethods[] = {
    {"__len", size}, {"__eq", equal}, {"__tostring", to_string}, {"__save", save}, {0}};

const Type graph_type = {.name = "dgca.Graph",
                         .release = release,
                         .methods = methods,
                         .metamethods = metamethods,
                         .nature = IMMUTABLE,
                         .write = graph_write,
                         .rebuild = graph_rebuild};

void bind_graph(lua_State *L) {
  object_define(L, &graph_type);
  library_add(L, "internal.graph", (luaL_Reg[]){{"count_alike", count_alike}, {0}});
  object_hint(L, &graph_type, NAMES("size", "nodes", "node_count", "order", "length", "n"),
              "the number of nodes is #graph, and they are numbered from 1");
}
