#include "format/table.h"

#include <string.h>

#include "format/number.h"
#include "format/tidy.h"

#define DECIMAL_HINT " (if a comma is the decimal mark, give decimal = \",\")"

void table_release(Table *table) {
  rows_release(&table->rows);
  rows_release(&table->header);
  text_release(&table->room);
}

// "#tag,3" among rows of two fields.
static bool may_be_data(const Table *table) {
  const Rows *rows = &table->rows;
  const char *mark = rows->start.at + strspn(rows->start.at, " \t");
  return table->dialect.comments == UNSAID && rows->count > 1 && rows->count == table->width &&
         !strchr(" \t#%", mark[1]);
}

static void widen_gap(Skipped *gap, Skipped more) {
  if (!gap->count) gap->first_line = more.first_line;
  gap->count += more.count;
}

Status table_next(Table *table) {
  Rows *rows = &table->rows;
  bool is_first = rows->next.at == table->body.at, in_body = table->header.count || !is_first;
  for (table->gap.count = 0;;) {
    TRY(rows_next(rows));
    if (in_body) widen_gap(&table->gap, rows->empty_rows);
    if (!is_first && table->width == 1) widen_gap(&table->gap, rows->blank_lines);
    if (!rows->count || !rows->is_comment) break;
    if (!in_body || !may_be_data(table)) continue;
    return FAIL_AT(rows->start.line,
                   "this may be a comment or a row; give comments = true or comments = false");
  }
  if (!table->header.count || rows->count <= table->width) return STATUS_OK;
  return FAIL_AT(rows->start.line, "%zu fields, but the header on line %zu has %zu%s", rows->count,
                 table->header.start.line, table->width,
                 table->width == 1 && rows->separator == ',' ? DECIMAL_HINT : "");
}

bool names_total(const char *name) {
  size_t first = strcspn(name, " _.");
  if (name[first] && is_among(name, first, "grand row col column")) name += first + 1;
  return is_one_of(name, "Total Totals Total: Sum All (all)");
}

Status table_refuse_total(const Table *table) {
  const Rows *row = &table->rows;
  const char *rest = row->next.at;
  if (!names_total(rows_field(row, 0).text) || table_marks_text(table, row, 0) ||
      rest[strspn(rest, ",;|\t \"\r\n")])
    return STATUS_OK;
  return FAIL_AT(
      row->start.line,
      "the last row looks like a total; delete it, or put its name in quotes if it is data");
}

Status table_number(const Table *table, size_t column, double *value) {
  const char *text = rows_field(&table->rows, column).text;
  size_t line = table->rows.start.line;
  if (number_parse(text, table->dialect.decimal, value)) return STATUS_OK;
  if (!*text) return FAIL_AT(line, "column %zu is empty, but must hold a number", column + 1);
  bool heads_fractions =
      table->rows.count == 1 && table->width == 2 && table->rows.separator == ',';
  const char *hint = is_number(text, ',') || heads_fractions ? DECIMAL_HINT
                     : is_number(text, '.')                  ? " (the others have a decimal comma)"
                                                             : "";
  return FAIL_AT(line, "column %zu holds '%.60s', which is not a number%s", column + 1, text, hint);
}

Status table_node_name(Table *table, const Rows *row, size_t column, const char **name) {
  *name = rows_field(row, column).text;
  char decimal = table->dialect.decimal;
  if (decimal == row->separator) decimal = '.';  // "1,0" is then more likely a place in a grid
  if (**name && (*name)[1] == decimal && strstr(*name, "E+1") &&
      !table_marks_text(table, row, column) && is_number(*name, decimal)) {
    return FAIL_AT(row->start.line,
                   "a spreadsheet has rounded the id '%.60s'; save its column as text", *name);
  }
  TRY(text_set(&table->room, *name, strlen(*name)));
  TRY(tidy_name(&table->room, decimal));
  *name = table->room.bytes;
  return STATUS_OK;
}

size_t count_numbers(const Rows *row, size_t first) {
  size_t numbers = 0;
  for (size_t i = first; i < row->count; i++) numbers += is_any_number(row->fields[i].text);
  return numbers;
}

bool counts_from_zero(const Rows *row, size_t first) {
  long long number;
  for (size_t i = first; i < row->count; i++) {
    if (!integer_parse(row->fields[i].text, &number) || (size_t)number != i - first) return false;
  }
  return row->count > first;
}
