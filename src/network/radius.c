#include "network/radius.h"

#include <math.h>
#include <string.h>

#include "core/interrupt.h"
#include "network/dominant.h"
#include "network/linear.h"

enum { SMALL_BLOCK = 20 };  // up to this size, all the eigenvalues cost less than iterating

// From all the eigenvalues. O(size³).
static Status dense_radius(const Sparse *matrix, double *radius) {
  size_t stride = lanes_padded(matrix->size);
  SCOPED_ARENA arena = {0};
  double *dense;
  TRY(TAKE_ZEROED(&arena, dense, matrix->size * stride));
  for (uint32_t row = 0; row < matrix->size; row++) {
    for (uint32_t entry = matrix->starts[row]; entry < matrix->starts[row + 1]; entry++)
      dense[matrix->columns[entry] * stride + row] = matrix->values[entry];
  }
  return linear_radius(dense, (int)matrix->size, (int)stride, radius);
}

// Every eigenvalue of a plain cycle has the same modulus: the geometric mean of its weights.
static double cycle_radius(const Sparse *cycle) {
  double logarithm = 0;
  for (uint32_t i = 0; i < cycle->size; i++) logarithm += log2(fabs(cycle->values[i]));
  return exp2(logarithm / cycle->size);
}

static double largest_row_sum(const Sparse *matrix) {
  double largest = 0;
  for (uint32_t row = 0; row < matrix->size; row++) {
    double sum = 0;
    for (uint32_t entry = matrix->starts[row]; entry < matrix->starts[row + 1]; entry++)
      sum += fabs(matrix->values[entry]);
    largest = fmax(largest, sum);
  }
  return largest;
}

// Raises `radius` to that of a strongly connected block.
static Status include_block(const Sparse *block, double *radius) {
  if (largest_row_sum(block) <= *radius) return STATUS_OK;
  double found = NAN;
  if (block->starts[block->size] == block->size) {
    found = cycle_radius(block);
  } else {
    if (block->size > SMALL_BLOCK) TRY(dominant_modulus(block, &found));
    if (isnan(found)) TRY(dense_radius(block, &found));
  }
  if (!(found <= *radius)) *radius = found;
  return STATUS_OK;
}

Status sparse_find_blocks(const Sparse *matrix, Components *blocks) {
  SCOPED Edge *edges = NULL;
  SCOPED_GRAPH *pattern = NULL;
  size_t count = matrix->starts[matrix->size];
  TRY(ALLOCATE(edges, count));
  for (uint32_t row = 0; row < matrix->size; row++) {
    for (uint32_t entry = matrix->starts[row]; entry < matrix->starts[row + 1]; entry++)
      edges[entry] = (Edge){row, matrix->columns[entry]};
  }
  TRY(graph_from_edges(matrix->size, NULL, edges, count, &pattern));
  return components_find_strong(blocks, pattern, NO_NODE);
}

Status spectral_radius(const Sparse *matrix, double *radius) {
  SCOPED_BY(components_free) Components blocks = {0};
  SCOPED uint32_t *places = NULL;
  TRY(sparse_find_blocks(matrix, &blocks));
  TRY(ALLOCATE(places, matrix->size));
  memset(places, 0xff, matrix->size * sizeof *places);  // NO_NODE
  *radius = 0;
  for (uint32_t index = 0; index < blocks.count && !isnan(*radius); index++) {
    TRY(interrupt_check());
    const uint32_t *members = component_members(&blocks, index);
    uint32_t size = component_size(&blocks, index);
    SCOPED_ARENA arena = {0};
    Sparse block;
    for (uint32_t i = 0; i < size; i++) places[members[i]] = i;
    TRY(sparse_project(&arena, matrix, members, size, places, &block));
    for (uint32_t i = 0; i < size; i++) places[members[i]] = NO_NODE;
    TRY(include_block(&block, radius));
  }
  return STATUS_OK;
}
