// Finding a table's header, and columns by their names.
#include <ctype.h>
#include <string.h>

#include "format/number.h"
#include "format/table.h"

static int folded(char c) { return c == '_' ? ' ' : tolower((unsigned char)c); }

static bool names_alike(const char *a, const char *b) {
  for (; *a && folded(*a) == folded(*b); a++) b++;
  return !*a && !*b;
}

static size_t find_name(const Rows *row, const char *name) {
  size_t alike = NO_COLUMN;
  for (size_t i = 0; i < row->count; i++) {
    if (strcmp(row->fields[i].text, name) == 0) return i;
    if (alike == NO_COLUMN && names_alike(row->fields[i].text, name)) alike = i;
  }
  return alike;
}

size_t table_column(const Table *table, const char *name) {
  size_t column = find_name(&table->header, name);
  return column == NO_COLUMN ? column : column + table->has_row_names;
}

const char *table_column_name(const Table *table, size_t column) {
  return rows_field(&table->header, column - table->has_row_names).text;
}

bool table_is_unnamed(const Table *table, size_t column) {
  const char *name = table_column_name(table, column);
  return table->header.count && (!*name || strncmp(name, "Unnamed: ", 9) == 0);
}

// Ends a search: the row in `header` is the header, or there is none.
static Status settle_header(Table *table, bool found) {
  Rows *header = &table->header, *rows = &table->rows;
  if (found) {
    table->body = rows->next = header->next;
    TRY(rows_next_data(rows));
    table->has_row_names =
        rows->count == header->count + 1 && header->fields[0].quoted && rows->fields[0].quoted;
    table->width = header->count + table->has_row_names;
  } else {
    header->count = 0;
  }
  rows->next = table->body;
  return STATUS_OK;
}

// NumPy and others put the header in a comment. It must be the last, and as wide as the rows.
static Status find_in_comment(Table *table, HeaderTest *test, bool *found) {
  Rows *row = &table->header;
  Place comment = {0};
  for (row->next = table->top;; comment = row->start) {
    TRY(rows_next(row));
    if (!row->count || !row->is_comment) break;
  }
  size_t width = row->count;
  if (!comment.at || (width && test(table))) return STATUS_OK;
  row->next = comment;
  TRY(rows_next(row));
  *found = (!width || row->count == width) && test(table);
  return STATUS_OK;
}

Status table_find_header(Table *table, HeaderTest *test) {
  enum { MOST_TITLE_ROWS = 4 };  // that are as wide as the table
  Rows *row = &table->header;
  bool found = false;
  if (row->count || table->dialect.header == SAID_NO) return STATUS_OK;
  TRY(find_in_comment(table, test, &found));
  if (!found) row->next = table->top;
  for (size_t seen = 0, full_rows = 0, below_full = 0; !found && seen < SAMPLE_ROWS; seen++) {
    TRY(rows_next_data(row));
    if (!row->count) break;
    found = test(table);
    bool may_cut_data = row->start.line == below_full || full_rows > MOST_TITLE_ROWS;
    if (found && may_cut_data && table->dialect.header == UNSAID) {
      return FAIL_AT(row->start.line,
                     "this may be the header, but the rows above it look like data; give header = "
                     "true to leave them out, or header = false");
    }
    if (row->count != table->width || (row->count == 1 && !count_numbers(row, 0))) continue;
    full_rows++;
    below_full = row->next.line;
  }
  return settle_header(table, found);
}

static bool is_title(const Table *table, const Rows *row) {
  bool has_spaces = row->separator == ' ';
  // R leaves out the name of its column of row names, and quotes the rest.
  if (row->count + 1 == table->width && row->fields[0].quoted && (row->count > 1 || has_spaces))
    return false;
  return (has_spaces ? row->count != table->width : row->count < table->width) &&
         count_numbers(row, 0) < row->count;
}

// A title needs a header below it: otherwise it may be a damaged row, and is left to be read.
Status table_take_first_row(Table *table, HeaderTest *test) {
  Rows *row = &table->header;
  if (row->count || table->dialect.header == SAID_NO) return STATUS_OK;
  row->next = table->top;
  do TRY(rows_next_data(row));
  while (row->count && table->width && is_title(table, row));
  return settle_header(table, row->count && (table->dialect.header == SAID_YES || test(table)));
}

// pandas' columns of fractions have a point in every row, so bare digits above them stand out.
Status table_doubt_counting_row(Table *table) {
  Rows *row = &table->rows;
  if (!table_assumes_no_header(table)) return STATUS_OK;
  TRY(rows_next_data(row));
  size_t line = row->start.line;
  bool may_be_header = counts_from_zero(row, 0);
  if (may_be_header) TRY(rows_next_data(row));
  for (size_t i = 0; i < row->count; i++)
    may_be_header &= !integer_parse(row->fields[i].text, &(long long){0});
  row->next = table->body;
  if (!may_be_header || !row->count) return STATUS_OK;
  return FAIL_AT(line, MAY_BE_PANDAS_HEADER);
}

static bool holds_names(Table *table) {
  for (size_t i = 0; i < table->chosen_count; i++) {
    const char *name = table->chosen[i].name;
    if (name && find_name(&table->header, name) == NO_COLUMN) return false;
  }
  return true;
}

bool holds_text(Table *table) { return count_numbers(&table->header, 0) < table->header.count; }

static Status refuse_name(const Table *table, const char *name) {
  if (!table->header.count)
    return FAIL(STATUS_INVALID, "no column is named '%s': there is no header", name);
  SCOPED_TEXT names = {0};
  for (size_t i = 0; i < table->header.count && i < 20; i++)
    text_format(&names, "%s'%.30s'", i ? ", " : "", table->header.fields[i].text);
  TRY(names.status);
  return FAIL_AT(table->header.start.line, "no column is named '%s'; there are %s", name,
                 names.bytes);
}

static Status place_column(const Table *table, Column *column) {
  column->index = table_column(table, column->name);
  if (column->index == NO_COLUMN) return refuse_name(table, column->name);
  const char *name = table_column_name(table, column->index);
  for (size_t i = column->index + 1; i < table->width; i++) {
    if (strcmp(table_column_name(table, i), name) == 0)
      return FAIL_AT(table->header.start.line, "two columns are named '%.60s'", name);
  }
  return STATUS_OK;
}

Status table_place_columns(Table *table, Column *columns, size_t count) {
  table->chosen = columns, table->chosen_count = count;
  for (size_t i = 0; i < count; i++) {
    if (!columns[i].name) continue;
    TRY(table_find_header(table, holds_names));
    TRY(table_take_first_row(table, holds_text));  // to say which names there are
    TRY(place_column(table, &columns[i]));
  }
  return STATUS_OK;
}
