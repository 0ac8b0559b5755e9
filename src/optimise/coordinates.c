#include "optimise/coordinates.h"

#include <math.h>

#define VAST 1e7
#define FINEST 1e-14

// An ordinary range's mirrors are rounded off within this share of each bound, so that an optimum
// on a bound is as smooth as any other.
#define MARGIN 0.05

static double range(const Part *part, size_t i) { return part->high[i] - part->low[i]; }

static bool is_vast(const Part *part, size_t i) {
  return part->widest > VAST && range(part, i) > VAST;
}

bool coordinates_are_vast(const Genome *genome) {
  FOR_EACH_PART (part, genome) {
    if (part->widest > VAST) return true;
  }
  return false;
}

static double folded(double x) {
  if (x >= MARGIN && x <= 1 - MARGIN) return x;
  double width = 1 + 2 * MARGIN, t = x + MARGIN;
  t = fabs(t - 2 * width * floor(t / (2 * width) + 0.5));
  if (t < 2 * MARGIN) return t * t / (4 * MARGIN);
  return t > 1 ? 1 - (width - t) * (width - t) / (4 * MARGIN) : t - MARGIN;
}

static double unfolded(double share) {
  if (share < MARGIN) return 2 * sqrt(MARGIN * fmax(share, 0)) - MARGIN;
  return share > 1 - MARGIN ? 1 + MARGIN - 2 * sqrt(MARGIN * fmax(1 - share, 0)) : share;
}

// The gene of a vast range, before it is rounded.
static double reflected(const Part *part, size_t i, double x) {
  double low = part->low[i], high = part->high[i], gene = x * (high - low);
  if (gene < low) return low + fabs(remainder(low - gene, 2 * (high - low)));
  return gene > high ? high - fabs(remainder(gene - high, 2 * (high - low))) : gene;
}

double coordinate_of(const Part *part, size_t i, double gene) {
  if (is_vast(part, i)) return gene / range(part, i);
  double share = part_share_of(part, i, gene);
  return part->rule ? share : unfolded(share);
}

double coordinate_gene(const Part *part, size_t i, double x) {
  if (is_vast(part, i)) return part_confined(part, i, reflected(part, i, x));
  return part_gene_at(part, i, part->rule ? x : folded(x));
}

double coordinate_with_most_digits(const Part *part, size_t i, double x) {
  double image = is_vast(part, i) ? reflected(part, i, x) / range(part, i) : x;
  return fabs(image) < fabs(x) / 100 ? image : x;
}

double coordinate_finest_step(const Part *part, size_t i, double x) {
  return is_vast(part, i) ? FINEST * fmax(fabs(x), 1 / range(part, i)) : FINEST;
}

double coordinate_to_change(const Part *part, size_t i, double x) {
  double values = range(part, i) + 1;
  if (is_vast(part, i)) return fabs(remainder(reflected(part, i, x) + 0.5, 1)) / values;
  double at = folded(x) * values;
  return fabs(at - fmax(1, fmin(values - 1, floor(at + 0.5)))) / values;
}

bool coordinates_stray(const Part *part, const double *mean, double step, const double *offset) {
  for (size_t i = 0; !part->rule && i < part->size; i++) {
    double share = is_vast(part, i) ? mean[i] - part->low[i] / range(part, i) : mean[i];
    double x = share + step * offset[i];
    if ((x < 0 && share > MARGIN) || (x > 1 && share < 1 - MARGIN)) return true;
  }
  return false;
}
