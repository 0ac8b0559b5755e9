#include "run/protection.h"

#include <string.h>

Status protection_init(Protection *protection, const uint32_t *nodes, uint32_t count) {
  if (count == 0) return STATUS_OK;
  TRY(RESERVE(protection->places, protection->capacity, 2 * (size_t)count));
  protection->count = count;
  memcpy(protection->places, nodes, count * sizeof *nodes);
  memcpy(protection_at(protection, 0), nodes, count * sizeof *nodes);
  return STATUS_OK;
}

Status protection_follow_step(Protection *protection, uint32_t step, const Action *actions,
                              uint32_t count) {
  if (protection->count == 0) return STATUS_OK;
  SCOPED uint32_t *moved = NULL;
  TRY(ALLOCATE(moved, count));
  TRY(RESERVE(protection->places, protection->capacity, ((size_t)step + 2) * protection->count));
  for (uint32_t node = 0, survivors = 0; node < count; node++)
    moved[node] = actions[node].fate == FATE_REMOVE ? NO_NODE : survivors++;
  uint32_t *before = protection_at(protection, step - 1), *after = before + protection->count;
  for (uint32_t i = 0; i < protection->count; i++)
    after[i] = before[i] == NO_NODE ? NO_NODE : moved[before[i]];
  return STATUS_OK;
}

void protection_follow_edit(Protection *protection, uint32_t step, const uint32_t *origins,
                            uint32_t count) {
  for (uint32_t i = 0; i < protection->count; i++) {
    uint32_t *place = protection_at(protection, step) + i, node = 0;
    while (node < count && origins[node] != *place) node++;
    *place = *place == NO_NODE || node == count ? NO_NODE : node;
  }
}

Status protection_mark(const Protection *protection, uint32_t step, const Graph *graph,
                       uint8_t marker, Graph **marked) {
  SCOPED Edge *edges = NULL;
  size_t count = graph_edge_count(graph);
  TRY(ALLOCATE(edges, count + 2 * (size_t)protection->count));
  graph_list_edges(graph, edges);
  for (uint32_t i = 0; i < protection->count; i++) {
    uint32_t place = protection_at(protection, step)[i];
    if (place != NO_NODE) edges[count++] = (Edge){graph->size + i, place};
    if (i > 0) edges[count++] = (Edge){graph->size + i - 1, graph->size + i};
  }
  TRY(graph_from_edges((size_t)graph->size + protection->count, NULL, edges, count, marked));
  memcpy((*marked)->states, graph->states, graph->size);
  memset((*marked)->states + graph->size, marker, protection->count);
  return STATUS_OK;
}
