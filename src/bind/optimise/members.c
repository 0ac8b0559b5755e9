// What a search has found.
#include <math.h>

#include "bind/optimise/optimiser.h"
#include "optimise/pareto.h"
#include "optimise/standing.h"

// Scores are often counts, which should not come back as 57.0. NaN becomes nil.
static void push_tidy(lua_State *L, double number) {
  if (isnan(number)) {
    lua_pushnil(L);
  } else if (fabs(number) < INT32_MAX && number == floor(number)) {
    lua_pushinteger(L, (lua_Integer)number);
  } else {
    lua_pushnumber(L, number);
  }
}

static void push_point(lua_State *L, const double *numbers, size_t count) {
  push_list(L, count, 0);
  for (size_t i = 0; i < count; i++) {
    push_tidy(L, numbers[i]);
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
}

static void push_scores(lua_State *L, const Search *search, const Individual *individual) {
  double scores[MAX_OBJECTIVES];
  for (size_t i = 0; i < search->objectives; i++)
    scores[i] = search_signed(search, i, individual->costs[i]);
  push_point(L, scores, search->objectives);
}

void push_score(lua_State *L, const Search *search, const Individual *individual) {
  if (search_has_score_lists(search)) {
    push_scores(L, search, individual);
  } else {
    push_tidy(L, search_signed(search, 0, individual->costs[0]));
  }
}

void push_data(lua_State *L, const Individual *individual) {
  push_search_table(L, "data");
  lua_rawgeti(L, -1, (lua_Integer)individual->serial);
  lua_remove(L, -2);
}

void keep_data(lua_State *L, uint64_t serial) {
  push_search_table(L, "data");
  lua_insert(L, -2);
  lua_rawseti(L, -2, (lua_Integer)serial);
  lua_pop(L, 1);
}

void keep_all_data(lua_State *L, int table) {
  if (!lua_istable(L, table)) return;
  for (lua_pushnil(L); lua_next(L, table);) keep_data(L, (uint64_t)lua_tointeger(L, -2));
}

static void set_behaviour(lua_State *L, const Search *search, const double *behaviour) {
  push_point(L, behaviour, search->dimensions);
  lua_setfield(L, -2, "behaviour");
  if (!search->axes) return;
  uint32_t cell[MAX_DIMENSIONS];
  for (size_t i = 0; i < search->dimensions; i++)
    cell[i] = axis_cell(search->axes + i, behaviour[i]);
  push_indices(L, cell, search->dimensions);
  lua_setfield(L, -2, "cell");
}

static void set_parents(lua_State *L, const Individual *member) {
  lua_newtable(L);
  for (int i = 0; i < 2; i++) {
    if (!member->parents[i] || (i == 1 && member->parents[1] == member->parents[0])) continue;
    lua_pushinteger(L, (lua_Integer)member->parents[i]);
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
  }
  lua_setfield(L, -2, "parents");
}

static void push_member(lua_State *L, const Search *search, const Individual *member) {
  lua_createtable(L, 0, 4);
  push_genome(L, search, member);
  lua_setfield(L, -2, "genome");
  set_integer(L, "evaluation", (lua_Integer)member->serial);
  if (search->islands > 1)
    set_integer(L, "island", (lua_Integer)((member->serial - 1) % search->islands) + 1);
  if (search->ancestry) set_parents(L, member);
  push_data(L, member);
  lua_setfield(L, -2, "data");
  if (!member->viable) return;  // an ancestor may not be
  push_scores(L, search, member);
  lua_rawgeti(L, -1, 1);
  lua_setfield(L, -3, "score");
  lua_setfield(L, -2, "scores");
  if (search->dimensions) set_behaviour(L, search, member->behaviour);
}

static int push_members(lua_State *L, const Search *search, const Group *group) {
  push_list(L, group->count, search->genome.size * sizeof(double));
  for (size_t i = 0; i < group->count; i++) {
    push_member(L, search, group->items[i]);
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
  return 1;
}

static Group *push_listed(lua_State *L, Status (*list)(Search *search, Group *group)) {
  Search *search = check_search(L);
  Group *group = push_group(L);
  check(L, list(search, group));
  return group;
}

static int population(lua_State *L) {
  return push_members(L, check_search(L), push_listed(L, search_population));
}

static int front(lua_State *L) {
  return push_members(L, check_search(L), push_listed(L, search_front));
}

static int leaders(lua_State *L) {
  Search *search = check_search(L);
  size_t count = (size_t)value_integer(L, 2, "leaders", 1, MAX_POPULATION);
  Group *group = push_group(L);
  check(L, search_leaders(search, count, group));
  return push_members(L, search, group);
}

// A method that is told no scores has no best ever, only a best now.
static const Individual *find_best(lua_State *L, const Search *search) {
  if (method_takes_scores(search->method)) return search->best;
  const Group *group = push_listed(L, search_population);
  return group->count ? group->items[0] : NULL;
}

static int best(lua_State *L) {
  const Search *search = check_search(L);
  const Individual *found = find_best(L, search);
  if (!found) {
    lua_pushnil(L);
    return 1;
  }
  push_genome(L, search, found);
  push_score(L, search, found);
  push_data(L, found);
  if (!lua_isnil(L, -1)) return 3;
  lua_pop(L, 1);
  return 2;
}

static const Individual *find_serial(lua_State *L, const Search *search, lua_Integer serial) {
  Group *everyone = push_group(L);
  check(L, search_everyone(search, everyone));
  for (size_t i = 0; i < everyone->count; i++) {
    if (everyone->items[i]->serial == (uint64_t)serial) return everyone->items[i];
  }
  raise_error(L, "the search no longer holds what evaluation %I found", serial);
}

static int lineage(lua_State *L) {
  Search *search = check_search(L);
  if (!search->ancestry)
    raise_error(L, "this search keeps no ancestry: make it with ancestry = true");
  lua_settop(L, 2);
  Group *tips = push_group(L), *tree = push_group(L);
  if (lua_type(L, 2) == LUA_TSTRING) {
    value_choice(L, 2, "evaluation", NAMES("population"));
    check(L, search_population(search, tips));
  } else {
    const Individual *tip =
        lua_isnil(L, 2)
            ? find_best(L, search)
            : find_serial(L, search, value_integer(L, 2, "evaluation", 1, LUA_MAXINTEGER));
    if (tip) check(L, group_add(tips, tip));
  }
  check(L, group_add_ancestors(tree, tips));
  check(L, group_add_all(tree, tips->items, tips->count));
  group_deduplicate(tree);  // and so the oldest first
  if (search->method->refresh) search->method->refresh(search, *tree);
  return push_members(L, search, tree);
}

static int hypervolume(lua_State *L) {
  const Search *search = check_search(L);
  size_t count;
  double volume, *reference = value_numbers(L, 2, "reference", &count);
  if (count != search->objectives) {
    raise_error(L, "'reference' has %I numbers for %I objectives", (lua_Integer)count,
                (lua_Integer)search->objectives);
  }
  for (size_t i = 0; i < count; i++) reference[i] = search_signed(search, i, reference[i]);
  check(L, pareto_hypervolume(push_listed(L, search_front), count, reference, &volume));
  lua_pushnumber(L, volume);
  return 1;
}

static int archive(lua_State *L) {
  Search *search = check_search(L);
  if (method_takes_scores(search->method))
    raise_error(L, "only novelty search has an archive: this one has a population()");
  double *points = push_scratch(L, search->method->save(search, NULL), sizeof *points);
  size_t count = search->dimensions ? search->method->save(search, points) / search->dimensions : 0;
  push_list(L, count, 56 + 16 * search->dimensions);
  for (size_t i = 0; i < count; i++) {
    push_point(L, points + i * search->dimensions, search->dimensions);
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
  return 1;
}

static int summary(lua_State *L) {
  const Search *search = check_search(L);
  lua_createtable(L, 0, 6);
  for (size_t i = 0; i < search->objectives && !isnan(search->ideal[i]); i++) {
    if (i == 0) {
      lua_pushliteral(L, "best");
    } else {
      lua_pushfstring(L, "best%d", (int)i + 1);
    }
    push_tidy(L, search_signed(search, i, search->ideal[i]));
    lua_rawset(L, -3);
  }
  set_integer(L, "viable", (lua_Integer)search->batch_viable);
  if (search->batch_viable && method_takes_scores(search->method))
    set_number(L, "mean",
               search_signed(search, 0, search->batch_cost / (double)search->batch_viable));
  Figure figures[MAX_FIGURES];
  size_t count = search->method->describe ? search->method->describe(search, figures) : 0;
  for (size_t i = 0; i < count; i++) {
    push_tidy(L, figures[i].value);
    lua_setfield(L, -2, figures[i].name);
  }
  return 1;
}

static int counts(lua_State *L) {
  const Search *search = check_search(L);
  lua_pushinteger(L, (lua_Integer)search->evaluations);
  lua_pushinteger(L, (lua_Integer)search->generations);
  lua_pushinteger(L, (lua_Integer)search->population);
  return 3;
}

static int goal(lua_State *L) {
  lua_pushstring(L, check_search(L)->maximise[0] ? "max" : "min");
  return 1;
}

void bind_search_members(lua_State *L) {
  static const luaL_Reg functions[] = {{"best", best},
                                       {"front", front},
                                       {"population", population},
                                       {"leaders", leaders},
                                       {"lineage", lineage},
                                       {"hypervolume", hypervolume},
                                       {"archive", archive},
                                       {"summary", summary},
                                       {"counts", counts},
                                       {"goal", goal},
                                       {0}};
  object_extend(L, &search_type, functions);
}
