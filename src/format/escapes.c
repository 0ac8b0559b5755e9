#include "format/escapes.h"

#include <libxml/HTMLparser.h>
#include <libxml/parserInternals.h>
#include <stdlib.h>
#include <string.h>

// Returns the length. libxml2's own encoder is deprecated from 2.14.
static int encode_utf8(int code, xmlChar *bytes) {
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
static int code_of_entity(const char *name) {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
  const htmlEntityDesc *entity = htmlEntityLookup((const xmlChar *)name);
#pragma GCC diagnostic pop
  return entity ? (int)entity->value : 0;
}

// The character for the reference at `at`, or 0.
static int code_of_reference(const char *at) {
  char name[sizeof "#x0010FFFF"] = "", *end;
  const char *stop = memchr(at, ';', strnlen(at, sizeof name));
  if (!stop) return 0;
  memcpy(name, at + 1, (size_t)(stop - at - 1));
  if (*name != '#') return code_of_entity(name);
  long code = name[1] == 'x' ? strtol(name + 2, &end, 16) : strtol(name + 1, &end, 10);
  return !*end && IS_CHAR(code) ? (int)code : 0;
}

// No character is longer than its escape.
void text_unescape(Text *text, Escaping escaping) {
  text->size = 0;
  for (const char *at = text->bytes; *at; at++) {
    int code = *at == '&' ? code_of_reference(at) : 0;
    if (code) {
      at = strchr(at, ';');
      text->size += (size_t)encode_utf8(code, (xmlChar *)text->bytes + text->size);
    } else {
      at += escaping == ESCAPE_LABEL && at[0] == '\\' && at[1] == '"';
      text->bytes[text->size++] = *at;
    }
  }
  text->bytes[text->size] = '\0';
}
