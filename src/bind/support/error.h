// Between the engine's statuses and Lua's errors. No Lua error ever unwinds through the engine.
#pragma once

#include <lauxlib.h>
#include <lua.h>

#include "core/status.h"

// Raises an error placed at the user's line, not inside the product. Formats as lua_pushfstring.
_Noreturn void raise_error(lua_State *L, const char *format, ...);

_Noreturn void raise_status(lua_State *L, Status status);

static inline void check(lua_State *L, Status status) {
  if (status) raise_status(L, status);
}

// The text of the caught error on top of the stack, without its position. Ctrl-C is raised again.
const char *error_reason(lua_State *L);

// For a callback from the engine: runs `body` in protected mode, with `data` as light userdata at
// index 1. An error is kept, and check() raises it again when its STATUS_CALLBACK comes back.
Status call_protected(lua_State *L, lua_CFunction body, void *data);

// The thread that a callback may keep: a coroutine might be collected.
lua_State *main_thread(lua_State *L);

// Pushes a short description of a value, for "got ..." in messages.
const char *describe(lua_State *L, int index);

// Pushes "; did you mean 'x'?", or else the names accepted. `names` ends with NULL.
const char *suggest(lua_State *L, const char *given, const char *const *names);
