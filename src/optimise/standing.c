#include "optimise/standing.h"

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
  TRY(group_add_all(group, search->shelved.items, search->shelved.count));
  TRY(group_add_all(group, search->champions, OCTAVES));
  return group_add_all(group, &search->best, 1);
}

Status search_everyone(const Search *search, Group *group) {
  SCOPED_BY(group_free) Group ancestors = {0};
  TRY(search_living(search, group));
  TRY(group_add_ancestors(&ancestors, group));
  return group_add_all(group, ancestors.items, ancestors.count);
}

uint64_t search_digest(const Search *search) {
  const uint64_t counts[] = {
      search->random.state[0], search->evaluations, search->generations,   search->told,
      search->asked,           search->progress_at, search->members.count, search->arrivals.count,
      search->rescoring};
  uint64_t hash = 0;
  for (size_t i = 0; i < COUNT_OF(counts); i++) hash = hash_add(hash, counts[i]);
  return hash;
}
