#include "reservoir/trial.h"

#include <float.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

#include "core/interrupt.h"

static double size_squared(const Task *task, size_t output) {
  double size = task->scales[task->shape.input_count + output].size;
  return size * size;
}

static Status train(Trial *trial, double *squares) {
  const TaskShape *shape = &trial->task->shape;
  size_t count = shape->stretches[TRAINING];
  if (count > shape->stretches[trial->scored]) count = shape->stretches[trial->scored];
  trial->readout_count = count;
  TRY(TAKE(trial->scratch, trial->readouts, count));
  TRY(TAKE(trial->scratch, trial->moments, 2 * trial->circuit.network.width));
  double total = 0;
  for (size_t stretch = count; stretch--;) {  // the first one's moments are kept
    TRY(trial_fit(trial, stretch, squares));
    if (trial->circuit.flaw) return STATUS_OK;
    for (size_t k = 0; squares && k < shape->output_count; k++)
      total += squares[k] * size_squared(trial->task, k);
  }
  trial->train_mse = total / (double)(count * shape->train * shape->output_count);
  return STATUS_OK;
}

static Performance performance(const Trial *trial, size_t stretch) {
  const TaskShape *shape = &trial->task->shape;
  size_t first = task_start(shape, trial->scored) + stretch * shape->test;
  double *start = recording_row(&trial->recording, first);
  return (Performance){.readout = &trial->readouts[stretch % trial->readout_count],
                       .start = start,
                       .inputs = trial->task->inputs + first * shape->input_count,
                       .outputs = trial->prediction + stretch * shape->test * shape->output_count,
                       .trace = {trial->traced ? start : NULL, trial->recording.stride}};
}

static Status predict_one_step(Trial *trial) {
  const TaskShape *shape = &trial->task->shape;
  for (size_t stretch = 0; stretch < shape->stretches[trial->scored]; stretch++) {
    Performance own = performance(trial, stretch);
    for (size_t t = 0; t < shape->test; t++) {
      if (t % 256 == 255) TRY(interrupt_check());
      readout_apply(own.readout, &trial->circuit.network, own.inputs + t * shape->input_count,
                    own.start + (t + 1) * trial->recording.stride,
                    own.outputs + t * shape->output_count);
    }
  }
  return STATUS_OK;
}

// The last stretches go first, since a trace overwrites the start of the stretch after it.
static Status predict_freely(Trial *trial, Random *random) {
  const TaskShape *shape = &trial->task->shape;
  for (size_t left = shape->stretches[trial->scored]; left;) {
    Performance group[LANES];
    size_t count = 0;
    while (count < LANES && left) group[count++] = performance(trial, --left);
    TRY(readout_perform(&trial->circuit.network, group, count, 1, shape->test, random));
  }
  return STATUS_OK;
}

// Each output's error counts against its own variance, so that a large one cannot hide the others.
// §10.3.1 discards errors over 100; a series in large units is allowed that many variances.
// Returns the logarithm of the error, or of that limit.
static double score_stretch(const Trial *trial, size_t stretch, double *mse, double *nrmse) {
  const Task *task = trial->task;
  size_t width = task->shape.output_count, steps = task->shape.test, varying = 0;
  const double *outputs = trial->prediction + stretch * steps * width;
  const double *targets =
      task->targets + (task_start(&task->shape, trial->scored) + stretch * steps) * width;
  const double *variances = task->variances + (trial->scored - VALIDATION) * width;
  double error = 0, variance = 0, relative = 0;
  for (size_t k = 0; k < width; k++) {
    double squares = 0;
    for (size_t i = k; i < steps * width; i += width) squares += pow(outputs[i] - targets[i], 2);
    error += squares / (double)(steps * width) * size_squared(task, k);
    variance += variances[k] / (double)width * size_squared(task, k);
    if (variances[k] == 0) continue;
    relative += squares / (double)steps / variances[k];
    varying++;
  }
  double limit = 100 * fmax(1, variance);
  *mse = error <= limit ? error : INFINITY;
  *nrmse = error == 0 ? 0 : varying && isfinite(*mse) ? sqrt(relative / (double)varying) : INFINITY;
  return log10(fmax(fmin(error, limit), DBL_MIN));
}

static Status score(Trial *trial) {
  const Task *task = trial->task;
  size_t count = task->shape.stretches[trial->scored];
  double errors[MAX_STRETCHES], relatives[MAX_STRETCHES], logs = 0;
  TRY(TAKE(trial->scratch, trial->errors, count));
  for (size_t stretch = 0; stretch < count; stretch++) {
    logs += score_stretch(trial, stretch, &errors[stretch], &relatives[stretch]);
    trial->errors[stretch] = errors[stretch];
  }
  trial->mse = gsl_stats_median(errors, 1, count);
  trial->nrmse = gsl_stats_median(relatives, 1, count);
  if (isinf(trial->mse)) trial->circuit.flaw = FLAW_DIVERGED;
  if (!trial->circuit.flaw) trial->log_error = logs / (double)count;
  scales_undo(task->scales + task->shape.input_count, task->shape.output_count, trial->prediction,
              count * task->shape.test);
  return STATUS_OK;
}

Status trial_predict(Trial *trial, Random *random, double *squares) {
  const TaskShape *shape = &trial->task->shape;
  const NeuralNetwork *network = &trial->circuit.network;
  size_t steps = task_start(shape, trial->scored + 1);
  size_t driven = trial->free_running ? steps - shape->test : steps;
  TRY(recording_init(trial->scratch, &trial->recording, network, trial->traced ? steps : driven,
                     1 + shape->input_count + shape->output_count));
  TRY(recording_make(&trial->recording, network, trial->task->inputs, driven, random));
  TRY(train(trial, squares));
  if (trial->circuit.flaw) return STATUS_OK;
  TRY(TAKE(trial->scratch, trial->prediction,
           (steps - task_start(shape, trial->scored)) * shape->output_count));
  return trial->free_running ? predict_freely(trial, random) : predict_one_step(trial);
}

Status trial_run(Trial *trial, const Blueprint *blueprint) {
  double squares[MAX_CHANNELS];
  trial->train_mse = trial->mse = trial->nrmse = trial->log_error = INFINITY;
  TRY(circuit_build(trial->kept, &trial->circuit, blueprint, true));
  if (!trial->circuit.flaw) TRY(trial_predict(trial, blueprint->random, squares));
  return trial->circuit.flaw ? STATUS_OK : score(trial);
}
