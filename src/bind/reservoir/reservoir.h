// What the reservoir's bindings share.
#pragma once

#include "bind/network/network.h"
#include "reservoir/trial.h"

extern const Type series_type;  // holds a Task

void push_trial_result(lua_State *L, const Trial *trial, uint32_t nodes);

// Pushes a dgca.Reservoir, which takes over the trial's `kept` arena.
void push_trained(lua_State *L, const Trial *trial, uint32_t node_count);
