// The methods of dgca.Graph that measure it.
#include <math.h>

#include "adapter/structure.h"
#include "bind/graph/graph.h"
#include "graph/edit.h"
#include "measure/neighbours.h"
#include "measure/paths.h"

// The method's graph without its loops, released when the method ends.
static const Graph *push_measured(lua_State *L, Orientation orientation) {
  const Graph *graph = check_graph(L, 1);
  Graph **measured = new_graph(L);
  lua_toclose(L, -1);
  check(L, graph_without_loops(graph, orientation, measured));
  return *measured;
}

// The same for searches by distance, to which loops do no harm.
static const Graph *push_searched(lua_State *L, Orientation orientation) {
  return orientation == FORWARD ? check_graph(L, 1) : push_measured(L, orientation);
}

static Orientation option_orientation(lua_State *L, int options, Orientation directed) {
  return option_boolean(L, options, "directed", true) ? directed : BOTH_WAYS;
}

static Sources option_sources(lua_State *L, int options) {
  Sources sources = {.count = check_graph(L, 1)->size};
  if (option_push(L, options, "from"))
    sources.nodes = value_nodes(L, -1, check_graph(L, 1), &sources.count);
  return sources;
}

// Counts as integers, with NO_NODE as infinity.
static void push_counts(lua_State *L, const uint32_t *counts, uint32_t size) {
  push_list(L, size, 0);
  for (uint32_t i = 0; i < size; i++) {
    if (counts[i] == NO_NODE) {
      lua_pushnumber(L, INFINITY);
    } else {
      lua_pushinteger(L, counts[i]);
    }
    lua_rawseti(L, -2, i + 1);
  }
}

// The last digits hang on how the nodes are numbered, and would split ties in a test of two
// samples.
static void push_rounded(lua_State *L, double *numbers, uint32_t size) {
  for (uint32_t i = 0; i < size; i++) {
    double scale = 1e12;
    while (scale > 1 && numbers[i] * scale >= 1e13) scale /= 10;
    numbers[i] = rint(numbers[i] * scale) / scale;
  }
  push_numbers(L, numbers, size);
}

static int distances(lua_State *L) {
  uint32_t source = value_node(L, 2, "node", check_graph(L, 1));
  options_check(L, 3, NAMES("directed"));
  const Graph *graph = push_searched(L, option_orientation(L, 3, FORWARD));
  uint32_t *by_node = push_scratch(L, graph->size, sizeof *by_node);
  check(L, graph_distances(graph, source, by_node));
  push_counts(L, by_node, graph->size);
  return 1;
}

static void push_path_lengths(lua_State *L, const int64_t *counts, uint32_t size, int64_t pairs) {
  uint32_t diameter = 0;
  int64_t reachable = 0;
  double lengths = 0, inverses = 0;
  lua_createtable(L, 0, 5);
  lua_newtable(L);
  while (diameter + 1 < size && counts[diameter + 1]) {
    int64_t count = counts[++diameter];
    reachable += count;
    lengths += (double)count * diameter;
    inverses += (double)count / diameter;
    lua_pushinteger(L, count);
    lua_rawseti(L, -2, diameter);
  }
  lua_setfield(L, -2, "counts");
  set_integer(L, "diameter", diameter);
  set_integer(L, "unreachable", pairs - reachable);
  set_number(L, "mean", reachable ? lengths / (double)reachable : 0);
  set_number(L, "efficiency", reachable ? inverses / (double)pairs : 0);
}

static int path_lengths(lua_State *L) {
  options_check(L, 2, NAMES("directed", "from"));
  Sources sources = option_sources(L, 2);
  const Graph *graph = push_searched(L, option_orientation(L, 2, FORWARD));
  int64_t *counts = push_scratch(L, graph->size, sizeof *counts);
  check(L, graph_path_lengths(graph, sources, counts));
  push_path_lengths(L, counts, graph->size, (int64_t)sources.count * ((int64_t)graph->size - 1));
  return 1;
}

static int closeness(lua_State *L) {
  options_check(L, 2, NAMES("directed"));
  const Graph *graph = push_measured(L, option_orientation(L, 2, BACKWARD));
  double *by_node = push_scratch(L, graph->size, sizeof *by_node);
  check(L, graph_closeness(graph, by_node));
  push_numbers(L, by_node, graph->size);
  return 1;
}

static int betweenness(lua_State *L) {
  options_check(L, 2, NAMES("directed", "from"));
  Sources sources = option_sources(L, 2);
  Orientation orientation = option_orientation(L, 2, FORWARD);
  const Graph *graph = push_measured(L, orientation);
  double *by_node = push_scratch(L, graph->size, sizeof *by_node);
  check(L, graph_betweenness(graph, sources, by_node));
  for (uint32_t i = 0; i < graph->size && orientation == BOTH_WAYS; i++) by_node[i] /= 2;
  push_rounded(L, by_node, graph->size);
  return 1;
}

static int clustering(lua_State *L) {
  const Graph *graph = check_graph(L, 1);
  double *by_node = push_scratch(L, graph->size, sizeof *by_node), transitivity, sum = 0;
  check(L, graph_clustering(graph, by_node, &transitivity));
  for (uint32_t i = 0; i < graph->size; i++) sum += by_node[i];
  lua_createtable(L, 0, 3);
  set_number(L, "mean", graph->size ? sum / graph->size : 0);
  set_number(L, "transitivity", transitivity);
  set_number_list(L, "by_node", by_node, graph->size);
  return 1;
}

static int cores(lua_State *L) {
  const Graph *graph = check_graph(L, 1);
  uint32_t *by_node = push_scratch(L, graph->size, sizeof *by_node);
  check(L, graph_cores(graph, by_node));
  push_counts(L, by_node, graph->size);
  return 1;
}

static int spectrum(lua_State *L) {
  const Graph *graph = push_measured(L, BOTH_WAYS);
  double *eigenvalues = push_scratch(L, graph->size, sizeof *eigenvalues);
  check(L, graph_spectrum(graph, eigenvalues));
  push_rounded(L, eigenvalues, graph->size);
  return 1;
}

static int reciprocity(lua_State *L) {
  lua_pushnumber(L, graph_reciprocity(push_measured(L, FORWARD)));
  return 1;
}

static int assortativity(lua_State *L) {
  double correlation;
  check(L, graph_assortativity(push_measured(L, BOTH_WAYS), &correlation));
  lua_pushnumber(L, correlation);
  return 1;
}

static int rich_club(lua_State *L) {
  check_graph(L, 1);
  uint32_t degree = (uint32_t)value_integer(L, 2, "k", 0, UINT32_MAX);
  double share;
  check(L, graph_rich_club(push_measured(L, BOTH_WAYS), degree, &share));
  lua_pushnumber(L, share);
  return 1;
}

void bind_measure(lua_State *L) {
  static const luaL_Reg methods[] = {{"distances", distances},
                                     {"path_lengths", path_lengths},
                                     {"closeness", closeness},
                                     {"betweenness", betweenness},
                                     {"clustering", clustering},
                                     {"cores", cores},
                                     {"spectrum", spectrum},
                                     {"reciprocity", reciprocity},
                                     {"assortativity", assortativity},
                                     {"rich_club", rich_club},
                                     {0}};
  object_extend(L, &graph_type, methods);
}
