// The shape, then the weights.
#include "rule/contents.h"

#include <math.h>
#include <string.h>

_Static_assert(sizeof(RuleShape) == 112, "remembered rules have shapes of this form");

void rule_write(const void *object, Sink sink) {
  const Rule *rule = object;
  sink_put(sink, &rule->shape, sizeof rule->shape);
  sink_put(sink, rule->weights, rule->weight_count * sizeof *rule->weights);
}

static bool is_sound(const RuleShape *shape) {
  if (shape->states < 1 || shape->states > MAX_STATES) return false;
  RuleShape v1 = {MODEL_V1, shape->states, .parent_takes_state = shape->parent_takes_state};
  if (shape->model != MODEL_V2) return rule_same_shape(shape, &v1);
  for (const HiddenLayers *hidden = shape->hidden; hidden < shape->hidden + 2; hidden++) {
    if (hidden->count > MAX_HIDDEN_LAYERS) return false;
    for (uint32_t i = 0; i < hidden->count; i++) {
      if (hidden->widths[i] < 1 || hidden->widths[i] > MAX_LAYER_WIDTH) return false;
    }
  }
  for (size_t i = 0; i < FEATURE_KINDS; i++) {
    if (shape->features[i] >= FEATURE_KINDS) return false;
  }
  return shape->feature_count >= 1 && shape->feature_count <= FEATURE_KINDS &&
         shape->inputs <= MAX_INPUTS && !shape->sees_whole_graph;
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
  RuleShape shape;
  if (size < sizeof shape || !is_sound(memcpy(&shape, bytes, sizeof shape))) return damaged();
  Rule *rule;
  TRY(rule_alloc(&shape, &rule));
  *result = rule;
  return rule_read_weights(rule, bytes + sizeof shape, size - sizeof shape);
}
