#include "reservoir/recording.h"

#include <math.h>
#include <string.h>

#include "core/interrupt.h"

enum { SHORTEST_PIECE = 32, PIECES_TO_MEET = 3, STEPS_BETWEEN_LOOKS = 4 };

static const double AGREEMENT = 1e-12;

Status recording_init(Arena *arena, Recording *recording, const NeuralNetwork *network,
                      size_t steps, size_t spare) {
  recording->stride = lanes_stride(network->links.size + spare);
  TRY(TAKE(arena, recording->rows, (steps + 1) * recording->stride));
  memset(recording->rows, 0, recording->stride * sizeof(double));
  return STATUS_OK;
}

// Differences count against the largest activity, or against 1 or the unit's own if that is over 1.
static bool has_met(const NetworkActivity *activity, size_t lane, const double *row) {
  double worst = 0, largest = 0;
  for (size_t unit = 0; unit < activity->network->links.size; unit++) {
    double gap = fabs(activity->now[unit * LANES + lane] - row[unit]), size = fabs(row[unit]);
    if (size > 1) gap /= size;
    if (!(gap <= AGREEMENT)) return false;
    if (gap > worst) worst = gap;
    if (size > largest) largest = size;
  }
  return worst <= AGREEMENT * largest;
}

// Sets `done` to the number of steps whose rows are right. The first lane still running is always
// on the true path: it is the first of all, or the one before it has met it.
static Status make_in_lanes(Recording *recording, const NeuralNetwork *network,
                            const double *inputs, size_t steps, size_t *done) {
  SCOPED_ARENA arena = {0};
  NetworkActivity activity;
  double *discarded;
  TRY(activity_init(&arena, &activity, network, LANES));
  TRY(TAKE(&arena, discarded, network->width));
  size_t piece = (steps + LANES - 1) / LANES, first = 0, taken = 0;
  for (; taken < PIECES_TO_MEET * piece && first * piece + taken < steps; taken++) {
    if (taken % 64 == 63) TRY(interrupt_check());
    double *rows[LANES];
    for (size_t lane = 0; lane < LANES; lane++) {
      size_t step = lane * piece + taken;
      bool running = lane >= first && step < steps;
      rows[lane] = running ? recording_row(recording, step + 1) : discarded;
      if (running) activity_feed(&activity, lane, inputs + step * network->input_count);
    }
    activity_step(&activity, NULL);
    if (taken >= piece && taken % STEPS_BETWEEN_LOOKS == 0) {
      while (rows[first] != discarded && has_met(&activity, first, rows[first]))
        rows[first++] = discarded;
    }
    activity_store(&activity, rows);
  }
  *done = first * piece + taken;
  return STATUS_OK;
}

Status recording_make(Recording *recording, const NeuralNetwork *network, const double *inputs,
                      size_t steps, Random *random) {
  size_t step = 0;
  if (network->noise == 0 && steps >= LANES * SHORTEST_PIECE)
    TRY(make_in_lanes(recording, network, inputs, steps, &step));
  if (step >= steps) return STATUS_OK;
  SCOPED_ARENA arena = {0};
  NetworkActivity activity;
  TRY(activity_init(&arena, &activity, network, 1));
  activity_set(&activity, 0, recording_row(recording, step));
  for (; step < steps; step++) {
    if (step % 256 == 255) TRY(interrupt_check());
    activity_feed(&activity, 0, inputs + step * network->input_count);
    activity_step(&activity, random);
    activity_store(&activity, (double *[]){recording_row(recording, step + 1)});
  }
  return STATUS_OK;
}
