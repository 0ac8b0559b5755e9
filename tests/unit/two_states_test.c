// The module in two Lua states of one process.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
// cmocka.h needs those first.
#include <cmocka.h>
#include <jansson.h>
#include <lauxlib.h>
#include <lualib.h>
#include <stdlib.h>

#include "bind/module.h"

static lua_State *open_state(void) {
  lua_State *L = luaL_newstate();
  luaL_openlibs(L);
  luaL_requiref(L, "dgca", luaopen_dgca, 1);
  return L;
}

static void closing_one_leaves_the_other_working(void **unused) {
  (void)unused;
  lua_State *first = open_state(), *second = open_state();
  lua_close(second);
  assert_false(
      luaL_dostring(first,
                    "local codec = require 'dgca.internal.codec'"
                    "local ring = dgca.graph.ring(9)"
                    "return codec.decode(codec.encode(ring)):isomorphic(ring:reversed())"));
  assert_true(lua_toboolean(first, -1));
  lua_close(first);
}

static void the_hosts_allocator_stays(void **unused) {
  (void)unused;
  lua_close(open_state());
  json_malloc_t allocate;
  json_get_alloc_funcs(&allocate, NULL);
  assert_true(allocate == malloc);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(closing_one_leaves_the_other_working),
                                     cmocka_unit_test(the_hosts_allocator_stays)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
