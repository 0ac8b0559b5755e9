// A graph with each set of twins as one node. Twins have the same neighbours, in and out, so they
// have the same distances and betweenness, and grown graphs are full of them.
#pragma once

#include "core/arena.h"
#include "graph/graph.h"

typedef struct {
  uint32_t count;
  uint32_t *sets;            // each node's set
  uint32_t *sizes;           // each set's number of nodes
  uint32_t *starts, *links;  // set s points to links[starts[s]] up to links[starts[s + 1]]
} Twins;

#define FOR_EACH_LINK(link, twins, set)                                          \
  for (const uint32_t *link = (twins)->links + (twins)->starts[set],             \
                      *link##_end = (twins)->links + (twins)->starts[(set) + 1]; \
       link != link##_end; link++)

// Of a graph without loops. O(nodes + edges).
Status twins_find(Arena *arena, const Graph *graph, Twins *twins);
