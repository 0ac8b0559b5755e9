// Cheaper tests settle nearly every comparison, so the last resort is tested by itself.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
// cmocka.h needs those first.
#include <cmocka.h>

#include "graph/canonical.h"
#include "graph/edit.h"
#include "graph/generators.h"
#include "rule/step.h"

enum { MOST_NODES = 120 };

static void assert_form_ignores_numbering(const Graph *graph, Random *random) {
  uint32_t order[MOST_NODES] = {0};
  for (uint32_t i = 0; i < graph->size; i++) {
    uint64_t place = random_below(random, i + 1);
    order[i] = order[place];
    order[place] = i;
  }
  SCOPED_GRAPH *shuffled = NULL;
  SCOPED_GRAPH *first = NULL;
  SCOPED_GRAPH *second = NULL;
  assert_false(graph_subgraph(graph, order, graph->size, &shuffled));
  assert_false(canonical_order(graph, NULL, order));
  assert_false(graph_subgraph(graph, order, graph->size, &first));
  assert_false(canonical_order(shuffled, NULL, order));
  assert_false(graph_subgraph(shuffled, order, graph->size, &second));
  assert_true(graph_equal(first, second));
}

static void grown_graphs_have_one_form(void **state) {
  (void)state;
  Random random = random_stream(1, 0);
  Stepper stepper = {0};
  RuleShape shape = {.states = 2, .feature_count = 2, .features = {FEATURE_IN, FEATURE_OUT}};
  for (int trial = 0; trial < 1000; trial++) {
    Rule *rule;
    Step step;
    shape.model = trial % 2 ? MODEL_V1 : MODEL_V2;
    assert_false(rule_alloc(&shape, &rule));
    rule_randomise(rule, &random);
    assert_false(trial % 3 ? graph_ring(trial % 7, false, &step.graph)
                           : graph_random(5, 0.3, &random, &step.graph));
    for (int time = 0; step.graph; time++) {
      SCOPED_GRAPH *graph = step.graph;
      assert_form_ignores_numbering(graph, &random);
      if (time == 8) break;
      assert_false(stepper_step(&stepper, rule, graph, NULL, NULL, MOST_NODES, &step));
    }
    rule_release(rule);
  }
  stepper_free(&stepper);
  assert_int_equal(memory_in_use(), 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(grown_graphs_have_one_form)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
