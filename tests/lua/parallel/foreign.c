// A C module that is neither Lua's nor dgca's, with a state of its own.
#include <lauxlib.h>

static int tick(lua_State *L) {
  static lua_Integer count;
  lua_pushinteger(L, ++count);
  return 1;
}

static int apply(lua_State *L) {
  lua_Integer factor = *(lua_Integer *)luaL_checkudata(L, 1, "foreign.Scaler");
  lua_pushinteger(L, factor * luaL_checkinteger(L, 2));
  return 1;
}

static int scaler(lua_State *L) {
  lua_Integer factor = luaL_checkinteger(L, 1);
  *(lua_Integer *)lua_newuserdatauv(L, sizeof factor, 0) = factor;
  luaL_setmetatable(L, "foreign.Scaler");
  return 1;
}

__attribute__((visibility("default"))) int luaopen_foreign(lua_State *L);

int luaopen_foreign(lua_State *L) {
  luaL_newmetatable(L, "foreign.Scaler");
  lua_pushcfunction(L, apply);
  lua_setfield(L, -2, "__call");
  luaL_newlib(L, ((luaL_Reg[]){{"tick", tick}, {"scaler", scaler}, {0}}));
  return 1;
}
