// Cycles that share a state are all linked, so the result is often dense: it is built a word of
// edges at a time, never as a list.
#include <stdlib.h>

#include "core/arena.h"
#include "core/interrupt.h"
#include "graph/row.h"
#include "transition/cycles.h"

typedef struct {
  const Graph *graph;
  Graph *membership;  // the cycles, then the states, each state with an edge to its cycles
  uint32_t first_state;
  uint32_t *visitors;  // for each state and direction, the latest cycle to reach it, plus 1
  Span *sums;          // the row being gathered, by block
  uint32_t *blocks, block_count;  // those in use
} Linker;

static Status list_membership(const Graph *graph, const Cycles *cycles, Graph **membership) {
  SCOPED Edge *edges = NULL;
  size_t count = 0;
  TRY(ALLOCATE(edges, cycles->node_count));
  for (uint32_t cycle = 0; cycle < cycles->count; cycle++) {
    for (uint32_t i = 0; i < cycles->cycles[cycle].length; i++) {
      edges[count++] = (Edge){cycles->count + cycles->cycles[cycle].nodes[i], cycle};
    }
  }
  return graph_from_edges((size_t)cycles->count + graph->size, NULL, edges, count, membership);
}

static void gather(Linker *linker, uint32_t cycle, uint32_t state, Direction direction) {
  FOR_EACH_NEIGHBOUR (other, linker->graph, state, direction) {
    uint32_t *visitor = &linker->visitors[2 * (size_t)other + direction];
    if (*visitor == cycle + 1) continue;
    *visitor = cycle + 1;
    FOR_EACH_SPAN (span, linker->membership, linker->first_state + other) {
      Span *sum = &linker->sums[span->block];
      if (!(sum->edges[OUT] | sum->edges[IN])) linker->blocks[linker->block_count++] = span->block;
      sum->edges[direction] |= span->edges[OUT];
    }
  }
}

static int compare_blocks(const void *a, const void *b) {
  return (int)*(const uint32_t *)a - (int)*(const uint32_t *)b;
}

static Status write_row(Linker *linker, uint32_t cycle, Graph **linked) {
  size_t needed = (size_t)(*linked)->rows[cycle] + linker->block_count;
  if (needed > (*linked)->span_capacity) TRY(graph_resize_spans(linked, needed + needed / 2));
  qsort(linker->blocks, linker->block_count, sizeof *linker->blocks, compare_blocks);
  Span *start = (*linked)->spans + (*linked)->rows[cycle];
  EdgeRow row = {start, start};
  for (uint32_t i = 0; i < linker->block_count; i++) {
    uint32_t block = linker->blocks[i];
    uint64_t others = block == cycle / 64 ? ~bit_of(cycle) : UINT64_MAX;
    Span *sum = &linker->sums[block];
    row_put(&row, block, sum->edges[OUT] & others, sum->edges[IN] & others);
    *sum = (Span){0};
  }
  linker->block_count = 0;
  (*linked)->rows[cycle + 1] = (uint32_t)(row.end - (*linked)->spans);
  (*linked)->states[cycle] = 0;
  return STATUS_OK;
}

Status linked_cycles(const Graph *graph, const Cycles *cycles, Graph **result) {
  SCOPED_ARENA arena = {0};
  SCOPED_GRAPH *membership = NULL;
  TRY(list_membership(graph, cycles, &membership));
  Linker linker = {graph, membership, .first_state = cycles->count};
  TRY(TAKE_ZEROED(&arena, linker.visitors, 2 * (size_t)graph->size));
  TRY(TAKE_ZEROED(&arena, linker.sums, block_count(cycles->count)));
  TRY(TAKE(&arena, linker.blocks, block_count(cycles->count)));
  TRY(graph_alloc(cycles->count, cycles->count, result));
  for (uint32_t cycle = 0; cycle < cycles->count; cycle++) {
    TRY(interrupt_check());
    for (uint32_t i = 0; i < cycles->cycles[cycle].length; i++) {
      gather(&linker, cycle, cycles->cycles[cycle].nodes[i], OUT);
      gather(&linker, cycle, cycles->cycles[cycle].nodes[i], IN);
    }
    TRY(write_row(&linker, cycle, result));
  }
  return graph_resize_spans(result, (*result)->rows[cycles->count]);
}
