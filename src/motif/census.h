// Triad counts of a shuffler's graph, again and again. A small graph is read straight from its
// edges.
#pragma once

#include "core/vectors.h"
#include "motif/shuffler.h"
#include "motif/tally.h"

typedef struct {
  const Shuffler *shuffler;
  uint32_t blocks;         // in each row
  uint64_t (*rows)[2];     // for each node and block, the OUT and IN edges
  Vectors bands;           // which hold the rows, and then the folded ones
  uint32_t (*degrees)[2];  // likewise for each node
  uint32_t *mutual_degrees;
  Edge *pairs;     // the mutual ones; then the edges that may lie on a triangle
  Tally unpaired;  // the wedges there would be without mutual pairs
} Census;

// Start it zeroed, and free it even if this fails.
Status census_init(Census *census, const Shuffler *shuffler);
void census_free(Census *census);
Status census_take(Census *census, int64_t counts[TRIAD_COUNT]);
