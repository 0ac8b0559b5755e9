#include "run/history.h"

#include <string.h>

// Most runs never look back further than a short cycle, and are fastest when they stay in the
// cache. The first look further back raises the budget.
enum { FIRST_BUDGET = 64 << 10, FULL_BUDGET = 64 << 20 };

// A graph regrown at a multiple of this is kept for good, so that no look back starts from the
// seed.
enum { LANDMARK_STEPS = 256 };

Status history_init(History *history, Stepper *stepper, const Rule *rule, const Graph *seed) {
  *history = (History){.stepper = stepper,
                       .rule = RETAIN(rule),
                       .seed = graph_retain(seed),
                       .smallest = UINT32_MAX,
                       .budget = FIRST_BUDGET};
  TRY(RESERVE(history->moments, history->capacity, 32));
  history->moments[0] = (Moment){.graph = graph_retain(seed), .size = seed->size};
  return STATUS_OK;
}

static void moment_free(Moment *moment) {
  graph_release(moment->graph);
  if (!moment->actions && !moment->patch && !moment->origins) return;  // as nearly all are
  memory_free(moment->actions);
  memory_free(moment->patch);
  memory_free(moment->origins);
}

void history_free(History *history) {
  for (size_t i = 0; history->moments && i <= history->steps; i++)
    moment_free(&history->moments[i]);
  memory_free(history->moments);
  graph_release(history->seed);
  rule_release(history->rule);
  *history = (History){0};
}

// Drops the graphs kept longest. The one queued last always stays.
static void evict(History *history, size_t budget) {
  uint32_t *oldest = &history->moments[0].next_kept;
  while (history->kept_bytes > budget && *oldest != history->last_kept) {
    Moment *moment = &history->moments[*oldest];
    *oldest = moment->next_kept;
    history->kept_bytes -= graph_bytes(moment->graph);
    graph_release(moment->graph);
    moment->graph = NULL;
  }
}

// Lets a moment's graph be dropped in its turn. The latest moment's is never queued.
static void enqueue(History *history, uint32_t step) {
  history->moments[history->last_kept].next_kept = step;
  history->last_kept = step;
  history->kept_bytes += graph_bytes(history->moments[step].graph);
  evict(history, history->budget);
}

// There must be room for it.
static inline void add_moment(History *history, Moment moment) {
  const Moment *last = &history->moments[history->steps];
  bool can_regrow = history->steps > 0 && !last->origins;
  if (last->graph && can_regrow) enqueue(history, history->steps);
  if (last->size < history->smallest) history->smallest = last->size;
  if (last->size > history->largest) history->largest = last->size;
  history->moments[++history->steps] = moment;
}

Status history_leap(History *history, const uint32_t *sizes, uint32_t count, const Graph *graph,
                    uint32_t step) {
  TRY(RESERVE(history->moments, history->capacity, (size_t)history->steps + count + 1));
  for (uint32_t i = 0; i < count; i++) add_moment(history, (Moment){.size = sizes[i]});
  if (graph && !history->moments[step].graph) history->moments[step].graph = graph_retain(graph);
  return STATUS_OK;
}

Status history_append(History *history, const Step *step) {
  TRY(RESERVE(history->moments, history->capacity, (size_t)history->steps + 2));
  const Moment *last = &history->moments[history->steps];
  Moment moment = {.size = step->size, .forced = !step->repeatable};
  if (!step->actions) {
    TRY(patch_make(last->graph, step->graph, step->sources, &moment.patch));
  } else if (!step->repeatable || step->overruled || history->rule->function) {
    TRY(ALLOCATE(moment.actions, last->size));
    memcpy(moment.actions, step->actions, last->size * sizeof *moment.actions);
  }
  if (step->graph) moment.graph = graph_retain(step->graph);
  add_moment(history, moment);
  return STATUS_OK;
}

Status history_replace(History *history, const Graph *graph, const uint32_t *origins) {
  Moment *moment = &history->moments[history->steps];
  uint32_t *composed;
  TRY(ALLOCATE(composed, graph->size));
  for (uint32_t i = 0; i < graph->size; i++) {
    bool replaced_twice = moment->origins && origins[i] != NO_NODE;
    composed[i] = replaced_twice ? moment->origins[origins[i]] : origins[i];
  }
  Graph *previous = moment->graph;
  memory_free(moment->origins);
  moment->origins = composed;
  moment->graph = graph_retain(graph);
  moment->size = graph->size;
  graph_release(previous);
  return STATUS_OK;
}

// Grows a moment's graph from the one before it, which is kept.
static Status regrow(History *history, uint32_t step) {
  Moment *moment = &history->moments[step];
  const Graph *before = moment[-1].graph;
  SCOPED_STEP again = {0};
  history->stepper->has_regrown = true;
  if (moment->patch) {
    TRY(patch_apply(moment->patch, before, &again.graph));
  } else if (moment->actions) {
    TRY(wiring_apply(before, moment->actions, UINT32_MAX, &again.size, &again.graph));
  } else {
    TRY(stepper_step(history->stepper, history->rule, before, NULL, NULL, UINT32_MAX, &again));
  }
  moment->graph = graph_retain(again.graph);
  if (step < history->steps && step % LANDMARK_STEPS != 0) enqueue(history, step);
  return STATUS_OK;
}

Status history_graph(History *history, uint32_t step, Graph **graph) {
  uint32_t known = step;
  while (!history->moments[known].graph) known--;
  if (known < step) history->budget = FULL_BUDGET;
  while (known < step) TRY(regrow(history, ++known));
  *graph = graph_retain(history->moments[known].graph);
  return STATUS_OK;
}

Status history_actions(History *history, uint32_t step, const Action **actions) {
  *actions = history->moments[step].actions;
  if (*actions) return STATUS_OK;
  if (history->moments[step].patch)
    return FAIL(STATUS_INVALID, "step %u has no actions: its rule returned a graph", step);
  SCOPED_GRAPH *before = NULL;
  SCOPED_STEP again = {0};
  TRY(history_graph(history, step - 1, &before));
  TRY(stepper_step(history->stepper, history->rule, before, NULL, NULL, UINT32_MAX, &again));
  *actions = again.actions;
  return STATUS_OK;
}

Status history_sources(History *history, uint32_t step, uint32_t **sources, uint32_t *count,
                       const Action **actions) {
  const Moment *moment = &history->moments[step];
  uint32_t parents = moment[-1].size;
  *actions = NULL;
  if (moment->patch) return patch_sources(moment->patch, sources, count);
  TRY(history_actions(history, step, actions));
  TRY(ALLOCATE(*sources, 2 * (size_t)parents + 1));
  *count = wiring_sources(*actions, parents, *sources);
  for (uint32_t i = 0; i < parents; i++) *count += (*actions)[i].fate == FATE_DIVIDE;
  return STATUS_OK;
}

void history_trim(History *history) { evict(history, 0); }
