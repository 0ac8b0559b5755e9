// dgca.Task. lua/dgca/reservoir/tasks.lua makes the series, and gives the type its fields.
#include "bind/random/random.h"
#include "bind/reservoir/reservoir.h"
#include "reservoir/systems.h"

static const Task *check_task(lua_State *L) { return object_check(L, 1, &task_type); }

static const char *const uses[] = {"train", "validation", "test"};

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

// (plan, name, inputs, targets, steps to skip), where the plan is from
// lua/dgca/reservoir/layout.lua.
static int new_task(lua_State *L) {
  lua_settop(L, 5);
  luaL_checktype(L, 1, LUA_TTABLE);
  size_t skip = lua_isnil(L, 5) ? 0 : (size_t)value_integer(L, 5, "skip", 0, MAX_SAMPLES);
  TaskShape shape = {.forecasts = lua_isnil(L, 4)};
  shape.washout = required_count(L, "washout", 0);
  shape.train = required_count(L, "train", 1);
  shape.test = required_count(L, "test", 1);
  lua_getfield(L, 1, "stretches");
  for (Use use = TRAINING; use < USES; use++)
    shape.stretches[use] =
        (uint32_t)option_integer(L, -1, uses[use], use != TEST, use != TEST, MAX_STRETCHES);
  const char *file = option_push(L, 1, "file") ? value_string(L, -1, "file") : NULL;
  Series inputs = value_signal(L, 3, file ? file : "inputs", skip, &shape);
  Series targets =
      shape.forecasts ? inputs : value_signal(L, 4, file ? file : "targets", skip, &shape);
  shape.input_count = (uint32_t)inputs.width;
  shape.output_count = (uint32_t)targets.width;
  Task *task = new_zeroed(L, &task_type, sizeof *task);
  task->shape = shape;
  check(L, task_fill(task, value_string(L, 2, "name"), inputs.values, targets.values));
  return 1;
}

static void push_layout(lua_State *L, const Task *task) {
  lua_newtable(L);
  set_string(L, "name", task->name);
  set_integer(L, "washout", task->shape.washout);
  set_integer(L, "train", task->shape.train);
  set_integer(L, "test", task->shape.test);
  lua_createtable(L, 0, USES);
  for (Use use = TRAINING; use < USES; use++) set_integer(L, uses[use], task->shape.stretches[use]);
  lua_setfield(L, -2, "stretches");
}

// All but its series.
static int outline(lua_State *L) {
  const Task *task = value_object(L, 1, "task", &task_type);
  push_layout(L, task);
  set_integer(L, "inputs", task->shape.input_count);
  set_boolean(L, "forecasts", task->shape.forecasts);
  return 1;
}

static int save(lua_State *L) {
  const Task *task = check_task(L);
  const TaskShape *shape = &task->shape;
  push_layout(L, task);
  set_series(L, "inputs", task->inputs, task_start(shape, USES) + shape->forecasts,
             shape->input_count);
  if (!shape->forecasts)
    set_series(L, "targets", task->targets, task_start(shape, USES), shape->output_count);
  return 1;
}

static int to_string(lua_State *L) {
  const Task *task = check_task(L);
  const TaskShape *shape = &task->shape;
  lua_pushfstring(
      L, "task %s: %d in, %d out; washout %d, train %d × %d, validation %d × %d, test %d × %d",
      task->name, (int)shape->input_count, (int)shape->output_count, (int)shape->washout,
      (int)shape->stretches[TRAINING], (int)shape->train, (int)shape->stretches[VALIDATION],
      (int)shape->test, (int)shape->stretches[TEST], (int)shape->test);
  return 1;
}

static int inputs(lua_State *L) {
  const Task *task = check_task(L);
  push_series(L, task->inputs, task_start(&task->shape, TEST), task->shape.input_count);
  return 1;
}

static int targets(lua_State *L) {
  const Task *task = check_task(L);
  push_series(L, task->targets, task_start(&task->shape, TEST), task->shape.output_count);
  return 1;
}

static int push_mackey_glass(lua_State *L) {
  size_t count = (size_t)value_integer(L, 1, "count", 0, MAX_TASK_STEPS + 1);
  size_t skip = (size_t)value_integer(L, 2, "skip", 0, MAX_SAMPLES);
  double delay = value_number(L, 3, "delay", 1, 1000);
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
  Narma system = {.order = (uint32_t)option_integer(L, 1, "order", 10, 2, 1000),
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
  Task *copy = new_zeroed(L, &task_type, sizeof *copy);
  const Task *task = check_task(L);
  copy->shape = task->shape;
  check(L, task_fill(copy, task->name, task->inputs, task->targets));
  task_standardise(copy);
  return 1;
}

static const luaL_Reg methods[] = {{"inputs", inputs}, {"targets", targets}, {0}};
static const luaL_Reg metamethods[] = {{"__save", save}, {"__tostring", to_string}, {0}};

const Type task_type = {.name = "dgca.Task",
                        .release = release_with_arena,
                        .methods = methods,
                        .metamethods = metamethods,
                        .nature = IMMUTABLE};

void bind_task(lua_State *L) {
  object_define(L, &task_type);
  library_add(L, "internal.reservoir",
              (luaL_Reg[]){{"new_task", new_task},
                           {"mackey_glass", push_mackey_glass},
                           {"narma", push_narma},
                           {"standardised", standardised},
                           {"outline", outline},
                           {0}});
}
