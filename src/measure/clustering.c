#include "core/interrupt.h"
#include "graph/edit.h"
#include "measure/listing.h"
#include "measure/neighbours.h"

// A node's ordered pairs of neighbours.
typedef struct {
  int64_t all, joined;
} Pairs;

// For each edge it reads only the shorter of the two rows, so that a hub stays linear.
CPU_CLONES static Status count_by_spans(const Graph *given, Pairs *pairs) {
  SCOPED_GRAPH *graph = NULL;
  SCOPED uint64_t *row = NULL;
  TRY(graph_without_loops(given, BOTH_WAYS, &graph));
  TRY(ALLOCATE_ZEROED(row, block_count(graph->size)));
  for (uint32_t node = 0; node < graph->size; node++) {
    if (node % 64 == 63) TRY(interrupt_check());
    int64_t degree = graph_degree(graph, node, OUT);
    pairs[node].all = degree * (degree - 1);
    FOR_EACH_SPAN (span, graph, node) row[span->block] = span->edges[OUT];
    FOR_EACH_NEIGHBOUR (other, graph, node, OUT) {
      if (!graph_has_shorter_row(graph, other, node)) continue;
      int64_t common = 0;
      FOR_EACH_SPAN (span, graph, other) common += bit_count(row[span->block] & span->edges[OUT]);
      pairs[node].joined += common;
      pairs[other].joined += common;
    }
    FOR_EACH_SPAN (span, graph, node) row[span->block] = 0;
  }
  return STATUS_OK;
}

enum { FEW_BLOCKS = 6 };

// A small graph's rows can all have one length, so that the loops over them have no branches.
CPU_CLONES static Status count_by_matrix(const Graph *graph, Pairs *pairs) {
  SCOPED uint64_t(*rows)[FEW_BLOCKS] = NULL;
  TRY(ALLOCATE_ZEROED(rows, graph->size));
  for (uint32_t node = 0; node < graph->size; node++) {
    FOR_EACH_SPAN (span, graph, node) rows[node][span->block] = span->edges[OUT] | span->edges[IN];
    rows[node][node / 64] &= ~bit_of(node);
  }
  for (uint32_t node = 0; node < graph->size; node++) {
    const uint64_t *row = rows[node];
    uint32_t lower[64 * FEW_BLOCKS + AT_ONCE], *end = lower, joined = 0;
    int64_t degree = 0;
    for (uint32_t i = 0; i < FEW_BLOCKS; i++) degree += bit_count(row[i]);
    for (uint32_t i = 0; i < node / 64; i++) end = bits_list(row[i], 64 * i, end);
    end = bits_list(row[node / 64] & (bit_of(node) - 1), node / 64 * 64, end);
    for (const uint32_t *other = lower; other != end; other++) {
      uint32_t common = 0;
      for (int i = 0; i < FEW_BLOCKS; i++) common += bit_count(row[i] & rows[*other][i]);
      pairs[*other].joined += common;
      joined += common;
    }
    pairs[node] = (Pairs){degree * (degree - 1), joined};
  }
  return STATUS_OK;
}

static double share_joined(Pairs pairs) {
  return (double)pairs.joined / (double)(pairs.all + !pairs.all);
}

Status graph_clustering(const Graph *graph, double *by_node, double *transitivity) {
  SCOPED Pairs *pairs = NULL;
  TRY(ALLOCATE_ZEROED(pairs, graph->size));
  TRY(block_count(graph->size) <= FEW_BLOCKS ? count_by_matrix(graph, pairs)
                                             : count_by_spans(graph, pairs));
  Pairs total = {0};
  for (uint32_t node = 0; node < graph->size; node++) {
    by_node[node] = share_joined(pairs[node]);
    total.all += pairs[node].all;
    total.joined += pairs[node].joined;
  }
  *transitivity = share_joined(total);
  return STATUS_OK;
}
