#include "transition/explore.h"

#include "core/interrupt.h"
#include "graph/components.h"

typedef struct {
  Stepper *stepper;
  Runner limits;
  Rule *rule;
  Transitions *transitions;
  Archive archive;
  Components components;
  uint64_t surroundings;
} Explorer;

static void explorer_free(Explorer *explorer) {
  rule_release(explorer->rule);
  archive_clear(&explorer->archive);
  components_free(&explorer->components);
}

static Status graph_of_state(void *transitions, uint32_t state, Graph **graph) {
  *graph = graph_retain(((Transitions *)transitions)->states[state].graph);
  return STATUS_OK;
}

// The state that a component is in, which is added if it is new.
static Status identify(Explorer *explorer, const Graph *whole, uint32_t index, uint32_t *state) {
  Transitions *transitions = explorer->transitions;
  SCOPED_GRAPH *part = NULL;
  uint64_t invariant;
  TRY(component_extract(&explorer->components, whole, index, &part));
  TRY(stepper_invariant(explorer->stepper, explorer->rule, part, &invariant));
  TRY(archive_find_or_add(&explorer->archive, part, invariant, transitions->size, state));
  return *state < transitions->size ? STATUS_OK : transitions_add_state(transitions, part);
}

// The production whose products are the components of `whole`.
static Status divide(Explorer *explorer, const Graph *whole, Successors *production) {
  *production = (Successors){.known = true};
  TRY(components_find(&explorer->components, whole));
  for (uint32_t index = 0; index < explorer->components.count; index++) {
    TRY(interrupt_poll(index));
    uint32_t state = NO_NODE;
    if (component_size(&explorer->components, index) <= explorer->limits.max_nodes)
      TRY(identify(explorer, whole, index, &state));
    if (state == NO_NODE || state < explorer->limits.max_states) {
      TRY(transitions_add_product(explorer->transitions, production, state, 1));
    } else {
      production->known = false;
    }
  }
  return STATUS_OK;
}

static Status develop(Explorer *explorer, uint32_t state, Successors *production) {
  SCOPED_STEP step = {0};
  TRY(stepper_step(explorer->stepper, explorer->rule, explorer->transitions->states[state].graph,
                   NULL, NULL, UINT32_MAX, &step));
  if (!step.repeatable) {
    return FAIL(STATUS_INVALID, "a rule that draws random numbers has no transition graph");
  }
  TRY(rule_look_around(explorer->rule, &explorer->surroundings, &step.repeatable));
  if (step.repeatable) return divide(explorer, step.graph, production);
  return FAIL(STATUS_INVALID,
              "a rule that changes what it reads, such as a stream of its own, or that reads a "
              "coroutine or an iterator, has no transition graph");
}

Status transitions_explore(Stepper *stepper, const Runner *limits, const Rule *rule,
                           const Graph *seed, Transitions *transitions) {
  if (rule->shape.sees_whole_graph)
    return FAIL(STATUS_INVALID, "explore cannot use a rule of the whole graph");
  if (!runner_is_plain(limits)) {
    return FAIL(STATUS_INVALID,
                "explore cannot use a runner with 'protect', 'noise' or compare = \"numbered\"");
  }
  TRY(rule_accepts(rule, seed));
  SCOPED_BY(explorer_free)
  Explorer explorer = {.stepper = stepper,
                       .limits = *limits,
                       .rule = RETAIN(rule),
                       .transitions = transitions,
                       .archive = {.source = graph_of_state, .owner = transitions}};
  TRY(rule_look_around(rule, &explorer.surroundings, &(bool){true}));
  Successors production;
  TRY(divide(&explorer, seed, &production));
  transitions->seed = production;
  for (uint32_t state = 0; production.known && state < transitions->size; state++) {
    TRY(develop(&explorer, state, &production));
    transitions->states[state].production = production;
  }
  transitions_truncate(transitions, explorer.limits.max_states);
  return STATUS_OK;
}
