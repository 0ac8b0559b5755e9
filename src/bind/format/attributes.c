#include "bind/format/attributes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "bind/format/csv.h"

// Pushes a table that holds on to whatever `keep` is given.
static int push_keeper(lua_State *L) {
  lua_newtable(L);
  return lua_gettop(L);
}

static void keep(lua_State *L, int keeper) {
  lua_rawseti(L, keeper, (lua_Integer)lua_rawlen(L, keeper) + 1);
}

static void *kept_scratch(lua_State *L, int keeper, size_t count, size_t size) {
  void *scratch = push_scratch(L, count, size);
  keep(L, keeper);
  return scratch;
}

static const char *kept_text(lua_State *L, int keeper, int index) {
  int type = lua_type(L, index);
  if (type != LUA_TSTRING && type != LUA_TNUMBER && type != LUA_TBOOLEAN)
    raise_expected(L, index, "where[...]", "a string, a number, a boolean or a list of them");
  const char *text = luaL_tolstring(L, index, NULL);
  keep(L, keeper);
  return text;
}

// The value, or the list of them, is on top of the stack.
static void take_values(lua_State *L, int keeper, Filter *filter) {
  bool is_list = lua_istable(L, -1);
  filter->value_count = is_list ? value_list(L, -1, "where[...]") : 1;
  if (!filter->value_count) raise_error(L, "'where[...]' must list at least one value");
  filter->values = kept_scratch(L, keeper, filter->value_count, sizeof *filter->values);
  for (size_t i = 0; i < filter->value_count; i++) {
    if (is_list) lua_rawgeti(L, -1, (lua_Integer)i + 1);
    filter->values[i] = kept_text(L, keeper, -1);
    lua_pop(L, is_list);
  }
}

void option_filters(lua_State *L, int options, bool has_columns, ReadOptions *read) {
  int keeper = push_keeper(L);
  if (!option_push(L, options, "where")) return;
  if (!lua_istable(L, -1))
    raise_expected(L, -1, "where", "a table, such as { type = \"chemical\" }");
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
    if (read->filter_count == MAX_FILTERS)
      raise_error(L, "'where' may test up to %d attributes", MAX_FILTERS);
    Filter *filter = &read->filters[read->filter_count++];
    filter->attribute = value_column(L, -2, "a key of 'where'", has_columns);
    take_values(L, keeper, filter);
  }
}

static ValueKind kind_of(lua_State *L, int list, size_t length) {
  int first = lua_rawgeti(L, list, 1);
  lua_pop(L, 1);
  if (first == LUA_TSTRING) return VALUE_TEXT;
  if (first == LUA_TBOOLEAN) return VALUE_BOOLEAN;
  bool is_whole = true;
  for (size_t i = 0; is_whole && i < length; i++) {
    lua_rawgeti(L, list, (lua_Integer)i + 1);
    is_whole = lua_isinteger(L, -1);
    lua_pop(L, 1);
  }
  return is_whole ? VALUE_INTEGER : VALUE_REAL;
}

static Value item_value(lua_State *L, int list, size_t i, const char *name, ValueKind kind) {
  lua_rawgeti(L, list, (lua_Integer)i + 1);
  if (kind == VALUE_REAL) {
    bool is_gap = isnan(lua_tonumber(L, -1));
    lua_pop(L, 1);
    return (Value){.real = is_gap ? NAN : item_number(L, list, i, name, -DBL_MAX, DBL_MAX)};
  }
  Value value = kind == VALUE_TEXT      ? (Value){.text = value_string(L, -1, name)}
                : kind == VALUE_BOOLEAN ? (Value){.integer = value_boolean(L, -1, name)}
                                        : (Value){.integer = lua_tointeger(L, -1)};
  lua_pop(L, 1);
  return value;
}

static bool is_plain_name(const char *name) {
  const char *at = name;
  while (is_letter(*at) || is_digit(*at) || *at == '_') at++;
  return is_letter(*name) && !*at;
}

// The formats have their own use for these names.
static bool is_taken(const char *name, const char *key) {
  const char *taken = *key == 'n' ? "id label name state" : "id source target directed dir";
  return is_among(name, strlen(name), taken) ||
         is_among(name, strlen(name), "node edge graph digraph subgraph strict");
}

