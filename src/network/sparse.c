#include "network/sparse.h"

#include "graph/partition.h"

Status sparse_alloc(Arena *arena, Sparse *matrix, uint32_t size, size_t capacity) {
  matrix->size = size;
  TRY(TAKE_ZEROED(arena, matrix->starts, (size_t)size + 1));
  TRY(TAKE(arena, matrix->columns, capacity));
  return TAKE(arena, matrix->values, capacity);
}

uint32_t sparse_find(const Sparse *matrix, uint32_t row, uint32_t column) {
  for (uint32_t low = matrix->starts[row], high = matrix->starts[row + 1]; low < high;) {
    uint32_t middle = low + (high - low) / 2;
    if (matrix->columns[middle] == column) return middle;
    if (matrix->columns[middle] < column) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return NO_NODE;
}

Status sparse_without_zeros(Arena *arena, const Sparse *whole, Sparse *part) {
  TRY(sparse_alloc(arena, part, whole->size, sparse_count(whole)));
  for (uint32_t row = 0, entry = 0, used = 0; row < whole->size; part->starts[++row] = used) {
    for (; entry < whole->starts[row + 1]; entry++) {
      part->columns[used] = whole->columns[entry];
      part->values[used] = whole->values[entry];
      used += whole->values[entry] != 0;
    }
  }
  return STATUS_OK;
}

Status sparse_project(Arena *arena, const Sparse *whole, const uint32_t *rows, uint32_t count,
                      const uint32_t *places, Sparse *part) {
  size_t capacity = 0;
  for (uint32_t i = 0; i < count; i++) capacity += sparse_row_length(whole, rows[i]);
  TRY(sparse_alloc(arena, part, count, capacity));
  SCOPED uint32_t *ends = NULL;  // one past each column's latest entry
  TRY(ALLOCATE_ZEROED(ends, count));
  uint32_t used = 0;
  for (uint32_t i = 0; i < count; i++) {
    for (uint32_t entry = whole->starts[rows[i]]; entry < whole->starts[rows[i] + 1]; entry++) {
      uint32_t column = places[whole->columns[entry]];
      if (column == NO_NODE) continue;
      if (ends[column] <= part->starts[i]) {
        part->columns[used] = column;
        part->values[used] = 0;
        ends[column] = ++used;
      }
      part->values[ends[column] - 1] += whole->values[entry];
    }
    part->starts[i + 1] = used;
  }
  return STATUS_OK;
}

Status sparse_sort_rows(const Sparse *matrix, uint32_t *rows, uint32_t count) {
  SCOPED KeyedNode *keyed = NULL;
  TRY(ALLOCATE(keyed, count));
  for (uint32_t i = 0; i < count; i++)
    keyed[i] = (KeyedNode){(uint64_t)sparse_row_length(matrix, rows[i]) << 32 | rows[i], rows[i]};
  keyed_nodes_sort(keyed, count);
  for (uint32_t i = 0; i < count; i++) rows[i] = keyed[i].node;
  return STATUS_OK;
}

Status sliced_init(Arena *arena, Sliced *sliced, const Sparse *matrix) {
  sliced->slice_count = (uint32_t)lanes_padded(matrix->size) / LANES;
  TRY(TAKE_ZEROED(arena, sliced->depths, sliced->slice_count));
  size_t total = 0;
  for (uint32_t row = 0; row < matrix->size; row++) {
    uint32_t length = sparse_row_length(matrix, row), *depth = &sliced->depths[row / LANES];
    if (length <= *depth) continue;
    total += length - *depth;
    *depth = length;
  }
  sliced->count = total * LANES;
  TRY(TAKE(arena, sliced->places, sparse_count(matrix)));
  TRY(TAKE_ZEROED(arena, sliced->offsets, sliced->count));
  TRY(TAKE_ZEROED(arena, sliced->values, sliced->count));
  size_t first = 0;
  for (uint32_t row = 0; row < matrix->size; row++) {
    size_t place = first + row % LANES;
    for (uint32_t entry = matrix->starts[row]; entry < matrix->starts[row + 1]; entry++) {
      sliced->offsets[place] = matrix->columns[entry] * sizeof(double);
      sliced->values[place] = matrix->values[entry];
      sliced->places[entry] = (uint32_t)place;
      place += LANES;
    }
    if (row % LANES == LANES - 1) first += (size_t)sliced->depths[row / LANES] * LANES;
  }
  return STATUS_OK;
}
