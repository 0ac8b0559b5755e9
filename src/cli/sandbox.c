// --sandbox: Lua's own libraries, cut down. The unguarded functions are kept where no Lua value
// leads to them, so nothing that a script can reach needs to be trusted.
#include <string.h>

#include "bind/support/object.h"
#include "cli/interpreter.h"
#include "core/bits.h"
#include "core/confine.h"

// Where a path is optional, anything but a string or a number means a stream that is open already.
static void permit(lua_State *L, int index, FileAccess access) {
  if (lua_isstring(L, index)) check(L, file_permit(lua_tostring(L, index), access));
}

static void text_only(lua_State *L, int mode) {
  if (lua_gettop(L) < mode) lua_settop(L, mode);
  lua_pushliteral(L, "t");
  lua_replace(L, mode);
}

static void reads(lua_State *L) { permit(L, 1, FILE_READ); }
static void writes(lua_State *L) { permit(L, 1, FILE_WRITE); }
static void loads_string(lua_State *L) { text_only(L, 3); }

static void opens(lua_State *L) {
  permit(L, 1, strpbrk(luaL_optstring(L, 2, "r"), "wa+") ? FILE_WRITE : FILE_READ);
}

static void renames(lua_State *L) {
  permit(L, 1, FILE_WRITE);
  permit(L, 2, FILE_WRITE);
}

static void loads_file(lua_State *L) {
  reads(L);
  text_only(L, 2);
}

typedef struct {
  const char *library, *name;
  void (*guard)(lua_State *L);  // NULL: always refused
  lua_CFunction original;
} Restriction;

static Restriction restrictions[] = {
    {"io", "open", opens, NULL},           {"io", "lines", reads, NULL},
    {"io", "input", reads, NULL},          {"io", "output", writes, NULL},
    {"os", "remove", writes, NULL},        {"os", "rename", renames, NULL},
    {"_G", "load", loads_string, NULL},    {"_G", "loadfile", loads_file, NULL},
    {"io", "popen", NULL, NULL},           {"io", "tmpfile", NULL, NULL},
    {"os", "execute", NULL, NULL},         {"os", "tmpname", NULL, NULL},
    {"package", "loadlib", NULL, NULL},    {"package", "searchpath", NULL, NULL},
    {"debug", "debug", NULL, NULL},        {"debug", "getregistry", NULL, NULL},
    {"debug", "getlocal", NULL, NULL},     {"debug", "setlocal", NULL, NULL},
    {"debug", "gethook", NULL, NULL},      {"debug", "sethook", NULL, NULL},
    {"debug", "setupvalue", NULL, NULL},   {"debug", "setmetatable", NULL, NULL},
    {"debug", "getuservalue", NULL, NULL}, {"debug", "setuservalue", NULL, NULL}};

static int restricted(lua_State *L) {
  const Restriction *restriction = &restrictions[lua_tointeger(L, lua_upvalueindex(2))];
  if (!restriction->guard)
    raise_error(L, "the sandbox refuses %s.%s", restriction->library, restriction->name);
  restriction->guard(L);
  return restriction->original(L);
}

// lua/dgca/cli/sandbox.lua does the rest.
int host_confine(lua_State *L) {
  const char *readable = value_string(L, 1, "readable");
  check(L, file_confine(readable, value_string(L, 2, "writable")));
  for (size_t i = 0; i < COUNT_OF(restrictions); i++) {
    lua_getglobal(L, restrictions[i].library);
    lua_getfield(L, -1, restrictions[i].name);
    restrictions[i].original = lua_tocfunction(L, -1);
    if (!restrictions[i].original) restrictions[i].guard = NULL;
    if (!lua_getupvalue(L, -1, 1)) lua_pushnil(L);  // the original may be a hook, which needs this
    lua_pushinteger(L, (lua_Integer)i);
    lua_pushcclosure(L, restricted, 2);
    lua_setfield(L, -3, restrictions[i].name);
    lua_pop(L, 2);
  }
  return 0;
}
