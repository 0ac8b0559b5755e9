// A quick 64-bit hash of bytes, for telling whether something has changed.
#pragma once

#include <string.h>

#include "core/bits.h"

// Both halves of the product, so that every bit of either factor counts.
static inline uint64_t digest_fold(uint64_t a, uint64_t b) {
  __uint128_t product = (__uint128_t)(a ^ 0x9e3779b97f4a7c15) * (b ^ 0xbf58476d1ce4e5b9);
  return (uint64_t)product ^ (uint64_t)(product >> 64);
}

static inline uint64_t digest_bytes(const void *bytes, size_t size) {
  const char *at = bytes;
  uint64_t hash = size, words[4];
  if (size >= sizeof words) {
    uint64_t other = ~hash;  // a second chain, so that the multiplications overlap
    for (; size >= sizeof words; at += sizeof words, size -= sizeof words) {
      memcpy(words, at, sizeof words);
      hash = digest_fold(words[0], words[1] ^ hash);
      other = digest_fold(words[2], words[3] ^ other);
    }
    hash = hash_add(hash, hash_mix(other));
  }
  for (; size >= sizeof *words; at += sizeof *words, size -= sizeof *words) {
    memcpy(words, at, sizeof *words);
    hash = hash_add(hash, *words);
  }
  uint64_t rest = 0;
  while (size > 0) rest = rest << 8 | (uint8_t)at[--size];
  return hash_add(hash, rest);
}
