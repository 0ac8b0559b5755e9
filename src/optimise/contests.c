#include "optimise/contests.h"

Status contests_start(const Search *search, Setting setting, Contests *contests) {
  size_t most = search->population / 2;
  contests->count = isnan(setting.number) ? most : (size_t)setting.number;
  if (contests->count <= most) return STATUS_OK;
  return FAIL(STATUS_INVALID, "'contests' must be a whole number from 1 to %zu, got %zu", most,
              contests->count);
}

static void swap(Individual **a, Individual **b) {
  Individual *kept = *a;
  *a = *b;
  *b = kept;
}

size_t contests_draw(Search *search, const Contests *contests) {
  Individual **members = search->members.items;
  size_t count = search->members.count;
  size_t pairs = contests->count < count / 2 ? contests->count : count / 2;
  for (size_t i = 0; i < 2 * pairs; i++)
    swap(&members[i], &members[i + random_below(&search->random, count - i)]);
  return pairs;
}

Status contests_hold(Search *search, size_t pairs) {
  for (uint32_t i = 0; i < pairs; i++) {
    Individual **pair = search->members.items + 2 * (size_t)i;
    if (individual_beats(pair[1], pair[0])) swap(&pair[0], &pair[1]);
    // Where neither is viable there is nothing to pass on, and the loser starts afresh.
    TRY(search_breed(search, pair[0]->viable ? pair[0] : NULL, pair[1], 2 * i + 1));
  }
  return STATUS_OK;
}

Status contests_welcome(Search *search, Individual *migrant) {
  if (search->members.count == 0) return STATUS_OK;
  if (search->method->refresh) search->method->refresh(search, search->members);
  Individual **members = search->members.items;
  migrant->place = 0;
  for (uint32_t i = 1; i < search->members.count; i++) {
    if (individual_beats(members[migrant->place], members[i])) migrant->place = i;
  }
  return search_install(search, migrant);
}
