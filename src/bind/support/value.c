#include "bind/support/value.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "core/memory.h"

void raise_expected(lua_State *L, int index, const char *name, const char *accepted) {
  raise_error(L, "'%s' must be %s, got %s", name, accepted, describe(L, index));
}

static bool is_integer_within(lua_State *L, int index, lua_Integer low, lua_Integer high,
                              lua_Integer *value) {
  int whole = 0;
  *value = lua_type(L, index) == LUA_TNUMBER ? lua_tointegerx(L, index, &whole) : 0;
  return whole && *value >= low && *value <= high;
}

static bool is_number_within(lua_State *L, int index, double low, double high, double *value) {
  *value = lua_tonumber(L, index);
  return lua_type(L, index) == LUA_TNUMBER && *value >= low && *value <= high;
}

lua_Integer value_integer(lua_State *L, int index, const char *name, lua_Integer low,
                          lua_Integer high) {
  lua_Integer value;
  if (is_integer_within(L, index, low, high, &value)) return value;
  char accepted[96] = "a whole number";
  if (high < low) {
    raise_error(L, "'%s' is %s, but there are none to choose from", name, describe(L, index));
  } else if (high != LUA_MAXINTEGER) {
    snprintf(accepted, sizeof accepted, "a whole number from %lld to %lld", low, high);
  } else if (low != LUA_MININTEGER) {
    snprintf(accepted, sizeof accepted, "a whole number of at least %lld", low);
  }
  raise_expected(L, index, name, accepted);
}

double value_number(lua_State *L, int index, const char *name, double low, double high) {
  double value;
  if (is_number_within(L, index, low, high, &value)) return value;
  char accepted[96];
  const char *kind = high == DBL_MAX ? "a finite number" : "a number";
  if (high < DBL_MAX) {
    snprintf(accepted, sizeof accepted, "a number from %g to %g", low, high);
  } else if (low == DBL_MIN) {
    snprintf(accepted, sizeof accepted, "%s above 0", kind);
  } else if (low > -DBL_MAX) {
    snprintf(accepted, sizeof accepted, "%s of at least %g", kind, low);
  } else {
    snprintf(accepted, sizeof accepted, "%s", kind);
  }
  raise_expected(L, index, name, accepted);
}

bool value_boolean(lua_State *L, int index, const char *name) {
  if (!lua_isboolean(L, index)) raise_expected(L, index, name, "true or false");
  return lua_toboolean(L, index);
}

const char *value_string(lua_State *L, int index, const char *name) {
  if (lua_type(L, index) != LUA_TSTRING) raise_expected(L, index, name, "a string");
  const char *text = lua_tostring(L, index);
  if (strlen(text) != lua_rawlen(L, index)) raise_error(L, "'%s' holds a zero byte", name);
  return text;
}

static int find_name(lua_State *L, int index, const char *const *names) {
  if (lua_type(L, index) != LUA_TSTRING) return -1;
  size_t length;
  const char *text = lua_tolstring(L, index, &length);
  for (int i = 0; names[i]; i++) {
    if (names[i][0] == text[0] && strcmp(names[i], text) == 0)
      return strlen(text) == length ? i : -1;
  }
  return -1;
}

int value_choice(lua_State *L, int index, const char *name, const char *const *choices) {
  int found = find_name(L, index, choices);
  if (found >= 0) return found;
  if (lua_isnone(L, index)) lua_settop(L, index);
  index = lua_absindex(L, index);
  lua_pushliteral(L, "");
  for (int i = 0; choices[i]; i++) {
    lua_pushfstring(L, "%s\"%s\"", i == 0 ? "" : choices[i + 1] ? ", " : " or ", choices[i]);
    lua_concat(L, 2);
  }
  raise_expected(L, index, name, lua_tostring(L, -1));
}

