#include "rule/rule.h"

#include <string.h>

typedef struct {
  Layer layers[MAX_LAYERS];
  uint32_t count, weights;
} Stack;

static void add_network(Stack *stack, Network network, uint32_t inputs, const HiddenLayers *hidden,
                        uint32_t outputs) {
  for (uint32_t i = 0; i <= hidden->count; i++) {
    uint32_t columns = i < hidden->count ? hidden->widths[i] : outputs;
    stack->layers[stack->count++] = (Layer){network, inputs + 1, columns, stack->weights};
    stack->weights += (inputs + 1) * columns;
    inputs = columns;
  }
}

Status rule_alloc(const RuleShape *shape, Rule **result) {
  static uint64_t last_serial;
  Stack stack = {0};
  if (shape->model == MODEL_V1) {
    add_network(&stack, NETWORK_STATE, 2 * shape->states, &(HiddenLayers){0}, shape->states + 2);
  } else if (shape->model == MODEL_V2) {
    uint32_t inputs = shape->feature_count * shape->states + shape->inputs;
    add_network(&stack, NETWORK_STATE, inputs, &shape->hidden[NETWORK_STATE], shape->states);
    add_network(&stack, NETWORK_ACTION, inputs, &shape->hidden[NETWORK_ACTION], ACTION_OUTPUTS);
  }
  Rule *rule = memory_alloc(1, sizeof *rule + (stack.weights + WEIGHT_PADDING) * sizeof(double));
  if (!rule) return STATUS_NO_MEMORY;
  *rule = (Rule){.shape = *shape,
                 .serial = ++last_serial,
                 .references = 1,
                 .weight_count = stack.weights,
                 .layer_count = stack.count};
  memcpy(rule->layers, stack.layers, sizeof stack.layers);
  memset(rule->weights + stack.weights, 0, WEIGHT_PADDING * sizeof(double));
  *result = rule;
  return STATUS_OK;
}

void rule_randomise(Rule *rule, Random *random) {
  for (size_t i = 0; i < rule->weight_count; i++) rule->weights[i] = 2 * random_uniform(random) - 1;
}

void rule_release(Rule *rule) {
  if (rule && --rule->references == 0) memory_free(rule);
}

static bool same_hidden(const HiddenLayers *a, const HiddenLayers *b) {
  return a->count == b->count && memcmp(a->widths, b->widths, a->count * sizeof *a->widths) == 0;
}

bool rule_same_shape(const RuleShape *a, const RuleShape *b) {
  return a->model == b->model && a->states == b->states && a->inputs == b->inputs &&
         a->sees_whole_graph == b->sees_whole_graph &&
         a->parent_takes_state == b->parent_takes_state && a->normalise == b->normalise &&
         a->sequential == b->sequential && a->feature_count == b->feature_count &&
         memcmp(a->features, b->features, a->feature_count * sizeof *a->features) == 0 &&
         same_hidden(&a->hidden[0], &b->hidden[0]) && same_hidden(&a->hidden[1], &b->hidden[1]);
}

Status rule_accepts(const Rule *rule, const Graph *graph) {
  for (uint32_t node = 0; node < graph->size; node++) {
    if (graph->states[node] < rule->shape.states) continue;
    return FAIL(STATUS_INVALID, "node %u is in state %d, but the rule has %u state%s", node + 1,
                graph->states[node] + 1, rule->shape.states, rule->shape.states == 1 ? "" : "s");
  }
  return STATUS_OK;
}
