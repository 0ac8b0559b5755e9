// dgca.Run, and what can be read from one. Its user value is its rule's userdata, which keeps a Lua
// rule's function alive.
#include "bind/run/run.h"

#include "bind/graph/graph.h"
#include "bind/rule/actions.h"

static uint32_t value_step(lua_State *L, const Run *run, uint32_t first) {
  if (lua_isnoneornil(L, 2) && run->history.steps >= first) return run->history.steps;
  return (uint32_t)value_integer(L, 2, "step", first, run->history.steps);
}

static int graph(lua_State *L) {
  Run *run = check_run(L);
  uint32_t time = value_step(L, run, 0);
  check(L, history_graph(&run->history, time, new_graph(L)));
  return 1;
}

static int final(lua_State *L) {
  Run *run = check_run(L);
  check(L, history_graph(&run->history, run_final_step(run), new_graph(L)));
  return 1;
}

static int actions(lua_State *L) {
  Run *run = check_run(L);
  uint32_t time = value_step(L, run, 1);
  const Action *taken;
  check(L, history_actions(&run->history, time, &taken));
  push_actions(L, taken, run->history.moments[time - 1].size);
  return 1;
}

static int sizes(lua_State *L) {
  const History *history = &check_run(L)->history;
  push_list(L, (size_t)history->steps + 1, 0);
  for (uint32_t time = 0; time <= history->steps; time++)
    put_integer(L, time, history->moments[time].size);
  return 1;
}

static int lineage(lua_State *L) {
  Run *run = check_run(L);
  check(L, lineage_seek(&run->lineage, &run->history, value_step(L, run, 0)));
  const Identity *nodes = run->lineage.nodes;
  lua_createtable(L, 0, 3);
  for (int column = 0; column < 3; column++) {
    push_list(L, run->lineage.count, 0);
    for (uint32_t i = 0; i < run->lineage.count; i++) {
      uint64_t values[] = {nodes[i].id + 1, nodes[i].parent + 1,
                           nodes[i].born};  // NO_PARENT gives 0
      put_integer(L, i, (lua_Integer)values[column]);
    }
    lua_setfield(L, -2, NAMES("ids", "parents", "born")[column]);
  }
  return 1;
}

static int push_events(lua_State *L, void push(lua_State *, const Action *, uint32_t)) {
  const History *history = &check_run(L)->history;
  lua_Integer count = 0;
  lua_newtable(L);
  for (uint32_t time = 0; time <= history->steps; time++) {
    const Moment *moment = &history->moments[time];
    if (!moment->forced && !moment->origins) continue;
    lua_createtable(L, 0, 4);
    set_integer(L, "step", time);
    if (moment->forced && moment->actions) {
      push(L, moment->actions, moment[-1].size);
      lua_setfield(L, -2, "actions");
    }
    if (moment->origins) {
      push_graph(L, moment->graph);
      lua_setfield(L, -2, "graph");
      push_indices(L, moment->origins, moment->size);
      lua_setfield(L, -2, "origins");
    }
    lua_rawseti(L, -2, ++count);
  }
  return 1;
}

static int events(lua_State *L) { return push_events(L, push_actions); }
static int events_as_text(lua_State *L) { return push_events(L, push_action_text); }

static int protected(lua_State *L) {
  const Run *run = check_run(L);
  uint32_t time = lua_isnoneornil(L, 2) ? run_final_step(run) : value_step(L, run, 0);
  push_indices(L, protection_at(&run->protection, time), run->protection.count);
  return 1;
}

static int noise_seed(lua_State *L) {
  const Run *run = check_run(L);
  lua_pushinteger(L, (lua_Integer)run->noise_seed);
  return run->limits.noise > 0;
}

static int class(lua_State *L) {
  static const char *const names[] = {NULL, "death", "static", "halting", "runaway", "slow"};
  lua_pushstring(L, names[check_run(L)->verdict]);
  return 1;
}

static int transient(lua_State *L) {
  lua_pushinteger(L, check_run(L)->transient);
  return check_run(L)->period > 0;
}

static int period(lua_State *L) {
  lua_pushinteger(L, check_run(L)->period);
  return check_run(L)->period > 0;
}

static int steps(lua_State *L) {
  lua_pushinteger(L, check_run(L)->history.steps);
  return 1;
}

static int final_step(lua_State *L) {
  lua_pushinteger(L, run_final_step(check_run(L)));
  return 1;
}

static int max_size(lua_State *L) {
  const Run *run = check_run(L);
  uint32_t earlier = run->history.largest, latest = run_latest(run)->size;
  lua_pushinteger(L, latest > earlier ? latest : earlier);
  return 1;
}

static int rule(lua_State *L) {
  check_run(L);
  lua_getiuservalue(L, 1, 1);
  return 1;
}

static int seed(lua_State *L) {
  push_graph(L, check_run(L)->history.seed);
  return 1;
}

static int runner(lua_State *L) {
  const Run *run = check_run(L);
  push_indices(L, run->protection.places, run->protection.count);
  push_runner(L, run->limits);
  return 1;
}

static void release(void *run) { run_free(run); }

static const luaL_Reg methods[] = {{"graph", graph},
                                   {"sizes", sizes},
                                   {"actions", actions},
                                   {"lineage", lineage},
                                   {"events", events},
                                   {"protected", protected},
                                   {0}};

static const luaL_Reg fields[] = {
    {"class", class},       {"transient", transient}, {"period", period},         {"steps", steps},
    {"max_size", max_size}, {"final", final},         {"final_step", final_step}, {"rule", rule},
    {"seed", seed},         {"runner", runner},       {"noise_seed", noise_seed}, {0}};

const Type run_type = {.name = "dgca.Run",
                       .release = release,
                       .methods = methods,
                       .fields = fields,
                       .nature = MUTABLE};

void bind_run(lua_State *L) {
  object_define(L, &run_type);
  library_add(L, "internal.run", (luaL_Reg[]){{"events", events_as_text}, {0}});
}
