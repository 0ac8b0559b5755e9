// NSGA-II (Deb et al. 2002).
#include "optimise/elitism.h"
#include "optimise/pareto.h"

typedef struct {
  size_t leading;  // members in the first front
} Nsga2;

// SBX makes the fine steps. If every child had to mutate too, few of those would survive on a
// rugged problem.
static Status start(Search *search) {
  search->spares_crossed = true;
  FOR_EACH_PART (part, &search->genome)
    search->spares_crossed &= !part->rule && part->crossover == CROSS_SBX;
  return STATUS_OK;
}

static Status select_members(Search *search) {
  Nsga2 *state = search->state;
  return pareto_select(&search->members, search->objectives, search->population, &state->leading);
}

static Status merge(Search *search, Search *const *islands, size_t count) {
  (void)islands, (void)count;
  search->population = search->members.count;
  return select_members(search);
}

static Status forget(Search *search) {
  ((Nsga2 *)search->state)->leading = 0;
  return STATUS_OK;
}

static size_t save(Search *search, double *numbers) {
  if (numbers) numbers[0] = (double)((Nsga2 *)search->state)->leading;
  return 1;
}

static Status restore(Search *search, const double *numbers, size_t count) {
  if (count != 1 || !(numbers[0] >= 0 && numbers[0] <= (double)search->population))
    return FAIL(STATUS_INVALID, "a saved search's front must be no larger than its population");
  ((Nsga2 *)search->state)->leading = (size_t)numbers[0];
  return STATUS_OK;
}

static size_t describe(const Search *search, Figure *figures) {
  figures[0] = (Figure){"front", (double)((const Nsga2 *)search->state)->leading};
  return 1;
}

const Method nsga2_method = {.name = "nsga2",
                             .takes = TAKES_SCORES,
                             .population = 100,
                             .crossover_rate = 0.9,
                             .state_size = sizeof(Nsga2),
                             .start = start,
                             .fewest_members = 1,
                             .propose = elitism_breed,
                             .admit = elitism_admit,
                             .select = select_members,
                             .welcome = elitism_welcome,
                             .merge = merge,
                             .forget = forget,
                             .saved_as = "extent",
                             .save = save,
                             .restore = restore,
                             .describe = describe};
