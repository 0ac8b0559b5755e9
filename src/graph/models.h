// Random models of real networks, to compare grown graphs with. None makes a loop.
#pragma once

#include "graph/generators.h"

// Where a model joins pairs, each link goes both ways with the chance `mutual`, and else one way.

// Watts and Strogatz (1998): a ring, with each node linked to the next `reach`. The far end of each
// link then moves to a random node with the chance `rewiring`.
Status graph_small_world(uint32_t size, uint32_t reach, double rewiring, double mutual,
                         Random *random, Graph **result);

// Duplication and divergence (Ispolatov et al. 2005): each new node copies a random one, keeps each
// of its links with the chance `keeping`, and is linked to it with the chance `joining`, or if it
// kept none.
Status graph_duplication(uint32_t size, double keeping, double joining, double mutual,
                         Random *random, Graph **result);

// Leskovec et al. (2007): each new node points to a random older one, and to all that a fire from
// there burns. From each node it takes a geometric number of out-edges, and of in-edges.
Status graph_forest_fire(uint32_t size, const double burning[2], Random *random, Graph **result);

typedef struct {
  uint32_t size, links;
  double eta, gamma, mutual;
  const double (*positions)[3];
} Matching;

// Betzel et al. (2016): adds links one by one, each in proportion to distance^eta times
// matching^gamma, where matching is the share of a pair's neighbours that both have.
Status graph_matching(const Matching *model, Random *random, Graph **result);

// Makes the graph from links, for which `edges` has twice the room.
Status graph_from_links(uint32_t size, Edge *edges, size_t count, double mutual, Random *random,
                        Graph **result);
