// Numbers in text, whatever the locale.
#pragma once

#include <stdbool.h>
#include <string.h>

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

// Digits enough to read back exactly, and always as a float. Inf and NaN as R and pandas read them.
void text_add_number(Text *text, double value);

static inline bool is_zero(const char *text) {
  return !text[strspn(text, "0.,-")] && strchr(text, '0');
}
