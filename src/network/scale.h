// Between the user's units and a network's.
#pragma once

#include <stddef.h>

// A number in a network stands for centre + size × that number.
typedef struct {
  double centre, size;
} Scale;

// From the user's units, and back to them, in place.
static inline void scales_apply(const Scale *scales, size_t width, double *rows, size_t count) {
  for (size_t t = 0; t < count; t++, rows += width)
    for (size_t k = 0; k < width; k++) rows[k] = (rows[k] - scales[k].centre) / scales[k].size;
}

static inline void scales_undo(const Scale *scales, size_t width, double *rows, size_t count) {
  for (size_t t = 0; t < count; t++, rows += width)
    for (size_t k = 0; k < width; k++) rows[k] = scales[k].centre + scales[k].size * rows[k];
}

// Makes a weighted sum take the user's units.
static inline void scales_fold(const Scale *scales, size_t width, double *weights,
                               double *constant) {
  for (size_t k = 0; k < width; k++) {
    weights[k] /= scales[k].size;
    *constant -= weights[k] * scales[k].centre;
  }
}
