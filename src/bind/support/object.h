// Userdata that own an engine object. The userdata is made first, empty and with its metatable, and
// the engine then writes into it, so an error at any point leaks nothing.
#pragma once

#include "bind/support/library.h"
#include "bind/support/value.h"
#include "core/sink.h"

// See type.h for what a type must have.
typedef enum {
  MUTABLE,  // has the metamethod __state
  IMMUTABLE,
  UNSEEN,  // holds memory for the product's own code, and never reaches a script
} Nature;

typedef struct {
  const char *name;  // such as "dgca.Graph"
  void (*release)(void *object);
  const luaL_Reg *methods, *fields, *metamethods;  // each may be NULL
  Nature nature;

  // What an object holds is what __save gives, and its digest and its packing come from there. An
  // immutable type that comes by the thousand may say it more quickly, as bytes.
  void (*write)(const void *object, Sink sink);
  Status (*rebuild)(const char *bytes, size_t size, void **result);
} Type;

void object_define(lua_State *L, const Type *type);

// Adds methods, or metamethods, to a type that another file defines.
void object_extend(lua_State *L, const Type *type, const luaL_Reg *functions);

// What to tell a user who asks for one of these members, which the type lacks.
void object_hint(lua_State *L, const Type *type, const char *const *guesses, const char *advice);

// Pushes an empty userdata, with one user value, and returns the address of its pointer.
void *object_new(lua_State *L, const Type *type);

void *object_peek(lua_State *L, int index, const Type *type);   // never raises: NULL if closed too
void *object_test(lua_State *L, int index, const Type *type);   // NULL for any other type
void *object_check(lua_State *L, int index, const Type *type);  // for an argument
void *value_object(lua_State *L, int index, const char *name, const Type *type);

// Around an engine call that may call back into Lua: a locked object cannot be used or closed.
void object_lock(lua_State *L, int index, bool locked);

// Checks a call during which a method's own object is locked.
#define CHECK_LOCKED(L, call) \
  do {                        \
    object_lock(L, 1, true);  \
    Status status = (call);   \
    object_lock(L, 1, false); \
    check(L, status);         \
  } while (0)

// Engine structures that no script sees. Each starts as `size` zeroed bytes, and `release` empties
// it, even after an error: when the calling function ends, or for a workspace, when the state does.
void *push_temporary(lua_State *L, size_t size, void (*release)(void *));
void *shared_workspace(lua_State *L, const void *key, size_t size, void (*release)(void *));
void temporary_define(lua_State *L);
