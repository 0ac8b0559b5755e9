// Novelty search (Lehman and Stanley 2011) as in thesis §5.2: microbial contests, won by whichever
// behaviour is further from its nearest neighbours among all that have been seen.
#include <math.h>
#include <string.h>

#include "core/memory.h"
#include "optimise/contests.h"
#include "optimise/neighbours.h"

// The state is the Neighbours of every behaviour seen.
static void release(void *seen) { neighbours_free(seen); }

static void refresh(const Search *search, Group group) {
  for (size_t i = 0; i < group.count; i++) {
    Individual *one = group.items[i];
    if (one->viable)
      one->costs[0] = -neighbours_mean_distance(search->state, one->behaviour, search->nearest);
  }
}

static Status propose(Search *search) {
  size_t pairs = contests_draw(search);
  Individual **drawn = search->members.items;
  refresh(search, (Group){.items = drawn, .count = 2 * pairs});
  search->ideal[0] = NAN;
  for (size_t i = 0; i < 2 * pairs; i++) {
    if (drawn[i]->viable) search->ideal[0] = fmin(search->ideal[0], drawn[i]->costs[0]);
  }
  return contests_hold(search, pairs);
}

static Status admit(Search *search, Individual *individual) {
  Group *members = &search->members;
  TRY(RESERVE(members->items, members->capacity, members->count + 1));  // so both happen or neither
  if (individual->viable)
    TRY(neighbours_add(search->state, individual->behaviour, search->dimensions));
  return search_install(search, individual);
}

static Status forget(Search *search) {
  ((Neighbours *)search->state)->count = 0;
  return STATUS_OK;
}

static Status merge(Search *search, Search *const *islands, size_t count) {
  TRY(forget(search));
  for (size_t i = 0; i < count; i++) {
    const Neighbours *seen = islands[i]->state;
    for (size_t k = 0; k < seen->count; k++)
      TRY(neighbours_add(search->state, seen->points + k * seen->dimensions, seen->dimensions));
  }
  return STATUS_OK;
}

static size_t save(Search *search, double *numbers) {
  const Neighbours *seen = search->state;
  size_t count = seen->count * search->dimensions;
  if (numbers && count) memcpy(numbers, seen->points, count * sizeof *numbers);
  return count;
}

static Status restore(Search *search, const double *numbers, size_t count) {
  for (size_t i = 0; i < count; i++) {
    if (!isfinite(numbers[i])) return FAIL(STATUS_INVALID, "a saved archive must be finite");
  }
  if (!search->dimensions) return STATUS_OK;
  return neighbours_restore(search->state, numbers, count / search->dimensions, search->dimensions);
}

static size_t describe(const Search *search, Figure *figures) {
  figures[0] = (Figure){"archive", (double)((const Neighbours *)search->state)->count};
  return 1;
}

const Method novelty_method = {.name = "novelty",
                               .takes = TAKES_BEHAVIOUR,
                               .population = 30,
                               .least_population = 2,
                               .crossover_rate = 1,
                               .state_size = sizeof(Neighbours),
                               .release = release,
                               .fewest_members = 2,
                               .reorders = true,
                               .propose = propose,
                               .admit = admit,
                               .welcome = contests_welcome,
                               .merge = merge,
                               .forget = forget,
                               .saved_as = "archive",
                               .save = save,
                               .restore = restore,
                               .refresh = refresh,
                               .describe = describe};
