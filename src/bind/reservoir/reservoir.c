// The reservoir analyzer's trials.
#include "bind/reservoir/reservoir.h"

// (settled, graph, call, aim). The aim "train" is "validate" with the reservoir before the result.
static int run_trial(lua_State *L) {
  luaL_checkstack(L, 40, NULL);
  enum { TO_VALIDATE, TO_TEST, TO_TRAIN };
  int aim = luaL_checkoption(L, 4, NULL, NAMES("validate", "test", "train"));
  luaL_checktype(L, 1, LUA_TTABLE);
  luaL_checktype(L, 3, LUA_TTABLE);
  Trial trial = {.scored = aim == TO_TEST ? TEST : VALIDATION};
  trial.kept = push_temporary(L, sizeof(Arena), arena_free);
  trial.scratch = push_temporary(L, sizeof(Arena), arena_free);
  trial.traced = option_boolean(L, 3, "trace", false);
  trial.ridge = option_number(L, 1, "ridge", 0, 0, MAX_SIGNAL);
  trial.free_running = option_choice(L, 1, "mode", 0, NAMES("one_step", "free"));
  lua_getfield(L, 1, "series");
  trial.task = value_object(L, -1, "series", &series_type);
  Blueprint blueprint = check_blueprint(L, trial.scratch);
  const TaskShape *shape = &trial.task->shape;
  bool fits = shape->input_count == blueprint.design->input_count && shape->stretches[trial.scored];
  luaL_argcheck(L, fits && (shape->forecasts || !trial.free_running), 1, "not settled");
  check(L, trial_run(&trial, &blueprint));
  push_trial_result(L, &trial, blueprint.graph->size);
  if (aim != TO_TRAIN) return 1;
  if (!trial.prediction)
    raise_error(L, "cannot train this graph: %s", flaw_reason(trial.circuit.flaw));
  push_trained(L, &trial, blueprint.graph->size);
  lua_insert(L, -2);
  return 2;
}

void bind_reservoir(lua_State *L) {
  library_add(L, "internal.reservoir", (luaL_Reg[]){{"trial", run_trial}, {0}});
}
