#include "optimise/contests.h"

size_t contests_draw(Search *search) {
  Individual **members = search->members.items;
  size_t count = search->members.count;
  size_t pairs = search->contests < count / 2 ? search->contests : count / 2;
  for (size_t i = 0; i < 2 * pairs; i++) {
    size_t drawn = i + random_below(&search->random, count - i);
    SWAP(members[i], members[drawn]);
  }
  return pairs;
}

Status contests_hold(Search *search, size_t pairs) {
  for (uint32_t i = 0; i < pairs; i++) {
    Individual **pair = search->members.items + 2 * (size_t)i;
    if (individual_beats(pair[1], pair[0])) SWAP(pair[0], pair[1]);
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
