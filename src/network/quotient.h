// Classes of nodes whose activity is the same at every step, whatever the input: they are driven
// alike and hear the same weights from each class. In a grown graph most nodes have such twins, and
// one node can stand for its class exactly. O(edges) for each round of splitting.
#pragma once

#include "network/sparse.h"

typedef struct {
  uint32_t count;
  uint32_t *classes;  // by node
  uint32_t *leaders;  // a node of each class, those that hear fewest nodes first
} Quotient;

// Its arrays must have room for every node. `traits` has `trait_count` numbers for each.
Status quotient_find(Quotient *quotient, const Sparse *links, const double *traits,
                     size_t trait_count);
