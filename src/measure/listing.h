// Listing a word's bits with few branches, which in a sparse graph no processor can predict.
#pragma once

#include "core/bits.h"

enum { AT_ONCE = 4 };

// Writes `base` + the place of each set bit, and returns their end. It may spoil AT_ONCE more
// items.
ALWAYS_INLINE uint32_t *bits_list(uint64_t word, uint32_t base, uint32_t *items) {
  uint32_t *end = items + bit_count(word);
  do {
    for (int i = 0; i < AT_ONCE; i++, word &= word - 1)
      *items++ = base + bit_lowest(word | bit_of(63));
  } while (word);
  return end;
}
