#include "bind/format/csv.h"

#include <string.h>
#include <strings.h>
#include <time.h>

#include "bind/support/object.h"
#include "format/graph_file.h"
#include "format/number.h"

typedef struct {
  const char *path;
  Text text;
  Table table;
  Column *columns;
  size_t count;  // of columns
  size_t first;  // without `columns`, the first that is read
  bool skips_empty;
} Sheet;

static void sheet_release(void *object) {
  Sheet *sheet = object;
  text_release(&sheet->text);
  table_release(&sheet->table);
}

static void release_text(void *text) { text_release(text); }

Text *push_text(lua_State *L) { return push_temporary(L, sizeof(Text), release_text); }

static void check_sheet(lua_State *L, const Sheet *sheet, Status status) {
  check(L, blame_file(status, "read", sheet->path));
}

Said option_said(lua_State *L, int options, const char *key) {
  if (!option_push(L, options, key)) return UNSAID;
  lua_pop(L, 1);
  return option_boolean(L, options, key, false) ? SAID_YES : SAID_NO;
}

static char option_mark(lua_State *L, int options, const char *key, const char *const *marks) {
  int choice = option_choice(L, options, key, -1, marks);
  if (choice < 0) return 0;
  return marks[choice][0];
}

Dialect option_dialect(lua_State *L, int options) {
  return (Dialect){
      .separator = option_mark(L, options, "separator", NAMES(",", ";", "\t", "|", " ")),
      .decimal = option_mark(L, options, "decimal", NAMES(".", ",")),
      .header = option_said(L, options, "header"),
      .comments = option_said(L, options, "comments")};
}

Column value_column(lua_State *L, int index, const char *name, bool has_columns) {
  if (lua_type(L, index) == LUA_TSTRING || !has_columns)
    return (Column){.name = value_string(L, index, name)};
  if (lua_type(L, index) != LUA_TNUMBER) raise_expected(L, index, name, "a name or a number");
  return (Column){.index = (size_t)value_integer(L, index, name, 1, INT32_MAX) - 1};
}

// Leaves the list and the scratch on the stack.
static void take_columns(lua_State *L, Sheet *sheet) {
  if (!option_push(L, 2, "columns")) return;
  sheet->count = value_list(L, -1, "columns");
  if (!sheet->count) raise_error(L, "'columns' must list at least one column");
  sheet->columns = push_scratch(L, sheet->count, sizeof *sheet->columns);
  for (size_t i = 0; i < sheet->count; i++) {
    lua_rawgeti(L, -2, (lua_Integer)i + 1);
    sheet->columns[i] = value_column(L, -1, "columns[...]", true);
    lua_pop(L, 1);
  }
}

// pandas heads an index with nothing, and columns with no names with 0, 1, 2.
static bool heads_all_numbers(Table *table) {
  const Rows *row = &table->header;
  return (table_has_index(table) && counts_from_zero(row, 1)) || !count_numbers(row, 0);
}

// The columns that are not chosen may hold anything.
static bool heads_chosen_numbers(Table *table) {
  for (size_t i = 0; i < table->chosen_count; i++) {
    if (is_any_number(rows_field(&table->header, table->chosen[i].index).text))
      return heads_all_numbers(table);
  }
  return table->chosen_count || heads_all_numbers(table);
}

static Sheet *open_sheet(lua_State *L, HeaderTest *is_header) {
  const char *path = value_string(L, 1, "path");
  options_check(
      L, 2, NAMES("columns", "header", "separator", "decimal", "comments", "index", "skip_empty"));
  Dialect dialect = option_dialect(L, 2);
  bool keeps_index = option_boolean(L, 2, "index", true);
  Sheet *sheet = push_temporary(L, sizeof *sheet, sheet_release);
  Table *table = &sheet->table;
  sheet->path = path;
  sheet->skips_empty = option_boolean(L, 2, "skip_empty", false);
  take_columns(L, sheet);
  check(L, text_read(path, &sheet->text));
  check_sheet(L, sheet, table_decode(&sheet->text));
  check_sheet(L, sheet, table_open(table, &sheet->text, dialect));
  check_sheet(L, sheet, table_place_columns(table, sheet->columns, sheet->count));
  check_sheet(L, sheet, table_take_first_row(table, is_header));
  check_sheet(L, sheet, table_doubt_counting_row(table));
  sheet->first = !keeps_index && table->width > 1 && table_has_index(table);
  return sheet;
}

