#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sort.h>
#include <gsl/gsl_statistics.h>
#include <math.h>

#include "bind/random/random.h"
#include "bind/stats/stats.h"
#include "core/interrupt.h"

// The probability that lies above a two-sided interval.
static double value_tail(lua_State *L, int index) {
  double confidence =
      lua_isnoneornil(L, index) ? 0.95 : value_number(L, index, "confidence", 0.5, 0.999999);
  return (1 - confidence) / 2;
}

static int push_interval(lua_State *L, double low, double high) {
  lua_pushnumber(L, low);
  lua_pushnumber(L, high);
  return 2;
}

// Wilson's score interval (1927), which keeps a width at shares of 0 and 1.
static int share_interval(lua_State *L) {
  lua_Integer trials = value_integer(L, 2, "trials", 1, LUA_MAXINTEGER);
  lua_Integer count = value_integer(L, 1, "count", 0, trials);
  double z = gsl_cdf_ugaussian_Qinv(value_tail(L, 3)), n = (double)trials, k = (double)count;
  double centre = (k + z * z / 2) / (n + z * z);
  double half = z * sqrt(k * (n - k) / n + z * z / 4) / (n + z * z);
  return push_interval(L, count == 0 ? 0 : centre - half, count == trials ? 1 : centre + half);
}

static int mean_interval(lua_State *L) {
  double tail = value_tail(L, 2);
  size_t count = value_list(L, 1, "list");
  if (count == 0) raise_error(L, "'list' is empty");
  double *values = push_scratch(L, count, sizeof *values);
  item_numbers(L, 1, count, "list", -1e150, 1e150, values);
  if (count == 1) return push_interval(L, -INFINITY, INFINITY);
  double mean = gsl_stats_mean(values, 1, count);
  double error = gsl_stats_sd_m(values, 1, count, mean) / sqrt((double)count);
  double half = gsl_cdf_tdist_Qinv(tail, (double)count - 1) * error;
  return push_interval(L, mean - half, mean + half);
}

// `draws` says how often each of the sorted values was drawn. A function is at index 3, or else a
// name.
static double statistic_of(lua_State *L, int name, Sample sorted, const uint32_t *draws,
                           Sample spare) {
  for (size_t i = 0, filled = 0; i < sorted.count; i++) {
    for (uint32_t copy = 0; copy < draws[i]; copy++) spare.values[filled++] = sorted.values[i];
  }
  if (!lua_isfunction(L, 3)) return name == 0 ? quantile_of(spare, 0.5) : mean_of(spare);
  lua_pushvalue(L, 3);
  push_numbers(L, spare.values, spare.count);
  lua_call(L, 1, 1);
  double value = value_number(L, -1, "the statistic", -INFINITY, INFINITY);
  lua_pop(L, 1);
  return value;
}

// Efron's percentile interval (1979).
static int bootstrap(lua_State *L) {
  options_check(L, 2, NAMES("statistic", "confidence", "resamples", "rng"));
  lua_settop(L, 2);
  int type = lua_getfield(L, 2, "statistic");
  int name = type == LUA_TNIL || type == LUA_TFUNCTION
                 ? 0
                 : value_choice(L, 3, "statistic", NAMES("median", "mean"));
  lua_getfield(L, 2, "confidence");
  double tail = value_tail(L, 4);
  Sample found = {.count = (size_t)option_integer(L, 2, "resamples", 10000, 100, 10000000)};
  Random random = random_stream(option_push(L, 2, "rng") ? random_bits(option_random(L, 2)) : 0, 0);
  Sample sample = push_sorted(L, 1, "list"), spare = push_sample(L, 1, "list");
  uint32_t *draws = push_scratch(L, sample.count, sizeof *draws);
  found.values = push_scratch(L, found.count, sizeof *found.values);
  for (size_t i = 0; i < found.count; i++) {
    check(L, interrupt_check());
    for (size_t j = 0; j < sample.count; j++) draws[j] = 0;
    for (size_t j = 0; j < sample.count; j++) draws[random_below(&random, sample.count)]++;
    found.values[i] = statistic_of(L, name, sample, draws, spare);
  }
  gsl_sort(found.values, 1, found.count);
  return push_interval(L, quantile_of(found, tail), quantile_of(found, 1 - tail));
}

void bind_intervals(lua_State *L) {
  static const luaL_Reg functions[] = {{"share_interval", share_interval},
                                       {"mean_interval", mean_interval},
                                       {"bootstrap", bootstrap},
                                       {0}};
  library_add(L, "dgca.stats", functions);
}
