#include "optimise/genome.h"

#include <gsl/gsl_randist.h>
#include <math.h>

static double least(const Part *part, size_t i) { return part->rule ? -1 : part->low[i]; }

static double range(const Part *part, size_t i) {
  return part->rule ? 2 : part->high[i] - part->low[i];
}

double part_confined(const Part *part, size_t i, double value) {
  double low = part->rule ? -MAX_WEIGHT : part->low[i];
  double high = part->rule ? MAX_WEIGHT : part->high[i];
  if (part->kind != GENE_REAL) value = floor(value + 0.5);
  return value < low ? low : value > high ? high : value;
}

double part_gene_at(const Part *part, size_t i, double share) {
  double offset =
      part->kind == GENE_REAL ? range(part, i) * share : floor((range(part, i) + 1) * share);
  return part_confined(part, i, least(part, i) + offset);
}

double part_share_of(const Part *part, size_t i, double gene) {
  double offset = gene - least(part, i), width = range(part, i);
  if (part->kind != GENE_REAL) return (offset + 0.5) / (width + 1);
  return width > 0 ? offset / width : 0.5;
}

static double random_gene(const Part *part, size_t i, Random *random) {
  return part_gene_at(part, i, random_uniform(random));
}

void part_randomise(const Part *part, Random *random, double *genes) {
  for (size_t i = 0; i < part->size; i++) genes[i] = random_gene(part, i, random);
}

static bool coin(Random *random) { return random_bits(random) >> 63; }

// Copies a random half of a layer's columns, or rows (Knuth's selection sampling).
static void cross_layer(const Layer *layer, bool by_column, Random *random, const double *other,
                        double *genes) {
  uint32_t lines = by_column ? layer->columns : layer->rows;
  uint32_t length = by_column ? layer->rows : layer->columns;
  size_t line_stride = by_column ? 1 : layer->columns, stride = by_column ? layer->columns : 1;
  uint32_t wanted = (lines + coin(random)) / 2;
  for (uint32_t line = 0; wanted > 0; line++) {
    if (random_below(random, lines - line) >= wanted) continue;
    wanted--;
    size_t at = layer->offset + line * line_stride;
    for (uint32_t i = 0; i < length; i++, at += stride) genes[at] = other[at];
  }
}

// The power in SBX and polynomial mutation with a distribution index of 15. Square roots, unlike
// pow, give the same bits on every machine.
static double sixteenth_root(double x) { return sqrt(sqrt(sqrt(sqrt(x)))); }

// Simulated binary crossover (Deb and Agrawal 1995): a value near one parent's or the other's.
static double simulated_binary(double a, double b, Random *random) {
  double u = random_uniform(random);
  double spread = sixteenth_root(u <= 0.5 ? 2 * u : 1 / (2 - 2 * u));
  return (a + b) / 2 + (coin(random) ? spread : -spread) * (a - b) / 2;
}

void part_cross(const Part *part, Random *random, const double *other, double *genes) {
  if (part->crossover == CROSS_COLUMNS || part->crossover == CROSS_ROWS) {
    for (uint32_t i = 0; i < part->rule->layer_count; i++)
      cross_layer(&part->rule->layers[i], part->crossover == CROSS_COLUMNS, random, other, genes);
  } else if (part->crossover == CROSS_UNIFORM) {
    for (size_t i = 0; i < part->size; i++) genes[i] = coin(random) ? other[i] : genes[i];
  } else if (part->crossover == CROSS_SBX) {
    for (size_t i = 0; i < part->size; i++) {
      if (coin(random))
        genes[i] = part_confined(part, i, simulated_binary(genes[i], other[i], random));
    }
  }
}

// Deb and Goyal 1996: a step between -1 and 1, most often small.
static double polynomial_step(Random *random) {
  double u = random_uniform(random);
  return u < 0.5 ? sixteenth_root(2 * u) - 1 : 1 - sixteenth_root(2 - 2 * u);
}

static double step(const Part *part, Random *random, size_t i) {
  if (part->mutation == MUTATE_POLYNOMIAL) return range(part, i) * polynomial_step(random);
  gsl_rng rng = random_for_gsl(random);
  double deviation = part->mutation_size * (part->rule ? 1 : range(part, i));
  return gsl_ran_gaussian_ziggurat(&rng, deviation);
}

// A whole number always becomes another, so a bit flips.
static double mutated_whole(const Part *part, Random *random, size_t i, double gene) {
  if (range(part, i) == 0) return gene;
  if (part->mutation == MUTATE_RESAMPLE) {
    double other = least(part, i) + (double)random_below(random, (uint64_t)range(part, i));
    return other + (other >= gene);
  }
  double change = step(part, random, i);
  change = copysign(fmax(1, fabs(change)), change);
  double moved = part_confined(part, i, gene + change);
  return moved != gene ? moved : part_confined(part, i, gene - change);
}

static double mutated(const Part *part, Random *random, size_t i, double gene) {
  if (part->kind != GENE_REAL) return mutated_whole(part, random, i, gene);
  if (part->mutation == MUTATE_RESAMPLE) return random_gene(part, i, random);
  return part_confined(part, i, gene + step(part, random, i));
}

bool part_mutate(const Part *part, Random *random, double *genes) {
  const double rate = part->mutation_rate;
  bool changed = false;
  for (size_t i = 0; rate > 0 && i < part->size; i++) {
    if (random_uniform(random) >= rate) continue;
    genes[i] = mutated(part, random, i, genes[i]);
    changed = true;
  }
  return changed;
}

static size_t mutable_genes(const Part *part) { return part->mutation_rate > 0 ? part->size : 0; }

void genome_mutate_one(const Genome *genome, Random *random, double *genes) {
  size_t count = 0;
  FOR_EACH_PART (part, genome) count += mutable_genes(part);
  if (count == 0) return;
  size_t i = random_below(random, count);
  const Part *part = genome->parts;
  for (; i >= mutable_genes(part); part++) i -= mutable_genes(part);
  genes[part->first + i] = mutated(part, random, i, genes[part->first + i]);
}
