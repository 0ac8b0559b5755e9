#include "graph/isomorphism.h"

#include "graph/canonical.h"
#include "graph/partition.h"
#include "graph/surroundings.h"

// Whether pairing the nodes in these orders keeps every state and edge. The edge counts are equal.
static Status orders_match(const Graph *a, const uint32_t *a_order, const Graph *b,
                           const uint32_t *b_order, bool *match) {
  SCOPED uint32_t *image = NULL;
  TRY(ALLOCATE(image, a->size));
  for (uint32_t i = 0; i < a->size; i++) image[a_order[i]] = b_order[i];
  *match = true;
  for (uint32_t from = 0; *match && from < a->size; from++) {
    *match = a->states[from] == b->states[image[from]];
    FOR_EACH_NEIGHBOUR (to, a, from, OUT) *match &= graph_has_edge(b, image[from], image[to]);
  }
  return STATUS_OK;
}

// Refines both from these colours, which may prove them different. If not, it pairs their nodes
// greedily. That nearly always works, but its failure proves nothing.
static Status try_greedily(const Graph *a, const uint64_t *a_colours, const Graph *b,
                           const uint64_t *b_colours, bool *same, bool *is_sure) {
  SCOPED_PARTITION left = {0};
  SCOPED_PARTITION right = {0};
  TRY(partition_init(&left, a, a_colours));
  TRY(partition_init(&right, b, b_colours));
  *is_sure = left.trace != right.trace;
  if (*is_sure) return STATUS_OK;
  TRY(partition_make_discrete(&left));
  TRY(partition_make_discrete(&right));
  TRY(orders_match(a, left.order, b, right.order, same));
  *is_sure = *same;
  return STATUS_OK;
}

Status graph_isomorphic(const Graph *a, const Graph *b, bool *same) {
  *same = graph_equal(a, b);
  if (*same || a->size != b->size || graph_edge_count(a) != graph_edge_count(b)) return STATUS_OK;
  bool is_sure;
  TRY(try_greedily(a, NULL, b, NULL, same, &is_sure));
  if (is_sure) return STATUS_OK;

  size_t size = a->size;
  SCOPED uint64_t *colours = NULL;
  TRY(ALLOCATE(colours, 2 * size));
  TRY(colour_by_surroundings(a, colours));
  TRY(colour_by_surroundings(b, colours + size));
  TRY(try_greedily(a, colours, b, colours + size, same, &is_sure));
  if (is_sure) return STATUS_OK;

  SCOPED uint32_t *orders = NULL;
  TRY(ALLOCATE(orders, 2 * size));
  TRY(canonical_order(a, NULL, orders));
  TRY(canonical_order(b, NULL, orders + size));
  return orders_match(a, orders, b, orders + size, same);
}

Status graph_hash(const Graph *graph, uint64_t *hash) {
  SCOPED_PARTITION partition = {0};
  TRY(partition_init(&partition, graph, NULL));
  *hash = hash_mix(partition.trace);
  return STATUS_OK;
}

Status graph_count_alike(const Graph *graph, uint32_t count, uint32_t distance, size_t *pairs) {
  SCOPED_PARTITION partition = {0};
  TRY(partition_start(&partition, graph, NULL));
  *pairs = 0;
  for (uint32_t round = 0; round <= distance; round++) {
    if (round > 0) TRY(partition_refine_round(&partition));
    for (uint32_t cell = 0; cell < graph->size; cell += partition.lengths[cell]) {
      uint32_t length = partition.lengths[cell], first = 0;
      for (uint32_t i = 0; i < length; i++) first += partition.order[cell + i] < count;
      *pairs += 2 * first < length ? first : length - first;
    }
  }
  return STATUS_OK;
}
