// A trial: a graph made into a reservoir, trained on a task, and scored on its validation stretches
// or its test stretches. Those take the training stretches' readouts in turn, and each starts from
// the activity that the true series leads to.
#pragma once

#include "network/design.h"
#include "reservoir/readout.h"
#include "reservoir/task.h"

// Start it zeroed but for its first part. Errors and predictions are in the user's units. With a
// flaw, `mse` and `nrmse` are infinite.
typedef struct {
  Arena *kept, *scratch;  // for the circuit and the readouts, and for the rest
  const Task *task;
  double ridge;
  bool free_running;  // needs a task that forecasts
  Use scored;
  bool traced;  // leaves the scored steps' activity in the recording

  Circuit circuit;
  Recording recording;
  Readout *readouts;
  size_t readout_count;
  double *moments;     // two rows: each unit's mean and variance over the first training stretch
  double *prediction;  // a row for each scored step; NULL if no readout was fitted
  double *errors;      // each scored stretch's MSE, which is infinite if it diverged
  double train_mse;    // the mean over the readouts
  double mse, nrmse;   // the medians over the stretches
  double log_error;    // the mean of log10 of their errors, in which divergence is finite
} Trial;

Status trial_run(Trial *trial, const Blueprint *blueprint);

// Its middle, for a circuit with no flaw: records, fits, and predicts in the task's own units.
// `squares` is room for a number for each output, or NULL to save the cost of `train_mse`.
Status trial_predict(Trial *trial, Random *random, double *squares);

// Fits one training stretch's readout. Any `squares` get each output's sum of squared errors.
Status trial_fit(Trial *trial, size_t stretch, double *squares);
