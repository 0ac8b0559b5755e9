// CMA-ES's normal distribution, and how ranked samples move and shape it: Hansen's tutorial (2016),
// with negative weights. It is factored by Cholesky's method (Krause et al. 2016), which costs a
// small part of what eigenvectors do. The diagonal form is Ros and Hansen's (2008).
#pragma once

#include "core/arena.h"
#include "core/random.h"
#include "optimise/individual.h"

typedef struct {
  size_t size;
  bool diagonal;
  size_t count;     // of `numbers`
  double *numbers;  // the whole state; the rest point into it
  double *step, *generations;
  double *mean, *path, *step_path;
  double *covariance, *factor;  // by rows, each from the diagonal on
  double *work;                 // two vectors, and no part of the state
} Gaussian;

Status gaussian_init(Gaussian *gaussian, size_t size, bool diagonal, Arena *arena);

// Makes it round again. The caller sets the mean.
void gaussian_reset(Gaussian *gaussian, double step);

// Writes a sample's offset from the mean, in steps, and after it one number more for the update.
void gaussian_sample(const Gaussian *gaussian, Random *random, double *offset);

// Learns from samples, the best first, whose notes gaussian_sample wrote. Equals share their
// weights. If the distribution has collapsed, `sound` becomes false and it must be reset.
Status gaussian_update(Gaussian *gaussian, const Group *ranked, bool *sound);

double gaussian_deviation(const Gaussian *gaussian, size_t i);

// Widens one coordinate to at least this deviation.
void gaussian_widen(Gaussian *gaussian, size_t i, double deviation);
