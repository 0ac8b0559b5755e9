// Connected components, weak and strong. Finding and extracting all costs O(nodes + edges).
#pragma once

#include "graph/graph.h"

// The members of one component in one block of nodes.
typedef struct {
  uint64_t nodes;
  uint32_t first_place;
} BlockShare;

// A reusable workspace: start it zeroed.
typedef struct {
  uint32_t count;
  uint32_t *members;  // component c is members[starts[c]] up to members[starts[c + 1]], ascending
  uint32_t *starts;
  uint32_t *labels;    // each node's component
  BlockShare *shares;  // scratch, zero between calls
  size_t capacity, share_capacity;
} Components;

// Weak components, numbered in the order of their first nodes.
Status components_find(Components *components, const Graph *graph);

// Strong components (Tarjan 1972), numbered so that no edge leads to a later one. The out-edges of
// the node `cut`, which may be NO_NODE, are ignored.
Status components_find_strong(Components *components, const Graph *graph, uint32_t cut);

void components_free(Components *components);

static inline uint32_t component_size(const Components *components, uint32_t index) {
  return components->starts[index + 1] - components->starts[index];
}

static inline const uint32_t *component_members(const Components *components, uint32_t index) {
  return components->members + components->starts[index];
}

// The first of the largest. There must be one.
static inline uint32_t components_largest(const Components *components) {
  uint32_t largest = 0;
  for (uint32_t i = 1; i < components->count; i++) {
    if (component_size(components, i) > component_size(components, largest)) largest = i;
  }
  return largest;
}

// One component as a graph. A part of a larger graph has no names until graph_inherit gives them.
Status component_extract(const Components *components, const Graph *graph, uint32_t index,
                         Graph **result);
