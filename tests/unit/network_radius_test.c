// The spectral radius against LAPACK's dgeev, on random and grown graphs. An argument gives the
// number of graphs of each kind, in place of the few that run with the other tests.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
// cmocka.h needs those first.
#include <cmocka.h>
#include <math.h>
#include <stdlib.h>

#include "graph/components.h"
#include "graph/generators.h"
#include "network/linear.h"
#include "network/radius.h"
#include "rule/step.h"

#define OK(call) assert_int_equal((call), STATUS_OK)

static long graph_count = 100;

// Table 10.1, or its transpose, which has the same eigenvalues and other rounding errors.
static void weigh(Arena *arena, const Graph *graph, Direction direction, Sparse *matrix) {
  OK(sparse_alloc(arena, matrix, graph->size, graph_edge_count(graph)));
  uint32_t used = 0;
  for (uint32_t node = 0; node < graph->size; node++) {
    FOR_EACH_NEIGHBOUR (other, graph, node, direction) {
      int from = graph->states[direction == IN ? other : node];
      int to = graph->states[direction == IN ? node : other];
      matrix->columns[used] = other;
      matrix->values[used] = (3 * from + to - 4) / 4.0;
      used += matrix->values[used] != 0;
    }
    matrix->starts[node + 1] = used;
  }
}

static double lapack_radius(const Graph *graph, Direction direction) {
  SCOPED_BY(components_free) Components blocks = {0};
  OK(components_find_strong(&blocks, graph, NO_NODE));
  double largest = 0, radius;
  for (uint32_t i = 0; i < blocks.count; i++) {
    SCOPED_GRAPH *block = NULL;
    SCOPED_ARENA arena = {0};
    Sparse matrix;
    OK(component_extract(&blocks, graph, i, &block));
    weigh(&arena, block, direction, &matrix);
    double *dense;
    OK(TAKE_ZEROED(&arena, dense, (size_t)block->size * block->size));
    for (uint32_t row = 0; row < block->size; row++) {
      for (uint32_t entry = matrix.starts[row]; entry < matrix.starts[row + 1]; entry++)
        dense[matrix.columns[entry] * block->size + row] = matrix.values[entry];
    }
    OK(linear_radius(dense, (int)block->size, (int)block->size, &radius));
    largest = fmax(largest, radius);
  }
  return largest;
}

// They must agree to 1e-9, unless dgeev disagrees with itself: it loses half its digits or more on
// a defective eigenvalue. Returns whether that excuse was needed.
static bool compare(const Graph *graph) {
  SCOPED_ARENA arena = {0};
  Sparse matrix;
  weigh(&arena, graph, IN, &matrix);
  double ours, theirs = lapack_radius(graph, IN);
  OK(spectral_radius(&matrix, &ours));
  double gap = fabs(ours - theirs);
  if (gap <= 1e-9 * theirs || fmax(ours, theirs) < 0.125) return false;
  double doubt = fabs(theirs - lapack_radius(graph, OUT));
  if (gap <= 1e-7 * theirs || gap <= 100 * doubt) return true;
  fail_msg("%u nodes: %.15g, but dgeev gives %.15g within %g", graph->size, ours, theirs, doubt);
  return true;
}

static Graph *random_graph(uint32_t size, double degree, Random *random) {
  Graph *graph = NULL;
  OK(graph_random(size, fmin(degree / size, 1), random, &graph));
  for (uint32_t node = 0; node < size; node++) graph->states[node] = random_below(random, 3);
  return graph;
}

static void agrees_on_random_graphs(void **unused) {
  (void)unused;
  Random random = random_stream(1, 0);
  long excused = 0;
  for (long i = 0; i < graph_count; i++) {
    uint32_t size = 10 + (uint32_t)random_below(&random, 200);
    SCOPED_GRAPH *graph = random_graph(size, exp(3 * random_uniform(&random)), &random);
    excused += compare(graph);
  }
  print_message("%ld of %ld graphs had a defective eigenvalue\n", excused, graph_count);
}

// The last graph within 300 nodes that a random rule grows in up to 30 steps.
static Graph *grow(Stepper *stepper, Random *random) {
  RuleShape shape = {.model = MODEL_V2,
                     .states = 3,
                     .normalise = true,
                     .feature_count = 3,
                     .features = {FEATURE_SELF, FEATURE_IN, FEATURE_OUT}};
  Rule *rule = NULL;
  OK(rule_alloc(&shape, &rule));
  rule_randomise(rule, random);
  Graph *graph = random_graph(random_below(random, 2) ? 50 : 2, 1.25, random);
  for (int time = 0; time < 30 && graph->size; time++) {
    Step step;
    OK(stepper_step(stepper, rule, graph, NULL, NULL, 300, &step));
    if (!step.graph) break;
    graph_release(graph);
    graph = step.graph;
  }
  rule_release(rule);
  return graph;
}

static void agrees_on_grown_graphs(void **unused) {
  (void)unused;
  Random random = random_stream(2, 0);
  SCOPED_BY(stepper_free) Stepper stepper = {0};
  long excused = 0;
  for (long done = 0; done < graph_count;) {
    SCOPED_GRAPH *graph = grow(&stepper, &random);
    if (graph->size < 40) continue;
    excused += compare(graph);
    done++;
  }
  print_message("%ld of %ld graphs had a defective eigenvalue\n", excused, graph_count);
}

int main(int argc, char **argv) {
  if (argc > 1) graph_count = strtol(argv[1], NULL, 10);
  linear_use_one_thread();
  const struct CMUnitTest tests[] = {cmocka_unit_test(agrees_on_random_graphs),
                                     cmocka_unit_test(agrees_on_grown_graphs)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
