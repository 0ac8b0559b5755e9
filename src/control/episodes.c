#include "control/episodes.h"

#include <math.h>
#include <string.h>

#include "core/interrupt.h"

enum { IDLE = -1 };

typedef struct {
  LiveNetwork *live;
  const Schedule *schedule;
  Log *log;
  Random *random;
  double *states;  // a row for each lane
  long playing[LANES];
  uint32_t started, finished;
} Match;

static double *lane_state(const Match *match, size_t lane) {
  return match->states + lane * match->schedule->environment->state_count;
}

static void present(Match *match, size_t lane) {
  const Environment *environment = match->schedule->environment;
  double observations[MAX_CHANNELS];
  environment->observe(environment, lane_state(match, lane), observations);
  activity_feed(&match->live->activity, lane, observations);
}

static void log_state(const Match *match, size_t lane) {
  if (match->playing[lane] != 0 || !match->log->states) return;
  size_t count = match->schedule->environment->state_count;
  memcpy(match->log->states + (size_t)match->log->steps[0] * count, lane_state(match, lane),
         count * sizeof(double));
}

static Status begin(Match *match, size_t lane) {
  match->playing[lane] = IDLE;
  if (match->started == match->schedule->episodes) return STATUS_OK;
  const Environment *environment = match->schedule->environment;
  long episode = match->playing[lane] = match->started++;
  match->log->rewards[episode] = 0;
  match->log->steps[episode] = 0;
  activity_set(&match->live->activity, lane, NULL);
  NeuralNetwork *network = &match->live->circuit.network;
  uint32_t life = match->schedule->life;
  if (network->plasticity && life && episode % life == 0) network_forget(network);
  TRY(environment->start(environment, match->random, lane_state(match, lane)));
  log_state(match, lane);
  present(match, lane);
  return STATUS_OK;
}

static Command read_motors(Match *match, size_t lane, double *motors) {
  Command command = {0, motors, match->random};
  const LiveNetwork *live = match->live;
  for (uint32_t i = 0; i < live->ports[READ].count; i++) {
    size_t unit = live->circuit.units[live->ports[READ].nodes[i]];
    motors[i] = live->activity.now[unit * live->activity.lanes + lane];
    if (motors[i] > motors[command.choice]) command.choice = i;
    if (!(fabs(motors[i]) < 1e15)) match->log->overflowed = true;
  }
  return command;
}

static void log_command(const Match *match, Command command) {
  size_t step = match->log->steps[0], count = match->schedule->environment->action_count;
  match->log->choices[step] = command.choice;
  memcpy(match->log->motors + step * count, command.motors, count * sizeof(double));
}

static Status act(Match *match, size_t lane) {
  const Environment *environment = match->schedule->environment;
  const Log *log = match->log;
  long episode = match->playing[lane];
  double motors[MAX_CHANNELS];
  Command command = read_motors(match, lane, motors);
  if (log->overflowed) return STATUS_OK;
  Consequence outcome;
  TRY(environment->step(environment, command, lane_state(match, lane), &outcome));
  if (episode == 0 && log->choices) log_command(match, command);
  if (match->schedule->learns)
    live_learn(match->live, live_modulation(match->live, outcome.reward));
  log->rewards[episode] += outcome.reward;
  log->steps[episode]++;
  log_state(match, lane);
  if (outcome.done || log->steps[episode] == match->schedule->max_steps) {
    match->finished++;
    return begin(match, lane);
  }
  present(match, lane);
  return STATUS_OK;
}

Status episodes_run(LiveNetwork *live, const Schedule *schedule, Random *random, Log *log) {
  size_t lanes = live->activity.lanes;
  SCOPED double *states = NULL;
  TRY(ALLOCATE(states, lanes * schedule->environment->state_count));
  Match match = {live, schedule, log, random, states, {0}, 0, 0};
  for (size_t lane = 0; lane < lanes; lane++) TRY(begin(&match, lane));
  for (size_t turn = 0; match.finished < schedule->episodes && !log->overflowed;) {
    for (uint32_t i = 0; i < schedule->updates; i++) {
      if (++turn % 64 == 0) TRY(interrupt_check());
      activity_step(&live->activity, random);
    }
    for (size_t lane = 0; lane < lanes; lane++)
      if (match.playing[lane] != IDLE) TRY(act(&match, lane));
  }
  return STATUS_OK;
}
