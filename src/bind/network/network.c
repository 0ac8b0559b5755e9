// dgca.Network: a graph as a network that a script steps.
#include "bind/network/network.h"

#include <string.h>

#include "bind/graph/graph.h"
#include "bind/random/random.h"
#include "bind/run/run.h"

static LiveNetwork *check_network(lua_State *L) { return object_check(L, 1, &network_type); }

static LiveNetwork *check_with_graph(lua_State *L) {
  LiveNetwork *live = check_network(L);
  if (!live->graph) raise_error(L, "this network was saved without its graph");
  return live;
}

void *new_zeroed(lua_State *L, const Type *type, size_t size) {
  char **slot = object_new(L, type);
  check(L, ALLOCATE_ZEROED(*slot, size));
  return *slot;
}

void release_with_arena(void *object) {
  arena_free(object);
  memory_free(object);
}

// (settled, graph, call, origin). If the origin is a run, the graph is its final one.
static int build(lua_State *L) {
  lua_settop(L, 4);
  LiveNetwork *live = new_zeroed(L, &network_type, sizeof *live);
  Blueprint blueprint = check_blueprint(L, &live->arena);
  check(L, live_init(live, &blueprint, false, 1));
  if (live->circuit.flaw)
    raise_error(L, "cannot make a network: %s", flaw_reason(live->circuit.flaw));
  const Run *run = object_test(L, 4, &run_type);
  if (run) check(L, live_place(live, run, run_final_step(run)));
  lua_settop(L, 5);
  lua_pushvalue(L, 1);
  lua_setiuservalue(L, 5, 1);
  return 1;
}

static int step(lua_State *L) {
  Random *random = NULL;
  if (!lua_isnoneornil(L, 3)) {
    options_check(L, 3, NAMES("rng"));
    random = option_random(L, 3);
  }
  LiveNetwork *live = check_network(L);
  const NeuralNetwork *network = &live->circuit.network;
  if (!random && network->noise > 0) random = current_random(L);
  double *inputs = live->activity.inputs;
  if (network->input_count == 1 && !lua_istable(L, 2)) {
    *inputs = value_number(L, 2, "input", -MAX_SIGNAL, MAX_SIGNAL);
  } else {
    value_row(L, 2, "input", network->input_count, "'inputs' of the network", MAX_SIGNAL, inputs);
  }
  activity_step(&live->activity, random);
  size_t count = port_size(&live->ports[READ], network->links.size);
  push_list(L, count, 0);
  for (size_t i = 0; i < count; i++)
    put_number(L, i, live->activity.now[port_node(&live->ports[READ], i)]);
  return 1;
}

static int learn(lua_State *L) {
  LiveNetwork *live = check_network(L);
  double modulation = live_modulation(live, 1);
  if (!lua_isnoneornil(L, 2))
    modulation = value_number(L, 2, "modulation", -MAX_SIGNAL, MAX_SIGNAL);
  if (!live->circuit.network.plasticity)
    raise_error(L, "this network cannot learn: make it with the option 'plasticity'");
  if (!live_is_finite(live))
    raise_error(L, "the network's activity has overflowed, so it cannot learn: reset it first");
  live_learn(live, modulation);
  return 0;
}

static int follow(lua_State *L) {
  options_check(L, 3, NAMES("new_edges", "rng"));
  Following following = {.copies_weights =
                             option_choice(L, 3, "new_edges", 0, NAMES("by_state", "copied"))};
  following.random = option_random(L, 3);
  LiveNetwork *live = check_with_graph(L);
  lua_getiuservalue(L, 1, 1);
  following.design = settled_design(L, -1);
  Run *run = object_test(L, 2, &run_type);
  const Graph *edited = object_test(L, 2, &graph_type);
  if (!run && !edited) raise_expected(L, 2, "subject", "a dgca.Run or a dgca.Graph");
  check(L,
        run ? live_follow_run(live, &following, run) : live_follow_edits(live, &following, edited));
  lua_settop(L, 1);
  return 1;
}

static int weights(lua_State *L) {
  const LiveNetwork *live = check_with_graph(L);
  const NeuralNetwork *network = &live->circuit.network;
  uint32_t count = sparse_count(&network->links), *edges = push_scratch(L, count, sizeof *edges);
  check(L, links_edge_numbers(&network->links, live->against, edges));
  push_list(L, count, 0);
  for (uint32_t entry = 0; entry < count; entry++)
    put_number(L, edges[entry], *network_weight(network, entry));
  return 1;
}

static int graph(lua_State *L) {
  const LiveNetwork *live = check_network(L);
  if (live->graph) push_graph(L, live->graph);
  return live->graph != NULL;
}

static int reset(lua_State *L) {
  lua_settop(L, 2);
  size_t nodes = check_network(L)->circuit.network.links.size;
  double *given = lua_isnil(L, 2) ? NULL : push_scratch(L, nodes, sizeof *given);
  if (given) value_row(L, 2, "activity", nodes, "nodes", DBL_MAX, given);
  NetworkActivity *activity = &check_network(L)->activity;
  activity_set(activity, 0, given);
  memset(activity->before, 0, nodes * sizeof *activity->before);
  return 0;
}

static int activity(lua_State *L) {
  const LiveNetwork *live = check_network(L);
  push_numbers(L, live->activity.now, live->circuit.network.links.size);
  return 1;
}

static int matrices(lua_State *L) {
  push_matrices(L, &check_network(L)->circuit.network, NULL);
  return 1;
}

static int radius(lua_State *L) {
  lua_pushnumber(L, check_network(L)->circuit.radius);
  return 1;
}

static int length(lua_State *L) {
  lua_pushinteger(L, check_network(L)->circuit.network.links.size);
  return 1;
}

static int to_string(lua_State *L) {
  const LiveNetwork *live = check_network(L);
  const NeuralNetwork *network = &live->circuit.network;
  lua_pushfstring(L, "neural network: %d nodes, %d in, %d out", (int)network->links.size,
                  (int)network->input_count,
                  (int)port_size(&live->ports[READ], network->links.size));
  return 1;
}

static void release(void *live) {
  live_free(live);
  memory_free(live);
}

static const luaL_Reg methods[] = {
    {"step", step},         {"learn", learn},     {"follow", follow},     {"reset", reset},
    {"activity", activity}, {"weights", weights}, {"matrices", matrices}, {0}};
static const luaL_Reg fields[] = {{"radius", radius}, {"graph", graph}, {0}};
static const luaL_Reg metamethods[] = {{"__len", length}, {"__tostring", to_string}, {0}};

const Type network_type = {.name = "dgca.Network",
                           .release = release,
                           .methods = methods,
                           .fields = fields,
                           .metamethods = metamethods,
                           .nature = MUTABLE};

void bind_network(lua_State *L) {
  object_define(L, &network_type);
  library_add(L, "internal.network", (luaL_Reg[]){{"build", build}, {0}});
}