static bool is_followed_by(lua_State *L, int list, lua_Integer key) {
  if (!lua_next(L, list)) return false;
  bool found = lua_isinteger(L, -2) && lua_tointeger(L, -2) == key;
  lua_pop(L, 2);
  return found;
}

// Lua visits a table's array and then its hash, where stray keys may come before the last item.
// Looking at both ends shows nearly every such table, and spares a plain list a second reading.
static bool is_visited_in_order(lua_State *L, int list, lua_Integer length) {
  lua_pushnil(L);
  if (!is_followed_by(L, list, 1)) return false;
  if (length == 1) return true;
  bool has_gap = lua_rawgeti(L, list, length - 1) == LUA_TNIL;
  lua_pop(L, 1);
  if (has_gap) return false;
  lua_pushinteger(L, length - 1);
  return is_followed_by(L, list, length);
}

size_t value_list(lua_State *L, int index, const char *name) {
  if (!lua_istable(L, index)) raise_expected(L, index, name, "a list");
  index = lua_absindex(L, index);
  size_t length = lua_rawlen(L, index);
  // Whatever follows the last item is a named key, or an item beyond a gap.
  if (length && is_visited_in_order(L, index, (lua_Integer)length)) {
    lua_pushinteger(L, (lua_Integer)length);
  } else {
    lua_pushnil(L);
  }
  while (lua_next(L, index)) {
    lua_Integer key;
    lua_pop(L, 1);
    if (is_integer_within(L, -1, 1, (lua_Integer)length, &key)) continue;
    raise_error(L, "'%s' must be a list without gaps, but has the key %s", name, describe(L, -1));
  }
  return length;
}

static const char *push_item_name(lua_State *L, const char *name, size_t i) {
  return lua_pushfstring(L, "%s[%I]", name, (lua_Integer)i + 1);
}

lua_Integer item_integer(lua_State *L, int list, size_t i, const char *name, lua_Integer low,
                         lua_Integer high) {
  lua_Integer value;
  lua_rawgeti(L, list, (lua_Integer)i + 1);
  if (!is_integer_within(L, -1, low, high, &value))
    value_integer(L, -2, push_item_name(L, name, i), low, high);
  lua_pop(L, 1);
  return value;
}

double item_number(lua_State *L, int list, size_t i, const char *name, double low, double high) {
  bool is_number = lua_rawgeti(L, list, (lua_Integer)i + 1) == LUA_TNUMBER;
  double value = lua_tonumber(L, -1);
  if (!(is_number && value >= low && value <= high))
    value_number(L, -2, push_item_name(L, name, i), low, high);
  lua_pop(L, 1);
  return value;
}

// Several items are popped at once, since each call into Lua costs as much as reading one.
void item_numbers(lua_State *L, int list, size_t count, const char *name, double low, double high,
                  double *numbers) {
  enum { AT_ONCE = 32 };
  int top = lua_gettop(L);
  luaL_checkstack(L, AT_ONCE + LUA_MINSTACK, NULL);
  for (size_t i = 0; i < count; i++) {
    bool is_number = lua_rawgeti(L, list, (lua_Integer)i + 1) == LUA_TNUMBER;
    double value = numbers[i] = lua_tonumber(L, -1);
    if (!(is_number && value >= low && value <= high)) item_number(L, list, i, name, low, high);
    if ((i + 1) % AT_ONCE == 0) lua_settop(L, top);
  }
  lua_settop(L, top);
}

void options_check(lua_State *L, int index, const char *const *keys) {
  if (lua_isnoneornil(L, index)) {
    if (lua_gettop(L) < index) lua_settop(L, index);
    lua_newtable(L);
    lua_replace(L, index);
  }
  if (!lua_istable(L, index)) raise_expected(L, index, "options", "a table");
  for (lua_pushnil(L); lua_next(L, index);) {
    lua_pop(L, 1);
    if (find_name(L, -1, keys) >= 0) continue;
    if (lua_type(L, -1) != LUA_TSTRING) {
      raise_error(L, "options need names, as in { name = value }%s", suggest(L, "", keys));
    }
    const char *key = lua_tostring(L, -1);
    raise_error(L, "unknown option '%s'%s", key, suggest(L, key, keys));
  }
}

