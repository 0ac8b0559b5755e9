// A changing set of edges: a matrix of bytes for few nodes, and otherwise a hash table, whose
// memory is in proportion to the edges. Every loop counts as present, so that one test refuses both
// loops and parallel edges.
#pragma once

#include "core/arena.h"
#include "graph/graph.h"

enum { MATRIX_NODES = 2048 };

typedef struct {
  uint32_t size;
  uint8_t *matrix;  // or NULL
  uint64_t *slots;  // linear probing; 0 is free, being a loop's key
  size_t mask;
} EdgeSet;

// An empty set with room for `capacity` edges among `size` nodes. Start it zeroed.
Status edge_set_init(Arena *arena, EdgeSet *set, uint32_t size, size_t capacity);
void edge_set_vacate(EdgeSet *set, size_t slot);

ALWAYS_INLINE uint64_t edge_key(uint32_t from, uint32_t to) { return (uint64_t)from << 32 | to; }

ALWAYS_INLINE size_t edge_set_home(const EdgeSet *set, uint64_t key) {
  return hash_mix(key) & set->mask;
}

// Where the key is, or would go.
ALWAYS_INLINE size_t edge_set_slot(const EdgeSet *set, uint64_t key) {
  size_t slot = edge_set_home(set, key);
  while (set->slots[slot] && set->slots[slot] != key) slot = (slot + 1) & set->mask;
  return slot;
}

ALWAYS_INLINE void edge_set_prefetch(const EdgeSet *set, uint32_t from, uint32_t to) {
  if (set->matrix) {
    __builtin_prefetch(&set->matrix[from * set->size + to]);
  } else {
    __builtin_prefetch(&set->slots[edge_set_home(set, edge_key(from, to))]);
  }
}

ALWAYS_INLINE bool edge_set_has(const EdgeSet *set, uint32_t from, uint32_t to) {
  if (set->matrix) return set->matrix[from * set->size + to];
  return from == to || set->slots[edge_set_slot(set, edge_key(from, to))];
}

// Adds an edge that is absent, or removes one that is present.
ALWAYS_INLINE void edge_set_put(EdgeSet *set, uint32_t from, uint32_t to, bool present) {
  if (set->matrix) {
    set->matrix[from * set->size + to] = present;
    return;
  }
  size_t slot = edge_set_slot(set, edge_key(from, to));
  if (present) {
    set->slots[slot] = edge_key(from, to);
  } else {
    edge_set_vacate(set, slot);
  }
}
