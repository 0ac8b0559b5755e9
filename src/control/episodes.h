// Episodes of a network in an environment, one in each lane of its activity. Each starts with the
// network at rest. At each step its inputs are the observations, and the nodes that are read are
// its motors. A network with plasticity must have one lane.
#pragma once

#include "control/environment.h"
#include "network/live.h"

enum { MAX_EPISODES = 10000000 };

typedef struct {
  const Environment *environment;
  uint32_t episodes;
  uint32_t max_steps;
  uint32_t updates;  // of the network, for each step of the environment
  uint32_t life;     // it forgets what it has learned after this many episodes; 0 for never
  bool learns;       // after each step, modulated by the reward unless it has a modulator
} Schedule;

// The caller's arrays.
typedef struct {
  double *rewards;  // the total of each episode
  uint32_t *steps;  // likewise
  // For the first episode, unless they are NULL: the start and each state after it, and each
  // command.
  double *states, *motors;
  uint32_t *choices;
  bool overflowed;  // a motor did, which ended the episodes
} Log;

// The starts are drawn in order, so without noise every network meets the same ones.
Status episodes_run(LiveNetwork *live, const Schedule *schedule, Random *random, Log *log);
