#include "network/linear.h"

#include <cblas.h>
#include <float.h>
#include <lapack.h>
#include <math.h>
#include <stdlib.h>

#include "core/arena.h"

void linear_use_one_thread(void) { openblas_set_num_threads(1); }

Status linear_reserve(void) {
  enum { BUFFER_BYTES = 129 << 20 };
  static bool is_reserved;
  if (is_reserved) return STATUS_OK;
  void *volatile room = malloc(BUFFER_BYTES);
  if (!room) return FAIL(STATUS_NO_MEMORY, "not enough memory for linear algebra; see ulimit -v");
  free(room);
  is_reserved = linear_factor(&(double){1}, 1, 1);  // OpenBLAS keeps the buffer from now on
  return STATUS_OK;
}

static const int one = 1, query = -1;  // a work size of -1 asks for the best one

Status linear_radius(double *matrix, int size, int stride, double *radius) {
  SCOPED_ARENA arena = {0};
  double *real, *work, unused, wanted;
  TRY(linear_reserve());
  TRY(TAKE(&arena, real, 2 * (size_t)size));
  double *imaginary = real + size;
  int info;
  LAPACK_dgeev("N", "N", &size, matrix, &stride, real, imaginary, &unused, &one, &unused, &one,
               &wanted, &query, &info);
  TRY(TAKE(&arena, work, (size_t)wanted));
  LAPACK_dgeev("N", "N", &size, matrix, &stride, real, imaginary, &unused, &one, &unused, &one,
               work, &(int){(int)wanted}, &info);
  *radius = info ? NAN : 0;
  for (int i = 0; i < size && !info; i++) *radius = fmax(*radius, hypot(real[i], imaginary[i]));
  return STATUS_OK;
}

bool linear_factor(double *a, int size, int stride) {
  int info;
  LAPACK_dpotrf("L", &size, a, &stride, &info);
  return info == 0;
}

// For a single column, LAPACK's dpotrs would spend most of its time copying the factor.
void linear_solve(const double *factor, int size, double *b, int b_columns, int stride) {
  int info;
  if (b_columns > 1) {
    LAPACK_dpotrs("L", &size, &b_columns, factor, &stride, b, &stride, &info);
    return;
  }
  cblas_dtrsv(CblasColMajor, CblasLower, CblasNoTrans, CblasNonUnit, size, factor, stride, b, 1);
  cblas_dtrsv(CblasColMajor, CblasLower, CblasTrans, CblasNonUnit, size, factor, stride, b, 1);
}

Status linear_least_squares(double *a, int rows, int columns, double *b, int b_columns,
                            bool *solved) {
  SCOPED_ARENA arena = {0};
  double *values, *work, wanted, negligible = DBL_EPSILON * rows;  // as NumPy's lstsq
  int *integers, rank, info, integers_wanted;
  TRY(TAKE(&arena, values, (size_t)columns));
  LAPACK_dgelsd(&rows, &columns, &b_columns, a, &rows, b, &rows, values, &negligible, &rank,
                &wanted, &query, &integers_wanted, &info);
  TRY(TAKE(&arena, work, (size_t)wanted));
  TRY(TAKE(&arena, integers, (size_t)integers_wanted));
  LAPACK_dgelsd(&rows, &columns, &b_columns, a, &rows, b, &rows, values, &negligible, &rank, work,
                &(int){(int)wanted}, integers, &info);
  *solved = info == 0;
  return STATUS_OK;
}

Status linear_rank(double *matrix, int rows, int columns, int stride, double tolerance, int *rank) {
  SCOPED_ARENA arena = {0};
  double *values, *work, unused, wanted;
  int count = rows < columns ? rows : columns, info;
  TRY(linear_reserve());
  TRY(TAKE(&arena, values, (size_t)count));
  LAPACK_dgesvd("N", "N", &rows, &columns, matrix, &stride, values, &unused, &one, &unused, &one,
                &wanted, &query, &info);
  TRY(TAKE(&arena, work, (size_t)wanted));
  LAPACK_dgesvd("N", "N", &rows, &columns, matrix, &stride, values, &unused, &one, &unused, &one,
                work, &(int){(int)wanted}, &info);
  if (info) return FAIL(STATUS_INVALID, "the singular values did not converge");
  *rank = 0;
  while (*rank < count && values[*rank] > tolerance * values[0]) ++*rank;
  return STATUS_OK;
}
