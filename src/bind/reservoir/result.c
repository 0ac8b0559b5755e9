// A trial as the table that the reservoir analyzer returns. The engine works on classes of twin
// nodes; here each node gets its own numbers again.
#include <math.h>
#include <string.h>

#include "bind/network/series.h"
#include "bind/reservoir/reservoir.h"

// Pushes each node's value, given one for each class. NULL stands for zeros.
static void push_by_node(lua_State *L, const Trial *trial, uint32_t nodes, const double *values) {
  const uint32_t *classes = trial->circuit.quotient.classes;
  push_list(L, nodes, 0);
  for (uint32_t node = 0; node < nodes; node++)
    put_number(L, node, values ? values[classes[node]] : 0);
}

// Sets `readouts`, if there are several outputs. Fills `strongest` with each class's largest
// weight.
static void set_readouts(lua_State *L, const Trial *trial, const Task *task, uint32_t nodes,
                         double *strongest) {
  const Quotient *quotient = &trial->circuit.quotient;
  size_t outputs = task->shape.output_count, width = trial->circuit.network.width;
  double *shares = strongest + quotient->count;
  bool several = outputs > 1;
  if (several) push_list(L, outputs, 16 * (size_t)nodes);
  for (uint32_t k = 0; k < outputs; k++) {
    double size = task->scales[task->shape.input_count + k].size;
    for (uint32_t unit = 0; unit < quotient->count && trial->prediction; unit++) {
      shares[unit] = size * trial->readouts->weights[k * width + unit] / quotient->sizes[unit];
      if (k == 0 || fabs(shares[unit]) > fabs(strongest[unit])) strongest[unit] = shares[unit];
    }
    if (!several) continue;
    push_by_node(L, trial, nodes, trial->prediction ? shares : NULL);
    lua_rawseti(L, -2, k + 1);
  }
  if (several) lua_setfield(L, -2, "readouts");
}

// Eq. 10.8. Scales `readout` in place.
static void set_feedback(lua_State *L, const Trial *trial, uint32_t nodes, double *readout) {
  uint32_t units = trial->circuit.flaw ? 0 : trial->circuit.quotient.count;
  double largest = 0;
  for (uint32_t unit = 0; unit < units; unit++) largest = fmax(largest, fabs(readout[unit]));
  for (uint32_t unit = 0; unit < units && largest > 0; unit++) readout[unit] /= largest;
  lua_createtable(L, 2, 0);
  push_by_node(L, trial, nodes, trial->circuit.flaw ? NULL : readout);
  lua_rawseti(L, -2, 1);
  lua_pushnumber(L, fmin(trial->mse, 1));
  lua_rawseti(L, -2, 2);
  lua_setfield(L, -2, "feedback");
}

static void set_trace(lua_State *L, const Trial *trial, uint32_t nodes, size_t steps) {
  push_list(L, nodes, 16 * steps);
  for (uint32_t node = 0; node < nodes; node++) {
    uint32_t unit = trial->circuit.quotient.classes[node];
    push_list(L, steps, 0);
    for (size_t t = 1; t <= steps; t++) {
      lua_pushnumber(L, recording_row(&trial->recording, t)[unit]);
      lua_rawseti(L, -2, (lua_Integer)t);
    }
    lua_rawseti(L, -2, node + 1);
  }
  lua_setfield(L, -2, "trace");
}

static void set_prediction(lua_State *L, const Trial *trial, const Protocol *protocol) {
  const Task *task = protocol->task;
  size_t width = task->shape.output_count, first = task_start(&task->shape, protocol->scored);
  size_t steps = task_start(&task->shape, protocol->scored + 1) - first;
  set_series(L, "prediction", trial->prediction, steps, width);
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

void push_trial_result(lua_State *L, const Trial *trial, const Protocol *protocol, uint32_t nodes) {
  const TaskShape *shape = &protocol->task->shape;
  const double *means = trial->prediction ? trial->moments : NULL;
  double *readout = push_scratch(L, 2 * (size_t)trial->circuit.quotient.count, sizeof *readout);
  lua_createtable(L, 0, 16);
  set_circuit_fields(L, &trial->circuit);
  set_errors(L, trial, shape->stretches[protocol->scored]);
  set_readouts(L, trial, protocol->task, nodes, readout);
  const double *lists[] = {readout, means, means ? means + trial->circuit.network.width : NULL};
  for (size_t i = 0; i < COUNT_OF(lists); i++) {
    push_by_node(L, trial, nodes, means ? lists[i] : NULL);
    lua_setfield(L, -2, NAMES("readout", "mean", "variance")[i]);
  }
  set_feedback(L, trial, nodes, readout);
  if (!trial->prediction) return;
  set_prediction(L, trial, protocol);
  if (protocol->traced) set_trace(L, trial, nodes, task_start(shape, protocol->scored + 1));
}
