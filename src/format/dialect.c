// How a table is written, as its first rows show it. docs/files.md states the rules.
#include <string.h>

#include "format/number.h"
#include "format/table.h"

#define SEPARATORS "\t;,| "  // in order of preference
enum { TAB, SEMICOLON, COMMA, BAR, SPACE, CANDIDATES };

// The first rows, as one separator splits them.
typedef struct {
  size_t rows, split;      // how many were seen, and how many have more than one field
  size_t width, agreeing;  // the commonest number of fields, and how many rows have it
  bool splits_last, has_bare_field, has_text;
  bool has_padded_last;  // some row ends in a field such as 05
  bool has_point, has_decimal_point, has_decimal_comma, has_other_comma, has_comma_number;
} Sample;

// "1,234" and "1.234" do not show which the decimal mark is.
static bool shows_decimal(const char *text, char mark) {
  const char *digits = text + (*text == '-'), *found = strchr(digits, mark);
  if (!found || !found[1] || !is_number(text, mark)) return false;
  return *digits == '0' || found - digits > 3 || strlen(found) != 4;
}

static void sample_field(Field field, Sample *sample) {
  const char *text = field.text;
  sample->has_bare_field |= *text && !field.quoted;
  sample->has_text |= *text && !is_number(text, '.');
  sample->has_point |= strchr(text, '.') && is_number(text, '.');
  sample->has_decimal_point |= shows_decimal(text, '.');
  sample->has_decimal_comma |=
      shows_decimal(text, ',') && !(field.quoted && sample->has_bare_field);
  sample->has_comma_number |= strchr(text, ',') && is_number(text, ',');
  sample->has_other_comma |= strchr(text, ',') && !is_number(text, ',');
}

// A mark within later quotes, or one of NetworkX's dictionaries or tuples, splits no row.
static bool cuts_field(const Rows *rows) {
  const char *first = rows->fields[0].text, *quote = strchr(first, '"');
  if (rows->separator == ' ' || rows->fields[0].quoted) return false;
  if (quote && quote[-1] == ' ' && !strchr(quote + 1, '"')) return true;
  return strstr(first, " {'") || (*first == '(' && !strchr(first, ')'));
}

static Status take_sample(Table *table, char separator, Sample *sample) {
  Rows *rows = &table->rows;
  size_t widths[SAMPLE_ROWS];
  *sample = (Sample){0};
  for (rows->next = table->top, rows->separator = separator; sample->rows < SAMPLE_ROWS;) {
    Status status = rows_next_data(rows);
    if (status == STATUS_INVALID) break;  // the wrong separator, or else reported when it is read
    if (status || !rows->count) return status;
    size_t width = widths[sample->rows++] = cuts_field(rows) ? 1 : rows->count, agreeing = 0;
    for (size_t i = 0; i < sample->rows; i++) agreeing += widths[i] == width;
    if (agreeing >= sample->agreeing) sample->agreeing = agreeing, sample->width = width;
    sample->split += sample->splits_last = width > 1;
    sample->has_padded_last |= has_leading_zero(rows->fields[rows->count - 1].text);
    for (size_t i = 0; i < rows->count; i++) sample_field(rows->fields[i], sample);
  }
  return STATUS_OK;
}

static bool is_even(const Sample *sample) { return sample->agreeing == sample->rows; }

// The mark that splits most rows. Spaces and bars are common in names, so they must do better.
static int choose(const Sample samples[CANDIDATES]) {
  const Sample *spaces = &samples[SPACE];
  int best = SPACE;
  for (int i = TAB; i <= COMMA; i++) {
    bool fits = samples[i].width > 1 || samples[i].splits_last;
    if (fits && (best == SPACE || samples[i].split > samples[best].split)) best = i;
  }
  size_t to_beat = best == SPACE && !is_even(spaces) ? 0 : samples[best].split;
  if (samples[BAR].width > 1 && samples[BAR].split > to_beat) return BAR;
  if (best == TAB && is_even(spaces) && spaces->split > samples[TAB].split) return SPACE;
  return best == SPACE && spaces->width == 1 ? COMMA : best;
}

// Whether commas split every row alike, and yet may be text or decimal marks: "a,b;c", "1 0,5" and
// "1,05". Or whether they are said to be decimal marks, and yet split "t,x".
static bool doubts_commas(const Sample samples[CANDIDATES], const Sample *commas, int best,
                          char decimal) {
  const Sample *spaces = &samples[SPACE];
  if (!is_even(commas) || commas->width < 2 || commas->split < samples[best].split) return false;
  if (best == SEMICOLON) return samples[best].has_other_comma;
  if (!samples[COMMA].rows)
    return commas->has_text && (best == COMMA || (best == SPACE && spaces->has_other_comma));
  if (best != COMMA || spaces->has_other_comma || spaces->agreeing != commas->rows) return false;
  return spaces->width > 1 ? spaces->has_decimal_comma : !decimal && commas->has_padded_last;
}

static Status find_separator(Table *table, Dialect *dialect) {
  Sample samples[CANDIDATES];
  for (int i = 0; i < CANDIDATES; i++) TRY(take_sample(table, SEPARATORS[i], &samples[i]));
  Sample commas = samples[COMMA];
  // A decimal comma separates too only in a file that quotes its fractions.
  bool is_decimal = dialect->decimal == ',' && !commas.has_comma_number;
  if (is_decimal) samples[COMMA] = (Sample){0};
  int best = choose(samples);
  dialect->separator = SEPARATORS[is_decimal && best == COMMA ? SEMICOLON : best];
  if (!doubts_commas(samples, &commas, best, dialect->decimal)) return STATUS_OK;
  return FAIL_AT(
      1, "commas may or may not separate the columns; give 'separator', or decimal = \",\"");
}

Status table_open(Table *table, const Text *text, Dialect dialect) {
  table->top = (Place){text->bytes, 1};
  if (strncmp(text->bytes, "sep=", 4) == 0 && strcspn(text->bytes, "\r\n") == 5) {  // for Excel
    if (!dialect.separator) dialect.separator = text->bytes[4];
    table->top.at += 5;
  }
  table->rows.sees_comments = table->header.sees_comments = dialect.comments != SAID_NO;
  if (!dialect.separator) TRY(find_separator(table, &dialect));
  Sample sample;
  TRY(take_sample(table, table->header.separator = dialect.separator, &sample));
  if (!dialect.decimal && dialect.separator == ';' && sample.has_point &&
      !sample.has_decimal_point && !sample.has_decimal_comma) {
    return FAIL(STATUS_INVALID,
                "among semicolons, the point in a number such as 1.200 may mark thousands; "
                "save it without them, or give decimal = \".\" if it marks decimals");
  }
  if (!dialect.decimal)
    dialect.decimal = sample.has_decimal_comma && !sample.has_decimal_point ? ',' : '.';
  table->dialect = dialect;
  table->quotes_numbers = !sample.has_bare_field || dialect.decimal == dialect.separator;
  table->width = sample.width;
  table->body = table->rows.next = table->top;
  return STATUS_OK;
}
