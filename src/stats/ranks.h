// Rank tests, which ask nothing of a distribution and take infinities. Each p is two-sided.
#pragma once

#include <stddef.h>

#include "core/status.h"

typedef struct {
  double statistic, p;
} RankTest;

// Mann and Whitney (1947). The first `count` of `values` are one sample, and the rest the other;
// the statistic is the first one's U. As in SciPy, it is exact for a sample of up to 8
// without ties; otherwise normal, corrected for ties and continuity.
Status ranks_mann_whitney(const double *values, size_t total, size_t count, RankTest *test);

// Wilcoxon (1945), leaving out zeros. The statistic is the smaller sum of ranks. Exact for up to
// EXACT_RANKS differences; otherwise normal, corrected for ties.
Status ranks_wilcoxon(const double *differences, size_t count, RankTest *test);

enum { EXACT_RANKS = 50 };
