// An array of vectors, which starts on a cache line so that none lies across two.
#pragma once

#include <stdint.h>

#include "core/memory.h"

enum { VECTOR_BYTES = 32, LINE_BYTES = 64 };

typedef struct {
  char *block;
  void *first;
} Vectors;

static inline Status vectors_alloc(Vectors *vectors, size_t count) {
  TRY(ALLOCATE(vectors->block, count * VECTOR_BYTES + LINE_BYTES));
  vectors->first = vectors->block + -(uintptr_t)vectors->block % LINE_BYTES;
  return STATUS_OK;
}

static inline void vectors_free(Vectors *vectors) { memory_free(vectors->block); }
