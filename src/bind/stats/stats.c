// dgca.stats: GSL's summary statistics over lists. Infinities are allowed, since failed runs score
// them; NaN is refused.
#include "bind/stats/stats.h"

#include <gsl/gsl_sort.h>
#include <gsl/gsl_statistics.h>
#include <math.h>

#include "bind/support/object.h"

Sample push_sample(lua_State *L, int index, const char *name) {
  size_t count = value_list(L, index, name);
  if (count == 0) raise_error(L, "'%s' is empty", name);
  double *values = push_scratch(L, count, sizeof *values);
  item_numbers(L, index, count, name, -INFINITY, INFINITY, values);
  return (Sample){values, count};
}

// GSL's running mean would turn an infinity into NaN.
double mean_of(Sample sample) {
  double infinite = 0;
  for (size_t i = 0; i < sample.count; i++)
    infinite += isinf(sample.values[i]) ? sample.values[i] : 0;
  return infinite != 0 ? infinite : gsl_stats_mean(sample.values, 1, sample.count);
}

static double variance_of(Sample sample) {
  if (!isfinite(mean_of(sample))) return INFINITY;
  return sample.count > 1 ? gsl_stats_variance(sample.values, 1, sample.count) : 0;
}

double quantile_of(Sample sorted, double fraction) {
  double place = fraction * (double)(sorted.count - 1), below = sorted.values[(size_t)place];
  if (place == floor(place) || isinf(below)) return below;  // interpolating would give NaN
  return gsl_stats_quantile_from_sorted_data(sorted.values, 1, sorted.count, fraction);
}

Sample push_sorted(lua_State *L, int index, const char *name) {
  Sample sample = push_sample(L, index, name);
  size_t sorted = 1;  // a target's sample comes sorted, again and again
  while (sorted < sample.count && sample.values[sorted - 1] <= sample.values[sorted]) sorted++;
  if (sorted < sample.count) gsl_sort(sample.values, 1, sample.count);
  return sample;
}

static int result(lua_State *L, double value) {
  lua_pushnumber(L, value);
  return 1;
}

static int mean(lua_State *L) { return result(L, mean_of(push_sample(L, 1, "list"))); }
static int variance(lua_State *L) { return result(L, variance_of(push_sample(L, 1, "list"))); }
static int sd(lua_State *L) { return result(L, sqrt(variance_of(push_sample(L, 1, "list")))); }
static int median(lua_State *L) { return result(L, quantile_of(push_sorted(L, 1, "list"), 0.5)); }

static int quantile(lua_State *L) {
  double fraction = value_number(L, 2, "fraction", 0, 1);
  return result(L, quantile_of(push_sorted(L, 1, "list"), fraction));
}

static int summary(lua_State *L) {
  static const char *const quartiles[] = {"min", "q1", "median", "q3", "max"};
  Sample sample = push_sorted(L, 1, "list");
  lua_createtable(L, 0, 8);
  set_integer(L, "count", (lua_Integer)sample.count);
  set_number(L, "mean", mean_of(sample));
  set_number(L, "sd", sqrt(variance_of(sample)));
  for (int i = 0; i < 5; i++) set_number(L, quartiles[i], quantile_of(sample, i / 4.0));
  return 1;
}

size_t push_pairs(lua_State *L, double **a, double **b) {
  lua_settop(L, 2);
  Sample first = push_sample(L, 1, "a"), second = push_sample(L, 2, "b");
  if (first.count != second.count) {
    raise_error(L, "the lists must be equally long, got %I and %I numbers",
                (lua_Integer)first.count, (lua_Integer)second.count);
  }
  *a = first.values;
  *b = second.values;
  return first.count;
}

// By a power of two, which is exact, so that no square overflows or vanishes.
static void scale_to_one(double *values, size_t count) {
  double largest = 0;
  int exponent;
  for (size_t i = 0; i < count; i++) largest = fmax(largest, fabs(values[i]));
  frexp(largest, &exponent);
  for (size_t i = 0; isfinite(largest) && i < count; i++) values[i] = ldexp(values[i], -exponent);
}

static int correlation(lua_State *L) {
  double *a, *b;
  size_t count = push_pairs(L, &a, &b);
  scale_to_one(a, count);
  scale_to_one(b, count);
  return result(L, gsl_stats_correlation(a, 1, b, 1, count));
}

static int spearman(lua_State *L) {
  double *a, *b;
  size_t count = push_pairs(L, &a, &b);
  return result(L, gsl_stats_spearman(a, 1, b, 1, count, push_scratch(L, 2 * count, sizeof *a)));
}

static int mean_abs_difference(lua_State *L) {
  double *a, *b, sum = 0;
  size_t count = push_pairs(L, &a, &b);
  for (size_t i = 0; i < count; i++) sum += fabs(a[i] - b[i]);
  return result(L, sum / (double)count);
}

void bind_stats(lua_State *L) {
  static const luaL_Reg functions[] = {{"mean", mean},
                                       {"variance", variance},
                                       {"sd", sd},
                                       {"median", median},
                                       {"quantile", quantile},
                                       {"summary", summary},
                                       {"correlation", correlation},
                                       {"spearman", spearman},
                                       {0}};
  library_add(L, "dgca.stats", functions);
  library_add(L, "dgca", (luaL_Reg[]){{"mean_abs_difference", mean_abs_difference}, {0}});
}
