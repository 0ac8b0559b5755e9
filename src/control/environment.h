// An environment that a controller acts in. It holds no state: each episode has its own.
#pragma once

#include <stdbool.h>

#include "core/random.h"
#include "core/status.h"

enum { MAX_STATE_COUNT = 100000 };  // hidden numbers, in an environment written in Lua

// What the motor nodes ask for.
typedef struct {
  uint32_t choice;       // the first of the most active
  const double *motors;  // the activity of each
  Random *random;        // for an environment with chance in it
} Command;

typedef struct {
  double reward;
  bool done;
} Consequence;

typedef struct Environment {
  uint32_t state_count, observation_count, action_count;
  Status (*start)(const struct Environment *self, Random *random, double *state);
  Status (*step)(const struct Environment *self, Command command, double *state,
                 Consequence *outcome);
  void (*observe)(const struct Environment *self, const double *state, double *observations);
  bool continuous;  // it goes by the motors, and not by the choice
} Environment;

// Gymnasium's CartPole-v1, the same with only the position and the angle in view, and Acrobot-v1;
// and Gaier and Ha's cart-pole swing-up.
extern const Environment cart_pole, cart_pole_without_velocities, acrobot, swing_up;

// Its state is the best arm, the arm last pulled (both from 1; 0 before any) and what that paid.
typedef struct {
  Environment environment;
  double best, others;  // the chance that an arm pays 1
  double change;        // the chance, after each pull, that another arm becomes the best
} Bandit;

Environment bandit_environment(uint32_t arms);  // for the first field of a Bandit
