// From an optimiser's options to a search's core.
#include <string.h>

#include "bind/optimise/optimiser.h"
#include "bind/random/random.h"
#include "optimise/neighbours.h"

enum { METHOD = 1, OPTIONS, ISLAND };

static void read_goal(lua_State *L, Search *search) {
  const char *const *goals = NAMES("min", "max");
  Takes takes = search->method->takes;
  bool takes_several = takes == TAKES_SCORES || takes == TAKES_ANY_SCORES;
  if (lua_getfield(L, OPTIONS, "goal") != LUA_TTABLE || !takes_several) {
    if (takes == TAKES_SCORES) raise_expected(L, -1, "goal", "a list such as { \"min\", \"max\" }");
    if (lua_istable(L, -1)) raise_error(L, "'goal' must be \"min\" or \"max\": nsga2 takes a list");
    search->maximise[0] = option_choice(L, OPTIONS, "goal", 1, goals);
    return;
  }
  search->objectives = value_list(L, -1, "goal");
  if (search->objectives < 1 || search->objectives > MAX_OBJECTIVES)
    raise_error(L, "'goal' must list 1 to %d objectives, got %I", MAX_OBJECTIVES, luaL_len(L, -1));
  for (size_t i = 0; i < search->objectives; i++) {
    lua_rawgeti(L, -1, (lua_Integer)i + 1);
    search->maximise[i] = value_choice(L, -1, "goal", goals);
    lua_pop(L, 1);
  }
}

static void read_axes(lua_State *L, Search *search) {
  lua_getfield(L, OPTIONS, "axes");
  int list = lua_gettop(L), given = list + 1;
  size_t count = search->dimensions = value_list(L, list, "axes");
  if (count < 1 || count > MAX_DIMENSIONS)
    raise_error(L, "'axes' must list 1 to %d tables, got %I", MAX_DIMENSIONS, (lua_Integer)count);
  check(L, TAKE(&search->arena, search->axes, count));
  for (size_t i = 0; i < count; i++, lua_settop(L, list)) {
    if (lua_rawgeti(L, list, (lua_Integer)i + 1) != LUA_TTABLE)
      raise_expected(L, given, "axes", "a list of tables");
    options_check(L, given, NAMES("low", "high", "cells"));
    Axis axis = {option_number(L, given, "low", 0, -MAX_WEIGHT, MAX_WEIGHT),
                 option_number(L, given, "high", 1, -MAX_WEIGHT, MAX_WEIGHT),
                 (uint32_t)option_integer(L, given, "cells", 10, 1, MAX_CELLS)};
    if (axis.low >= axis.high)
      raise_error(L, "an axis needs 'low' below 'high', got %f and %f", axis.low, axis.high);
    search->axes[i] = axis;
  }
}

static size_t option_count(lua_State *L, const char *key, size_t usual, size_t least, size_t most) {
  return (size_t)option_integer(L, OPTIONS, key, (lua_Integer)usual, (lua_Integer)least,
                                (lua_Integer)most);
}

// Only for a built-in method, since a script's may give these names meanings of its own.
static void start_method(lua_State *L, Search *search) {
  enum { LARGEST_FULL = 500 };  // genes
  const Method *method = search->method;
  size_t pairs = search->population / 2;
  search->patience = option_count(L, "restart", 0, 1, LUA_MAXINTEGER);
  search->contests = option_count(L, "contests", pairs, 1, pairs);
  search->nearest = option_count(L, "neighbours", 5, 1, MAX_NEAREST);
  search->first_step = option_number(L, OPTIONS, "step", 0.3, 1e-12, 1);
  search->diagonal = option_boolean(L, OPTIONS, "diagonal", search->genome.size > LARGEST_FULL);
  if (method->takes == TAKES_SCORE_AND_BEHAVIOUR) read_axes(L, search);
  read_crossover(L, search);
  if (method->start) check(L, method->start(search));
  read_mutation(L, search);
}

static void read_initial(lua_State *L, Search *search) {
  if (!option_push(L, OPTIONS, "initial")) return;
  size_t count = value_list(L, -1, "initial");
  if (count > search->population) {
    raise_error(L, "'initial' has %I genomes for a population of %I", (lua_Integer)count,
                (lua_Integer)search->population);
  }
  add_genomes(L, lua_gettop(L), "initial", search);
}

// A method is named, or else it is a table of the script's functions and their `options`.
static const Method *value_method(lua_State *L) {
  if (lua_istable(L, METHOD)) return &scripted_method;
  if (option_count(L, "chromosomes", 1, 1, 2) == 2) return &chromosomes_method;
  const char *name = value_string(L, METHOD, "method");
  for (const Method *const *method = methods; *method; method++) {
    if (strcmp(name, (*method)->name) == 0) return *method;
  }
  raise_expected(L, METHOD, "method", "the name of an optimiser");
}

// (method, options, island). The options' names have been checked.
static int make(lua_State *L) {
  luaL_checktype(L, OPTIONS, LUA_TTABLE);
  luaL_checkstack(L, 60, NULL);  // each reader leaves what it pushed
  lua_settop(L, ISLAND);
  lua_pushvalue(L, METHOD);
  const Method *method = value_method(L);
  Search *search = new_search(L, method);
  hold(L, "method");
  lua_pushvalue(L, OPTIONS);
  hold(L, "options");
  search->islands = (uint32_t)option_integer(L, OPTIONS, "islands", 1, 1, MAX_ISLANDS);
  search->island = (uint32_t)value_integer(L, ISLAND, "island", 1, search->islands) - 1;
  size_t least = method->least_population ? method->least_population : 1;
  search->population = option_count(L, "population", method->population, least, MAX_POPULATION);
  search->ancestry = option_boolean(L, OPTIONS, "ancestry", false);
  option_genome(L, OPTIONS, &search->genome, &search->arena);
  read_goal(L, search);
  read_creation(L, search);
  if (method != &scripted_method) start_method(L, search);
  double numbers = (double)(search->genome.size + search->note_count);
  check(L, memory_check((double)search->population * numbers * sizeof(double)));
  read_initial(L, search);
  search->random = random_stream(random_bits(option_random(L, OPTIONS)), 0);
  lua_settop(L, 1);
  return 1;
}

void bind_search_options(lua_State *L) {
  library_add(L, "internal.optimise", (luaL_Reg[]){{"new_search", make}, {0}});
}
