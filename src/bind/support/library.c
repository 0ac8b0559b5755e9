#include "bind/support/library.h"

#include <string.h>

void library_push(lua_State *L, const char *path) {
  bool is_internal = strncmp(path, "internal.", strlen("internal.")) == 0;
  const char *dot = strchr(path + (is_internal ? strlen("internal.") : 0), '.');
  int top = lua_gettop(L);
  luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  lua_pushstring(L, is_internal ? "dgca." : "");
  lua_pushlstring(L, path, dot ? (size_t)(dot - path) : strlen(path));
  lua_concat(L, 2);
  luaL_getsubtable(L, top + 1, lua_tostring(L, -1));
  if (dot) luaL_getsubtable(L, -1, dot + 1);
  lua_replace(L, top + 1);
  lua_settop(L, top + 1);
}

void library_add(lua_State *L, const char *path, const luaL_Reg *functions) {
  library_push(L, path);
  luaL_setfuncs(L, functions, 0);
  lua_pop(L, 1);
}

static int call_without_table(lua_State *L) {
  if (lua_gettop(L) > 0) lua_remove(L, 1);
  return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

void library_set_call(lua_State *L, const char *path, lua_CFunction call) {
  library_push(L, path);
  lua_createtable(L, 0, 1);
  lua_pushcfunction(L, call);
  lua_pushcclosure(L, call_without_table, 1);
  lua_setfield(L, -2, "__call");
  lua_setmetatable(L, -2);
  lua_pop(L, 1);
}

void registry_keep(lua_State *L, const void *key) {
  lua_pushvalue(L, -1);
  lua_rawsetp(L, LUA_REGISTRYINDEX, key);
}

void *registry_block(lua_State *L, const void *key, size_t size) {
  if (!registry_push(L, key)) {
    memset(lua_newuserdatauv(L, size, 0), 0, size);
    registry_keep(L, key);
  }
  void *block = lua_touserdata(L, -1);
  lua_pop(L, 1);
  return block;
}
