// Novelty search (Lehman and Stanley 2011) as in thesis §5.2: microbial contests, won by whichever
// behaviour is further from its nearest neighbours among all that have been seen.
#include <string.h>

#include "core/memory.h"
#include "optimise/contests.h"
#include "optimise/neighbours.h"

typedef struct {
  Contests contests;
  size_t nearest;
  Neighbours seen;
} Novelty;

enum { CONTESTS, NEIGHBOURS };

static const Option options[] = {
    CONTESTS_OPTION, {"neighbours", OPTION_WHOLE, 5, 1, MAX_NEAREST, NULL}, {0}};

static Status start(Search *search, const Setting *settings) {
  Novelty *novelty = search->state;
  novelty->nearest = (size_t)settings[NEIGHBOURS].number;
  return contests_start(search, settings[CONTESTS], &novelty->contests);
}

static void release(void *state) { neighbours_free(&((Novelty *)state)->seen); }

static void refresh(const Search *search, Group group) {
  const Novelty *novelty = search->state;
  for (size_t i = 0; i < group.count; i++) {
    Individual *one = group.items[i];
    if (one->viable)
      one->costs[0] = -neighbours_mean_distance(&novelty->seen, one->behaviour, novelty->nearest);
  }
}

static Status propose(Search *search) {
  size_t pairs = contests_draw(search, &((Novelty *)search->state)->contests);
  Individual **drawn = search->members.items;
  refresh(search, (Group){.items = drawn, .count = 2 * pairs});
  search->ideal[0] = NAN;
  for (size_t i = 0; i < 2 * pairs; i++) {
    if (drawn[i]->viable) search->ideal[0] = fmin(search->ideal[0], drawn[i]->costs[0]);
  }
  return contests_hold(search, pairs);
}

static Status admit(Search *search, Individual *individual) {
  Novelty *novelty = search->state;
  Group *members = &search->members;
  TRY(RESERVE(members->items, members->capacity, members->count + 1));  // so both happen or neither
  if (individual->viable)
    TRY(neighbours_add(&novelty->seen, individual->behaviour, search->dimensions));
  return search_install(search, individual);
}

static const double *archive(const Search *search, size_t *count) {
  const Neighbours *seen = &((const Novelty *)search->state)->seen;
  *count = seen->count;
  return seen->points;
}

static Status forget(Search *search) {
  ((Novelty *)search->state)->seen.count = 0;
  return STATUS_OK;
}

static Status merge(Search *search, Search *const *islands, size_t count) {
  Neighbours *seen = &((Novelty *)search->state)->seen;
  TRY(forget(search));
  for (size_t i = 0, size; i < count; i++) {
    const double *points = archive(islands[i], &size);
    for (size_t k = 0; k < size; k++)
      TRY(neighbours_add(seen, points + k * search->dimensions, search->dimensions));
  }
  return STATUS_OK;
}

static size_t save(Search *search, double *numbers) {
  size_t count;
  const double *points = archive(search, &count);
  if (numbers && count) memcpy(numbers, points, count * search->dimensions * sizeof *points);
  return count * search->dimensions;
}

static Status restore(Search *search, const double *numbers, size_t count) {
  for (size_t i = 0; i < count; i++) {
    if (!isfinite(numbers[i])) return FAIL(STATUS_INVALID, "a saved archive must be finite");
  }
  if (!search->dimensions) return STATUS_OK;
  return neighbours_restore(&((Novelty *)search->state)->seen, numbers, count / search->dimensions,
                            search->dimensions);
}

static size_t describe(const Search *search, Figure *figures) {
  figures[0] = (Figure){"archive", (double)((const Novelty *)search->state)->seen.count};
  return 1;
}

const Method novelty_method = {.name = "novelty",
                               .takes = TAKES_BEHAVIOUR,
                               .options = options,
                               .population = 30,
                               .least_population = 2,
                               .breeds = true,
                               .crossover_rate = 1,
                               .state_size = sizeof(Novelty),
                               .start = start,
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
                               .describe = describe,
                               .archive = archive};
