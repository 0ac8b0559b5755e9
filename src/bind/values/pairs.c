// dgca.pairs: Lua's pairs in a fixed order. Stock Lua's order changes from one process to the next.
#include "bind/values/pairs.h"

#include <stdlib.h>
#include <string.h>

#include "bind/support/object.h"

typedef struct {
  enum { NUMBER, STRING, BOOLEAN, OTHER } kind;
  double number;
  lua_Integer whole;  // tells apart integers too large for a double
  const char *text;
  size_t length;
  lua_Integer place;
} Key;

static int compare_keys(const void *left, const void *right) {
  const Key *a = left, *b = right;
  if (a->kind != b->kind) return (int)a->kind - (int)b->kind;
  if (a->number != b->number) return a->number > b->number ? 1 : -1;
  if (a->kind != STRING) return (a->whole > b->whole) - (a->whole < b->whole);
  int order = memcmp(a->text, b->text, a->length < b->length ? a->length : b->length);
  return order ? order : (a->length > b->length) - (a->length < b->length);
}

static Key key_on_top(lua_State *L, lua_Integer place) {
  Key key = {.kind = OTHER, .place = place};
  if (lua_type(L, -1) == LUA_TNUMBER) {
    key.kind = NUMBER;
    key.number = lua_tonumber(L, -1);
    key.whole = lua_tointeger(L, -1);
  } else if (lua_type(L, -1) == LUA_TSTRING) {
    key.kind = STRING;
    key.text = lua_tolstring(L, -1, &key.length);
  } else if (lua_isboolean(L, -1)) {
    key.kind = BOOLEAN;
    key.number = lua_toboolean(L, -1);
  }
  return key;
}

size_t push_sorted_keys(lua_State *L, int table) {
  table = lua_absindex(L, table);
  lua_Integer count = 0;
  lua_createtable(L, 8, 0);
  for (lua_pushnil(L); lua_next(L, table);) {
    lua_copy(L, -2, -1);
    lua_rawseti(L, -3, ++count);
  }
  Key *keys = push_scratch(L, (size_t)count, sizeof *keys);
  for (lua_Integer i = 0; i < count; i++) {
    lua_rawgeti(L, -2, i + 1);
    keys[i] = key_on_top(L, i + 1);
    lua_pop(L, 1);
  }
  qsort(keys, (size_t)count, sizeof *keys, compare_keys);
  push_list(L, (size_t)count, 0);
  for (lua_Integer i = 0; i < count; i++) {
    lua_rawgeti(L, -3, keys[i].place);
    lua_rawseti(L, -2, i + 1);
  }
  lua_replace(L, -3);
  lua_pop(L, 1);
  return (size_t)count;
}

bool is_sequence(lua_State *L, int table) {
  table = lua_absindex(L, table);
  lua_Integer length = (lua_Integer)lua_rawlen(L, table), count = 0;
  for (lua_pushnil(L); lua_next(L, table); count++) {
    lua_pop(L, 1);
    if (!lua_isinteger(L, -1) || lua_tointeger(L, -1) < 1 || lua_tointeger(L, -1) > length) {
      lua_pop(L, 1);
      return false;
    }
  }
  return count == length;
}

// Upvalues: the table, its sorted keys (for a sequence, its length) and how many have been visited.
static int next_in_order(lua_State *L) {
  bool listed = lua_istable(L, lua_upvalueindex(2));
  lua_Integer count = listed ? (lua_Integer)lua_rawlen(L, lua_upvalueindex(2))
                             : lua_tointeger(L, lua_upvalueindex(2));
  for (lua_Integer i = lua_tointeger(L, lua_upvalueindex(3)) + 1; i <= count; i++) {
    lua_pushinteger(L, i);
    lua_copy(L, -1, lua_upvalueindex(3));
    if (listed) lua_rawget(L, lua_upvalueindex(2));
    lua_pushvalue(L, -1);
    if (lua_rawget(L, lua_upvalueindex(1)) != LUA_TNIL) return 2;
    lua_pop(L, 2);  // removed since the loop began
  }
  lua_pushnil(L);
  return 1;
}

static int ordered_pairs(lua_State *L) {
  lua_settop(L, 1);
  if (luaL_getmetafield(L, 1, "__pairs") != LUA_TNIL) {
    lua_pushvalue(L, 1);
    lua_call(L, 1, 3);
    return 3;
  }
  luaL_checktype(L, 1, LUA_TTABLE);
  lua_pushvalue(L, 1);
  if (is_sequence(L, 1)) {
    lua_pushinteger(L, (lua_Integer)lua_rawlen(L, 1));
  } else {
    push_sorted_keys(L, 1);
  }
  lua_pushinteger(L, 0);
  lua_pushcclosure(L, next_in_order, 3);
  lua_pushvalue(L, 1);
  lua_pushnil(L);
  return 3;
}

void bind_pairs(lua_State *L) {
  library_add(L, "dgca", (luaL_Reg[]){{"pairs", ordered_pairs}, {0}});
}
