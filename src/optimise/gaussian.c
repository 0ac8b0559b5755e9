#include "optimise/gaussian.h"

#include <gsl/gsl_randist.h>
#include <math.h>
#include <string.h>

#include "core/bits.h"

static size_t row_length(const Gaussian *gaussian, size_t i) {
  return gaussian->diagonal ? 1 : gaussian->size - i;
}

static size_t row_start(const Gaussian *gaussian, size_t i) {
  return gaussian->diagonal ? i : i * (2 * gaussian->size - i + 1) / 2;
}

// Every inner loop has this form, which vectors compute to the same bits on any processor.
ALWAYS_INLINE void add_multiple(double *restrict to, double times, const double *restrict from,
                                size_t count) {
  for (size_t i = 0; i < count; i++) to[i] += times * from[i];
}

Status gaussian_init(Gaussian *gaussian, size_t size, bool diagonal, Arena *arena) {
  *gaussian = (Gaussian){.size = size, .diagonal = diagonal};
  size_t entries = row_start(gaussian, size);
  gaussian->count = 2 + 3 * size + 2 * entries;
  TRY(TAKE_ZEROED(arena, gaussian->numbers, gaussian->count + 2 * size));
  gaussian->step = gaussian->numbers;
  gaussian->generations = gaussian->step + 1;
  gaussian->mean = gaussian->generations + 1;
  gaussian->path = gaussian->mean + size;
  gaussian->step_path = gaussian->path + size;
  gaussian->covariance = gaussian->step_path + size;
  gaussian->factor = gaussian->covariance + entries;
  gaussian->work = gaussian->factor + entries;
  return STATUS_OK;
}

void gaussian_reset(Gaussian *gaussian, double step) {
  memset(gaussian->numbers, 0, gaussian->count * sizeof(double));
  *gaussian->step = step;
  for (size_t i = 0; i < gaussian->size; i++)
    gaussian->covariance[row_start(gaussian, i)] = gaussian->factor[row_start(gaussian, i)] = 1;
}

CPU_CLONES static void draw_offset(const Gaussian *gaussian, Random *random, double *offset) {
  gsl_rng rng = random_for_gsl(random);
  memset(offset, 0, (gaussian->size + 1) * sizeof *offset);
  for (size_t i = 0; i < gaussian->size; i++) {
    double normal = gsl_ran_gaussian_ziggurat(&rng, 1);
    add_multiple(offset + i, normal, gaussian->factor + row_start(gaussian, i),
                 row_length(gaussian, i));
    offset[gaussian->size] += normal * normal;
  }
}

void gaussian_sample(const Gaussian *gaussian, Random *random, double *offset) {
  draw_offset(gaussian, random, offset);
}

// Turns an offset back into the independent normal numbers that would give it.
static void whiten(const Gaussian *gaussian, double *offset) {
  for (size_t i = 0; i < gaussian->size; i++) {
    const double *row = gaussian->factor + row_start(gaussian, i);
    offset[i] /= row[0];
    add_multiple(offset + i + 1, -offset[i], row + 1, row_length(gaussian, i) - 1);
  }
}

CPU_CLONES static bool factorise(Gaussian *gaussian) {
  for (size_t i = 0; i < gaussian->size; i++) {
    size_t length = row_length(gaussian, i);
    double *row = gaussian->factor + row_start(gaussian, i);
    const double *covariances = gaussian->covariance + row_start(gaussian, i);
    memcpy(row, covariances, length * sizeof *row);
    for (size_t k = 0; !gaussian->diagonal && k < i; k++) {
      const double *above = gaussian->factor + row_start(gaussian, k) + (i - k);
      add_multiple(row, -above[0], above, length);
    }
    if (!(row[0] > 1e-15 * covariances[0])) return false;
    double scale = 1 / sqrt(row[0]);
    for (size_t k = 0; k < length; k++) row[k] *= scale;
  }
  return true;
}

typedef struct {
  double rank_one, rank_mu, path, step_path, damping;
  double gains, losses;  // these scale the raw weights above zero, and those below
} Rates;

static double raw_weight(size_t rank, size_t count) {
  return log((double)(count + 1) / (double)(2 * rank + 2));
}

static Rates rates_for(const Gaussian *gaussian, size_t count) {
  double sums[2] = {0}, squares[2] = {0}, n = (double)gaussian->size;
  for (size_t rank = 0; rank < count; rank++) {
    double weight = raw_weight(rank, count);
    sums[weight < 0] += fabs(weight);
    squares[weight < 0] += weight * weight;
  }
  double mass = sums[0] * sums[0] / squares[0], lost_mass = sums[1] * sums[1] / squares[1];
  double haste = gaussian->diagonal ? (n + 2) / 3 : 1;
  Rates rates = {.rank_one = haste * 2 / ((n + 1.3) * (n + 1.3) + mass),
                 .path = (4 + mass / n) / (n + 4 + 2 * mass / n),
                 .step_path = (mass + 2) / (n + mass + 3),
                 .gains = 1 / sums[0]};
  rates.rank_mu =
      fmin(1 - rates.rank_one, haste * 2 * (mass + 1 / mass - 1.75) / ((n + 2) * (n + 2) + mass));
  rates.damping = 1 + 2 * fmax(0, sqrt((mass - 1) / (n + 1)) - 1) + rates.step_path;
  double keeping_positive = (1 - rates.rank_one - rates.rank_mu) / (n * rates.rank_mu);
  double balanced = fmin(1 + rates.rank_one / rates.rank_mu, 1 + 2 * lost_mass / (mass + 2));
  rates.losses = fmin(keeping_positive, balanced) / sums[1];
  return rates;
}

