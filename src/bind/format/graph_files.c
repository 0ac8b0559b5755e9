// dgca.graph.read and graph:write.
#include "bind/format/attributes.h"
#include "bind/format/csv.h"
#include "bind/graph/graph.h"
#include "format/graph_file.h"

static const Format *option_format(lua_State *L, int options, const char *path, const Text *text) {
  const char *names[MAX_FORMATS];
  for (size_t i = 0; i < MAX_FORMATS; i++) names[i] = formats[i].name;
  int chosen = option_choice(L, options, "format", -1, names);
  if (chosen >= 0) return &formats[chosen];
  const Format *format;
  check(L, blame_file(format_of_path(path, text, &format), text ? "read" : "write", path));
  return format;
}

// These leave the option on the stack, which keeps its text alive.

static const char *option_string(lua_State *L, int options, const char *key) {
  return option_push(L, options, key) ? value_string(L, -1, key) : NULL;
}

static Column option_column(lua_State *L, int options, const char *key, bool has_columns) {
  if (!option_push(L, options, key)) return (Column){.index = NO_COLUMN};
  return value_column(L, -1, key, has_columns);
}

static void require_trait(lua_State *L, int options, const Format *format, unsigned trait,
                          const char *const *keys) {
  for (; *keys && !(format->traits & trait); keys++) {
    if (option_push(L, options, *keys))
      raise_error(L, "option '%s' does not apply to the format \"%s\"", *keys, format->name);
  }
}

static void take_labels(lua_State *L, ReadOptions *options) {
  if (!option_push(L, 2, "labels")) return;
  int labels = lua_gettop(L);
  if (!lua_istable(L, labels)) raise_expected(L, labels, "labels", "{ row = , column = }");
  options_check(L, labels, NAMES("row", "column"));
  options->label_row = (size_t)option_integer(L, labels, "row", 1, 1, INT32_MAX);
  options->label_column = (size_t)option_integer(L, labels, "column", 1, 1, INT32_MAX);
}

static void take_weighing(lua_State *L, ReadOptions *options) {
  options->threshold = option_number(L, 2, "threshold", -1, 0, DBL_MAX);
  options->repeats = (Repeats)(1 + option_choice(L, 2, "repeats", -1, NAMES("sum", "first")));
  options->keeps_values = option_boolean(L, 2, "values", false);
  options->weighs = options->threshold >= 0 || options->repeats == REPEATS_SUM;
  if (column_is_given(options->weight) && !options->weighs && !options->keeps_values)
    raise_error(L, "'weight' says what 'threshold' tests, so it needs that option too");
  options->weighs |= column_is_given(options->weight);
}

static void take_options(lua_State *L, bool has_columns, ReadOptions *options) {
  luaL_checkstack(L, LUA_MINSTACK, NULL);
  options->first_state = (int)option_integer(L, 2, "first_state", -1, 0, 1);
  options->directed = option_said(L, 2, "directed");
  options->totals = option_said(L, 2, "totals");
  options->dialect = option_dialect(L, 2);
  options->names = option_string(L, 2, "names");
  options->states = option_string(L, 2, "states");
  options->ends[0] = option_column(L, 2, "from", has_columns);
  options->ends[1] = option_column(L, 2, "to", has_columns);
  options->weight = option_column(L, 2, "weight", has_columns);
  take_labels(L, options);
  take_weighing(L, options);
  option_filters(L, 2, has_columns, options);
}

static int graph_read(lua_State *L) {
  const char *path = value_string(L, 1, "path");
  options_check(L, 2,
                NAMES("format", "directed", "names", "states", "first_state", "from", "to",
                      "threshold", "weight", "where", "repeats", "values", "labels", "totals",
                      "header", "separator", "decimal", "comments"));
  Text *text = push_text(L);
  check(L, text_read(path, text));
  const Format *format = option_format(L, 2, path, text);
  require_trait(L, 2, format, HOLDS_NODE_VALUES, NAMES("names", "states", "first_state"));
  require_trait(L, 2, format, HOLDS_EDGE_NUMBER, NAMES("threshold", "weight", "where", "repeats"));
  require_trait(L, 2, format, IS_TABLE,
                NAMES("header", "separator", "decimal", "comments", "totals"));
  require_trait(L, 2, format, HAS_ENDS, NAMES("from", "to"));
  require_trait(L, 2, format, IS_MATRIX, NAMES("labels"));
  GraphDraft *draft = push_temporary(L, sizeof *draft, draft_release);
  take_options(L, format->traits & IS_EDGE_LIST, &draft->options);
  Graph **graph = new_graph(L);
  check(L, blame_file(graph_parse(text, format, draft, graph), "read", path));
  if (draft->options.keeps_values) push_attributes(L, draft, *graph);
  return 1 + draft->options.keeps_values;
}

static int graph_write(lua_State *L) {
  const Graph *graph = check_graph(L, 1);
  const char *path = value_string(L, 2, "path");
  options_check(L, 3, NAMES("format", "lossy", "nodes", "edges"));
  const Format *format = option_format(L, 3, path, NULL);
  size_t node_count = graph->size, edge_count = graph_edge_count(graph);
  Printing printing = {.lossy = option_boolean(L, 3, "lossy", false), .text = push_text(L)};
  printing.nodes = option_attributes(L, 3, "nodes", node_count);
  printing.edges = option_attributes(L, 3, "edges", edge_count);
  printing.graph = check_graph(L, 1);
  check(L, blame_file(graph_print(printing, format, path), "write", path));
  check(L, text_write(path, printing.text));
  return 0;
}

void bind_format(lua_State *L) {
  library_add(L, "dgca.graph", (luaL_Reg[]){{"read", graph_read}, {0}});
  object_extend(L, &graph_type, (luaL_Reg[]){{"write", graph_write}, {0}});
}
