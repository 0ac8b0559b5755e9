// Measures of nodes' neighbours. A share of nothing is 0.
#pragma once

#include "graph/graph.h"

// Watts and Strogatz (1998): the share of pairs of neighbours that are joined either way, at each
// node and over all.
Status graph_clustering(const Graph *graph, double *by_node, double *transitivity);

// The rest take a graph without loops (graph_without_loops), in which for all but the first every
// edge goes both ways.

// The share of edges whose reverse is an edge.
double graph_reciprocity(const Graph *graph);

// Newman (2002): the correlation between the degrees at an edge's ends, or NaN if they never vary.
Status graph_assortativity(const Graph *graph, double *correlation);

// Zhou and Mondragón (2004): the share of pairs joined, among nodes of a degree above `degree`.
Status graph_rich_club(const Graph *graph, uint32_t degree, double *share);

// The normalised Laplacian's eigenvalues, ascending. Each component costs the cube of its size.
Status graph_spectrum(const Graph *graph, double *eigenvalues);
