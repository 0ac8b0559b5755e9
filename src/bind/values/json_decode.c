#include <math.h>
#include <string.h>

#include "bind/support/type.h"
#include "bind/values/json.h"
#include "core/interrupt.h"

static _Noreturn void malformed(lua_State *L, const char *type) {
  raise_error(L, "a \"%s\" in it is malformed", type);
}

static void push_special_number(lua_State *L, json_t *value) {
  json_push_value(L, value);
  int which = value_choice(L, -1, "number", NAMES("NaN", "Infinity", "-Infinity"));
  lua_pop(L, 1);
  lua_pushnumber(L, (const double[]){NAN, INFINITY, -INFINITY}[which]);
}

static void push_bytes(lua_State *L, json_t *value) {
  if (!json_is_array(value)) malformed(L, "bytes");
  luaL_Buffer buffer;
  luaL_buffinit(L, &buffer);
  for (size_t i = 0; i < json_array_size(value); i++) {
    json_t *byte = json_array_get(value, i);
    if (!json_is_integer(byte) || (json_integer_value(byte) & ~255)) malformed(L, "bytes");
    luaL_addchar(&buffer, (char)json_integer_value(byte));
  }
  luaL_pushresult(&buffer);
}

static void push_entries(lua_State *L, json_t *value) {
  if (!json_is_array(value)) malformed(L, "table");
  lua_newtable(L);
  for (size_t i = 0; i < json_array_size(value); i++) {
    json_t *entry = json_array_get(value, i);
    if (json_array_size(entry) != 2) malformed(L, "table");
    json_push_value(L, json_array_get(entry, 0));
    json_push_value(L, json_array_get(entry, 1));
    lua_rawset(L, -3);
  }
}

// Only the product's own types are made, each through its checked constructor.
static void push_typed(lua_State *L, const char *type, json_t *value) {
  library_push(L, "internal.types");
  if (lua_getfield(L, -1, type_name_now(type)) != LUA_TTABLE ||
      lua_getfield(L, -1, "__load") == LUA_TNIL) {
    raise_error(L, "it holds a \"%s\", which %s", type,
                strncmp(type, "analyzer.", 9) ? "this version does not know"
                                              : "dgca.analyzer.define must define first");
  }
  json_push_value(L, value);
  lua_call(L, 1, 1);
  lua_replace(L, -3);
  lua_pop(L, 1);
}

static void push_object(lua_State *L, json_t *object) {
  json_t *tag = json_object_get(object, "$type"), *value = json_object_get(object, "value");
  const char *type = json_string_value(tag), *key;
  if (!tag) {
    lua_newtable(L);
    json_object_foreach(object, key, value) {
      json_push_value(L, value);
      lua_setfield(L, -2, key);
    }
  } else if (!type || !value) {
    malformed(L, "$type");
  } else if (strcmp(type, "number") == 0) {
    push_special_number(L, value);
  } else if (strcmp(type, "bytes") == 0) {
    push_bytes(L, value);
  } else if (strcmp(type, "table") == 0) {
    push_entries(L, value);
  } else {
    push_typed(L, type, value);
  }
}

static void push_array(lua_State *L, json_t *array) {
  push_list(L, json_array_size(array), 0);
  for (size_t i = 0; i < json_array_size(array); i++) {
    check(L, interrupt_check());
    json_push_value(L, json_array_get(array, i));
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
}

// Jansson's parser has already limited the depth.
void json_push_value(lua_State *L, json_t *json) {
  luaL_checkstack(L, 8, NULL);
  switch (json_typeof(json)) {
    case JSON_OBJECT:
      push_object(L, json);
      break;
    case JSON_ARRAY:
      push_array(L, json);
      break;
    case JSON_STRING:
      lua_pushlstring(L, json_string_value(json), json_string_length(json));
      break;
    case JSON_INTEGER:
      lua_pushinteger(L, json_integer_value(json));
      break;
    case JSON_REAL:
      lua_pushnumber(L, json_real_value(json));
      break;
    case JSON_NULL:
      lua_pushnil(L);
      break;
    default:
      lua_pushboolean(L, json_is_true(json));
  }
}
