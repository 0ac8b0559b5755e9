// dgca.seed, dgca.rng and dgca.random. Each draw serves both as rng:draw(...) and, on the current
// stream, as dgca.random.draw(...).
#include "bind/random/random.h"

#include <gsl/gsl_randist.h>
#include <limits.h>
#include <sys/random.h>

#include "core/interrupt.h"
#include "core/memory.h"

typedef struct {
  Random stream;
  lua_Integer seed;
} Current;

static const char current_key, latest_key;

static Current *current(lua_State *L) { return registry_block(L, &current_key, sizeof(Current)); }

Random *current_random(lua_State *L) { return &current(L)->stream; }

lua_Integer *current_seed(lua_State *L) { return &current(L)->seed; }

Random *option_random(lua_State *L, int options) {
  if (!option_push(L, options, "rng")) return current_random(L);
  Random *random = value_object(L, -1, "rng", &rng_type);
  lua_rawsetp(L, LUA_REGISTRYINDEX, &latest_key);  // if an __index made it, nothing else holds it
  return random;
}

void push_random(lua_State *L, Random random) {
  Random **slot = object_new(L, &rng_type);
  check(L, ALLOCATE(*slot, 1));
  **slot = random;
}

static lua_Integer any_integer(lua_State *L, int index, const char *name) {
  return value_integer(L, index, name, LUA_MININTEGER, LUA_MAXINTEGER);
}

static int reseed(lua_State *L, lua_Integer seed) {
  *current(L) = (Current){random_stream((uint64_t)seed, 0), seed};
  lua_pushinteger(L, seed);
  return 1;
}

static int reseed_afresh(lua_State *L) {
  uint64_t entropy;
  if (getentropy(&entropy, sizeof entropy)) raise_error(L, "the system has no random seed to give");
  return reseed(L, (lua_Integer)(entropy >> 24));  // short enough to type
}

static int seed(lua_State *L) {
  if (!lua_isnoneornil(L, 1)) return reseed(L, any_integer(L, 1, "seed"));
  lua_pushinteger(L, current(L)->seed);
  return 1;
}

static int math_randomseed(lua_State *L) { return lua_isnone(L, 1) ? reseed_afresh(L) : seed(L); }

static int new_rng(lua_State *L) {
  uint64_t key =
      lua_isnoneornil(L, 1) ? random_bits(current_random(L)) : (uint64_t)any_integer(L, 1, "seed");
  push_random(L,
              random_stream(key, lua_isnoneornil(L, 2) ? 0 : (uint64_t)any_integer(L, 2, "index")));
  return 1;
}

// Returns the stream to draw from, and sets `first` to where the draw's own arguments start. The
// functions of dgca.random have an upvalue; a method, which has none, must be given its stream.
static Random *stream(lua_State *L, int *first) {
  Random *own = (lua_isnone(L, lua_upvalueindex(1)) ? object_check : object_test)(L, 1, &rng_type);
  *first = own ? 2 : 1;
  return own ? own : current_random(L);
}

static double parameter(lua_State *L, int index, const char *name, double absent, double low) {
  return lua_isnoneornil(L, index) ? absent : value_number(L, index, name, low, DBL_MAX);
}

static int push_number(lua_State *L, double value) {
  lua_pushnumber(L, value);
  return 1;
}

static int uniform(lua_State *L) {
  int first;
  Random *random = stream(L, &first);
  if (lua_isnoneornil(L, first)) return push_number(L, random_uniform(random));
  double low = value_number(L, first, "low", -DBL_MAX, DBL_MAX);
  double high = value_number(L, first + 1, "high", low, DBL_MAX), u = random_uniform(random);
  double drawn = low * (1 - u) + high * u;  // which may round past a bound
  if (drawn < low) drawn = low;
  return push_number(L, drawn > high ? high : drawn);
}

static int integer(lua_State *L) {
  int first;
  Random *random = stream(L, &first);
  bool has_low = !lua_isnoneornil(L, first + 1);
  lua_Integer low = has_low ? any_integer(L, first, "low") : 1;
  lua_Integer high = value_integer(L, first + has_low, "high", low, LUA_MAXINTEGER);
  uint64_t span = (uint64_t)high - (uint64_t)low + 1;
  uint64_t drawn = (uint64_t)low + (span ? random_below(random, span) : random_bits(random));
  lua_pushinteger(L, (lua_Integer)drawn);
  return 1;
}

