#include "network/live.h"

#include <math.h>
#include <string.h>

#include "core/interrupt.h"
#include "network/kernels.h"
#include "run/descent.h"

Status live_init(LiveNetwork *live, const Blueprint *blueprint, bool merged, size_t copies) {
  live->graph = graph_retain(blueprint->graph);
  live->against = blueprint->design->against;
  memcpy(live->ports, blueprint->ports, sizeof live->ports);
  TRY(circuit_build(&live->arena, &live->circuit, blueprint, merged));
  if (live->circuit.flaw) return STATUS_OK;
  return activity_init(&live->arena, &live->activity, &live->circuit.network, copies);
}

void live_free(LiveNetwork *live) {
  arena_free(&live->arena);
  graph_release(live->graph);
}

bool live_is_finite(const LiveNetwork *live) {
  int flaws = 0;
  for (size_t unit = 0; unit < live->circuit.network.links.size; unit++)
    flaws |= !isfinite(live->activity.now[unit]) | !isfinite(live->activity.before[unit]);
  return !flaws;
}

void live_learn(LiveNetwork *live, double modulation) {
  kernels()->learn(&live->circuit.network, modulation, live->activity.before, live->activity.now);
}

Status live_place(LiveNetwork *live, const Run *run, uint32_t step) {
  const Moment *moment = &run->history.moments[step];
  live->step = step;
  if (!moment->origins) return STATUS_OK;
  TRY(TAKE(&live->arena, live->origins, moment->size));
  memcpy(live->origins, moment->origins, moment->size * sizeof *live->origins);
  return STATUS_OK;
}

// One change of graph.
typedef struct {
  const Following *following;
  const Graph *graph;
  Descent *nodes;
  const Action *actions;  // NULL unless the change is a step that has them
} Change;

// Gives the ports their nodes' new numbers. One that is gone has NO_NODE, which is a flaw.
static Status move_ports(Arena *arena, const LiveNetwork *old, const Change *change, Port *moved) {
  SCOPED uint32_t *places = NULL;
  TRY(ALLOCATE(places, old->graph->size));
  memset(places, 0xff, old->graph->size * sizeof *places);
  for (uint32_t node = 0; node < change->graph->size; node++) {
    Descent descent = change->nodes[node];
    if (descent.source != NO_NODE && !descent.is_child) places[descent.source] = node;
  }
  for (const Port *port = old->ports; port != old->ports + PORTS; port++, moved++) {
    if (!port->nodes) continue;
    moved->count = port->count;
    TRY(TAKE(arena, moved->nodes, port->count));
    for (size_t i = 0; i < port->count; i++) moved->nodes[i] = places[port->nodes[i]];
  }
  return STATUS_OK;
}

// What goes by state follows the node's new state. The rest is its own.
static void keep_nodes(LiveNetwork *live, const LiveNetwork *old, const Change *change) {
  const Design *design = change->following->design;
  NeuralNetwork *network = &live->circuit.network;
  for (uint32_t node = 0; node < change->graph->size; node++) {
    uint32_t source = change->nodes[node].source;
    if (source == NO_NODE || change->nodes[node].is_child) continue;
    live->activity.now[node] = old->activity.now[source];
    live->activity.before[node] = old->activity.before[source];
    for (size_t trait = BIAS; trait < INPUT_WEIGHTS + network->input_count; trait++) {
      if ((trait == BIAS ? design->bias : design->inputs).source == BY_STATE) continue;
      network->traits[trait * network->width + node] =
          network_trait(&old->circuit.network, trait)[source];
    }
  }
}

// How an edge of a child came from its parent's.
static Link link_between(const Change *change, Descent from, Descent to) {
  if (!change->actions) return LINK_EQUIVALENT;
  if (!from.is_child) return change->actions[to.source].from_old;
  return to.is_child ? change->actions[from.source].to_new : change->actions[from.source].to_old;
}

// The old entry that a new one is, or starts from; or NO_NODE.
static uint32_t old_entry(const LiveNetwork *old, const Change *change, Descent row,
                          Descent column) {
  const Sparse *links = &old->circuit.network.links;
  if (row.source == NO_NODE || column.source == NO_NODE) return NO_NODE;
  if (!row.is_child && !column.is_child) return sparse_find(links, row.source, column.source);
  Link link = old->against ? link_between(change, row, column) : link_between(change, column, row);
  if (!change->following->copies_weights || link == LINK_SELF) return NO_NODE;
  if (link == LINK_REVERSED) return sparse_find(links, column.source, row.source);
  return sparse_find(links, row.source, column.source);
}

