// Triad counts of a shuffler's graph, again and again. It is read straight from its edges, so it
// must have at most CENSUS_NODES nodes.
#pragma once

#include "motif/shuffler.h"
#include "motif/tally.h"

enum { CENSUS_NODES = 3072 };  // its rows grow as the square of the nodes, and stop paying here

typedef struct {
  const Shuffler *shuffler;
  uint32_t blocks;      // in each row
  uint64_t (*rows)[2];  // for each node and block, the OUT and IN edges; then the folded rows
  uint32_t *mutual_degrees;
  Edge *pairs;     // the mutual ones; then the edges that may lie on a triangle
  Tally unpaired;  // the wedges there would be without mutual pairs
} Census;

// Start it zeroed.
Status census_init(Arena *arena, Census *census, const Shuffler *shuffler);
void census_take(Census *census, int64_t counts[TRIAD_COUNT]);
