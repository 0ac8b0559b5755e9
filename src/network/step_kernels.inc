// The kernels that step a network. kernels.h says what each does. Defines KERNELS.
#pragma once

#include "network/dense_kernels.inc"

// tanh x = (E - 1) / (E + 1), where E = exp 2x = 2^k exp 2r, and Padé's exp 2r = (even + odd) /
// (even - odd), which is within 1e-15. portable_tanh's longer chain of operations would set the
// pace here. The vectors go through each stage together, so that none waits for its last result.
HELPER void quick_tanh(Vector *x, int count) {
  const double rounder = 0x1.8p52 + 1023;  // adding it leaves k's exponent field in the low bits
  Vector power[LANES], square[LANES], even[LANES], odd[LANES];
  EACH x[i] = VECTOR_MIN(splat(20), x[i]);
  EACH x[i] = VECTOR_MAX(splat(-20), x[i]);
  EACH power[i] = x[i] * 0x1.71547652b82fep1 + rounder;
  EACH x[i] -= (power[i] - rounder) * 0x1.62e42fefa39efp-2;
  EACH square[i] = x[i] * x[i];
  EACH odd[i] = 945 + square[i] * (105 + square[i]);
  EACH even[i] = 945 + square[i] * (420 + 15 * square[i]);
  EACH power[i] = (Vector)((Mask)power[i] << 52);
  EACH {
    Vector above = even[i] + x[i] * odd[i], below = even[i] - x[i] * odd[i];
    x[i] = (power[i] * above - below) / (power[i] * above + below);
  }
}

// Turns units' summed inputs into their next activity.
HELPER void activate(bool all_tanh, Vector *sums, const Vector *activations, const Vector *leaks,
                     const Vector *now, int count) {
  Vector squashed[LANES];
  EACH squashed[i] = sums[i];
  quick_tanh(squashed, count);
  if (!all_tanh) {
    EACH {
      Vector floor = choose((Mask)(activations[i] == RELU), splat(0), splat(-INFINITY));
      squashed[i] = choose((Mask)(activations[i] == TANH), squashed[i], VECTOR_MAX(floor, sums[i]));
    }
  }
  EACH sums[i] = (now[i] - leaks[i] * now[i]) + leaks[i] * squashed[i];
}

KERNEL void multiply(const Sliced *matrix, const double *vector, double *product) {
  const uint32_t *at = matrix->offsets, *depth = matrix->depths;
  const double *values = matrix->values;
  const int count = LANES / WIDTH;
  for (const uint32_t *last = depth + matrix->slice_count; depth != last; product += LANES) {
    Vector sums[LANES / WIDTH] = {0};
    for (const uint32_t *end = at + *depth++ * LANES; at != end; at += LANES, values += LANES) {
      EACH sums[i] += AT(values + i * WIDTH) * gather(vector, at + i * WIDTH);
    }
    EACH AT(product + i * WIDTH) = sums[i];
  }
}

// `next` holds what the units hear from each other.
HELPER void step_vectors(const NeuralNetwork *network, size_t first, int count,
                         const double *inputs, const double *now, double *next) {
  size_t width = network->width;
  const double *traits = network->traits + first;
  Vector sums[LANES];
  EACH sums[i] = AT(next + first + i * WIDTH) + AT(traits + BIAS * width + i * WIDTH);
  for (size_t k = 0; k < network->input_count; k++)
    EACH sums[i] += AT(traits + (INPUT_WEIGHTS + k) * width + i * WIDTH) * inputs[k];
  activate(network->all_tanh, sums, &AT(traits + ACTIVATION * width), &AT(traits + LEAK * width),
           &AT(now + first), count);
  EACH AT(next + first + i * WIDTH) = sums[i];
}

KERNEL void step(const NeuralNetwork *network, const double *inputs, const double *now,
                 double *next) {
  multiply(&network->sliced, now, next);
  size_t first = 0;
  for (; first + TOGETHER * WIDTH <= network->width; first += TOGETHER * WIDTH)
    step_vectors(network, first, TOGETHER, inputs, now, next);
  for (; first < network->width; first += WIDTH) step_vectors(network, first, 1, inputs, now, next);
}

