#include "stats/ranks.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sort.h>
#include <math.h>

#include "core/interrupt.h"
#include "core/memory.h"

// Ranks from 1, doubled so that the mean rank of a tie is whole. `ties` is the sum of t³ - t.
static Status doubled_ranks(const double *values, size_t count, size_t *ranks, double *ties) {
  SCOPED size_t *order = NULL;
  TRY(ALLOCATE(order, count));
  gsl_sort_index(order, values, 1, count);
  *ties = 0;
  for (size_t start = 0, end = 0; start < count; start = end) {
    while (end < count && values[order[end]] == values[order[start]]) end++;
    for (size_t i = start; i < end; i++) ranks[order[i]] = start + end + 1;
    *ties += pow((double)(end - start), 3) - (double)(end - start);
  }
  return STATUS_OK;
}

static double normal_p(double distance, double variance) {
  return variance > 0 ? fmin(1, 2 * gsl_cdf_ugaussian_Q(distance / sqrt(variance))) : 1;
}

// The ways for U to be each number up to `u` are the coefficients of a Gaussian binomial. Going no
// further than the middle, where they are largest, keeps the subtractions accurate.
static Status exact_u(size_t fewer, size_t more, size_t u, double *p) {
  SCOPED double *ways = NULL;
  TRY(ALLOCATE_ZEROED(ways, u + 1));
  double all = ways[0] = 1, tail = 0;
  for (size_t i = 1; i <= fewer; i++) {
    TRY(interrupt_check());
    for (size_t sum = u; sum >= more + i; sum--) ways[sum] -= ways[sum - more - i];
    for (size_t sum = i; sum <= u; sum++) ways[sum] += ways[sum - i];
    all *= (double)(more + i) / (double)i;
  }
  for (size_t sum = 0; sum <= u; sum++) tail += ways[sum];
  *p = fmin(1, 2 * tail / all);
  return STATUS_OK;
}

Status ranks_mann_whitney(const double *values, size_t total, size_t count, RankTest *test) {
  SCOPED size_t *ranks = NULL;
  double ties, m = (double)count, n = (double)(total - count);
  TRY(ALLOCATE(ranks, total));
  TRY(doubled_ranks(values, total, ranks, &ties));
  size_t sum = 0, fewer = (size_t)fmin(m, n);
  for (size_t i = 0; i < count; i++) sum += ranks[i];
  test->statistic = (double)sum / 2 - m * (m + 1) / 2;
  if (ties == 0 && fewer <= 8)
    return exact_u(fewer, total - fewer, (size_t)fmin(test->statistic, m * n - test->statistic),
                   &test->p);
  double variance = m * n / 12 * (m + n + 1 - ties / ((m + n) * (m + n - 1)));
  test->p = normal_p(fabs(test->statistic - m * n / 2) - 0.5, variance);
  return STATUS_OK;
}

// The chance that some of the doubled ranks, each taken on a toss, add up to `most` or less.
static double lower_tail(const size_t *ranks, size_t count, size_t most) {
  double ways[EXACT_RANKS * (EXACT_RANKS + 1) / 2 + 1] = {1}, tail = 0;
  for (size_t i = 0; i < count; i++) {
    for (size_t sum = most; sum >= ranks[i]; sum--) ways[sum] += ways[sum - ranks[i]];
  }
  for (size_t sum = 0; sum <= most; sum++) tail += ways[sum];
  return ldexp(tail, -(int)count);
}

Status ranks_wilcoxon(const double *differences, size_t count, RankTest *test) {
  SCOPED double *sizes = NULL;
  SCOPED size_t *ranks = NULL;
  TRY(ALLOCATE(sizes, count));
  TRY(ALLOCATE(ranks, count));
  size_t kept = 0, positive = 0;
  for (size_t i = 0; i < count; i++) {
    if (differences[i] != 0) sizes[kept++] = fabs(differences[i]);
  }
  double ties, n = (double)kept, mean = n * (n + 1) / 4;
  TRY(doubled_ranks(sizes, kept, ranks, &ties));
  for (size_t i = 0, place = 0; i < count; i++) {
    if (differences[i] > 0) positive += ranks[place];
    place += differences[i] != 0;
  }
  double distance = fabs((double)positive / 2 - mean);
  test->statistic = mean - distance;
  test->p = kept <= EXACT_RANKS
                ? fmin(1, 2 * lower_tail(ranks, kept, (size_t)(2 * test->statistic)))
                : normal_p(distance, (n * (n + 1) * (2 * n + 1) - ties / 2) / 24);
  return STATUS_OK;
}
