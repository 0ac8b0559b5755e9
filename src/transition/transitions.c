#include "transition/transitions.h"

#include "core/limits.h"

Status transitions_add_state(Transitions *transitions, const Graph *graph) {
  TRY(RESERVE(transitions->states, transitions->state_capacity, transitions->size + 1));
  transitions->states[transitions->size++] =
      (GraphState){.graph = graph ? graph_retain(graph) : NULL, .latest_arrow = UINT32_MAX};
  return STATUS_OK;
}

static Status add_copies(uint32_t *total, uint32_t copies) {
  if (copies > MAX_EDGES - *total)
    return FAIL(STATUS_INVALID, "a production must have at most %d copies of a product", MAX_EDGES);
  *total += copies;
  return STATUS_OK;
}

Status transitions_add_product(Transitions *transitions, Successors *production, uint32_t state,
                               uint32_t copies) {
  if (state == NO_NODE) return add_copies(&production->runaways, copies);
  uint32_t *latest = &transitions->states[state].latest_arrow;
  if (*latest - production->first < production->count)
    return add_copies(&transitions->arrows[*latest].copies, copies);
  if (transitions->arrow_count == MAX_EDGES) {
    return FAIL(STATUS_INVALID, "the arrows are over the limit of %d", MAX_EDGES);
  }
  TRY(RESERVE(transitions->arrows, transitions->arrow_capacity, transitions->arrow_count + 1));
  *latest = transitions->arrow_count++;
  if (production->count++ == 0) production->first = *latest;
  transitions->arrows[*latest] = (Arrow){state, copies};
  return STATUS_OK;
}

void transitions_truncate(Transitions *transitions, uint32_t size) {
  while (transitions->size > size) graph_release(transitions->states[--transitions->size].graph);
}

void transitions_free(Transitions *transitions) {
  transitions_truncate(transitions, 0);
  memory_free(transitions->states);
  memory_free(transitions->arrows);
  *transitions = (Transitions){0};
}

bool transitions_complete(const Transitions *transitions) {
  for (uint32_t state = transitions->size; state--;) {
    if (!transitions->states[state].production.known) return false;
  }
  return transitions->seed.known;
}

Status transitions_graph(const Transitions *transitions, Graph **result) {
  SCOPED Edge *edges = NULL;
  size_t count = 0;
  TRY(ALLOCATE(edges, transitions->arrow_count));
  for (uint32_t state = 0; state < transitions->size; state++) {
    FOR_EACH_ARROW (arrow, transitions, &transitions->states[state].production) {
      edges[count++] = (Edge){state, arrow->to};
    }
  }
  return graph_from_edges(transitions->size, NULL, edges, count, result);
}
