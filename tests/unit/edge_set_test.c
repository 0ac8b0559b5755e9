// The hash table must agree with the matrix through any series of changes, however crowded it is.
#include "motif/edge_set.h"

#include <setjmp.h>
#include <stdarg.h>
// cmocka.h needs the two above.
#include <cmocka.h>

#include "core/random.h"

enum { NODES = 9, EDGES = 32 };

static void table_agrees_with_matrix(void **unused) {
  (void)unused;
  Arena arena = {0};
  EdgeSet matrix = {0}, table = {0};
  assert_int_equal(edge_set_init(&arena, &matrix, NODES, EDGES), STATUS_OK);
  assert_int_equal(edge_set_init(&arena, &table, MATRIX_NODES + 1, EDGES / 2), STATUS_OK);
  Random random = random_stream(1, 0);
  for (int turn = 0, count = 0; turn < 20000; turn++) {
    uint32_t from = (uint32_t)random_below(&random, NODES),
             to = (uint32_t)random_below(&random, NODES);
    bool present = edge_set_has(&matrix, from, to);
    assert_int_equal(edge_set_has(&table, from, to), present);
    if (from == to || (!present && count == EDGES)) continue;
    edge_set_put(&matrix, from, to, !present);
    edge_set_put(&table, from, to, !present);
    count += present ? -1 : 1;
  }
  arena_free(&arena);
  assert_int_equal(memory_in_use(), 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(table_agrees_with_matrix)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
