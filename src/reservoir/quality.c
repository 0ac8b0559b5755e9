#include "reservoir/quality.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

#include "core/interrupt.h"
#include "network/linear.h"
#include "reservoir/trial.h"

enum { SETTLING_STEPS = 100, EXPLOSIVE_GROWTH = 30 };

static double draw_input(Random *random) { return 2 * random_uniform(random) - 1; }

Status memory_by_delay(const Blueprint *blueprint, const MemoryProbe *probe, double *capacities) {
  uint32_t delays = probe->delays, input_count = blueprint->design->input_count;
  for (uint32_t k = 0; k < delays; k++) capacities[k] = 0;
  SCOPED_ARENA arena = {0};
  Task task = {.shape = {.washout = delays + SETTLING_STEPS,
                         .train = probe->train,
                         .test = probe->test,
                         .stretches = {1, 1, 0},
                         .input_count = input_count,
                         .output_count = delays}};
  Trial trial = {&arena, &arena, &task, probe->ridge, .scored = VALIDATION};
  TRY(circuit_build(&arena, &trial.circuit, blueprint, true));
  if (trial.circuit.flaw) return STATUS_OK;

  size_t steps = task_start(&task.shape, USES);
  TRY(TAKE_ZEROED(&arena, task.inputs, steps * input_count));
  TRY(TAKE_ZEROED(&arena, task.targets, steps * delays));
  for (size_t t = 0; t < steps; t++) {
    task.inputs[t * input_count] = draw_input(blueprint->random);
    for (size_t k = 0; k < delays && t >= delays; k++)
      task.targets[t * delays + k] = task.inputs[(t - k - 1) * input_count];
  }
  TRY(trial_predict(&trial, blueprint->random, NULL));
  const double *targets = task.targets + task_start(&task.shape, VALIDATION) * delays;
  for (size_t k = 0; k < delays && trial.prediction; k++) {
    double r =
        gsl_stats_correlation(trial.prediction + k, delays, targets + k, delays, probe->test);
    if (isfinite(r)) capacities[k] = r * r;
  }
  return STATUS_OK;
}

// `inputs` has a row of `steps` for each lane.
static Status drive(NetworkActivity *activity, const double *inputs, size_t steps, Random *random) {
  for (size_t t = 0; t < steps; t++) {
    if (t % 64 == 0) TRY(interrupt_check());
    for (size_t lane = 0; lane < LANES; lane++) activity->inputs[lane] = inputs[lane * steps + t];
    activity_step(activity, random);
  }
  return STATUS_OK;
}

// Activity that grows without bound is soon all in one direction, which would pass for rank 1.
static Status explodes(NetworkActivity *activity, double *inputs, size_t steps, bool *verdict) {
  Random random = random_stream(0, 0);
  double sizes[2] = {0};
  for (int half = 0; half < 2; half++) {
    for (size_t i = 0; i < LANES * steps; i++) inputs[i] = draw_input(&random);
    TRY(drive(activity, inputs, steps, &random));
    for (size_t i = 0; i < LANES * activity->network->links.size; i++)
      sizes[half] += fabs(activity->now[i]);
  }
  *verdict = !(sizes[1] <= EXPLOSIVE_GROWTH * sizes[0] && sizes[1] < 1e100);
  return STATUS_OK;
}

// A row of `states` for each stream, and room for a whole number of LANES of them.
static Status final_states(NetworkActivity *activity, double *inputs, const RankProbe *probe,
                           Random *random, double *states) {
  size_t length = probe->length, own = length - probe->shared;
  for (size_t first = 0; first < probe->streams; first += LANES) {
    double *rows[LANES];
    for (size_t lane = 0; lane < LANES; lane++) {
      rows[lane] = states + (first + lane) * activity->network->width;
      activity_set(activity, lane, NULL);
      for (size_t t = 0; t < length && first + lane < probe->streams; t++)
        inputs[lane * length + t] = t < own || first + lane == 0 ? draw_input(random) : inputs[t];
    }
    TRY(drive(activity, inputs, length, random));
    activity_store(activity, rows);
  }
  return STATUS_OK;
}

Status state_rank(const Blueprint *blueprint, const RankProbe *probe, int *rank) {
  *rank = probe->shared ? (int)probe->streams : 0;
  SCOPED_ARENA arena = {0};
  Circuit circuit = {0};
  TRY(circuit_build(&arena, &circuit, blueprint, true));
  if (circuit.flaw) return STATUS_OK;

  const NeuralNetwork *network = &circuit.network;
  size_t steps = probe->length > SETTLING_STEPS ? probe->length : SETTLING_STEPS;
  NetworkActivity activity;
  double *inputs, *states;
  bool exploded = false;
  TRY(activity_init(&arena, &activity, network, LANES));
  TRY(TAKE_ZEROED(&arena, inputs, LANES * steps));
  if (!network->all_tanh) TRY(explodes(&activity, inputs, steps, &exploded));
  if (exploded) return STATUS_OK;

  TRY(TAKE(&arena, states, lanes_padded(probe->streams) * network->width));
  TRY(final_states(&activity, inputs, probe, blueprint->random, states));
  for (size_t unit = 0; unit < network->links.size; unit++) {
    double scale = sqrt(circuit.copies_read[unit]);  // as if each twin had its own row
    for (size_t stream = 0; stream < probe->streams; stream++)
      if (!isfinite(states[stream * network->width + unit] *= scale)) return STATUS_OK;
  }
  return linear_rank(states, (int)network->links.size, (int)probe->streams, (int)network->width,
                     probe->tolerance, rank);
}