static int math_random(lua_State *L) {
  if (lua_isnone(L, 1)) return uniform(L);
  if (lua_gettop(L) > 1 || luaL_checkinteger(L, 1) != 0) return integer(L);
  lua_pushinteger(L, (lua_Integer)random_bits(current_random(L)));
  return 1;
}

static int chance(lua_State *L) {
  int first;
  Random *random = stream(L, &first);
  double probability = value_number(L, first, "probability", 0, 1);
  lua_pushboolean(L, random_uniform(random) < probability);
  return 1;
}

static int normal(lua_State *L) {
  int first;
  gsl_rng rng = random_for_gsl(stream(L, &first));
  double mean = parameter(L, first, "mean", 0, -DBL_MAX), sd = parameter(L, first + 1, "sd", 1, 0);
  return push_number(L, mean + gsl_ran_gaussian_ziggurat(&rng, sd));
}

static int lognormal(lua_State *L) {
  int first;
  gsl_rng rng = random_for_gsl(stream(L, &first));
  double mu = parameter(L, first, "mu", 0, -DBL_MAX),
         sigma = parameter(L, first + 1, "sigma", 1, 0);
  return push_number(L, gsl_ran_lognormal(&rng, mu, sigma));
}

static int exponential(lua_State *L) {
  int first;
  gsl_rng rng = random_for_gsl(stream(L, &first));
  return push_number(L, gsl_ran_exponential(&rng, parameter(L, first, "mean", 1, 0)));
}

static int cauchy(lua_State *L) {
  int first;
  gsl_rng rng = random_for_gsl(stream(L, &first));
  return push_number(L, gsl_ran_cauchy(&rng, parameter(L, first, "scale", 1, 0)));
}

static int gamma_variate(lua_State *L) {
  int first;
  gsl_rng rng = random_for_gsl(stream(L, &first));
  double shape = value_number(L, first, "shape", 1e-9, 1e9);
  return push_number(L, gsl_ran_gamma(&rng, shape, parameter(L, first + 1, "scale", 1, 0)));
}

static int beta(lua_State *L) {
  int first;
  gsl_rng rng = random_for_gsl(stream(L, &first));
  double a = value_number(L, first, "a", 1e-9, 1e9), b = value_number(L, first + 1, "b", 1e-9, 1e9);
  return push_number(L, gsl_ran_beta(&rng, a, b));
}

static int poisson(lua_State *L) {
  int first;
  gsl_rng rng = random_for_gsl(stream(L, &first));
  lua_pushinteger(L, gsl_ran_poisson(&rng, value_number(L, first, "mean", 0, 1e9)));
  return 1;
}

static int binomial(lua_State *L) {
  int first;
  gsl_rng rng = random_for_gsl(stream(L, &first));
  unsigned trials = (unsigned)value_integer(L, first, "trials", 0, INT_MAX);
  double probability = value_number(L, first + 1, "probability", 0, 1);
  // GSL's quick method overflows an int in the tails of so many trials.
  lua_pushinteger(L, (trials > 100000000 ? gsl_ran_binomial_knuth : gsl_ran_binomial)(
                         &rng, probability, trials));
  return 1;
}

static int geometric(lua_State *L) {
  int first;
  gsl_rng rng = random_for_gsl(stream(L, &first));
  lua_pushinteger(L, gsl_ran_geometric(&rng, value_number(L, first, "probability", 1e-8, 1)));
  return 1;
}

static int choice(lua_State *L) {
  int first;
  Random *random = stream(L, &first);
  size_t length = value_list(L, first, "list");
  if (length == 0) raise_error(L, "cannot choose from an empty list");
  lua_rawgeti(L, first, (lua_Integer)random_below(random, length) + 1);
  return 1;
}