typedef struct {
  double pull;   // on the mean
  double shape;  // in the covariance; below zero for the worse half
} Weight;

static void weigh(const Group *ranked, const Rates *rates, Weight *weights) {
  for (size_t first = 0, end; first < ranked->count; first = end) {
    double gain = 0, loss = 0;
    for (end = first;
         end < ranked->count && !individual_beats(ranked->items[first], ranked->items[end]);
         end++) {
      double weight = raw_weight(end, ranked->count);
      gain += fmax(weight, 0) * rates->gains;
      loss += fmin(weight, 0) * rates->losses;
    }
    double equals = (double)(end - first);
    for (size_t i = first; i < end; i++)
      weights[i] = (Weight){gain / equals, (gain + loss) / equals};
  }
}

static void follow(double *path, double rate, double mass, const double *move, size_t size) {
  double share = sqrt(rate * (2 - rate) * mass);
  for (size_t i = 0; i < size; i++) path[i] = (1 - rate) * path[i] + share * move[i];
}

// Moves the mean, the paths and the step. Returns whether the path stalled, as it must while the
// step is much too short.
static bool move(Gaussian *gaussian, const Group *ranked, const Rates *rates,
                 const Weight *weights) {
  size_t size = gaussian->size;
  double n = (double)size, squares = 0, length = 0;
  double *offset = memset(gaussian->work, 0, size * sizeof(double)), *white = offset + size;
  for (size_t k = 0; k < ranked->count && weights[k].pull > 0; k++) {
    add_multiple(offset, weights[k].pull, ranked->items[k]->notes, size);
    squares += weights[k].pull * weights[k].pull;
  }
  add_multiple(gaussian->mean, *gaussian->step, offset, size);
  whiten(gaussian, memcpy(white, offset, size * sizeof *white));
  follow(gaussian->step_path, rates->step_path, 1 / squares, white, size);
  for (size_t i = 0; i < size; i++) length += gaussian->step_path[i] * gaussian->step_path[i];
  double expected = sqrt(n) * (1 - 1 / (4 * n) + 1 / (21 * n * n));
  *gaussian->step *=
      exp(fmin(1, rates->step_path / rates->damping * (sqrt(length) / expected - 1)));
  double filled = 1 - pow(1 - rates->step_path, 2 * ++*gaussian->generations);
  bool stalled = length / filled > n * (2 + 4 / (n + 1));
  follow(gaussian->path, rates->path, stalled ? 0 : 1 / squares, offset, size);
  return stalled;
}

CPU_CLONES static void reshape(Gaussian *gaussian, const Group *ranked, const Rates *rates,
                               Weight *weights, bool stalled) {
  size_t size = gaussian->size;
  double kept = 1 - rates->rank_one * (1 - stalled * rates->path * (2 - rates->path));
  for (size_t k = 0; k < ranked->count; k++) {
    weights[k].shape *= rates->rank_mu;
    kept -= weights[k].shape;
    if (weights[k].shape < 0) weights[k].shape *= (double)size / ranked->items[k]->notes[size];
  }
  for (size_t i = 0; i < size; i++) {
    size_t length = row_length(gaussian, i);
    double *row = gaussian->covariance + row_start(gaussian, i);
    for (size_t j = 0; j < length; j++) row[j] *= kept;
    add_multiple(row, rates->rank_one * gaussian->path[i], gaussian->path + i, length);
    for (size_t k = 0; k < ranked->count; k++) {
      const double *offset = ranked->items[k]->notes + i;
      add_multiple(row, weights[k].shape * offset[0], offset, length);
    }
  }
}

Status gaussian_update(Gaussian *gaussian, const Group *ranked, bool *sound) {
  SCOPED Weight *weights = NULL;
  TRY(ALLOCATE(weights, ranked->count));
  Rates rates = rates_for(gaussian, ranked->count);
  weigh(ranked, &rates, weights);
  reshape(gaussian, ranked, &rates, weights, move(gaussian, ranked, &rates, weights));
  // A large covariance changes slowly, so its factor can serve for several generations.
  double lifetime = ceil(0.5 / ((double)gaussian->size * (rates.rank_one + rates.rank_mu)));
  *sound = fmod(*gaussian->generations, lifetime) != 0 || factorise(gaussian);
  return STATUS_OK;
}

double gaussian_deviation(const Gaussian *gaussian, size_t i) {
  return *gaussian->step * sqrt(gaussian->covariance[row_start(gaussian, i)]);
}

void gaussian_widen(Gaussian *gaussian, size_t i, double deviation) {
  double *variance = gaussian->covariance + row_start(gaussian, i);
  *variance = fmax(*variance, deviation * deviation / (*gaussian->step * *gaussian->step));
}
