// Ctrl-C as a Lua error. It is an object, so that no other error's words can pass for it.
#include "bind/support/interrupts.h"

#include "bind/support/object.h"
#include "core/interrupt.h"

static const char interrupt_name[] = "dgca.Interrupt";

static int to_string(lua_State *L) {
  luaL_checkudata(L, 1, interrupt_name);
  lua_getiuservalue(L, 1, 1);
  return 1;
}

static int concat(lua_State *L) {
  luaL_tolstring(L, 1, NULL);
  luaL_tolstring(L, 2, NULL);
  lua_concat(L, 2);
  return 1;
}

void wrap_interrupt(lua_State *L) {
  lua_newuserdatauv(L, 1, 1);
  luaL_setmetatable(L, interrupt_name);
  lua_insert(L, -2);
  lua_setiuservalue(L, -2, 1);
}

bool is_interrupt(lua_State *L, int index) { return luaL_testudata(L, index, interrupt_name); }

static int test_interrupt(lua_State *L) {
  lua_pushboolean(L, is_interrupt(L, 1));
  return 1;
}

// Stock lua answers Ctrl-C by setting a hook on every event, which cannot fire during a C call.
static bool has_stop_hook(void *thread) {
  return lua_gethookmask(thread) == (LUA_MASKCALL | LUA_MASKRET | LUA_MASKLINE | LUA_MASKCOUNT) &&
         lua_gethookcount(thread) == 1;
}

static int stop_probing(lua_State *L) {
  interrupt_remove_probe(lua_touserdata(L, 1));
  return 0;
}

static void probe_until_closed(lua_State *L) {
  InterruptProbe *probe = lua_newuserdatauv(L, sizeof *probe, 0);
  *probe = (InterruptProbe){.has_fired = has_stop_hook, .host = main_thread(L)};
  lua_newtable(L);
  luaL_setfuncs(L, (luaL_Reg[]){{"__gc", stop_probing}, {0}}, 0);
  lua_setmetatable(L, -2);
  lua_rawsetp(L, LUA_REGISTRYINDEX, probe);
  interrupt_add_probe(probe);
}

void bind_interrupts(lua_State *L) {
  luaL_newmetatable(L, interrupt_name);
  luaL_setfuncs(L, (luaL_Reg[]){{"__tostring", to_string}, {"__concat", concat}, {0}}, 0);
  lua_pop(L, 1);
  probe_until_closed(L);
  library_add(L, "internal.check", (luaL_Reg[]){{"is_interrupt", test_interrupt}, {0}});
}
