// dgca.internal.parallel.start_workers.
#include "parallel/workers.h"

#include "bind/parallel/parallel.h"

static void release(void *workers) { workers_free(workers); }

static const Type workers_type;

static Workers *check_side(lua_State *L, bool as_worker) {
  Workers *workers = object_check(L, 1, &workers_type);
  if (workers_is_worker(workers) != as_worker)
    raise_error(L, "only %s can do that", as_worker ? "a worker" : "the workers' parent");
  return workers;
}

// A worker never returns from here, so it cannot run on into the script.
static int start_workers(lua_State *L) {
  size_t count = (size_t)value_integer(L, 1, "count", 1, MAX_WORKERS);
  luaL_checktype(L, 2, LUA_TFUNCTION);
  lua_settop(L, 2);
  Workers **workers = object_new(L, &workers_type);
  Status status = workers_start(count, workers);
  if (status) {
    workers_free(*workers);
    *workers = NULL;
    raise_status(L, status);
  }
  if (!workers_is_worker(*workers)) return 1;
  lua_pushvalue(L, 2);
  lua_pushvalue(L, 3);
  workers_leave(lua_pcall(L, 1, 0, 0));
}

static int push_range(lua_State *L, Range range) {
  if (range.first < 1 || range.last < range.first) return 0;
  lua_pushinteger(L, range.first);
  lua_pushinteger(L, range.last);
  return 2;
}

static int offer(lua_State *L) {
  size_t size, count = (size_t)value_integer(L, 2, "count", 1, MAX_WORKERS);
  Range range = {value_integer(L, 3, "first", 1, INT32_MAX),
                 value_integer(L, 4, "last", 0, INT32_MAX)};
  const char *bytes = luaL_checklstring(L, 5, &size);
  if (size <= MAX_OFFER_BYTES)
    check(L, workers_offer(check_side(L, false), count, range, lua_toboolean(L, 6), bytes, size));
  lua_pushboolean(L, size <= MAX_OFFER_BYTES);
  return 1;
}

static int receive(lua_State *L) {
  enum { MILLISECONDS = 100 };  // short enough to keep a progress bar moving
  const char *bytes;
  size_t size;
  Range claimed;
  Status status = workers_receive(check_side(L, false), MILLISECONDS, &bytes, &size, &claimed);
  if (status == STATUS_IO) {
    lua_pushnil(L);
    lua_pushstring(L, status_message());
    return 2 + push_range(L, claimed);
  }
  check(L, status);
  if (!bytes) return 0;
  lua_pushlstring(L, bytes, size);
  return 1;
}

static int await(lua_State *L) {
  size_t size;
  const char *bytes = workers_await(check_side(L, true), &size);
  lua_pushlstring(L, bytes, size);
  return 1;
}

static int number(lua_State *L) {
  lua_pushinteger(L, (lua_Integer)workers_number(check_side(L, true)));
  return 1;
}

static int claim(lua_State *L) {
  return push_range(L, workers_claim(object_check(L, 1, &workers_type),
                                     value_integer(L, 2, "least", 1, INT32_MAX),
                                     value_integer(L, 3, "most", 1, INT32_MAX)));
}

static int send_message(lua_State *L) {
  size_t size;
  const char *bytes = luaL_checklstring(L, 2, &size);
  workers_send(check_side(L, true), bytes, size);
  return 0;
}

static int cores(lua_State *L) {
  lua_pushinteger(L, (lua_Integer)workers_cores());
  return 1;
}

static const luaL_Reg methods[] = {{"offer", offer},
                                   {"receive", receive},
                                   {"await", await},
                                   {"claim", claim},
                                   {"number", number},
                                   {"send", send_message},
                                   {0}};

static const Type workers_type = {
    .name = "dgca.internal.Workers", .release = release, .methods = methods, .nature = UNSEEN};

void bind_workers(lua_State *L) {
  object_define(L, &workers_type);
  library_add(L, "internal.parallel",
              (luaL_Reg[]){{"start_workers", start_workers}, {"cores", cores}, {0}});
}
