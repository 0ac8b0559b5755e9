#include "run/run.h"

#include "graph/edit.h"

// The graph at a step, in the form in which it is compared.
static Status graph_state(void *owner, uint32_t step, Graph **result) {
  Run *run = owner;
  if (run->protection.count == 0) return history_graph(&run->history, step, result);
  SCOPED_GRAPH *graph = NULL;
  TRY(history_graph(&run->history, step, &graph));
  return protection_mark(&run->protection, step, graph, (uint8_t)run->history.rule->shape.states,
                         result);
}

static Status look_for_repeat(Run *run) {
  History *history = &run->history;
  const Graph *graph = run_latest(run)->graph;
  uint64_t invariant;
  uint32_t first;
  if (run->archive.numbered) {
    invariant = graph_numbered_hash(graph);
  } else {
    TRY(stepper_invariant(history->stepper, history->rule, graph, &invariant));
  }
  TRY(archive_find_or_add(&run->archive, NULL, invariant, history->steps, &first));
  if (first == history->steps) return STATUS_OK;
  bool same = true;
  TRY(rule_look_around(history->rule, &run->surroundings, &same));
  if (!same) {  // the rule may now answer otherwise
    archive_clear(&run->archive);
    return archive_find_or_add(&run->archive, NULL, invariant, history->steps, &first);
  }
  // The latest size is a repeat, so it is among the earlier ones.
  run->verdict = history->smallest < history->largest ? CLASS_HALTING : CLASS_STATIC;
  run->transient = first;
  run->period = history->steps - first;
  return STATUS_OK;
}

// Gives the latest moment its verdict, in the order of §4.4. The seed is only remembered.
static Status judge(Run *run) {
  if (run->judged) return STATUS_OK;
  uint32_t steps = run->history.steps, size = run_latest(run)->size;
  if (steps > 0 && size == 0) {
    run->verdict = CLASS_DEATH;
    run->transient = steps;
    run->period = 1;
  } else if (steps > 0 && size > run->limits.max_nodes) {
    run->verdict = CLASS_RUNAWAY;
    run->period = 0;
  } else if (run->verdict == CLASS_OPEN) {
    if (run->limits.noise == 0) TRY(look_for_repeat(run));  // under noise a repeat proves nothing
    if (run->verdict == CLASS_OPEN && steps == run->limits.max_steps) run->verdict = CLASS_SLOW;
  }
  if (run->verdict != CLASS_OPEN) archive_clear(&run->archive);
  run->judged = true;
  return STATUS_OK;
}

// After interference, only a repeat since then proves an attractor.
static void forget(Run *run) {
  archive_clear(&run->archive);
  run->verdict = CLASS_OPEN;
  run->period = 0;
  run->judged = false;
}

Status run_start(Stepper *stepper, const Runner *limits, const Start *start, Run **result) {
  const RuleShape *shape = &start->rule->shape;
  TRY(rule_accepts(start->rule, start->seed));
  if (limits->protected_count && shape->states == MAX_STATES)
    return FAIL(STATUS_INVALID, "'protect' needs a rule with fewer than %d states", MAX_STATES);
  bool numbered = limits->comparison == COMPARE_DEFAULT ? shape->sees_whole_graph
                                                        : limits->comparison == COMPARE_NUMBERED;
  TRY(ALLOCATE(*result, 1));
  Run *run = *result;
  *run = (Run){.limits = *limits,
               .noise_seed = start->noise_seed,
               .archive = {.source = graph_state, .owner = run, .numbered = numbered}};
  TRY(history_init(&run->history, stepper, start->rule, start->seed));
  TRY(protection_init(&run->protection, start->protected, limits->protected_count));
  TRY(rule_look_around(start->rule, &run->surroundings, &(bool){true}));
  return judge(run);
}

void run_free(Run *run) {
  history_free(&run->history);
  lineage_free(&run->lineage);
  memory_free(run->protection.places);
  archive_clear(&run->archive);
  memory_free(run);
}

bool run_can_step(const Run *run) {
  return run->verdict != CLASS_DEATH && run->verdict != CLASS_RUNAWAY &&
         run->history.steps < run->limits.max_steps;
}

static Status add_step(Run *run, const Step *step) {
  TRY(protection_follow_step(&run->protection, run->history.steps + 1, step->actions,
                             run_latest(run)->size));
  TRY(history_append(&run->history, step));
  if (!step->repeatable) forget(run);
  run->judged = false;
  return judge(run);
}

Status run_step(Run *run, const double *inputs) {
  TRY(judge(run));
  if (!run_can_step(run)) return STATUS_OK;
  uint32_t steps = run->history.steps;
  Overrule overrule = {.noise = run->limits.noise,
                       .protected = protection_at(&run->protection, steps),
                       .protected_count = run->protection.count};
  bool overrules = overrule.noise > 0 || overrule.protected_count;
  if (overrule.noise > 0) overrule.random = random_stream(run->noise_seed, steps);
  // A runaway graph is left unbuilt, unless its actions are to be kept and need it to be complete.
  uint32_t max_nodes = inputs || overrules ? UINT32_MAX : run->limits.max_nodes;
  bool same = true;
  TRY(rule_look_around(run->history.rule, &run->surroundings, &same));
  SCOPED_STEP step = {0};
  TRY(stepper_step(run->history.stepper, run->history.rule, run_latest(run)->graph, inputs,
                   overrules ? &overrule : NULL, max_nodes, &step));
  TRY(rule_look_around(run->history.rule, &run->surroundings, &same));
  step.repeatable &= same;
  return add_step(run, &step);
}

Status run_apply(Run *run, const Action *actions) {
  TRY(judge(run));
  if (!run_can_step(run)) return STATUS_OK;
  SCOPED_STEP step = {.actions = actions};
  TRY(wiring_apply(run_latest(run)->graph, actions, run->limits.max_nodes, &step.size,
                   &step.graph));
  return add_step(run, &step);
}

Status run_finish(Run *run) {
  bool same = true, has_repeated = run->verdict == CLASS_STATIC || run->verdict == CLASS_HALTING;
  if (has_repeated) TRY(rule_look_around(run->history.rule, &run->surroundings, &same));
  if (!same) forget(run);
  TRY(judge(run));
  while (run->verdict == CLASS_OPEN) TRY(run_step(run, NULL));
  history_trim(&run->history);
  return STATUS_OK;
}

Status run_conclude(Run *run, const Ending *ending) {
  uint32_t final_step = run->history.steps + ending->steps - (ending->verdict == CLASS_RUNAWAY);
  TRY(history_leap(&run->history, ending->sizes, ending->steps, ending->final, final_step));
  archive_clear(&run->archive);
  run->verdict = ending->verdict;
  run->transient = ending->transient;
  run->period = ending->period;
  return STATUS_OK;
}

Status run_replace(Run *run, const Graph *graph, const uint32_t *origins) {
  SCOPED uint32_t *traced = NULL;
  TRY(rule_accepts(run->history.rule, graph));
  if (!origins) {
    SCOPED_GRAPH *current = NULL;
    TRY(history_graph(&run->history, run->history.steps, &current));
    TRY(ALLOCATE(traced, graph->size));
    TRY(graph_trace(graph, current, traced));
    origins = traced;
  }
  TRY(history_replace(&run->history, graph, origins));
  protection_follow_edit(&run->protection, run->history.steps, origins, graph->size);
  if (run->lineage.step == run->history.steps) lineage_free(&run->lineage);
  forget(run);
  return judge(run);
}
