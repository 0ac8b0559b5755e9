// Sixteen chains of the KEEP_DEGREES model side by side, one in each lane of a vector. All try to
// swap the same two slots, and each accepts or refuses for itself. A swap permutes the graphs that
// a chain can be at, so chains that have become independent stay so.
//
// They never reverse a 3-cycle. Where swaps cannot do so, its three nodes have the same other
// neighbours, so reversing it gives an isomorphic graph and changes no count.
#pragma once

#include "motif/shuffler.h"

enum { LANE_COUNT = 16 };  // on every processor, or results would differ

// Where one edge is kept. Its owner is the end that stays, and the other end is in `cell`.
typedef struct {
  uint32_t cell, row;  // its owner's cells start at `row`
  uint16_t owner, row_length;
  uint32_t kind;  // its place in `kinds`
} Slot;

// The slots whose rows have one length.
typedef struct {
  uint32_t first, count;
} SlotKind;

typedef struct {
  bool reversed;  // the edges' targets own them, which is chosen to make the rows short
  uint32_t slot_count, drawn;
  Slot *slots;  // or NULL
  SlotKind *kinds;
  void *cells;  // a row is padded with its owner, so that a loop is refused too
} Chains;

// Starts every chain at the shuffler's present graph. Leaves `slots` NULL where one chain would be
// as fast, as with hubs in both directions. Start it zeroed.
Status chains_init(Arena *arena, Chains *chains, const Shuffler *shuffler);

// Writes each chain's graph in turn, always to the same `edges`. Between its turns a chain attempts
// `swaps` swaps for each edge.
Status chains_next(Chains *chains, uint32_t swaps, Random *random, Edge *edges);