static void keep_edges(LiveNetwork *live, const LiveNetwork *old, const Change *change) {
  const NeuralNetwork *network = &live->circuit.network, *earlier = &old->circuit.network;
  const Sparse *links = &network->links;
  for (uint32_t row = 0, entry = 0; row < links->size; row++) {
    for (; entry < links->starts[row + 1]; entry++) {
      uint32_t kept =
          old_entry(old, change, change->nodes[row], change->nodes[links->columns[entry]]);
      if (kept == NO_NODE) continue;
      *network_weight(network, entry) = *network_weight(earlier, kept);
      for (Coefficient k = 0; network->plasticity && k < COEFFICIENTS; k++) {
        if (change->following->design->plasticity[k].source == BY_STATE) continue;
        *network_coefficient(network, k, entry) = *network_coefficient(earlier, k, kept);
      }
    }
  }
}

static bool has_heir(const Change *change) {
  for (uint32_t node = 0; node < change->graph->size; node++) {
    if (change->nodes[node].source != NO_NODE) return true;
  }
  return change->graph->size == 0;
}

// Without a `run`, the new graph counts as a seed.
static Status undergo(LiveNetwork *live, const Change *change, const Run *run, uint32_t step) {
  if (!has_heir(change)) {
    return FAIL(STATUS_INVALID,
                "that graph is no edit of the network's: to follow growth, give the run, and "
                "give run:replace the origins of a graph made afresh");
  }
  SCOPED_BY(live_free) LiveNetwork next = {0};
  Blueprint blueprint = {change->following->design, change->graph,
                         .random = change->following->random, .earlier = &live->circuit};
  TRY(move_ports(&next.arena, live, change, blueprint.ports));
  TRY(live_init(&next, &blueprint, false, 1));
  if (next.circuit.flaw)
    return FAIL(STATUS_INVALID, "the network cannot follow: %s", flaw_reason(next.circuit.flaw));
  keep_nodes(&next, live, change);
  keep_edges(&next, live, change);
  if (run) TRY(live_place(&next, run, step));
  LiveNetwork old = *live;
  *live = next;
  next = old;  // to be freed
  live->activity.network = &live->circuit.network;
  return STATUS_OK;
}

// To the graph that the run has at its own step, or at the next.
static Status follow_moment(LiveNetwork *live, const Following *following, Run *run,
                            uint32_t step) {
  SCOPED_GRAPH *graph = NULL;
  SCOPED Descent *nodes = NULL;
  TRY(history_graph(&run->history, step, &graph));
  TRY(ALLOCATE(nodes, graph->size));
  Change change = {following, graph, nodes, NULL};
  if (step > live->step) {
    TRY(descent_of_step(&run->history, step, nodes, &change.actions));
  } else {
    TRY(descent_of_replacement(&run->history.moments[step], live->graph, live->origins, nodes));
  }
  return undergo(live, &change, run, step);
}

// Whether its own step's graph has been replaced since it was there. Fails if it was never there.
static Status is_outdated(LiveNetwork *live, Run *run, bool *outdated) {
  History *history = &run->history;
  bool belongs = live->step <= history->steps;
  const uint32_t *origins = belongs ? history->moments[live->step].origins : NULL;
  SCOPED_GRAPH *graph = NULL;
  if (belongs) TRY(history_graph(history, live->step, &graph));
  bool same = belongs && graph_equal(graph, live->graph);
  if (!origins) {
    belongs = same && !live->origins;
  } else if (live->origins) {
    same = same && memcmp(origins, live->origins, graph->size * sizeof *origins) == 0;
  } else {
    same = false;
    belongs = live->step > 0 || graph_equal(history->seed, live->graph);
  }
  *outdated = !same;
  if (belongs && same) {  // after a load, only the run's own graph knows its nodes through edits
    graph_release(live->graph);
    live->graph = graph_retain(graph);
  }
  if (belongs) return STATUS_OK;
  return FAIL(STATUS_INVALID,
              "the network's graph is not this run's at step %u: make the network from the run",
              live->step);
}

Status live_follow_run(LiveNetwork *live, const Following *following, Run *run) {
  bool outdated;
  TRY(is_outdated(live, run, &outdated));
  uint32_t last = run_final_step(run);
  for (uint32_t step = outdated ? live->step : live->step + 1; step <= last; step++) {
    TRY(interrupt_check());
    TRY(follow_moment(live, following, run, step));
  }
  return STATUS_OK;
}

Status live_follow_edits(LiveNetwork *live, const Following *following, const Graph *edited) {
  SCOPED Descent *nodes = NULL;
  TRY(ALLOCATE(nodes, edited->size));
  TRY(descent_of_edits(edited, live->graph, nodes));
  return undergo(live, &(Change){following, edited, nodes, NULL}, NULL, 0);
}
