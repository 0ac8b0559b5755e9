#include "measure/twins.h"

#include "core/limits.h"

static uint64_t row_hash(const Graph *graph, uint32_t node) {
  uint64_t hash = 0;
  FOR_EACH_SPAN (span, graph, node)
    hash += hash_mix(span->edges[OUT] + (span->edges[IN] + span->block) * 0x9e3779b97f4a7c15);
  return hash;
}

// Marks in `firsts` the first node of each set.
static Status group(Twins *twins, const Graph *graph, uint64_t *firsts) {
  SCOPED uint32_t *slots = NULL;  // nodes, counted from 1
  size_t mask = 63;
  while (mask < 4 * (size_t)graph->size) mask = 2 * mask + 1;
  TRY(ALLOCATE_ZEROED(slots, mask + 1));
  for (uint32_t node = 0; node < graph->size; node++) {
    size_t slot = row_hash(graph, node) & mask;
    while (slots[slot] && !graph_same_row(graph, slots[slot] - 1, graph, node))
      slot = (slot + 1) & mask;
    if (!slots[slot]) {
      slots[slot] = node + 1;
      firsts[node / 64] |= bit_of(node);
      twins->sets[node] = twins->count++;
    }
    twins->sets[node] = twins->sets[slots[slot] - 1];
    twins->sizes[twins->sets[node]]++;
  }
  return STATUS_OK;
}

static void list_links(Twins *twins, const Graph *graph, const uint64_t *firsts) {
  uint32_t count = 0;
  for (uint32_t node = 0; node < graph->size; node++) {
    if (!(firsts[node / 64] & bit_of(node))) continue;
    twins->starts[twins->sets[node]] = count;
    FOR_EACH_SPAN (span, graph, node) {
      FOR_EACH_BIT (other, span->edges[OUT] & firsts[span->block], 64 * span->block)
        twins->links[count++] = twins->sets[other];
    }
  }
  twins->starts[twins->count] = count;
}

Status twins_find(Arena *arena, const Graph *graph, Twins *twins) {
  size_t edge_count = graph_edge_count(graph);
  if (edge_count > MAX_EDGES) {
    return FAIL(STATUS_INVALID, "%zu edges are over the limit of %d", edge_count, MAX_EDGES);
  }
  SCOPED uint64_t *firsts = NULL;
  TRY(ALLOCATE_ZEROED(firsts, block_count(graph->size)));
  TRY(TAKE(arena, twins->sets, graph->size));
  TRY(TAKE_ZEROED(arena, twins->sizes, graph->size));
  TRY(TAKE(arena, twins->starts, (size_t)graph->size + 1));
  TRY(TAKE(arena, twins->links, edge_count));
  TRY(group(twins, graph, firsts));
  list_links(twins, graph, firsts);
  return STATUS_OK;
}
