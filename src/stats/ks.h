// Kolmogorov and Smirnov's comparison of two samples.
#pragma once

#include <stddef.h>

#include "core/status.h"

// The largest gap between the cumulative distributions of two sorted samples. Values count as equal
// if they are within `tolerance`, which above 1 is a share of their size.
double ks_distance(const double *a, size_t m, const double *b, size_t n, double tolerance);

// The chance of such a distance between samples of one continuous distribution. Exact for up to
// 10^8 pairs of values, and otherwise Kolmogorov's limit.
Status ks_p(double distance, size_t m, size_t n, double *p);
