#pragma once

#include <lua.h>

void bind_communities(lua_State *L);
