// One step of a rule: survey, decide, wire.
#pragma once

#include "rule/memo.h"
#include "rule/overrule.h"

// A reusable workspace for any rules and graphs: start it zeroed. A rule's function may use the
// very stepper that called it.
typedef struct {
  Survey survey;
  Action *actions;
  size_t action_capacity;
  Memo memo;
  bool has_regrown;  // set by a history, for whoever wants to know
} Stepper;

// The rule must accept the graph. `inputs` is NULL, for zeros, or shape.inputs numbers for each
// node. `overrule` may be NULL.
Status stepper_step(Stepper *stepper, const Rule *rule, const Graph *graph, const double *inputs,
                    Overrule *overrule, uint32_t max_nodes, Step *step);

// A hash that isomorphic graphs share. It is free when the graph is the next to be stepped.
Status stepper_invariant(Stepper *stepper, const Rule *rule, const Graph *graph,
                         uint64_t *invariant);

void stepper_free(Stepper *stepper);  // it can be used again
