#include "rule/rule.h"

#include <string.h>

static void add_network(Rule *rule, Network network, uint32_t inputs, uint32_t outputs) {
  const HiddenLayers *hidden = &rule->shape.hidden[network];
  for (uint32_t i = 0; i <= hidden->count; i++) {
    uint32_t columns = i < hidden->count ? hidden->widths[i] : outputs;
    rule->layers[rule->layer_count++] = (Layer){network, inputs + 1, columns, rule->weight_count};
    rule->weight_count += (size_t)(inputs + 1) * columns;
    inputs = columns;
  }
}

Status rule_alloc(const RuleShape *shape, Rule **result) {
  static uint64_t last_serial;
  Rule head = {.shape = *shape, .serial = ++last_serial, .references = 1};
  if (shape->model == MODEL_V1) {
    add_network(&head, NETWORK_STATE, 2 * shape->states, shape->states + 2);
  } else if (shape->model == MODEL_V2) {
    uint32_t inputs = shape->feature_count * shape->states + shape->inputs;
    add_network(&head, NETWORK_STATE, inputs, shape->states);
    add_network(&head, NETWORK_ACTION, inputs, ACTION_OUTPUTS);
  }
  Rule *rule = memory_alloc(1, sizeof head + (head.weight_count + WEIGHT_PADDING) * sizeof(double));
  if (!rule) return STATUS_NO_MEMORY;
  *rule = head;
  memset(rule->weights + rule->weight_count, 0, WEIGHT_PADDING * sizeof(double));
  *result = rule;
  return STATUS_OK;
}

void rule_randomise(Rule *rule, Random *random) {
  for (size_t i = 0; i < rule->weight_count; i++) rule->weights[i] = 2 * random_uniform(random) - 1;
}

void rule_release(Rule *rule) {
  if (rule && --rule->references == 0) memory_free(rule);
}

bool rule_same_shape(const RuleShape *a, const RuleShape *b) {
  return memcmp(a, b, sizeof *a) == 0;
}

Status rule_accepts(const Rule *rule, const Graph *graph) {
  for (uint32_t node = 0; node < graph->size; node++) {
    if (graph->states[node] < rule->shape.states) continue;
    return FAIL(STATUS_INVALID, "node %u is in state %d, but the rule has %u state%s", node + 1,
                graph->states[node] + 1, rule->shape.states, rule->shape.states == 1 ? "" : "s");
  }
  return STATUS_OK;
}
