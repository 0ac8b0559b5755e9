#include "format/rows.h"

#include <string.h>

#include "core/interrupt.h"
#include "format/number.h"
#include "format/tidy.h"

void rows_release(Rows *rows) {
  memory_free(rows->fields);
  text_release(&rows->storage);
}

static bool ends_line(char c) { return c == '\n' || c == '\r' || c == '\0'; }
static bool is_blank(char c) { return c == ' ' || c == '\t'; }

static bool ends_field(const Rows *rows, char c) {
  return c == rows->separator || ends_line(c) || (c == '\t' && rows->separator == ' ');
}

static void skip_blanks(Rows *rows) {
  char kept = rows->separator == '\t' ? '\t' : '\0';
  while (is_blank(*rows->next.at) && *rows->next.at != kept) rows->next.at++;
}

static void skip_line(Place *place) {
  while (!ends_line(*place->at)) place->at++;
  if (strncmp(place->at, "\r\r\n", 3) == 0) place->at++;  // as Python's csv may write on Windows
  if (*place->at) place->at += place->at[0] == '\r' && place->at[1] == '\n' ? 2 : 1;
  place->line++;
}

// A spreadsheet runs a cell that starts with one of these; an apostrophe before it stops that.
static bool looks_like_formula(const char *field) {
  field += strspn(field, "' ");
  return *field && strchr("=+-@\t\r", *field);
}

// Python writes a tuple or a dictionary with spaces inside it.
static const char *skip_brackets(const char *at) {
  if (*at != '(' && *at != '{') return at;
  const char *end = at + 1 + strcspn(at + 1, *at == '(' ? "()\r\n" : "{}\r\n");
  return *end == ')' || *end == '}' ? end : at;
}

static Status store_plain(Rows *rows) {
  const char *start = rows->next.at, *end = rows->separator == ' ' ? skip_brackets(start) : start;
  while (!ends_field(rows, *end)) end++;
  rows->next.at = end;
  while (end > start && is_blank(end[-1])) end--;
  if (end > start && (*start | end[-1]) & 0x80) trim_blanks(&start, &end);
  text_add_bytes(&rows->storage, start, (size_t)(end - start));
  return rows->storage.status;
}

// Pajek has no way to escape a quote. So a field goes on to the last of its line, or until one that
// is not paired within it ends a word, and the next starts one.
static const char *loose_end(const char *at) {
  const char *last = NULL;
  for (size_t open = 0; (at = strpbrk(at + 1, "\"\r\n")) && *at == '"'; last = at) {
    if (last && !open && is_blank(last[1]) && is_blank(at[-1])) break;
    if (last && open && !is_blank(last[-1])) open--;
    if (is_blank(at[-1]) && !is_blank(at[1])) open++;
  }
  return last;
}

static Status store_quoted(Rows *rows) {
  Place *place = &rows->next;
  const char *loose = rows->loose_quotes ? loose_end(place->at) : NULL;
  size_t opened = place->line;
  if (*++place->at == '\'' && looks_like_formula(place->at)) place->at++;
  for (bool is_doubled = true; is_doubled; place->at += 1 + is_doubled) {
    const char *start = place->at, *quote = loose ? loose : strchr(start, '"');
    if (!quote) return FAIL_AT(opened, "a quote is opened and never closed");
    while (place->at < quote) place_advance(place);
    is_doubled = !loose && quote[1] == '"';
    text_add_bytes(&rows->storage, start, (size_t)(quote - start) + is_doubled);
    TRY(rows->storage.status);
  }
  if (rows->separator != ' ') skip_blanks(rows);
  if (ends_field(rows, *place->at)) return STATUS_OK;
  return FAIL_AT(opened, "text follows a closing quote (a quote within quotes is \"\")");
}

bool is_spreadsheet_error(const char *at) {
  return is_among(at, strcspn(at, ",;|\t \r\n"), "#N/A #DIV/0! #VALUE! #REF! #NAME? #NUM! #NULL!");
}

