#include "bind/module.h"

#include <gsl/gsl_errno.h>
#include <string.h>

#include "bind/bundled.h"
#include "bind/support/object.h"
#include "core/memory.h"

static const char globals_key[] = "dgca.globals";

// build.bundled(path) is a file's contents, or nil; build.bundled() lists the paths.
static int bundled(lua_State *L) {
  const char *path = lua_isnoneornil(L, 1) ? NULL : value_string(L, 1, "path");
  if (!path) lua_newtable(L);
  for (const BundledFile *file = bundled_files; file->path; file++) {
    if (!path) {
      lua_pushstring(L, file->path);
      lua_rawseti(L, -2, file - bundled_files + 1);
    } else if (strcmp(path, file->path) == 0) {
      lua_pushlstring(L, file->bytes, file->size);
      return 1;
    }
  }
  return path ? 0 : 1;
}

// A script may redirect what dgca prints, by giving `print` another function.
static int print_as_script_does(lua_State *L) {
  lua_pushglobaltable(L);
  lua_pushliteral(L, "print");
  bool is_function = lua_rawget(L, -2) == LUA_TFUNCTION;
  lua_copy(L, is_function ? -1 : lua_upvalueindex(1), -2);
  lua_pop(L, 1);
  lua_insert(L, 1);
  lua_call(L, lua_gettop(L) - 1, 0);
  return 0;
}

// The bundled modules have a copy of the globals, so a script may use any name for its own ends.
// Whatever replaces one of Lua's functions for the product too calls host.adopt_globals().
static int adopt_globals(lua_State *L) {
  luaL_getsubtable(L, LUA_REGISTRYINDEX, globals_key);
  lua_pushglobaltable(L);
  for (lua_pushnil(L); lua_next(L, -2); lua_rawset(L, -5)) {
    lua_pushvalue(L, -2);
    lua_insert(L, -2);
  }
  lua_getfield(L, -2, "print");
  lua_pushcclosure(L, print_as_script_does, 1);
  lua_setfield(L, -3, "print");
  lua_pop(L, 2);
  return 0;
}

static int load_bundled(lua_State *L) {
  const BundledFile *file = lua_touserdata(L, lua_upvalueindex(1));
  const char *chunk = lua_pushfstring(L, "@[dgca]%s", file->path + strlen("lua/dgca"));
  if (luaL_loadbufferx(L, file->bytes, file->size, chunk, "t")) return lua_error(L);
  lua_getfield(L, LUA_REGISTRYINDEX, globals_key);
  lua_setupvalue(L, -2, 1);
  lua_call(L, 0, 1);
  return 1;
}

// Pushes "dgca.a.b" for lua/dgca/a/b.lua, or returns NULL for a file that is not a module.
static const char *push_module_name(lua_State *L, const char *path) {
  size_t length = strlen(path);
  if (strncmp(path, "lua/dgca/", 9) != 0 || strcmp(path + length - 4, ".lua") != 0) return NULL;
  const char *name = luaL_gsub(L, lua_pushlstring(L, path + 4, length - 8), "/", ".");
  lua_remove(L, -2);
  return name;
}

// Lets `require "dgca.a.b"` find lua/dgca/a/b.lua.
static void preload_bundled(lua_State *L) {
  luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
  for (const BundledFile *file = bundled_files; file->path; file++) {
    if (!push_module_name(L, file->path)) continue;
    lua_pushlightuserdata(L, (void *)file);
    lua_pushcclosure(L, load_bundled, 1);
    lua_settable(L, -3);
  }
  lua_pop(L, 1);
}

// Each lua/dgca/TOPIC.lua adds its names to the tables that the bindings began.
static void require_topics(lua_State *L) {
  int top = lua_gettop(L);
  for (const BundledFile *file = bundled_files; file->path; file++, lua_settop(L, top)) {
    lua_getglobal(L, "require");
    const char *name = push_module_name(L, file->path);
    if (name && !strchr(name + strlen("dgca."), '.')) lua_call(L, 1, 0);
  }
}

static int limit_memory(lua_State *L) {
  if (!lua_isnoneornil(L, 1))
    memory_set_limit((size_t)value_integer(L, 1, "megabytes", 1, 1 << 30) << 20);
  lua_pushinteger(L, (lua_Integer)(memory_limit() >> 20));
  return 1;
}

static int memory_used(lua_State *L) {
  lua_pushnumber(L, (double)memory_in_use() / (1 << 20));
  return 1;
}

static int fail_allocation(lua_State *L) {
  size_t nth = (size_t)value_integer(L, 1, "nth", 0, LUA_MAXINTEGER);
  lua_pushinteger(L, (lua_Integer)memory_fail_at(nth));
  return 1;
}

int luaopen_dgca(lua_State *L) {
  luaL_checkversion(L);
  gsl_set_error_handler_off();
  temporary_define(L);
  void (*const bindings[])(lua_State *) = {BINDINGS, NULL};  // in no particular order
  for (size_t i = 0; bindings[i]; i++) bindings[i](L);
  library_add(L, "internal.build",
              (luaL_Reg[]){{"bundled", bundled}, {"fail_allocation", fail_allocation}, {0}});
  library_add(L, "internal.host", (luaL_Reg[]){{"adopt_globals", adopt_globals}, {0}});
  library_add(L, "dgca",
              (luaL_Reg[]){{"memory_limit", limit_memory}, {"memory_used", memory_used}, {0}});
  preload_bundled(L);
  library_push(L, "dgca");
  set_string(L, "version", DGCA_VERSION);
  adopt_globals(L);
  require_topics(L);
  adopt_globals(L);  // now with the topics' hooks
  return 1;
}
