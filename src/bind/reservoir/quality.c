// The reservoir analyzer's measures that need no task. Each takes (settled, graph, call).
#include "reservoir/quality.h"

#include "bind/graph/graph.h"
#include "bind/reservoir/reservoir.h"

enum { MAX_DELAYS = 2 * MAX_NETWORK_NODES, MAX_STREAMS = 10 * MAX_NETWORK_NODES };

// For the defaults. A graph that is too large is refused later.
static lua_Integer count_nodes(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  luaL_checktype(L, 3, LUA_TTABLE);
  uint32_t nodes = ((const Graph *)value_object(L, 2, "graph", &graph_type))->size;
  return nodes < MAX_NETWORK_NODES ? nodes : MAX_NETWORK_NODES;
}

static lua_Integer at_least(lua_Integer least, lua_Integer count) {
  return count > least ? count : least;
}

static int memory_capacity(lua_State *L) {
  lua_Integer nodes = count_nodes(L);
  MemoryProbe probe = {.ridge = option_number(L, 1, "ridge", 0, 0, MAX_SIGNAL)};
  probe.delays = (uint32_t)option_integer(L, 3, "delays", at_least(1, 2 * nodes), 1, MAX_DELAYS);
  probe.train = (uint32_t)option_integer(L, 3, "train", at_least(2000, 4 * nodes), 1, MAX_SAMPLES);
  probe.test = (uint32_t)option_integer(L, 3, "test", 2000, 3, MAX_SAMPLES);
  double *capacities = push_scratch(L, probe.delays, sizeof *capacities), total = 0;
  Blueprint blueprint = check_blueprint(L, push_temporary(L, sizeof(Arena), arena_free));
  check(L, memory_by_delay(&blueprint, &probe, capacities));
  for (uint32_t k = 0; k < probe.delays; k++) total += capacities[k];
  lua_pushnumber(L, total);
  push_numbers(L, capacities, probe.delays);
  return 2;
}

// A fourth argument says whether the streams end alike.
static int push_rank(lua_State *L) {
  lua_Integer streams = at_least(1, count_nodes(L));
  RankProbe probe = {0};
  probe.streams = (uint32_t)option_integer(L, 3, "streams", streams, 1, MAX_STREAMS);
  probe.length = (uint32_t)option_integer(L, 3, "length", at_least(100, streams), 1, MAX_SAMPLES);
  probe.tolerance = option_number(L, 3, "tolerance", 1e-6, 0, 1);
  if (lua_toboolean(L, 4)) {
    lua_Integer usual = probe.length < 10 ? probe.length : 10;
    probe.shared = (uint32_t)option_integer(L, 3, "shared", usual, 1, probe.length);
  }
  Blueprint blueprint = check_blueprint(L, push_temporary(L, sizeof(Arena), arena_free));
  int rank;
  check(L, state_rank(&blueprint, &probe, &rank));
  lua_pushinteger(L, rank);
  return 1;
}

void bind_quality(lua_State *L) {
  library_add(L, "internal.reservoir",
              (luaL_Reg[]){{"memory_capacity", memory_capacity}, {"rank", push_rank}, {0}});
}
