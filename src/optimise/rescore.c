// Scoring a search's members again, once the fitness has changed.
#include <math.h>

#include "core/memory.h"
#include "optimise/method.h"

// Those that have lost a score and await another. The group is borrowed.
static Group waiting(const Search *search) {
  if (search->shelved.count || !search->rescoring) return search->shelved;
  return (Group){.items = search->batch.items + search->told,
                 .count = search->batch.count - search->told};
}

// The best come first, in case the budget ends before the batch does. One that is kept aside is
// last.
static Status list_scored(const Search *search, Group *group) {
  if (!search->shelved.count)
    TRY(group_add_all(group, search->members.items, search->members.count));
  group_sort(group, false);
  Group rest = waiting(search);
  for (size_t i = 0; i < rest.count; i++) {
    if (rest.items[i]->place != KEPT_ASIDE) TRY(group_add(group, rest.items[i]));
  }
  return STATUS_OK;
}

static const Individual *find_best(const Search *search) {
  Group rest = waiting(search);
  const Individual *last = rest.count ? rest.items[rest.count - 1] : NULL;
  return last && last->place == KEPT_ASIDE ? last : search->best;
}

// A fitness that finds nothing viable is often a slip, which must not cost what had evolved.
static Status shelve_batch(Search *search) {
  const Group *batch = &search->batch;
  bool is_evolved = search->best || (batch->count && batch->items[0]->viable);
  if (search->shelved.count || !is_evolved) return STATUS_OK;
  return group_add_all(&search->shelved, batch->items, batch->count);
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
  if (!status) status = shelve_batch(search);
  if (status) SWAP(search->batch, other);
  TRY(status);
  forget_scores(search);
  if (is_aside) search->batch.items[search->batch.count - 1]->place = KEPT_ASIDE;
  search->told = search->asked = search->batch_viable = search->leading = 0;
  search->proposed = search->rescoring = search->batch.count > 0;
  return STATUS_OK;
}
