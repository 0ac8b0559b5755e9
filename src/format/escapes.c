#include "format/escapes.h"

#include <libxml/HTMLparser.h>
#include <libxml/parserInternals.h>
#include <stdlib.h>
#include <string.h>

// Returns the length. libxml2's own encoder is deprecated from 2.14.
static int encode_utf8(int code, xmlChar bytes[4]) {
  int length = 1 + (code > 0x7f) + (code > 0x7ff) + (code > 0xffff);
  for (int i = length - 1; i > 0; i--, code >>= 6) bytes[i] = (xmlChar)(0x80 | (code & 0x3f));
  bytes[0] = (xmlChar)(length == 1 ? code : 0xff00 >> length | code);
  return length;
}

// libxml2 decodes some sequences that are not UTF-8, which then do not encode the same.
static bool is_spelling(const char *at, int length, int code) {
  xmlChar again[4];
  return encode_utf8(code, again) == length && memcmp(at, again, (size_t)length) == 0;
}

static bool needs_escape(Escaping escaping, const char *string, const char *at, int code) {
  if (code < ' ' || code == '"' || code == '\\') return true;
  if (escaping == ESCAPE_MARKUP) return code > '~' || strchr("&<>", code);
  return escaping == ESCAPE_LABEL &&
         ((code == '&' && strchr(at, ';')) || (code == '\'' && at == string));
}

Status text_add_escaped(Text *text, const char *string, Escaping escaping) {
  for (const char *at = string; *at;) {
    int length = (int)strnlen(at, 4), code = xmlGetUTF8Char((const xmlChar *)at, &length);
    if (!IS_CHAR(code) || !is_spelling(at, length, code))
      return FAIL(STATUS_INVALID, "'%.60s' has a control character or is not UTF-8", string);
    if (!needs_escape(escaping, string, at, code)) {
      text_add_bytes(text, at, (size_t)length);
    } else {
      text_format(text, escaping == ESCAPE_JSON ? "\\u%04x" : "&#%d;", code);
    }
    at += length;
  }
  return text->status;
}

// Newer versions of libxml2 deprecate this, but offer no other way to their table of names.
static long code_of_entity(const char *name) {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
  const htmlEntityDesc *entity = htmlEntityLookup((const xmlChar *)name);
#pragma GCC diagnostic pop
  return entity ? (long)entity->value : 0;
}

static long code_of_number(const char *digits) {
  char *end;
  long code = *digits == 'x' ? strtol(digits + 1, &end, 16) : strtol(digits, &end, 10);
  return *end ? 0 : code;
}

// Gives the length of the reference at `at`, or 0.
static size_t parse_reference(const char *at, const char *end, int *code) {
  char name[sizeof "#x0010FFFF"] = "";
  const char *stop =
      memchr(at, ';', end - at < (ptrdiff_t)sizeof name ? (size_t)(end - at) : sizeof name);
  if (!stop) return 0;
  memcpy(name, at + 1, (size_t)(stop - at - 1));
  long value = *name == '#' ? code_of_number(name + 1) : code_of_entity(name);
  if (!IS_CHAR(value)) return 0;
  *code = (int)value;
  return (size_t)(stop + 1 - at);
}

Status text_set_unescaped(Text *text, const char *escaped, size_t size, Escaping escaping) {
  const char *end = escaped + size;
  TRY(text_set(text, "", 0));
  for (const char *at = escaped; at < end;) {
    xmlChar character[4];
    int code = 0;
    size_t length = *at == '&' ? parse_reference(at, end, &code) : 0;
    if (escaping == ESCAPE_LABEL && *at == '\\' && at + 1 < end && at[1] == '"') at++;
    if (length) text_add_bytes(text, (char *)character, (size_t)encode_utf8(code, character));
    if (!length) text_add_bytes(text, at, 1);
    at += length ? length : 1;
  }
  return text->status;
}
