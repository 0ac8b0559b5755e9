// Expression: from a start cell, by replacement, to the wiring of a network of processors.
#pragma once

#include "grammar/grammar.h"

#define ANY_DEPTH UINT32_MAX

typedef struct {
  uint32_t max_size;  // on processors, and on replacements
  uint32_t depth;     // cells this many replacements from the start are not replaced
  bool in_full;       // every cell that develops is replaced, as far as its limit allows
  // Otherwise just these sites are, in rising order.
  const uint64_t *replaced;
  size_t replaced_count;
} Growth;

static inline Growth full_growth(uint32_t max_size) {
  return (Growth){.max_size = max_size, .depth = ANY_DEPTH, .in_full = true};
}

// For qsort and bsearch, on addresses or on structures that begin with one.
static inline int address_order(const void *left, const void *right) {
  uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
  return (a > b) - (a < b);
}

// Makes only what the outputs depend on, in time linear in that, times the size of the largest
// family. The result is NULL if it would pass `max_size`. `used` is NULL, or has a flag for each of
// the grammar's links, to be set for the parts that were expressed.
Status grammar_express(const Grammar *grammar, Growth growth, bool *used, Netlist **result);
