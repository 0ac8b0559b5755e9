// dgca.internal.host.sample, for --profile. A timer sets a hook, as Ctrl-C does. The hook also
// fires as a C function returns, so the time that passed in one is seen to be its own.
#include <signal.h>
#include <sys/time.h>

#include "bind/support/library.h"
#include "bind/support/value.h"
#include "cli/interpreter.h"

static lua_State *sampled;

static void set_timer(int microseconds) {
  setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = microseconds}, NULL);
}

enum { INTERVAL = 2000 };

static void take_sample(lua_State *L, lua_Debug *event) {
  (void)event;
  if (lua_gethook(L) == take_sample) lua_sethook(L, NULL, 0, 0);
  if (L != sampled) return;  // a new coroutine has its maker's hook
  set_timer(INTERVAL);
  lua_rawgetp(L, LUA_REGISTRYINDEX, &sampled);
  lua_call(L, 0, 0);
}

static void on_timer(int number) {
  (void)number;
  if (lua_gethook(sampled)) {
    set_timer(INTERVAL);
  } else {
    lua_sethook(sampled, take_sample, LUA_MASKRET | LUA_MASKCOUNT, 1);
  }
}

int host_sample(lua_State *L) {
  bool starts = lua_isfunction(L, 1);
  lua_settop(L, 1);
  if (starts) lua_rawsetp(L, LUA_REGISTRYINDEX, &sampled);
  sampled = starts ? L : sampled;
  sigaction(SIGALRM,
            &(struct sigaction){.sa_handler = starts ? on_timer : SIG_IGN, .sa_flags = SA_RESTART},
            NULL);
  set_timer(starts ? INTERVAL : 0);
  return 0;
}
