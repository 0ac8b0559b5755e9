// dgca.internal.Reach: looking at one again.
#include "bind/values/reach.h"

#include "bind/support/object.h"
#include "core/interrupt.h"

static Reach *check_reach(lua_State *L, int index) { return luaL_checkudata(L, index, REACH_NAME); }

Reach *push_reach(lua_State *L, int index, const char *name) {
  index = lua_absindex(L, index);
  lua_pushcfunction(L, reach_new);
  lua_createtable(L, 1, 0);
  lua_pushvalue(L, index);
  lua_rawseti(L, -2, 1);
  lua_pushinteger(L, 1);
  lua_pushinteger(L, 1);
  lua_pushstring(L, name);
  lua_call(L, 4, 1);
  return lua_touserdata(L, -1);
}

uint32_t reach_number(const Reach *reach, const void *address) {
  for (; reach; reach = reach->base) {
    const AddressCell *cell = reach->part_count ? addresses_cell(&reach->numbers, address) : NULL;
    if (cell && cell->address) return cell->number;
  }
  return 0;
}

bool reach_push_part(lua_State *L, int index, uint32_t number) {
  const Reach *reach = check_reach(L, index);
  if (number < 1 || number > reach->offset + reach->part_count) return false;
  lua_pushvalue(L, index);
  for (; number <= reach->offset; reach = reach->base) {
    lua_getiuservalue(L, -1, REACH_BASE);
    lua_replace(L, -2);
  }
  lua_getiuservalue(L, -1, REACH_VALUES);
  lua_rawgeti(L, -1, number - reach->offset);
  lua_replace(L, -3);
  lua_pop(L, 1);
  return !reach->parts[number - reach->offset - 1].is_private;
}

// The reach's values are on top of the stack, at `values`.
static bool part_has_changed(lua_State *L, int values, const Reach *reach, uint32_t index) {
  uint64_t hash;
  if (lua_rawgeti(L, values, index + 1) == LUA_TTABLE) {
    hash = hash_table(L, values + 1, NULL, NULL).all;
  } else {
    hash_state(L, values + 1, &hash);
  }
  lua_settop(L, values);
  return hash != reach->parts[index].hash;
}

static uint32_t find_change(lua_State *L, int values, const Reach *reach) {
  for (const ReachLink *link = reach->links; link != reach->links + reach->link_count; link++) {
    uint64_t hash = hash_link(L, values - 1, link);
    lua_pop(L, 1);
    if (hash != link->hash) return link->name;
  }
  for (uint32_t index = 0; index < reach->part_count; index++) {
    const ReachPart *part = &reach->parts[index];
    check(L, interrupt_poll(index));
    if (part->can_change && part_has_changed(L, values, reach, index)) return part->name;
  }
  return 0;
}

uint32_t reach_changed(lua_State *L, int index) {
  const Reach *reach = check_reach(L, index = lua_absindex(L, index));
  if (reach->unknown) return reach->unknown;
  luaL_checkstack(L, LUA_MINSTACK, NULL);
  lua_getiuservalue(L, index, REACH_NOTES);
  lua_getiuservalue(L, index, REACH_VALUES);
  uint32_t name = find_change(L, lua_gettop(L), reach);
  lua_pop(L, 2);
  return name;
}

static int push_name(lua_State *L, uint32_t name) {
  if (!name) return 0;
  lua_getiuservalue(L, 1, REACH_NOTES);
  lua_rawgeti(L, -1, name);
  lua_rawgeti(L, -2, name + 1);
  return 2;
}

static int changed(lua_State *L) { return push_name(L, reach_changed(L, 1)); }
static int unknown(lua_State *L) { return push_name(L, check_reach(L, 1)->unknown); }
static int bulk(lua_State *L) { return push_name(L, check_reach(L, 1)->bulk); }

static int has(lua_State *L) {
  lua_pushboolean(L, reach_number(check_reach(L, 1), lua_topointer(L, 2)) != 0);
  return 1;
}

static int vouches_for(lua_State *L) {
  const Reach *reach = check_reach(L, 1);
  uint32_t number = reach_number(reach, lua_topointer(L, 2));
  while (number && number <= reach->offset) reach = reach->base;
  lua_pushboolean(L, number && reach->parts[number - reach->offset - 1].is_vouched);
  return 1;
}

static int summary(lua_State *L) {
  const Reach *reach = check_reach(L, 1);
  lua_pushinteger(L, (lua_Integer)reach->digest);
  lua_pushinteger(L, (lua_Integer)reach->addresses);
  lua_pushinteger(L, (lua_Integer)reach->size);
  lua_pushboolean(L, reach->is_unordered);
  return 4;
}

void bind_reach(lua_State *L) {
  luaL_newmetatable(L, REACH_NAME);
  luaL_newlib(L, ((luaL_Reg[]){{"changed", changed},
                               {"unknown", unknown},
                               {"bulk", bulk},
                               {"vouches_for", vouches_for},
                               {"has", has},
                               {"summary", summary},
                               {0}}));
  lua_setfield(L, -2, "__index");
  lua_pop(L, 1);
  library_add(L, "internal.parallel", (luaL_Reg[]){{"reach", reach_new}, {0}});
}
