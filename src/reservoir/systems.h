// The dynamical systems behind two of the tasks. Each writes `count` steps, after `skip`.
#pragma once

#include <stdbool.h>

#include "core/random.h"
#include "core/status.h"

// Mackey and Glass (1977): dx/dt = 0.2 x(t - delay) / (1 + x(t - delay)^10) - 0.1 x, from a history
// of 1.2, by Euler's method in steps of 0.01. Writes tanh(x - 1) at each whole t.
Status mackey_glass(double delay, size_t skip, size_t count, double *series);

// y' = a y + b y Σy + c u u(t - order + 1) + d, where Σy sums the last `order` values.
typedef struct {
  uint32_t order;
  double constants[4];  // a, b, c and d
  bool squashed;        // by a tanh
} Narma;

// The inputs are uniform in [0, 0.5]. Those that lead to a run-away are drawn again, so the
// equation holds at every step; it fails if that is common. Only the inputs up to step `drawn`
// advance `random`.
Status narma(const Narma *system, size_t skip, size_t drawn, size_t count, Random *random,
             double *inputs, double *targets);
