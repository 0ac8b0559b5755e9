// Asking and telling: genomes out to the script, and scores back in.
#include <math.h>

#include "bind/optimise/optimiser.h"
#include "optimise/standing.h"

static int ask(lua_State *L) {
  Search *search = check_search(L);
  size_t limit =
      lua_isnoneornil(L, 2) ? SIZE_MAX : (size_t)value_integer(L, 2, "limit", 1, LUA_MAXINTEGER);
  unlock_search(L, search_ask(lock_search(L)));
  size_t waiting = search->batch.count - search->told, count = waiting < limit ? waiting : limit;
  push_list(L, count, 0);
  for (size_t i = 0; i < count; i++) {
    push_genome(L, search, search->batch.items[search->told + i]);
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
  search->asked = count;
  return 1;
}

// These read the value on top of the stack, and return whether it is viable.

static bool read_number(lua_State *L, const char *name, double *number) {
  if (!lua_toboolean(L, -1)) return false;
  if (lua_type(L, -1) != LUA_TNUMBER) raise_expected(L, -1, name, "a number, or nil if not viable");
  *number = lua_tonumber(L, -1);
  return !isnan(*number);
}

static bool read_numbers(lua_State *L, const char *name, size_t count, double *numbers) {
  if (!lua_toboolean(L, -1)) return false;
  if (!lua_istable(L, -1)) {
    if (count == 1 || isnan(lua_tonumber(L, -1))) return read_number(L, name, numbers);
    const char *accepted = lua_pushfstring(L, "a list of %I numbers", (lua_Integer)count);
    raise_expected(L, -2, name, accepted);
  }
  size_t length = lua_rawlen(L, -1);
  if (length > count || length == 0 || (length < count && value_list(L, -1, name) == length)) {
    raise_error(L,
                "'%s' must be a list of %I numbers, got %I (nil, false or NaN in place of the "
                "list means not viable)",
                name, (lua_Integer)count, (lua_Integer)length);
  }
  bool viable = true;
  for (size_t i = 0; i < count; i++) {
    lua_rawgeti(L, -1, (lua_Integer)i + 1);
    viable &= read_number(L, name, numbers + i);
    lua_pop(L, 1);
  }
  return viable;
}

static bool read_point(lua_State *L, size_t dimensions, double *behaviour) {
  if (!read_numbers(L, "behaviour", dimensions, behaviour)) return false;
  for (size_t i = 0; i < dimensions; i++) {
    if (fabs(behaviour[i]) > MAX_WEIGHT)
      raise_error(L, "a behaviour's numbers must be within 1e100 of 0, got %f", behaviour[i]);
  }
  return true;
}

static bool read_elite(lua_State *L, size_t dimensions, double *score, double *behaviour) {
  if (!lua_toboolean(L, -1) || isnan(lua_tonumber(L, -1))) return false;
  int elite = lua_gettop(L);
  if (!lua_istable(L, elite))
    raise_expected(L, elite, "score", "{ score = number, behaviour = list }, or nil if not viable");
  options_check(L, elite, NAMES("score", "behaviour"));
  lua_getfield(L, elite, "score");
  if (!read_number(L, "score", score)) return false;
  if (!option_push(L, elite, "behaviour"))
    raise_expected(L, lua_gettop(L) + 1, "behaviour", "a list");
  return read_numbers(L, "behaviour", dimensions, behaviour);
}

// Writes the costs and then the behaviour. The first cost is NaN for what is not viable.
static void read_score(lua_State *L, const Search *search, size_t dimensions, double *row) {
  Takes takes = search->method->takes;
  row[0] = 0;
  bool viable = takes == TAKES_BEHAVIOUR ? read_point(L, dimensions, row + 1)
                : takes == TAKES_SCORE_AND_BEHAVIOUR
                    ? read_elite(L, dimensions, row, row + 1)
                    : read_numbers(L, "score", search->objectives, row);
  for (size_t i = 0; viable && i < search->objectives; i++)
    row[i] = search_signed(search, i, row[i]);
  if (!viable) row[0] = NAN;
}

// A method of behaviours alone takes the number of dimensions from the first that it is told.
static size_t dimensions_of(lua_State *L, const Search *search, size_t count) {
  if (search->dimensions || method_takes_scores(search->method)) return search->dimensions;
  size_t dimensions = 0;
  for (size_t i = 0; !dimensions && i < count; i++) {
    int type = lua_rawgeti(L, 2, (lua_Integer)i + 1);
    dimensions =
        type == LUA_TTABLE ? lua_rawlen(L, -1) : type == LUA_TNUMBER && !isnan(lua_tonumber(L, -1));
    if (type == LUA_TTABLE && (dimensions < 1 || dimensions > MAX_DIMENSIONS)) {
      raise_error(L, "a behaviour must list 1 to %d numbers, got %I", MAX_DIMENSIONS,
                  (lua_Integer)dimensions);
    }
    lua_pop(L, 1);
  }
  return dimensions;
}

// The table must have no keys but 1 to `count`. It may have gaps, since nil is a score.
static void check_batch_list(lua_State *L, int index, const char *name, size_t count) {
  if (!lua_istable(L, index)) raise_expected(L, index, name, "a list");
  for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
    lua_Integer key = lua_isinteger(L, -2) ? lua_tointeger(L, -2) : 0;
    if (key >= 1 && key <= (lua_Integer)count) continue;
    raise_error(L, "'%s' has the key %s, but ask gave %I genomes", name, describe(L, -2),
                (lua_Integer)count);
  }
}

