// Where the bindings keep things in a Lua state: their functions, and their own variables.
#pragma once

#include <lauxlib.h>
#include <stdbool.h>

#include "bindings.h"  // generated: a file may define one bind_NAME, which is called at the start

// Adds functions to a table, making it if need be. `path` is "dgca" or "internal.MODULE", for
// the module dgca.internal.MODULE that scripts must not rely on; either may go on with ".NAME".
void library_add(lua_State *L, const char *path, const luaL_Reg *functions);

// Makes that table callable. `call` does not see the table among its arguments.
void library_set_call(lua_State *L, const char *path, lua_CFunction call);

void library_push(lua_State *L, const char *path);

// Pushes the Lua state's value for `key` and returns true, or pushes nothing.
static inline bool registry_push(lua_State *L, const void *key) {
  if (lua_rawgetp(L, LUA_REGISTRYINDEX, key) != LUA_TNIL) return true;
  lua_pop(L, 1);
  return false;
}

void registry_keep(lua_State *L, const void *key);  // the value on top, which stays there

// The Lua state's own block for `key`, zeroed when first asked for. Use it in place of a static.
void *registry_block(lua_State *L, const void *key, size_t size);
