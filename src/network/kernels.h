// The inner loops. They are written once, in step_kernels.inc and dense_kernels.inc, and compiled
// for each width of vector register. Every array is aligned and padded as lanes.h says.
#pragma once

#include "network/network.h"

// Rows of numbers, of which the first `width`, a multiple of LANES, count.
typedef struct {
  const double *first;
  size_t count, width, stride;
} Matrix;

typedef struct {
  void (*multiply)(const Sliced *matrix, const double *vector, double *product);

  // One step of one copy of a network.
  void (*step)(const NeuralNetwork *network, const double *inputs, const double *now, double *next);

  // One step of LANES copies. Each array has, for each input or unit, its value in every copy.
  void (*step_lanes)(const NeuralNetwork *network, const double *inputs, const double *now,
                     double *next);

  // Changes the weights of one copy, after a step from `before` to `now`.
  void (*learn)(NeuralNetwork *network, double modulation, const double *before, const double *now);

  // Parts `width` such groups of values into a row for each copy.
  void (*deal)(const double *groups, size_t width, double *const rows[LANES]);

  // Sums a[i] b[i] apart for each i modulo LANES.
  void (*products)(const double *a, const double *b, size_t count, double sums[LANES]);

  void (*add_scaled)(double *sum, double factor, const double *vector, size_t count);

  // Adds XᵀX, from the diagonal on, to `gram`, whose rows are lanes_stride(x.width) apart.
  void (*add_gram)(Matrix x, double *gram);

  // Adds XᵀX v to `product`, and returns |X v|².
  double (*add_normal)(Matrix x, const double *vector, double *product);

  // Adds, for each column, its differences from `origin` to `sums`, and their squares to `squares`.
  void (*add_moments)(Matrix x, const double *origin, double *sums, double *squares);
} Kernels;

extern const Kernels kernels_plain, kernels_avx2, kernels_avx512;

// Those for the widest registers that this processor has.
static inline const Kernels *kernels(void) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512f")) return &kernels_avx512;
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return &kernels_avx2;
#endif
  return &kernels_plain;
}

static inline double lanes_dot(const double *a, const double *b, size_t count) {
  double sums[LANES];
  kernels()->products(a, b, count, sums);
  return lanes_total(sums);
}
