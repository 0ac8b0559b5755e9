// Checked values from Lua. Each error names the value, what is accepted and what was given. Strings
// are never taken for numbers, and numbers are finite unless a bound is infinite.
#pragma once

#include <float.h>
#include <stdbool.h>
#include <stdint.h>

#include "bind/support/error.h"

_Noreturn void raise_expected(lua_State *L, int index, const char *name, const char *accepted);

lua_Integer value_integer(lua_State *L, int index, const char *name, lua_Integer low,
                          lua_Integer high);
double value_number(lua_State *L, int index, const char *name, double low, double high);
bool value_boolean(lua_State *L, int index, const char *name);
const char *value_string(lua_State *L, int index, const char *name);  // holds no zero byte
int value_choice(lua_State *L, int index, const char *name, const char *const *choices);
size_t value_list(lua_State *L, int index, const char *name);  // its length

// Item `i`, counted from 0, of the list at `list`.
lua_Integer item_integer(lua_State *L, int list, size_t i, const char *name, lua_Integer low,
                         lua_Integer high);
double item_number(lua_State *L, int list, size_t i, const char *name, double low, double high);

// The same for its first `count` items, more quickly. `list` is positive.
void item_numbers(lua_State *L, int list, size_t count, const char *name, double low, double high,
                  double *numbers);

// Makes sure that the positive `index` holds a table, an empty one if it held nothing, with none
// but these keys. Anything above it on the stack stays.
void options_check(lua_State *L, int index, const char *const *keys);
#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

// Pushes the option and returns true, or pushes nothing.
bool option_push(lua_State *L, int options, const char *key);

lua_Integer option_integer(lua_State *L, int options, const char *key, lua_Integer absent,
                           lua_Integer low, lua_Integer high);
double option_number(lua_State *L, int options, const char *key, double absent, double low,
                     double high);
bool option_boolean(lua_State *L, int options, const char *key, bool absent);
int option_choice(lua_State *L, int options, const char *key, int absent,
                  const char *const *choices);

// Pushes an array that the collector owns, so that an error leaks nothing.
void *push_scratch(lua_State *L, size_t count, size_t size);

// Pushes the finite numbers of a list as scratch.
double *value_numbers(lua_State *L, int index, const char *name, size_t *count);

// Pushes the strings of a list, which keeps them alive, as scratch with a NULL after them.
const char **value_strings(lua_State *L, int index, const char *name);

// Pushes an empty list with room for `count` items that each take about `item_bytes` more.
void push_list(lua_State *L, size_t count, size_t item_bytes);
void push_numbers(lua_State *L, const double *numbers, size_t count);
void push_indices(lua_State *L, const uint32_t *indices, size_t count);  // from 1; UINT32_MAX is 0

// These set a field of the table on top of the stack.
void set_integer(lua_State *L, const char *key, lua_Integer value);
void set_number(lua_State *L, const char *key, double value);
void set_boolean(lua_State *L, const char *key, bool value);
void set_string(lua_State *L, const char *key, const char *value);
void set_number_list(lua_State *L, const char *key, const double *numbers, size_t count);

// These set item `i`, counted from 0, of the list on top of the stack.
static inline void put_integer(lua_State *L, size_t i, lua_Integer value) {
  lua_pushinteger(L, value);
  lua_rawseti(L, -2, (lua_Integer)i + 1);
}

static inline void put_number(lua_State *L, size_t i, double value) {
  lua_pushnumber(L, value);
  lua_rawseti(L, -2, (lua_Integer)i + 1);
}

static inline void put_string(lua_State *L, size_t i, const char *value) {
  lua_pushstring(L, value);
  lua_rawseti(L, -2, (lua_Integer)i + 1);
}