bool option_push(lua_State *L, int options, const char *key) {
  if (lua_getfield(L, options, key) != LUA_TNIL) return true;
  lua_pop(L, 1);
  return false;
}

lua_Integer option_integer(lua_State *L, int options, const char *key, lua_Integer absent,
                           lua_Integer low, lua_Integer high) {
  if (!option_push(L, options, key)) return absent;
  lua_Integer value = value_integer(L, -1, key, low, high);
  lua_pop(L, 1);
  return value;
}

double option_number(lua_State *L, int options, const char *key, double absent, double low,
                     double high) {
  if (!option_push(L, options, key)) return absent;
  double value = value_number(L, -1, key, low, high);
  lua_pop(L, 1);
  return value;
}

bool option_boolean(lua_State *L, int options, const char *key, bool absent) {
  if (!option_push(L, options, key)) return absent;
  bool value = value_boolean(L, -1, key);
  lua_pop(L, 1);
  return value;
}

int option_choice(lua_State *L, int options, const char *key, int absent,
                  const char *const *choices) {
  if (!option_push(L, options, key)) return absent;
  int value = value_choice(L, -1, key, choices);
  lua_pop(L, 1);
  return value;
}

void *push_scratch(lua_State *L, size_t count, size_t size) {
  check(L, memory_check((double)count * (double)size));
  return lua_newuserdatauv(L, count * size, 0);
}

double *value_numbers(lua_State *L, int index, const char *name, size_t *count) {
  *count = value_list(L, index, name);
  index = lua_absindex(L, index);
  double *numbers = push_scratch(L, *count, sizeof *numbers);
  item_numbers(L, index, *count, name, -DBL_MAX, DBL_MAX, numbers);
  return numbers;
}

const char **value_strings(lua_State *L, int index, const char *name) {
  size_t count = value_list(L, index, name);
  index = lua_absindex(L, index);
  const char **strings = push_scratch(L, count + 1, sizeof *strings);
  for (size_t i = 0; i < count; i++) {
    lua_rawgeti(L, index, (lua_Integer)i + 1);
    strings[i] = value_string(L, -1, name);
    lua_pop(L, 1);
  }
  strings[count] = NULL;
  return strings;
}

void push_list(lua_State *L, size_t count, size_t item_bytes) {
  check(L, memory_check((double)count * (16.0 + (double)item_bytes)));
  lua_createtable(L, count < INT_MAX ? (int)count : INT_MAX, 0);
}

void push_numbers(lua_State *L, const double *numbers, size_t count) {
  push_list(L, count, 0);
  for (size_t i = 0; i < count; i++) put_number(L, i, numbers[i]);
}

void push_indices(lua_State *L, const uint32_t *indices, size_t count) {
  push_list(L, count, 0);
  for (size_t i = 0; i < count; i++) put_integer(L, i, (uint32_t)(indices[i] + 1));
}

void set_integer(lua_State *L, const char *key, lua_Integer value) {
  lua_pushinteger(L, value);
  lua_setfield(L, -2, key);
}

void set_number(lua_State *L, const char *key, double value) {
  lua_pushnumber(L, value);
  lua_setfield(L, -2, key);
}

void set_boolean(lua_State *L, const char *key, bool value) {
  lua_pushboolean(L, value);
  lua_setfield(L, -2, key);
}

void set_string(lua_State *L, const char *key, const char *value) {
  lua_pushstring(L, value);
  lua_setfield(L, -2, key);
}

void set_number_list(lua_State *L, const char *key, const double *numbers, size_t count) {
  push_numbers(L, numbers, count);
  lua_setfield(L, -2, key);
}
