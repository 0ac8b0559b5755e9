// lua/dgca/meta/internal/parallel.lua describes what this folder adds.
#pragma once

#include "bind/support/object.h"

// Changes what a hooked function, such as "os.exit", does once the listener has let it go on.
void hooks_replace(lua_State *L, const char *name, lua_CFunction function);
