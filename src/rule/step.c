#include "rule/step.h"

#include <string.h>

#include "core/interrupt.h"

static Status decide(Stepper *stepper, const Rule *rule, const Graph *graph, const double *inputs,
                     Parts parts, Action *actions) {
  TRY(survey_take(&stepper->survey, &rule->shape, graph));
  if (!inputs) return memo_decide(&stepper->memo, rule, &stepper->survey, parts, actions);
  Question question = survey_question(&stepper->survey, parts);
  question.inputs = inputs;
  return network_decide(&stepper->memo.workspace, rule, &question, actions);
}

static Status ask_function(Stepper *stepper, const Rule *rule, const Graph *graph,
                           const double *inputs, Step *step) {
  Action *actions;  // not yet the stepper's own, which the function may use
  TRY(ALLOCATE(actions, graph->size));
  Status status = rule->function(rule, graph, inputs, actions, step);
  memory_free(stepper->actions);
  stepper->actions = actions;
  stepper->action_capacity = graph->size;
  return status;
}

// Sequential timing: the state network reads the new graph, whose nodes inherit their inputs.
static Status update_states(Stepper *stepper, const Rule *rule, const Graph *old,
                            const double *inputs, Overrule *overrule, Step *step) {
  Graph *grown = step->graph;
  SCOPED uint32_t *sources = NULL;
  SCOPED Action *second = NULL;
  SCOPED double *inherited = NULL;
  TRY(ALLOCATE(sources, grown->size + 1));
  TRY(ALLOCATE(second, grown->size));
  Action *actions = stepper->actions;
  uint32_t survivors = wiring_sources(actions, old->size, sources), width = rule->shape.inputs;
  if (inputs) TRY(ALLOCATE(inherited, (size_t)grown->size * width));
  for (size_t i = 0; i < grown->size; i++) {
    grown->states[i] = old->states[sources[i]];
    if (inputs)
      memcpy(inherited + i * width, inputs + (size_t)sources[i] * width, width * sizeof *inputs);
  }
  Status status = decide(stepper, rule, grown, inherited, ASK_STATE, second);
  survey_forget(&stepper->survey);
  TRY(status);
  if (overrule) step->overruled |= overrule_states(overrule, &rule->shape, grown->size, second);
  for (uint32_t i = 0; i < grown->size; i++) {
    Action *action = &actions[sources[i]];
    *(i < survivors ? &action->state : &action->child_state) = grown->states[i] = second[i].state;
  }
  return STATUS_OK;
}

static Status accept_graph(const Rule *rule, const Overrule *overrule, Step *step) {
  if (overrule) {
    return FAIL(STATUS_INVALID,
                "'protect' and 'noise' change nodes' actions, but this rule returned a graph");
  }
  TRY(rule_accepts(rule, step->graph));
  step->size = step->graph->size;
  return STATUS_OK;
}

Status stepper_step(Stepper *stepper, const Rule *rule, const Graph *graph, const double *inputs,
                    Overrule *overrule, uint32_t max_nodes, Step *step) {
  *step = (Step){.repeatable = !inputs};
  TRY(interrupt_check());
  if (rule->shape.model == MODEL_FUNCTION) {
    TRY(ask_function(stepper, rule, graph, inputs, step));
    if (step->graph) return accept_graph(rule, overrule, step);
  } else {
    TRY(RESERVE(stepper->actions, stepper->action_capacity, graph->size));
    Parts parts = rule->shape.sequential ? ASK_ACTION : ASK_BOTH;
    TRY(decide(stepper, rule, graph, inputs, parts, stepper->actions));
  }
  if (overrule) step->overruled = overrule_actions(overrule, &rule->shape, graph, stepper->actions);
  step->actions = stepper->actions;
  TRY(wiring_apply(graph, step->actions, max_nodes, &step->size, &step->graph));
  if (!step->graph || !rule->shape.sequential) return STATUS_OK;
  return update_states(stepper, rule, graph, inputs, overrule, step);
}

Status stepper_invariant(Stepper *stepper, const Rule *rule, const Graph *graph,
                         uint64_t *invariant) {
  TRY(survey_take(&stepper->survey, &rule->shape, graph));
  *invariant = survey_invariant(&stepper->survey, NULL);
  return STATUS_OK;
}

void stepper_free(Stepper *stepper) {
  survey_free(&stepper->survey);
  memory_free(stepper->actions);
  memo_free(&stepper->memo);
  *stepper = (Stepper){0};
}
