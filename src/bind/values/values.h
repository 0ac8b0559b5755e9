// The parts of bind_values.
#pragma once

#include "bind/support/object.h"

void bind_addresses(lua_State *L);
void bind_pairs(lua_State *L);
void bind_save(lua_State *L);
void bind_pack(lua_State *L);
void bind_unpack(lua_State *L);
void bind_reach(lua_State *L);
void bind_reach_hash(lua_State *L);
