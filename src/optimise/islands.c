#include "optimise/islands.h"

#include <math.h>

#include "core/memory.h"
#include "optimise/method.h"
#include "optimise/standing.h"

Status islands_choose_migrants(Search *island, size_t count, Group *migrants) {
  TRY(search_population(island, migrants));
  for (size_t i = 1; i < count && i < migrants->count; i++) {
    size_t drawn = i + random_below(&island->random, migrants->count - i);
    SWAP(migrants->items[i], migrants->items[drawn]);
  }
  group_truncate(migrants, count);
  return STATUS_OK;
}

static Status add_island(Search *whole, const Search *island, Group *members) {
  if (whole->dimensions && island->dimensions && whole->dimensions != island->dimensions) {
    return FAIL(STATUS_INVALID, "one island's behaviours have %zu numbers, and another's %zu",
                whole->dimensions, island->dimensions);
  }
  if (island->dimensions) whole->dimensions = island->dimensions;
  whole->population += island->population;
  whole->evaluations += island->evaluations;
  whole->batch_viable += island->batch_viable;
  whole->batch_cost += island->batch_cost;
  for (size_t i = 0; i < whole->objectives; i++)
    whole->ideal[i] = fmin(whole->ideal[i], island->ideal[i]);
  if (island->best) search_honour(whole, island->best);
  for (size_t i = 0; i < OCTAVES; i++) {
    if (island->champions[i]) search_honour(whole, island->champions[i]);
  }
  return group_add_all(members, island->members.items, island->members.count);
}

Status islands_merge(Search *whole, Search *const *islands, size_t count) {
  SCOPED_BY(group_free) Group members = {0};
  whole->population = 0;
  for (size_t i = 0; i < count; i++) TRY(add_island(whole, islands[i], &members));
  group_deduplicate(&members);  // a migrant stays on its own island too
  for (size_t i = 0; i < members.count; i++) {
    uint32_t place = members.items[i]->place;  // on its island, which still holds it
    members.items[i]->place = NO_PLACE;
    Status status = whole->method->admit(whole, members.items[i]);
    members.items[i]->place = place;
    TRY(status);
  }
  return whole->method->merge ? whole->method->merge(whole, islands, count) : STATUS_OK;
}
