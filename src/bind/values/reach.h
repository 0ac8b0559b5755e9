// A reach: everything that some values lead to, as it was at one moment. From a function that is
// the variables which its code names (lua/dgca/parallel/code.lua), and all that they hold.
//
// Its tables, functions and objects are numbered in an order that every process agrees on, and its
// digest covers their contents and links but no address. So equal digests mean that a function
// would do the same, and a number stands for a value in a packed result. For each of them it also
// keeps a quicker hash, with addresses, by which a later look finds what has changed.
#pragma once

#include "bind/support/object.h"
#include "bind/values/addresses.h"
#include "parallel/digest.h"

// A table, function or object. `name` and a link's `holder` and `key` are places in REACH_NOTES. A
// name is a string, or else a path whose function is the next note.
typedef struct {
  uint64_t hash;
  uint32_t name;
  bool can_change;
  bool is_vouched;  // it is a function declared pure, or only such functions lead to it
  bool is_private;  // a binding's own table, which no script may be handed
} ReachPart;

// An upvalue, or one field of a table whose others do not matter.
typedef struct {
  uint64_t hash;
  uint32_t name, holder, key;
  int upvalue;
} ReachLink;

typedef struct Reach Reach;
struct Reach {
  const Reach *base;  // whose parts this one leaves out, and numbers on from
  Addresses numbers;
  ReachPart *parts;
  ReachLink *links;
  uint32_t offset, part_count, link_count;
  uint32_t unknown;   // the name of something that cannot be inspected, or 0
  uint32_t bulk;      // the name that holds most of the fields, if one does
  bool is_unordered;  // some table has objects as keys, in an order that processes may not share
  uint64_t digest;
  uint64_t addresses;  // hashed, of any objects that can neither change nor be read
  size_t size;         // about how many fields a look reads
};

// The user values of its userdata. The last three own the arrays above.
enum { REACH_VALUES = 1, REACH_NOTES, REACH_BASE, REACH_NUMBERS, REACH_PARTS, REACH_LINKS };
#define REACH_NAME "dgca.internal.Reach"

// dgca.internal.parallel.reach(list, first, last, name, base, apart): pushes the reach of those
// values of the list. With `apart` it leaves out that value, and weak tables, which the collector
// changes.
int reach_new(lua_State *L);

// Pushes the reach of the one value at `index`.
Reach *push_reach(lua_State *L, int index, const char *name);

// Looks at all of it. Returns the name of something that has changed, or may have; or else 0.
uint32_t reach_changed(lua_State *L, int index);

uint32_t reach_number(const Reach *reach, const void *address);  // 0 if it has no such part
bool reach_push_part(lua_State *L, int index, uint32_t number);

// The hashes.

static inline bool has_contents(int type) { return type >= LUA_TTABLE; }

// What has contents is hashed by its address.
static inline uint64_t hash_value(lua_State *L, int index, int type) {
  if (type == LUA_TNUMBER && lua_isinteger(L, index)) return (uint64_t)lua_tointeger(L, index);
  if (type == LUA_TNUMBER) {
    uint64_t bits;
    memcpy(&bits, &(double){lua_tonumber(L, index)}, sizeof bits);
    return hash_mix(~bits);
  }
  if (type == LUA_TSTRING) {
    size_t size;
    const char *bytes = lua_tolstring(L, index, &size);
    return ~digest_bytes(bytes, size);
  }
  if (type <= LUA_TBOOLEAN) return hash_add((uint64_t)type, (uint64_t)lua_toboolean(L, index));
  return (uint64_t)(uintptr_t)lua_topointer(L, index);
}

// Told of each field whose key or value has contents; they are on top of the stack. `place`
// counts the fields from 1 for as long as their keys do the same, and is then 0.
typedef void (*FieldVisitor)(void *context, uint64_t key, uint64_t value, size_t place);

typedef struct {
  uint64_t all, plain;  // of every field and the metatable; of the fields with no contents
  size_t size;
  bool has_metatable;
} TableHash;

TableHash hash_table(lua_State *L, int table, FieldVisitor visit, void *context);

// Pushes what the link leads to now.
uint64_t hash_link(lua_State *L, int notes, const ReachLink *link);

// What changes when the object does. Returns false if it cannot be inspected.
bool hash_state(lua_State *L, int object, uint64_t *hash);

// What an object holds: as its type writes it, or as __save gives it. False if it has no such
// thing.
bool hash_written(lua_State *L, int object, uint64_t *hash);
bool hash_saved(lua_State *L, int object, uint64_t *hash);
