#include "network/activity.h"

#include <gsl/gsl_randist.h>
#include <string.h>

#include "network/kernels.h"

Status activity_init(Arena *arena, NetworkActivity *activity, const NeuralNetwork *network,
                     size_t copies) {
  activity->network = network;
  activity->lanes = copies == 1 ? 1 : LANES;
  TRY(TAKE_ZEROED(arena, activity->now, network->width * activity->lanes));
  TRY(TAKE_ZEROED(arena, activity->before, network->width * activity->lanes));
  return TAKE_ZEROED(arena, activity->inputs, network->input_count * activity->lanes);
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

void activity_store(const NetworkActivity *activity, double *const *rows) {
  size_t width = activity->network->width;
  if (activity->lanes == 1) {
    memcpy(rows[0], activity->now, width * sizeof **rows);
  } else {
    kernels()->deal(activity->now, width, rows);
  }
}
