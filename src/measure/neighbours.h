// Measures of nodes' neighbours, in a graph without loops (graph_without_loops). All but the first
// need every edge to go both ways. A share of nothing is 0.
#pragma once

#include "graph/graph.h"

// The share of edges whose reverse is an edge.
double graph_reciprocity(const Graph *graph);

// Newman (2002): the correlation between the degrees at an edge's ends, or NaN if they never vary.
Status graph_assortativity(const Graph *graph, double *correlation);

// Zhou and Mondragón (2004): the share of pairs joined, among nodes of a degree above `degree`.
Status graph_rich_club(const Graph *graph, uint32_t degree, double *share);

// The normalised Laplacian's eigenvalues, ascending. Each component costs the cube of its size.
Status graph_spectrum(const Graph *graph, double *eigenvalues);
