// What dgca.csv.write does once its columns are settled.
#include <string.h>
#include <strings.h>

#include "bind/format/csv.h"
#include "bind/support/library.h"
#include "core/interrupt.h"
#include "format/number.h"

// Adds the value on top of the stack. Text that would read back as something else is quoted.
static bool add_cell(lua_State *L, Text *text) {
  int type = lua_type(L, -1);
  if (lua_isinteger(L, -1)) {
    text_add_integer(text, lua_tointeger(L, -1));
  } else if (type == LUA_TNUMBER) {
    text_add_number(text, lua_tonumber(L, -1), false);
  } else if (type == LUA_TBOOLEAN) {
    text_add(text, lua_toboolean(L, -1) ? "TRUE" : "FALSE");
  } else if (type == LUA_TSTRING && strlen(lua_tostring(L, -1)) == lua_rawlen(L, -1)) {
    const char *cell = lua_tostring(L, -1);
    text_add_field(text, cell,
                   spells_missing(cell) || spells_boolean(cell) || is_number(cell, '.'));
  } else {
    return type == LUA_TNIL;
  }
  return true;
}

// Adds the row on top of the stack. A cell is found by its column's name, or else by its number.
static void add_row(lua_State *L, Text *text, size_t row, size_t width, const char *separator) {
  size_t start = text->size;
  for (lua_Integer column = 1; column <= (lua_Integer)width; column++) {
    if (column > 1) text_add(text, separator);
    lua_rawgeti(L, 3, column);
    if (lua_rawget(L, -2) == LUA_TNIL) {
      lua_pop(L, 1);
      lua_rawgeti(L, -1, column);
    }
    if (!add_cell(L, text)) {
      lua_rawgeti(L, 3, column);
      const char *name = lua_pushfstring(L, "rows[%I][%s]", (lua_Integer)row, describe(L, -1));
      raise_expected(L, -4, name, "a number, a boolean or a string with no zero byte");
    }
    lua_pop(L, 1);
  }
  bool is_blank = text->size - start + 1 == width;  // most readers would skip it
  text_add(text, is_blank ? "NA\n" : "\n");
}

// dgca.internal.format.write_table(path, rows, columns, has_header)
static int write_table(lua_State *L) {
  const char *path = value_string(L, 1, "path");
  size_t count = value_list(L, 2, "rows"), width = value_list(L, 3, "columns");
  bool has_header = lua_toboolean(L, 4);
  const char *separator = strcasecmp(path_extension(path), "tsv") == 0 ? "\t" : ",";
  Text *text = push_text(L);
  for (size_t i = 1; has_header && i <= width; i++) {
    lua_rawgeti(L, 3, (lua_Integer)i);
    text_add_field(text, value_string(L, -1, "columns[...]"), false);
    text_add(text, i < width ? separator : "\n");
    lua_pop(L, 1);
  }
  for (size_t row = 1; row <= count; row++) {
    check(L, interrupt_poll(row));
    if (lua_rawgeti(L, 2, (lua_Integer)row) != LUA_TTABLE)
      raise_expected(L, -2, lua_pushfstring(L, "rows[%I]", (lua_Integer)row), "a table");
    add_row(L, text, row, width, separator);
    lua_pop(L, 1);
  }
  check(L, text_write(path, text));
  return 0;
}

void bind_csv_writer(lua_State *L) {
  library_add(L, "internal.format", (luaL_Reg[]){{"write_table", write_table}, {0}});
}
