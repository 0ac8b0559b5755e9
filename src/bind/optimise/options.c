// From an optimiser's options to a search's core.
#include <string.h>

#include "bind/optimise/optimiser.h"
#include "bind/random/random.h"
#include "core/memory.h"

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

static double read_scalar(lua_State *L, int table, const Option *option) {
  if (!option_push(L, table, option->name)) return option->usual;
  double number = option->kind == OPTION_SWITCH ? value_boolean(L, -1, option->name)
                  : option->kind == OPTION_NUMBER
                      ? value_number(L, -1, option->name, option->low, option->high)
                      : (double)value_integer(L, -1, option->name, (lua_Integer)option->low,
                                              (lua_Integer)option->high);
  lua_pop(L, 1);
  return number;
}

// Pushes the rows as scratch.
static Setting read_tables(lua_State *L, const Option *option) {
  const char *names[MAX_OPTIONS + 1] = {0};
  size_t width = 0;
  for (; option->fields[width].name; width++) names[width] = option->fields[width].name;
  lua_getfield(L, OPTIONS, option->name);
  int list = lua_gettop(L);
  size_t count = value_list(L, list, option->name);
  if ((double)count < option->low || (double)count > option->high) {
    raise_error(L, "'%s' must list %d to %d tables, got %I", option->name, (int)option->low,
                (int)option->high, (lua_Integer)count);
  }
  double *rows = push_scratch(L, count * width, sizeof *rows);
  for (size_t i = 0; i < count; i++) {
    if (lua_rawgeti(L, list, (lua_Integer)i + 1) != LUA_TTABLE)
      raise_expected(L, -1, option->name, "a list of tables");
    options_check(L, list + 2, names);
    for (size_t k = 0; k < width; k++)
      rows[i * width + k] = read_scalar(L, list + 2, &option->fields[k]);
    lua_settop(L, list + 1);
  }
  return (Setting){(double)count, rows};
}

static void start_method(lua_State *L, Search *search) {
  const Method *method = search->method;
  search->population = (size_t)option_integer(
      L, OPTIONS, "population", (lua_Integer)method->population,
      method->least_population ? (lua_Integer)method->least_population : 1, MAX_POPULATION);
  Setting settings[MAX_OPTIONS];
  for (const Option *option = method->options; option && option->name; option++) {
    settings[option - method->options] = option->kind == OPTION_TABLES
                                             ? read_tables(L, option)
                                             : (Setting){.number = read_scalar(L, OPTIONS, option)};
  }
  if (method->start) check(L, method->start(search, settings));
  double numbers = (double)(search->genome.size + search->note_count);
  check(L, memory_check((double)search->population * numbers * sizeof(double)));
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

// A method is named, or else it is a table of the script's `ask`, `tell` and `welcome`.
static const Method *value_method(lua_State *L) {
  if (lua_istable(L, METHOD)) return &scripted_method;
  const char *name = value_string(L, METHOD, "method");
  for (const Method *const *method = methods; *method; method++) {
    if (strcmp(name, (*method)->name) == 0) return *method;
  }
  raise_expected(L, METHOD, "method", "the name of an optimiser");
}

static void read_script_method(lua_State *L, int script) {
  push_search_table(L, "operators");
  for (const char *const *key = NAMES("ask", "tell", "welcome", "forget"); *key; key++) {
    lua_getfield(L, script, *key);
    lua_setfield(L, -2, *key);
  }
}

// (method, options, island). The options' names have been checked.
static int make(lua_State *L) {
  luaL_checktype(L, OPTIONS, LUA_TTABLE);
  luaL_checkstack(L, 60, NULL);  // each reader leaves what it pushed
  lua_settop(L, ISLAND);
  lua_pushvalue(L, METHOD);
  Search *search = new_search(L, value_method(L));
  if (lua_istable(L, ISLAND + 1)) read_script_method(L, ISLAND + 1);
  search->islands = (uint32_t)option_integer(L, OPTIONS, "islands", 1, 1, MAX_ISLANDS);
  search->island = (uint32_t)value_integer(L, ISLAND, "island", 1, search->islands) - 1;
  search->patience = (uint64_t)option_integer(L, OPTIONS, "restart", 0, 1, LUA_MAXINTEGER);
  search->ancestry = option_boolean(L, OPTIONS, "ancestry", false);
  option_genome(L, OPTIONS, &search->genome);
  read_goal(L, search);
  read_crossover(L, search);
  start_method(L, search);
  read_mutation(L, search);
  read_initial(L, search);
  search->random = random_stream(random_bits(option_random(L, OPTIONS)), 0);
  lua_settop(L, 1);
  return 1;
}

static void append_names(lua_State *L, const char *const *names) {
  for (; *names; names++) {
    lua_pushstring(L, *names);
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
  }
}

// The names of the options that a method takes.
static int keys(lua_State *L) {
  const Method *method = value_method(L);
  lua_newtable(L);
  append_names(L, NAMES("genome", "population", "initial", "create", "rng"));
  if (!lua_istable(L, METHOD)) append_names(L, NAMES("ancestry"));
  if (method_takes_scores(method)) append_names(L, NAMES("goal"));
  if (method->restarts) append_names(L, NAMES("restart"));
  if (method->breeds)
    append_names(
        L, NAMES("crossover", "crossover_rate", "mutation", "mutation_rate", "mutation_size"));
  for (const Option *option = method->options; option && option->name; option++)
    append_names(L, NAMES(option->name));
  return 1;
}

void bind_search_options(lua_State *L) {
  library_add(L, "internal.optimise",
              (luaL_Reg[]){{"new_search", make}, {"search_keys", keys}, {0}});
}
