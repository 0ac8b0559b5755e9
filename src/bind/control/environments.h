#pragma once

#include "bind/support/value.h"
#include "control/environment.h"

// From a classic one's name, a bandit's options or a script's table. It lasts until the caller
// returns.
const Environment *push_environment(lua_State *L, int index);

// (environment, action, state)
int step_environment(lua_State *L);
