#pragma once

#include "bind/support/object.h"
#include "graph/graph.h"

extern const Type graph_type;

static inline Graph *check_graph(lua_State *L, int index) {
  return object_check(L, index, &graph_type);
}

// Pushes an empty userdata, and returns where the engine should write the graph.
static inline Graph **new_graph(lua_State *L) { return object_new(L, &graph_type); }

static inline void push_graph(lua_State *L, const Graph *graph) {
  Graph **slot = new_graph(L);
  *slot = graph_retain(graph);
}

uint32_t value_node(lua_State *L, int index, const char *name, const Graph *graph);
uint32_t value_named_node(lua_State *L, int index, const char *name, const Graph *graph);

// Each pushes scratch, numbered from 0, read from the list at `index`.
uint32_t *value_nodes(lua_State *L, int index, const Graph *graph, size_t *count);
uint8_t *value_states(lua_State *L, int index, size_t *count);
Edge *value_edges(lua_State *L, int index, size_t size, size_t *count);
uint32_t *value_origins(lua_State *L, int index, uint32_t size, uint32_t old_size);  // 0 is NO_NODE
const char **value_names(lua_State *L, int index, size_t size);

// For generators. The second gives the new graph on top its `states`, and returns 1.
uint32_t value_count(lua_State *L, int index, const char *name, lua_Integer low);
int assign_states(lua_State *L, int options);

// The parts of bind_graph.
