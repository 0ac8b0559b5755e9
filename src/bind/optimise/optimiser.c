#include "bind/optimise/optimiser.h"

static void release_group(void *group) { group_free(group); }
static void release_search(void *search) { search_free(search); }

const Type search_type = {.name = "search", .release = release_search, .nature = UNSEEN};

Group *push_group(lua_State *L) { return push_temporary(L, sizeof(Group), release_group); }

Search *new_search(lua_State *L, const Method *method) {
  Search **search = object_new(L, &search_type);
  check(L, search_alloc(method, search));
  lua_newtable(L);
  lua_setiuservalue(L, -2, 1);
  lua_replace(L, 1);
  return *search;
}

void push_search_table(lua_State *L, const char *name) {
  lua_getiuservalue(L, 1, 1);
  luaL_getsubtable(L, -1, name);
  lua_remove(L, -2);
}

void hold(lua_State *L, const char *name) {
  lua_getiuservalue(L, 1, 1);
  lua_insert(L, -2);
  lua_setfield(L, -2, name);
  lua_pop(L, 1);
}

void bind_optimise(lua_State *L) { object_define(L, &search_type); }
