// The space that CMA-ES samples. A coordinate's unit is its gene's range, and it counts from the
// lower bound. In a vast range it counts from 0, as the gene does, or it would have too few digits.
// A list's bounds are mirrors.
#pragma once

#include "optimise/genome.h"

bool coordinates_are_vast(const Genome *genome);  // any of them

double coordinate_of(const Part *part, size_t i, double gene);
double coordinate_gene(const Part *part, size_t i, double x);

// `x`, or its image in the mirrors if that has many more digits to spare.
double coordinate_with_most_digits(const Part *part, size_t i, double x);

double coordinate_finest_step(const Part *part, size_t i, double x);

// How far a whole number is from becoming another.
double coordinate_to_change(const Part *part, size_t i, double x);

// Whether a sample crosses a bound that the mean is not at.
bool coordinates_stray(const Part *part, const double *mean, double step, const double *offset);
