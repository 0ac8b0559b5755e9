// The options that turn a graph into a network. Lua has filled in their defaults.
#include <string.h>

#include "bind/graph/graph.h"
#include "bind/network/network.h"
#include "bind/random/random.h"

const char *const activation_names[] = {"tanh", "linear", "relu", NULL};
const char *const coefficient_names[] = {"a", "b", "c", "d", "limit"};

static const Type design_type = {
    .name = "dgca.Design", .release = release_with_arena, .nature = UNSEEN};

static void check_by_state(lua_State *L, const char *key, size_t count, uint32_t states) {
  if (count == states) return;
  raise_error(L, "'%s' must have an entry for each of the %d states, got %I", key, (int)states,
              (lua_Integer)count);
}

static bool find_source(lua_State *L, WeightSource last, WeightSource *source) {
  static const char *const names[] = {"random", "ternary", "scattered", "direct"};
  for (*source = UNIFORM; *source <= last && lua_type(L, -1) == LUA_TSTRING; ++*source)
    if (strcmp(lua_tostring(L, -1), names[*source]) == 0) return true;
  return false;
}

// What an option of weights is for.
typedef struct {
  size_t width;       // of a table by state
  WeightSource own;   // BY_NODE or BY_EDGE
  WeightSource last;  // of the named sources that it accepts
} Purpose;

// From the value on top of the stack, which it pops.
static void read_weights(lua_State *L, const char *key, Design *design, Purpose purpose,
                         Weights *weights) {
  int value = lua_gettop(L);
  const char *own = purpose.own == BY_EDGE ? "by_edge" : "by_node";
  if (lua_istable(L, value)) {
    weights->source = option_push(L, value, own) ? purpose.own : BY_STATE;
    if (weights->source != BY_STATE) options_check(L, value, NAMES(own));
    Series rows = value_series(L, -1, key, weights->source == BY_EDGE ? 1 : purpose.width);
    if (weights->source == BY_STATE) check_by_state(L, key, rows.count, design->states);
    check(L, TAKE(&design->arena, weights->table, rows.count * rows.width));
    memcpy(weights->table, rows.values, rows.count * rows.width * sizeof(double));
    weights->rows = rows.count;
  } else if (!find_source(L, purpose.last, &weights->source)) {
    const char *last =
        purpose.last == DIRECT ? ", \"scattered\" or \"direct\"" : " or \"scattered\"";
    raise_expected(
        L, value, key,
        lua_pushfstring(L, "a list by state, { %s = list }, a number, \"random\", \"ternary\"%s",
                        own, last));
  }
  lua_settop(L, value - 1);
}

static void options_weights(lua_State *L, Design *design) {
  Purpose of_edges = {design->states, BY_EDGE, SCATTERED};
  lua_getfield(L, 1, "edge_weights");
  read_weights(L, "edge_weights", design, of_edges, &design->edges);
  lua_getfield(L, 1, "input_weights");
  read_weights(L, "input_weights", design, (Purpose){design->input_count, BY_NODE, DIRECT},
               &design->inputs);
  lua_getfield(L, 1, "bias");
  read_weights(L, "bias", design, (Purpose){1, BY_NODE, SCATTERED}, &design->bias);
  design->plastic = lua_getfield(L, 1, "plasticity") == LUA_TTABLE;
  for (Coefficient k = 0; design->plastic && k < COEFFICIENTS; k++) {
    lua_getfield(L, -1, coefficient_names[k]);
    read_weights(L, coefficient_names[k], design, of_edges, &design->plasticity[k]);
  }
  lua_pop(L, 1);
  const Weights *limit = &design->plasticity[HEBB_LIMIT];
  bool may_be_negative = design->plastic && !limit->table;
  for (size_t i = 0; i < edge_table_size(limit, design); i++)
    may_be_negative |= limit->table[i] < 0;
  if (may_be_negative) raise_error(L, "'limit' must hold numbers of 0 or more");
}

// Pushes the option's value for a state: its item, if it is a list, and otherwise itself.
static void push_for_state(lua_State *L, const char *key, uint32_t state, uint32_t states) {
  if (lua_getfield(L, 1, key) != LUA_TTABLE) return;
  check_by_state(L, key, value_list(L, -1, key), states);
  lua_rawgeti(L, -1, state + 1);
  lua_remove(L, -2);
}

