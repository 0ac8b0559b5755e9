#include "format/number.h"

#include <errno.h>
#include <langinfo.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *skip_sign(const char *text) { return text + (*text == '-' || *text == '+'); }

bool number_parse(const char *text, char decimal, double *value) {
  char local[400], *end;  // room for any double written out in full
  size_t length = strspn(text, decimal == ',' ? "0123456789,eE+-" : "0123456789.eE+-");
  const char *word = skip_sign(text);
  if (text[length] && !is_among(word, strnlen(word, 9), "inf infinity nan")) return false;
  if (!*text || length >= sizeof local) return false;
  memcpy(local, text, strlen(text) + 1);
  char *point = strchr(local, decimal);
  if (point) *point = *nl_langinfo(RADIXCHAR);
  *value = strtod(local, &end);
  return !*end;
}

bool integer_parse(const char *text, long long *value) {
  const char *digits = skip_sign(text);
  if (!*digits || digits[strspn(digits, "0123456789")]) return false;
  errno = 0;
  *value = strtoll(text, NULL, 10);
  return errno == 0;
}

// Several times faster than printf, which would take most of the time of writing a graph.
void text_add_integer(Text *text, long long value) {
  char digits[24], *start = digits + sizeof digits;
  unsigned long long rest = value < 0 ? -(unsigned long long)value : (unsigned long long)value;
  do *--start = (char)('0' + rest % 10);
  while (rest /= 10);
  if (value < 0) *--start = '-';
  text_add_bytes(text, start, (size_t)(digits + sizeof digits - start));
}

void text_add_number(Text *text, double value, bool needs_point) {
  if (!isfinite(value)) {
    text_add(text, isnan(value) ? "NaN" : value > 0 ? "Inf" : "-Inf");
    return;
  }
  char digits[32];
  for (int precision = 15; precision <= 17; precision++) {
    snprintf(digits, sizeof digits, "%.*g", precision, value);
    if (precision == 17 || strtod(digits, NULL) == value) break;
  }
  char *point = strchr(digits, *nl_langinfo(RADIXCHAR));
  if (point) *point = '.';
  const char *exponent = digits + strcspn(digits, "e");
  text_add_bytes(text, digits, (size_t)(exponent - digits));
  if (!point && (needs_point || !*exponent)) text_add(text, ".0");
  text_add(text, exponent);
}
