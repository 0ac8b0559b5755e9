// Fitting a readout to a recording.
#include <string.h>

#include "reservoir/regression.h"
#include "reservoir/trial.h"

// False if a unit's activity has grown without bound.
static bool summarise(Matrix rows, size_t units, double *moments) {
  double *means = moments, *variances = moments + rows.width;
  memset(moments, 0, 2 * rows.width * sizeof *moments);
  kernels()->add_moments(rows, rows.first, means, variances);
  for (size_t i = 0; i < units; i++) {
    double shift = means[i] / (double)rows.count;
    means[i] = rows.first[i] + shift;
    variances[i] = variances[i] / (double)rows.count - shift * shift;
    if (!(variances[i] + means[i] * means[i] < 1e200)) return false;
  }
  return true;
}

// Lists the units that are read, with the size of each one's class, and returns how many there are.
static size_t choose_units(const Circuit *circuit, uint32_t *units, double *copies) {
  size_t count = 0;
  for (uint32_t unit = 0; unit < circuit->network.links.size; unit++) {
    copies[count] = circuit->copies_read[unit];
    units[count] = unit;
    count += copies[count] != 0;
  }
  return count;
}

// After each row's units come 1, the inputs, the targets and zeros.
static void complete_rows(Matrix rows, size_t units, const Task *task, size_t first) {
  const TaskShape *shape = &task->shape;
  const double *input = task->inputs + first * shape->input_count;
  const double *target = task->targets + first * shape->output_count;
  for (size_t t = 0; t < rows.count; t++) {
    double *row = (double *)rows.first + t * rows.stride, *next = row + units;
    if (rows.width > lanes_padded(units)) memset(row + rows.width - LANES, 0, LANES * sizeof *row);
    *next++ = 1;
    for (size_t k = 0; k < shape->input_count; k++) *next++ = *input++;
    for (size_t k = 0; k < shape->output_count; k++) *next++ = *target++;
  }
}

// Where only some units are read, their columns are copied.
static Status choose_columns(Arena *arena, Matrix *rows, const uint32_t *units, size_t count) {
  size_t stride = lanes_stride(rows->width);
  double *chosen;
  TRY(TAKE_ZEROED(arena, chosen, rows->count * stride));
  for (size_t t = 0; t < rows->count; t++)
    for (size_t i = 0; i < count; i++)
      chosen[t * stride + i] = rows->first[t * rows->stride + units[i]];
  *rows = (Matrix){chosen, rows->count, rows->width, stride};
  return STATUS_OK;
}

Status trial_fit(Trial *trial, size_t stretch, double *squares) {
  const NeuralNetwork *network = &trial->circuit.network;
  const TaskShape *shape = &trial->task->shape;
  size_t first = shape->washout + stretch * shape->train, direct = 1 + shape->input_count;
  Matrix rows = {recording_row(&trial->recording, first + 1), shape->train, network->width,
                 trial->recording.stride};
  if (!summarise(rows, network->links.size, trial->moments)) trial->circuit.flaw = FLAW_DIVERGED;
  if (trial->circuit.flaw) return STATUS_OK;

  SCOPED_ARENA scratch = {0};
  uint32_t *units;
  double *copies, *weights;
  TRY(TAKE(&scratch, units, network->links.size));
  TRY(TAKE(&scratch, copies, network->links.size + direct));
  size_t count = choose_units(&trial->circuit, units, copies);
  for (size_t i = 0; i < direct; i++) copies[count + i] = 1;
  rows.width = lanes_padded(count + direct + shape->output_count);
  if (count < network->links.size) TRY(choose_columns(&scratch, &rows, units, count));
  complete_rows(rows, count, trial->task, first);

  Regression regression = {rows, count + direct, shape->output_count, copies, trial->ridge};
  bool solved;
  TRY(TAKE(&scratch, weights, shape->output_count * lanes_stride(rows.width)));
  TRY(regression_solve(&regression, weights, squares, &solved));
  if (!solved) trial->circuit.flaw = FLAW_SINGULAR;
  Readout *readout = &trial->readouts[stretch];
  TRY(readout_init(trial->kept, readout, network, shape->output_count));
  for (size_t k = 0; k < shape->output_count; k++) {
    const double *row = weights + k * lanes_stride(rows.width);
    for (size_t i = 0; i < count; i++) readout->weights[k * network->width + units[i]] = row[i];
    memcpy(readout->direct + k * direct, row + count, direct * sizeof *row);
  }
  return STATUS_OK;
}