static void options_units(lua_State *L, Design *design) {
  for (uint32_t state = 0; state < design->states; state++) {
    push_for_state(L, "activation", state, design->states);
    design->activations[state] = value_choice(L, -1, "activation", activation_names);
    push_for_state(L, "leak", state, design->states);
    design->leaks[state] = value_number(L, -1, "leak", 0, 1);
    if (design->leaks[state] == 0)
      raise_error(L, "'leak' must be above 0, or no node would ever move");
    lua_pop(L, 2);
  }
}

static double option_radius(lua_State *L) {
  double radius = lua_getfield(L, 1, "radius") == LUA_TNUMBER ? lua_tonumber(L, -1) : 0;
  if (lua_toboolean(L, -1) && !(radius > 0 && radius <= 1000))
    raise_expected(L, -1, "radius", "a number above 0 and up to 1000, or false");
  lua_pop(L, 1);
  return radius;
}

// (options, number of inputs, whether the states are in doubt)
static int new_design(lua_State *L) {
  lua_settop(L, 3);
  luaL_checktype(L, 1, LUA_TTABLE);
  uint32_t input_count = (uint32_t)value_integer(L, 2, "inputs", 1, MAX_CHANNELS);
  Design *design = new_zeroed(L, &design_type, sizeof *design);
  design->input_count = input_count;
  design->states = (uint32_t)option_integer(L, 1, "states", 1, 1, MAX_STATES);
  design->radius = option_radius(L);
  design->allow_acyclic = option_boolean(L, 1, "allow_acyclic", false);
  design->input_scale = option_number(L, 1, "input_scale", 1, 0, MAX_SIGNAL);
  design->noise = option_number(L, 1, "noise", 0, 0, MAX_SIGNAL);
  design->against = option_choice(L, 1, "flow", 0, NAMES("along", "against"));
  options_units(L, design);
  design->doubts_states = lua_toboolean(L, 3);
  options_weights(L, design);
  return 1;
}

// A number past the end of the graph is a flaw of that graph, but an unknown name is a mistake.
static uint32_t port_item(lua_State *L, int list, size_t i, const char *key, const Graph *graph) {
  uint32_t node = lua_rawgeti(L, list, (lua_Integer)i + 1) == LUA_TSTRING
                      ? value_named_node(L, -1, key, graph)
                      : (uint32_t)item_integer(L, list, i, key, 0, MAX_NODES) - 1;
  lua_pop(L, 1);
  return node;
}

static Port option_port(lua_State *L, Arena *arena, const char *key, const Graph *graph) {
  if (!option_push(L, 3, key) && !option_push(L, 1, key)) return (Port){0};
  int list = lua_gettop(L);
  Port port = {.count = value_list(L, list, key)};
  check(L, TAKE(arena, port.nodes, port.count));
  for (size_t i = 0; i < port.count; i++) port.nodes[i] = port_item(L, list, i, key, graph);
  return port;
}

const Design *settled_design(lua_State *L, int settled) {
  lua_getfield(L, settled, "design");
  return value_object(L, -1, "design", &design_type);
}

Blueprint check_blueprint(lua_State *L, Arena *for_ports) {
  static const char *const keys[PORTS] = {"input_nodes", "output_nodes", "modulator"};
  luaL_checktype(L, 1, LUA_TTABLE);
  luaL_checktype(L, 3, LUA_TTABLE);
  Blueprint blueprint = {.random = option_random(L, 3)};
  blueprint.design = settled_design(L, 1);
  blueprint.graph = value_object(L, 2, "graph", &graph_type);
  for (PortRole role = 0; role < PORTS; role++)
    blueprint.ports[role] = option_port(L, for_ports, keys[role], blueprint.graph);
  return blueprint;
}

void set_circuit_fields(lua_State *L, const Circuit *circuit) {
  set_boolean(L, "ok", !circuit->flaw);
  if (circuit->flaw) set_string(L, "reason", flaw_reason(circuit->flaw));
  set_number(L, "radius", circuit->radius);
  set_integer(L, "distinct", circuit->network.links.size);
}

void bind_design(lua_State *L) {
  object_define(L, &design_type);
  library_add(L, "internal.network", (luaL_Reg[]){{"design", new_design}, {0}});
}
