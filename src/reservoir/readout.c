#include "reservoir/readout.h"

#include "core/interrupt.h"
#include "network/kernels.h"

Status readout_init(Arena *arena, Readout *readout, const NeuralNetwork *network,
                    uint32_t output_count) {
  readout->output_count = output_count;
  TRY(TAKE_ZEROED(arena, readout->weights, output_count * network->width));
  return TAKE(arena, readout->direct, (size_t)output_count * (1 + network->input_count));
}

static double direct_part(const Readout *readout, size_t output, const double *inputs,
                          size_t input_count) {
  const double *direct = readout->direct + output * (1 + input_count);
  double sum = direct[0];
  for (size_t i = 0; i < input_count; i++) sum += direct[1 + i] * inputs[i];
  return sum;
}

void readout_apply(const Readout *readout, const NeuralNetwork *network, const double *inputs,
                   const double *row, double *outputs) {
  for (size_t k = 0; k < readout->output_count; k++) {
    outputs[k] = direct_part(readout, k, inputs, network->input_count) +
                 lanes_dot(readout->weights + k * network->width, row, network->width);
  }
}

static void keep_trace(const NetworkActivity *activity, size_t lane, double *row) {
  for (size_t unit = 0; unit < activity->network->links.size; unit++)
    row[unit] = activity->now[unit * activity->lanes + lane];
}

Status readout_perform(const NeuralNetwork *network, const Performance *performances, size_t count,
                       size_t given, size_t steps, Random *random) {
  SCOPED_ARENA arena = {0};
  NetworkActivity activity;
  TRY(activity_init(&arena, &activity, network, count));
  size_t width = performances->readout->output_count, span = network->width * activity.lanes;
  double *weights;  // the readouts', laid out as the activity is
  TRY(TAKE_ZEROED(&arena, weights, width * span));
  for (size_t lane = 0; lane < count; lane++) {
    activity_set(&activity, lane, performances[lane].start);
    for (size_t i = 0; i < width * network->width; i++)
      weights[i * activity.lanes + lane] = performances[lane].readout->weights[i];
  }
  for (size_t t = 0; t < steps; t++) {
    if (t % 256 == 255) TRY(interrupt_check());
    const double *inputs[LANES];
    for (size_t lane = 0; lane < count; lane++) {
      const Performance *own = &performances[lane];
      inputs[lane] =
          t < given ? own->inputs + t * network->input_count : own->outputs + (t - 1) * width;
      activity_feed(&activity, lane, inputs[lane]);
    }
    activity_step(&activity, random);
    for (size_t k = 0; k < width; k++) {
      double sums[LANES];
      kernels()->products(weights + k * span, activity.now, span, sums);
      if (count == 1) sums[0] = lanes_total(sums);
      for (size_t lane = 0; lane < count; lane++) {
        const Performance *own = &performances[lane];
        own->outputs[t * width + k] =
            direct_part(own->readout, k, inputs[lane], network->input_count) + sums[lane];
      }
    }
    for (size_t lane = 0; lane < count && performances->trace.rows; lane++)
      keep_trace(&activity, lane, recording_row(&performances[lane].trace, t + 1));
  }
  return STATUS_OK;
}