static bool starts_comment(const char *at) {
  return *at == '%' || (*at == '#' && !is_spreadsheet_error(at));
}

static bool starts_remark(const Rows *rows) {
  const char *at = rows->next.at;
  return rows->sees_comments && at[0] == '#' && (is_blank(at[1]) || ends_line(at[1]));
}

// Moves past a separator, if the row has another field.
static bool find_field(Rows *rows) {
  if (ends_line(*rows->next.at)) return false;
  rows->next.at++;
  skip_blanks(rows);
  return rows->separator != ' ' || !starts_remark(rows);
}

static Status split_row(Rows *rows) {
  Text *storage = &rows->storage;
  storage->size = rows->cells = 0;
  do {
    if (rows->cells == MAX_COLUMNS)
      return FAIL_AT(rows->start.line, "over the limit of %d columns", MAX_COLUMNS);
    TRY(RESERVE(rows->fields, rows->field_capacity, rows->cells + 1));
    Field *field = &rows->fields[rows->cells++];
    *field = (Field){.quoted = *rows->next.at == '"' && !rows->is_comment, .offset = storage->size};
    TRY(field->quoted ? store_quoted(rows) : store_plain(rows));
    if (storage->size++ > field->offset) rows->count = rows->cells;  // keeps its zero byte
  } while (find_field(rows));
  if (rows->cells == 1 && rows->fields[0].quoted) rows->count = 1;
  for (Field *field = rows->fields; field < rows->fields + rows->count; field++)
    field->text = storage->bytes + field->offset;  // only now has it stopped moving
  return STATUS_OK;
}

Status rows_next(Rows *rows) {
  rows->blank_lines.count = rows->empty_rows.count = 0;
  for (rows->count = 0; !rows->count && *rows->next.at; skip_line(&rows->next)) {
    TRY(interrupt_poll(rows->next.line));
    if (*rows->next.at == '\xEF' && strncmp(rows->next.at, "\xEF\xBB\xBF", 3) == 0)
      rows->next.at += 3;  // the byte order mark of a file that was joined on
    rows->start = rows->next;
    skip_blanks(rows);
    rows->is_comment = rows->sees_comments && starts_comment(rows->next.at);
    if (rows->is_comment) {
      rows->next.at++;
      skip_blanks(rows);
    }
    TRY(split_row(rows));
    if (rows->count || rows->is_comment) continue;
    Skipped *skipped =
        rows->cells > 1 && rows->separator != ' ' ? &rows->empty_rows : &rows->blank_lines;
    if (!skipped->count++) skipped->first_line = rows->start.line;
  }
  return STATUS_OK;
}

Status rows_next_data(Rows *rows) {
  do TRY(rows_next(rows));
  while (rows->count && rows->is_comment);
  return STATUS_OK;
}

static bool has_outer_blank(const char *field) {
  const char *start = field, *end = field + strlen(field);
  trim_blanks(&start, &end);
  return start != field || *end;
}

void text_add_field(Text *text, const char *field, bool always_quote) {
  bool guarded = looks_like_formula(field) && !(*field == '-' && is_number(field, '.'));
  if (!always_quote && !guarded && !strchr("#%({[<*", *field) && !strpbrk(field, ",;|\t \"\r\n") &&
      !has_outer_blank(field)) {
    text_add(text, field);
    return;
  }
  text_add(text, guarded ? "\"'" : "\"");
  for (const char *quote; (quote = strchr(field, '"')); field = quote + 1) {
    text_add_bytes(text, field, (size_t)(quote - field));
    text_add(text, "\"\"");
  }
  text_add(text, field);
  text_add(text, "\"");
}

Status rows_integer(const Rows *rows, size_t column, const char *what, long long low,
                    long long high, long long *value) {
  const char *text = rows_field(rows, column).text;
  if (integer_parse(text, value) && *value >= low && *value <= high) return STATUS_OK;
  return FAIL_AT(rows->start.line, "%s must be a whole number from %lld to %lld, not '%.60s'", what,
                 low, high, text);
}
