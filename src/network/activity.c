#include "network/activity.h"

#include <gsl/gsl_randist.h>
#include <math.h>
#include <string.h>

#include "network/kernels.h"

Status activity_init(NetworkActivity *activity, const NeuralNetwork *network, size_t copies) {
  activity->network = network;
  activity->lanes = copies == 1 ? 1 : LANES;
  TRY(lanes_zeroed(&activity->now, network->width, activity->lanes));
  TRY(lanes_zeroed(&activity->before, network->width, activity->lanes));
  return lanes_zeroed(&activity->inputs, network->input_count, activity->lanes);
}

void activity_free(NetworkActivity *activity) {
  lanes_free(activity->now);
  lanes_free(activity->before);
  lanes_free(activity->inputs);
  *activity = (NetworkActivity){0};
}

void activity_set(NetworkActivity *activity, size_t lane, const double *units) {
  for (size_t unit = 0; unit < activity->network->links.size; unit++)
    activity->now[unit * activity->lanes + lane] = units ? units[unit] : 0;
}

void activity_step(NetworkActivity *activity, Random *random) {
  const NeuralNetwork *network = activity->network;
  double *now = activity->now, *next = activity->before;
  (activity->lanes == 1 ? kernels()->step : kernels()->step_lanes)(network, activity->inputs, now,
                                                                   next);
  activity->now = next;
  activity->before = now;
  if (network->noise == 0) return;
  gsl_rng stream = random_for_gsl(random);
  for (size_t i = 0; i < network->links.size * activity->lanes; i++)
    next[i] += gsl_ran_gaussian_ziggurat(&stream, network->noise);
}

bool activity_is_finite(const NetworkActivity *activity) {
  int flaws = 0;
  for (size_t unit = 0; unit < activity->network->links.size; unit++)
    flaws |= !isfinite(activity->now[unit]) | !isfinite(activity->before[unit]);
  return !flaws;
}

void activity_learn(const NetworkActivity *activity, NeuralNetwork *network, double modulation) {
  kernels()->learn(network, modulation, activity->before, activity->now);
}

void activity_store(const NetworkActivity *activity, double *const *rows) {
  size_t width = activity->network->width;
  if (activity->lanes == 1) {
    memcpy(rows[0], activity->now, width * sizeof **rows);
  } else {
    kernels()->deal(activity->now, width, rows);
  }
}