static size_t column_count(const Sheet *sheet) {
  return sheet->columns ? sheet->count : sheet->table.width - sheet->first;
}

static size_t column_index(const Sheet *sheet, size_t i) {
  return sheet->columns ? sheet->columns[i].index : sheet->first + i;
}

// As the caller spelt it.
static const char *column_name(const Sheet *sheet, size_t i) {
  if (sheet->columns && sheet->columns[i].name) return sheet->columns[i].name;
  return table_column_name(&sheet->table, column_index(sheet, i));
}

static void push_header(lua_State *L, const Sheet *sheet) {
  if (!sheet->table.header.count) {
    lua_pushnil(L);
    return;
  }
  push_list(L, column_count(sheet), 0);
  for (size_t i = 0; i < column_count(sheet); i++) put_string(L, i, column_name(sheet, i));
}

// Returns the rows and the header, which `push_row` finds at -2. Empty rows are empty tables,
// if they are allowed.
static int push_rows(lua_State *L, Sheet *sheet, void (*push_row)(lua_State *, const Sheet *),
                     bool allows_empty) {
  enum { ROW_BYTES = 80, CELL_BYTES = 32 };
  double bytes = 0;
  push_header(L, sheet);
  lua_newtable(L);
  for (lua_Integer row = 1;;) {
    check_sheet(L, sheet, table_next(&sheet->table));
    if (!sheet->table.rows.count) break;
    if (sheet->skips_empty && sheet->table.rows.count == 1 && !*sheet->table.rows.fields[0].text)
      continue;
    Skipped gap = sheet->skips_empty ? (Skipped){0} : sheet->table.gap;
    if (gap.count && !allows_empty) {
      check_sheet(L, sheet,
                  FAIL_AT(gap.first_line,
                          "this row is empty, and leaving it out would shift the "
                          "rest; fill it in, or give skip_empty = true"));
    }
    bytes += ROW_BYTES * (1.0 + (double)gap.count) + CELL_BYTES * (double)sheet->table.rows.count;
    check(L, memory_check(bytes));
    for (; gap.count; gap.count--) {
      lua_newtable(L);
      lua_rawseti(L, -2, row++);
    }
    push_row(L, sheet);
    lua_rawseti(L, -2, row++);
  }
  lua_insert(L, -2);
  return 2;
}

static void check_row(lua_State *L, const Sheet *sheet) {
  const Table *table = &sheet->table;
  if (!sheet->columns && table->rows.count > table->width) {
    check_sheet(L, sheet,
                FAIL_AT(table->rows.start.line, "%zu fields, but most rows have %zu",
                        table->rows.count, table->width));
  }
  check_sheet(L, sheet, table_refuse_total(table));
}

static void push_number_row(lua_State *L, const Sheet *sheet) {
  const Table *table = &sheet->table;
  check_row(L, sheet);
  push_list(L, column_count(sheet), 0);
  for (size_t i = 0; i < column_count(sheet); i++) {
    double value = 0;
    check_sheet(L, sheet, table_number(table, column_index(sheet, i), &value));
    put_number(L, i, value);
  }
}

static int csv_numbers(lua_State *L) {
  Sheet *sheet = open_sheet(L, heads_chosen_numbers);
  return push_rows(L, sheet, push_number_row, false);
}

bool spells_missing(const char *text) { return !*text || strcmp(text, "NA") == 0; }
bool spells_boolean(const char *text) {
  return strcasecmp(text, "true") == 0 || strcasecmp(text, "false") == 0;
}

