// dgca.graph: random models of real networks.
#include "graph/models.h"

#include "adapter/structure.h"
#include "bind/graph/graph.h"
#include "bind/random/random.h"
#include "core/limits.h"
#include "motif/shuffler.h"

static double option_mutual(lua_State *L, int options) {
  return option_number(L, options, "mutual", 1, 0, 1);
}

static int small_world(lua_State *L) {
  uint32_t size = value_count(L, 1, "n", 3),
           reach = (uint32_t)value_integer(L, 2, "reach", 1, (size - 1) / 2);
  double rewiring = value_number(L, 3, "p", 0, 1);
  options_check(L, 4, NAMES("mutual", "states", "rng"));
  double mutual = option_mutual(L, 4);
  Random *random = option_random(L, 4);
  check(L, graph_small_world(size, reach, rewiring, mutual, random, new_graph(L)));
  return assign_states(L, 4);
}

static int duplication(lua_State *L) {
  uint32_t size = value_count(L, 1, "n", 0);
  double keeping = value_number(L, 2, "p", 0, 1);
  options_check(L, 3, NAMES("join", "mutual", "states", "rng"));
  double joining = option_number(L, 3, "join", 0, 0, 1), mutual = option_mutual(L, 3);
  Random *random = option_random(L, 3);
  check(L, graph_duplication(size, keeping, joining, mutual, random, new_graph(L)));
  return assign_states(L, 3);
}

static int forest_fire(lua_State *L) {
  uint32_t size = value_count(L, 1, "n", 0);
  double burning[2] = {[OUT] = value_number(L, 2, "p", 0, 1)};
  options_check(L, 3, NAMES("backward", "states", "rng"));
  burning[IN] = option_number(L, 3, "backward", burning[OUT], 0, 1);
  Random *random = option_random(L, 3);
  check(L, graph_forest_fire(size, burning, random, new_graph(L)));
  return assign_states(L, 3);
}

// Pushes scratch: the given points, or random ones in the unit cube.
static void *option_positions(lua_State *L, int options, uint32_t size, Random *random) {
  double(*positions)[3] = push_scratch(L, size, sizeof *positions);
  bool given = option_push(L, options, "positions");
  if (given && value_list(L, -1, "positions") != size)
    raise_error(L, "'positions' must have a point for each of the %d nodes", (int)size);
  for (uint32_t node = 0; node < size; node++) {
    for (int i = 0; i < 3; i++) positions[node][i] = given ? 0 : random_uniform(random);
    if (!given) continue;
    lua_rawgeti(L, -1, node + 1);
    size_t count = value_list(L, -1, "positions[...]");
    if (count < 1 || count > 3)
      raise_error(L, "'positions[%d]' must have from 1 to 3 numbers", (int)node + 1);
    item_numbers(L, lua_gettop(L), count, "positions[...]", -DBL_MAX, DBL_MAX, positions[node]);
    lua_pop(L, 1);
  }
  return positions;
}

static int matching(lua_State *L) {
  Matching model = {.size = (uint32_t)value_integer(L, 1, "n", 1, MAX_MATRIX_NODES)};
  model.links = (uint32_t)value_integer(L, 2, "links", 0, model.size * (model.size - 1) / 2);
  options_check(L, 3, NAMES("eta", "gamma", "positions", "mutual", "states", "rng"));
  model.eta = option_number(L, 3, "eta", -1, -20, 20);
  model.gamma = option_number(L, 3, "gamma", 0.4, -20, 20);
  model.mutual = option_mutual(L, 3);
  Random *random = option_random(L, 3);
  model.positions = option_positions(L, 3, model.size, random);
  check(L, graph_matching(&model, random, new_graph(L)));
  return assign_states(L, 3);
}

// Pushes scratch.
static const uint32_t *value_degrees(lua_State *L, int index, const char *name, size_t size) {
  if (value_list(L, index, name) != size)
    raise_error(L, "'%s' must have a number for each of the %I nodes", name, (lua_Integer)size);
  uint32_t *degrees = push_scratch(L, size, sizeof *degrees);
  for (size_t i = 0; i < size; i++)
    degrees[i] = (uint32_t)item_integer(L, index, i, name, 0, (lua_Integer)size - 1);
  return degrees;
}

static int from_degrees(lua_State *L) {
  size_t size = value_list(L, 1, "degrees");
  if (size > MAX_MATRIX_NODES)  // igraph's time grows with their square
    raise_error(L, "'degrees' may have %d numbers, got %I", MAX_MATRIX_NODES, (lua_Integer)size);
  options_check(L, 2, NAMES("in_degrees", "states", "rng"));
  const uint32_t *outs = value_degrees(L, 1, "degrees", size), *ins = NULL;
  if (option_push(L, 2, "in_degrees")) ins = value_degrees(L, lua_gettop(L), "in_degrees", size);
  Random *random = option_random(L, 2);
  Graph **first = new_graph(L);
  check(L, graph_with_degrees((uint32_t)size, outs, ins, first));
  check(L, graph_rewired(*first, ins ? KEEP_DEGREES : KEEP_MUTUAL, REWIRING_SWAPS, random,
                         new_graph(L)));
  return assign_states(L, 2);
}

void bind_models(lua_State *L) {
  static const luaL_Reg functions[] = {{"small_world", small_world},   {"duplication", duplication},
                                       {"forest_fire", forest_fire},   {"matching", matching},
                                       {"from_degrees", from_degrees}, {0}};
  library_add(L, "dgca.graph", functions);
}
