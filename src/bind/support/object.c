#include "bind/support/object.h"

#include <string.h>

#include "bind/support/type.h"
#include "core/memory.h"

typedef struct {
  void *object;
  const Type *type;
  bool locked;
} Box;

// The engine memory that this state's collector has been told of, and what its last full run left.
typedef struct {
  size_t reported, live;
} Ledger;

static const char ledger_key;

// The collector cannot see engine memory, so its growth is added to the collector's debt. That
// brings only minor collections in generational mode, so a doubling calls for a full one.
static void report_engine_memory(lua_State *L) {
  enum { WORTH_REPORTING = 32 << 10, SLACK = 4 << 20, MOST_KB = 1 << 20 };
  Ledger *ledger = registry_block(L, &ledger_key, sizeof *ledger);
  size_t in_use = memory_in_use();
  if (in_use < ledger->reported) ledger->reported = in_use;
  if (in_use < ledger->live) ledger->live = in_use;
  if (in_use - ledger->reported < WORTH_REPORTING || lua_gc(L, LUA_GCISRUNNING) != 1) return;
  size_t kilobytes = (in_use - ledger->reported) >> 10;
  lua_gc(L, LUA_GCSTEP, kilobytes < MOST_KB ? (int)kilobytes : MOST_KB);
  size_t allowed = 2 * ledger->live + ((size_t)lua_gc(L, LUA_GCCOUNT) << 10) + SLACK;
  if (memory_in_use() > allowed || 2 * memory_in_use() > ledger->live + memory_limit()) {
    lua_gc(L, LUA_GCCOLLECT);
    ledger->live = memory_in_use();
  }
  ledger->reported = memory_in_use();
}

void *object_new(lua_State *L, const Type *type) {
  report_engine_memory(L);
  Box *box = lua_newuserdatauv(L, sizeof *box, 1);
  *box = (Box){.type = type};
  lua_rawgetp(L, LUA_REGISTRYINDEX, type);
  lua_setmetatable(L, -2);
  return &box->object;
}

// No script can write a userdata's bytes, so the type's address proves it, without a table lookup.
static Box *box_test(lua_State *L, int index, const Type *type) {
  Box *box = lua_touserdata(L, index);
  return box && lua_rawlen(L, index) == sizeof *box && box->type == type ? box : NULL;
}

static void refuse_if_locked(lua_State *L, const Box *box) {
  if (box->locked)
    raise_error(L, "a %s cannot be used from a function it is calling", box->type->name);
}

void *object_peek(lua_State *L, int index, const Type *type) {
  Box *box = box_test(L, index, type);
  return box ? box->object : NULL;
}

void *object_test(lua_State *L, int index, const Type *type) {
  Box *box = box_test(L, index, type);
  if (!box) return NULL;
  if (!box->object) raise_error(L, "this %s is closed", type->name);
  refuse_if_locked(L, box);
  return box->object;
}

void *object_check(lua_State *L, int index, const Type *type) {
  void *object = object_test(L, index, type);
  if (object) return object;
  lua_Debug call = {0};
  if (lua_getstack(L, 0, &call)) lua_getinfo(L, "n", &call);
  bool lacks_colon = index == 1 && call.name && strcmp(call.namewhat, "field") == 0;
  raise_error(L, "'%s' needs a %s, got %s%s", call.name ? call.name : "this function", type->name,
              describe(L, index), lacks_colon ? " (a method is called with ':')" : "");
}

void *value_object(lua_State *L, int index, const char *name, const Type *type) {
  void *object = object_test(L, index, type);
  if (object) return object;
  raise_error(L, "'%s' must be a %s, got %s", name, type->name, describe(L, index));
}

void object_lock(lua_State *L, int index, bool locked) {
  ((Box *)lua_touserdata(L, index))->locked = locked;
}

static int object_close(lua_State *L) {
  Box *box = box_test(L, 1, lua_touserdata(L, lua_upvalueindex(1)));
  if (!box || !box->object) return 0;
  refuse_if_locked(L, box);
  box->type->release(box->object);
  box->object = NULL;
  return 0;
}

static void set_members(lua_State *L, const char *key, const luaL_Reg *members) {
  luaL_getsubtable(L, -1, key);
  if (members) luaL_setfuncs(L, members, 0);
  lua_pop(L, 1);
}

// Whichever topic first speaks of a type makes its metatable.
static void push_metatable(lua_State *L, const Type *type) {
  if (registry_push(L, type)) return;
  lua_newtable(L);
  registry_keep(L, type);
}

void object_define(lua_State *L, const Type *type) {
  push_metatable(L, type);
  set_string(L, "__name", type->name);
  if (type->nature == IMMUTABLE) set_boolean(L, "immutable", true);
  if (type->metamethods) luaL_setfuncs(L, type->metamethods, 0);
  lua_pushlightuserdata(L, (void *)type);
  luaL_setfuncs(L, (luaL_Reg[]){{"__gc", object_close}, {"__close", object_close}, {0}}, 1);
  set_members(L, "methods", type->methods);
  set_members(L, "fields", type->fields);
  if (type->nature == UNSEEN) {
    set_boolean(L, "unseen", true);
    lua_getfield(L, -1, "methods");
    lua_setfield(L, -2, "__index");
  } else {
    type_define(L);
  }
  lua_pop(L, 1);
}

void object_extend(lua_State *L, const Type *type, const luaL_Reg *functions) {
  push_metatable(L, type);
  luaL_getsubtable(L, -1, "methods");
  for (; functions->name; functions++) {
    lua_pushcfunction(L, functions->func);
    lua_setfield(L, strncmp(functions->name, "__", 2) == 0 ? -3 : -2, functions->name);
  }
  lua_pop(L, 2);
}

void object_hint(lua_State *L, const Type *type, const char *const *guesses, const char *advice) {
  push_metatable(L, type);
  luaL_getsubtable(L, -1, "hints");
  for (; *guesses; guesses++) set_string(L, *guesses, advice);
  lua_pop(L, 2);
}
