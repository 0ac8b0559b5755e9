#include "bind/support/type.h"

#include <stdlib.h>
#include <string.h>

#include "bind/support/library.h"
#include "bind/support/value.h"

static int compare_names(const void *a, const void *b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

// Pushes and returns the type's own hint for the name at index 2, or returns NULL.
static const char *hint(lua_State *L) {
  if (luaL_getmetafield(L, 1, "hints") != LUA_TTABLE) return NULL;
  lua_pushvalue(L, 2);
  return lua_rawget(L, -2) == LUA_TSTRING ? lua_tostring(L, -1) : NULL;
}

// Upvalues: the methods, the fields and the type's name. A misspelt name raises: nil would hide it.
static int read_member(lua_State *L) {
  lua_settop(L, 2);
  lua_pushvalue(L, 2);
  if (lua_rawget(L, lua_upvalueindex(1)) != LUA_TNIL) return 1;
  lua_pushvalue(L, 2);
  if (lua_rawget(L, lua_upvalueindex(2)) != LUA_TNIL) {
    lua_pushvalue(L, 1);
    lua_call(L, 1, 1);
    return 1;
  }
  const char *names[128], *type = lua_tostring(L, lua_upvalueindex(3));
  if (lua_type(L, 2) != LUA_TSTRING)
    raise_error(L, "a %s cannot be indexed by %s", type, describe(L, 2));
  const char *advice = hint(L);
  if (advice) raise_error(L, "a %s has no '%s'; %s", type, lua_tostring(L, 2), advice);
  size_t count = 0;
  for (int table = 1; table <= 2; table++) {
    for (lua_pushnil(L); lua_next(L, lua_upvalueindex(table)); lua_pop(L, 1)) {
      if (lua_type(L, -2) == LUA_TSTRING && count < 127) names[count++] = lua_tostring(L, -2);
    }
  }
  qsort(names, count, sizeof *names, compare_names);
  names[count] = NULL;
  raise_error(L, "a %s has no '%s'%s", type, lua_tostring(L, 2),
              suggest(L, lua_tostring(L, 2), names));
}

static int refuse_write(lua_State *L) {
  raise_error(L, "cannot set '%s': the fields of %s are read-only", luaL_tolstring(L, 2, NULL),
              describe(L, 1));
}

void type_define(lua_State *L) {
  int metatable = lua_gettop(L);
  luaL_getsubtable(L, metatable, "methods");
  luaL_getsubtable(L, metatable, "fields");
  lua_getfield(L, metatable, "__name");
  lua_pushcclosure(L, read_member, 3);
  lua_setfield(L, metatable, "__index");
  lua_pushcfunction(L, refuse_write);
  lua_setfield(L, metatable, "__newindex");

  library_push(L, "internal.types");
  lua_getfield(L, metatable, "__name");
  lua_pushvalue(L, metatable);
  lua_rawset(L, -3);
  lua_pop(L, 1);
}

const char *type_name_now(const char *stored) {
  return strcmp(stored, "dgca.NeuralNetwork") == 0 ? "dgca.Network" : stored;
}
