// Measures of shortest paths. Memory is in proportion to the nodes and edges, and each source costs
// at most the edges that it can reach.
#pragma once

#include "graph/graph.h"

// Where paths start. NULL `nodes` stands for the first `count`.
typedef struct {
  const uint32_t *nodes;
  size_t count;
} Sources;

static inline uint32_t source_at(Sources sources, size_t i) {
  return sources.nodes ? sources.nodes[i] : (uint32_t)i;
}

// The number of edges from `source` to each node, or NO_NODE.
Status graph_distances(const Graph *graph, uint32_t source, uint32_t *distances);

// Refuses sources whose searches, to judge by a few, would follow over MAX_PATH_STEPS edges.
Status sources_check(const Graph *graph, Sources sources);

// Sets counts[k] to the ordered pairs whose shortest path has k edges, for k below the graph's
// size; counts[0] is 0.
Status graph_path_lengths(const Graph *graph, Sources sources, int64_t *counts);

// 1 over each node's mean distance from the nodes that reach it, or 0 if none does.
Status graph_closeness(const Graph *graph, double *by_node);

// For each node, the sum over sources and targets of the share of shortest paths through it.
// The graph must have no loops.
Status graph_betweenness(const Graph *graph, Sources sources, double *by_node);
