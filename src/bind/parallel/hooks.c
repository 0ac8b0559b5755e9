// Hooks on whatever a script prints, reads or writes. Each asks one listener, in Lua, before it
// goes on: see lua/dgca/parallel/effects.lua.
#include "bind/parallel/parallel.h"
#include "core/file.h"

typedef struct {
  lua_State *main;
  bool closely;
} Hooks;

static const char hooks_key, listener_key;

static Hooks *state(lua_State *L) { return registry_block(L, &hooks_key, sizeof(Hooks)); }

typedef struct {
  lua_CFunction original;
  bool is_always_heard;  // and not only while the listener listens closely
} Hook;

static void push_hooks(lua_State *L) { luaL_getsubtable(L, LUA_REGISTRYINDEX, "dgca.hooks"); }

static Hook *find_hook(lua_State *L, const char *name) {
  push_hooks(L);
  lua_getfield(L, -1, name);
  Hook *hook = lua_touserdata(L, -1);
  lua_pop(L, 2);
  if (!hook) raise_error(L, "there is no hook on %s", name);
  return hook;
}

// The listener returns true and the call's results, or else nothing to let it go on.
static int hooked(lua_State *L) {
  const Hook *hook = find_hook(L, luaL_checkstring(L, lua_upvalueindex(1)));
  int count = lua_gettop(L);
  if (hook->is_always_heard || state(L)->closely) {
    luaL_checkstack(L, count + 2, NULL);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &listener_key);
    lua_pushvalue(L, lua_upvalueindex(1));
    for (int i = 1; i <= count; i++) lua_pushvalue(L, i);
    lua_call(L, count + 1, LUA_MULTRET);
    if (lua_gettop(L) > count && lua_toboolean(L, count + 1)) return lua_gettop(L) - count - 1;
    lua_settop(L, count);
  }
  return hook->original(L);
}

static int tell_of_read(lua_State *L) {
  char *path = lua_touserdata(L, 1);
  lua_rawgetp(L, LUA_REGISTRYINDEX, &listener_key);
  lua_pushliteral(L, "read_file");
  lua_pushstring(L, path);
  lua_call(L, 2, 1);
  if (lua_type(L, -1) == LUA_TSTRING) snprintf(path, PATH_MAX, "%s", lua_tostring(L, -1));
  return 0;
}

static Status will_read(void *hooks, char path[PATH_MAX]) {
  return call_protected(((Hooks *)hooks)->main, tell_of_read, path);
}

typedef struct {
  const char *path, *bytes;
  size_t size;
  bool *taken;
} Write;

static int tell_of_write(lua_State *L) {
  const Write *write = lua_touserdata(L, 1);
  lua_rawgetp(L, LUA_REGISTRYINDEX, &listener_key);
  lua_pushliteral(L, "write_file");
  lua_pushstring(L, write->path);
  lua_pushlstring(L, write->bytes, state(L)->closely ? write->size : 0);
  lua_call(L, 3, 1);
  *write->taken = lua_toboolean(L, -1);
  return 0;
}

static Status will_write(void *hooks, const char *path, const void *bytes, size_t size,
                         bool *taken) {  // NOLINT(readability-non-const-parameter)
  return call_protected(((Hooks *)hooks)->main, tell_of_write, &(Write){path, bytes, size, taken});
}

static int stop_listening(lua_State *L) {
  if (file_listener.context == lua_touserdata(L, 1)) file_listener = (FileListener){0};
  return 0;
}

// A function that is not a plain one from C, as the host may have put there, is returned as it is.
static int make_hook(lua_State *L) {
  enum { FUNCTION = 1, NAME, IS_ALWAYS_HEARD };
  const char *name = value_string(L, NAME, "name");
  lua_settop(L, IS_ALWAYS_HEARD);
  push_hooks(L);
  bool is_plain = lua_iscfunction(L, FUNCTION) && !lua_getupvalue(L, FUNCTION, 1);
  if (!is_plain || lua_getfield(L, -1, name) != LUA_TNIL) {
    lua_settop(L, FUNCTION);
    return 1;
  }
  Hook *hook = lua_newuserdatauv(L, sizeof *hook, 0);
  *hook = (Hook){lua_tocfunction(L, FUNCTION), lua_toboolean(L, IS_ALWAYS_HEARD)};
  lua_setfield(L, -3, name);
  lua_pushvalue(L, NAME);
  lua_pushcclosure(L, hooked, 1);
  return 1;
}

static int listen(lua_State *L) {
  luaL_checktype(L, 1, LUA_TFUNCTION);
  lua_settop(L, 1);
  lua_rawsetp(L, LUA_REGISTRYINDEX, &listener_key);
  Hooks *hooks = state(L);
  if (hooks->main) return 0;
  hooks->main = main_thread(L);
  lua_rawgetp(L, LUA_REGISTRYINDEX, &hooks_key);
  luaL_newlib(L, ((luaL_Reg[]){{"__gc", stop_listening}, {0}}));
  lua_setmetatable(L, -2);
  file_listener = (FileListener){will_read, will_write, hooks};
  return 0;
}

static int listen_closely(lua_State *L) {
  state(L)->closely = lua_toboolean(L, 1);
  return 0;
}

void hooks_replace(lua_State *L, const char *name, lua_CFunction function) {
  find_hook(L, name)->original = function;
}

void bind_hooks(lua_State *L) {
  library_add(
      L, "internal.parallel",
      (luaL_Reg[]){
          {"hook", make_hook}, {"listen", listen}, {"listen_closely", listen_closely}, {0}});
}
