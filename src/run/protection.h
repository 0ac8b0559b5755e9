// Where a run's protected nodes are at each step.
#pragma once

#include "rule/wiring.h"

// Start it zeroed, which protects nothing, and free its places.
typedef struct {
  uint32_t count;
  uint32_t
      *places;  // `count` in the seed as given, then for each step; NO_NODE once one is removed
  size_t capacity;
} Protection;

Status protection_init(Protection *protection, const uint32_t *nodes, uint32_t count);

static inline uint32_t *protection_at(const Protection *protection, uint32_t step) {
  return protection->count ? protection->places + ((size_t)step + 1) * protection->count : NULL;
}

// Works out the places at `step` from those before it and the actions of `count` nodes.
Status protection_follow_step(Protection *protection, uint32_t step, const Action *actions,
                              uint32_t count);

// The graph at `step` has been replaced by one of `count` nodes with these origins.
void protection_follow_edit(Protection *protection, uint32_t step, const uint32_t *origins,
                            uint32_t count);

// The graph at `step` with a chain of nodes in the state `marker`, one pointing to each protected
// node. Two such graphs are isomorphic only by a map that takes each protected node to itself.
Status protection_mark(const Protection *protection, uint32_t step, const Graph *graph,
                       uint8_t marker, Graph **marked);
