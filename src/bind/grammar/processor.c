// dgca.Processor. One written in Lua keeps its functions in the registry, since cells outlive the
// userdata, and is listed by name in lua/dgca/support/definitions.lua, since a file holds only its
// name.
#include <math.h>
#include <string.h>

#include "bind/grammar/grammar.h"
#include "core/bits.h"
#include "core/limits.h"

enum { OPTIONS = 1, STEP = 1, LEARN, FIRST_WEIGHTS };

static const Activity *push_call(lua_State *L, int function) {
  const Activity *activity = lua_touserdata(L, 1);
  const Processor *processor = activity->processor;
  lua_rawgeti(L, LUA_REGISTRYINDEX, processor->custom.handle);
  lua_rawgeti(L, -1, function);
  lua_replace(L, 1);
  push_numbers(L, activity->weights, processor->weight_count);
  lua_replace(L, 2);
  lua_pushvalue(L, 1);
  push_signals(L, processor->signature.inputs, activity->inputs);
  if (processor->weight_count || function == LEARN) lua_pushvalue(L, 2);
  return activity;
}

static int run_step(lua_State *L) {
  const Activity *activity = push_call(L, STEP);
  const Signature *ports = &activity->processor->signature;
  luaL_checkstack(L, (int)ports->outputs.count + LUA_MINSTACK, NULL);
  lua_call(L, lua_gettop(L) - 3, (int)ports->outputs.count);
  double *output = activity->outputs;
  for (uint32_t i = 0; i < ports->outputs.count;
       output += signal_width(ports->outputs.types[i++])) {
    value_signals(L, 3 + (int)i, activity->processor->name, 0,
                  ports_of(ports->outputs.types + i, 1), false, output);
  }
  return 0;
}

// The function changes the list of weights, and may return a list with the inputs' errors.
static int run_learn(lua_State *L) {
  const Activity *activity = push_call(L, LEARN);
  const Processor *processor = activity->processor;
  push_numbers(L, activity->errors, processor->output_width);
  lua_call(L, lua_gettop(L) - 3, 1);
  SignalType weights = SIGNAL_REAL + processor->weight_count;
  SignalType inputs = SIGNAL_REAL + processor->input_width;
  value_signals(L, 2, "weights", 0, ports_of(&weights, processor->weight_count > 0), false,
                activity->weights);
  if (!lua_isnil(L, 3))
    value_signals(L, 3, "learn's result", 0, ports_of(&inputs, processor->input_width > 0), false,
                  activity->blame);
  return 0;
}

static Status call_step(const Activity *activity) {
  return call_protected(activity->processor->custom.context, run_step, (void *)activity);
}

static Status call_learn(const Activity *activity) {
  return call_protected(activity->processor->custom.context, run_learn, (void *)activity);
}

static void release_functions(const Processor *processor) {
  lua_State *L = processor->custom.context;
  if (lua_checkstack(L, 2)) luaL_unref(L, LUA_REGISTRYINDEX, processor->custom.handle);
}

static void read_ports(lua_State *L, Processor *spec) {
  static const uint8_t input_counts[] = {[KIND_NOT] = 1,   [KIND_MUX] = 3,      [KIND_BUFFER] = 1,
                                         [KIND_DELAY] = 1, [KIND_RESAMPLE] = 1, [KIND_CUSTOM] = 1};
  ProcessorKind kind = spec->kind;
  Signature *ports = &spec->signature;
  bool copies = kind == KIND_BUFFER || kind == KIND_DELAY;
  SignalType usual =
      kind <= KIND_GATE || copies || kind == KIND_CONSTANT ? SIGNAL_BIT : SIGNAL_REAL;
  uint32_t count = kind == KIND_CONSTANT || input_counts[kind] ? input_counts[kind] : 2;
  ports->inputs = option_ports(L, OPTIONS, "inputs", usual, count);
  if (kind == KIND_THRESHOLD) usual = SIGNAL_BIT;
  if (kind == KIND_COMPETE) usual = SIGNAL_REAL + 2;
  if (copies && ports->inputs.count) usual = ports->inputs.types[0];
  ports->outputs = option_ports(L, OPTIONS, "outputs", usual, 1);
}

// Pushes scratch with room for `spare` more, or returns NULL if the option is absent.
static double *option_weights(lua_State *L, const char *key, uint32_t spare, uint32_t *count) {
  if (!option_push(L, OPTIONS, key)) return NULL;
  size_t length = value_list(L, -1, key);
  if (length > MAX_PORTS * MAX_VECTOR) raise_error(L, "'%s' has too many numbers", key);
  double *weights = push_scratch(L, length + spare, sizeof *weights);
  item_numbers(L, lua_gettop(L) - 1, length, key, -MAX_WEIGHT, MAX_WEIGHT, weights);
  *count = (uint32_t)length + spare;
  return weights;
}

