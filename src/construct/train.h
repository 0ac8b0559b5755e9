// Trains one of a rule's networks, by gradient, to make given choices.
#pragma once

#include <stdbool.h>

#include "core/memory.h"
#include "core/random.h"

// Lessons for a network with one layer of `hidden` units, or none. The outputs fall into groups,
// and the largest of a group is its choice.
typedef struct {
  uint32_t count, inputs, hidden, outputs;
  const uint32_t *group_ends;  // the last is `outputs`
  const double *values;        // `inputs` for each lesson
  const bool *forbidden;       // `outputs` for each lesson; never a whole group
} Training;

size_t network_weight_count(const Training *training);

// Minimises the squared hinge loss until no lesson's choice is forbidden or the loss stalls.
// `weights` are laid out as a rule's, and those of the last layer are within -1 to 1. Only hidden
// units draw from `random`.
Status network_train(const Training *training, Random *random, double *weights, bool *learnt);
