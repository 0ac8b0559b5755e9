// What passes between the cores of one search's islands.
#include "optimise/islands.h"

#include "bind/optimise/optimiser.h"

// core:emigrants(count) is plain data, for another core's `receive`.
static int emigrants(lua_State *L) {
  Search *search = check_search(L);
  size_t count = (size_t)value_integer(L, 2, "migrants", 0, MAX_POPULATION);
  Group *migrants = push_group(L);
  check(L, islands_choose_migrants(search, count, migrants));
  lua_newtable(L);
  set_integer(L, "dimensions", (lua_Integer)search->dimensions);
  set_ancestors(L, search, migrants, 0);
  set_individuals(L, "migrants", search, *migrants, 0);
  return 1;
}

static int receive(lua_State *L) {
  Search *search = check_search(L);
  luaL_checktype(L, 2, LUA_TTABLE);
  read_dimensions(L, 2, search);
  const Group *ancestors = push_individuals(L, 2, "ancestors", search, NULL);
  const Group *migrants = push_individuals(L, 2, "migrants", search, ancestors);
  check(L, group_add_all(&search->arrivals, migrants->items, migrants->count));
  return 0;
}

static bool is_alike(const Search *a, const Search *b) {
  return a != b && a->method == b->method && a->genome.size == b->genome.size &&
         a->objectives == b->objectives && (!a->dimensions || a->dimensions == b->dimensions);
}

// From the table on top of the stack. Another island may hold the same individual with an old
// score.
static void keep_current_data(lua_State *L, const Search *island) {
  if (!lua_istable(L, -1)) return;
  for (size_t i = 0; i <= island->members.count; i++) {
    const Individual *current = i < island->members.count ? island->members.items[i] : island->best;
    if (!current) continue;
    lua_rawgeti(L, -1, (lua_Integer)current->serial);
    keep_data(L, current->serial);
  }
}

// core:merge(cores), for a new core with the same options.
static int merge(lua_State *L) {
  Search *whole = check_search(L);
  size_t count = value_list(L, 2, "islands");
  Search **islands = push_scratch(L, count, sizeof(Search *));
  for (size_t i = 0; i < count; i++) {
    lua_rawgeti(L, 2, (lua_Integer)i + 1);
    islands[i] = value_object(L, -1, "islands", &search_type);
    if (!is_alike(whole, islands[i])) raise_error(L, "islands must have the same options");
    lua_pop(L, 1);
  }
  for (size_t i = 0; i < 2 * count; i++) {
    lua_rawgeti(L, 2, (lua_Integer)(i % count) + 1);
    lua_getiuservalue(L, -1, 1);
    lua_getfield(L, -1, "data");
    if (i < count) {
      keep_all_data(L, lua_gettop(L));
    } else {
      keep_current_data(L, islands[i - count]);
    }
    lua_pop(L, 3);
  }
  check(L, islands_merge(whole, islands, count));
  return 0;
}

void bind_search_islands(lua_State *L) {
  object_extend(
      L, &search_type,
      (luaL_Reg[]){{"emigrants", emigrants}, {"receive", receive}, {"merge", merge}, {0}});
}
