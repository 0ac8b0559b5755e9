// Dense linear algebra, through LAPACK. Matrices are column-major, come from an arena, must be
// finite, and are overwritten.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "core/status.h"

// Keeps OpenBLAS on the calling thread for good. Parallelism is across evaluations.
void linear_use_one_thread(void);

// Call it before LAPACK: OpenBLAS would wait for ever for a buffer that `ulimit -v` has no room
// for.
Status linear_reserve(void);

// The largest modulus of an eigenvalue, or NaN if the iteration fails.
Status linear_radius(double *matrix, int size, int stride, double *radius);

// Replaces A's lower triangle by its Cholesky factor. False if A is not positive definite.
bool linear_factor(double *a, int size, int stride);

// Solves A X = B, given that factor. X replaces B.
void linear_solve(const double *factor, int size, double *b, int b_columns, int stride);

// The X of least norm among those that minimise |A X - B|. It replaces the first rows of B. Both
// have `rows` rows, which is at least `columns`.
Status linear_least_squares(double *a, int rows, int columns, double *b, int b_columns,
                            bool *solved);

// The number of singular values above `tolerance` times the largest.
Status linear_rank(double *matrix, int rows, int columns, int stride, double tolerance, int *rank);
