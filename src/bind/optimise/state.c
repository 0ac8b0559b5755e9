// A search's state as plain data, for dgca.save and dgca.load.
#include <math.h>

#include "bind/optimise/optimiser.h"
#include "bind/random/random.h"
#include "optimise/standing.h"

enum { STATE = 2, DATA };

static void set_private_state(lua_State *L, Search *search, bool as_bytes) {
  const Method *method = search->method;
  lua_getiuservalue(L, 1, 1);
  lua_getfield(L, -1, "own");
  lua_setfield(L, STATE, "own");
  if (method->save) {
    double *numbers = push_scratch(L, method->save(search, NULL), sizeof *numbers);
    lua_pushvalue(L, STATE);
    set_numbers(L, method->saved_as, numbers, method->save(search, numbers), as_bytes);
  }
  lua_settop(L, DATA);
}

// core:state(data), where the table `data` asks for the form that passes to another process.
static int state(lua_State *L) {
  Search *search = check_search(L);
  lua_settop(L, 2);
  lua_newtable(L);
  lua_insert(L, STATE);
  int aside = lua_istable(L, DATA) ? DATA : 0;
  set_private_state(L, search, aside);
  Group *living = push_group(L);
  check(L, search_living(search, living));
  lua_pushvalue(L, STATE);
  push_random(L, search->random);
  lua_setfield(L, -2, "rng");
  set_ancestors(L, search, living, aside);
  set_individuals(L, "members", search, search->members, aside);
  set_individuals(L, "batch", search, search->batch, aside);
  set_individuals(L, "arrivals", search, search->arrivals, aside);
  if (search->shelved.count) set_individuals(L, "shelved", search, search->shelved, aside);
  set_individuals(L, "best", search, (Group){.items = &search->best, .count = 1}, aside);
  set_individuals(L, "champions", search, (Group){.items = search->champions, .count = OCTAVES},
                  aside);
  if (search->method->takes == TAKES_SCORES) set_integer(L, "extent", (lua_Integer)search->leading);
  if (search->rescoring) set_boolean(L, "rescoring", true);
  set_integer(L, "told", (lua_Integer)search->told);
  set_integer(L, "asked", (lua_Integer)search->asked);
  set_integer(L, "evaluations", (lua_Integer)search->evaluations);
  set_integer(L, "generations", (lua_Integer)search->generations);
  set_integer(L, "progress_at", (lua_Integer)search->progress_at);
  set_integer(L, "batch_viable", (lua_Integer)search->batch_viable);
  set_integer(L, "dimensions", (lua_Integer)search->dimensions);
  set_numbers(L, "batch_cost", &search->batch_cost, 1, false);
  set_numbers(L, "attempt_cost", &search->attempt_cost, 1, false);
  set_numbers(L, "ideal", search->ideal, search->objectives, false);
  return 1;
}

static void read_groups(lua_State *L, Search *search) {
  const Group *ancestors = push_individuals(L, STATE, "ancestors", search, NULL);
  for (const char *const *key = NAMES("best", "champions"); *key; key++) {
    const Group *honoured = push_individuals(L, STATE, *key, search, ancestors);
    for (size_t i = 0; i < honoured->count; i++) {
      if (honoured->items[i]->viable) search_honour(search, honoured->items[i]);
    }
  }
  group_truncate(&search->batch, 0);
  const Group *members = push_individuals(L, STATE, "members", search, ancestors);
  if (!search->evaluations && members->count)
    raise_error(L, "a saved search has members but no evaluations");
  for (size_t i = 0; i < members->count; i++) {
    members->items[i]->place = NO_PLACE;
    check(L, search->method->admit(search, members->items[i]));
  }
  Group *arrivals = push_individuals(L, STATE, "arrivals", search, ancestors);
  Group *batch = push_individuals(L, STATE, "batch", search, ancestors);
  Group *shelved = push_individuals(L, STATE, "shelved", search, ancestors);
  SWAP(search->arrivals, *arrivals);
  SWAP(search->shelved, *shelved);
  SWAP(search->batch, *batch);
  search->told = saved_count(L, STATE, "told", search->batch.count);
  search->asked = saved_count(L, STATE, "asked", search->batch.count - search->told);
  search->proposed = search->batch.count && (search->evaluations || search->asked);
  search->rescoring = search->proposed && option_boolean(L, STATE, "rescoring", false);
}

static void read_private_state(lua_State *L, Search *search) {
  const Method *method = search->method;
  lua_getfield(L, STATE, "own");
  hold(L, "own");
  if (method->takes == TAKES_SCORES) {  // older files hold it in a list
    if (lua_getfield(L, STATE, "extent") == LUA_TTABLE) lua_rawgeti(L, -1, 1);
    search->leading = (size_t)value_integer(L, -1, "extent", 0, (lua_Integer)search->population);
  }
  if (!method->restore) return;
  bool is_bytes = lua_getfield(L, STATE, method->saved_as) == LUA_TSTRING;
  size_t count =
      is_bytes ? lua_rawlen(L, -1) / sizeof(double) : value_list(L, -1, method->saved_as);
  double *numbers = push_scratch(L, count, sizeof *numbers);
  saved_numbers(L, STATE, method->saved_as, NAN, numbers, count);
  check(L, method->restore(search, numbers, count));
}

// core:restore(state, data), for a new search that has the same options.
static int restore(lua_State *L) {
  Search *search = check_search(L);
  const size_t most = LUA_MAXINTEGER / 2 / search->islands;
  if (!lua_istable(L, STATE)) raise_expected(L, STATE, "state", "a table");
  if (search->evaluations || search->asked) raise_error(L, "only a new search can be restored");
  lua_settop(L, DATA);
  keep_all_data(L, DATA);
  search->evaluations = saved_count(L, STATE, "evaluations", most);
  search->generations = saved_count(L, STATE, "generations", most);
  search->progress_at = saved_count(L, STATE, "progress_at", search->evaluations);
  search->batch_viable = saved_count(L, STATE, "batch_viable", most);
  read_dimensions(L, STATE, search);
  saved_numbers(L, STATE, "batch_cost", NAN, &search->batch_cost, 1);
  saved_numbers(L, STATE, "attempt_cost", NAN, &search->attempt_cost, 1);
  saved_numbers(L, STATE, "ideal", NAN, search->ideal, search->objectives);
  read_groups(L, search);
  read_private_state(L, search);
  lua_getfield(L, STATE, "rng");
  search->random = *(Random *)value_object(L, -1, "rng", &rng_type);
  return 0;
}

static int digest(lua_State *L) {
  lua_pushinteger(L, (lua_Integer)search_digest(check_search(L)));
  return 1;
}

void bind_search_state(lua_State *L) {
  object_extend(L, &search_type,
                (luaL_Reg[]){{"state", state}, {"restore", restore}, {"digest", digest}, {0}});
}
