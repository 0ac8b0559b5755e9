#include "reservoir/task.h"

#include <gsl/gsl_statistics_double.h>
#include <string.h>

static void measure_variances(Task *task) {
  const TaskShape *shape = &task->shape;
  size_t width = shape->output_count;
  double *variance = task->variances;
  for (Use use = VALIDATION; use <= TEST; use++) {
    const double *first = task->targets + task_start(shape, use) * width;
    size_t steps = (size_t)shape->stretches[use] * shape->test;
    for (size_t k = 0; k < width; k++)
      *variance++ = steps ? gsl_stats_tss(first + k, width, steps) / (double)steps : 0;
  }
}

Status task_init(Task *task, const TaskShape *shape, const double *inputs, const double *targets) {
  task->shape = *shape;
  size_t steps = task_start(shape, USES), columns = shape->input_count + shape->output_count;
  size_t input_total = (steps + shape->forecasts) * shape->input_count;
  size_t target_total = shape->forecasts ? 0 : steps * shape->output_count;
  TRY(TAKE(&task->arena, task->inputs, input_total + target_total));
  TRY(TAKE(&task->arena, task->scales, columns));
  TRY(TAKE(&task->arena, task->variances, 2 * (size_t)shape->output_count));
  task->targets = task->inputs + (shape->forecasts ? shape->input_count : input_total);
  memcpy(task->inputs, inputs, input_total * sizeof *inputs);
  memcpy(task->targets, targets, target_total * sizeof *targets);
  for (size_t k = 0; k < columns; k++) task->scales[k] = (Scale){0, 1};
  measure_variances(task);
  return STATUS_OK;
}

static void standardise(double *rows, size_t width, size_t seen, size_t count, Scale *scales) {
  for (size_t k = 0; k < width; k++) {
    double mean = gsl_stats_mean(rows + k, width, seen);
    double sd = gsl_stats_sd_with_fixed_mean(rows + k, width, seen, mean);
    scales[k] = (Scale){mean, sd > 1 / MAX_SIGNAL ? sd : 1};
  }
  scales_apply(scales, width, rows, count);
}

void task_standardise(Task *task) {
  const TaskShape *shape = &task->shape;
  size_t seen = task_start(shape, VALIDATION), steps = task_start(shape, USES);
  Scale *of_targets = task->scales + shape->input_count;
  standardise(task->inputs, shape->input_count, seen, steps + shape->forecasts, task->scales);
  if (shape->forecasts) {
    memcpy(of_targets, task->scales, shape->input_count * sizeof *of_targets);
  } else {
    standardise(task->targets, shape->output_count, seen, steps, of_targets);
  }
  measure_variances(task);
}
