// What the bindings of networks, reservoirs and controllers share.
#pragma once

#include "bind/network/series.h"
#include "bind/support/object.h"
#include "network/live.h"
#include "network/scale.h"

extern const char *const activation_names[], *const coefficient_names[];

// Holds a LiveNetwork. Its user value is its `settled`, if it has a graph.
extern const Type network_type;

// Pushes an object of `size` zeroed bytes. If they begin with an Arena that holds all the rest, its
// type can have this `release`.
void *new_zeroed(lua_State *L, const Type *type, size_t size);
void release_with_arena(void *object);

// From (settled, graph, call), where `settled` is what lua/dgca/network/options.lua makes. Reading
// an option can run Lua code, so call it after reading all the others.
Blueprint check_blueprint(lua_State *L, Arena *for_ports);

const Design *settled_design(lua_State *L, int settled);

// Sets `ok`, `reason`, `radius` and `distinct` in the table on top of the stack.
void set_circuit_fields(lua_State *L, const Circuit *circuit);

// Pushes the numbers of its equation, for inputs in the units of `scales` unless that is NULL.
void push_matrices(lua_State *L, const NeuralNetwork *network, const Scale *scales);

// Pushes a network and its units' activity as a table to save.
void push_stored_network(lua_State *L, const NeuralNetwork *network, const double *activity);

// Sets a list by entry, from numbers that are laid out as the network's sliced weights are.
void set_entries(lua_State *L, const char *key, const NeuralNetwork *network, const double *sliced);

// From a stored network at index 1. Returns the activity.
double *load_stored_network(lua_State *L, Arena *arena, NeuralNetwork *network);
#define STORED_NETWORK_KEYS \
  "leak", "linear", "activations", "drive", "state", "starts", "sources", "weights"
