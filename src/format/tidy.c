#include "format/tidy.h"

#include <math.h>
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
static Status tidy_number(const char **name, char decimal, Text *room) {
  double number;
  const char *exponent = strpbrk(*name, "eE");
  if (exponent ? exponent[1] != '+' : !strchr(*name, decimal)) return STATUS_OK;
  if (!number_parse(*name, decimal, &number) || number != floor(number) || fabs(number) >= 0x1p53)
    return STATUS_OK;
  room->size = 0;
  text_add_integer(room, (long long)number);
  *name = room->bytes;
  return room->status;
}

Status tidy_name(const char **name, char decimal, Text *room) {
  const char *at = *name, *end = at + strlen(at);
  trim_blanks(&at, &end);
  TRY(text_set(room, "", 0));
  for (bool follows_high = false; at < end;) {
    const Blank *blank = blank_at(at, follows_high);
    text_add_bytes(room, blank ? blank->plain : at, blank ? strlen(blank->plain) : 1);
    follows_high = !blank && *at & 0x80;
    at += blank ? strlen(blank->bytes) : 1;
  }
  *name = room->bytes;
  return room->status ? room->status : tidy_number(name, decimal, room);
}
