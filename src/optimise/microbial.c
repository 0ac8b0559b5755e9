// The microbial GA. A member keeps its score, so a contest costs one evaluation: the changed loser.
#include "optimise/contests.h"

static Status propose(Search *search) { return contests_hold(search, contests_draw(search)); }

const Method microbial_method = {.name = "microbial",
                                 .population = 30,
                                 .least_population = 2,
                                 .crossover_rate = 1,
                                 .fewest_members = 2,
                                 .reorders = true,
                                 .propose = propose,
                                 .admit = search_install,
                                 .welcome = contests_welcome};
