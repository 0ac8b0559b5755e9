// dgca.Reservoir: a trained network. Running it changes nothing, and it has no noise.
#include <string.h>

#include "bind/reservoir/reservoir.h"

typedef struct {
  Arena arena;
  NeuralNetwork network;
  Readout readout;
  bool forecasts;   // its outputs predict its next inputs
  Scale *scales;    // as in a Task
  double *state;    // where training left off
  uint32_t *units;  // each node's; a file may lack them
  uint32_t node_count;
} Trained;

static const Type trained_type;

static const Trained *check_trained(lua_State *L) { return object_check(L, 1, &trained_type); }

static size_t column_count(const Trained *trained) {
  return trained->network.input_count + trained->readout.output_count;
}

void push_trained(lua_State *L, const Trial *trial, uint32_t node_count) {
  const Task *task = trial->task;
  Trained *trained = new_zeroed(L, &trained_type, sizeof *trained);
  *trained = (Trained){*trial->kept, trial->circuit.network, trial->readouts[0],
                       .forecasts = task->shape.forecasts, .node_count = node_count};
  *trial->kept = (Arena){0};
  trained->network.noise = 0;
  size_t units = trained->network.links.size,
         seen = (size_t)task->shape.washout + task->shape.train;
  check(L, TAKE(&trained->arena, trained->state, units));
  check(L, TAKE(&trained->arena, trained->scales, column_count(trained)));
  check(L, TAKE(&trained->arena, trained->units, node_count));
  memcpy(trained->units, trial->circuit.units, node_count * sizeof *trained->units);
  memcpy(trained->state, recording_row(&trial->recording, seen), units * sizeof *trained->state);
  memcpy(trained->scales, task->scales, column_count(trained) * sizeof *task->scales);
}

// From (reservoir, inputs, ..., options): pushes the outputs for the inputs, or else the last of
// those and as many more as make `generated`.
static int perform(lua_State *L, int options, size_t generated) {
  options_check(L, options, NAMES("start"));
  bool from_rest = option_choice(L, options, "start", 0, NAMES("trained", "rest"));
  const Trained *trained = check_trained(L);
  Series inputs = value_series(L, 2, "inputs", trained->network.input_count);
  if (generated && !trained->forecasts)
    raise_error(L, "this reservoir was not trained to predict its own input");
  if (generated && !inputs.count) raise_error(L, "'inputs' needs at least one step to go on from");
  size_t skipped = generated ? inputs.count - 1 : 0, shown = generated ? generated : inputs.count;
  size_t width = trained->readout.output_count;
  Performance performance = {.readout = &trained->readout,
                             .start = from_rest ? NULL : trained->state,
                             .inputs = inputs.values,
                             .outputs = push_scratch(L, skipped + shown, width * sizeof(double))};
  scales_apply(trained->scales, inputs.width, inputs.values, inputs.count);
  check(L,
        readout_perform(&trained->network, &performance, 1, inputs.count, skipped + shown, NULL));
  double *outputs = performance.outputs + skipped * width;
  scales_undo(trained->scales + inputs.width, width, outputs, shown);
  push_series(L, outputs, shown, width);
  return 1;
}

static int predict(lua_State *L) { return perform(L, 3, 0); }

static int generate(lua_State *L) {
  return perform(L, 4, (size_t)value_integer(L, 3, "steps", 1, MAX_SAMPLES));
}

static int matrices(lua_State *L) {
  const Trained *trained = check_trained(L);
  const NeuralNetwork *network = &trained->network;
  const Readout *readout = &trained->readout;
  size_t inputs = network->input_count, direct = 1 + inputs, width = direct + network->links.size;
  double *rows = push_scratch(L, readout->output_count, width * sizeof *rows);
  for (size_t k = 0; k < readout->output_count; k++) {
    double *row = memcpy(rows + k * width, readout->direct + k * direct, direct * sizeof *row);
    memcpy(row + direct, readout->weights + k * network->width, network->links.size * sizeof *row);
    scales_fold(trained->scales, inputs, row + 1, row);
    for (size_t i = 0; i < width; i++) row[i] *= trained->scales[inputs + k].size;
    row[0] += trained->scales[inputs + k].centre;
  }
  push_matrices(L, network, trained->scales);
  set_rows(L, "readout", rows, readout->output_count, width, width);
  set_indices(L, "units", trained->units, trained->node_count);
  return 1;
}

static int to_string(lua_State *L) {
  const Trained *trained = check_trained(L);
  lua_pushfstring(L, "trained reservoir: %d units, %d in, %d out", (int)trained->network.links.size,
                  (int)trained->network.input_count, (int)trained->readout.output_count);
  return 1;
}

static int save(lua_State *L) {
  const Trained *trained = check_trained(L);
  const NeuralNetwork *network = &trained->network;
  size_t outputs = trained->readout.output_count, direct = 1 + network->input_count;
  push_stored_network(L, network, trained->state);
  set_boolean(L, "forecasts", trained->forecasts);
  set_rows(L, "readout", trained->readout.weights, outputs, network->links.size, network->width);
  set_rows(L, "direct", trained->readout.direct, outputs, direct, direct);
  set_rows(L, "scales", (const double *)trained->scales, column_count(trained), 2, 2);
  set_indices(L, "units", trained->units, trained->node_count);
  return 1;
}

static int load(lua_State *L) {
  options_check(L, 1,
                NAMES(STORED_NETWORK_KEYS, "forecasts", "readout", "direct", "scales", "units"));
  Trained *trained = new_zeroed(L, &trained_type, sizeof *trained);
  int result = lua_gettop(L);
  NeuralNetwork *network = &trained->network;
  trained->forecasts = option_boolean(L, 1, "forecasts", false);
  trained->state = load_stored_network(L, &trained->arena, network);
  size_t inputs = network->input_count;
  uint32_t outputs = trained->forecasts ? field_list(L, "readout", inputs, inputs)
                                        : field_list(L, "readout", 1, MAX_CHANNELS);
  check(L, readout_init(&trained->arena, &trained->readout, network, outputs));
  load_rows(L, "readout", trained->readout.weights, outputs, network->links.size, network->width);
  load_rows(L, "direct", trained->readout.direct, outputs, 1 + inputs, 1 + inputs);
  check(L, TAKE(&trained->arena, trained->scales, column_count(trained)));
  for (size_t k = 0; k < column_count(trained); k++) trained->scales[k] = (Scale){0, 1};
  if (option_push(L, 1, "scales"))
    load_rows(L, "scales", (double *)trained->scales, column_count(trained), 2, 2);
  if (option_push(L, 1, "units")) {
    trained->node_count = field_list(L, "units", 1, MAX_NODES);
    check(L, TAKE(&trained->arena, trained->units, trained->node_count));
  }
  for (uint32_t node = 0; node < trained->node_count; node++)
    trained->units[node] =
        (uint32_t)item_integer(L, lua_gettop(L), node, "units", 1, network->links.size) - 1;
  lua_settop(L, result);
  return 1;
}

static const luaL_Reg methods[] = {
    {"predict", predict}, {"generate", generate}, {"matrices", matrices}, {0}};
static const luaL_Reg metamethods[] = {
    {"__save", save}, {"__load", load}, {"__tostring", to_string}, {0}};

static const Type trained_type = {.name = "dgca.Reservoir",
                                  .release = release_with_arena,
                                  .methods = methods,
                                  .metamethods = metamethods,
                                  .nature = IMMUTABLE};

void bind_trained(lua_State *L) { object_define(L, &trained_type); }
