// Tests of whether two samples differ.
#include <string.h>

#include "bind/stats/stats.h"
#include "stats/ks.h"
#include "stats/ranks.h"

static int mann_whitney(lua_State *L) {
  lua_settop(L, 2);
  Sample a = push_sample(L, 1, "a"), b = push_sample(L, 2, "b");
  double *both = push_scratch(L, a.count + b.count, sizeof *both);
  memcpy(both, a.values, a.count * sizeof *both);
  memcpy(both + a.count, b.values, b.count * sizeof *both);
  RankTest test;
  check(L, ranks_mann_whitney(both, a.count + b.count, a.count, &test));
  lua_createtable(L, 0, 3);
  set_number(L, "u", test.statistic);
  set_number(L, "p", test.p);
  set_number(L, "effect", test.statistic / ((double)a.count * (double)b.count));
  return 1;
}

static int wilcoxon(lua_State *L) {
  double *a, *b;
  size_t count = push_pairs(L, &a, &b);
  for (size_t i = 0; i < count; i++) a[i] = a[i] == b[i] ? 0 : a[i] - b[i];  // infinities can tie
  RankTest test;
  check(L, ranks_wilcoxon(a, count, &test));
  lua_createtable(L, 0, 2);
  set_number(L, "w", test.statistic);
  set_number(L, "p", test.p);
  return 1;
}

static int ks(lua_State *L) {
  lua_settop(L, 2);
  Sample a = push_sorted(L, 1, "a"), b = push_sorted(L, 2, "b");
  double distance = ks_distance(a.values, a.count, b.values, b.count, 0), p;
  check(L, ks_p(distance, a.count, b.count, &p));
  lua_createtable(L, 0, 2);
  set_number(L, "d", distance);
  set_number(L, "p", p);
  return 1;
}

static int sample_distance(lua_State *L) {
  double tolerance = value_number(L, 4, "tolerance", 0, 1);
  const char *name = value_string(L, 3, "name");
  Sample a = push_sorted(L, 1, name), b = push_sorted(L, 2, name);
  lua_pushnumber(L, ks_distance(a.values, a.count, b.values, b.count, tolerance));
  return 1;
}

void bind_tests(lua_State *L) {
  library_add(
      L, "dgca.stats",
      (luaL_Reg[]){{"mann_whitney", mann_whitney}, {"wilcoxon", wilcoxon}, {"ks", ks}, {0}});
  library_add(L, "internal.stats", (luaL_Reg[]){{"sample_distance", sample_distance}, {0}});
}
