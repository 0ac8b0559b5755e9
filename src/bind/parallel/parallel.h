// The parts of bind_parallel. lua/dgca/meta/internal/parallel.lua describes what they add.
#pragma once

#include "bind/support/object.h"

void bind_coprocess(lua_State *L);
void bind_folders(lua_State *L);
void bind_hooks(lua_State *L);
void bind_journal(lua_State *L);
void bind_versions(lua_State *L);
void bind_workers(lua_State *L);

// Changes what a hooked function, such as "os.exit", does once the listener has let it go on.
void hooks_replace(lua_State *L, const char *name, lua_CFunction function);
