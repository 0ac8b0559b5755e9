// codec.pack: a value as bytes, for another process or a checkpoint. It takes what dgca.save
// takes, many times faster, in a form that only this kind of machine can read. What the value holds
// twice stays shared, and so does what it shares with a reach.
#include <string.h>

#include "bind/support/object.h"
#include "bind/values/packed.h"
#include "bind/values/pairs.h"
#include "bind/values/reach.h"
#include "core/interrupt.h"
#include "core/limits.h"
#include "core/memory.h"

enum { VALUE = 1, LIMIT, REACH, IN_ORDER, NUMBERS };

typedef struct {
  char *bytes;
  size_t size, capacity;
  double limit;
  Status status;  // of an object's writing
  const Reach *reach;
  Addresses numbers;
  uint32_t count;
  int open_objects;  // what they save is short-lived, so its addresses mean nothing
} Packer;

static void packer_release(void *packer) { memory_free(((Packer *)packer)->bytes); }

static inline Status append(Packer *packer, const void *bytes, size_t size) {
  TRY(RESERVE(packer->bytes, packer->capacity, packer->size + size));
  memcpy(packer->bytes + packer->size, bytes, size);
  packer->size += size;
  return STATUS_OK;
}

static inline void put(lua_State *L, Packer *packer, const void *bytes, size_t size) {
  check(L, append(packer, bytes, size));
}

static bool is_full(const Packer *packer) { return (double)packer->size > packer->limit; }

static inline void put_tag(lua_State *L, Packer *packer, PackedTag tag) {
  put(L, packer, &(uint8_t){tag}, 1);
}

static PackedCount checked_count(lua_State *L, size_t count) {
  if (count > INT32_MAX) raise_error(L, "a value this large cannot pass between processes");
  return (PackedCount)count;
}

static void put_count(lua_State *L, Packer *packer, size_t count) {
  put(L, packer, &(PackedCount){checked_count(L, count)}, sizeof(PackedCount));
}

static void put_value(lua_State *L, Packer *packer, int depth);

// Lua's own order of keys differs from one process to the next.
static void put_fields_in_order(lua_State *L, Packer *packer, size_t length, int depth) {
  int table = lua_gettop(L);
  size_t count = push_sorted_keys(L, table);
  for (size_t i = 1; i <= count; i++) {
    lua_rawgeti(L, -1, (lua_Integer)i);
    if (lua_isinteger(L, -1) && (size_t)lua_tointeger(L, -1) - 1 < length) {
      lua_pop(L, 1);
      continue;
    }
    lua_pushvalue(L, -1);
    put_value(L, packer, depth);
    lua_rawget(L, table);
    put_value(L, packer, depth);
  }
  lua_settop(L, table);
  put_tag(L, packer, PACKED_NIL);
}

static void put_table(lua_State *L, Packer *packer, int depth) {
  size_t length = lua_rawlen(L, -1);
  put_count(L, packer, length);
  size_t items = 0;
  for (size_t i = 1; i <= length; i++) {
    items += lua_rawgeti(L, -1, (lua_Integer)i) != LUA_TNIL;
    put_value(L, packer, depth);
  }
  if (lua_toboolean(L, IN_ORDER)) {
    put_fields_in_order(L, packer, length, depth);
    return;
  }
  for (lua_pushnil(L); lua_next(L, -2);) {
    if (items && lua_isinteger(L, -2) && (size_t)lua_tointeger(L, -2) - 1 < length) {
      items--;
      lua_pop(L, 1);
      continue;
    }
    lua_pushvalue(L, -2);
    put_value(L, packer, depth);
    put_value(L, packer, depth);
  }
  put_tag(L, packer, PACKED_NIL);
}

static void pour(void *context, const void *bytes, size_t size) {
  Packer *packer = context;
  if (!packer->status) packer->status = append(packer, bytes, size);
}

// An object that also holds a Lua value is more than its bytes.
static bool put_contents(lua_State *L, Packer *packer) {
  const void *object;
  const Written *kind = written_kind(L, -1, &object);
  if (!kind || !kind->type->rebuild) return false;
  bool holds_value = lua_getiuservalue(L, -1, 1) != LUA_TNIL;
  lua_pop(L, 1);
  if (holds_value) return false;
  put_tag(L, packer, kind->tag);
  put_count(L, packer, 0);
  size_t start = packer->size;
  kind->type->write(object, (Sink){pour, packer});
  check(L, packer->status);
  PackedCount size = checked_count(L, packer->size - start);
  memcpy(packer->bytes + start - sizeof size, &size, sizeof size);
  return true;
}

// A type that has been defined again is no longer the one that its name would load.
static bool is_current_type(lua_State *L) {
  library_push(L, "internal.types");
  lua_pushvalue(L, -2);
  lua_rawget(L, -2);
  lua_getmetatable(L, -5);
  bool is_current = lua_rawequal(L, -1, -2);
  lua_pop(L, 3);
  return is_current;
}

