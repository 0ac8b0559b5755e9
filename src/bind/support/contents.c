// Objects of the types that Lua defines. Each is an empty userdata, which no script can write to,
// with its private contents as its user value. lua/dgca/support/types.lua is the way to use them.
#include "bind/support/object.h"
#include "bind/support/type.h"

static int define_type(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  if (lua_getfield(L, 1, "__index") != LUA_TNIL)
    raise_error(L, "a type cannot have its own __index");
  lua_settop(L, 1);
  type_define(L);
  lua_pushvalue(L, 1);
  lua_rawsetp(L, LUA_REGISTRYINDEX, lua_topointer(L, 1));
  return 1;
}

// (type, contents). Every other kind of userdata has a size, so an empty one passes for none of
// them.
static int new_object(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  lua_settop(L, 2);
  if (lua_rawgetp(L, LUA_REGISTRYINDEX, lua_topointer(L, 1)) == LUA_TNIL)
    raise_expected(L, 1, "type", "a type that Lua defined");
  lua_newuserdatauv(L, 0, 1);
  lua_pushvalue(L, 1);
  lua_setmetatable(L, -2);
  lua_pushvalue(L, 2);
  lua_setiuservalue(L, -2, 1);
  return 1;
}

// (type, value): the contents, or nothing if the value is of another type.
static int contents_of(lua_State *L) {
  if (lua_type(L, 2) != LUA_TUSERDATA || lua_rawlen(L, 2) != 0) return 0;
  if (!lua_getmetatable(L, 2) || !lua_rawequal(L, 1, -1)) return 0;
  lua_getiuservalue(L, 2, 1);
  return 1;
}

void bind_contents(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"define_type", define_type}, {"new_object", new_object}, {"contents_of", contents_of}, {0}};
  library_add(L, "internal.objects", functions);
}
