// The series of a dgca.Task, whose type is in lua/dgca/reservoir/task.lua.
#include "bind/random/random.h"
#include "bind/reservoir/reservoir.h"
#include "reservoir/systems.h"

const Type series_type = {.name = "dgca.Series", .release = release_with_arena, .nature = UNSEEN};

static const Task *check_series(lua_State *L) { return object_check(L, 1, &series_type); }

// The rows from `skip` on. `name` is what the user knows them by.
static Series value_signal(lua_State *L, int index, const char *name, size_t skip,
                           const TaskShape *shape) {
  Series series = value_series(L, index, name, 0);
  if (series.width > MAX_CHANNELS) {
    raise_error(L, "'%s' may have up to %d columns, got %I", name, MAX_CHANNELS,
                (lua_Integer)series.width);
  }
  size_t needed = skip + task_start(shape, USES) + shape->forecasts;
  if (series.count < needed) {
    raise_error(L,
                "'%s' is too short: it has %I steps, and %sthe washout and the stretches need %I",
                name, (lua_Integer)series.count, skip ? "'skip', " : "", (lua_Integer)needed);
  }
  series.values += skip * series.width;
  return series;
}

static uint32_t required_count(lua_State *L, const char *key, lua_Integer least) {
  lua_getfield(L, 1, key);
  return (uint32_t)value_integer(L, -1, key, least, MAX_SAMPLES);
}

// (plan, inputs, targets, steps to skip). Also returns the numbers of inputs and outputs.
static int new_series(lua_State *L) {
  static const char *const uses[USES] = {"train", "validation", "test"};
  lua_settop(L, 4);
  luaL_checktype(L, 1, LUA_TTABLE);
  size_t skip = lua_isnil(L, 4) ? 0 : (size_t)value_integer(L, 4, "skip", 0, MAX_SAMPLES);
  TaskShape shape = {.forecasts = lua_isnil(L, 3)};
  shape.washout = required_count(L, "washout", 0);
  shape.train = required_count(L, "train", 1);
  shape.test = required_count(L, "test", 1);
  lua_getfield(L, 1, "stretches");
  for (Use use = TRAINING; use < USES; use++)
    shape.stretches[use] =
        (uint32_t)option_integer(L, -1, uses[use], use != TEST, use != TEST, MAX_STRETCHES);
  const char *file = option_push(L, 1, "file") ? value_string(L, -1, "file") : NULL;
  Series inputs = value_signal(L, 2, file ? file : "inputs", skip, &shape);
  Series targets =
      shape.forecasts ? inputs : value_signal(L, 3, file ? file : "targets", skip, &shape);
  shape.input_count = (uint32_t)inputs.width;
  shape.output_count = (uint32_t)targets.width;
  Task *task = new_zeroed(L, &series_type, sizeof *task);
  check(L, task_init(task, &shape, inputs.values, targets.values));
  lua_pushinteger(L, shape.input_count);
  lua_pushinteger(L, shape.output_count);
  return 3;
}

// These leave out the test stretches, unless a second argument asks for the whole.
static int inputs(lua_State *L) {
  const Task *task = check_series(L);
  size_t steps = task_start(&task->shape, TEST);
  if (lua_toboolean(L, 2)) steps = task_start(&task->shape, USES) + task->shape.forecasts;
  push_series(L, task->inputs, steps, task->shape.input_count);
  return 1;
}

static int targets(lua_State *L) {
  const Task *task = check_series(L);
  size_t steps = task_start(&task->shape, lua_toboolean(L, 2) ? USES : TEST);
  push_series(L, task->targets, steps, task->shape.output_count);
  return 1;
}

static int push_mackey_glass(lua_State *L) {
  size_t count = (size_t)value_integer(L, 1, "count", 0, MAX_TASK_STEPS + 1);
  size_t skip = (size_t)value_integer(L, 2, "skip", 0, MAX_SAMPLES);
  double delay = value_number(L, 3, "delay", 1, MAX_SAMPLES);
  double *series = push_scratch(L, count, sizeof *series);
  check(L, mackey_glass(delay, skip, count, series));
  push_numbers(L, series, count);
  return 1;
}

// (system, skip, steps drawn from the stream, all steps), where the system may hold `rng`.
static int push_narma(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  size_t skip = (size_t)value_integer(L, 2, "skip", 0, MAX_SAMPLES);
  size_t count = (size_t)value_integer(L, 4, "count", 0, MAX_TASK_STEPS);
  size_t drawn = (size_t)value_integer(L, 3, "drawn", 0, (lua_Integer)count);
  Narma system = {.order = (uint32_t)option_integer(L, 1, "order", 2, 2, MAX_SAMPLES),
                  .squashed = option_boolean(L, 1, "squash", false)};
  lua_getfield(L, 1, "constants");
  value_row(L, -1, "constants", 4, "terms, as in { a, b, c, d }", 1000, system.constants);
  double *series = push_scratch(L, count, 2 * sizeof *series);
  check(L, narma(&system, skip, drawn, count, option_random(L, 1), series, series + count));
  push_numbers(L, series, count);
  push_numbers(L, series + count, count);
  return 2;
}

static int standardised(lua_State *L) {
  Task *copy = new_zeroed(L, &series_type, sizeof *copy);
  const Task *task = check_series(L);
  check(L, task_init(copy, &task->shape, task->inputs, task->targets));
  task_standardise(copy);
  return 1;
}

void bind_task(lua_State *L) {
  object_define(L, &series_type);
  library_add(L, "internal.reservoir",
              (luaL_Reg[]){{"series", new_series},
                           {"inputs", inputs},
                           {"targets", targets},
                           {"mackey_glass", push_mackey_glass},
                           {"narma", push_narma},
                           {"standardised", standardised},
                           {0}});
}
