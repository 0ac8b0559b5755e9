// Edits. Each returns a new graph, whose nodes keep their names and can be traced to the original.
#pragma once

#include "graph/graph.h"

Status graph_with_states(const Graph *graph, const uint8_t *states, Graph **result);
Status graph_change_edges(const Graph *graph, const Edge *edges, size_t count, bool adds,
                          Graph **result);  // or else removes
Status graph_reversed(const Graph *graph, Graph **result);
Status graph_undirected(const Graph *graph, Graph **result);  // adds each edge's reverse

typedef enum { FORWARD, BACKWARD, BOTH_WAYS } Orientation;

// For measuring: the edges between different nodes, turned so. It has no states, names or tokens.
Status graph_without_loops(const Graph *graph, Orientation orientation, Graph **result);

// The nodes of `a`, then those of `b`, which count as new.
Status graph_union(const Graph *a, const Graph *b, Graph **result);

// The given distinct nodes, in the given order, and the edges among them.
Status graph_subgraph(const Graph *graph, const uint32_t *nodes, size_t count, Graph **result);
Status graph_remove_nodes(const Graph *graph, const uint32_t *nodes, size_t count, Graph **result);

// Records that node i of `edited`, which nobody else holds yet, is origins[i] of `original`, or is
// new (NO_NODE).
Status graph_inherit(Graph *edited, const Graph *original, const uint32_t *origins);

// For each node of `edited`, which node of `original` it is, through any chain of edits, or
// NO_NODE. A graph that was never edited has the nodes of any that equals it.
Status graph_trace(const Graph *edited, const Graph *original, uint32_t *origins);
