// The attributes of nodes and edges, to and from Lua. Reading an option leaves on the stack what
// keeps the result alive.
#pragma once

#include "bind/support/value.h"
#include "format/draft.h"
#include "format/printing.h"

// Reads `where`. Only a table `has_columns` that numbers can stand for.
void option_filters(lua_State *L, int options, bool has_columns, ReadOptions *read);

// Reads `nodes` or `edges`: lists of `length` values by name, in alphabetical order.
Attributes option_attributes(lua_State *L, int options, const char *key, size_t length);

// Pushes { nodes =, edges = } of a finished draft, as option_attributes takes them.
void push_attributes(lua_State *L, const GraphDraft *draft, const Graph *graph);