static void read_neuron(lua_State *L, Processor *spec) {
  uint32_t width = spec->signature.inputs.width;
  spec->rate = option_number(L, OPTIONS, "rate", 0, 0, DBL_MAX);
  spec->weight_count = width + 1;
  double bias = option_number(L, OPTIONS, "bias", NAN, -MAX_WEIGHT, MAX_WEIGHT);
  double *weights = option_weights(L, "weights", 1, &spec->weight_count);
  if (!weights && spec->rate > 0) {
    if (!isnan(bias)) raise_error(L, "a neuron that learns takes a 'bias' only with 'weights'");
    return;
  }
  if (!weights) {
    weights = push_scratch(L, width + 1, sizeof *weights);
    for (uint32_t i = 0; i < width; i++) weights[i] = 1;
  }
  weights[spec->weight_count - 1] = isnan(bias) ? 0 : bias;
  spec->weights = weights;
}

static void read_prototypes(lua_State *L, Processor *spec) {
  uint64_t count = (spec->signature.inputs.width + UINT64_C(1)) * spec->signature.outputs.width;
  if (count > MAX_PROTOTYPE_NUMBERS) {
    raise_error(L, "a competitive layer's prototypes may hold %d numbers, got %I",
                MAX_PROTOTYPE_NUMBERS, (lua_Integer)count);
  }
  spec->rate = option_number(L, OPTIONS, "rate", 0.05, 0, 1);
  spec->weight_count = (uint32_t)count;
  spec->weights = option_weights(L, "weights", 0, &spec->weight_count);
  if (!spec->weights)
    spec->weights = memset(push_scratch(L, count, sizeof(double)), 0, count * sizeof(double));
}

static void read_rows(lua_State *L, Processor *spec) {
  if (!option_push(L, OPTIONS, "rows")) return;
  if (value_list(L, -1, "rows") != 2)
    raise_error(L, "'rows' must have two numbers: the input's and the output's");
  for (size_t i = 0; i < 2; i++)
    spec->rows[i] = (uint32_t)item_integer(L, -1, i, "rows", 1, MAX_VECTOR);
}

static void read_constant(lua_State *L, Processor *spec) {
  spec->weight_count = spec->signature.outputs.width;
  double *value = push_scratch(L, spec->weight_count, sizeof *value);
  spec->weights = memset(value, 0, spec->weight_count * sizeof *value);
  if (option_push(L, OPTIONS, "value"))
    value_signals(L, -1, "value", 0, spec->signature.outputs, true, value);
}

static void read_table(lua_State *L, Processor *spec) {
  if (spec->signature.inputs.count > MAX_GATE_INPUTS) return;  // the engine will say so
  static const SignalType bits[1 << MAX_GATE_INPUTS] = {SIGNAL_BIT};
  double rows[1 << MAX_GATE_INPUTS];
  uint32_t count = 1U << spec->signature.inputs.count;
  lua_getfield(L, OPTIONS, "table");
  value_list(L, -1, "table");
  value_signals(L, -1, "table", 0, ports_of(bits, count), true, rows);
  for (uint32_t i = 0; i < count; i++) spec->table |= rows[i] != 0 ? bit_of(i) : 0;
}

// Leaves the list of its functions and first weights on top of the stack.
static void read_custom(lua_State *L, Processor *spec) {
  for (const char *const *kind = processor_kinds; *kind; kind++) {
    if (strcmp(*kind, spec->name) == 0)
      raise_error(L, "a processor written in Lua needs a 'name' that is not a built-in kind");
  }
  spec->weights = option_weights(L, "weights", 0, &spec->weight_count);
  lua_createtable(L, 3, 0);
  for (int function = STEP; function <= LEARN; function++) {
    const char *key = function == STEP ? "step" : "learn";
    int given = lua_getfield(L, OPTIONS, key);
    if (given != LUA_TFUNCTION && (function == STEP || given != LUA_TNIL))
      raise_expected(L, -1, key, "a function");
    if (function == LEARN && given != LUA_TNIL) spec->custom.learn = call_learn;
    lua_rawseti(L, -2, function);
  }
  push_numbers(L, spec->weights, spec->weight_count);
  lua_rawseti(L, -2, FIRST_WEIGHTS);
  spec->custom.step = call_step;
  spec->custom.context = main_thread(L);
}

#define KEYS(...) NAMES("kind", "name", "inputs", "outputs", __VA_ARGS__)

