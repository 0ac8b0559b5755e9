// The elementary cycles of a graph (Johnson 1975), in O((nodes + edges) (cycles + 1)).
#pragma once

#include "graph/graph.h"

// A list also stops once its cycles hold this many nodes in all.
enum { MAX_CYCLES = 1000000, MAX_CYCLE_NODES = 20000000 };

typedef struct {
  const uint32_t *nodes;  // in order, from the lowest
  uint32_t length;
} Cycle;

// Start it zeroed.
typedef struct {
  Cycle *cycles;
  uint32_t count;
  bool cut;  // there are more than were listed
  uint32_t *nodes;
  size_t node_count, capacity, node_capacity;
} Cycles;

Status cycles_find(Cycles *cycles, const Graph *graph, uint32_t limit);

// By first node, then length, then the other nodes. It can cost more than finding them.
void cycles_sort(Cycles *cycles);

void cycles_free(Cycles *cycles);

// Eq. 8.22: a node for each cycle of `graph`, and an edge from one to another where an edge of
// `graph` leads from a node of the first to a node of the second. None has an edge to itself. The
// caller releases it, even after a failure.
Status linked_cycles(const Graph *graph, const Cycles *cycles, Graph **result);
