// The module's entry point.
#pragma once

#include <lua.h>

__attribute__((visibility("default"))) int luaopen_dgca(lua_State *L);
