#include "optimise/standing.h"

#include <string.h>

#include "core/bits.h"
#include "core/memory.h"
#include "optimise/method.h"
#include "optimise/pareto.h"

Status search_population(Search *search, Group *group) {
  if (search->method->refresh) search->method->refresh(search, search->members);
  for (size_t i = 0; i < search->members.count; i++) {
    if (search->members.items[i]->viable) TRY(group_add(group, search->members.items[i]));
  }
  group_sort(group, false);
  return STATUS_OK;
}

Status search_front(Search *search, Group *group) {
  TRY(search_population(search, group));
  TRY(group_add_all(group, &search->best, 1));
  group_deduplicate(group);
  TRY(pareto_keep_front(group, search->objectives));
  group_sort(group, false);
  return STATUS_OK;
}

Status search_leaders(Search *search, size_t count, Group *group) {
  TRY(search_population(search, group));
  group_truncate(group, count);
  TRY(group_add_all(group, search->champions, OCTAVES));
  group_deduplicate(group);
  group_sort(group, false);
  return STATUS_OK;
}

Status search_living(const Search *search, Group *group) {
  TRY(group_add_all(group, search->members.items, search->members.count));
  TRY(group_add_all(group, search->batch.items, search->batch.count));
  TRY(group_add_all(group, search->arrivals.items, search->arrivals.count));
  TRY(group_add_all(group, search->champions, OCTAVES));
  return group_add_all(group, &search->best, 1);
}

Status search_everyone(const Search *search, Group *group) {
  SCOPED_BY(group_free) Group ancestors = {0};
  TRY(search_living(search, group));
  TRY(group_add_ancestors(&ancestors, group));
  return group_add_all(group, ancestors.items, ancestors.count);
}

static uint64_t hash_numbers(uint64_t hash, const double *numbers, size_t count) {
  for (size_t i = 0; i < count; i++) {
    uint64_t bits;
    memcpy(&bits, numbers + i, sizeof bits);
    hash = hash_add(hash, bits);
  }
  return hash;
}

uint64_t search_hash_individual(uint64_t hash, const Search *search, const Individual *individual) {
  hash = hash_add(hash_add(hash, individual->serial), individual->parents[0]);
  hash = hash_numbers(hash, individual->genes, search->genome.size + search->note_count);
  if (!individual->viable) return hash;
  if (method_takes_scores(search->method))
    hash = hash_numbers(hash, individual->costs, search->objectives);
  return hash_numbers(hash, individual->behaviour, search->dimensions);
}

Status search_digest(Search *search, uint64_t *digest) {
  const uint64_t *stream = search->random.state;
  const uint64_t counts[] = {stream[0],        stream[1],           stream[2],
                             stream[3],        search->evaluations, search->generations,
                             search->asked,    search->progress_at, search->batch_viable,
                             search->rescoring};
  uint64_t hash = hash_numbers(0, search->ideal, search->objectives);
  hash = hash_numbers(hash, (double[]){search->attempt_cost, search->batch_cost}, 2);
  for (size_t i = 0; i < COUNT_OF(counts); i++) hash = hash_add(hash, counts[i]);
  SCOPED_BY(group_free) Group living = {0};
  TRY(search_living(search, &living));
  for (size_t i = 0; i < living.count; i++)
    hash = search_hash_individual(hash, search, living.items[i]);
  if (search->method->save) {
    SCOPED double *numbers = NULL;
    TRY(ALLOCATE(numbers, search->method->save(search, NULL)));
    hash = hash_numbers(hash, numbers, search->method->save(search, numbers));
  }
  *digest = hash;
  return STATUS_OK;
}
