// A trial as the table that the reservoir analyzer returns. The engine works on classes of twin
// nodes; here each node gets its own numbers again.
#include <math.h>
#include <string.h>

#include "bind/reservoir/reservoir.h"

// Pushes each node's value, given one for each unit; or zeros if no readout was fitted.
static void push_by_node(lua_State *L, const Trial *trial, uint32_t nodes, const double *values) {
  push_list(L, nodes, 0);
  for (uint32_t node = 0; node < nodes; node++)
    put_number(L, node, trial->prediction && values ? values[trial->circuit.units[node]] : 0);
}

// Sets `readouts`, if there are several outputs. Fills `strongest` with each unit's largest weight.
static void set_readouts(lua_State *L, const Trial *trial, uint32_t nodes, double *strongest) {
  const NeuralNetwork *network = &trial->circuit.network;
  const TaskShape *shape = &trial->task->shape;
  double *shares = strongest + network->links.size;
  bool several = shape->output_count > 1;
  if (several) push_list(L, shape->output_count, 16 * (size_t)nodes);
  for (uint32_t k = 0; k < shape->output_count; k++) {
    double size = trial->task->scales[shape->input_count + k].size;
    for (uint32_t unit = 0; unit < network->links.size && trial->prediction; unit++) {
      uint32_t copies = trial->circuit.copies_read[unit];
      shares[unit] =
          copies ? size * trial->readouts->weights[k * network->width + unit] / copies : 0;
      if (k == 0 || fabs(shares[unit]) > fabs(strongest[unit])) strongest[unit] = shares[unit];
    }
    if (!several) continue;
    push_by_node(L, trial, nodes, shares);
    lua_rawseti(L, -2, k + 1);
  }
  if (several) lua_setfield(L, -2, "readouts");
}

// Eq. 10.8. Scales `readout` in place.
static void set_feedback(lua_State *L, const Trial *trial, uint32_t nodes, double *readout) {
  uint32_t units = trial->circuit.flaw ? 0 : trial->circuit.network.links.size;
  double largest = 0;
  for (uint32_t unit = 0; unit < units; unit++) largest = fmax(largest, fabs(readout[unit]));
  for (uint32_t unit = 0; unit < units && largest > 0; unit++) readout[unit] /= largest;
  lua_createtable(L, 2, 0);
  push_by_node(L, trial, nodes, trial->circuit.flaw ? NULL : readout);
  lua_rawseti(L, -2, 1);
  put_number(L, 1, fmin(trial->mse, 1));
  lua_setfield(L, -2, "feedback");
}

static void set_trace(lua_State *L, const Trial *trial, uint32_t nodes, size_t steps) {
  push_list(L, nodes, 16 * steps);
  for (uint32_t node = 0; node < nodes; node++) {
    uint32_t unit = trial->circuit.units[node];
    push_list(L, steps, 0);
    for (size_t t = 0; t < steps; t++)
      put_number(L, t, recording_row(&trial->recording, t + 1)[unit]);
    lua_rawseti(L, -2, node + 1);
  }
  lua_setfield(L, -2, "trace");
}

static void set_prediction(lua_State *L, const Trial *trial) {
  const Task *task = trial->task;
  size_t width = task->shape.output_count, first = task_start(&task->shape, trial->scored);
  size_t steps = task_start(&task->shape, trial->scored + 1) - first;
  push_series(L, trial->prediction, steps, width);
  lua_setfield(L, -2, "prediction");
  double *targets = push_scratch(L, steps, width * sizeof *targets);
  memcpy(targets, task->targets + first * width, steps * width * sizeof *targets);
  scales_undo(task->scales + task->shape.input_count, width, targets, steps);
  push_series(L, targets, steps, width);
  lua_setfield(L, -3, "target");
  lua_pop(L, 1);
}

static void set_errors(lua_State *L, const Trial *trial, size_t stretches) {
  set_number(L, "mse", trial->mse);
  set_number(L, "nrmse", trial->nrmse);
  set_number(L, "log_error", trial->log_error);
  set_number(L, "train_mse", trial->train_mse);
  push_list(L, stretches, 0);
  for (size_t i = 0; i < stretches; i++)
    put_number(L, i, trial->errors ? trial->errors[i] : INFINITY);
  lua_setfield(L, -2, "errors");
}

void push_trial_result(lua_State *L, const Trial *trial, uint32_t nodes) {
  const TaskShape *shape = &trial->task->shape;
  const double *means = trial->moments;
  double *readout = push_scratch(L, 2 * (size_t)trial->circuit.network.links.size, sizeof *readout);
  lua_createtable(L, 0, 16);
  set_circuit_fields(L, &trial->circuit);
  set_errors(L, trial, shape->stretches[trial->scored]);
  set_readouts(L, trial, nodes, readout);
  const double *lists[] = {readout, means, means ? means + trial->circuit.network.width : NULL};
  for (size_t i = 0; i < COUNT_OF(lists); i++) {
    push_by_node(L, trial, nodes, lists[i]);
    lua_setfield(L, -2, NAMES("readout", "mean", "variance")[i]);
  }
  set_feedback(L, trial, nodes, readout);
  if (!trial->prediction) return;
  set_prediction(L, trial);
  if (trial->traced) set_trace(L, trial, nodes, task_start(shape, trial->scored + 1));
}
