// The spectral radius: the largest over the matrix's strongly connected components.
#pragma once

#include "graph/components.h"
#include "network/sparse.h"

// Exactly 0 without a cycle, and NaN in the rare case that LAPACK fails.
Status spectral_radius(const Sparse *matrix, double *radius);

// The strong components of the graph that has an edge from each entry's row to its column.
Status sparse_find_blocks(const Sparse *matrix, Components *blocks);
