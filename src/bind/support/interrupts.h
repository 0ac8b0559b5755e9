#pragma once

#include <lua.h>
#include <stdbool.h>

// Replaces the message on top of the stack by the error that Ctrl-C raises.
void wrap_interrupt(lua_State *L);

// Whatever catches errors passes this one on. Lua has it as check.is_interrupt.
bool is_interrupt(lua_State *L, int index);
