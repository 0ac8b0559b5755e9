// Arrays in whole vectors of eight numbers, padded for the kernels. An arena aligns them.
#pragma once

#include "core/arena.h"
#include "core/bits.h"

enum { LANES = 8 };

static inline size_t lanes_padded(size_t count) { return (count + LANES - 1) / LANES * LANES; }

// An odd number of cache lines, so that a column does not crowd into a few of the cache's sets.
static inline size_t lanes_stride(size_t count) { return lanes_padded(count) | LANES; }

static inline double lanes_total(const double sums[LANES]) {
  return ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]));
}
