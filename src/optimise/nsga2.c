// NSGA-II (Deb et al. 2002).
#include "optimise/elitism.h"

// SBX makes the fine steps. If every child had to mutate too, few of those would survive on a
// rugged problem.
static Status start(Search *search) {
  search->spares_crossed = true;
  FOR_EACH_PART (part, &search->genome)
    search->spares_crossed &= !part->rule && part->crossover == CROSS_SBX;
  return STATUS_OK;
}

static Status merge(Search *search, Search *const *islands, size_t count) {
  (void)islands, (void)count;
  search->population = search->members.count;
  return elitism_select(search);
}

static size_t describe(const Search *search, Figure *figures) {
  figures[0] = (Figure){"front", (double)search->leading};
  return 1;
}

const Method nsga2_method = {.name = "nsga2",
                             .takes = TAKES_SCORES,
                             .population = 100,
                             .crossover_rate = 0.9,
                             .start = start,
                             .fewest_members = 1,
                             .propose = elitism_breed,
                             .admit = elitism_admit,
                             .select = elitism_select,
                             .welcome = elitism_welcome,
                             .merge = merge,
                             .describe = describe};
