// Text on its way from a file, and on its way to one.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#include "core/memory.h"

// Starts as {0}. A failure to grow is kept in `status`, so a writer checks once, at the end.
typedef struct {
  char *bytes;  // followed by a zero byte
  size_t size, capacity;
  Status status;
} Text;

void text_release(Text *text);
#define SCOPED_TEXT SCOPED_BY(text_release) Text

void text_add_bytes(Text *text, const char *bytes, size_t size);
void text_add(Text *text, const char *string);
Status text_set(Text *text, const char *bytes, size_t size);  // replaces what it held
void text_drop(Text *text, size_t size);                      // from its start
void text_format(Text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Removes a byte order mark, turning UTF-16 into UTF-8, and refuses what is not text.
Status text_decode(Text *text);

Status text_read(const char *path, Text *text);  // unpacked if gzip packed it, but not decoded
Status text_write(const char *path, const Text *text);

// Where a reader has come to.
typedef struct {
  const char *at;
  size_t line;
} Place;

// Moves on by one byte.
static inline void place_advance(Place *place) {
  char passed = *place->at++;
  place->line += passed == '\n' || (passed == '\r' && *place->at != '\n');
}

static inline bool is_space(char c) { return c == ' ' || c == '\n' || c == '\t' || c == '\r'; }
static inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
static inline bool is_letter(char c) { return (c | 32) >= 'a' && (c | 32) <= 'z'; }

// Whether the `length` bytes at `word` are one of `words`, which spaces set apart. Any letter case.
bool is_among(const char *word, size_t length, const char *words);

static inline bool is_one_of(const char *word, const char *words) {
  return is_among(word, strlen(word), words);
}

// The failure for what stands at `place`, where the language needs something else.
Status refuse_place(Place place, const char *language, const char *needed);

// The line, counted from 1, of the byte at `offset`.
size_t text_line_at(const Text *text, size_t offset);

// What follows the last dot of the file's name, or "".
const char *path_extension(const char *path);

// Puts the file's name before the description of a failure to make sense of it.
Status blame_file(Status status, const char *verb, const char *path);

#define FAIL_AT(line, ...)       \
  (status_describe(__VA_ARGS__), \
   FAIL(STATUS_INVALID, "line %zu: %s", (size_t)(line), status_message()))
