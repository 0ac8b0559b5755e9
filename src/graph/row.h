// Writing one node's row of a new graph, by ascending block.
#pragma once

#include "graph/graph.h"

// The row being written. Its spans are `start` up to `end`.
typedef struct {
  Span *start, *end;
} EdgeRow;

ALWAYS_INLINE void row_put(EdgeRow *row, uint32_t block, uint64_t out, uint64_t in) {
  if (!(out | in)) return;
  if (row->end != row->start && row->end[-1].block == block) {
    row->end[-1].edges[OUT] |= out;
    row->end[-1].edges[IN] |= in;
  } else {
    *row->end++ = (Span){{out, in}, block};
  }
}

// Appends edges to and from the nodes in `mask`, whose new numbers run on from `first`.
ALWAYS_INLINE void row_append(EdgeRow *row, uint64_t out, uint64_t in, uint64_t mask,
                              uint32_t first) {
  if (!((out | in) & mask)) return;
  out = bits_extract(out, mask);
  in = bits_extract(in, mask);
  uint32_t shift = first % 64;
  row_put(row, first / 64, out << shift, in << shift);
  if (shift + bit_count(mask) <= 64) return;
  row_put(row, first / 64 + 1, out >> (64 - shift), in >> (64 - shift));
}
