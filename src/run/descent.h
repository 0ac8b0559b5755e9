// Which node of one graph each node of a later graph is, or is a child of.
#pragma once

#include "run/history.h"

typedef struct {
  uint32_t source;  // NO_NODE for a node that an edit added
  bool is_child;
} Descent;

// For the graph at `step`, with any edits, from the one before. `actions` is as history_actions
// gives it, or NULL if the rule gave the graph itself.
Status descent_of_step(History *history, uint32_t step, Descent *nodes, const Action **actions);

// For a moment's replaced graph, from an `earlier` graph of that moment, whose origins were
// `earlier_origins`: NULL if it was the grown one.
Status descent_of_replacement(const Moment *moment, const Graph *earlier,
                              const uint32_t *earlier_origins, Descent *nodes);

// For a graph that came from `original` through any chain of edits.
Status descent_of_edits(const Graph *edited, const Graph *original, Descent *nodes);
