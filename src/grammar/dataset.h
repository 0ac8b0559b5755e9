// Patterns and labels, and a network's error on them. Immutable and shared by reference count.
#pragma once

#include "core/arena.h"
#include "grammar/automata.h"

typedef struct {
  Signature signature;
  size_t count;     // of patterns
  size_t sequence;  // the network is brought to rest before each this many; it divides `count`
  uint32_t epochs;  // of learning, before a grammar is scored
  NetworkOptions options;
  const double *patterns, *labels;  // row by row; a bit is 0 or 1

  // Set by dataset_make.
  size_t references;
  Arena arena;
  void *packed;  // if all are bits: a sequence to each lane, by block of lanes, step and column
} Dataset;

typedef struct {
  double error;     // the mean squared difference; for bits, the share that are wrong
  size_t unstable;  // patterns on which the cycles ran out
} Outcome;

// Copies all that `spec` points to. Release the result even on failure.
Status dataset_make(const Dataset *spec, Dataset **result);
void dataset_release(Dataset *dataset);  // accepts NULL

// These hold on to the task, which a custom processor might release, and leave the network at rest.
Status dataset_train(const Dataset *dataset, Automata *network, uint32_t epochs);
Status dataset_test(const Dataset *dataset, Automata *network, Outcome *outcome);

// Expresses, trains and tests. The error is NaN if the network would be too large.
Status dataset_score(const Dataset *dataset, const Grammar *grammar, double *error);
