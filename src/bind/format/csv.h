// dgca.csv, and the options that edge lists share with it.
#pragma once

#include "bind/support/value.h"
#include "format/table.h"

Text *push_text(lua_State *L);  // empty, and released when the function returns or fails

// What a cell means unless it is in quotes.
bool spells_missing(const char *text);
bool spells_boolean(const char *text);
void push_typed(lua_State *L, const char *text, char decimal);

Said option_said(lua_State *L, int options, const char *key);  // true, false or absent

// Reads the options `separator`, `decimal`, `header` and `comments`.
Dialect option_dialect(lua_State *L, int options);

// A name, which the value at `index` keeps alive, or a number if there are columns.
Column value_column(lua_State *L, int index, const char *name, bool has_columns);
