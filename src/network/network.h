// A recurrent network (Eq. 10.1): x' = (1 - leak) x + leak f(W x + bias + W_in u) + noise. Only its
// weights can change. activity.h steps it, and lets it learn.
#pragma once

#include <stdbool.h>

#include "network/sparse.h"

enum { MAX_NETWORK_NODES = 10000, MAX_CHANNELS = 256 };

#define MAX_SIGNAL 1e30  // for samples and weights, so that no sum of squares overflows

typedef enum { TANH, LINEAR, RELU } Activation;

// What a unit has of its own. Its weight for each further input follows.
typedef enum { ACTIVATION, LEAK, BIAS, INPUT_WEIGHTS } Trait;

// What an edge that learns has of its own: it gains m (a pre post + b pre + c post + d), up to
// ±limit.
typedef enum { HEBB_A, HEBB_B, HEBB_C, HEBB_D, HEBB_LIMIT, COEFFICIENTS } Coefficient;

// Start it zeroed.
typedef struct {
  uint32_t input_count;
  double noise;   // its standard deviation
  Sparse links;   // a row for each unit, of the units that it hears, with the weights at the start
  Sliced sliced;  // with the weights now
  double *plasticity;  // NULL, or a row like `sliced.values` for each coefficient
  size_t width;        // the number of units, padded
  double *traits;      // a row of `width` for each trait
  bool all_tanh;
} NeuralNetwork;

// Completes a network whose fields up to `links` are set. `traits` has a row for each node, of
// which `nodes` picks one for each unit, unless it is NULL.
Status network_prepare(Arena *arena, NeuralNetwork *network, const double *traits, size_t stride,
                       const uint32_t *nodes);

// Undoes all learning.
void network_forget(NeuralNetwork *network);

// These take an entry of `links`.
static inline double *network_weight(const NeuralNetwork *network, uint32_t entry) {
  return network->sliced.values + network->sliced.places[entry];
}

static inline double *network_coefficient(const NeuralNetwork *network, Coefficient which,
                                          uint32_t entry) {
  return network->plasticity + which * network->sliced.count + network->sliced.places[entry];
}

static inline const double *network_trait(const NeuralNetwork *network, size_t trait) {
  return network->traits + trait * network->width;
}
