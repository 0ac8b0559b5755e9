#include "run/scout.h"

#include <string.h>

#include "core/interrupt.h"

enum { MOST_STEPS = 1024, MOST_NODES = 1024 };

typedef struct {
  Graph *graph;
  uint32_t size;                 // of the graph that it stands for
  uint32_t weights[MOST_NODES];  // 0 for a node that a twin now stands for
  uint32_t sizes[MOST_STEPS], steps;
  uint64_t invariants[MOST_STEPS];
} Scout;

static uint64_t hash_node(const Graph *graph, uint32_t node) {
  uint64_t hash = graph->states[node];
  FOR_EACH_SPAN (span, graph, node)
    hash = (hash ^ hash >> 32) * 31 + span->edges[OUT] * 0xbf58476d1ce4e5b9 +
           span->edges[IN] * 0x94d049bb133111eb;
  return (hash ^ hash >> 32) * 0x9e3779b97f4a7c15;
}

static bool are_twins(const Graph *graph, uint32_t a, uint32_t b) {
  return graph->states[a] == graph->states[b] && graph_same_row(graph, a, graph, b);
}

// Returns how many nodes keep a weight. A twin that is missed costs only time.
static uint32_t merge_twins(Scout *scout) {
  const Graph *graph = scout->graph;
  uint16_t table[4 * MOST_NODES];  // nodes, from 1
  uint32_t bits = 34 - (uint32_t)__builtin_clz((graph->size - 1) | 15), left = graph->size;
  memset(table, 0, sizeof *table << bits);
  for (uint32_t node = 0; node < graph->size; node++) {
    uint16_t *slot = &table[hash_node(graph, node) >> (64 - bits)];
    if (*slot && are_twins(graph, *slot - 1U, node)) {
      // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): every node has a weight
      scout->weights[*slot - 1] += scout->weights[node];
      scout->weights[node] = 0;
      left--;
    } else {
      *slot = (uint16_t)(node + 1);
    }
  }
  return left;
}

// An equal invariant may be a repeat, which only the real graphs can prove.
static bool may_repeat(Scout *scout, const Survey *survey) {
  uint64_t invariant = scout->invariants[scout->steps] = survey_invariant(survey, scout->weights);
  uint32_t matches = 0;
  for (uint32_t step = 0; step < scout->steps; step++)
    matches += scout->invariants[step] == invariant;
  return matches;
}

_Static_assert(FATE_STAY == 1 && FATE_DIVIDE == 2, "a fate counts the nodes that it leaves");

// Drops the merged nodes, and returns the next size, or 0 if twins would part.
static uint64_t next_size(const Scout *scout, Action *actions) {
  uint64_t size = 0;
  bool parts = false;
  for (uint32_t node = 0; node < scout->graph->size; node++) {
    Action *action = &actions[node];
    // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Branch): every node has a weight
    action->fate = scout->weights[node] ? action->fate : FATE_REMOVE;
    size += (uint64_t)scout->weights[node] * action->fate;
    parts |= (scout->weights[node] > 1) & (action->fate == FATE_DIVIDE) &
             ((action->from_old == LINK_SELF) | (action->to_old == LINK_SELF) |
              (action->to_new == LINK_SELF));
  }
  return parts ? 0 : size;
}

static Status grow(Scout *scout, const Action *actions) {
  uint32_t sources[MOST_NODES + 1], weights[MOST_NODES], count;
  SCOPED_GRAPH *old = scout->graph;
  scout->graph = NULL;
  TRY(wiring_apply(old, actions, MOST_NODES, &count, &scout->graph));
  if (!scout->graph) return STATUS_OK;
  wiring_sources(actions, old->size, sources);
  for (uint32_t node = 0; node < count; node++) weights[node] = scout->weights[sources[node]];
  memcpy(scout->weights, weights, count * sizeof *weights);
  return STATUS_OK;
}

// Under v1 twins never part, so they are given time to build up.
static bool is_worth_following(Scout *scout, const Rule *rule) {
  return merge_twins(scout) <= scout->size / 2 ||
         (rule->shape.model == MODEL_V1 && scout->steps < 2);
}

// Leaves the verdict open where it gives up. Below SCOUT_NODES, the run might repeat an earlier
// graph.
static Status follow(Scout *scout, const Run *run, RunClass *verdict) {
  Stepper *stepper = run->history.stepper;
  const Rule *rule = run->history.rule;
  Action actions[MOST_NODES];
  while (scout->graph && scout->steps < MOST_STEPS && is_worth_following(scout, rule)) {
    TRY(interrupt_check());
    TRY(survey_take_weighted(&stepper->survey, &rule->shape, scout->graph, scout->weights,
                             scout->size));
    if (may_repeat(scout, &stepper->survey)) break;
    if (run->history.steps + scout->steps == run->limits.max_steps) {
      *verdict = CLASS_SLOW;
      break;
    }
    TRY(memo_decide(&stepper->memo, rule, &stepper->survey, ASK_BOTH, actions));
    uint64_t size = next_size(scout, actions);
    if (size < SCOUT_NODES) break;
    scout->size = scout->sizes[scout->steps++] = (uint32_t)size;
    if (size > run->limits.max_nodes) {
      *verdict = CLASS_RUNAWAY;
      break;
    }
    TRY(grow(scout, actions));
  }
  return STATUS_OK;
}

Status scout_ahead(Run *run) {
  const RuleShape *shape = &run->history.rule->shape;
  const Graph *graph = run_latest(run)->graph;
  if (shape->sequential || rule_sees_walks(shape) || graph->size > MOST_NODES) return STATUS_OK;
  Scout scout;
  scout.graph = graph_retain(graph);
  scout.size = graph->size;
  scout.steps = 0;
  for (uint32_t node = 0; node < graph->size; node++) scout.weights[node] = 1;
  RunClass verdict = CLASS_OPEN;
  Status status = follow(&scout, run, &verdict);
  graph_release(scout.graph);
  if (status || verdict == CLASS_OPEN) return status;
  return run_conclude(run,
                      &(Ending){.sizes = scout.sizes, .steps = scout.steps, .verdict = verdict});
}
