#include "format/text.h"

#include <iconv.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <zlib.h>

#include "core/file.h"
#include "core/interrupt.h"
#include "core/limits.h"

void text_release(Text *text) {
  memory_free(text->bytes);
  *text = (Text){0};
}

static bool make_room(Text *text, size_t more) {
  if (!text->status) text->status = RESERVE(text->bytes, text->capacity, text->size + more + 1);
  return !text->status;
}

void text_add_bytes(Text *text, const char *bytes, size_t size) {
  if (!make_room(text, size)) return;
  memcpy(text->bytes + text->size, bytes, size);
  text->size += size;
  text->bytes[text->size] = '\0';
}

void text_add(Text *text, const char *string) { text_add_bytes(text, string, strlen(string)); }

Status text_set(Text *text, const char *bytes, size_t size) {
  text->size = 0;
  text_add_bytes(text, bytes, size);
  return text->status;
}

void text_drop(Text *text, size_t size) {
  text->size -= size;
  memmove(text->bytes, text->bytes + size, text->size + 1);
}

void text_format(Text *text, const char *format, ...) {
  for (size_t needed = 64; make_room(text, needed);) {
    size_t room = text->capacity - text->size;
    va_list arguments;
    va_start(arguments, format);
    needed = (size_t)vsnprintf(text->bytes + text->size, room, format, arguments);
    va_end(arguments);
    if (needed >= room) continue;
    text->size += needed;
    return;
  }
}

static bool starts_with(const Text *text, const char *mark) {
  return strncmp(text->bytes, mark, strlen(mark)) == 0;
}

static Status convert_utf16(Text *text) {
  SCOPED_TEXT converted = {0};
  size_t unread = text->size, room = text->size / 2 * 3;
  if (!make_room(&converted, room)) return converted.status;
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  if ((intptr_t)converter == -1) return FAIL(STATUS_IO, "this system cannot convert UTF-16");
  char *from = text->bytes, *to = converted.bytes;
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  if (unread) return FAIL(STATUS_INVALID, "it is marked as UTF-16, but is not; save it as UTF-8");
  return text_set(text, converted.bytes, (size_t)(to - converted.bytes));
}

Status text_decode(Text *text) {
  if (starts_with(text, "\xFF\xFE") || starts_with(text, "\xFE\xFF")) TRY(convert_utf16(text));
  while (starts_with(text, "\xEF\xBB\xBF") && strspn(text->bytes, "\xEF\xBB\xBF") <= 6)
    text_drop(text, 3);  // some programs add a mark to a file that has one
  size_t length = strlen(text->bytes);
  if (length == text->size) return STATUS_OK;
  return FAIL_AT(text_line_at(text, length),
                 "a zero byte, so this is not UTF-8 text (is it an archive, or a workbook?)");
}

// Files that were joined, as bgzip's are, unpack one after another.
static Status unpack(const Text *packed, Text *text) {
  enum { GZIP_WINDOW = 16 + MAX_WBITS, CHUNK = 1 << 20 };
  SCOPED_BY(inflateEnd)
  z_stream stream = {.next_in = (Bytef *)packed->bytes, .avail_in = (uInt)packed->size};
  int result = inflateInit2(&stream, GZIP_WINDOW);
  while (result == Z_OK && make_room(text, CHUNK)) {
    TRY(interrupt_check());
    stream.next_out = (Bytef *)text->bytes + text->size;
    stream.avail_out = CHUNK;
    result = inflate(&stream, Z_NO_FLUSH);
    text->size += CHUNK - stream.avail_out;
    text->bytes[text->size] = '\0';
    if (text->size > MAX_FILE_BYTES)
      return FAIL(STATUS_INVALID, "unpacked, it is over the limit of %d MB", MAX_FILE_BYTES >> 20);
    if (result == Z_STREAM_END && stream.avail_in) result = inflateReset(&stream);
  }
  if (text->status || result == Z_STREAM_END) return text->status;
  return FAIL(STATUS_INVALID, "it is compressed, but cut short or damaged (%s)", zError(result));
}

Status text_read(const char *path, Text *text) {
  TRY(file_read(path, &text->bytes, &text->size));
  text->capacity = text->size + 1;
  if (!starts_with(text, "\x1F\x8B")) return STATUS_OK;
  SCOPED_TEXT packed = *text;
  *text = (Text){0};
  return blame_file(unpack(&packed, text), "read", path);
}

Status text_write(const char *path, const Text *text) {
  TRY(text->status);
  if (is_one_of(path_extension(path), "gz"))
    return FAIL(STATUS_INVALID,
                "cannot write '%s': dgca only reads .gz; write it plain, and run gzip", path);
  return file_write(path, text->bytes, text->size);
}

size_t text_line_at(const Text *text, size_t offset) {
  Place place = {text->bytes, 1};
  while (place.at < text->bytes + offset) place_advance(&place);
  return place.line;
}

Status refuse_place(Place place, const char *language, const char *needed) {
  size_t length = strcspn(place.at, "\r\n");
  if (!*place.at) return FAIL_AT(place.line, "the file is cut short");
  return FAIL_AT(place.line, "%s needs %s here, not '%.*s'", language, needed,
                 length < 20 ? (int)length : 20, place.at);
}

bool is_among(const char *word, size_t length, const char *words) {
  for (size_t span; *words; words += span + (words[span] == ' ')) {
    span = strcspn(words, " ");
    if (span == length && strncasecmp(word, words, length) == 0) return true;
  }
  return false;
}

const char *path_extension(const char *path) {
  const char *dot = strrchr(path, '.');
  return dot && !strchr(dot, '/') ? dot + 1 : "";
}

Status blame_file(Status status, const char *verb, const char *path) {
  if (status != STATUS_INVALID) return status;
  return FAIL(status, "cannot %s '%s': %s", verb, path, status_message());
}
