#include "bind/network/series.h"

#include "network/network.h"

void value_row(lua_State *L, int index, const char *name, size_t count, const char *each,
               double most, double *row) {
  lua_Integer given = (lua_Integer)value_list(L, index, name), wanted = (lua_Integer)count;
  if (given != wanted && each)
    raise_error(L, "'%s' must have a number for each of the %I %s, got %I", name, wanted, each,
                given);
  if (given != wanted)
    raise_error(L, "'%s' must have %I number%s, got %I", name, wanted, count == 1 ? "" : "s",
                given);
  item_numbers(L, lua_absindex(L, index), count, name, -most, most, row);
}

static size_t first_row_width(lua_State *L, int list) {
  size_t width = lua_rawgeti(L, list, 1) == LUA_TTABLE ? lua_rawlen(L, -1) : 1;
  lua_pop(L, 1);
  return width ? width : 1;
}

static void read_row(lua_State *L, int list, size_t i, const char *name, size_t width,
                     double *row) {
  int top = lua_gettop(L);
  if (lua_rawgeti(L, list, (lua_Integer)i + 1) != LUA_TTABLE && width == 1) {
    *row = item_number(L, list, i, name, -MAX_SIGNAL, MAX_SIGNAL);
  } else {
    const char *row_name = lua_pushfstring(L, "%s[%I]", name, (lua_Integer)i + 1);
    value_row(L, top + 1, row_name, width, NULL, MAX_SIGNAL, row);
  }
  lua_settop(L, top);
}

Series value_series(lua_State *L, int index, const char *name, size_t width) {
  Series series = {.count = value_list(L, index, name)};
  index = lua_absindex(L, index);
  series.width = width ? width : first_row_width(L, index);
  series.values = push_scratch(L, series.count, series.width * sizeof(double));
  for (size_t i = 0; i < series.count; i++)
    read_row(L, index, i, name, series.width, series.values + i * series.width);
  return series;
}

static void push_rows(lua_State *L, const double *rows, size_t count, size_t width, size_t stride) {
  push_list(L, count, 64 + 16 * width);
  for (size_t i = 0; i < count; i++) {
    push_numbers(L, rows + i * stride, width);
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
}

void push_series(lua_State *L, const double *values, size_t count, size_t width) {
  if (width == 1) {
    push_numbers(L, values, count);
  } else {
    push_rows(L, values, count, width, width);
  }
}

void set_indices(lua_State *L, const char *key, const uint32_t *indices, size_t count) {
  if (!indices) return;
  push_indices(L, indices, count);
  lua_setfield(L, -2, key);
}

void set_rows(lua_State *L, const char *key, const double *rows, size_t count, size_t width,
              size_t stride) {
  push_rows(L, rows, count, width, stride);
  lua_setfield(L, -2, key);
}

uint32_t field_list(lua_State *L, const char *key, size_t least, size_t most) {
  lua_getfield(L, 1, key);
  size_t length = value_list(L, -1, key);
  if (length < least || length > most) {
    raise_error(L, "'%s' must have from %I to %I entries, got %I", key, (lua_Integer)least,
                (lua_Integer)most, (lua_Integer)length);
  }
  return (uint32_t)length;
}

void load_rows(lua_State *L, const char *key, double *rows, size_t count, size_t width,
               size_t stride) {
  field_list(L, key, count, count);
  for (size_t i = 0; i < count; i++) {
    lua_rawgeti(L, -1, (lua_Integer)i + 1);
    value_row(L, -1, key, width, NULL, DBL_MAX, rows + i * stride);
    lua_pop(L, 1);
  }
  lua_pop(L, 1);
}
