#include "construct/train.h"

#include <gsl/gsl_multimin.h>
#include <gsl/gsl_statistics_double.h>
#include <string.h>

#include "core/interrupt.h"
#include "core/limits.h"
#include "core/tanh.h"

enum { PATIENCE = 200, MAX_ITERATIONS = 20000 };
// The share of the loss that must go within PATIENCE iterations. Without hidden units the loss is
// convex, and slow progress may still end at zero.
static const double LEAST_PROGRESS = 0.05, LEAST_CONVEX_PROGRESS = 0.002;
static const double ENOUGH_LOSS = 0.25;  // the hinge is at 1, so every margin is then over a half

size_t network_weight_count(const Training *training) {
  size_t rows = (size_t)training->inputs + 1, hidden = training->hidden;
  return hidden ? rows * hidden + (hidden + 1) * training->outputs : rows * training->outputs;
}

ALWAYS_INLINE void forward(const double *weights, const double *in, size_t rows, size_t columns,
                           double *restrict out) {
  memcpy(out, weights + rows * columns, columns * sizeof *out);
  for (size_t row = 0; row < rows; row++) {
    for (size_t i = 0; in[row] != 0 && i < columns; i++)
      out[i] += in[row] * weights[row * columns + i];
  }
}

ALWAYS_INLINE void add_gradient(double *restrict gradient, const double *in, size_t rows,
                                size_t columns, const double *slopes) {
  for (size_t row = 0; row <= rows; row++) {
    double value = row < rows ? in[row] : 1;
    for (size_t i = 0; value != 0 && i < columns; i++)
      gradient[row * columns + i] += value * slopes[i];
  }
}

// Each forbidden score should lie at least 1 below the best allowed one of its group.
ALWAYS_INLINE double hinge(const Training *training, const bool *forbidden, const double *scores,
                           double *slopes) {
  double loss = 0;
  const uint32_t *end = training->group_ends;
  for (uint32_t first = 0; first < training->outputs; first = *end++) {
    uint32_t best = first;
    for (uint32_t i = first; i < *end; i++) {
      if (!forbidden[i] && (forbidden[best] || scores[i] > scores[best])) best = i;
    }
    double total = 0;
    for (uint32_t i = first; i < *end; i++) {
      double excess = 1 + scores[i] - scores[best];
      if (!forbidden[i] || excess < 0) excess = 0;
      loss += excess * excess;
      total += slopes[i] = 2 * excess;
    }
    slopes[best] = -total;
  }
  return loss;
}

// `gradient` may be NULL.
CPU_CLONES static double total_loss(const Training *training, const double *weights,
                                    double *gradient) {
  size_t inputs = training->inputs, outputs = training->outputs, hidden = training->hidden;
  size_t last = (inputs + 1) * hidden, rows = hidden ? hidden : inputs;
  double units[MAX_LAYER_WIDTH], scores[MAX_STATES], slopes[MAX_STATES], total = 0;
  if (gradient) memset(gradient, 0, network_weight_count(training) * sizeof *gradient);
  for (size_t lesson = 0; lesson < training->count; lesson++) {
    const double *values = training->values + lesson * inputs;
    if (hidden) forward(weights, values, inputs, hidden, units);
    for (size_t i = 0; i < hidden; i++) units[i] = portable_tanh(units[i]);
    forward(weights + last, hidden ? units : values, rows, outputs, scores);
    double loss = hinge(training, training->forbidden + lesson * outputs, scores, slopes);
    total += loss;
    if (loss == 0 || !gradient) continue;
    add_gradient(gradient + last, hidden ? units : values, rows, outputs, slopes);
    for (size_t unit = 0; unit < hidden; unit++) {  // its activity gives way to its slope
      double sum = 0;
      for (size_t i = 0; i < outputs; i++) sum += weights[last + unit * outputs + i] * slopes[i];
      units[unit] = sum * (1 - units[unit] * units[unit]);
    }
    add_gradient(gradient, values, inputs, hidden, units);
  }
  return total;
}

static double loss_for_gsl(const gsl_vector *weights, void *training) {
  return total_loss(training, weights->data, NULL);
}

