// The options that say how genomes are made and varied. Each is for all of a genome's parts, or is
// a table by part.
#include "bind/optimise/optimiser.h"

enum { OPTIONS = 2 };

const char *const crossover_names[] = {"columns", "rows", "uniform", "sbx", "none", NULL};
const char *const mutation_names[] = {"resample", "gaussian", "polynomial", NULL};
const char *const operator_names[] = {"create", "crossover", "mutation", NULL};

static bool is_by_part(lua_State *L, const Genome *genome, const char *key) {
  bool by_part = lua_getfield(L, OPTIONS, key) == LUA_TTABLE && genome->parts->name;
  lua_pop(L, 1);
  return by_part;
}

// Pushes what an option says of a part, and returns whether it says anything.
static bool push_setting(lua_State *L, const Genome *genome, const Part *part, const char *key) {
  lua_getfield(L, OPTIONS, key);
  if (is_by_part(L, genome, key)) {
    if (part == genome->parts) check_part_names(L, lua_gettop(L), key, genome);
    lua_getfield(L, -1, part->name);
  }
  return !lua_isnil(L, -1);
}

// Returns one of `names`, or else -1 for a function, the script's own operator.
static int read_operator(lua_State *L, Search *search, Part *part, Operator which,
                         const char *const *names, int usual) {
  const char *key = operator_names[which];
  if (!push_setting(L, &search->genome, part, key)) return usual;
  if (!lua_isfunction(L, -1) && !names) raise_expected(L, -1, key, "a function");
  if (!lua_isfunction(L, -1)) return value_choice(L, -1, key, names);
  bool *is_custom = is_by_part(L, &search->genome, key) ? part->is_custom : search->is_custom;
  is_custom[which] = true;
  search->custom = call_operator;
  return -1;
}

void read_creation(lua_State *L, Search *search) {
  int top = lua_gettop(L);
  FOR_EACH_PART (part, &search->genome) {
    read_operator(L, search, part, OPERATOR_CREATE, NULL, 0);
    lua_settop(L, top);
  }
}

void read_crossover(lua_State *L, Search *search) {
  search->crossover_rate =
      option_number(L, OPTIONS, "crossover_rate", search->method->crossover_rate, 0, 1);
  int top = lua_gettop(L);
  FOR_EACH_PART (part, &search->genome) {
    Crossover usual = part->rule               ? CROSS_COLUMNS
                      : part->kind == GENE_BIT ? CROSS_UNIFORM
                                               : CROSS_SBX;
    int choice = read_operator(L, search, part, OPERATOR_CROSSOVER, crossover_names, (int)usual);
    part->crossover = choice < 0 ? CROSS_UNIFORM : (Crossover)choice;
    if (!part->rule && part->crossover <= CROSS_ROWS)
      raise_error(L, "a list of numbers has no columns or rows: 'crossover' can be \"uniform\"%s",
                  part->name ? ", or a table by part" : "");
    lua_settop(L, top);
  }
}

// A setting that cannot apply is refused. One for all the parts must apply to each.
static double read_amount(lua_State *L, const Genome *genome, const Part *part, const char *key,
                          double usual, double most, const char *obstacle) {
  if (!push_setting(L, genome, part, key)) return usual;
  if (obstacle && part->name)
    raise_error(L, "for the part '%s', '%s' %s (it may be a table by part)", part->name, key,
                obstacle);
  if (obstacle) raise_error(L, "'%s' %s", key, obstacle);
  return value_number(L, -1, key, 0, most);
}

// A genome's lists share their usual rate, as they would if they were one.
void read_mutation(lua_State *L, Search *search) {
  const Genome *genome = &search->genome;
  double listed = 0, genes_changed = search->spares_crossed ? 0.5 : 1;
  FOR_EACH_PART (part, genome) listed += part->rule ? 0 : (double)part->size;
  int top = lua_gettop(L);
  FOR_EACH_PART (part, genome) {
    Mutation usual = part->rule || part->kind == GENE_BIT ? MUTATE_RESAMPLE : MUTATE_POLYNOMIAL;
    int choice = read_operator(L, search, part, OPERATOR_MUTATION, mutation_names, (int)usual);
    part->mutation = choice < 0 ? usual : (Mutation)choice;
    part->mutation_rate = read_amount(
        L, genome, part, "mutation_rate", part->rule ? RULE_MUTATION_RATE : genes_changed / listed,
        1, choice < 0 ? "has no effect when 'mutation' is a function" : NULL);
    part->mutation_size =
        read_amount(L, genome, part, "mutation_size", GAUSSIAN_SIZE, MAX_WEIGHT,
                    choice != MUTATE_GAUSSIAN ? "needs mutation = \"gaussian\"" : NULL);
    lua_settop(L, top);
  }
}
