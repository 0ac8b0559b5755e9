// Recognises graphs seen before, up to isomorphism and exactly. It holds only numbers; its owner
// supplies a graph when one is needed.
#pragma once

#include "graph/graph.h"

// Gives a new reference to the graph that was added as `index`.
typedef Status (*GraphSource)(void *owner, uint32_t index, Graph **graph);

typedef struct {
  uint64_t key;
  uint32_t index, kind;
} ArchiveSlot;

// Start it zeroed but for `source`, `owner` and `numbered`.
typedef struct {
  GraphSource source;
  void *owner;
  bool numbered;  // graphs must be equal as numbered
  ArchiveSlot *slots;
  size_t capacity, used;
} Archive;

#define ARCHIVE_NONE UINT32_MAX  // as an `index`: only find

// Sets `found` to the index of an isomorphic graph, or else adds this one and sets it to `index`.
// `invariant` is any cheap hash that isomorphic graphs share; a weak one costs only time. A NULL
// `graph` is asked of the source, by `index`, only if it must be compared.
Status archive_find_or_add(Archive *archive, const Graph *graph, uint64_t invariant, uint32_t index,
                           uint32_t *found);

// Forgets every graph and frees the memory. The archive can be used again.
void archive_clear(Archive *archive);
