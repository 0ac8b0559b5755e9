// Calling a function on items, each with a random stream of its own.
#include "bind/parallel/parallel.h"

#include <math.h>

#include "bind/random/random.h"
#include "core/bits.h"
#include "core/clock.h"
#include "core/interrupt.h"

static const char scope_key;

// Where the script stands among its maps and searches. Each item has a scope of its own, so no
// place depends on which other items this process has evaluated.
typedef struct {
  uint64_t place, count;  // of the places that have been handed out within it
  uint64_t streams;       // 0 outside any item; else a hash of its stream and those round it
} Scope;

static Scope *current_scope(lua_State *L) { return registry_block(L, &scope_key, sizeof(Scope)); }

// Replaces an error by { problem, traceback }.
static int with_traceback(lua_State *L) {
  lua_createtable(L, 2, 0);
  lua_pushvalue(L, 1);
  lua_rawseti(L, -2, 1);
  luaL_traceback(L, L, NULL, 1);
  lua_rawseti(L, -2, 2);
  return 1;
}

static uint64_t field_bits(lua_State *L, int table, const char *key) {
  lua_getfield(L, table, key);
  lua_Integer value = value_integer(L, -1, key, LUA_MININTEGER, LUA_MAXINTEGER);
  lua_pop(L, 1);
  return (uint64_t)value;
}

enum { BATCH = 1, FIRST, LAST, SECONDS, RESULTS, DATA, WORK, ITEMS, HANDLER };

// Pushes the item's result and its data, or else an error.
static int call_on_item(lua_State *L, lua_Integer i, uint64_t number, bool has_items) {
  lua_pushvalue(L, WORK);
  if (has_items) lua_rawgeti(L, ITEMS, i);
  lua_pushinteger(L, (lua_Integer)number);
  return lua_pcall(L, 1 + has_items, 2, HANDLER);
}

static int evaluate(lua_State *L) {
  luaL_checktype(L, BATCH, LUA_TTABLE);
  lua_Integer first = value_integer(L, FIRST, "first", 1, INT32_MAX), i = first;
  lua_Integer last = value_integer(L, LAST, "last", first, INT32_MAX);
  double deadline = clock_seconds() + value_number(L, SECONDS, "seconds", -INFINITY, INFINITY);
  luaL_checktype(L, RESULTS, LUA_TTABLE);
  lua_settop(L, DATA);
  uint64_t key = field_bits(L, BATCH, "key"), before = field_bits(L, BATCH, "before");
  uint64_t place = field_bits(L, BATCH, "place");
  uint64_t stride = (uint64_t)option_integer(L, BATCH, "stride", 1, 1, INT32_MAX);
  lua_getfield(L, BATCH, "work");
  bool has_items = lua_getfield(L, BATCH, "items") == LUA_TTABLE, has_data = lua_istable(L, DATA);
  lua_pushcfunction(L, with_traceback);
  Random *current = current_random(L), outer = *current;
  lua_Integer *seed = current_seed(L), outer_seed = *seed;
  Scope *scope = current_scope(L), outer_scope = *scope;
  for (; i <= last && (i == first || deadline == INFINITY || clock_seconds() < deadline); i++) {
    check(L, interrupt_check());
    uint64_t number = before + (uint64_t)(i - 1) * stride + 1;
    *current = random_stream(key, number);
    *scope = (Scope){hash_add(place, number), 0, (3 * outer_scope.streams + current->state[0]) | 1};
    int status = call_on_item(L, i, number, has_items);
    *current = outer;
    *seed = outer_seed;
    *scope = outer_scope;
    if (status == LUA_ERRRUN) {
      lua_pushinteger(L, i);
      lua_insert(L, -2);
      return 2;
    }
    if (status) return lua_error(L);
    if (has_data) lua_rawseti(L, DATA, i - first + 1);
    lua_settop(L, HANDLER + 1);
    if (lua_isnil(L, -1)) lua_pushboolean(L, 0);  // a list must have no gaps
    lua_rawseti(L, RESULTS, i - first + 1);
    lua_settop(L, HANDLER);
  }
  lua_pushinteger(L, i - 1);
  return 1;
}

static int in_item(lua_State *L) {
  uint64_t scope = current_scope(L)->streams;
  lua_pushinteger(L, (lua_Integer)scope);
  return scope != 0;
}

static int next_place(lua_State *L) {
  Scope *scope = current_scope(L);
  lua_pushinteger(L, (lua_Integer)hash_mix(hash_add(scope->place, ++scope->count)));
  return 1;
}

static int restart_places(lua_State *L) {
  current_scope(L)->count = 0;
  return 0;
}

void bind_parallel(lua_State *L) {
  library_add(L, "internal.scope",
              (luaL_Reg[]){{"evaluate", evaluate},
                           {"in_item", in_item},
                           {"next_place", next_place},
                           {"restart_places", restart_places},
                           {0}});
}
