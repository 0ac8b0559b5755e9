// Square sparse matrices: by rows for building and searching, and in slices for multiplying.
#pragma once

#include "network/lanes.h"

// Row i is the entries starts[i] up to starts[i + 1].
typedef struct {
  uint32_t size, *starts, *columns;
  double *values;
} Sparse;

Status sparse_alloc(Arena *arena, Sparse *matrix, uint32_t size, size_t capacity);

static inline uint32_t sparse_count(const Sparse *matrix) { return matrix->starts[matrix->size]; }

static inline uint32_t sparse_row_length(const Sparse *matrix, uint32_t row) {
  return matrix->starts[row + 1] - matrix->starts[row];
}

// The entry at that place, or NO_NODE. The row's columns must ascend.
uint32_t sparse_find(const Sparse *matrix, uint32_t row, uint32_t column);

Status sparse_without_zeros(Arena *arena, const Sparse *whole, Sparse *part);

// The listed rows, with each column moved to its place. Columns that share a place are added, and
// those whose place is NO_NODE are left out.
Status sparse_project(Arena *arena, const Sparse *whole, const uint32_t *rows, uint32_t count,
                      const uint32_t *places, Sparse *part);

// Puts the listed rows in order of length, which wastes least room in slices.
Status sparse_sort_rows(const Sparse *matrix, uint32_t *rows, uint32_t count);

// LANES rows side by side, padded with zeros to the longest of them (Kreutzer et al. 2014).
typedef struct {
  uint32_t slice_count, *depths;
  uint32_t *offsets;  // of each entry's column in a vector, in bytes
  double *values;
  size_t count;      // of the values, with the padding
  uint32_t *places;  // where each entry of the sparse matrix is among them
} Sliced;

Status sliced_init(Arena *arena, Sliced *sliced, const Sparse *matrix);
