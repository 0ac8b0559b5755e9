// A network's activity under a series of inputs, from rest.
//
// A reservoir forgets, so the series is cut into LANES pieces that run side by side, each from
// rest. Each lane then goes on into the next piece, mending it, until it meets the activity found
// there. Where they do not meet, one lane does the rest. Either way the result is that of plain
// stepping, to 1e-12.
#pragma once

#include "network/activity.h"

// Row t is the activity after t steps.
typedef struct {
  double *rows;
  size_t stride;
} Recording;

// With room for `steps` steps, and for `spare` numbers after each row's units.
Status recording_init(Arena *arena, Recording *recording, const NeuralNetwork *network,
                      size_t steps, size_t spare);

static inline double *recording_row(const Recording *recording, size_t step) {
  return recording->rows + step * recording->stride;
}

Status recording_make(Recording *recording, const NeuralNetwork *network, const double *inputs,
                      size_t steps, Random *random);
