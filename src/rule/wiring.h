// One step's restructuring (Eq. 6.40). Every model ends here: v1, v2, Lua rules and graph:apply.
#pragma once

#include "graph/graph.h"

typedef enum { FATE_REMOVE, FATE_STAY, FATE_DIVIDE } Fate;

// Where one group of a child's edges comes from (Eq. 6.34).
typedef enum {
  LINK_NONE,
  LINK_SELF,        // the parent; among new nodes, the child itself
  LINK_EQUIVALENT,  // the parent's edges in the same direction
  LINK_REVERSED,    // the parent's edges in the other direction
} Link;

typedef struct {
  uint8_t fate, state, child_state;
  uint8_t from_old : 2, to_old : 2, to_new : 2;
} Action;

static inline Action action_staying(uint8_t state) {
  return (Action){.fate = FATE_STAY, .state = state, .child_state = state};
}

// The next graph: survivors in their old order, then children in their parents' order. Sets `size`
// in any case, but not `result` if that is over `max_nodes`. The caller releases it, even after a
// failure. O(nodes + spans).
Status wiring_apply(const Graph *graph, const Action *actions, uint32_t max_nodes, uint32_t *size,
                    Graph **result);

// For each node of the next graph, the old node that it is or is the child of. `sources` needs room
// for one more. Returns the number of survivors.
uint32_t wiring_sources(const Action *actions, uint32_t count, uint32_t *sources);
