// Numbers in text, whatever the locale.
#pragma once

#include <math.h>

#include "format/text.h"

// Whether all of `text` is a decimal number, an infinity or NaN. `decimal` is '.' or ','.
bool number_parse(const char *text, char decimal, double *value);

static inline bool is_number(const char *text, char decimal) {
  return number_parse(text, decimal, &(double){0});
}

static inline bool is_any_number(const char *text) {
  return is_number(text, '.') || is_number(text, ',');
}

// Whether all of `text` is a whole number, written with digits alone, that fits.
bool integer_parse(const char *text, long long *value);

void text_add_integer(Text *text, long long value);

// Digits enough to read back exactly, and always as a float: 1.0, and 1e-05 unless that too
// `needs_point`, as in GML. Inf and NaN as R and pandas read them.
void text_add_number(Text *text, double value, bool needs_point);

static inline bool is_whole(double value) { return value == floor(value) && fabs(value) < 0x1p53; }

// Such as 007, which is more likely a label.
static inline bool has_leading_zero(const char *text) { return *text == '0' && is_digit(text[1]); }

static inline bool is_zero(const char *text) {
  return !text[strspn(text, "0.,-")] && strchr(text, '0');
}
