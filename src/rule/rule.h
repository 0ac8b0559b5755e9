// A rule: its shape and its weights. Immutable and shared by reference count.
#pragma once

#include "core/limits.h"
#include "core/random.h"
#include "rule/wiring.h"

typedef enum { MODEL_V1, MODEL_V2, MODEL_FUNCTION } Model;
typedef enum {
  FEATURE_OUT,
  FEATURE_IN,
  FEATURE_OUT2,
  FEATURE_IN2,
  FEATURE_SELF,
  FEATURE_KINDS
} Feature;
typedef enum { NETWORK_STATE, NETWORK_ACTION } Network;  // v1's only network counts as the first

enum { ACTION_OUTPUTS = 15, MAX_LAYERS = 2 * (MAX_HIDDEN_LAYERS + 1) };

typedef struct {
  uint32_t count, widths[MAX_HIDDEN_LAYERS];
} HiddenLayers;

// What does not apply is zero, so shapes are compared as bytes. Remembered rules hold those bytes.
typedef struct {
  Model model;
  uint32_t states, inputs;
  uint32_t normalise : 1, sequential : 1;     // v2, as are the features and the hidden layers
  uint32_t parent_takes_state : 1;            // v1
  uint32_t sees_whole_graph : 1, spare : 28;  // a function
  uint32_t feature_count;
  Feature features[FEATURE_KINDS];
  HiddenLayers hidden[2];  // by Network
} RuleShape;

// A row-major matrix within the weights: a row for each input, then the bias row.
typedef struct {
  Network network;
  uint32_t rows, columns, offset;
} Layer;

typedef struct Rule Rule;

// The outcome of a step. Release it with SCOPED_STEP, even after a failure.
typedef struct {
  Graph *graph;  // may be NULL if `size` is over the limit
  uint32_t size;
  const Action *actions;  // what each old node did; valid until the stepper is used again
  uint32_t *sources;      // or, if the rule gave the graph itself: each node's old one, or NO_NODE
  bool repeatable;        // no inputs and no chance of the rule's own played a part
  bool overruled;
} Step;

static inline void step_release(Step *step) {
  graph_release(step->graph);
  memory_free(step->sources);
}
#define SCOPED_STEP SCOPED_BY(step_release) Step

// Writes an action for every node, or else the step's graph and sources. It may clear `repeatable`.
typedef Status (*RuleFunction)(const Rule *rule, const Graph *graph, const double *inputs,
                               Action *actions, Step *step);

// A number that changes when anything that the function can read does.
typedef Status (*RuleSurroundings)(const Rule *rule, uint64_t *digest);

struct Rule {
  RuleShape shape;
  RuleFunction function;  // MODEL_FUNCTION, with its `context`
  RuleSurroundings surroundings;
  void *context;
  uint64_t serial;  // unique in this process
  bool was_asked;   // a memo may hold some of its decisions
  size_t references, weight_count;
  uint32_t layer_count;
  Layer layers[MAX_LAYERS];
  double weights[];  // followed by WEIGHT_PADDING zeros, so that whole vectors can be read
};

enum { WEIGHT_PADDING = 8 };

// A rule whose weights, or function, the caller writes before anyone else holds it.
Status rule_alloc(const RuleShape *shape, Rule **result);
void rule_randomise(Rule *rule, Random *random);  // uniform in [-1, 1]

void rule_release(Rule *rule);  // accepts NULL

bool rule_same_shape(const RuleShape *a, const RuleShape *b);

// What a v1 node in state `old` does, given its fate and its best-scoring state.
static inline Action v1_action(const RuleShape *shape, Fate fate, uint8_t old, uint8_t best) {
  bool child_takes_state = fate == FATE_DIVIDE && !shape->parent_takes_state;
  return (Action){.fate = fate,
                  .state = child_takes_state ? old : best,
                  .child_state = child_takes_state ? best : old,
                  .from_old = LINK_EQUIVALENT,
                  .to_old = LINK_EQUIVALENT};
}

static inline bool rule_sees_walks(const RuleShape *shape) {
  for (uint32_t i = 0; i < shape->feature_count; i++) {
    if (shape->features[i] == FEATURE_IN2 || shape->features[i] == FEATURE_OUT2) return true;
  }
  return false;
}

// Brings `digest` up to date, and clears `same` if that changes it.
static inline Status rule_look_around(const Rule *rule, uint64_t *digest, bool *same) {
  uint64_t before = *digest;
  if (rule->surroundings) TRY(rule->surroundings(rule, digest));
  *same &= *digest == before;
  return STATUS_OK;
}

// Fails if the graph has a state that the rule lacks.
Status rule_accepts(const Rule *rule, const Graph *graph);
