#include "bind/support/support.h"

#include "bind/module.h"

void bind_support(lua_State *L) {
  bind_checks(L);
  bind_interrupts(L);
  bind_contents(L);
  bind_system(L);
}
