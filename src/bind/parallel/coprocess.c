// dgca.internal.parallel.start_program, for lua/dgca/parallel/program.lua.
#include "parallel/coprocess.h"

#include <sys/stat.h>

#include "bind/parallel/parallel.h"
#include "core/confine.h"

static void release(void *coprocess) { coprocess_free(coprocess); }

static int is_ready(lua_State *L);
static int ask(lua_State *L);

static const Type coprocess_type = {
    .name = "dgca.Coprocess",
    .release = release,
    .methods = (const luaL_Reg[]){{"is_ready", is_ready}, {"ask", ask}, {0}},
    .nature = UNSEEN};

static int start(lua_State *L) {
  bool is_copy = lua_toboolean(L, 2);
  char *const *words = (char *const *)value_strings(L, 1, "command");
  if (words[0] && is_copy && !file_is_confined()) chmod(words[0], S_IRWXU | S_IRGRP | S_IROTH);
  check(L, coprocess_start(words, object_new(L, &coprocess_type)));
  return 1;
}

static int is_ready(lua_State *L) {
  lua_pushboolean(L, coprocess_is_ready(object_check(L, 1, &coprocess_type)));
  return 1;
}

static int ask(lua_State *L) {
  Coprocess *coprocess = object_check(L, 1, &coprocess_type);
  size_t size;
  const char *answer, *line = luaL_checklstring(L, 3, &size);
  Status status = coprocess_ask(coprocess, value_string(L, 2, "name"), line, size, &answer, &size);
  if (status != STATUS_IO) check(L, status);
  if (status) {
    lua_pushnil(L);
  } else {
    lua_pushlstring(L, answer, size);
  }
  lua_pushstring(L, coprocess_last_words(coprocess));
  lua_pushstring(L, status ? status_message() : NULL);
  return 3;
}

void bind_coprocess(lua_State *L) {
  object_define(L, &coprocess_type);
  library_add(L, "internal.parallel", (luaL_Reg[]){{"start_program", start}, {0}});
}
