// The classic problems of mechanics. Those with Gymnasium's constants give observations in single
// precision, as it does.
#include <gsl/gsl_randist.h>
#include <math.h>

#include "control/environment.h"

enum { STATE_COUNT = 4 };

static const double GRAVITY = 9.8;

static Status start_within(double bound, Random *random, double *state) {
  for (int i = 0; i < STATE_COUNT; i++) state[i] = bound * (2 * random_uniform(random) - 1);
  return STATUS_OK;
}

// Cart-pole (Barto, Sutton and Anderson 1983): the cart's position and velocity, then the pole's
// angle from upright and its rate.

static Status cart_start(const Environment *self, Random *random, double *state) {
  (void)self;
  return start_within(0.05, random, state);
}

static Status cart_step(const Environment *self, Command command, double *state,
                        Consequence *outcome) {
  (void)self;
  const double pole_mass = 0.1, mass = 1.1, half_length = 0.5, interval = 0.02;
  double force = command.choice ? 10 : -10, sine = sin(state[2]), cosine = cos(state[2]);
  double push = (force + pole_mass * half_length * state[3] * state[3] * sine) / mass;
  double swing = (GRAVITY * sine - cosine * push) /
                 (half_length * (4.0 / 3 - pole_mass * cosine * cosine / mass));
  double slopes[] = {state[1], push - pole_mass * half_length * swing * cosine / mass, state[3],
                     swing};
  for (int i = 0; i < STATE_COUNT; i++) state[i] += interval * slopes[i];
  *outcome = (Consequence){1, fabs(state[0]) > 2.4 || fabs(state[2]) > 12 * M_PI / 180};
  return STATUS_OK;
}

static void cart_observe(const Environment *self, const double *state, double *observations) {
  size_t spacing = STATE_COUNT / self->observation_count;
  for (size_t i = 0; i < self->observation_count; i++) observations[i] = (float)state[i * spacing];
}

const Environment cart_pole = {STATE_COUNT, 4, 2, cart_start, cart_step, cart_observe, false};
const Environment cart_pole_without_velocities = {STATE_COUNT,  2,    2, cart_start, cart_step,
                                                  cart_observe, false};

// Acrobot (Sutton 1996): the first link's angle from hanging, the second's angle to the first, and
// their rates. Each link has mass, length and moment of inertia 1, and its centre half-way.

static Status acrobot_start(const Environment *self, Random *random, double *state) {
  (void)self;
  return start_within(0.1, random, state);
}

static void acrobot_slopes(const double *state, double torque, double *slopes) {
  double sine = sin(state[1]), cosine = cos(state[1]), upper = state[2], lower = state[3];
  double inertia = 3.5 + cosine, coupling = 1.25 + 0.5 * cosine;
  double on_lower = 0.5 * GRAVITY * sin(state[0] + state[1]);
  double on_upper = 1.5 * GRAVITY * sin(state[0]) - sine * lower * (0.5 * lower + upper) + on_lower;
  slopes[0] = upper;
  slopes[1] = lower;
  slopes[3] = (torque + coupling / inertia * on_upper - 0.5 * upper * upper * sine - on_lower) /
              (1.25 - coupling * coupling / inertia);
  slopes[2] = -(coupling * slopes[3] + on_upper) / inertia;
}

static double bounded(double value, double bound) { return fmax(-bound, fmin(value, bound)); }

// One step of fourth-order Runge–Kutta.
static Status acrobot_step(const Environment *self, Command command, double *state,
                           Consequence *outcome) {
  (void)self;
  static const double interval = 0.2, reaches[] = {0, 0.5, 0.5, 1}, shares[] = {1, 2, 2, 1};
  double slopes[STATE_COUNT] = {0}, total[STATE_COUNT] = {0}, probe[STATE_COUNT];
  for (int stage = 0; stage < 4; stage++) {
    for (int i = 0; i < STATE_COUNT; i++)
      probe[i] = state[i] + reaches[stage] * interval * slopes[i];
    acrobot_slopes(probe, (double)command.choice - 1, slopes);
    for (int i = 0; i < STATE_COUNT; i++) total[i] += shares[stage] * slopes[i];
  }
  for (int i = 0; i < STATE_COUNT; i++) state[i] += interval / 6 * total[i];
  for (int i = 0; i < 2; i++)
    if (fabs(state[i]) > M_PI) state[i] = remainder(state[i], 2 * M_PI);
  state[2] = bounded(state[2], 4 * M_PI);
  state[3] = bounded(state[3], 9 * M_PI);
  bool raised = -cos(state[0]) - cos(state[0] + state[1]) > 1;
  *outcome = (Consequence){raised ? 0 : -1, raised};
  return STATUS_OK;
}

static void acrobot_observe(const Environment *self, const double *state, double *observations) {
  double seen[] = {cos(state[0]), sin(state[0]), cos(state[1]), sin(state[1]), state[2], state[3]};
  for (size_t i = 0; i < self->observation_count; i++) observations[i] = (float)seen[i];
}

const Environment acrobot = {STATE_COUNT,     6,    3, acrobot_start, acrobot_step,
                             acrobot_observe, false};

// Swing-up (Gaier and Ha 2019): a cart-pole that starts hanging, with friction and a continuous
// force.

static Status swing_start(const Environment *self, Random *random, double *state) {
  (void)self;
  gsl_rng stream = random_for_gsl(random);
  for (int i = 0; i < STATE_COUNT; i++) state[i] = gsl_ran_gaussian_ziggurat(&stream, 0.2);
  state[2] += M_PI;
  return STATUS_OK;
}

static Status swing_step(const Environment *self, Command command, double *state,
                         Consequence *outcome) {
  (void)self;
  double force = 10 * bounded(command.motors[0], 1), sine = sin(state[2]), cosine = cos(state[2]);
  double drive = force - 0.1 * state[1], spin = state[3] * state[3] * sine;
  double slopes[] = {
      state[1], (-0.6 * spin + 14.73 * sine * cosine + 4 * drive) / (4 - 1.5 * cosine * cosine),
      state[3],
      (-0.9 * spin * cosine + 58.92 * sine + 6 * drive * cosine) / (2.4 - 0.9 * cosine * cosine)};
  for (int i = 0; i < STATE_COUNT; i++) state[i] += 0.01 * slopes[i];
  *outcome =
      (Consequence){(1 + cos(state[2])) / 2 * cos(M_PI / 4.8 * state[0]), fabs(state[0]) > 2.4};
  return STATUS_OK;
}

static void swing_observe(const Environment *self, const double *state, double *observations) {
  double seen[] = {state[0], state[1], cos(state[2]), sin(state[2]), state[3]};
  for (size_t i = 0; i < self->observation_count; i++) observations[i] = seen[i];
}

const Environment swing_up = {STATE_COUNT, 5, 1, swing_start, swing_step, swing_observe, true};
