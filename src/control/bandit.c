// A bandit whose best arm changes. A controller sees which arm it pulled last, and what that paid.
#include "control/environment.h"

enum { BEST, PULLED, PAID, STATE_COUNT };

static Status start(const Environment *self, Random *random, double *state) {
  state[BEST] = (double)random_below(random, self->action_count) + 1;
  state[PULLED] = state[PAID] = 0;
  return STATUS_OK;
}

// The draws owe nothing to the choice, so every controller meets the same luck.
static Status step(const Environment *self, Command command, double *state, Consequence *outcome) {
  const Bandit *bandit = (const Bandit *)self;
  state[PULLED] = command.choice + 1;
  double chance = state[PULLED] == state[BEST] ? bandit->best : bandit->others;
  state[PAID] = random_uniform(command.random) < chance;
  if (random_uniform(command.random) < bandit->change) {
    double other = (double)random_below(command.random, self->action_count - 1) + 1;
    state[BEST] = other < state[BEST] ? other : other + 1;
  }
  *outcome = (Consequence){state[PAID], false};
  return STATUS_OK;
}

static void observe(const Environment *self, const double *state, double *observations) {
  for (uint32_t arm = 0; arm < self->action_count; arm++)
    observations[arm] = state[PULLED] == arm + 1;
  observations[self->action_count] = state[PAID];
}

Environment bandit_environment(uint32_t arms) {
  return (Environment){STATE_COUNT, arms + 1, arms, start, step, observe, false};
}
