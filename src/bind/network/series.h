// Series and tables of numbers: in Lua, a list of numbers, or a list of equally long lists.
#pragma once

#include "bind/support/value.h"

typedef struct {
  double *values;  // row by row
  size_t count, width;
} Series;

// Copies a list of `count` numbers within ±`most`. Unless it is NULL, `each` says what they are
// for, such as "nodes".
void value_row(lua_State *L, int index, const char *name, size_t count, const char *each,
               double most, double *row);

// Pushes scratch. `width` is how many numbers each row must have, or 0 to go by the first.
Series value_series(lua_State *L, int index, const char *name, size_t width);

// Rows of one number are pushed as plain numbers.
void push_series(lua_State *L, const double *values, size_t count, size_t width);

// As push_indices, unless they are NULL.
void set_indices(lua_State *L, const char *key, const uint32_t *indices, size_t count);

// A matrix as a list of lists, set in the table on top of the stack, and read from that at index 1.
void set_rows(lua_State *L, const char *key, const double *rows, size_t count, size_t width,
              size_t stride);
void load_rows(lua_State *L, const char *key, double *rows, size_t count, size_t width,
               size_t stride);

// Pushes that table's list, and returns its length.
uint32_t field_list(lua_State *L, const char *key, size_t least, size_t most);
