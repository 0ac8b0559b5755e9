// A run: a rule applied to a seed until its behaviour has a class (§4.4).
#pragma once

#include "graph/archive.h"
#include "run/lineage.h"
#include "run/protection.h"

// A rule that sees the whole graph may read its numbering, so by default only its runs compare
// that.
typedef enum { COMPARE_ISOMORPHIC, COMPARE_NUMBERED, COMPARE_DEFAULT } Comparison;

typedef struct {
  uint32_t max_steps, max_nodes, max_states;
  uint32_t protected_count;
  double noise;
  Comparison comparison;
} Runner;

static inline bool runner_is_plain(const Runner *runner) {
  return !runner->protected_count && runner->noise == 0 && runner->comparison != COMPARE_NUMBERED;
}

// What a runner leaves to each run.
typedef struct {
  const Rule *rule;
  const Graph *seed;
  const uint32_t *protected;  // the runner's protected_count nodes of the seed
  uint64_t noise_seed;
} Start;

typedef enum {
  CLASS_OPEN,
  CLASS_DEATH,
  CLASS_STATIC,
  CLASS_HALTING,
  CLASS_RUNAWAY,
  CLASS_SLOW
} RunClass;

typedef struct {
  Runner limits;
  History history;
  Lineage lineage;
  Protection protection;
  uint64_t noise_seed;
  Archive archive;        // the graph-states since the run was last interfered with
  uint64_t surroundings;  // of a rule that is a function, as last seen
  bool judged;            // false only if a failure came between a step and its verdict
  RunClass verdict;
  uint32_t transient, period;  // the period is 0 but for death, static and halting
} Run;

// `stepper` must outlive the run. The caller frees a run that fails to start; one that meets a
// failure later stays whole and can go on.
Status run_start(Stepper *stepper, const Runner *limits, const Start *start, Run **result);
void run_free(Run *run);

static inline const Moment *run_latest(const Run *run) {
  return &run->history.moments[run->history.steps];
}

// The step of the last graph within max_nodes.
static inline uint32_t run_final_step(const Run *run) {
  return run->history.steps - (run->verdict == CLASS_RUNAWAY);
}

// False once dead, over max_nodes or out of steps. A run goes on through an attractor.
bool run_can_step(const Run *run);

// These do nothing unless run_can_step. `inputs` is as for stepper_step.
Status run_step(Run *run, const double *inputs);
Status run_apply(Run *run, const Action *actions);  // a step decided by the caller

// Steps until the run has a class.
Status run_finish(Run *run);

// The rest of a run, known without taking its steps.
typedef struct {
  uint32_t *sizes, steps;  // of those to come
  RunClass verdict;
  uint32_t transient, period;
  Graph *final;  // may be NULL if the run cannot go on afterwards
} Ending;

Status run_conclude(Run *run, const Ending *ending);

// Puts `graph` in place of the current step's. NULL `origins` are traced through its edits.
Status run_replace(Run *run, const Graph *graph, const uint32_t *origins);
