// Ridge regression (Eq. 10.3), by the cheapest of three methods that is sound for the data.
//
// 1. XᵀX from a sample of the rows, as a preconditioner for conjugate gradients on them all. A
//    smooth series moves a reservoir in few directions, and then three passes over X are enough.
// 2. The same with every row, which is the normal equations, refined. O(rows × features²).
// 3. A singular value decomposition of X, where the ridge is lost in rounding.
#pragma once

#include "network/kernels.h"

typedef struct {
  Matrix rows;  // each holds the features, then the targets, then finite padding
  size_t features, outputs;
  // For each feature, how many equal columns it stands for. They share its weight, which divides
  // its penalty.
  const double *copies;
  double ridge;
} Regression;

// `weights` gets a row of lanes_stride(rows.width) for each output. `squares` gets each output's
// sum of squared errors, unless it is NULL.
Status regression_solve(const Regression *regression, double *weights, double *squares,
                        bool *solved);
