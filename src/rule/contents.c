// The shape as a short list of numbers, then the weights.
#include "rule/contents.h"

#include <math.h>
#include <string.h>

enum { MODEL, STATES, INPUTS, SWITCHES, FEATURES, HIDDEN = FEATURES + 1 + FEATURE_KINDS };
enum { PER_NETWORK = 1 + MAX_HIDDEN_LAYERS, SHAPE_NUMBERS = HIDDEN + 2 * PER_NETWORK };

void rule_write(const void *object, Sink sink) {
  const Rule *rule = object;
  const RuleShape *shape = &rule->shape;
  uint32_t numbers[SHAPE_NUMBERS] = {shape->model, shape->states, shape->inputs,
                                     shape->normalise | shape->sequential << 1 |
                                         shape->parent_takes_state << 2 |
                                         shape->sees_whole_graph << 3,
                                     shape->feature_count};
  for (uint32_t i = 0; i < shape->feature_count; i++)
    numbers[FEATURES + 1 + i] = shape->features[i];
  for (size_t network = 0; network < 2; network++) {
    const HiddenLayers *hidden = &shape->hidden[network];
    memcpy(numbers + HIDDEN + network * PER_NETWORK, hidden,
           (1 + hidden->count) * sizeof(uint32_t));
  }
  sink_put(sink, numbers, sizeof numbers);
  sink_put(sink, rule->weights, rule->weight_count * sizeof *rule->weights);
}

static bool are_within(const uint32_t *numbers, size_t count, uint32_t least, uint32_t most) {
  for (size_t i = 0; i < count; i++) {
    if (numbers[i] < least || numbers[i] > most) return false;
  }
  return true;
}

static bool read_shape(const uint32_t *numbers, RuleShape *shape) {
  *shape = (RuleShape){.model = (Model)numbers[MODEL],
                       .states = numbers[STATES],
                       .inputs = numbers[INPUTS],
                       .normalise = numbers[SWITCHES] & 1,
                       .sequential = numbers[SWITCHES] & 2,
                       .parent_takes_state = numbers[SWITCHES] & 4,
                       .feature_count = numbers[FEATURES]};
  memcpy(shape->hidden, numbers + HIDDEN, sizeof shape->hidden);
  for (size_t i = 0; i < FEATURE_KINDS; i++)
    shape->features[i] = (Feature)numbers[FEATURES + 1 + i];
  for (const HiddenLayers *hidden = shape->hidden; hidden < shape->hidden + 2; hidden++) {
    if (hidden->count > MAX_HIDDEN_LAYERS) return false;
    if (!are_within(hidden->widths, hidden->count, 1, MAX_LAYER_WIDTH)) return false;
  }
  if (!are_within(numbers + STATES, 1, 1, MAX_STATES)) return false;
  if (numbers[MODEL] == MODEL_V1)
    return are_within(numbers + FEATURES, SHAPE_NUMBERS - FEATURES, 0, 0) && !shape->inputs &&
           !shape->normalise && !shape->sequential;
  return numbers[MODEL] == MODEL_V2 && shape->inputs <= MAX_INPUTS &&
         are_within(numbers + FEATURES, 1, 1, FEATURE_KINDS) &&
         are_within(numbers + FEATURES + 1, FEATURE_KINDS, 0, FEATURE_KINDS - 1);
}

static Status damaged(void) { return FAIL(STATUS_INVALID, "packed data is damaged"); }

Status rule_read_weights(Rule *rule, const char *bytes, size_t size) {
  if (size != rule->weight_count * sizeof *rule->weights) return damaged();
  memcpy(rule->weights, bytes, size);
  int sound = 1;
  for (size_t i = 0; i < rule->weight_count; i++) sound &= fabs(rule->weights[i]) <= MAX_WEIGHT;
  return sound ? STATUS_OK : damaged();
}

Status rule_rebuild(const char *bytes, size_t size, void **result) {
  uint32_t numbers[SHAPE_NUMBERS];
  RuleShape shape;
  if (size < sizeof numbers || !read_shape(memcpy(numbers, bytes, sizeof numbers), &shape))
    return damaged();
  Rule *rule;
  TRY(rule_alloc(&shape, &rule));
  *result = rule;
  return rule_read_weights(rule, bytes + sizeof numbers, size - sizeof numbers);
}
