// A network in motion: one copy of it, or LANES copies side by side, which cost about as much as
// two. Each step must wait for the one before, so one copy leaves most of the processor idle.
#pragma once

#include "core/random.h"
#include "network/network.h"

// For each unit or input, the arrays hold its value in every lane.
typedef struct {
  const NeuralNetwork *network;
  size_t lanes;
  double *now, *before, *inputs;  // `before` the latest step
} NetworkActivity;

// At rest, with one lane if `copies` is 1, and otherwise LANES.
Status activity_init(Arena *arena, NetworkActivity *activity, const NeuralNetwork *network,
                     size_t copies);

// `units` has a number for each unit. NULL puts the lane at rest.
void activity_set(NetworkActivity *activity, size_t lane, const double *units);

// The lane's inputs, for the steps that follow.
static inline void activity_feed(NetworkActivity *activity, size_t lane, const double *inputs) {
  for (size_t k = 0; k < activity->network->input_count; k++)
    activity->inputs[k * activity->lanes + lane] = inputs[k];
}

// Only a network with noise draws from `random`.
void activity_step(NetworkActivity *activity, Random *random);

// Writes each lane's units, and their padding, to its row.
void activity_store(const NetworkActivity *activity, double *const *rows);
