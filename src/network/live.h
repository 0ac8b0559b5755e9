// A network that lives on from call to call: it keeps its activity and what it has learned, also
// while its graph grows or is edited.
#pragma once

#include "network/activity.h"
#include "network/design.h"
#include "run/run.h"

// Start it zeroed, and do not move it.
typedef struct {
  Arena arena;
  Circuit circuit;
  NetworkActivity activity;
  Graph *graph;  // NULL if it was loaded from a file that has none
  Port ports[PORTS];
  bool against;
  // Where in a run its graph is: the step, and that moment's origins as they were then.
  uint32_t step, *origins;
} LiveNetwork;

// The blueprint's ports must be in its arena. `merged` is as for circuit_build, and `copies` as for
// activity_init; only one copy that is not merged can follow. With a flaw, it has no activity.
Status live_init(LiveNetwork *live, const Blueprint *blueprint, bool merged, size_t copies);
void live_free(LiveNetwork *live);

// Whether its activity is, on both sides of the latest step.
bool live_is_finite(const LiveNetwork *live);

// Its modulator's activity, or else `otherwise`.
static inline double live_modulation(const LiveNetwork *live, double otherwise) {
  const Port *modulator = &live->ports[MODULATOR];
  return modulator->count ? live->activity.now[modulator->nodes[0]] : otherwise;
}

// It must have plasticity, and be one copy.
void live_learn(LiveNetwork *live, double modulation);

// Notes that its graph is now that of a run's step.
Status live_place(LiveNetwork *live, const Run *run, uint32_t step);

typedef struct {
  const Design *design;  // the one that it was built with
  Random *random;
  bool copies_weights;  // a new edge starts from the edge that it copies, if there is one
} Following;

// These move it on to a run's last graph within max_nodes, or to an edit of its own graph, which
// then counts as a seed. A failure leaves it whole, at the last graph that it reached.
// O(nodes + edges log edges) for each step.
Status live_follow_run(LiveNetwork *live, const Following *following, Run *run);
Status live_follow_edits(LiveNetwork *live, const Following *following, const Graph *edited);
