// rule:mutate and rule:cross: the optimisers' operators, for one rule at a time.
#include "bind/optimise/optimiser.h"
#include "bind/random/random.h"
#include "bind/rule/rule.h"

// Pushes a copy of the rule at index 1, and returns its weights.
static double *push_child(lua_State *L, Part *part) {
  part->rule = check_rule(L, 1);
  if (part->rule->function) raise_error(L, "a rule with 'decide' has no weights");
  part->size = part->rule->weight_count;
  push_part(L, part, part->rule->weights);
  return check_rule(L, -1)->weights;
}

static int mutate(lua_State *L) {
  check_rule(L, 1);
  options_check(L, 2, NAMES("mutation", "rate", "size", "rng"));
  Part part = {.mutation = option_choice(L, 2, "mutation", MUTATE_RESAMPLE, mutation_names),
               .mutation_rate = option_number(L, 2, "rate", RULE_MUTATION_RATE, 0, 1),
               .mutation_size = option_number(L, 2, "size", GAUSSIAN_SIZE, 0, MAX_WEIGHT)};
  if (part.mutation != MUTATE_GAUSSIAN && option_push(L, 2, "size"))
    raise_error(L, "'size' needs mutation = \"gaussian\"");
  Random *random = option_random(L, 2);
  double *genes = push_child(L, &part);
  if (!part_mutate(&part, random, genes))
    genome_mutate_one(&(Genome){.part_count = 1, .parts = &part}, random, genes);
  return 1;
}

static int cross(lua_State *L) {
  const Rule *rule = check_rule(L, 1), *other = value_object(L, 2, "other", &rule_type);
  if (!rule_same_shape(&rule->shape, &other->shape))
    raise_error(L, "only rules of the same shape can be crossed");
  options_check(L, 3, NAMES("crossover", "rng"));
  Part part = {.crossover = option_choice(L, 3, "crossover", CROSS_COLUMNS, crossover_names)};
  Random *random = option_random(L, 3);
  double *genes = push_child(L, &part);
  part_cross(&part, random, check_rule(L, 2)->weights, genes);
  return 1;
}

void bind_variation(lua_State *L) {
  object_extend(L, &rule_type, (luaL_Reg[]){{"mutate", mutate}, {"cross", cross}, {0}});
}
