// The number of nodes, their states, where each one's row ends, and the spans without their
// padding. An edited graph then has 't' and its tokens, and a named one 'n' and its names.
#include "graph/contents.h"

#include <string.h>

#include "core/limits.h"

enum { SPAN_BYTES = offsetof(Span, block) + sizeof(uint32_t), NODE_BYTES = 1 + sizeof(uint32_t) };

static void write_spans(const Span *spans, size_t count, Sink sink) {
  enum { AT_ONCE = 128 };
  char bytes[AT_ONCE * SPAN_BYTES];
  for (size_t first = 0; first < count; first += AT_ONCE) {
    size_t some = count - first < AT_ONCE ? count - first : AT_ONCE;
    for (size_t i = 0; i < some; i++) memcpy(bytes + i * SPAN_BYTES, spans + first + i, SPAN_BYTES);
    sink_put(sink, bytes, some * SPAN_BYTES);
  }
}

void graph_write(const void *object, Sink sink) {
  const Graph *graph = object;
  sink_put(sink, &graph->size, sizeof graph->size);
  sink_put(sink, graph->states, graph->size);
  sink_put(sink, graph->rows + 1, graph->size * sizeof *graph->rows);
  write_spans(graph->spans, graph->rows[graph->size], sink);
  if (graph->tokens) {
    sink_put(sink, "t", 1);
    sink_put(sink, &graph->first_token, sizeof graph->first_token);
    sink_put(sink, graph->tokens, graph->size * sizeof *graph->tokens);
  }
  if (graph->names) sink_put(sink, "n", 1);
  for (uint32_t node = 0; graph->names && node < graph->size; node++)
    sink_put(sink, graph->names[node], strlen(graph->names[node]) + 1);
}

static bool rows_are_sound(const Graph *graph, size_t span_count) {
  uint32_t blocks = block_count(graph->size);
  uint64_t beyond = graph->size % 64 ? ~(bit_of(graph->size) - 1) : 0;
  for (uint32_t node = 0; node < graph->size; node++) {
    if (graph->rows[node] > graph->rows[node + 1] || graph->rows[node + 1] > span_count)
      return false;
    uint32_t least = 0;
    FOR_EACH_SPAN (span, graph, node) {
      uint64_t either = span->edges[OUT] | span->edges[IN];
      if (span->block < least || span->block >= blocks || !either) return false;
      least = span->block + 1;
      if (least == blocks && (either & beyond)) return false;
    }
  }
  return graph->rows[graph->size] == span_count;
}

// Every edge must be in both of its nodes' rows. `cursors` start at the rows' first spans.
CPU_CLONES static bool rows_agree(const Graph *graph, uint32_t *cursors) {
  size_t outgoing = 0, incoming = 0;
  for (uint32_t from = 0; from < graph->size; from++) {
    FOR_EACH_SPAN (span, graph, from) {
      outgoing += bit_count(span->edges[OUT]);
      incoming += bit_count(span->edges[IN]);
      FOR_EACH_BIT (to, span->edges[OUT], 64 * span->block) {
        uint32_t at = cursors[to], end = graph->rows[to + 1];
        while (at < end && graph->spans[at].block < from / 64) cursors[to] = ++at;
        const Span *other = &graph->spans[at];
        if (at == end || other->block != from / 64 || !(other->edges[IN] & bit_of(from)))
          return false;
      }
    }
  }
  return outgoing == incoming && outgoing <= MAX_EDGES;
}

static Status damaged(void) { return FAIL(STATUS_INVALID, "packed data is damaged"); }

Status graph_read_tokens(Graph *graph, const char **at, const char *end) {
  size_t size = graph->size * sizeof *graph->tokens;
  if (graph->tokens || (size_t)(end - *at) < sizeof graph->first_token + size) return damaged();
  TRY(ALLOCATE(graph->tokens, graph->size));
  memcpy(&graph->first_token, *at, sizeof graph->first_token);
  memcpy(graph->tokens, *at + sizeof graph->first_token, size);
  *at += sizeof graph->first_token + size;
  return STATUS_OK;
}

static Status read_names(Graph *graph, const char *at, const char *end) {
  SCOPED const char **names = NULL;
  TRY(ALLOCATE(names, graph->size));
  for (uint32_t node = 0; node < graph->size; node++, at++) {
    names[node] = at;
    at = memchr(at, 0, (size_t)(end - at));
    if (!at) return damaged();
  }
  return at == end ? graph_set_names(graph, names) : damaged();
}

static Status read_extras(Graph *graph, const char *at, const char *end) {
  if (at < end && *at == 't') {
    at++;
    TRY(graph_read_tokens(graph, &at, end));
  }
  if (at == end) return STATUS_OK;
  return *at == 'n' ? read_names(graph, at + 1, end) : damaged();
}

Status graph_rebuild(const char *bytes, size_t size, void **result) {
  uint32_t nodes, span_count = 0;
  if (size < sizeof nodes) return damaged();
  memcpy(&nodes, bytes, sizeof nodes);
  size_t head = sizeof nodes + (size_t)nodes * NODE_BYTES;
  if (size < head) return damaged();
  if (nodes) memcpy(&span_count, bytes + head - sizeof span_count, sizeof span_count);
  if (span_count > (size - head) / SPAN_BYTES) return damaged();
  SCOPED_GRAPH *graph = NULL;
  SCOPED uint32_t *cursors = NULL;
  TRY(graph_alloc(nodes, span_count, &graph));
  TRY(ALLOCATE(cursors, (size_t)nodes + 1));
  memcpy(graph->states, bytes + sizeof nodes, nodes);
  memcpy(graph->rows + 1, bytes + sizeof nodes + nodes, nodes * sizeof *graph->rows);
  for (size_t i = 0; i < span_count; i++)
    memcpy(&graph->spans[i], bytes + head + i * SPAN_BYTES, SPAN_BYTES);
  memcpy(cursors, graph->rows, nodes * sizeof *cursors);
  if (!rows_are_sound(graph, span_count) || !rows_agree(graph, cursors)) return damaged();
  TRY(read_extras(graph, bytes + head + (size_t)span_count * SPAN_BYTES, bytes + size));
  *result = graph_retain(graph);
  return STATUS_OK;
}
