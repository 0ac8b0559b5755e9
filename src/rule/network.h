// Nodes' decisions, from their neighbourhoods through the rule's network.
#pragma once

#include "rule/survey.h"

// Sequential timing needs only one of v2's networks at a time.
typedef enum { ASK_STATE = 1, ASK_ACTION = 2, ASK_BOTH = 3 } Parts;

// Neighbourhoods by node, as a survey has them, and which of them to decide for.
typedef struct {
  Packing packing;
  const uint64_t *keys;
  const uint8_t *states;
  const double *inputs;   // or NULL for zeros
  const uint32_t *nodes;  // or NULL for each in turn
  uint32_t first, end;    // the places in that list
  Parts parts;
} Question;

static inline Question survey_question(const Survey *survey, Parts parts) {
  return (Question){survey->packing, survey->keys, survey->graph->states,
                    .end = survey->graph->size, .parts = parts};
}

enum { NODE_LANES = 8 };  // how many nodes cost no more than one

// Reusable: start it zeroed, and free its numbers.
typedef struct {
  double *numbers;
  size_t capacity;
} Workspace;

// Writes an action for each node asked about. The same on every machine: each sum is taken in the
// order of the weights, without fused multiply-adds.
Status network_decide(Workspace *workspace, const Rule *rule, const Question *question,
                      Action *actions);

enum { MAX_VALUES = FEATURE_KINDS * MAX_STATES + MAX_INPUTS + WEIGHT_PADDING };

// How a decision was reached: what the first layers read, and what the last ones gave.
typedef struct {
  double values[MAX_VALUES], scores[2][MAX_VALUES];  // the scores are by Network
} Working;

// The same decision without a graph, and with zeros for inputs. `counts` has a number for each
// state, for each Feature before FEATURE_SELF; those that the rule does not use are not read.
Action network_decide_counts(const Rule *rule, uint8_t state, const double *counts,
                             Working *working);
