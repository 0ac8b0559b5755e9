// A network as plain data, for saving and for other tools.
#include <string.h>

#include "bind/network/network.h"

static void set_units(lua_State *L, const NeuralNetwork *network) {
  size_t units = network->links.size;
  push_list(L, units, 0);
  for (size_t unit = 0; unit < units; unit++)
    put_string(L, unit, activation_names[(int)network_trait(network, ACTIVATION)[unit]]);
  lua_setfield(L, -2, "activations");
  set_number_list(L, "leak", network_trait(network, LEAK), units);
}

void push_matrices(lua_State *L, const NeuralNetwork *network, const Scale *scales) {
  const Sparse *links = &network->links;
  size_t units = links->size, inputs = network->input_count;
  double *rows = push_scratch(L, units, (units + inputs) * sizeof *rows);
  lua_createtable(L, 0, 4);
  memset(rows, 0, units * units * sizeof *rows);
  for (size_t unit = 0; unit < units; unit++) {
    for (uint32_t entry = links->starts[unit]; entry < links->starts[unit + 1]; entry++)
      rows[unit * units + links->columns[entry]] = *network_weight(network, entry);
  }
  set_rows(L, "weights", rows, units, units, units);
  double *bias = memcpy(rows + units * inputs, network_trait(network, BIAS), units * sizeof *bias);
  for (size_t unit = 0; unit < units; unit++) {
    double *weights = rows + unit * inputs;
    for (size_t k = 0; k < inputs; k++)
      weights[k] = network_trait(network, INPUT_WEIGHTS + k)[unit];
    if (scales) scales_fold(scales, inputs, weights, &bias[unit]);
  }
  set_rows(L, "input_weights", rows, units, inputs, inputs);
  set_number_list(L, "bias", bias, units);
  set_units(L, network);
}

void set_entries(lua_State *L, const char *key, const NeuralNetwork *network,
                 const double *sliced) {
  push_list(L, sparse_count(&network->links), 0);
  for (uint32_t entry = 0; entry < sparse_count(&network->links); entry++)
    put_number(L, entry, sliced[network->sliced.places[entry]]);
  lua_setfield(L, -2, key);
}

void push_stored_network(lua_State *L, const NeuralNetwork *network, const double *activity) {
  const Sparse *links = &network->links;
  size_t units = links->size;
  lua_newtable(L);
  set_units(L, network);
  set_rows(L, "drive", network_trait(network, BIAS), 1 + network->input_count, units,
           network->width);
  set_rows(L, "state", activity, 1, units, 0);
  set_indices(L, "starts", links->starts, units + 1);
  set_indices(L, "sources", links->columns, sparse_count(links));
  set_entries(L, "weights", network, network->sliced.values);
}

static void load_links(lua_State *L, Arena *arena, Sparse *links) {
  uint32_t units = field_list(L, "starts", 2, MAX_NETWORK_NODES + 1) - 1;
  uint32_t count = field_list(L, "sources", 0, (size_t)units * units);
  int sources = lua_gettop(L), starts = sources - 1;
  check(L, sparse_alloc(arena, links, units, count));
  for (uint32_t i = 0; i <= units; i++) {
    lua_Integer low = i == units ? count : i ? links->starts[i - 1] : 0, high = i ? count : 0;
    links->starts[i] = (uint32_t)item_integer(L, starts, i, "starts", low + 1, high + 1) - 1;
  }
  for (uint32_t i = 0; i < count; i++)
    links->columns[i] = (uint32_t)item_integer(L, sources, i, "sources", 1, units) - 1;
  lua_getfield(L, 1, "weights");
  value_row(L, -1, "weights", count, NULL, DBL_MAX, links->values);
}

// A file may give one `leak` for all the units, and `linear` in place of `activations`.
static void load_units(lua_State *L, size_t units, double *traits, size_t stride) {
  bool linear = option_boolean(L, 1, "linear", false), listed = option_push(L, 1, "activations");
  if (listed) field_list(L, "activations", units, units);
  for (size_t unit = 0; unit < units; unit++) {
    double *own = traits + unit * stride;
    if (listed) lua_rawgeti(L, -1, (lua_Integer)unit + 1);
    own[ACTIVATION] = listed ? value_choice(L, -1, "activations", activation_names) : linear;
    bool by_unit = lua_getfield(L, 1, "leak") == LUA_TTABLE;
    own[LEAK] = by_unit ? item_number(L, lua_gettop(L), unit, "leak", 0, 1)
                        : value_number(L, -1, "leak", 0, 1);
    lua_pop(L, 1 + listed);
  }
}

double *load_stored_network(lua_State *L, Arena *arena, NeuralNetwork *network) {
  int top = lua_gettop(L);
  size_t drives = field_list(L, "drive", 2, MAX_CHANNELS + 1), stride = BIAS + drives;
  network->input_count = (uint32_t)drives - 1;
  load_links(L, arena, &network->links);
  size_t units = network->links.size;
  double *traits = push_scratch(L, units, stride * sizeof *traits), *activity;
  memset(traits, 0, units * stride * sizeof *traits);
  load_units(L, units, traits, stride);
  check(L, network_prepare(arena, network, traits, stride, NULL));
  load_rows(L, "drive", network->traits + BIAS * network->width, drives, units, network->width);
  check(L, TAKE(arena, activity, units));
  load_rows(L, "state", activity, 1, units, 0);
  lua_settop(L, top);
  return activity;
}
