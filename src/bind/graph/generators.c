// dgca.graph: the ways to make a graph.
#include "graph/generators.h"

#include "bind/graph/graph.h"
#include "bind/random/random.h"
#include "core/limits.h"

static int matrix_entry(lua_State *L, size_t from, size_t to) {
  int type = lua_rawgeti(L, -1, (lua_Integer)to + 1);
  double value = type == LUA_TNUMBER ? lua_tonumber(L, -1) : -1;
  if (type == LUA_TBOOLEAN) value = lua_toboolean(L, -1);
  if (value != 0 && value != 1) {
    raise_expected(
        L, -2, lua_pushfstring(L, "adjacency[%I][%I]", (lua_Integer)from + 1, (lua_Integer)to + 1),
        "0 or 1");
  }
  lua_pop(L, 1);
  return value == 1;
}

// Counts the edges of the matrix at `index`, and lists them too unless `edges` is NULL.
static size_t matrix_edges(lua_State *L, int index, size_t size, Edge *edges) {
  size_t count = 0;
  for (uint32_t from = 0; from < size; from++) {
    if (lua_rawgeti(L, index, from + 1) != LUA_TTABLE || lua_rawlen(L, -1) != size) {
      raise_error(L, "'adjacency' must be square, but row %d is not a list of %I", (int)from + 1,
                  (lua_Integer)size);
    }
    for (uint32_t to = 0; to < size; to++) {
      if (!matrix_entry(L, from, to)) continue;
      if (edges) edges[count] = (Edge){from, to};
      count++;
    }
    lua_pop(L, 1);
  }
  return count;
}

static size_t highest_node(const Edge *edges, size_t count) {
  size_t size = 0;
  for (size_t i = 0; i < count; i++) {
    if (edges[i].from >= size) size = (size_t)edges[i].from + 1;
    if (edges[i].to >= size) size = (size_t)edges[i].to + 1;
  }
  return size;
}

static int from_table(lua_State *L) {
  enum { STATES = 2, EDGES, ADJACENCY, NODE_NAMES };
  const char *const *keys = NAMES("states", "edges", "adjacency", "names");
  options_check(L, 1, keys);
  lua_settop(L, 1);
  for (int i = 0; keys[i]; i++) lua_getfield(L, 1, keys[i]);
  size_t size = 0, count = 0;
  const uint8_t *states = lua_isnil(L, STATES) ? NULL : value_states(L, STATES, &size);
  Edge *edges = NULL;
  if (!lua_isnil(L, ADJACENCY)) {
    size_t rows = value_list(L, ADJACENCY, "adjacency");
    if (!lua_isnil(L, EDGES)) raise_error(L, "give 'edges' or 'adjacency', not both");
    if (states && rows != size)
      raise_error(L, "'adjacency' has %I rows for %I states", (lua_Integer)rows, (lua_Integer)size);
    size = rows;
    edges = push_scratch(L, matrix_edges(L, ADJACENCY, size, NULL), sizeof *edges);
    count = matrix_edges(L, ADJACENCY, size, edges);
  } else {
    bool sized = states || !lua_isnil(L, NODE_NAMES);
    if (!states && sized) size = value_list(L, NODE_NAMES, "names");
    if (!lua_isnil(L, EDGES)) edges = value_edges(L, EDGES, sized ? size : MAX_NODES, &count);
    if (!sized) size = highest_node(edges, count);
  }
  const char **names = lua_isnil(L, NODE_NAMES) ? NULL : value_names(L, NODE_NAMES, size);
  Graph **graph = new_graph(L);
  check(L, graph_from_edges(size, states, edges, count, graph));
  if (names) check(L, graph_set_names(*graph, names));
  return 1;
}

static int single(lua_State *L) {
  uint8_t state =
      lua_isnoneornil(L, 1) ? 0 : (uint8_t)(value_integer(L, 1, "state", 1, MAX_STATES) - 1);
  check(L, graph_from_edges(1, &state, NULL, 0, new_graph(L)));
  return 1;
}

