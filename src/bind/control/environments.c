// Environments, built in or written in Lua. lua/dgca/control holds their type.
#include "bind/control/environments.h"

#include <string.h>

#include "bind/network/network.h"
#include "bind/random/random.h"

// An environment written in Lua. Its table, with `reset` and `step`, is in the registry.
typedef struct {
  Environment environment;
  lua_State *thread;
  int reference;
  // For the call in progress. Without `outcome` it is a reset.
  Command command;
  double *state;
  Consequence *outcome;
} Scripted;

// Lua counts 0 as true, but whoever returns 0 here means false.
static bool value_flag(lua_State *L, int index, const char *name) {
  if (lua_isnil(L, index) || lua_isboolean(L, index)) return lua_toboolean(L, index);
  double number = lua_type(L, index) == LUA_TNUMBER ? lua_tonumber(L, index) : -1;
  if (number != 0 && number != 1) raise_expected(L, index, name, "true or false");
  return number == 1;
}

static int call_script(lua_State *L) {
  const Scripted *script = lua_touserdata(L, 1);
  const Environment *environment = &script->environment;
  lua_rawgeti(L, LUA_REGISTRYINDEX, script->reference);
  lua_getfield(L, -1, script->outcome ? "step" : "reset");
  if (script->outcome) {
    push_numbers(L, script->state, environment->state_count);
    if (environment->continuous) {
      push_numbers(L, script->command.motors, environment->action_count);
    } else {
      lua_pushinteger(L, script->command.choice + 1);
    }
  }
  lua_getfield(L, 2, "rng");
  lua_call(L, script->outcome ? 3 : 1, 4);
  if (script->outcome) {
    double reward = value_number(L, -3, "reward", -MAX_SIGNAL, MAX_SIGNAL);
    bool done = value_flag(L, -2, "done"), truncated = value_flag(L, -1, "truncated");
    *script->outcome = (Consequence){reward, done || truncated};
  }
  lua_pop(L, 3);
  value_row(L, -1, "state", environment->state_count, NULL, MAX_SIGNAL, script->state);
  return 0;
}

static Status script_step(const Environment *self, Command command, double *state,
                          Consequence *outcome) {
  Scripted *script = (Scripted *)self;
  script->command = command;
  script->state = state;
  script->outcome = outcome;
  return call_protected(script->thread, call_script, script);
}

static Status script_start(const Environment *self, Random *random, double *state) {
  (void)random;
  return script_step(self, (Command){0}, state, NULL);
}

static void script_observe(const Environment *self, const double *state, double *observations) {
  memcpy(observations, state, self->observation_count * sizeof *state);
}

static void release_script(void *object) {
  Scripted *script = object;
  if (script->thread) luaL_unref(script->thread, LUA_REGISTRYINDEX, script->reference);
}

static const Environment *push_scripted(lua_State *L, int table) {
  Scripted *script = push_temporary(L, sizeof *script, release_script);
  lua_Integer seen = option_integer(L, table, "observations", 1, 1, MAX_CHANNELS);
  lua_Integer hidden = option_integer(L, table, "hidden", 0, 0, MAX_STATE_COUNT);
  lua_Integer actions = option_integer(L, table, "actions", 1, 1, MAX_CHANNELS);
  script->environment = (Environment){(uint32_t)(seen + hidden),
                                      (uint32_t)seen,
                                      (uint32_t)actions,
                                      script_start,
                                      script_step,
                                      script_observe,
                                      option_boolean(L, table, "continuous", false)};
  lua_State *thread = main_thread(L);
  lua_pushvalue(L, table);
  script->reference = luaL_ref(L, LUA_REGISTRYINDEX);
  script->thread = thread;
  return &script->environment;
}

static const Environment *push_bandit(lua_State *L, int table) {
  Bandit *bandit = push_scratch(L, 1, sizeof *bandit);
  bandit->environment =
      bandit_environment((uint32_t)option_integer(L, table, "arms", 2, 2, MAX_CHANNELS - 1));
  bandit->best = option_number(L, table, "best", 1, 0, 1);
  bandit->others = option_number(L, table, "others", 0, 0, 1);
  bandit->change = option_number(L, table, "change", 0, 0, 1);
  return &bandit->environment;
}

const Environment *push_environment(lua_State *L, int index) {
  if (lua_istable(L, index))
    return option_push(L, index, "arms") ? push_bandit(L, index) : push_scripted(L, index);
  const Environment *const all[] = {&cart_pole, &cart_pole_without_velocities, &acrobot, &swing_up};
  return all[value_choice(
      L, index, "name", NAMES("cart_pole", "cart_pole_without_velocities", "acrobot", "swing_up"))];
}

int step_environment(lua_State *L) {
  lua_settop(L, 3);
  const Environment *environment = push_environment(L, 1);
  uint32_t actions = environment->action_count;
  double motors[MAX_CHANNELS], *state = push_scratch(L, environment->state_count, sizeof *state);
  Command command = {0, motors, current_random(L)};
  if (environment->continuous) {
    value_row(L, 2, "action", actions, "motors", DBL_MAX, motors);
  } else {
    command.choice = (uint32_t)value_integer(L, 2, "action", 1, actions) - 1;
  }
  value_row(L, 3, "state", environment->state_count, NULL, MAX_SIGNAL, state);
  Consequence outcome;
  check(L, environment->step(environment, command, state, &outcome));
  push_numbers(L, state, environment->state_count);
  lua_pushnumber(L, outcome.reward);
  lua_pushboolean(L, outcome.done);
  return 3;
}
