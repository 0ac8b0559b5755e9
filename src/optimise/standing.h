// How a search stands: lists of its individuals, each added to an empty group.
#pragma once

#include "optimise/search.h"

// The viable members, the best first.
Status search_population(Search *search, Group *group);

// Those that no other dominates, the best on the first objective first. The best ever is among the
// candidates, even if a contest or a restart has since removed it.
Status search_front(Search *search, Group *group);

// The `count` best members, and whichever were the best at earlier times.
Status search_leaders(Search *search, size_t count, Group *group);

// Everyone that the search holds, ancestors aside. Some may be listed twice.
Status search_living(const Search *search, Group *group);

// The living and their ancestors.
Status search_everyone(const Search *search, Group *group);

// A hash of its counts and its stream, one of which moves whenever the search changes.
uint64_t search_digest(const Search *search);
