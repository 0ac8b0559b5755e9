// Colour refinement: splits nodes into ordered cells until all in a cell have the same number of
// edges to and from each cell. Nothing but the order within a cell depends on how nodes are
// numbered. O((nodes + edges) log² nodes), also over any series of individualisations.
#pragma once

#include "core/arena.h"
#include "graph/graph.h"

typedef struct {
  uint64_t key;
  uint32_t node;
} KeyedNode;

// Edges that count many times over, as between classes of nodes.
typedef struct {
  uint64_t counts[2];  // by Direction: the edges that `node` has with the node that lists this
  uint32_t node;
} Bundle;

// Node i lists bundles[starts[i]] up to bundles[starts[i + 1]].
typedef struct {
  uint32_t size, *starts;
  uint8_t *states;
  Bundle *bundles;
} Multigraph;

// A cell is known by the place in `order` where it starts.
typedef struct {
  Arena arena;
  const Graph *graph;
  uint32_t *order;    // the nodes, cell by cell
  uint32_t *places;   // the inverse of `order`
  uint32_t *cells;    // each node's cell
  uint32_t *lengths;  // each cell's length
  uint32_t cell_count;
  uint64_t trace;  // a digest of every split: isomorphic graphs have the same one

  uint32_t *pending, pending_count;  // cells whose edges have yet to be counted
  bool *is_pending;
  uint64_t *counts;
  KeyedNode *touched;
} Partition;

#define SCOPED_PARTITION SCOPED_BY(arena_free) Partition

// Starts from the nodes' `colours` (NULL: their states) and loops, and refines.
Status partition_init(Partition *partition, const Graph *graph, const uint64_t *colours);

// The same from a multigraph's states. Such a partition is only to be read and freed.
Status partition_init_multigraph(Partition *partition, const Multigraph *graph);

// The same by hand: after k rounds, a cell's nodes look alike to a distance of k.
Status partition_start(Partition *partition, const Graph *graph, const uint64_t *colours);
Status partition_refine_round(Partition *partition);

// Singles out a node of the first cell that has several, and refines, until no cell has several.
Status partition_make_discrete(Partition *partition);

int keyed_nodes_compare(const void *a, const void *b);
void keyed_nodes_sort(KeyedNode *nodes, size_t count);
