// The null models: a Markov chain over the graphs with a given graph's degrees. Each move is as
// likely as the move that undoes it, and a refused move counts, so in the long run every graph that
// the chain can reach is equally likely.
#pragma once

#include "core/random.h"
#include "motif/edge_set.h"

typedef enum {
  KEEP_DEGREES,  // every in-degree and out-degree
  KEEP_MUTUAL,   // those, and every node's number of mutual neighbours
  KEEP_AS_FITS,  // the second if every edge goes both ways, and otherwise the first
} NullModel;

enum { REWIRING_SWAPS = 100 };  // for each edge: ample for one draw

// It leaves out loops, and nodes with no other edge. It numbers first the relays, which are the
// nodes with edges both in and out.
typedef struct {
  NullModel model;
  uint32_t size, relay_count;
  uint32_t *originals;   // each node's number in the graph
  uint32_t *degrees[2];  // by Direction
  // The first `arrow_count` edges keep their sources, node i's being starts[i] up to starts[i + 1].
  // Under KEEP_MUTUAL each mutual pair follows, as two edges side by side.
  Edge *edges;
  uint32_t *starts;
  uint32_t arrow_count, edge_count;
  EdgeSet taken;  // where no edge may go: under KEEP_MUTUAL, also against an edge
} Shuffler;

// A number below `bound` from the top of `bits`, leaving the rest for the next. Its slight bias is
// harmless, because it never depends on the graph that the chain is at.
ALWAYS_INLINE uint32_t take_below(uint64_t *bits, uint32_t bound) {
  __uint128_t product = (__uint128_t)*bits * bound;
  *bits = (uint64_t)product;
  return (uint32_t)(product >> 64);
}

// Start it zeroed.
Status shuffler_init(Arena *arena, Shuffler *shuffler, const Graph *graph, NullModel model);

// Attempts `swaps` swaps for each edge.
Status shuffler_mix(Shuffler *shuffler, uint32_t swaps, Random *random);

// One draw, with the graph's own nodes and loops.
Status graph_rewired(const Graph *graph, NullModel model, uint32_t swaps, Random *random,
                     Graph **result);
