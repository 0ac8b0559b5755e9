#include "reservoir/regression.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "core/interrupt.h"
#include "network/linear.h"

enum { SAMPLING = 5, BLOCK_ROWS = 128, FEATURES_TO_SAMPLE = 40 };  // the last, for each output

static const double ROUNDING = 16 * DBL_EPSILON;  // in XᵀX, as a share of its diagonal

typedef struct {
  Arena arena;
  Regression problem;
  size_t stride;
  double *gram, *factor, *vectors;
  double *weights, *squares;
} Solver;

static double penalty(const Regression *problem, size_t feature) {
  return problem->ridge / problem->copies[feature];
}

static double diagonal(const Solver *solver, const double *matrix, size_t i) {
  return matrix[i * solver->stride + i];
}

// Adds the rows whose numbers, modulo SAMPLING, are from `first` to `last`.
static Status add_rows(Solver *solver, size_t first, size_t last) {
  Matrix all = solver->problem.rows;
  for (size_t phase = first; phase <= last; phase++) {
    for (size_t row = phase; row < all.count; row += SAMPLING * BLOCK_ROWS) {
      TRY(interrupt_check());
      size_t left = (all.count - row + SAMPLING - 1) / SAMPLING;
      kernels()->add_gram(
          (Matrix){all.first + row * all.stride, left < BLOCK_ROWS ? left : BLOCK_ROWS, all.width,
                   SAMPLING * all.stride},
          solver->gram);
    }
  }
  return STATUS_OK;
}

// Solves the normal equations, with XᵀX times `scale` and its diagonal raised by at least `lift` of
// itself. False where rounding outweighs the penalties.
static bool solve_normal(Solver *solver, double scale, double lift) {
  const Regression *problem = &solver->problem;
  size_t features = problem->features, stride = solver->stride;
  for (size_t i = 0; i < features; i++) {
    const double *sums = solver->gram + i * stride;
    double *row = solver->factor + i * stride;
    for (size_t j = i; j < features; j++) row[j] = scale * sums[j];
    row[i] += fmax(penalty(problem, i), lift * row[i]);
    for (size_t k = 0; k < problem->outputs; k++)
      solver->weights[k * stride + i] = scale * sums[features + k];
  }
  if (!linear_factor(solver->factor, (int)features, (int)stride)) return false;
  for (size_t i = 0; i < features; i++) {
    double pivot = diagonal(solver, solver->factor, i);
    if (!(pivot * pivot > ROUNDING * scale * diagonal(solver, solver->gram, i))) return false;
  }
  linear_solve(solver->factor, (int)features, solver->weights, (int)problem->outputs, (int)stride);
  return true;
}

// The objective's gradient at `vector`, halved, with that output's target or with none. Returns the
// sum of squared errors.
static double gradient_at(const Regression *problem, double *vector, size_t output,
                          double *gradient) {
  size_t features = problem->features, padding = problem->rows.width - features;
  memset(gradient, 0, problem->rows.width * sizeof *gradient);
  if (output < problem->outputs) vector[features + output] = -1;
  double squares = kernels()->add_normal(problem->rows, vector, gradient);
  memset(vector + features, 0, padding * sizeof *vector);
  memset(gradient + features, 0, padding * sizeof *gradient);
  for (size_t i = 0; i < features; i++) gradient[i] += penalty(problem, i) * vector[i];
  return squares;
}

static double total_penalty(const Regression *problem, const double *weights) {
  double sum = 0;
  for (size_t i = 0; i < problem->features; i++)
    sum += penalty(problem, i) * weights[i] * weights[i];
  return sum;
}

// Conjugate gradients, until what is left to gain is under `tolerance` of the objective.
static Status refine(Solver *solver, size_t output, double tolerance, size_t passes, bool *solved) {
  const Regression *problem = &solver->problem;
  size_t width = problem->rows.width, stride = solver->stride;
  double *weights = solver->weights + output * stride, *gradient = solver->vectors;
  double *step = gradient + stride, *direction = step + stride, *bend = direction + stride;
  double squares = gradient_at(problem, weights, output, gradient), before = INFINITY;
  double objective = squares + total_penalty(problem, weights);
  memset(direction, 0, width * sizeof *direction);
  for (;; passes--) {
    TRY(interrupt_check());
    memcpy(step, gradient, width * sizeof *step);
    linear_solve(solver->factor, (int)problem->features, step, 1, (int)stride);
    double gain = lanes_dot(gradient, step, width);
    *solved = gain <= tolerance * objective;
    if (*solved || !passes) break;
    for (size_t i = 0; i < width; i++) direction[i] = step[i] + gain / before * direction[i];
    double curvature = gradient_at(problem, direction, problem->outputs, bend);
    double length = gain / (curvature + total_penalty(problem, direction));
    kernels()->add_scaled(weights, -length, direction, width);
    kernels()->add_scaled(gradient, -length, bend, width);
    objective -= length * gain;
    squares = fmax(objective - total_penalty(problem, weights), 0);
    before = gain;
  }
  if (solver->squares) solver->squares[output] = squares;
  return STATUS_OK;
}

