// A grammar evolution's core: a search, and what only its method has, the species and the pool.
#include "grammar/evolution.h"

#include <math.h>

#include "bind/grammar/grammar.h"
#include "bind/optimise/optimiser.h"
#include "bind/random/random.h"

enum { OPTIONS = 3 };

static uint32_t get_count(lua_State *L, const char *key, lua_Integer low, lua_Integer high) {
  return (uint32_t)option_integer(L, OPTIONS, key, low, low, high);
}

static void read_odds(lua_State *L, double *odds) {
  const char *const *kinds = NAMES("add", "delete", "substitute", "rewire", "limit");
  lua_getfield(L, OPTIONS, "mutations");
  options_check(L, lua_gettop(L), kinds);
  double total = 0;
  for (int i = 0; i < MUTATION_KINDS; i++)
    total += odds[i] = option_number(L, -1, kinds[i], 0, 0, 1e9);
  if (total == 0) raise_error(L, "at least one of the 'mutations' must be above 0");
  lua_pop(L, 1);
}

static EvolutionSettings read_settings(lua_State *L) {
  EvolutionSettings settings = {
      .species_count = get_count(L, "population", 1, MAX_SPECIES),
      .offspring = get_count(L, "offspring", 1, MAX_OFFSPRING),
      .capacity = get_count(L, "capacity", 1, MAX_CAPACITY),
      .ties = option_boolean(L, OPTIONS, "ties", true),
      .breeding = {.reuse = option_choice(L, OPTIONS, "reuse", 0, NAMES("pool", "species", "none")),
                   .reuse_rate = option_number(L, OPTIONS, "reuse_rate", 0, 0, 1),
                   .protection = option_number(L, OPTIONS, "protection", 0, 0, 1e9),
                   .feed_forward = option_boolean(L, OPTIONS, "feed_forward", true),
                   .max_parts = get_count(L, "max_parts", 1, MAX_PARTS),
                   .max_cells = get_count(L, "max_cells", 1, MAX_GRAMMAR_CELLS),
                   .max_size = get_count(L, "max_size", 1, MAX_NETWORK_SIZE),
                   .max_limit = get_count(L, "max_limit", 0, MAX_NETWORK_SIZE)}};
  read_odds(L, settings.breeding.odds);
  return settings;
}

static void push_object(lua_State *L, const Individual *individual) {
  push_grammar(L, individual->object);
}

static void read_object(lua_State *L, int index, const Search *search, Individual *individual) {
  const Evolution *evolution = search->state;
  const Grammar *grammar = value_object(L, index, "grammar", &grammar_type);
  const Signature *ports = &evolution->pool.table[evolution->pool.starts[0]].cell->signature;
  check(L, evolution_check(evolution, ports, grammar));
  evolution_embody(individual, grammar);
}

static const GenomeForm grammar_form = {push_object, read_object};

// Takes the options in full, and then a table with `initial` and `rng`.
static int make(lua_State *L) {
  lua_settop(L, 2);
  luaL_checktype(L, 1, LUA_TTABLE);
  luaL_checktype(L, 2, LUA_TTABLE);
  lua_pushvalue(L, 1);
  EvolutionSettings settings = read_settings(L);
  Founding founding = option_founding(L, OPTIONS);
  Search *search = new_search(L, &evolution_method);
  search->genome.form = &grammar_form;
  search->maximise[0] = option_choice(L, OPTIONS, "goal", 0, NAMES("min", "max"));
  search->random = random_stream(random_bits(option_random(L, 2)), 0);
  uint32_t count;
  const Grammar **initial =
      option_objects(L, 2, "initial", &grammar_type, settings.species_count, &count);
  check(L, evolution_start(search, &settings, founding, initial, count));
  lua_settop(L, 1);
  return 1;
}

static Evolution *check_evolution(lua_State *L) {
  Search *search = check_search(L);
  if (search->genome.form != &grammar_form) raise_error(L, "this search does not evolve grammars");
  return search->state;
}

static void set_rating(lua_State *L, const char *key, double rating) {
  if (!isnan(rating)) set_number(L, key, search_signed(check_search(L), 0, -rating));
}

static int species(lua_State *L) {
  Pool *pool = &check_evolution(L)->pool;
  push_list(L, pool->species_count, 200);
  for (uint32_t i = 0; i < pool->species_count; i++) {
    lua_createtable(L, 0, 2);
    Grammar **grammar = object_new(L, &grammar_type);
    check(L, pool_grammar(pool, i, grammar));
    hold_lua_processors(L, *grammar);
    lua_setfield(L, -2, "grammar");
    set_rating(L, "score", pool->ratings[i]);
    lua_rawseti(L, -2, i + 1);
  }
  return 1;
}

static int genes(lua_State *L) {
  Evolution *evolution = check_evolution(L);
  Pool *pool = &evolution->pool;
  uint32_t *numbers = push_scratch(L, pool->extent, sizeof *numbers);
  pool_list_cells(pool);
  for (uint32_t i = 0; i < pool->size; i++) numbers[pool->reached[i]] = i;
  pool_rank(pool);
  push_list(L, pool->size, 500);
  for (uint32_t i = 0; i < pool->size; i++) {
    uint32_t place = pool->reached[i];
    lua_createtable(L, 0, 5);
    push_cell(L, &pool->table[place], numbers);
    lua_setfield(L, -2, "cell");
    set_integer(L, "references", pool->genes[place].references);
    set_integer(L, "species", pool->genes[place].species);
    set_number(L, "odds", pool_odds(pool, place, evolution->settings.breeding.protection));
    set_rating(L, "rating", pool->genes[place].rating);
    lua_rawseti(L, -2, i + 1);
  }
  push_list(L, pool->species_count, 0);
  for (uint32_t i = 0; i < pool->species_count; i++)
    put_integer(L, i, numbers[pool->starts[i]] + 1);
  return 2;
}

void bind_evolution(lua_State *L) {
  object_extend(L, &search_type, (luaL_Reg[]){{"species", species}, {"pool", genes}, {0}});
  library_add(L, "internal.grammar", (luaL_Reg[]){{"new_evolution", make}, {0}});
}
