// The bindings' own checks, for the product's Lua: check.*. Each takes the value and its
// name, and returns the value.
#include <string.h>

#include "bind/support/object.h"

static int first_argument(lua_State *L) {
  lua_settop(L, 1);
  return 1;
}

static int check_integer(lua_State *L) {
  lua_pushinteger(L,
                  value_integer(L, 1, luaL_checkstring(L, 2), luaL_optinteger(L, 3, LUA_MININTEGER),
                                luaL_optinteger(L, 4, LUA_MAXINTEGER)));
  return 1;
}

static int check_number(lua_State *L) {
  value_number(L, 1, luaL_checkstring(L, 2), luaL_optnumber(L, 3, -DBL_MAX),
               luaL_optnumber(L, 4, DBL_MAX));
  return first_argument(L);
}

static int check_choice(lua_State *L) {
  const char *name = luaL_checkstring(L, 2);
  value_choice(L, 1, name, value_strings(L, 3, "names"));
  return first_argument(L);
}

// Lua's loops would stop at a hole in silence, where the bindings' own meet it and raise.
static int check_list(lua_State *L) {
  const char *name = luaL_checkstring(L, 2);
  lua_Integer length = (lua_Integer)value_list(L, 1, name), wanted = luaL_optinteger(L, 3, length);
  for (lua_Integer i = length; i > 0; i--) {
    if (lua_rawgeti(L, 1, i) == LUA_TNIL)
      raise_error(L, "'%s' must be a list without gaps, but has no item %I", name, i);
    lua_pop(L, 1);
  }
  if (length != wanted) raise_error(L, "'%s' must have %I items, got %I", name, wanted, length);
  return first_argument(L);
}

static int check_strings(lua_State *L) {
  value_strings(L, 1, luaL_checkstring(L, 2));
  return first_argument(L);
}

static int check_type(lua_State *L) {
  const char *name = luaL_checkstring(L, 2), *wanted = luaL_checkstring(L, 3);
  if (strcmp(wanted, luaL_typename(L, 1)) == 0) return first_argument(L);
  if (luaL_getmetafield(L, 1, "__name") != LUA_TNIL && lua_rawequal(L, -1, 3))
    return first_argument(L);
  raise_expected(L, 1, name, lua_pushfstring(L, "a %s", wanted));
}

static int check_options(lua_State *L) {
  options_check(L, 1, value_strings(L, 2, "names"));
  return first_argument(L);
}

// Values after the message fill it in, by string.format.
static int fail(lua_State *L) {
  if (lua_gettop(L) > 1) {
    lua_getfield(L, 1, "format");
    lua_insert(L, 1);
    lua_call(L, lua_gettop(L) - 1, 1);
  }
  raise_error(L, "%s", luaL_checkstring(L, 1));
}

static int reason(lua_State *L) {
  lua_pushstring(L, error_reason(L));
  return 1;
}

static int describe_value(lua_State *L) {
  describe(L, 1);
  return 1;
}

static int suggest_name(lua_State *L) {
  const char *given = luaL_checkstring(L, 1);
  suggest(L, given, value_strings(L, 2, "names"));
  return 1;
}

void bind_checks(lua_State *L) {
  static const luaL_Reg functions[] = {{"integer", check_integer}, {"number", check_number},
                                       {"choice", check_choice},   {"list", check_list},
                                       {"strings", check_strings}, {"type", check_type},
                                       {"options", check_options}, {"fail", fail},
                                       {"reason", reason},         {"describe", describe_value},
                                       {"suggest", suggest_name},  {0}};
  library_add(L, "internal.check", functions);
}