static Status refine_all(Solver *solver, double tolerance, size_t passes, bool *solved) {
  *solved = true;
  for (size_t k = 0; k < solver->problem.outputs && *solved; k++)
    TRY(refine(solver, k, tolerance, passes, solved));
  return STATUS_OK;
}

// As exact as the normal equations would be, and never worse than 1e-4 of the errors.
static double usual_tolerance(const Regression *problem) {
  double share = ROUNDING * (double)problem->rows.count / problem->ridge;
  return fmax(1e-16, fmin(share * share, 1e-8));
}

static Status solve_by_sample(Solver *solver, bool *solved) {
  const Regression *problem = &solver->problem;
  if (problem->features < FEATURES_TO_SAMPLE * problem->outputs) return STATUS_OK;
  if (!solve_normal(solver, SAMPLING, 0)) return STATUS_OK;
  size_t directions = 0;
  for (size_t i = 0; i < problem->features; i++)
    directions += pow(diagonal(solver, solver->factor, i), 2) > 10 * penalty(problem, i);
  if (3 * directions > problem->rows.count / SAMPLING) return STATUS_OK;
  return refine_all(solver, usual_tolerance(problem), 2 + problem->features / 16, solved);
}

static Status solve_by_all(Solver *solver, bool *solved) {
  const Regression *problem = &solver->problem;
  *solved = solve_normal(solver, 1, 0);
  if (*solved) return solver->squares ? refine_all(solver, INFINITY, 0, solved) : STATUS_OK;
  // A larger penalty gives a sound factor, which understates the gain by up to their ratio.
  double lift = 4 * ROUNDING, ratio = 1;
  for (size_t i = 0; i < problem->features; i++)
    ratio = fmax(ratio, lift * diagonal(solver, solver->gram, i) / penalty(problem, i));
  if (ratio > 1000 || !solve_normal(solver, 1, lift)) return STATUS_OK;
  return refine_all(solver, 1e-6 / ratio, problem->features / problem->outputs, solved);
}

// Least squares on X itself, with a row for each feature's ridge. Any rank will do.
static Status solve_carefully(Solver *solver, bool *solved) {
  const Regression *problem = &solver->problem;
  Matrix x = problem->rows;
  size_t features = problem->features, height = x.count + features;
  double *columns;
  TRY(TAKE_ZEROED(&solver->arena, columns, (features + problem->outputs) * height));
  for (size_t i = 0; i < features + problem->outputs; i++) {
    double *column = columns + i * height, scale = i < features ? sqrt(problem->copies[i]) : 1;
    for (size_t t = 0; t < x.count; t++) column[t] = scale * x.first[t * x.stride + i];
    if (i < features) column[x.count + i] = sqrt(problem->ridge);
  }
  double *targets = columns + features * height;
  TRY(linear_least_squares(columns, (int)height, (int)features, targets, (int)problem->outputs,
                           solved));
  for (size_t k = 0; k < problem->outputs && *solved; k++) {
    double *weights = solver->weights + k * solver->stride;
    for (size_t i = 0; i < features; i++)
      weights[i] = sqrt(problem->copies[i]) * targets[k * height + i];
    if (solver->squares) solver->squares[k] = gradient_at(problem, weights, k, solver->vectors);
  }
  return STATUS_OK;
}

Status regression_solve(const Regression *regression, double *weights, double *squares,
                        bool *solved) {
  size_t width = regression->rows.width, stride = lanes_stride(width);
  SCOPED_BY(arena_free)
  Solver solver = {
      .problem = *regression, .stride = stride, .weights = weights, .squares = squares};
  memset(weights, 0, regression->outputs * stride * sizeof *weights);
  TRY(linear_reserve());
  TRY(TAKE(&solver.arena, solver.vectors, 4 * stride));
  *solved = false;
  if (regression->ridge > 0) {
    TRY(TAKE_ZEROED(&solver.arena, solver.gram, width * stride));
    TRY(TAKE(&solver.arena, solver.factor, regression->features * stride));
    TRY(add_rows(&solver, 0, 0));
    TRY(solve_by_sample(&solver, solved));
    if (!*solved) TRY(add_rows(&solver, 1, SAMPLING - 1));
    if (!*solved) TRY(solve_by_all(&solver, solved));
  }
  return *solved ? STATUS_OK : solve_carefully(&solver, solved);
}