int assign_states(lua_State *L, int options) {
  int top = lua_gettop(L);
  Graph *graph = check_graph(L, top);
  Random *random = option_random(L, options);
  if (!option_push(L, options, "states")) return 1;
  if (lua_istable(L, -1)) {
    size_t count;
    const uint8_t *pattern = value_states(L, -1, &count);
    if (count == 0) raise_error(L, "'states' is empty");
    for (uint32_t node = 0; node < graph->size; node++) graph->states[node] = pattern[node % count];
  } else {
    uint64_t count = (uint64_t)value_integer(L, -1, "states", 1, MAX_STATES);
    for (uint32_t node = 0; node < graph->size; node++)
      graph->states[node] = (uint8_t)random_below(random, count);
  }
  lua_settop(L, top);
  return 1;
}

uint32_t value_count(lua_State *L, int index, const char *name, lua_Integer low) {
  return (uint32_t)value_integer(L, index, name, low, MAX_NODES);
}

static int ring(lua_State *L) {
  uint32_t size = value_count(L, 1, "n", 0);
  options_check(L, 2, NAMES("states", "loops", "rng"));
  bool loops = option_boolean(L, 2, "loops", false);
  check(L, graph_ring(size, loops, new_graph(L)));
  return assign_states(L, 2);
}

static int path(lua_State *L) {
  uint32_t size = value_count(L, 1, "n", 0);
  options_check(L, 2, NAMES("states", "rng"));
  check(L, graph_tree(size, 1, new_graph(L)));
  return assign_states(L, 2);
}

static int tree(lua_State *L) {
  uint32_t size = value_count(L, 1, "n", 0), children = value_count(L, 2, "children", 1);
  options_check(L, 3, NAMES("states", "rng"));
  check(L, graph_tree(size, children, new_graph(L)));
  return assign_states(L, 3);
}

static int erdos_renyi(lua_State *L) {
  uint32_t size = value_count(L, 1, "n", 0);
  double probability = value_number(L, 2, "p", 0, 1);
  options_check(L, 3, NAMES("states", "rng"));
  Random *random = option_random(L, 3);
  check(L, graph_random(size, probability, random, new_graph(L)));
  return assign_states(L, 3);
}

static int kautz(lua_State *L) {
  uint32_t degree = value_count(L, 1, "degree", 1), dimension = value_count(L, 2, "dimension", 0);
  options_check(L, 3, NAMES("states", "rng"));
  check(L, graph_kautz(degree, dimension, new_graph(L)));
  return assign_states(L, 3);
}

static int price(lua_State *L) {
  uint32_t size = value_count(L, 1, "n", 0), out_degree = value_count(L, 2, "m", 1);
  options_check(L, 3, NAMES("states", "rng"));
  Random *random = option_random(L, 3);
  check(L, graph_price(size, out_degree, random, new_graph(L)));
  return assign_states(L, 3);
}

static int grid(lua_State *L, bool wraps) {
  lua_Integer least = wraps ? 3 : 1;  // on a narrower torus two neighbours would be one node
  uint32_t width = value_count(L, 1, "width", least), height = value_count(L, 2, "height", least);
  options_check(L, 3, NAMES("diagonals", "states", "rng"));
  bool diagonals = option_boolean(L, 3, "diagonals", false);
  check(L, graph_lattice(width, height, diagonals, wraps, new_graph(L)));
  return assign_states(L, 3);
}

static int lattice(lua_State *L) { return grid(L, false); }
static int torus(lua_State *L) { return grid(L, true); }

void bind_generators(lua_State *L) {
  static const luaL_Reg functions[] = {{"single", single},      {"ring", ring},
                                       {"random", erdos_renyi}, {"kautz", kautz},
                                       {"price", price},        {"lattice", lattice},
                                       {"torus", torus},        {"path", path},
                                       {"tree", tree},          {0}};
  library_add(L, "dgca.graph", functions);
  library_set_call(L, "dgca.graph", from_table);
  object_extend(L, &graph_type, (luaL_Reg[]){{"__load", from_table}, {0}});
}
