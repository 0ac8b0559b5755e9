#include "stats/ks.h"

#include <math.h>
#include <stdint.h>

#include "core/interrupt.h"
#include "core/memory.h"

double ks_distance(const double *a, size_t m, const double *b, size_t n, double tolerance) {
  double widest = 0;
  for (size_t i = 0, j = 0; i < m && j < n;) {
    double value = a[i] < b[j] ? a[i] : b[j];
    if (isfinite(value)) value += tolerance * (fabs(value) > 1 ? fabs(value) : 1);
    while (i < m && a[i] <= value) i++;
    while (j < n && b[j] <= value) j++;
    double gap = fabs((double)(i * n) - (double)(j * m));
    if (gap > widest) widest = gap;
  }
  return widest / ((double)m * (double)n);
}

// chances[j] is that of having strayed so far from the diagonal, on a random way to the ith value
// of one sample and the jth of the other (Viehmann 2021). It is 1 outside the band that is
// computed.
static Status exact_p(int64_t gap, int64_t m, int64_t n, double *p) {
  SCOPED double *chances = NULL;
  TRY(ALLOCATE(chances, (size_t)n + 1));
  for (int64_t j = 0; j <= n; j++) chances[j] = j * m >= gap;
  for (int64_t i = 1, j, low = 0; i <= m; i++) {
    TRY(interrupt_poll((size_t)i));
    while (low <= n && i * n - low * m >= gap) chances[low++] = 1;
    for (j = low ? low : 1; j <= n && j * m - i * n < gap; j++) {
      double weight = 1 / (double)(i + j);
      chances[j] = (double)i * weight * chances[j] + (double)j * weight * chances[j - 1];
    }
  }
  *p = fmin(1, chances[n]);
  return STATUS_OK;
}

Status ks_p(double distance, size_t m, size_t n, double *p) {
  double pairs = (double)m * (double)n;
  if (pairs <= 1e8) return exact_p(llround(distance * pairs), (int64_t)m, (int64_t)n, p);
  double root = sqrt(pairs / (double)(m + n)), scaled = (root + 0.12 + 0.11 / root) * distance;
  // With Stephens's correction (1970). Below 0.1 the series is slow, and comes to 1.
  double sum = 0;
  for (int k = 100; k > 0; k--) sum = 2 * exp(-2 * k * k * scaled * scaled) - sum;
  *p = scaled < 0.1 ? 1 : fmin(1, sum);
  return STATUS_OK;
}