// Steps the units of one slice, for the copies that one register holds.
HELPER void step_slice(const NeuralNetwork *network, bool all_tanh, size_t slice, size_t entry,
                       const double *inputs, const double *now, double *restrict next) {
  size_t width = network->width, first = slice * LANES;
  const double *traits = network->traits + first, *values = network->sliced.values + entry;
  const uint32_t *at = network->sliced.offsets + entry;
  const int count = LANES;
  Vector sums[LANES], activations[LANES], leaks[LANES], before[LANES];
  EACH sums[i] = splat(traits[BIAS * width + i]);
  for (size_t k = 0; k < network->input_count; k++)
    EACH sums[i] += traits[(INPUT_WEIGHTS + k) * width + i] * AT(inputs + k * LANES);
  for (size_t left = network->sliced.depths[slice]; left; left--, at += LANES, values += LANES)
    EACH sums[i] += values[i] * AT((const char *)now + (size_t)at[i] * LANES);
  EACH activations[i] = splat(traits[ACTIVATION * width + i]);
  EACH leaks[i] = splat(traits[LEAK * width + i]);
  EACH before[i] = AT(now + (first + i) * LANES);
  UNROLLED for (int i = 0; i < LANES; i += TOGETHER)
      activate(all_tanh, sums + i, activations + i, leaks + i, before + i, TOGETHER);
  EACH AT(next + (first + i) * LANES) = sums[i];
}

KERNEL void step_lanes(const NeuralNetwork *network, const double *inputs, const double *now,
                       double *next) {
  for (size_t slice = 0, entry = 0; slice < network->sliced.slice_count; slice++) {
    for (size_t lane = 0; lane < LANES; lane += WIDTH) {
      if (network->all_tanh) {  // a copy of the code for each, without a branch within it
        step_slice(network, true, slice, entry, inputs + lane, now + lane, next + lane);
      } else {
        step_slice(network, false, slice, entry, inputs + lane, now + lane, next + lane);
      }
    }
    entry += (size_t)network->sliced.depths[slice] * LANES;
  }
}

// The padding has a limit of 0, so it stays 0. A weight that would be NaN goes to its limit.
KERNEL void learn(NeuralNetwork *network, double modulation, const double *before,
                  const double *now) {
  const Sliced matrix = network->sliced;
  const double *plasticity = network->plasticity;
  const int count = LANES / WIDTH;
  for (size_t slice = 0, first = 0; slice < matrix.slice_count; slice++, now += LANES) {
    for (size_t end = first + (size_t)matrix.depths[slice] * LANES; first != end; first += LANES) {
      EACH {
        size_t place = first + i * WIDTH;
#define OWN(coefficient) AT(plasticity + (coefficient)*matrix.count + place)
        Vector pre = gather(before, matrix.offsets + place), post = AT(now + i * WIDTH);
        Vector change =
            (OWN(HEBB_A) * post + OWN(HEBB_B)) * pre + (OWN(HEBB_C) * post + OWN(HEBB_D));
        Vector weight = AT(matrix.values + place) + modulation * change;
        weight = VECTOR_MIN(weight, OWN(HEBB_LIMIT));
        AT(matrix.values + place) = VECTOR_MAX(weight, -OWN(HEBB_LIMIT));
      }
    }
  }
}

KERNEL void deal(const double *groups, size_t width, double *const rows[LANES]) {
  for (size_t lane = 0; lane < LANES; lane += WIDTH) {
    for (size_t first = 0; first < width; first += WIDTH) {
      Vector square[WIDTH];
      UNROLLED for (int i = 0; i < WIDTH; i++) square[i] = AT(groups + (first + i) * LANES + lane);
      transpose(square);
      UNROLLED for (int i = 0; i < WIDTH; i++) AT(rows[lane + i] + first) = square[i];
    }
  }
}

const Kernels KERNELS = {multiply, step,       step_lanes, learn,      deal,
                         products, add_scaled, add_gram,   add_normal, add_moments};
