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
  memory_free(history->kept);
  graph_release(history->seed);
  rule_release(history->rule);
  *history = (History){0};
}

// Drops the graphs kept longest. The one queued last always stays.
static void evict(History *history, size_t budget) {
  while (history->kept_bytes > budget && history->kept_end - history->kept_first > 1) {
    Moment *moment = &history->moments[history->kept[history->kept_first++]];
    history->kept_bytes -= graph_bytes(moment->graph);
    graph_release(moment->graph);
    moment->graph = NULL;
  }
}

// Lets a moment's graph be dropped in its turn. The latest moment's is never queued.
static Status enqueue(History *history, uint32_t step) {
  if (history->kept_first > history->kept_capacity / 2) {
    history->kept_end -= history->kept_first;
    memmove(history->kept, history->kept + history->kept_first,
            history->kept_end * sizeof *history->kept);
    history->kept_first = 0;
  }
  TRY(RESERVE(history->kept, history->kept_capacity, history->kept_end + 1));
  history->kept[history->kept_end++] = step;
  history->kept_bytes += graph_bytes(history->moments[step].graph);
  evict(history, history->budget);
  return STATUS_OK;
}

static bool can_regrow(const History *history, uint32_t step) {
  return step > 0 && !history->moments[step].origins;
}

static void note_size(History *history, uint32_t size) {
  if (size < history->smallest) history->smallest = size;
  if (size > history->largest) history->largest = size;
}

static Status add_moment(History *history, Moment moment) {
  uint32_t last = history->steps;
  TRY(RESERVE(history->moments, history->capacity, (size_t)last + 2));
  if (history->moments[last].graph && can_regrow(history, last)) TRY(enqueue(history, last));
  note_size(history, history->moments[last].size);
  history->moments[++history->steps] = moment;
  return STATUS_OK;
}

Status history_leap(History *history, const uint32_t *sizes, uint32_t count, const Graph *graph,
                    uint32_t step) {
  if (count == 0) return STATUS_OK;
  TRY(RESERVE(history->moments, history->capacity, (size_t)history->steps + count + 1));
  Moment *next = &history->moments[history->steps + 1];
  TRY(add_moment(history, (Moment){.size = sizes[0]}));
  for (uint32_t i = 1; i < count; i++) {
    note_size(history, sizes[i - 1]);
    next[i] = (Moment){.size = sizes[i]};
  }
  history->steps += count - 1;
  if (graph && !history->moments[step].graph) history->moments[step].graph = graph_retain(graph);
  return STATUS_OK;
}

Status history_append(History *history, Step *step) {
  SCOPED_GRAPH *graph = step->graph;
  SCOPED Action *actions = NULL;
  SCOPED GraphPatch *patch = NULL;
  uint32_t last = history->steps, parents = history->moments[last].size;
  if (step->actions) {
    if (!step->repeatable || step->overruled || history->rule->function) {
      TRY(ALLOCATE(actions, parents));
      memcpy(actions, step->actions, parents * sizeof *actions);
    }
  } else {
    TRY(patch_make(history->moments[last].graph, graph, step->sources, &patch));
  }
  TRY(add_moment(history, (Moment){.graph = graph,
                                   .actions = actions,
                                   .patch = patch,
                                   .size = step->size,
                                   .forced = !step->repeatable}));
  graph = NULL;
  actions = NULL;
  patch = NULL;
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
  Step again = {0};
  history->stepper->has_regrown = true;
  TRY(moment->patch ? patch_apply(moment->patch, before, &again.graph)
      : moment->actions
          ? wiring_apply(&history->stepper->wiring, before, moment->actions, UINT32_MAX,
                         &again.size, &again.graph)
          : stepper_step(history->stepper, history->rule, before, NULL, UINT32_MAX, &again));
  moment->graph = again.graph;
  bool stays = step == history->steps || step % LANDMARK_STEPS == 0;
  Status status = stays ? STATUS_OK : enqueue(history, step);
  if (status) {
    graph_release(moment->graph);
    moment->graph = NULL;
  }
  return status;
}

Status history_graph(History *history, uint32_t step, Graph **graph) {
  uint32_t known = step;
  while (!history->moments[known].graph) known--;
  if (known < step) history->budget = FULL_BUDGET;
  while (known < step) TRY(regrow(history, ++known));
  *graph = graph_retain(history->moments[step].graph);
  return STATUS_OK;
}

Status history_actions(History *history, uint32_t step, const Action **actions) {
  *actions = history->moments[step].actions;
  if (*actions) return STATUS_OK;
  if (history->moments[step].patch)
    return FAIL(STATUS_INVALID, "step %u has no actions: its rule returned a graph", step);
  SCOPED_GRAPH *before = NULL;
  Step again;
  TRY(history_graph(history, step - 1, &before));
  TRY(stepper_step(history->stepper, history->rule, before, NULL, UINT32_MAX, &again));
  graph_release(again.graph);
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
