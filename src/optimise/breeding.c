// Making a search's children: with the built-in operators, or with the caller's.
#include <math.h>
#include <string.h>

#include "optimise/search.h"

// `other` is for crossover, and `must_change` for mutation.
static Status apply(Search *search, Operator which, const double *other, bool must_change,
                    double *genes) {
  if (search->is_custom[which]) return search->custom(search, which, NULL, other, genes);
  Random *random = &search->random;
  FOR_EACH_PART (part, &search->genome) {
    if (part->is_custom[which]) {
      TRY(search->custom(search, which, part, other, genes));
      must_change = false;
    } else if (which == OPERATOR_CREATE) {
      part_randomise(part, random, genes + part->first);
    } else if (other) {
      part_cross(part, random, other + part->first, genes + part->first);
    } else if (part_mutate(part, random, genes + part->first)) {
      must_change = false;
    }
  }
  if (must_change) genome_mutate_one(&search->genome, random, genes);
  return STATUS_OK;
}

static bool crosses(const Genome *genome) {
  FOR_EACH_PART (part, genome) {
    if (part->crossover != CROSS_NONE) return true;
  }
  return false;
}

static double distance(const Search *search, const Individual *a, const Individual *b) {
  double sum = 0;
  for (size_t i = 0; i < search->genome.size; i++) sum += fabs(a->genes[i] - b->genes[i]);
  return sum;
}

void search_descend(const Search *search, Individual *child, const Individual *first,
                    const Individual *second) {
  if (!search->ancestry) return;
  child->parents[0] = first ? first->serial : 0;
  child->parents[1] = second && second->serial != child->parents[0] ? second->serial : 0;
  individual_hold(&child->ancestor, first);
}

Status search_breed(Search *search, const Individual *first, const Individual *second,
                    uint32_t place) {
  Individual *child;
  TRY(search_add(search, &search->batch, &child));
  child->place = place;
  if (!first) return apply(search, OPERATOR_CREATE, NULL, false, child->genes);
  memcpy(child->genes, first->genes, search->genome.size * sizeof *child->genes);
  if (second && random_uniform(&search->random) >= search->crossover_rate) second = NULL;
  if (second) TRY(apply(search, OPERATOR_CROSSOVER, second->genes, false, child->genes));
  bool is_new = second && search->spares_crossed && distance(search, child, first) > 0 &&
                distance(search, child, second) > 0;
  TRY(apply(search, OPERATOR_MUTATION, NULL, !is_new, child->genes));
  if (search->ancestry && !crosses(&search->genome)) second = NULL;
  if (search->ancestry && second &&
      distance(search, child, second) < distance(search, child, first))
    SWAP(first, second);
  search_descend(search, child, first, second);
  return STATUS_OK;
}

Status search_fill_at_random(Search *search) {
  while (search->batch.count < search->population) TRY(search_breed(search, NULL, NULL, NO_PLACE));
  return STATUS_OK;
}
