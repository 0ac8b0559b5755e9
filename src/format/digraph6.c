// nauty's digraph6: "&", the number of nodes, then the adjacency matrix, six bits to a character.
// nauty's own routines end the process on bad input.
#include <string.h>

#include "core/interrupt.h"
#include "core/limits.h"
#include "format/formats.h"

enum { ZERO = 63, LONGER = 126 };  // the characters for no bits and for all six

static uint64_t matrix_length(uint64_t size) { return (size * size + 5) / 6; }

// 1 character; or a mark and 3; or two marks and 6.
static bool parse_size(const char **at, const char *end, uint64_t *size) {
  int marks = (*at)[0] != LONGER ? 0 : (*at)[1] != LONGER ? 1 : 2, digits = marks ? 3 * marks : 1;
  if (end - *at < marks + digits) return false;
  for (*size = 0, *at += marks; digits--; ++*at) *size = *size << 6 | (uint64_t)(**at - ZERO);
  return *size <= MAX_NODES;
}

static Status parse_matrix(const char *matrix, uint32_t size, GraphDraft *draft) {
  for (uint64_t i = 0; i < matrix_length(size); i++) {
    TRY(interrupt_poll(i));
    FOR_EACH_BIT (bit, (uint64_t)(matrix[i] - ZERO), 0) {
      uint64_t cell = 6 * i + 5 - bit;
      if (cell / size < size)
        TRY(draft_edge(draft, (uint32_t)(cell / size), (uint32_t)(cell % size), true));
    }
  }
  draft->unnamed = size;
  return STATUS_OK;
}

Status digraph6_parse(const Text *text, GraphDraft *draft) {
  const char *at = text->bytes + strspn(text->bytes, " \t\r\n");
  if (strncmp(at, ">>digraph6<<", 12) == 0) at += 12 + strspn(at + 12, "\r\n");
  size_t line = text_line_at(text, (size_t)(at - text->bytes));
  if (*at++ != '&')
    return FAIL_AT(line, "digraph6 starts with '&' (graph6 and sparse6 are not read)");
  const char *end = at;
  while (*end >= ZERO && *end <= LONGER) end++;
  char after = end[strspn(end, " \t")];
  if (after && after != '\r' && after != '\n')
    return FAIL_AT(line, "digraph6 has no character with the code %d", (unsigned char)*end);
  uint64_t size;
  if (!parse_size(&at, end, &size))
    return FAIL_AT(line, "the number of nodes is cut short, or over %d", MAX_NODES);
  if ((uint64_t)(end - at) != matrix_length(size)) {
    return FAIL_AT(line, "%llu nodes need %llu characters, but there are %td",
                   (unsigned long long)size, (unsigned long long)matrix_length(size), end - at);
  }
  return parse_matrix(at, (uint32_t)size, draft);
}

Status digraph6_print(const Printing *printing) {
  Text *text = printing->text;
  const Graph *graph = printing->graph;
  uint64_t size = graph->size, length = matrix_length(size);
  if (length > MAX_FILE_BYTES - 8) {
    return FAIL(STATUS_INVALID, "digraph6 of %u nodes is over the limit of %d MB; use GraphML",
                graph->size, MAX_FILE_BYTES >> 20);
  }
  text_add(text, size < ZERO ? "&" : "&~");  // the longest form is beyond that limit
  for (int shift = size < ZERO ? 0 : 12; shift >= 0; shift -= 6)
    text_format(text, "%c", (int)(ZERO + (size >> shift & 63)));
  TRY(text->status);
  TRY(RESERVE(text->bytes, text->capacity, text->size + length + 2));
  char *matrix = memset(text->bytes + text->size, ZERO, length);
  text->size += length;
  for (uint32_t from = 0; from < size; from++) {
    FOR_EACH_NEIGHBOUR (to, graph, from, OUT) {
      uint64_t cell = from * size + to;
      matrix[cell / 6] = (char)(matrix[cell / 6] + (32 >> cell % 6));
    }
  }
  text_add(text, "\n");
  return text->status;
}
