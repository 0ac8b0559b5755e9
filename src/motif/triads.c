#include "motif/triads.h"

#include "core/interrupt.h"
#include "motif/tally.h"

typedef struct {
  uint64_t edges[2];
} Block;

ALWAYS_INLINE Block without_loop(const Span *span, uint32_t node) {
  uint64_t others = span->block == node / 64 ? ~bit_of(node) : UINT64_MAX;
  return (Block){{span->edges[OUT] & others, span->edges[IN] & others}};
}

ALWAYS_INLINE uint32_t first_neighbour(const Span *span) {
  return 64 * span->block + bit_lowest(span->edges[OUT] | span->edges[IN]);
}

// `row` is the whole row of a node that is joined to `other`.
ALWAYS_INLINE void tally_pair(Tally *tally, const Graph *graph, const Block *row, uint32_t other) {
  bool out = row[other / 64].edges[OUT] & bit_of(other);
  bool in = row[other / 64].edges[IN] & bit_of(other);
  FOR_EACH_SPAN (span, graph, other) {
    const uint64_t *ours = row[span->block].edges;
    if (!((ours[OUT] | ours[IN]) & (span->edges[OUT] | span->edges[IN]))) continue;
    Block theirs = without_loop(span, other);
    if (out) tally_edge(tally, ours, theirs.edges);
    if (in) tally_edge(tally, theirs.edges, ours);
    if (out && in) tally_mutual(tally, ours, theirs.edges);
  }
}

// In a large sparse graph every neighbour's row misses the cache, so ask for those soon to be read:
// first where the row is, then the row.
ALWAYS_INLINE void prefetch_ahead(const Graph *graph, const Span *span) {
  enum { NEAR = 8, FAR = 16 };
  if (graph->spans + graph->rows[graph->size] - span <= FAR) return;
  __builtin_prefetch(&graph->rows[first_neighbour(span + FAR)]);
  const Span *soon = &graph->spans[graph->rows[first_neighbour(span + NEAR)]];
  __builtin_prefetch(soon);
  __builtin_prefetch((const char *)soon + 64);
  __builtin_prefetch((const char *)soon + 128);
}

// `row` is all zero, and is left so.
CPU_CLONES static void tally_around(Tally *tally, const Graph *graph, uint32_t node, Block *row) {
  int64_t out = 0, in = 0, mutual = 0;
  FOR_EACH_SPAN (span, graph, node) {
    Block block = row[span->block] = without_loop(span, node);
    out += bit_count(block.edges[OUT]);
    in += bit_count(block.edges[IN]);
    mutual += bit_count(block.edges[OUT] & block.edges[IN]);
  }
  tally_node(tally, out, in, mutual, 1);
  FOR_EACH_SPAN (span, graph, node) {
    prefetch_ahead(graph, span);
    FOR_EACH_BIT (other, span->edges[OUT] | span->edges[IN], 64 * span->block) {
      if (graph_has_shorter_row(graph, other, node)) tally_pair(tally, graph, row, other);
    }
  }
  FOR_EACH_SPAN (span, graph, node) row[span->block] = (Block){0};
}

Status triads_count(const Graph *graph, int64_t counts[TRIAD_COUNT]) {
  SCOPED Block *row = NULL;
  TRY(ALLOCATE_ZEROED(row, block_count(graph->size)));
  Tally tally = {0};
  for (uint32_t node = 0; node < graph->size; node++) {
    if (node % 64 == 63) TRY(interrupt_check());
    tally_around(&tally, graph, node, row);
  }
  tally_counts(&tally, counts);
  return STATUS_OK;
}
