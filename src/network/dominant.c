#include "network/dominant.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "core/interrupt.h"
#include "network/kernels.h"
#include "network/linear.h"

enum { MAX_BASIS = 16, STEPS_BETWEEN_SCALINGS = 8 };

static const double INVARIANT = 1e-12, REPEATED = 1e-11;

typedef struct {
  Arena arena;
  Sliced matrix;
  double unit;  // what the matrix was divided by
  size_t width;
  double *vector, *basis;  // 2 and MAX_BASIS + 1 rows
  double *hessenberg;
  double growth;  // of the vector's length in a step; 0 once it has vanished
} Iteration;

static double length_of(const double *vector, size_t width) {
  return sqrt(lanes_dot(vector, vector, width));
}

// Scaling by powers of two rounds nothing, so weights that cancel exactly leave exactly zero.
static Status take_power_steps(Iteration *iteration, size_t steps) {
  size_t width = iteration->width;
  double *vector = iteration->vector, *other = vector + width;
  for (size_t step = 0; step < steps; step += STEPS_BETWEEN_SCALINGS) {
    TRY(interrupt_check());
    double before = length_of(vector, width);
    for (int i = 0; i < STEPS_BETWEEN_SCALINGS; i += 2) {
      kernels()->multiply(&iteration->matrix, vector, other);
      kernels()->multiply(&iteration->matrix, other, vector);
    }
    double after = length_of(vector, width);
    iteration->growth = after / before;
    if (after == 0) return STATUS_OK;
    double scale = ldexp(1, -ilogb(after));
    for (size_t i = 0; i < width; i++) vector[i] *= scale;
  }
  iteration->growth = pow(iteration->growth, 1.0 / STEPS_BETWEEN_SCALINGS);
  return STATUS_OK;
}

// Arnoldi's method from the vector. Returns the invariant space's dimension, or 0 if it is too big.
static int span_invariant_space(Iteration *iteration) {
  size_t width = iteration->width;
  double *next = memcpy(iteration->basis, iteration->vector, width * sizeof *next);
  double length = length_of(next, width), outside = 1;
  memset(iteration->hessenberg, 0, sizeof(double) * MAX_BASIS * MAX_BASIS);
  for (int count = 1; count <= MAX_BASIS; count++) {
    double *column = iteration->hessenberg + (count - 1) * MAX_BASIS, scale = 1 / length;
    for (size_t i = 0; i < width; i++) next[i] *= scale;
    kernels()->multiply(&iteration->matrix, next, next + width);
    next += width;
    for (int k = 0; k < 2 * count; k++) {  // twice, as once leaves rounding behind
      const double *earlier = iteration->basis + k % count * width;
      double overlap = lanes_dot(earlier, next, width);
      kernels()->add_scaled(next, -overlap, earlier, width);
      column[k % count] += overlap;
    }
    length = length_of(next, width);
    outside *= length / iteration->growth;
    if (outside < INVARIANT) return count;
    if (count < MAX_BASIS) column[count] = length;
  }
  return 0;
}

// A similar matrix with its rows in order of length, scaled so that its powers stay in range.
static Status slice_matrix(Iteration *iteration, const Sparse *matrix) {
  uint32_t size = matrix->size;
  SCOPED uint32_t *rows = NULL, *places = NULL;
  Sparse sorted;
  TRY(ALLOCATE(rows, size));
  TRY(ALLOCATE(places, size));
  for (uint32_t i = 0; i < size; i++) rows[i] = i;
  TRY(sparse_sort_rows(matrix, rows, size));
  for (uint32_t i = 0; i < size; i++) places[rows[i]] = i;
  TRY(sparse_project(&iteration->arena, matrix, rows, size, places, &sorted));
  double largest = DBL_MIN;
  for (uint32_t i = 0; i < sorted.starts[size]; i++)
    if (fabs(sorted.values[i]) > largest) largest = fabs(sorted.values[i]);
  iteration->unit = ldexp(1, ilogb(largest));
  for (uint32_t i = 0; i < sorted.starts[size]; i++) sorted.values[i] /= iteration->unit;
  return sliced_init(&iteration->arena, &iteration->matrix, &sorted);
}

static Status iteration_init(Iteration *iteration, const Sparse *matrix) {
  iteration->width = lanes_padded(matrix->size);
  TRY(slice_matrix(iteration, matrix));
  TRY(TAKE_ZEROED(&iteration->arena, iteration->vector, 2 * iteration->width));
  TRY(TAKE(&iteration->arena, iteration->basis, (MAX_BASIS + 1) * iteration->width));
  TRY(TAKE(&iteration->arena, iteration->hessenberg, MAX_BASIS * MAX_BASIS));
  for (uint32_t i = 0; i < matrix->size; i++)
    iteration->vector[i] = (double)(hash_mix(i + 1) >> 40) - 0x1p23;
  return STATUS_OK;
}

Status dominant_modulus(const Sparse *matrix, double *modulus) {
  SCOPED_BY(arena_free) Iteration iteration = {0};
  TRY(iteration_init(&iteration, matrix));
  double size = matrix->size, earlier = NAN;
  double affordable = 2 * size * size * (size + 100) / (matrix->starts[matrix->size] + size);
  for (size_t taken = 0, steps = 64; (double)taken < affordable; steps = 32 + taken / 4) {
    TRY(take_power_steps(&iteration, steps));
    taken += steps;
    *modulus = 0;
    if (iteration.growth == 0) return STATUS_OK;
    int dimension = span_invariant_space(&iteration);
    if (!dimension) continue;
    TRY(linear_radius(iteration.hessenberg, dimension, MAX_BASIS, modulus));
    *modulus *= iteration.unit;
    if (fabs(*modulus - earlier) < REPEATED * *modulus) return STATUS_OK;
    earlier = *modulus;
  }
  *modulus = NAN;
  return STATUS_OK;
}
