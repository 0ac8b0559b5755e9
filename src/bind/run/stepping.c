// Starting a run, and moving it on.
#include "bind/graph/graph.h"
#include "bind/random/random.h"
#include "bind/rule/actions.h"
#include "bind/rule/rule.h"
#include "bind/run/run.h"
#include "run/shortcuts.h"

static uint64_t option_noise_seed(lua_State *L, int options, const Runner *limits) {
  if (lua_isnoneornil(L, options) && limits->noise == 0) return 0;
  options_check(L, options, NAMES("rng", "noise_seed"));
  Random *random = option_random(L, options);
  if (!option_push(L, options, "noise_seed")) return limits->noise > 0 ? random_bits(random) : 0;
  return (uint64_t)value_integer(L, -1, "noise_seed", LUA_MININTEGER, LUA_MAXINTEGER);
}

static int start(lua_State *L) {
  Runner limits = *check_runner(L, 1);
  Start given = {.noise_seed = option_noise_seed(L, 4, &limits)};
  given.protected = value_protected(L, 1, value_object(L, 3, "seed", &graph_type));
  Run **run = object_new(L, &run_type);
  given.rule = value_object(L, 2, "rule", &rule_type);
  given.seed = value_object(L, 3, "seed", &graph_type);
  lua_pushvalue(L, 2);
  lua_setiuservalue(L, -2, 1);
  check(L, run_start(shared_stepper(L), &limits, &given, run));
  return 1;
}

static int finish(lua_State *L) {
  Run *run = check_run(L);
  CHECK_LOCKED(L, run_finish(run));
  lua_settop(L, 1);
  return 1;
}

static void release_shortcuts(void *shortcuts) { shortcuts_free(shortcuts); }

static Shortcuts *shared_shortcuts(lua_State *L) {
  static const char key;
  return shared_workspace(L, &key, sizeof(Shortcuts), release_shortcuts);
}

static int start_and_finish(lua_State *L) {
  start(L);
  lua_replace(L, 1);
  lua_settop(L, 1);
  Run *run = check_run(L);
  Shortcuts *shortcuts = shared_shortcuts(L);
  CHECK_LOCKED(L, shortcuts_finish(shortcuts, run));
  return 1;
}

static int forget_runs(lua_State *L) {
  shortcuts_free(shared_shortcuts(L));
  shared_stepper(L)->has_regrown = false;
  return 0;
}

static int stepped(lua_State *L, const Run *run, uint32_t steps_before) {
  bool ended = run->verdict == CLASS_DEATH || run->verdict == CLASS_RUNAWAY;
  lua_pushboolean(L, run->history.steps > steps_before && !ended);
  return 1;
}

// A run that has ended has no nodes to feed, but its inputs must still be of the right kind.
static void check_unused_inputs(lua_State *L) {
  for (size_t i = value_list(L, 2, "inputs"); i > 0; i--, lua_pop(L, 1)) {
    if (lua_rawgeti(L, 2, (lua_Integer)i) != LUA_TTABLE)
      value_number(L, -1, "inputs", -MAX_WEIGHT, MAX_WEIGHT);
  }
}

static int step(lua_State *L) {
  Run *run = check_run(L);
  uint32_t before = run->history.steps;
  if (!run_can_step(run) && !lua_isnoneornil(L, 2)) check_unused_inputs(L);
  const double *inputs =
      run_can_step(run) ? value_inputs(L, 2, run->history.rule, run_latest(run)->size) : NULL;
  CHECK_LOCKED(L, run_step(run, inputs));
  return stepped(L, run, before);
}

static int apply_read(lua_State *L, Action *read(lua_State *, int, const Graph *, uint32_t)) {
  Run *run = check_run(L);
  uint32_t before = run->history.steps;
  if (run_can_step(run))
    check(L, run_apply(run, read(L, 2, run_latest(run)->graph, run->history.rule->shape.states)));
  return stepped(L, run, before);
}

static int apply(lua_State *L) { return apply_read(L, value_actions); }
static int apply_text(lua_State *L) { return apply_read(L, value_action_text); }

static int replace(lua_State *L) {
  Run *run = check_run(L);
  const Graph *graph = check_graph(L, 2);
  const uint32_t *origins =
      lua_isnoneornil(L, 3) ? NULL : value_origins(L, 3, graph->size, run_latest(run)->size);
  check(L, run_replace(run, graph, origins));
  lua_settop(L, 1);
  return 1;
}

void bind_stepping(lua_State *L) {
  static const luaL_Reg methods[] = {
      {"step", step}, {"apply", apply}, {"replace", replace}, {"finish", finish}, {0}};
  object_extend(L, &run_type, methods);
  object_extend(L, &runner_type, (luaL_Reg[]){{"start", start}, {"run", start_and_finish}, {0}});
  shared_shortcuts(L);
  library_add(L, "internal.run", (luaL_Reg[]){{"apply", apply_text}, {"forget", forget_runs}, {0}});
}
