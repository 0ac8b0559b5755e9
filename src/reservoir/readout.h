// A linear readout, y = W_out [1; u; x'], and how it is run.
#pragma once

#include "reservoir/recording.h"

typedef struct {
  uint32_t output_count;
  double *weights;  // for each output, a row of the network's width
  double *direct;   // for each output: its constant, then its weight on each input
} Readout;

Status readout_init(Arena *arena, Readout *readout, const NeuralNetwork *network,
                    uint32_t output_count);

// The outputs for one row of a recording, and the inputs that led to it.
void readout_apply(const Readout *readout, const NeuralNetwork *network, const double *inputs,
                   const double *row, double *outputs);

// A run of a network with its readout.
typedef struct {
  const Readout *readout;
  const double *start;   // the activity before it; NULL for rest
  const double *inputs;  // a row for each of the steps that are given
  double *outputs;       // a row for each step
  Recording trace;       // gets the activity, unless its rows are NULL
} Performance;

// Runs up to LANES side by side. After `given` steps, each input is the output before it.
Status readout_perform(const NeuralNetwork *network, const Performance *performances, size_t count,
                       size_t given, size_t steps, Random *random);
