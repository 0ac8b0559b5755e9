// Arrays that are freed together. Each starts on a cache line, so that no vector lies across two.
#pragma once

#include <stdbool.h>

#include "core/memory.h"

enum { VECTOR_BYTES = 32, LINE_BYTES = 64 };

// Start it zeroed.
typedef struct {
  void **latest;  // each block begins with the address of the one before
} Arena;

void *arena_take(Arena *arena, size_t count, size_t size, bool zeroed);  // as memory_alloc
void arena_free(void *arena);  // or a structure that begins with one
#define SCOPED_ARENA SCOPED_BY(arena_free) Arena

#define TAKE_AS(arena, array, count, zeroed)                                        \
  (((array) = arena_take((arena), (count), sizeof(__typeof__(*(array))), (zeroed))) \
       ? STATUS_OK                                                                  \
       : STATUS_NO_MEMORY)
#define TAKE(arena, array, count) TAKE_AS(arena, array, count, false)
#define TAKE_ZEROED(arena, array, count) TAKE_AS(arena, array, count, true)
