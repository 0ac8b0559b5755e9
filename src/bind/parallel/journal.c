// dgca.internal.parallel.open_journal.
#include "parallel/journal.h"

#include "bind/parallel/parallel.h"

static void release(void *journal) { journal_free(journal); }

static const Type journal_type;

static int open_journal(lua_State *L) {
  const char *path = value_string(L, 1, "path");
  bool writing = value_boolean(L, 2, "writing");
  check(L, journal_open(path, writing, object_new(L, &journal_type)));
  return 1;
}

static int next_entry(lua_State *L) {
  Journal *journal = object_check(L, 1, &journal_type);
  const char *bytes;
  size_t size, place = journal_place(journal);
  check(L, journal_next(journal, &bytes, &size));
  if (!bytes) return 0;
  lua_pushlstring(L, bytes, size);
  lua_pushinteger(L, (lua_Integer)place);
  return 2;
}

static int read_entry(lua_State *L) {
  const char *bytes;
  size_t size, place = (size_t)value_integer(L, 2, "place", 0, LUA_MAXINTEGER);
  check(L, journal_read(object_check(L, 1, &journal_type), place, &bytes, &size));
  if (bytes) lua_pushlstring(L, bytes, size);
  return bytes != NULL;
}

static int append(lua_State *L) {
  size_t size;
  const char *bytes = luaL_checklstring(L, 2, &size);
  check(L, journal_append(object_check(L, 1, &journal_type), bytes, size));
  return 0;
}

static int flush(lua_State *L) {
  check(L, journal_flush(object_check(L, 1, &journal_type)));
  return 0;
}

static const Type journal_type = {
    .name = "dgca.internal.Journal",
    .release = release,
    .methods =
        (const luaL_Reg[]){
            {"next", next_entry}, {"read", read_entry}, {"append", append}, {"flush", flush}, {0}},
    .nature = UNSEEN};

void bind_journal(lua_State *L) {
  object_define(L, &journal_type);
  library_add(L, "internal.parallel", (luaL_Reg[]){{"open_journal", open_journal}, {0}});
}