void push_typed(lua_State *L, const char *text, char decimal) {
  long long integer;
  double number;
  if (spells_missing(text)) {
    lua_pushnil(L);
  } else if (spells_boolean(text)) {
    lua_pushboolean(L, strcasecmp(text, "true") == 0);
  } else if (has_leading_zero(text) || !number_parse(text, decimal, &number)) {
    lua_pushstring(L, text);
  } else if (integer_parse(text, &integer)) {
    lua_pushinteger(L, integer);
  } else {
    lua_pushnumber(L, number);
  }
}

// A column with no name goes by its number.
static void push_key(lua_State *L, int header, size_t i) {
  if (lua_istable(L, header)) {
    lua_rawgeti(L, header, (lua_Integer)i + 1);
    if (lua_rawlen(L, -1)) return;
    lua_pop(L, 1);
  }
  lua_pushinteger(L, (lua_Integer)i + 1);
}

static void push_keyed_row(lua_State *L, const Sheet *sheet) {
  const Table *table = &sheet->table;
  int header = lua_absindex(L, -2),
      count = (int)(sheet->columns ? sheet->count : table->rows.count - sheet->first);
  bool named = table->header.count > 0;
  lua_createtable(L, named ? 0 : count, named ? count : 0);
  for (size_t i = 0; i < (size_t)count; i++) {
    push_key(L, header, i);
    const char *text = rows_field(&table->rows, column_index(sheet, i)).text;
    if (table_marks_text(table, &table->rows, column_index(sheet, i))) {
      lua_pushstring(L, text);
    } else {
      push_typed(L, text, table->dialect.decimal);
    }
    lua_rawset(L, -3);
  }
}

static Status refuse_repeated_names(const Sheet *sheet) {
  SCOPED_BY(names_release) Names names = {0};
  for (size_t i = 0; sheet->table.header.count && i < column_count(sheet); i++) {
    const char *name = column_name(sheet, i);
    if (*name && names_find(&names, name) != NO_NODE)
      return FAIL_AT(sheet->table.header.start.line, "two columns are named '%.60s'", name);
    TRY(names_add(&names, name, &(uint32_t){0}));
  }
  return STATUS_OK;
}

static int csv_read(lua_State *L) {
  Sheet *sheet = open_sheet(L, holds_text);
  check_sheet(L, sheet, refuse_repeated_names(sheet));
  return push_rows(L, sheet, push_keyed_row, true);
}

static void push_lined_row(lua_State *L, const Sheet *sheet) {
  const Table *table = &sheet->table;
  check_row(L, sheet);
  push_list(L, table->width, 0);
  for (size_t i = 0; i < table->width; i++) {
    const char *text = rows_field(&table->rows, i).text;
    double number;
    if (number_parse(text, table->dialect.decimal, &number)) {
      put_number(L, i, number);
    } else {
      put_string(L, i, text);
    }
  }
  set_integer(L, "line", (lua_Integer)table->rows.start.line);
}

// dgca.internal.format.read_cells, in lua/dgca/format/steps.lua
static int read_cells(lua_State *L) {
  Sheet *sheet = open_sheet(L, heads_all_numbers);  // a chosen date is no number either
  push_list(L, column_count(sheet), 0);
  for (size_t i = 0; i < column_count(sheet); i++)
    put_integer(L, i, (lua_Integer)column_index(sheet, i) + 1);
  lua_pushboolean(L, (int)sheet->first);
  sheet->columns = NULL, sheet->first = 0;
  return 2 + push_rows(L, sheet, push_lined_row, false);
}

// dgca.internal.format.parse_time, in lua/dgca/format/times.lua
static int parse_time(lua_State *L) {
  struct tm time = {.tm_mday = 1};
  const char *rest = strptime(value_string(L, 1, "text"), value_string(L, 2, "format"), &time);
  if (!rest || *rest) return 0;
  long offset = time.tm_gmtoff;
  lua_pushinteger(L, timegm(&time) - offset);
  return 1;
}

void bind_csv(lua_State *L) {
  library_add(L, "dgca.csv", (luaL_Reg[]){{"read", csv_read}, {"numbers", csv_numbers}, {0}});
  library_add(L, "internal.format",
              (luaL_Reg[]){{"read_cells", read_cells}, {"parse_time", parse_time}, {0}});
}
