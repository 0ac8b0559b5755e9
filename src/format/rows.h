// Delimited text, split into rows and fields: RFC 4180, with any line end, blank rows and comments.
// format/table.h finds the separator and the header.
#pragma once

#include "format/text.h"

enum { MAX_COLUMNS = 1 << 20 };

typedef struct {
  const char *text;  // without its quotes, or the spaces around it
  bool quoted;
  size_t offset;  // of the text, in the row's storage
} Field;

typedef struct {
  size_t count, first_line;
} Skipped;

typedef struct {
  char separator;      // a space stands for any run of spaces and tabs
  bool sees_comments;  // whether a line that starts with # or % is a comment
  bool loose_quotes;   // whether quotes stand within quotes as they are
  Place next;

  // The latest row, until the next is read.
  Place start;
  bool is_comment;  // then its fields are those after the mark
  Field *fields;
  size_t count;                     // up to the last field that is not empty; a lone "" counts
  size_t cells;                     // with the empty ones after that
  Skipped blank_lines, empty_rows;  // just above it; an empty row has separators and nothing else

  size_t field_capacity;
  Text storage;
} Rows;

void rows_release(Rows *rows);

// Moves to the next row that is not blank. At the end, `count` is 0.
Status rows_next(Rows *rows);
Status rows_next_data(Rows *rows);  // passes over comments too

// A row's fields go on, empty, for ever.
static inline Field rows_field(const Rows *rows, size_t column) {
  return column < rows->count ? rows->fields[column] : (Field){.text = ""};
}

// A field of the latest row. `what` names it in the message.
Status rows_integer(const Rows *rows, size_t column, const char *what, long long low,
                    long long high, long long *value);

static inline bool rows_field_is(const Rows *rows, size_t column, const char *words) {
  return is_one_of(rows_field(rows, column).text, words);
}

// Such as #N/A and #DIV/0!, which start a row and no comment.
bool is_spreadsheet_error(const char *at);

static inline bool is_gap(const char *text) {
  return !*text || is_one_of(text, "NA N/A NaN null None");
}

// Adds a field that rows_next reads back as it is, and that no spreadsheet takes for a formula.
void text_add_field(Text *text, const char *field, bool always_quote);
