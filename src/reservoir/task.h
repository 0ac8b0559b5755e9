// A task: inputs and targets at each step of one series. After a washout, it is cut into stretches
// for training, then validation, then test.
#pragma once

#include "network/network.h"
#include "network/scale.h"

enum { MAX_SAMPLES = 10000000, MAX_STRETCHES = 1000, MAX_TASK_STEPS = 5 * MAX_SAMPLES };

typedef enum { TRAINING, VALIDATION, TEST, USES } Use;

typedef struct {
  uint32_t washout, train, test;  // steps; a validation stretch is as long as a test stretch
  uint32_t stretches[USES];
  uint32_t input_count, output_count;
  bool forecasts;  // the targets are the next inputs, so predictions can be fed back
} TaskShape;

typedef struct {
  Arena arena;
  TaskShape shape;
  double *inputs, *targets;  // a row for each step
  Scale *scales;             // for each input, then each output
  double *variances;         // of each output over the validation stretches, then over the tests
} Task;

// The step at which the stretches of a use begin. For USES it is the length of the series.
static inline size_t task_start(const TaskShape *shape, Use use) {
  size_t step = shape->washout;
  for (Use before = TRAINING; before < use; before++)
    step += (size_t)shape->stretches[before] * (before == TRAINING ? shape->train : shape->test);
  return step;
}

// Copies the rows into a zeroed task. A forecast takes one more row of inputs, and no targets.
Status task_init(Task *task, const TaskShape *shape, const double *inputs, const double *targets);

// Gives each column mean 0 and variance 1 up to the end of training.
void task_standardise(Task *task);
