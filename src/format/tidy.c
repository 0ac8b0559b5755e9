#include "format/tidy.h"

#include <string.h>

#include "format/number.h"

typedef struct {
  const char *bytes, *plain;
} Blank;

// The byte A0 is a blank of its own only where it cannot be the rest of a character.
static const Blank *blank_at(const char *at, bool follows_high) {
  static const Blank blanks[] = {{" ", " "},      {"\t", "\t"},    {"\u00A0", " "}, {"\u2007", " "},
                                 {"\u2009", " "}, {"\u202F", " "}, {"\u3000", " "}, {"\u200B", ""},
                                 {"\u200E", ""},  {"\uFEFF", ""}};
  static const Blank windows_no_break = {"\xA0", " "};
  if (*at > ' ' && *at <= '~') return NULL;
  if (*at == '\xA0') return follows_high ? NULL : &windows_no_break;
  for (const Blank *blank = blanks; blank < blanks + sizeof blanks / sizeof *blanks; blank++) {
    if (*at == *blank->bytes && !strncmp(at, blank->bytes, strlen(blank->bytes))) return blank;
  }
  return NULL;
}

void trim_blanks(const char **start, const char **end) {
  const char *first = NULL, *last = *start;
  for (const char *at = *start; at < *end;) {
    const Blank *blank = blank_at(at, first && at == last && at[-1] & 0x80);
    if (!blank && !first) first = at;
    at += blank ? strlen(blank->bytes) : 1;
    if (!blank) last = at;
  }
  *start = first ? first : last;
  *end = last;
}

// An exponent needs its sign, since 2310009E13 is a gene.
static void tidy_number(Text *name, char decimal) {
  double number;
  const char *exponent = strpbrk(name->bytes, "eE");
  if (exponent ? exponent[1] != '+' : !strchr(name->bytes, decimal)) return;
  if (!number_parse(name->bytes, decimal, &number) || !is_whole(number)) return;
  name->size = 0;
  text_add_integer(name, (long long)number);
}

Status tidy_name(Text *name, char decimal) {
  const char *at = name->bytes, *end = at + name->size;
  trim_blanks(&at, &end);
  name->size = 0;
  for (bool follows_high = false; at < end;) {
    const Blank *blank = blank_at(at, follows_high);
    const char *plain = blank ? blank->plain : at;
    follows_high = !blank && *at & 0x80;
    if (*plain) name->bytes[name->size++] = *plain;
    at += blank ? strlen(blank->bytes) : 1;
  }
  name->bytes[name->size] = '\0';
  tidy_number(name, decimal);
  return name->status;
}
