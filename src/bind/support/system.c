// What the product's Lua needs from the operating system.
#include <unistd.h>

#include "bind/support/object.h"
#include "core/clock.h"
#include "core/file.h"
#include "core/memory.h"

static int read_file(lua_State *L) {
  const char *path = value_string(L, 1, "path");
  char **bytes = push_temporary(L, sizeof *bytes, memory_free_at);
  size_t size;
  check(L, file_read(path, bytes, &size));
  lua_pushlstring(L, *bytes, size);
  return 1;
}

static int write_file(lua_State *L) {
  const char *path = value_string(L, 1, "path");
  if (lua_type(L, 2) != LUA_TSTRING) raise_expected(L, 2, "contents", "a string");
  check(L, file_write(path, lua_tostring(L, 2), lua_rawlen(L, 2)));
  return 0;
}

static int is_terminal(lua_State *L) {
  lua_pushboolean(L, isatty(value_choice(L, 1, "stream", NAMES("stdin", "stdout", "stderr"))));
  return 1;
}

static int wall_clock(lua_State *L) {
  lua_pushnumber(L, clock_seconds());
  return 1;
}

void bind_system(lua_State *L) {
  library_add(
      L, "internal.disk",
      (luaL_Reg[]){
          {"read_file", read_file}, {"write_file", write_file}, {"is_terminal", is_terminal}, {0}});
  library_add(L, "dgca", (luaL_Reg[]){{"clock", wall_clock}, {0}});
}
