// Individuals as plain data: for a saved search, and for migrants.
#include <math.h>
#include <string.h>

#include "bind/optimise/optimiser.h"

void set_numbers(lua_State *L, const char *key, const double *numbers, size_t count,
                 bool as_bytes) {
  if (as_bytes) {
    lua_pushlstring(L, (const char *)numbers, count * sizeof *numbers);
  } else {
    push_numbers(L, numbers, count);
  }
  lua_setfield(L, -2, key);
}

static void push_individual(lua_State *L, const Search *search, const Individual *individual,
                            int aside) {
  lua_createtable(L, 0, 8);
  set_integer(L, "serial", (lua_Integer)individual->serial);
  set_integer(L, "place", individual->place);
  if (individual->object) {
    push_genome(L, search, individual);
    lua_setfield(L, -2, "object");
  } else {
    set_numbers(L, "genes", individual->genes, search->genome.size, aside);
  }
  if (search->note_count) set_numbers(L, "records", individual->notes, search->note_count, aside);
  if (search->ancestry) {
    set_integer(L, "parent", (lua_Integer)individual->parents[0]);
    set_integer(L, "other_parent", (lua_Integer)individual->parents[1]);
  }
  if (individual->viable) {
    set_numbers(L, "costs", individual->costs, search->objectives, aside);
    if (search->dimensions)
      set_numbers(L, "behaviour", individual->behaviour, search->dimensions, aside);
  }
  push_data(L, individual);
  if (aside) {
    lua_rawseti(L, aside, (lua_Integer)individual->serial);
  } else {
    lua_setfield(L, -2, "data");
  }
}

void set_individuals(lua_State *L, const char *key, const Search *search, Group group, int aside) {
  push_list(L, group.count, 16 * (search->genome.size + search->note_count));
  for (lua_Integer i = 0, listed = 0; i < (lua_Integer)group.count; i++) {
    if (!group.items[i]) continue;
    push_individual(L, search, group.items[i], aside);
    lua_rawseti(L, -2, ++listed);
  }
  lua_setfield(L, -2, key);
}

void set_ancestors(lua_State *L, const Search *search, const Group *living, int aside) {
  Group *ancestors = push_group(L);
  check(L, group_add_ancestors(ancestors, living));
  lua_pushvalue(L, -2);
  set_individuals(L, "ancestors", search, *ancestors, aside);
  lua_pop(L, 2);
}

size_t saved_count(lua_State *L, int table, const char *key, size_t most) {
  lua_getfield(L, table, key);
  size_t count = (size_t)value_integer(L, -1, key, 0, (lua_Integer)most);
  lua_pop(L, 1);
  return count;
}

static bool are_bytes_within(lua_State *L, double bound, double *numbers, size_t count) {
  if (lua_type(L, -1) != LUA_TSTRING || lua_rawlen(L, -1) != count * sizeof *numbers) return false;
  memcpy(numbers, lua_tostring(L, -1), count * sizeof *numbers);
  int sound = 1;
  for (size_t i = 0; i < count; i++) sound &= fabs(numbers[i]) <= bound;
  return sound || isnan(bound);
}

void saved_numbers(lua_State *L, int table, const char *key, double bound, double *numbers,
                   size_t count) {
  if (count == 0) return;
  lua_getfield(L, table, key);
  bool is_read = are_bytes_within(L, bound, numbers, count);
  if (!is_read && value_list(L, -1, key) != count)
    raise_error(L, "a saved search's '%s' must have %I numbers", key, (lua_Integer)count);
  double most = isnan(bound) ? INFINITY : bound;
  for (size_t i = 0; !is_read && i < count; i++) {
    lua_rawgeti(L, -1, (lua_Integer)i + 1);
    numbers[i] = lua_tonumber(L, -1);
    if (!isnan(bound) || !isnan(numbers[i])) value_number(L, -1, key, -most, most);
    lua_pop(L, 1);
  }
  lua_pop(L, 1);
}

void read_dimensions(lua_State *L, int table, Search *search) {
  if (!search->dimensions && !method_takes_scores(search->method))
    search->dimensions = saved_count(L, table, "dimensions", MAX_DIMENSIONS);
}

static bool are_equal(const double *a, const double *b, size_t count) {
  return count == 0 || memcmp(a, b, count * sizeof *a) == 0;
}

static bool are_scored_alike(const Search *search, const Individual *a, const Individual *b) {
  if (a->viable != b->viable || !are_equal(a->notes, b->notes, search->note_count)) return false;
  return !a->viable || (are_equal(a->costs, b->costs, search->objectives) &&
                        are_equal(a->behaviour, b->behaviour, search->dimensions));
}

// One that was saved among the ancestors too becomes one again, since it may yet get a new score.
static void link_to_ancestors(const Search *search, Individual **read, const Group *ancestors) {
  Individual *parent = group_find(ancestors, (*read)->parents[0]);
  Individual *twin = group_find(ancestors, (*read)->serial);
  if (parent != *read) individual_hold(&(*read)->ancestor, parent);
  if (!twin || twin == *read || !are_scored_alike(search, twin, *read)) return;
  twin->place = (*read)->place;
  individual_hold(read, twin);
}

static void read_scores(lua_State *L, int saved, const Search *search, Individual *individual) {
  if (!search->dimensions && !method_takes_scores(search->method))
    raise_error(L, "a saved search has behaviours of no dimensions");
  double costs[MAX_OBJECTIVES], behaviour[MAX_DIMENSIONS];
  saved_numbers(L, saved, "costs", INFINITY, costs, search->objectives);
  saved_numbers(L, saved, "behaviour", INFINITY, behaviour, search->dimensions);
  check(L, search_score(search, individual, costs, behaviour));
}

static void read_individual(lua_State *L, int saved, const Search *search, Individual *individual) {
  if (!lua_istable(L, saved)) raise_expected(L, saved, "individual", "a table");
  individual->serial = saved_count(L, saved, "serial", LUA_MAXINTEGER);
  individual->place = (uint32_t)saved_count(L, saved, "place", NO_PLACE);
  if (search->ancestry) {
    individual->parents[0] = saved_count(L, saved, "parent", LUA_MAXINTEGER);
    individual->parents[1] = saved_count(L, saved, "other_parent", LUA_MAXINTEGER);
  }
  const GenomeForm *form = search->genome.form;
  if (form) {
    lua_getfield(L, saved, "object");
    form->read(L, lua_gettop(L), search, individual);
  }
  saved_numbers(L, saved, "genes", MAX_WEIGHT, individual->genes, search->genome.size);
  saved_numbers(L, saved, "records", NAN, individual->notes, search->note_count);
  if (option_push(L, saved, "costs")) read_scores(L, saved, search, individual);
}

// Without `ancestors`, each one's are those listed before it.
Group *push_individuals(lua_State *L, int table, const char *key, Search *search,
                        const Group *ancestors) {
  Group *group = push_group(L);
  if (!option_push(L, table, key)) return group;
  int list = lua_gettop(L);
  for (size_t i = 0, count = value_list(L, list, key); i < count; i++) {
    Individual *individual;
    check(L, search_add(search, group, &individual));
    lua_rawgeti(L, list, (lua_Integer)i + 1);
    read_individual(L, list + 1, search, individual);
    push_data(L, individual);
    bool is_held = !ancestors && !lua_isnil(L, -1);  // an ancestor's may be from an older score
    if (!is_held && option_push(L, list + 1, "data")) keep_data(L, individual->serial);
    if (search->ancestry)
      link_to_ancestors(search, group->items + i, ancestors ? ancestors : group);
    lua_settop(L, list);
  }
  lua_pop(L, 1);
  return group;
}
