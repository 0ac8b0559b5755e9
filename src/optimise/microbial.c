// The microbial GA. A member keeps its score, so a contest costs one evaluation: the changed loser.
#include "optimise/contests.h"

enum { CONTESTS, CHROMOSOMES };

static const Option options[] = {
    CONTESTS_OPTION, {"chromosomes", OPTION_WHOLE, 1, 1, 2, NULL}, {0}};

static Status start(Search *search, const Setting *settings) {
  bool paired = settings[CHROMOSOMES].number == 2;
  if (!search->population) search->population = paired ? 6 : 30;
  if (paired) {
    const Rule *rule = search->genome.parts->rule;
    if (search->genome.part_count > 1 || !rule || rule->shape.model != MODEL_V2)
      return FAIL(STATUS_INVALID,
                  "two chromosomes need a v2 rule alone, with its state and action networks");
    search->method = &chromosomes_method;
    search->note_count = 2;
  }
  return contests_start(search, settings[CONTESTS], search->state);
}

static Status propose(Search *search) {
  return contests_hold(search, contests_draw(search, search->state));
}

const Method microbial_method = {.name = "microbial",
                                 .options = options,
                                 .least_population = 2,
                                 .breeds = true,
                                 .crossover_rate = 1,
                                 .restarts = true,
                                 .state_size = sizeof(Contests),
                                 .start = start,
                                 .fewest_members = 2,
                                 .reorders = true,
                                 .propose = propose,
                                 .admit = search_install,
                                 .welcome = contests_welcome};
