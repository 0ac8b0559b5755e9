// The generational GA with natural elitism (thesis §9.3.1), and random search, which keeps the best
// in the same way but never breeds.
#include "optimise/elitism.h"

const Method generational_method = {.name = "generational",
                                    .population = 100,
                                    .crossover_rate = 0.9,
                                    .fewest_members = 1,
                                    .propose = elitism_breed,
                                    .admit = elitism_admit,
                                    .select = elitism_select,
                                    .welcome = elitism_welcome};

const Method random_method = {.name = "random",
                              .takes = TAKES_ANY_SCORES,
                              .population = 100,
                              .propose = search_fill_at_random,
                              .admit = elitism_admit,
                              .select = elitism_select};
