// The graphs of a run, step by step. Only what cannot be worked out again is always kept: the seed,
// replaced graphs, and the actions of steps that the rule alone did not decide.
// Other graphs are kept while they fit a budget, and grown again when asked for.
#pragma once

#include "graph/patch.h"
#include "rule/step.h"

typedef struct {
  Graph *graph;       // NULL when not kept
  Action *actions;    // what the previous step's nodes did, if that must be kept
  GraphPatch *patch;  // in place of actions, if the rule gave the graph itself
  uint32_t *origins;  // for a replaced graph: each node's number in the grown one, or NO_NODE
  uint32_t size;
  uint32_t next_kept;  // a queue of the graphs that may be dropped, whose head is moment 0
  bool forced;         // inputs or chance played a part in the actions
} Moment;

typedef struct {
  Stepper *stepper;  // borrowed
  Rule *rule;
  Graph *seed;  // as first given, even if since replaced
  Moment *moments;
  uint32_t steps;  // the last moment's index
  size_t capacity;
  uint32_t smallest, largest;  // of the sizes before the last moment's, which may yet be replaced
  uint32_t last_kept;
  size_t kept_bytes, budget;
} History;

Status history_init(History *history, Stepper *stepper, const Rule *rule, const Graph *seed);
void history_free(History *history);

Status history_append(History *history, const Step *step);

// Adds moments that the rule alone leads to, known by their sizes. `graph` is NULL, or that of
// `step`.
Status history_leap(History *history, const uint32_t *sizes, uint32_t count, const Graph *graph,
                    uint32_t step);

// Puts `graph` in place of the last moment's. origins[i] is node i's number in that one, or
// NO_NODE.
Status history_replace(History *history, const Graph *graph, const uint32_t *origins);

// A new reference to the graph at a step.
Status history_graph(History *history, uint32_t step, Graph **graph);

// What the nodes of the graph before `step` did; a failure if it has a patch. Valid until the
// stepper is used again.
Status history_actions(History *history, uint32_t step, const Action **actions);

// For each node of the graph that `step` grew, before any edit: the node that it is or is a child
// of, or NO_NODE. The caller frees them. `actions` is as above, or NULL if the step has a patch.
Status history_sources(History *history, uint32_t step, uint32_t **sources, uint32_t *count,
                       const Action **actions);

// Drops the graphs that can be grown again, but for the latest.
void history_trim(History *history);
