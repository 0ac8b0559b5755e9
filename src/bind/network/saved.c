// A dgca.Network as plain data. lua/dgca/network.lua settles its options again.
#include "bind/graph/graph.h"
#include "bind/network/network.h"

static const char *const port_keys[PORTS] = {"inputs", "outputs", "modulator"};

static int state(lua_State *L) {
  const LiveNetwork *live = object_check(L, 1, &network_type);
  const NeuralNetwork *network = &live->circuit.network;
  push_stored_network(L, network, live->activity.now);
  set_rows(L, "before", live->activity.before, 1, network->links.size, 0);
  set_number(L, "radius", live->circuit.radius);
  set_number(L, "noise", network->noise);
  for (PortRole role = 0; role < PORTS; role++)
    set_indices(L, port_keys[role], live->ports[role].nodes, live->ports[role].count);
  if (!live->graph) return 1;
  set_indices(L, "origins", live->origins, live->graph->size);
  set_integer(L, "step", live->step);
  set_number(L, "scale", live->circuit.scale);
  push_graph(L, live->graph);
  lua_setfield(L, -2, "graph");
  for (Coefficient k = 0; network->plasticity && k < COEFFICIENTS; k++)
    set_entries(L, coefficient_names[k], network, network->plasticity + k * network->sliced.count);
  return 1;
}

static int save(lua_State *L) {
  const LiveNetwork *live = object_check(L, 1, &network_type);
  if (!live_is_finite(live))
    raise_error(L, "cannot save a network whose activity has overflowed: reset it first");
  state(L);
  if (!live->graph) return 1;
  lua_getiuservalue(L, 1, 1);
  lua_getfield(L, -1, "options");
  lua_setfield(L, -3, "options");
  lua_pop(L, 1);
  return 1;
}

static void load_port(lua_State *L, Arena *arena, const char *key, uint32_t size, Port *port) {
  if (!option_push(L, 1, key)) return;
  port->count = value_list(L, -1, key);
  check(L, TAKE(arena, port->nodes, port->count));
  for (size_t i = 0; i < port->count; i++)
    port->nodes[i] = (uint32_t)item_integer(L, lua_gettop(L), i, key, 1, size) - 1;
}

static void load_plasticity(lua_State *L, Arena *arena, NeuralNetwork *network) {
  uint32_t count = sparse_count(&network->links);
  check(L, TAKE_ZEROED(arena, network->plasticity, COEFFICIENTS * network->sliced.count));
  for (Coefficient k = 0; k < COEFFICIENTS; k++) {
    const char *key = coefficient_names[k];
    field_list(L, key, count, count);
    for (uint32_t entry = 0; entry < count; entry++) {
      *network_coefficient(network, k, entry) =
          item_number(L, lua_gettop(L), entry, key, k == HEBB_LIMIT ? 0 : -MAX_SIGNAL, MAX_SIGNAL);
    }
  }
}

// What it needs in order to learn and to follow.
static void load_life(lua_State *L, LiveNetwork *live) {
  NeuralNetwork *network = &live->circuit.network;
  uint32_t size = network->links.size;
  const Design *design = settled_design(L, 2);
  lua_getfield(L, 1, "graph");
  live->graph = graph_retain(value_object(L, -1, "graph", &graph_type));
  if (live->graph->size != size || graph_edge_count(live->graph) != sparse_count(&network->links) ||
      design->input_count != network->input_count)
    raise_error(L, "a saved network does not fit its graph or its options");
  live->against = design->against;
  live->step = (uint32_t)option_integer(L, 1, "step", 0, 0, MAX_STEPS);
  live->circuit.scale = option_number(L, 1, "scale", 1, 0, DBL_MAX);
  if (design->plastic) load_plasticity(L, &live->arena, network);
  if (!option_push(L, 1, "origins")) return;
  const uint32_t *origins = value_origins(L, -1, size, MAX_NODES);
  check(L, TAKE(&live->arena, live->origins, size));
  for (uint32_t node = 0; node < size; node++) live->origins[node] = origins[node];
}

// (saved, settled), or without `settled` if it has no graph.
static int load(lua_State *L) {
  lua_settop(L, 2);
  options_check(
      L, 1,
      NAMES(STORED_NETWORK_KEYS, "before", "radius", "noise", "outputs", "inputs", "modulator",
            "origins", "step", "scale", "graph", "options", "a", "b", "c", "d", "limit"));
  LiveNetwork *live = new_zeroed(L, &network_type, sizeof *live);
  NeuralNetwork *network = &live->circuit.network;
  live->circuit.radius = option_number(L, 1, "radius", 0, 0, DBL_MAX);
  network->noise = option_number(L, 1, "noise", 0, 0, MAX_SIGNAL);
  const double *stored = load_stored_network(L, &live->arena, network);
  uint32_t size = network->links.size;
  check(L, TAKE(&live->arena, live->circuit.units, size));
  for (uint32_t node = 0; node < size; node++) live->circuit.units[node] = node;
  check(L, activity_init(&live->arena, &live->activity, network, 1));
  activity_set(&live->activity, 0, stored);
  if (option_push(L, 1, "before")) load_rows(L, "before", live->activity.before, 1, size, 0);
  for (PortRole role = 0; role < PORTS; role++)
    load_port(L, &live->arena, port_keys[role], size, &live->ports[role]);
  if (lua_istable(L, 2)) load_life(L, live);
  lua_settop(L, 3);
  lua_pushvalue(L, 2);
  lua_setiuservalue(L, 3, 1);
  return 1;
}

void bind_saved_network(lua_State *L) {
  object_extend(L, &network_type, (luaL_Reg[]){{"__state", state}, {"__save", save}, {0}});
  library_add(L, "internal.network", (luaL_Reg[]){{"load", load}, {0}});
}
