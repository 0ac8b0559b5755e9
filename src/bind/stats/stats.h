// What the parts of dgca.stats share.
#pragma once

#include "bind/support/object.h"

typedef struct {
  double *values;
  size_t count;
} Sample;

// These push scratch. A sample is never empty, and may hold infinities.
Sample push_sample(lua_State *L, int index, const char *name);
Sample push_sorted(lua_State *L, int index, const char *name);
size_t push_pairs(lua_State *L, double **a, double **b);  // from the first two arguments

double mean_of(Sample sample);
double quantile_of(Sample sorted, double fraction);
