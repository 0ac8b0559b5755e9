#include "optimise/elitism.h"

#include "optimise/pareto.h"

Status elitism_admit(Search *search, Individual *individual) {
  return individual->viable ? search_install(search, individual) : STATUS_OK;
}

// Of equals the younger comes first, so that a population drifts across a plateau.
Status elitism_select(Search *search) {
  if (search_has_score_lists(search))
    return pareto_select(&search->members, search->objectives, search->population,
                         &search->leading);
  group_sort(&search->members, true);
  group_truncate(&search->members, search->population);
  return STATUS_OK;
}

Status elitism_welcome(Search *search, Individual *migrant) {
  TRY(elitism_admit(search, migrant));
  return elitism_select(search);
}

static const Individual *tournament(Search *search) {
  uint64_t a = random_below(&search->random, search->members.count);
  uint64_t b = random_below(&search->random, search->members.count);
  return search->members.items[a < b ? a : b];
}

// Half of the places that nothing viable has filled go to random genomes, so that a lone early find
// does not become everyone's ancestor.
Status elitism_breed(Search *search) {
  size_t members = search->members.count;
  size_t newcomers = members < search->population ? (search->population - members) / 2 : 0;
  for (size_t i = 0; i < search->population; i++) {
    const Individual *first = i < newcomers ? NULL : tournament(search);
    TRY(search_breed(search, first, tournament(search), NO_PLACE));
  }
  return STATUS_OK;
}
