// What makes a metatable one of the product's types, whether C or Lua defines it.
//
// A type is dgca.internal.types[name]. It holds the tables `methods` and `fields` (getters), which
// Lua may add to. Any other name is an error to read, and every name is an error to write.
//
// It has `immutable = true`, or else __state(object): a value that changes whenever the object
// does. An immutable object may still hold, as its user value, a function or a stream that changes.
//
// A type from Lua whose methods read nothing that tells two runs apart may set `read_by_field`. A
// function that only reads its fields then depends on just those fields of its contents.
//
// One that can be saved has __save(object), which returns plain data, and __load(data), which
// checks that data as it would a user's. Saving any other is refused by its name.
#pragma once

#include <lua.h>

// Completes and lists the metatable on top of the stack, which has its __name.
void type_define(lua_State *L);

// What a type that was stored under this name is called today.
const char *type_name_now(const char *stored);