// The kinds that take more options than their name and ports.
static const struct {
  const char *const *keys;
  void (*read)(lua_State *L, Processor *spec);
} forms[] = {[KIND_GATE] = {KEYS("table"), read_table},
             [KIND_THRESHOLD] = {KEYS("weights", "bias", "rate"), read_neuron},
             [KIND_TANH] = {KEYS("weights", "bias", "rate"), read_neuron},
             [KIND_SUM] = {KEYS("weights", "bias", "rate"), read_neuron},
             [KIND_CONSTANT] = {KEYS("value"), read_constant},
             [KIND_RESAMPLE] = {KEYS("rows"), read_rows},
             [KIND_COMPETE] = {KEYS("weights", "rate"), read_prototypes},
             [KIND_CUSTOM] = {KEYS("weights", "step", "learn"), read_custom}};

static int make(lua_State *L) {
  lua_settop(L, OPTIONS);
  if (!lua_istable(L, OPTIONS)) raise_expected(L, OPTIONS, "options", "a table");
  Processor spec = {.kind = option_choice(L, OPTIONS, "kind", KIND_CUSTOM, processor_kinds)};
  options_check(L, OPTIONS, forms[spec.kind].keys ? forms[spec.kind].keys : KEYS(NULL));
  memcpy(spec.name, processor_kinds[spec.kind], strlen(processor_kinds[spec.kind]));
  option_name(L, OPTIONS, spec.name);
  read_ports(L, &spec);
  if (forms[spec.kind].read) forms[spec.kind].read(L, &spec);
  Processor **processor = object_new(L, &processor_type);
  check(L, processor_make(&spec, processor));
  if (spec.kind != KIND_CUSTOM) return 1;
  lua_pushvalue(L, -2);
  lua_setiuservalue(L, -2, 1);
  lua_pushvalue(L, -2);
  (*processor)->custom.handle = luaL_ref(L, LUA_REGISTRYINDEX);
  (*processor)->custom.release = release_functions;
  return 1;
}

void hold_lua_processors(lua_State *L, const Grammar *grammar) {
  lua_Integer count = 0;
  for (uint32_t i = 0; i < grammar->size; i++) {
    const Cell *cell = grammar->productions[i].cell;
    for (uint32_t j = 0; j < cell->own_count; j++) {
      if (cell->processors[j]->kind != KIND_CUSTOM) continue;
      if (count == 0) lua_newtable(L);
      lua_rawgeti(L, LUA_REGISTRYINDEX, cell->processors[j]->custom.handle);
      lua_rawseti(L, -2, ++count);
    }
  }
  if (count) lua_setiuservalue(L, -2, 1);
}

void push_processor_options(lua_State *L, const Processor *processor) {
  lua_createtable(L, 0, 4);
  set_string(L, "kind", processor_kinds[processor->kind]);
  set_string(L, "name", processor->name);
  set_signature(L, &processor->signature);
  if (processor->rate > 0 || processor->kind == KIND_COMPETE)
    set_number(L, "rate", processor->rate);
  if (kind_is_neuron(processor->kind) && processor->weights) {
    set_number(L, "bias", processor->weights[processor->input_width]);
    set_number_list(L, "weights", processor->weights, processor->input_width);
  } else if (processor->kind == KIND_COMPETE) {
    set_number_list(L, "weights", processor->weights, processor->weight_count);
  } else if (processor->rows[0] > 1 || processor->rows[1] > 1) {
    lua_createtable(L, 2, 0);
    for (int i = 0; i < 2; i++) put_integer(L, i, processor->rows[i]);
    lua_setfield(L, -2, "rows");
  } else if (processor->kind == KIND_CONSTANT) {
    push_signals(L, processor->signature.outputs, processor->weights);
    lua_setfield(L, -2, "value");
  } else if (processor->kind == KIND_GATE) {
    lua_newtable(L);
    for (uint32_t row = 0; row >> processor->input_width == 0; row++)
      put_integer(L, row, (lua_Integer)(processor->table >> row & 1));
    lua_setfield(L, -2, "table");
  }
}

static int options(lua_State *L) {
  push_processor_options(L, object_check(L, 1, &processor_type));
  return 1;
}

static int equal(lua_State *L) {
  const Processor *a = object_test(L, 1, &processor_type), *b = object_test(L, 2, &processor_type);
  lua_pushboolean(L, a && b && processor_equal(a, b));
  return 1;
}

static void release(void *processor) { processor_release(processor); }

static const luaL_Reg methods[] = {{"options", options}, {0}};
static const luaL_Reg metamethods[] = {{"__eq", equal}, {0}};
const Type processor_type = {.name = "dgca.Processor",
                             .release = release,
                             .methods = methods,
                             .metamethods = metamethods,
                             .nature = IMMUTABLE};

void bind_processor(lua_State *L) {
  object_define(L, &processor_type);
  library_add(L, "internal.grammar", (luaL_Reg[]){{"new_processor", make}, {0}});
  library_push(L, "internal.grammar.processor_kinds");
  for (int i = 0; processor_kinds[i]; i++) put_string(L, i, processor_kinds[i]);
  lua_pop(L, 1);
}
