// The hashes of a reach's parts.
#include "bind/support/interrupts.h"
#include "bind/support/object.h"
#include "bind/values/packed.h"
#include "bind/values/reach.h"

typedef struct {
  const void *loaded, *preload;
  int depth;  // of objects within objects
} Memory;

static const char memory_key;

static Memory *memory(lua_State *L) { return registry_block(L, &memory_key, sizeof(Memory)); }

// What `require` leads to leaves out the product's insides, and the globals, which are not modules.
static bool is_passed_over(const char *name) {
  return strncmp(name, "dgca.", 5) == 0 || strcmp(name, "_G") == 0 || strcmp(name, "package") == 0;
}

static bool lists_modules(lua_State *L, int table) {
  const Memory *known = memory(L);
  const void *address = lua_topointer(L, table);
  return address == known->loaded || address == known->preload;
}

static uint64_t metatable_address(lua_State *L, int index) {
  if (!lua_getmetatable(L, index)) return 0;
  uint64_t address = hash_value(L, -1, LUA_TTABLE);
  lua_pop(L, 1);
  return address;
}

TableHash hash_table(lua_State *L, int table, FieldVisitor visit, void *context) {
  TableHash hash = {.all = metatable_address(L, table)};
  hash.has_metatable = hash.all != 0;
  int top = lua_gettop(L);
  bool is_list = true;
  for (lua_pushnil(L); lua_next(L, table); lua_settop(L, top + 1), hash.size++) {
    int key_type = lua_type(L, -2), value_type = lua_type(L, -1);
    bool is_plain = !has_contents(key_type) && !has_contents(value_type);
    if (!is_plain && key_type == LUA_TSTRING && is_passed_over(lua_tostring(L, -2)) &&
        lists_modules(L, table))
      continue;
    uint64_t key = hash_value(L, -2, key_type), value = hash_value(L, -1, value_type);
    uint64_t field = hash_mix(hash_add(key, value));
    hash.all += field;
    is_list = is_list && key_type == LUA_TNUMBER && key == hash.size + 1;
    if (is_plain) hash.plain += field;
    if (!is_plain && visit) visit(context, key, value, is_list ? hash.size + 1 : 0);
  }
  return hash;
}

uint64_t hash_link(lua_State *L, int notes, const ReachLink *link) {
  uint64_t metatable = 0;
  lua_rawgeti(L, notes, link->holder);
  if (link->upvalue) {
    if (!lua_getupvalue(L, -1, link->upvalue)) lua_pushnil(L);
  } else {
    metatable = metatable_address(L, -1);
    lua_rawgeti(L, notes, link->key);
    lua_rawget(L, -2);
  }
  lua_replace(L, -2);
  return hash_add(metatable, hash_value(L, -1, lua_type(L, -1)));
}

// Takes a function and its argument, and returns the reach of its result.
static int reach_of_result(lua_State *L) {
  lua_call(L, 1, 1);
  push_reach(L, 1, "contents");
  return 1;
}

// The same, from the top of the stack. An object that is closed, or in use, raises.
static bool digest_result(lua_State *L, uint64_t *hash) {
  enum { DEEPEST = 8 };
  Memory *known = memory(L);
  int top = lua_gettop(L) - 2;
  lua_pushcfunction(L, reach_of_result);
  lua_insert(L, -3);
  known->depth++;
  int status = known->depth > DEEPEST ? LUA_ERRRUN : lua_pcall(L, 2, 1, 0);
  known->depth--;
  if (status && is_interrupt(L, -1)) lua_error(L);
  const Reach *reach = status ? NULL : lua_touserdata(L, -1);
  bool is_known = reach && !reach->unknown;
  *hash = is_known ? reach->digest : 0;
  lua_settop(L, top);
  return is_known;
}

static bool digest_through(lua_State *L, int object, const char *metamethod, uint64_t *hash) {
  if (luaL_getmetafield(L, object, metamethod) == LUA_TNIL) return false;
  lua_pushvalue(L, object);
  return digest_result(L, hash);
}

bool hash_state(lua_State *L, int object, uint64_t *hash) {
  const luaL_Stream *file = luaL_testudata(L, object, LUA_FILEHANDLE);
  *hash = file && file->closef;
  return file || digest_through(L, object, "__state", hash);
}

static void absorb_bytes(void *hash, const void *bytes, size_t size) {
  *(uint64_t *)hash = hash_add(*(uint64_t *)hash, digest_bytes(bytes, size));
}

bool hash_written(lua_State *L, int object, uint64_t *hash) {
  const void *held;
  const Written *kind = written_kind(L, object, &held);
  *hash = kind ? (uint64_t)(kind - written_kinds) : 0;
  if (kind) kind->type->write(held, (Sink){absorb_bytes, hash});
  return kind != NULL;
}

bool hash_saved(lua_State *L, int object, uint64_t *hash) {
  return digest_through(L, object, "__save", hash);
}

void bind_reach_hash(lua_State *L) {
  luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
  *memory(L) = (Memory){.loaded = lua_topointer(L, -2), .preload = lua_topointer(L, -1)};
  lua_pop(L, 2);
}
