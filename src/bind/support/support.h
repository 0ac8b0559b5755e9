// The parts of bind_support.
#pragma once

#include "bind/support/object.h"

void bind_checks(lua_State *L);
void bind_interrupts(lua_State *L);
void bind_contents(lua_State *L);
void bind_system(lua_State *L);
