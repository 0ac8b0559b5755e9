// Clustering coefficients (Watts and Strogatz 1998). Loops and directions play no part.
#pragma once

#include "graph/graph.h"

// The share of pairs of neighbours that are joined: at each node, and over all. 0 without pairs.
Status graph_clustering(const Graph *graph, double *by_node, double *transitivity);
