// What the bindings of networks, reservoirs and controllers share.
#pragma once

#include "bind/support/object.h"
#include "network/live.h"
#include "network/scale.h"

extern const char *const activation_names[], *const coefficient_names[];

// Holds a LiveNetwork. Its user value is its `settled`, if it has a graph.
extern const Type network_type;

// Pushes an empty one.
LiveNetwork *new_live(lua_State *L);

// From (settled, graph, call), where `settled` is what lua/dgca/network/options.lua makes. Pushes
// scratch. Reading an option can run Lua code, so call it after reading all the others.
Blueprint check_blueprint(lua_State *L);

const Design *settled_design(lua_State *L, int settled);

// Sets `ok`, `reason`, `radius` and `distinct` in the table on top of the stack.
void set_circuit_fields(lua_State *L, const Circuit *circuit);

// Pushes the numbers of its equation, for inputs in the units of `scales` unless that is NULL.
void push_matrices(lua_State *L, const NeuralNetwork *network, const Scale *scales);

// Pushes a network and its units' activity as a table to save.
void push_stored_network(lua_State *L, const NeuralNetwork *network, const double *activity);

// Pushes a list by entry, from numbers that are laid out as the network's sliced weights are.
void push_entries(lua_State *L, const NeuralNetwork *network, const double *sliced);

// From a stored network at index 1. Pushes the activity as scratch.
const double *load_stored_network(lua_State *L, NeuralNetwork *network);
#define STORED_NETWORK_KEYS \
  "leak", "linear", "activations", "drive", "state", "starts", "sources", "weights"

// A matrix as a list of lists, set in the table on top of the stack, and read from that at index 1.
void set_rows(lua_State *L, const char *key, const double *rows, size_t count, size_t width,
              size_t stride);
void load_rows(lua_State *L, const char *key, double *rows, size_t count, size_t width,
               size_t stride);

// Pushes that table's list, and returns its length.
uint32_t field_list(lua_State *L, const char *key, size_t least, size_t most);

void bind_design(lua_State *L);
void bind_saved_network(lua_State *L);
