// Lists of nodes, states, edges and names, read from Lua.
#include <string.h>

#include "bind/graph/graph.h"
#include "core/interrupt.h"
#include "core/limits.h"

uint32_t value_node(lua_State *L, int index, const char *name, const Graph *graph) {
  return (uint32_t)value_integer(L, index, name, 1, graph->size) - 1;
}

uint32_t value_named_node(lua_State *L, int index, const char *name, const Graph *graph) {
  const char *wanted = lua_tostring(L, index);
  uint32_t found = 0, count = 0;
  for (uint32_t node = 0; graph->names && node < graph->size; node++) {
    if (strcmp(graph->names[node], wanted) == 0) found = node, count++;
  }
  if (count == 1) return found;
  raise_error(L, "'%s' names the node '%s', which the graph %s", name, wanted,
              count ? "has more than once" : "does not have");
}

uint32_t *value_nodes(lua_State *L, int index, const Graph *graph, size_t *count) {
  *count = value_list(L, index, "nodes");
  index = lua_absindex(L, index);
  uint32_t *nodes = push_scratch(L, *count, sizeof *nodes);
  for (size_t i = 0; i < *count; i++)
    nodes[i] = (uint32_t)item_integer(L, index, i, "nodes", 1, graph->size) - 1;
  return nodes;
}

uint8_t *value_states(lua_State *L, int index, size_t *count) {
  *count = value_list(L, index, "states");
  index = lua_absindex(L, index);
  uint8_t *states = push_scratch(L, *count, sizeof *states);
  for (size_t i = 0; i < *count; i++)
    states[i] = (uint8_t)(item_integer(L, index, i, "states", 1, MAX_STATES) - 1);
  return states;
}

static uint32_t edge_end(lua_State *L, size_t edge, int end, size_t size) {
  int whole = 0;
  lua_Integer node = lua_rawgeti(L, -1, end) == LUA_TNUMBER ? lua_tointegerx(L, -1, &whole) : 0;
  if (!whole || node < 1 || (size_t)node > size) {
    raise_error(L, "edge %I goes %s %s, but nodes are numbered from 1 to %I", (lua_Integer)edge + 1,
                end == 1 ? "from" : "to", describe(L, -1), (lua_Integer)size);
  }
  lua_pop(L, 1);
  return (uint32_t)node - 1;
}

Edge *value_edges(lua_State *L, int index, size_t size, size_t *count) {
  *count = value_list(L, index, "edges");
  index = lua_absindex(L, index);
  Edge *edges = push_scratch(L, *count, sizeof *edges);
  for (size_t i = 0; i < *count; i++) {
    check(L, interrupt_poll(i));
    if (lua_rawgeti(L, index, (lua_Integer)i + 1) != LUA_TTABLE || lua_rawlen(L, -1) != 2) {
      raise_expected(L, -2, lua_pushfstring(L, "edges[%I]", (lua_Integer)i + 1),
                     "a pair { from, to }");
    }
    edges[i].from = edge_end(L, i, 1, size);
    edges[i].to = edge_end(L, i, 2, size);
    lua_pop(L, 1);
  }
  return edges;
}

const char **value_names(lua_State *L, int index, size_t size) {
  size_t count = value_list(L, index, "names");
  if (count != size)
    raise_error(L, "%I names were given for %I nodes", (lua_Integer)count, (lua_Integer)size);
  return value_strings(L, index, "names[...]");
}

uint32_t *value_origins(lua_State *L, int index, uint32_t size, uint32_t old_size) {
  if (value_list(L, index, "origins") != size)
    raise_error(L, "'origins' needs a number for each of the %d nodes", (int)size);
  index = lua_absindex(L, index);
  uint32_t *origins = push_scratch(L, size, sizeof *origins);
  for (uint32_t i = 0; i < size; i++)
    origins[i] = (uint32_t)item_integer(L, index, i, "origins", 0, old_size) - 1;
  return origins;
}