static void gradient_for_gsl(const gsl_vector *weights, void *training, gsl_vector *gradient) {
  total_loss(training, weights->data, gradient->data);
}

static void both_for_gsl(const gsl_vector *weights, void *training, double *loss,
                         gsl_vector *gradient) {
  *loss = total_loss(training, weights->data, gradient->data);
}

static void free_minimiser(gsl_multimin_fdfminimizer **minimiser) {
  gsl_multimin_fdfminimizer_free(*minimiser);
}

static Status descend(Training *training, double *weights, bool *learnt) {
  size_t count = network_weight_count(training);
  TRY(memory_check(16.0 * (double)count * sizeof *weights));
  SCOPED_BY(free_minimiser)
  gsl_multimin_fdfminimizer *minimiser =
      gsl_multimin_fdfminimizer_alloc(gsl_multimin_fdfminimizer_vector_bfgs2, count);
  if (!minimiser) return FAIL(STATUS_NO_MEMORY, "out of memory");
  gsl_multimin_function_fdf function = {loss_for_gsl, gradient_for_gsl, both_for_gsl, count,
                                        training};
  gsl_vector_view view = gsl_vector_view_array(weights, count);
  gsl_multimin_fdfminimizer_set(minimiser, &function, &view.vector, 0.1, 0.1);
  double earlier = INFINITY, progress = training->hidden ? LEAST_PROGRESS : LEAST_CONVEX_PROGRESS;
  for (uint32_t i = 0; i < MAX_ITERATIONS && minimiser->f > ENOUGH_LOSS; i++) {
    TRY(interrupt_check());
    if (i % PATIENCE == 0) {
      if (minimiser->f > (1 - progress) * earlier) break;
      earlier = minimiser->f;
    }
    if (gsl_multimin_fdfminimizer_iterate(minimiser) != 0) break;
  }
  gsl_vector_memcpy(&view.vector, minimiser->x);
  *learnt = total_loss(training, weights, NULL) < 0.99;  // a wrong choice costs at least 1
  return STATUS_OK;
}

// Gives each input a mean of 0 and a variance of 1. One that never varies gets a scale of 0.
static void standardise(const Training *training, double *values, double *means, double *scales) {
  size_t inputs = training->inputs, end = training->count * inputs;
  for (size_t input = 0; input < inputs; input++) {
    means[input] = gsl_stats_mean(training->values + input, inputs, training->count);
    double sd = gsl_stats_sd_with_fixed_mean(training->values + input, inputs, training->count,
                                             means[input]);
    scales[input] = sd > 0 ? 1 / sd : 0;
    for (size_t i = input; i < end; i += inputs)
      values[i] = (training->values[i] - means[input]) * scales[input];
  }
}

// Makes the first layer read the values as they were given.
static void unstandardise(double *weights, size_t inputs, size_t columns, const double *means,
                          const double *scales) {
  for (size_t i = 0; i < inputs * columns; i++) {
    weights[i] *= scales[i / columns];
    weights[inputs * columns + i % columns] -= weights[i] * means[i / columns];
  }
}

Status network_train(const Training *training, Random *random, double *weights, bool *learnt) {
  SCOPED double *values = NULL;
  size_t inputs = training->inputs, hidden = training->hidden;
  size_t count = network_weight_count(training), last = (inputs + 1) * hidden;
  TRY(ALLOCATE(values, ((size_t)training->count + 2) * inputs));
  double *means = values + training->count * inputs, *scales = means + inputs;
  standardise(training, values, means, scales);
  Training standardised = *training;
  standardised.values = values;
  memset(weights, 0, count * sizeof *weights);
  for (size_t i = 0; hidden && i < count; i++)
    weights[i] =
        (2 * random_uniform(random) - 1) * sqrt(3.0 / (double)(i < last ? inputs : hidden));
  TRY(descend(&standardised, weights, learnt));
  unstandardise(weights, inputs, hidden ? hidden : training->outputs, means, scales);
  double largest = 0;
  for (size_t i = last; i < count; i++) largest = fmax(largest, fabs(weights[i]));
  for (size_t i = last; i < count && largest > 0; i++) weights[i] /= largest;
  return STATUS_OK;
}
