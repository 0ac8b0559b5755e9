// Scoring a search's members again, once the fitness has changed.
#include <math.h>

#include "core/memory.h"
#include "optimise/method.h"

// The best come first, in case the budget ends before the batch does. One that is kept aside is
// last.
static Status list_scored(const Search *search, Group *group) {
  TRY(group_add_all(group, search->members.items, search->members.count));
  group_sort(group, false);
  for (size_t i = search->told; search->rescoring && i < search->batch.count; i++) {
    if (search->batch.items[i]->place != KEPT_ASIDE) TRY(group_add(group, search->batch.items[i]));
  }
  return STATUS_OK;
}

static const Individual *find_best(const Search *search) {
  const Individual *last = search->rescoring ? search->batch.items[search->batch.count - 1] : NULL;
  return last && last->place == KEPT_ASIDE ? last : search->best;
}

static void forget_scores(Search *search) {
  for (size_t i = 0; i < search->batch.count; i++) {
    Individual *individual = search->batch.items[i];
    individual->viable = false;
    individual->place = NO_PLACE;
    for (size_t k = 0; k < search->note_count; k++) individual->notes[k] = NAN;
  }
  individual_hold(&search->best, NULL);
  for (size_t i = 0; i < OCTAVES; i++) individual_hold(&search->champions[i], NULL);
  for (size_t i = 0; i < search->objectives; i++) search->ideal[i] = NAN;
  group_truncate(&search->arrivals, 0);
  search_restart(search);
}

Status search_rescore(Search *search) {
  if (search->evaluations == 0) return STATUS_OK;
  SCOPED_BY(group_free) Group other = {0};  // whichever batch is not the search's in the end
  TRY(list_scored(search, &other));
  const Individual *best = find_best(search);
  bool is_aside = best && !group_has(&other, best);
  SWAP(search->batch, other);
  Status status = search->method->forget ? search->method->forget(search) : STATUS_OK;
  if (!status && is_aside) status = group_add(&search->batch, best);
  if (status) SWAP(search->batch, other);
  TRY(status);
  forget_scores(search);
  if (is_aside) search->batch.items[search->batch.count - 1]->place = KEPT_ASIDE;
  search->told = search->asked = search->batch_viable = search->leading = 0;
  search->proposed = search->rescoring = search->batch.count > 0;
  return STATUS_OK;
}
