// A graph's equitable quotient, which a neural rule can step without the graph. Nodes that colour
// refinement cannot tell apart make the same choices, and their survivors and their children are
// again such classes.
#pragma once

#include "core/arena.h"
#include "graph/partition.h"
#include "rule/rule.h"

// Start it zeroed, and release it with arena_free.
typedef struct {
  Arena arena;
  Multigraph table;  // a class lists the edges that one node of each class has with all of it
  double *sizes;
} Classes;

// The classes to which one class's survivors and children belong, or NO_NODE.
typedef struct {
  uint32_t survivors, children;
} Heirs;

// `labels` gets each node's class.
Status classes_of_graph(Classes *classes, const Graph *graph, uint32_t *labels);

// Adds to `counts` what a node of each class sees, as network_decide_counts takes it.
void classes_count_neighbours(const Multigraph *table, const RuleShape *shape, double *counts);

// Writes the classes after a step to `next`, in an order that the numbering of `classes` does not
// affect, and the heirs of each old class. The rule is neural. O(bundles log² classes).
Status classes_step(const Classes *classes, const Rule *rule, Classes *next, Heirs *heirs);

// Whether every degree is small enough for a network to read it exactly.
bool classes_are_exact(const Classes *classes);

bool classes_same_table(const Classes *a, const Classes *b);  // their sizes may differ

#define SCOPED_CLASSES SCOPED_BY(arena_free) Classes
