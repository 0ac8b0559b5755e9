// Structure above the scale of motifs, from igraph. Loops, states and directions play no part.
#pragma once

#include "core/random.h"
#include "graph/graph.h"

// Leiden (Traag et al. 2019). Writes each node's community, a number below the graph's size.
Status graph_communities(const Graph *graph, double resolution, Random *random,
                         uint32_t *membership);

// Newman and Girvan (2004); 0 without edges. Communities are numbers below the graph's size.
Status graph_modularity(const Graph *graph, const uint32_t *membership, double resolution,
                        double *modularity);

// Seidman (1983): by node, the largest k of a subgraph that holds it and has no degree below k.
Status graph_cores(const Graph *graph, uint32_t *by_node);

// Some graph without loops that has these degrees (Havel and Hakimi; Kleitman and Wang 1973). With
// NULL `ins`, every edge goes both ways.
Status graph_with_degrees(uint32_t size, const uint32_t *outs, const uint32_t *ins, Graph **result);
