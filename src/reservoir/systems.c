#include "reservoir/systems.h"

#include "core/interrupt.h"
#include "core/memory.h"
#include "core/tanh.h"

// The series is chaotic, so it takes no function from libm: it is the same on every machine.
Status mackey_glass(double delay, size_t skip, size_t count, double *series) {
  enum { SUBSTEPS = 100 };
  size_t lag = (size_t)lround(delay * SUBSTEPS), oldest = 0;
  SCOPED double *history = NULL;
  TRY(ALLOCATE(history, lag));
  double x = 1.2;
  for (size_t i = 0; i < lag; i++) history[i] = x;
  for (size_t t = 0; t < skip + count; t++) {
    TRY(interrupt_poll(t));
    if (t >= skip) series[t - skip] = portable_tanh(x - 1);
    for (int i = 0; i < SUBSTEPS; i++) {
      double past = history[oldest], square = past * past, fourth = square * square;
      history[oldest] = x;
      oldest = oldest + 1 == lag ? 0 : oldest + 1;
      x += 0.01 * (0.2 * past / (1 + fourth * fourth * square) - 0.1 * x);
    }
  }
  return STATUS_OK;
}

// By then a run-away that began within the series has shown itself.
static size_t narma_margin(const Narma *system) { return 10 * (size_t)system->order + 100; }

// Works out y from step `t`, and returns the step at which it runs away, or else `steps`. Under a
// tanh it cannot pass 1, and lodges high instead.
static size_t narma_follow(const Narma *system, const double *u, double *y, size_t t,
                           size_t steps) {
  size_t order = system->order;
  const double *k = system->constants;
  double sum = 0;
  for (size_t back = 2; back <= order + 1 && back <= t; back++) sum += y[t - back];
  for (; t < steps; t++) {
    double last = t ? y[t - 1] : 0, early = t + 1 >= order ? u[t + 1 - order] : 0;
    sum = sum + last - (t > order ? y[t - order - 1] : 0);
    y[t] = k[0] * last + k[1] * last * sum + k[2] * u[t] * early + k[3];
    if (system->squashed) y[t] = portable_tanh(y[t]);
    if (system->squashed ? fabs(sum) > 0.7 * (double)order : !(fabs(y[t]) < 10)) break;
  }
  return t;
}

Status narma(const Narma *system, size_t skip, size_t drawn, size_t count, Random *random,
             double *inputs, double *targets) {
  size_t margin = narma_margin(system), steps = skip + count + margin;
  SCOPED double *u = NULL, *y = NULL;
  TRY(ALLOCATE(u, steps));
  TRY(ALLOCATE(y, steps));
  Random ahead = *random, spare = random_stream(random_bits(&ahead), 0);
  for (size_t t = 0; t < steps; t++)
    u[t] = 0.5 * random_uniform(t < skip + drawn ? random : &spare);
  size_t redrawn = 0, allowed = 20 * margin + steps / 10;
  for (size_t t = 0, end; (end = narma_follow(system, u, y, t, steps)) < steps;) {
    TRY(interrupt_check());
    t = end > margin ? end - margin : 0;
    if ((redrawn += margin) > allowed) {
      return FAIL(STATUS_INVALID,
                  "NARMA of order %u runs away or saturates with these 'constants' and 'squash'",
                  system->order);
    }
    for (size_t again = t; again <= end; again++) u[again] = 0.5 * random_uniform(&spare);
  }
  memcpy(inputs, u + skip, count * sizeof *u);
  memcpy(targets, y + skip, count * sizeof *y);
  return STATUS_OK;
}