static bool put_object(lua_State *L, Packer *packer, int depth) {
  if (luaL_getmetafield(L, -1, "__save") == LUA_TNIL) return false;
  if (luaL_getmetafield(L, -2, "__name") != LUA_TSTRING || !is_current_type(L))
    raise_error(L, "a type that dgca cannot load cannot pass between processes");
  put_tag(L, packer, PACKED_OBJECT);
  put_value(L, packer, depth);
  lua_pushvalue(L, -2);
  lua_call(L, 1, 1);
  packer->open_objects++;
  put_value(L, packer, depth);
  packer->open_objects--;
  return true;
}

// Puts the tag and the value's number, if the reach has it.
static bool put_known(lua_State *L, Packer *packer, PackedTag tag) {
  uint32_t number = reach_number(packer->reach, lua_topointer(L, -1));
  if (!number) return false;
  put_tag(L, packer, tag);
  put_count(L, packer, number);
  return true;
}

static bool put_again(lua_State *L, Packer *packer) {
  if (packer->open_objects) return false;
  addresses_reserve(L, &packer->numbers, packer->count + 1, NUMBERS);
  AddressCell *cell = addresses_cell(&packer->numbers, lua_topointer(L, -1));
  if (!cell->address) {
    *cell = (AddressCell){lua_topointer(L, -1), ++packer->count};
    return false;
  }
  put_tag(L, packer, PACKED_AGAIN);
  put_count(L, packer, cell->number);
  return true;
}

static bool put_table_tag(lua_State *L, Packer *packer) {
  if (!lua_getmetatable(L, -1)) {
    put_tag(L, packer, PACKED_TABLE);
    return true;
  }
  bool is_known = put_known(L, packer, PACKED_INSTANCE);
  lua_pop(L, 1);
  return is_known;
}

static void put_compound(lua_State *L, Packer *packer, int depth) {
  if (depth > MAX_NESTING)
    raise_error(L, "tables nested over %d deep cannot pass between processes", MAX_NESTING);
  luaL_checkstack(L, 8, NULL);
  check(L, interrupt_check());
  if (is_full(packer) || put_known(L, packer, PACKED_KNOWN) || put_again(L, packer)) return;
  if (lua_istable(L, -1) && put_table_tag(L, packer)) {
    put_table(L, packer, depth);
  } else if (!put_contents(L, packer) && !put_object(L, packer, depth)) {
    const char *more = lua_istable(L, -1) ? " with a metatable" : "";
    raise_error(L, "%s%s cannot pass between processes", describe(L, -1), more);
  }
}

// Packs the value on top of the stack, and pops it.
static void put_value(lua_State *L, Packer *packer, int depth) {
  int type = lua_type(L, -1);
  if (type == LUA_TNUMBER && lua_isinteger(L, -1)) {
    put_tag(L, packer, PACKED_INTEGER);
    put(L, packer, &(lua_Integer){lua_tointeger(L, -1)}, sizeof(lua_Integer));
  } else if (type == LUA_TNUMBER) {
    put_tag(L, packer, PACKED_FLOAT);
    put(L, packer, &(double){lua_tonumber(L, -1)}, sizeof(double));
  } else if (type == LUA_TSTRING) {
    put_tag(L, packer, PACKED_STRING);
    put_count(L, packer, lua_rawlen(L, -1));
    put(L, packer, lua_tostring(L, -1), lua_rawlen(L, -1));
  } else if (type == LUA_TNIL || type == LUA_TBOOLEAN) {
    put_tag(L, packer, type == LUA_TNIL ? PACKED_NIL : PACKED_FALSE + lua_toboolean(L, -1));
  } else {
    put_compound(L, packer, depth + 1);
  }
  lua_pop(L, 1);
}

static int pack(lua_State *L) {
  double limit = lua_isnoneornil(L, LIMIT) ? DBL_MAX : value_number(L, LIMIT, "limit", 0, DBL_MAX);
  lua_settop(L, NUMBERS);
  Packer *packer = push_temporary(L, sizeof *packer, packer_release);
  packer->limit = limit;
  if (!lua_isnil(L, REACH)) packer->reach = luaL_checkudata(L, REACH, REACH_NAME);
  lua_pushvalue(L, VALUE);
  put_value(L, packer, 0);
  if (is_full(packer)) return 0;
  lua_pushlstring(L, packer->bytes, packer->size);
  return 1;
}

static int text_digest(lua_State *L) {
  size_t size;
  const char *text = luaL_checklstring(L, 1, &size);
  lua_pushinteger(L, (lua_Integer)hash_mix(digest_bytes(text, size)));
  return 1;
}

void bind_pack(lua_State *L) {
  library_add(L, "internal.codec", (luaL_Reg[]){{"pack", pack}, {"text_digest", text_digest}, {0}});
}
