#include "bind/format/attributes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "bind/format/csv.h"

// The value, or the list of them, is on top of the stack.
static void take_values(lua_State *L, Filter *filter) {
  bool is_list = lua_istable(L, -1);
  size_t count = is_list ? value_list(L, -1, "where[...]") : 1;
  if (!count) raise_error(L, "'where[...]' must list at least one value");
  for (size_t i = 0; i < count; i++) {
    int type = is_list ? lua_rawgeti(L, -1, (lua_Integer)i + 1) : lua_type(L, -1);
    if (type != LUA_TSTRING && type != LUA_TNUMBER && type != LUA_TBOOLEAN)
      raise_expected(L, -1, "where[...]", "a string, a number, a boolean or a list of them");
    check(L, names_add(&filter->values, luaL_tolstring(L, -1, NULL), &(uint32_t){0}));
    lua_pop(L, 1 + is_list);
  }
}

void option_filters(lua_State *L, int options, bool has_columns, ReadOptions *read) {
  if (!option_push(L, options, "where")) return;
  if (!lua_istable(L, -1))
    raise_expected(L, -1, "where", "a table, such as { type = \"chemical\" }");
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
    if (read->filter_count == MAX_FILTERS)
      raise_error(L, "'where' may test up to %d attributes", MAX_FILTERS);
    Filter *filter = &read->filters[read->filter_count++];
    filter->attribute = value_column(L, -2, "a key of 'where'", has_columns);
    take_values(L, filter);
  }
}

static ValueKind kind_of(lua_State *L, int list, size_t length) {
  int first = lua_rawgeti(L, list, 1);
  lua_pop(L, 1);
  if (first == LUA_TSTRING) return VALUE_TEXT;
  if (first == LUA_TBOOLEAN) return VALUE_BOOLEAN;
  bool are_whole = true;
  for (size_t i = 0; are_whole && i < length; i++) {
    lua_rawgeti(L, list, (lua_Integer)i + 1);
    are_whole = lua_isinteger(L, -1);
    lua_pop(L, 1);
  }
  return are_whole ? VALUE_INTEGER : VALUE_REAL;
}

static Value item_value(lua_State *L, int list, size_t i, const char *name, ValueKind kind) {
  lua_rawgeti(L, list, (lua_Integer)i + 1);
  if (kind == VALUE_REAL) {
    bool is_nan = isnan(lua_tonumber(L, -1));
    lua_pop(L, 1);
    return (Value){.real = is_nan ? NAN : item_number(L, list, i, name, -DBL_MAX, DBL_MAX)};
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
  return is_one_of(name, taken) || is_one_of(name, "node edge graph digraph subgraph strict");
}

// The name and the list are on top of the stack.
static Attribute take_attribute(lua_State *L, const char *key, size_t length, Value *values) {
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
  for (size_t i = 0; i < length; i++) values[i] = item_value(L, list, i, whole, kind);
  lua_pop(L, 1);
  return (Attribute){name, kind, values};
}

static int compare_names(const void *first, const void *second) {
  return strcmp(((const Attribute *)first)->name, ((const Attribute *)second)->name);
}

Attributes option_attributes(lua_State *L, int options, const char *key, size_t length) {
  if (!option_push(L, options, key)) return (Attributes){0};
  if (!lua_istable(L, -1)) raise_expected(L, -1, key, "a table of lists by name");
  size_t count = 0, used = 0;
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) count++;
  Attribute *items = push_scratch(L, count, sizeof *items);
  Value *values = push_scratch(L, count, length * sizeof *values);
  for (lua_pushnil(L); lua_next(L, -4); lua_pop(L, 1), used++)
    items[used] = take_attribute(L, key, length, values + used * length);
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
static bool fill_typed(lua_State *L, const Values *values, uint32_t list, size_t count,
                       char decimal) {
  bool is_typed = !values->lists[list].is_text;
  for (size_t i = 0; is_typed && i < count; i++) {
    const char *text = values_get(values, list, i);
    push_typed(L, is_gap(text) ? "NaN" : text, decimal);
    is_typed = lua_type(L, -1) != LUA_TSTRING &&
               lua_isboolean(L, -1) == spells_boolean(values_get(values, list, 0));
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
  return is_typed;
}

static void set_lists(lua_State *L, const char *key, const GraphDraft *draft, const Graph *graph) {
  bool of_nodes = *key == 'n';
  const Values *values = of_nodes ? &draft->node_values : &draft->edge_values;
  size_t count = of_nodes ? graph->size : graph_edge_count(graph);
  lua_newtable(L);
  for (uint32_t list = 0; list < values->names.count; list++) {
    if (of_nodes && !draft_is_further(draft, graph, list)) continue;
    push_free_name(L, names_at(&values->names, list), key);
    push_list(L, count, 0);
    if (!fill_typed(L, values, list, count, draft->decimal)) {
      for (size_t i = 0; i < count; i++) put_string(L, i, values_get(values, list, i));
    }
    lua_rawset(L, -3);
  }
  lua_setfield(L, -2, key);
}

void push_attributes(lua_State *L, const GraphDraft *draft, const Graph *graph) {
  lua_newtable(L);
  set_lists(L, "nodes", draft, graph);
  set_lists(L, "edges", draft, graph);
}