// Fisher and Yates's shuffle, stopped after `count`, with the displaced places kept in a table.
static int sample(lua_State *L) {
  int first;
  Random *random = stream(L, &first);
  bool from_list = lua_type(L, first) != LUA_TNUMBER;
  lua_Integer length = from_list ? (lua_Integer)value_list(L, first, "list")
                                 : value_integer(L, first, "n", 0, LUA_MAXINTEGER);
  lua_Integer count =
      lua_isnoneornil(L, first + 1) ? length : value_integer(L, first + 1, "count", 0, length);
  push_list(L, (size_t)count, 40);
  lua_newtable(L);
  for (lua_Integer i = 0; i < count; i++) {
    check(L, interrupt_poll((size_t)i));
    lua_Integer place = i + 1 + (lua_Integer)random_below(random, (uint64_t)(length - i));
    lua_Integer chosen = lua_rawgeti(L, -1, place) ? lua_tointeger(L, -1) : place;
    lua_Integer displaced = lua_rawgeti(L, -2, i + 1) ? lua_tointeger(L, -1) : i + 1;
    lua_pop(L, 2);
    lua_pushinteger(L, displaced);
    lua_rawseti(L, -2, place);
    if (from_list) {
      lua_rawgeti(L, first, chosen);
    } else {
      lua_pushinteger(L, chosen);
    }
    lua_rawseti(L, -3, i + 1);
  }
  lua_pop(L, 1);
  return 1;
}

static int copy(lua_State *L) {
  int first;
  push_random(L, *stream(L, &first));
  return 1;
}

static int restore(lua_State *L) {
  *current_random(L) = *(Random *)value_object(L, 1, "rng", &rng_type);
  return 0;
}

static int rng_save(lua_State *L) {
  const Random *random = object_check(L, 1, &rng_type);
  lua_createtable(L, 4, 0);
  for (int i = 0; i < 4; i++) put_integer(L, i, (lua_Integer)random->state[i]);
  return 1;
}

static int rng_load(lua_State *L) {
  Random random;
  uint64_t any = 0;
  value_list(L, 1, "state");
  for (size_t i = 0; i < 4; i++) {
    any |= random.state[i] =
        (uint64_t)item_integer(L, 1, i, "state", LUA_MININTEGER, LUA_MAXINTEGER);
  }
  if (!any) raise_error(L, "a random stream's state cannot be all zero");
  push_random(L, random);
  return 1;
}

static int rng_tostring(lua_State *L) {
  const Random *random = object_check(L, 1, &rng_type);
  lua_pushfstring(L, "rng: at %I", (lua_Integer)(random->state[0] >> 40));
  return 1;
}

static const luaL_Reg draws[] = {{"uniform", uniform},     {"integer", integer},
                                 {"chance", chance},       {"normal", normal},
                                 {"lognormal", lognormal}, {"exponential", exponential},
                                 {"cauchy", cauchy},       {"gamma", gamma_variate},
                                 {"beta", beta},           {"poisson", poisson},
                                 {"binomial", binomial},   {"geometric", geometric},
                                 {"choice", choice},       {"sample", sample},
                                 {"copy", copy},           {0}};

const Type rng_type = {.name = "dgca.Rng",
                       .release = memory_free,
                       .methods = draws,
                       .metamethods = (const luaL_Reg[]){{"__state", rng_save},
                                                         {"__save", rng_save},
                                                         {"__load", rng_load},
                                                         {"__tostring", rng_tostring},
                                                         {0}},
                       .nature = MUTABLE};

void bind_random(lua_State *L) {
  reseed_afresh(L);
  lua_pop(L, 1);
  object_define(L, &rng_type);
  library_add(L, "dgca", (luaL_Reg[]){{"seed", seed}, {"rng", new_rng}, {0}});
  library_push(L, "dgca.random");
  lua_pushboolean(L, true);
  luaL_setfuncs(L, draws, 1);
  lua_pop(L, 1);
  library_add(L, "dgca.random", (luaL_Reg[]){{"restore", restore}, {0}});
  lua_getglobal(L, "math");
  lua_pushboolean(L, true);
  luaL_setfuncs(L, (luaL_Reg[]){{"random", math_random}, {"randomseed", math_randomseed}, {0}}, 1);
  lua_pop(L, 1);
}
