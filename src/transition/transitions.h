// A transition graph (§8.3.2), held as the productions of an L-system (§8.5.1).
#pragma once

#include "graph/graph.h"

typedef struct {
  uint32_t to, copies;
} Arrow;

// What one graph-state becomes in a step.
typedef struct {
  uint32_t first, count;  // its arrows, each to a different state
  uint32_t runaways;      // products over the size limit, which are not states
  bool known;             // otherwise there may be more products
} Successors;

typedef struct {
  Successors production;
  Graph *graph;           // NULL where the productions were typed
  uint32_t latest_arrow;  // that leads here, if any does
} GraphState;

// Start it zeroed. States and arrows are added as they are found, and then never change.
typedef struct {
  Successors seed;  // what exists at step 0
  GraphState *states;
  Arrow *arrows;
  uint32_t size, arrow_count;
  size_t state_capacity, arrow_capacity;
} Transitions;

#define FOR_EACH_ARROW(arrow, transitions, production)                   \
  for (const Arrow *arrow = (transitions)->arrows + (production)->first, \
                   *arrow##_end = arrow + (production)->count;           \
       arrow != arrow##_end; arrow++)

// Adds a state whose production is not known yet. `graph` may be NULL.
Status transitions_add_state(Transitions *transitions, const Graph *graph);

// Adds copies of a state, or for NO_NODE runaways, to `production`, whose arrows must be the
// latest.
Status transitions_add_product(Transitions *transitions, Successors *production, uint32_t state,
                               uint32_t copies);

// Drops every state after the first `size`, to which no arrow may lead.
void transitions_truncate(Transitions *transitions, uint32_t size);

void transitions_free(Transitions *transitions);

bool transitions_complete(const Transitions *transitions);

// A node for each state and an edge for each arrow (Eq. 8.17).
Status transitions_graph(const Transitions *transitions, Graph **result);

enum { MAX_CENSUS_STEP = 1000000 };

// How many of each state exist at a step (§8.5.1), then how many components have run away so far.
// A count below 2^53 is exact, a larger one is rounded, and one past DBL_MAX is infinite. Fails if
// it needs a production that is not known. Each step costs only the arrows of the states present.
Status transitions_census(const Transitions *transitions, uint32_t step, double *counts);