// Lets go of the data of individuals that are gone, seldom enough to cost little.
static void prune_data(lua_State *L, const Search *search) {
  enum { HELD = 2, OLD, KEPT };
  lua_settop(L, 1);
  lua_getiuservalue(L, 1, 1);
  if (lua_getfield(L, HELD, "data") == LUA_TNIL ||
      (lua_Integer)search->evaluations < option_integer(L, HELD, "prune_at", 0, 0, LUA_MAXINTEGER))
    return;
  lua_newtable(L);
  Group *everyone = push_group(L);
  check(L, search_everyone(search, everyone));
  for (size_t i = 0; i < everyone->count; i++) {
    lua_rawgeti(L, OLD, (lua_Integer)everyone->items[i]->serial);
    lua_rawseti(L, KEPT, (lua_Integer)everyone->items[i]->serial);
  }
  uint64_t next = search->evaluations + everyone->count + 64;
  lua_pushinteger(L, (lua_Integer)next);
  hold(L, "prune_at");
  lua_pushvalue(L, KEPT);
  hold(L, "data");
}

enum { SCORES = 2, DATA };

// Pushes the rows as scratch, above the data. All are checked before any is taken.
static const double *push_scores(lua_State *L, const Search *search, size_t *dimensions) {
  lua_settop(L, DATA);
  size_t count = search->asked;
  if (count == 0) raise_error(L, "there is nothing to tell: call ask first");
  check_batch_list(L, SCORES, "scores", count);
  if (!lua_isnil(L, DATA)) check_batch_list(L, DATA, "data", count);
  *dimensions = dimensions_of(L, search, count);
  size_t width = search->objectives + *dimensions;
  double *rows = push_scratch(L, count * width + 1, sizeof *rows);
  for (size_t i = 0; i < count; i++) {
    lua_rawgeti(L, SCORES, (lua_Integer)i + 1);
    read_score(L, search, *dimensions, rows + i * width);
    lua_settop(L, DATA + 1);
  }
  if (check_search(L)->asked != count) raise_error(L, "the search changed while it was told");
  return rows;
}

static int check_scores(lua_State *L) {
  push_scores(L, check_search(L), &(size_t){0});
  return 0;
}

static int tell(lua_State *L) {
  Search *search = check_search(L);
  size_t count = search->asked, dimensions;
  const double *row = push_scores(L, search, &dimensions);
  search->dimensions = dimensions;
  search->asked = 0;
  bool has_data = !lua_isnil(L, DATA);
  for (size_t i = 0; (has_data || search->rescoring) && i < count; i++, lua_settop(L, DATA + 1)) {
    if (has_data) {
      lua_rawgeti(L, DATA, (lua_Integer)i + 1);
    } else {
      lua_pushnil(L);
    }
    if (!lua_isnil(L, -1) || search->rescoring) keep_data(L, search_serial(search, i));
  }
  Status status = STATUS_OK;
  lock_search(L);
  for (size_t i = 0; !status && i < count; i++, row += search->objectives + dimensions)
    status = search_tell(search, isnan(row[0]) ? NULL : row, row + search->objectives);
  unlock_search(L, status);
  prune_data(L, search);
  return 0;
}

static int rescore(lua_State *L) {
  unlock_search(L, search_rescore(lock_search(L)));
  return 0;
}

static int unscored(lua_State *L) {
  const Search *search = check_search(L);
  lua_pushinteger(L, search->rescoring ? (lua_Integer)(search->batch.count - search->told) : 0);
  return 1;
}

void bind_search_batch(lua_State *L) {
  object_extend(L, &search_type,
                (luaL_Reg[]){{"ask", ask},
                             {"tell", tell},
                             {"rescore", rescore},
                             {"unscored", unscored},
                             {"check_scores", check_scores},
                             {0}});
}
