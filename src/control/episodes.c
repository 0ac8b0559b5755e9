#include "control/episodes.h"

#include <math.h>
#include <string.h>

#include "core/interrupt.h"

enum { IDLE = -1 };

typedef struct {
  Circuit *circuit;
  const Port *motors;
  const Schedule *schedule;
  const Log *log;
  Random *random;
  NetworkActivity *activity;
  double *states;  // a row for each lane
  long playing[LANES];
  uint32_t started, finished;
} Arena;

static double *lane_state(const Arena *arena, size_t lane) {
  return arena->states + lane * arena->schedule->environment->state_count;
}

static void present(Arena *arena, size_t lane) {
  const Environment *environment = arena->schedule->environment;
  double observations[MAX_CHANNELS];
  environment->observe(environment, lane_state(arena, lane), observations);
  activity_feed(arena->activity, lane, observations);
}

static void log_state(const Arena *arena, size_t lane) {
  if (arena->playing[lane] != 0 || !arena->log->states) return;
  size_t count = arena->schedule->environment->state_count;
  memcpy(arena->log->states + (size_t)arena->log->steps[0] * count, lane_state(arena, lane),
         count * sizeof(double));
}

static Status begin(Arena *arena, size_t lane) {
  arena->playing[lane] = IDLE;
  if (arena->started == arena->schedule->episodes) return STATUS_OK;
  const Environment *environment = arena->schedule->environment;
  long episode = arena->playing[lane] = arena->started++;
  arena->log->rewards[episode] = 0;
  arena->log->steps[episode] = 0;
  activity_set(arena->activity, lane, NULL);
  NeuralNetwork *network = &arena->circuit->network;
  uint32_t life = arena->schedule->life;
  if (network->plasticity && life && episode % life == 0) network_forget(network);
  TRY(environment->start(environment, arena->random, lane_state(arena, lane)));
  log_state(arena, lane);
  present(arena, lane);
  return STATUS_OK;
}

static Command read_motors(Arena *arena, size_t lane, double *motors) {
  Command command = {0, motors, arena->random};
  for (uint32_t i = 0; i < arena->motors->count; i++) {
    size_t unit = arena->circuit->quotient.classes[arena->motors->nodes[i]];
    motors[i] = arena->activity->now[unit * arena->activity->lanes + lane];
    if (motors[i] > motors[command.choice]) command.choice = i;
    if (!(fabs(motors[i]) < 1e15)) arena->circuit->flaw = FLAW_OVERFLOW;
  }
  return command;
}

static void log_command(const Arena *arena, Command command) {
  size_t step = arena->log->steps[0], count = arena->motors->count;
  arena->log->choices[step] = command.choice;
  memcpy(arena->log->motors + step * count, command.motors, count * sizeof(double));
}

static void learn(Arena *arena, double reward) {
  uint32_t modulator = arena->schedule->modulator;
  double modulation = modulator == NO_NODE ? reward : arena->activity->now[modulator];
  activity_learn(arena->activity, &arena->circuit->network, modulation);
}

static Status act(Arena *arena, size_t lane) {
  const Environment *environment = arena->schedule->environment;
  const Log *log = arena->log;
  long episode = arena->playing[lane];
  double motors[MAX_CHANNELS];
  Command command = read_motors(arena, lane, motors);
  if (arena->circuit->flaw) return STATUS_OK;
  Consequence outcome;
  TRY(environment->step(environment, command, lane_state(arena, lane), &outcome));
  if (episode == 0 && log->choices) log_command(arena, command);
  if (arena->schedule->learns) learn(arena, outcome.reward);
  log->rewards[episode] += outcome.reward;
  log->steps[episode]++;
  log_state(arena, lane);
  if (outcome.done || log->steps[episode] == arena->schedule->max_steps) {
    arena->finished++;
    return begin(arena, lane);
  }
  present(arena, lane);
  return STATUS_OK;
}

Status episodes_run(Circuit *circuit, NetworkActivity *activity, const Port *motors,
                    const Schedule *schedule, Random *random, const Log *log) {
  size_t lanes = activity->lanes;
  SCOPED double *states = NULL;
  TRY(ALLOCATE(states, lanes * schedule->environment->state_count));
  Arena arena = {circuit, motors, schedule, log, random, activity, states, {0}, 0, 0};
  for (size_t lane = 0; lane < lanes; lane++) TRY(begin(&arena, lane));
  for (size_t turn = 0; arena.finished < schedule->episodes && !circuit->flaw;) {
    for (uint32_t i = 0; i < schedule->updates; i++) {
      if (++turn % 64 == 0) TRY(interrupt_check());
      activity_step(activity, random);
    }
    for (size_t lane = 0; lane < lanes; lane++)
      if (arena.playing[lane] != IDLE) TRY(act(&arena, lane));
  }
  return STATUS_OK;
}
