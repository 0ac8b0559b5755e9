// A table in delimited text, as people and programs save one. Its first rows settle the separator,
// the decimal mark and the header; whatever stands above the header is a title.
#pragma once

#include <stdint.h>

#include "format/rows.h"

#define NO_COLUMN SIZE_MAX
enum { SAMPLE_ROWS = 200 };  // the first rows

typedef enum { UNSAID, SAID_NO, SAID_YES } Said;

// What the caller knows. Whatever is zero is worked out.
typedef struct {
  char separator, decimal;
  Said header, comments;
} Dialect;

typedef struct {
  const char *name;  // or NULL, to go by `index`
  size_t index;      // NO_COLUMN if neither is given
} Column;

static inline bool column_is_given(Column column) {
  return column.name || column.index != NO_COLUMN;
}

typedef struct {
  Rows rows;
  Dialect dialect;       // with the separator and the decimal mark filled in
  Rows header;           // its count is 0 if there is none
  size_t width;          // of the header, or else of most rows
  size_t height;         // its rows, for a HeaderTest, if its reader has counted them
  bool quotes_numbers;   // otherwise quotes mark text
  bool has_row_names;    // R writes them with no name above
  const Column *chosen;  // as table_place_columns was last given them
  size_t chosen_count;
  Place top, body;
  Skipped gap;  // empty rows just above the latest; in a table of one column, blank lines too
  Text room;
} Table;

void table_release(Table *table);

// `table` starts as {0}, and `text`, which is decoded, must outlive it. It has no header so far.
Status table_open(Table *table, const Text *text, Dialect dialect);

// Whether the row in `table->header` is the header. It may use `table->rows` to look further.
typedef bool HeaderTest(Table *table);

// These two do nothing once there is a header, and leave the table at the start of its body.

// Takes the first row that passes, among the first rows and the comment just above them.
Status table_find_header(Table *table, HeaderTest *test);

// Takes the first row of full width, if it passes or the caller said that there is a header.
Status table_take_first_row(Table *table, HeaderTest *test);

HeaderTest holds_text;  // in any column

// Whether none was found, and the caller has not said that there is none.
static inline bool table_assumes_no_header(const Table *table) {
  return !table->header.count && table->dialect.header == UNSAID;
}

#define MAY_BE_PANDAS_HEADER                                                                   \
  "this may be the header that pandas gives to columns with no names; give header = true, or " \
  "header = false if it is data"

// Fails if a table with no header starts with a row 0, 1, 2 that may be one after all.
Status table_doubt_counting_row(Table *table);

// Finds the row that holds the names among `columns`, if there are any, and gives them indices.
Status table_place_columns(Table *table, Column *columns, size_t count);

// Moves `rows` to the next row of data. At the end, its count is 0.
Status table_next(Table *table);

// Letter case, and spaces for underscores, count only where they tell two columns apart.
size_t table_column(const Table *table, const char *name);
const char *table_column_name(const Table *table, size_t column);  // "" if it has none

// Whether a column has no name in the header, as pandas' index and R's row names have none.
bool table_is_unnamed(const Table *table, size_t column);
static inline bool table_has_index(const Table *table) { return table_is_unnamed(table, 0); }

// Whether a field is in quotes, where numbers are not.
static inline bool table_marks_text(const Table *table, const Rows *row, size_t column) {
  return rows_field(row, column).quoted && !table->quotes_numbers;
}

bool names_total(const char *name);

// Fails if the latest row is the last, and sums up the others.
Status table_refuse_total(const Table *table);

// A number in the latest row.
Status table_number(const Table *table, size_t column, double *value);

// A field of `row` as a node's name, which lasts until the next call.
Status table_node_name(Table *table, const Rows *row, size_t column, const char **name);

// How many of a row's fields, from `first` on, are numbers with either decimal mark.
size_t count_numbers(const Rows *row, size_t first);

// Whether its fields from `first` on are 0, 1, 2 and so on, as pandas heads columns with no names.
bool counts_from_zero(const Rows *row, size_t first);

static inline bool may_head_columns(const Rows *row) {
  return !count_numbers(row, 0) || counts_from_zero(row, 0);
}
