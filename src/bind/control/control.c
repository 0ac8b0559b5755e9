// Episodes. lua/dgca/control holds the analyzer, and checks its options.
#include "bind/control/environments.h"
#include "bind/network/network.h"
#include "bind/random/random.h"
#include "control/episodes.h"

static void set_log(lua_State *L, const Schedule *schedule, const Log *log) {
  set_number_list(L, "rewards", log->rewards, schedule->episodes);
  push_list(L, schedule->episodes, 0);
  for (uint32_t i = 0; i < schedule->episodes; i++) put_integer(L, i, log->steps[i]);
  lua_setfield(L, -2, "steps");
  if (!log->states) return;
  size_t width = schedule->environment->state_count;
  set_rows(L, "states", log->states, log->steps[0] + 1, width, width);
  set_indices(L, "actions", log->choices, log->steps[0]);
  width = schedule->environment->action_count;
  set_rows(L, "motors", log->motors, log->steps[0], width, width);
}

// The network at index 2, or one of the graph there that lasts until the caller returns.
static LiveNetwork *push_player(lua_State *L, const Schedule *schedule) {
  LiveNetwork *live = object_test(L, 2, &network_type);
  if (live) return live;
  live = new_zeroed(L, &network_type, sizeof *live);
  lua_toclose(L, -1);
  Blueprint blueprint = check_blueprint(L, &live->arena);
  check(L, live_init(live, &blueprint, true, schedule->learns ? 1 : schedule->episodes));
  return live;
}

static void check_fit(lua_State *L, const LiveNetwork *live, const Schedule *schedule) {
  const Environment *environment = schedule->environment;
  const NeuralNetwork *network = &live->circuit.network;
  if (!live->circuit.flaw && (network->input_count != environment->observation_count ||
                              (schedule->learns && !network->plasticity)))
    raise_error(L,
                "this network does not fit the task, or cannot learn: make it with the "
                "controller's 'network'");
  if (live->ports[READ].count != environment->action_count) {
    raise_error(L, "'output_nodes' must list a node for each of the %d actions, got %I",
                (int)environment->action_count, (lua_Integer)live->ports[READ].count);
  }
}

static Log push_log(lua_State *L, const Schedule *schedule) {
  const Environment *environment = schedule->environment;
  Log log = {.rewards = push_scratch(L, schedule->episodes, sizeof *log.rewards)};
  log.steps = push_scratch(L, schedule->episodes, sizeof *log.steps);
  if (!option_boolean(L, 3, "trace", false)) return log;
  log.states = push_scratch(L, schedule->max_steps + 1, environment->state_count * sizeof(double));
  log.motors = push_scratch(L, schedule->max_steps, environment->action_count * sizeof(double));
  log.choices = push_scratch(L, schedule->max_steps, sizeof *log.choices);
  return log;
}

// (settled, graph or network, call, environment)
static int play(lua_State *L) {
  lua_settop(L, 4);
  luaL_checkstack(L, 40, NULL);
  luaL_checktype(L, 1, LUA_TTABLE);
  luaL_checktype(L, 3, LUA_TTABLE);
  bool lives_on = object_test(L, 2, &network_type);
  Schedule schedule = {push_environment(L, 4),
                       (uint32_t)option_integer(L, 3, "episodes", 1, 1, MAX_EPISODES),
                       (uint32_t)option_integer(L, 1, "steps", 1, 1, MAX_STEPS),
                       (uint32_t)option_integer(L, 1, "updates", 1, 1, MAX_STEPS),
                       lives_on ? 0 : (uint32_t)option_integer(L, 1, "life", 1, 1, MAX_EPISODES),
                       settled_design(L, 1)->plastic};
  Log log = push_log(L, &schedule);
  Random *stream = option_random(L, 3);
  LiveNetwork *live = push_player(L, &schedule);
  check_fit(L, live, &schedule);
  // A script could close the stream, so the episodes use a copy, and one draw moves it on.
  Random random = random_stream(random_bits(stream), 0);
  if (lives_on) object_lock(L, 2, true);
  Status status = live->circuit.flaw ? STATUS_OK : episodes_run(live, &schedule, &random, &log);
  if (lives_on) object_lock(L, 2, false);
  check(L, status);
  Circuit ended = live->circuit;  // a network may play again
  if (log.overflowed) ended.flaw = FLAW_OVERFLOW;
  lua_createtable(L, 0, 8);
  set_circuit_fields(L, &ended);
  if (!ended.flaw) set_log(L, &schedule, &log);
  return 1;
}

void bind_control(lua_State *L) {
  library_add(L, "internal.control", (luaL_Reg[]){{"step", step_environment}, {"play", play}, {0}});
}