// The name and the list are on top of the stack.
static Attribute take_attribute(lua_State *L, int keeper, const char *key, size_t length) {
  int list = lua_gettop(L);
  const char *name = lua_type(L, -2) == LUA_TSTRING ? value_string(L, -2, key) : "";
  if (!is_plain_name(name)) {
    raise_error(
        L, "'%s' needs names of letters, digits and underscores, as in { weight = list }, got %s",
        key, describe(L, -2));
  }
  const char *whole = lua_pushfstring(L, "%s.%s", key, name);
  if (is_taken(name, key))
    raise_error(L, "'%s' needs another name, since the formats have their own use for that one",
                whole);
  size_t count = value_list(L, list, whole);
  if (count != length) {
    raise_error(L, "'%s' has %I values, but the graph has %I %s", whole, (lua_Integer)count,
                (lua_Integer)length, key);
  }
  ValueKind kind = kind_of(L, list, length);
  Value *values = kept_scratch(L, keeper, length, sizeof *values);
  for (size_t i = 0; i < length; i++) values[i] = item_value(L, list, i, whole, kind);
  lua_pop(L, 1);
  return (Attribute){name, kind, values};
}

static int compare_names(const void *first, const void *second) {
  return strcmp(((const Attribute *)first)->name, ((const Attribute *)second)->name);
}

Attributes option_attributes(lua_State *L, int options, const char *key, size_t length) {
  int keeper = push_keeper(L);
  if (!option_push(L, options, key)) return (Attributes){0};
  if (!lua_istable(L, -1)) raise_expected(L, -1, key, "a table of lists by name");
  size_t count = 0, used = 0;
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) count++;
  Attribute *items = kept_scratch(L, keeper, count, sizeof *items);
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
    items[used++] = take_attribute(L, keeper, key, length);
  qsort(items, count, sizeof *items, compare_names);
  return (Attributes){items, count};
}

// Pushes a name that can be written again, and that the table on top of the stack lacks.
static void push_free_name(lua_State *L, const char *name, const char *key) {
  luaL_Buffer buffer;
  luaL_buffinit(L, &buffer);
  if (!is_letter(*name)) luaL_addchar(&buffer, 'x');
  for (; *name; name++) luaL_addchar(&buffer, is_letter(*name) || is_digit(*name) ? *name : '_');
  luaL_pushresult(&buffer);
  while (lua_getfield(L, -2, lua_tostring(L, -1)) != LUA_TNIL ||
         is_taken(lua_tostring(L, -2), key)) {
    lua_pop(L, 1);
    lua_pushliteral(L, "_");
    lua_concat(L, 2);
  }
  lua_pop(L, 1);
}

// Fills the list on top of the stack, if the values are all booleans, or all numbers and gaps.
static bool fill_typed(lua_State *L, const Values *values, uint32_t list, size_t count) {
  bool is_typed = !values->lists[list].is_text;
  for (size_t i = 0; is_typed && i < count; i++) {
    const char *text = values_get(values, list, i);
    bool is_gap = !*text || is_among(text, strlen(text), MISSING_MARKS);
    if (is_gap) {
      lua_pushnumber(L, NAN);
    } else {
      push_typed(L, text, values->decimal);
    }
    is_typed = lua_type(L, -1) != LUA_TSTRING && !isinf(lua_tonumber(L, -1)) &&
               lua_isboolean(L, -1) == spells_boolean(values_get(values, list, 0));
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
  return is_typed;
}

static void set_list(lua_State *L, const char *key, const Values *values, uint32_t list,
                     size_t count) {
  push_free_name(L, names_at(&values->names, list), key);
  push_list(L, count, 0);
  for (size_t i = fill_typed(L, values, list, count) ? count : 0; i < count; i++)
    put_string(L, i, values_get(values, list, i));
  lua_rawset(L, -3);
}

void push_attributes(lua_State *L, const GraphDraft *draft, const Graph *graph) {
  lua_newtable(L);
  lua_newtable(L);
  for (uint32_t list = 0; list < draft->node_values.names.count; list++) {
    if (draft_is_further(draft, graph, list))
      set_list(L, "nodes", &draft->node_values, list, graph->size);
  }
  lua_setfield(L, -2, "nodes");
  lua_newtable(L);
  for (uint32_t list = 0; list < draft->edge_values.names.count; list++)
    set_list(L, "edges", &draft->edge_values, list, graph_edge_count(graph));
  lua_setfield(L, -2, "edges");
}
