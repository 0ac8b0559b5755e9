// Episodes. lua/dgca/control holds the analyzer, and checks its options.
#include "bind/control/environments.h"
#include "bind/module.h"
#include "bind/network/network.h"
#include "bind/random/random.h"
#include "control/episodes.h"

static void set_log(lua_State *L, const Schedule *schedule, const Log *log) {
  push_numbers(L, log->rewards, schedule->episodes);
  lua_setfield(L, -2, "rewards");
  push_list(L, schedule->episodes, 0);
  for (uint32_t i = 0; i < schedule->episodes; i++) put_integer(L, i, log->steps[i]);
  lua_setfield(L, -2, "steps");
  if (!log->states) return;
  size_t width = schedule->environment->state_count;
  set_rows(L, "states", log->states, log->steps[0] + 1, width, width);
  push_indices(L, log->choices, log->steps[0]);
  lua_setfield(L, -2, "actions");
  width = schedule->environment->action_count;
  set_rows(L, "motors", log->motors, log->steps[0], width, width);
}

static void release_circuit(void *circuit) { circuit_free(circuit); }

static void release_activity(void *activity) { activity_free(activity); }

// What plays the episodes.
typedef struct {
  Circuit *circuit;
  NetworkActivity *activity;
  Port motors, modulator;
  Random *random;
} Player;

static Player graph_player(lua_State *L, const Schedule *schedule) {
  Circuit *circuit = push_temporary(L, sizeof *circuit, release_circuit);
  NetworkActivity *activity = push_temporary(L, sizeof *activity, release_activity);
  Blueprint blueprint = check_blueprint(L);
  luaL_argcheck(L, blueprint.design->input_count == schedule->environment->observation_count, 1,
                "not settled");
  check(L, circuit_build(circuit, &blueprint, true));
  size_t copies = blueprint.design->plastic ? 1 : schedule->episodes;
  if (!circuit->flaw) check(L, activity_init(activity, &circuit->network, copies));
  return (Player){circuit, activity, blueprint.read, blueprint.modulator, blueprint.random};
}

static Player network_player(lua_State *L, const Schedule *schedule) {
  Random *random = option_random(L, 3);
  LiveNetwork *live = object_check(L, 2, &network_type);
  const NeuralNetwork *network = &live->circuit.network;
  if (network->input_count != schedule->environment->observation_count ||
      (schedule->learns && !network->plasticity))
    raise_error(L,
                "this network does not fit the task, or cannot learn: make it with the "
                "controller's 'network'");
  return (Player){&live->circuit, &live->activity, live->read, live->modulator, random};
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
                       NO_NODE,
                       settled_design(L, 1)->plastic};
  Log log = push_log(L, &schedule);
  Player player = lives_on ? network_player(L, &schedule) : graph_player(L, &schedule);
  if (player.motors.count != schedule.environment->action_count) {
    raise_error(L, "'output_nodes' must list a node for each of the %d actions, got %I",
                (int)schedule.environment->action_count, (lua_Integer)player.motors.count);
  }
  Circuit *circuit = player.circuit;
  // A script could close the stream, so the episodes use a copy, and one draw moves it on.
  Random random = random_stream(random_bits(player.random), 0);
  if (player.modulator.count) schedule.modulator = player.modulator.nodes[0];
  if (lives_on) object_lock(L, 2, true);
  Status status = circuit->flaw ? STATUS_OK
                                : episodes_run(circuit, player.activity, &player.motors, &schedule,
                                               &random, &log);
  if (lives_on) object_lock(L, 2, false);
  Circuit ended = *circuit;
  circuit->flaw = FLAW_NONE;  // a network may play again
  check(L, status);
  lua_createtable(L, 0, 8);
  set_circuit_fields(L, &ended);
  if (!ended.flaw) set_log(L, &schedule, &log);
  return 1;
}

void bind_control(lua_State *L) {
  library_add(L, "internal.control", (luaL_Reg[]){{"step", step_environment}, {"play", play}, {0}});
}
