#include "run/descent.h"

#include "graph/edit.h"

// The first to come from an old node is that node, and any others are its children.
static Status from_sources(const uint32_t *sources, uint32_t count, uint32_t old_count,
                           Descent *nodes) {
  SCOPED bool *is_taken = NULL;
  TRY(ALLOCATE_ZEROED(is_taken, old_count));
  for (uint32_t i = 0; i < count; i++) {
    nodes[i] = (Descent){.source = sources[i]};
    if (sources[i] == NO_NODE) continue;
    if (sources[i] >= old_count) return FAIL(STATUS_INVALID, "the graph is from another run");
    nodes[i].is_child = is_taken[sources[i]];
    is_taken[sources[i]] = true;
  }
  return STATUS_OK;
}

Status descent_of_step(History *history, uint32_t step, Descent *nodes, const Action **actions) {
  const Moment *moment = &history->moments[step];
  uint32_t old_count = moment[-1].size, count = 0;
  SCOPED uint32_t *sources = NULL;
  TRY(history_sources(history, step, &sources, &count, actions));
  if (!moment->origins) return from_sources(sources, count, old_count, nodes);
  SCOPED Descent *grown = NULL;
  TRY(ALLOCATE(grown, count));
  TRY(from_sources(sources, count, old_count, grown));
  TRY(from_sources(moment->origins, moment->size, count, nodes));
  for (uint32_t i = 0; i < moment->size; i++) {
    if (nodes[i].source == NO_NODE) continue;
    Descent before_edit = grown[nodes[i].source];
    nodes[i] = (Descent){before_edit.source, before_edit.is_child || nodes[i].is_child};
  }
  return STATUS_OK;
}

Status descent_of_replacement(const Moment *moment, const Graph *earlier,
                              const uint32_t *earlier_origins, Descent *nodes) {
  if (!earlier_origins) return from_sources(moment->origins, moment->size, earlier->size, nodes);
  SCOPED uint32_t *sources = NULL;
  TRY(ALLOCATE(sources, moment->size));
  TRY(graph_trace(moment->graph, earlier, sources));
  bool is_traced = false, has_added = false, had_added = false;
  for (uint32_t i = 0; i < moment->size; i++) {
    is_traced |= sources[i] != NO_NODE;
    has_added |= moment->origins[i] == NO_NODE;
  }
  for (uint32_t i = 0; i < earlier->size; i++) had_added |= earlier_origins[i] == NO_NODE;
  if (!is_traced && has_added && had_added) {
    return FAIL(STATUS_INVALID,
                "the network cannot tell which of this step's added nodes are its own: after a "
                "load, let it follow the run before the next edit");
  }
  // Tracing finds the nodes that earlier edits added, but not those of a graph made afresh.
  for (uint32_t i = 0; i < moment->size; i++) {
    uint32_t origin = moment->origins[i];
    if (sources[i] != NO_NODE && earlier_origins[sources[i]] == origin) continue;
    sources[i] = NO_NODE;
    for (uint32_t old = earlier->size; origin != NO_NODE && old-- > 0;)
      if (earlier_origins[old] == origin) sources[i] = old;
  }
  return from_sources(sources, moment->size, earlier->size, nodes);
}

Status descent_of_edits(const Graph *edited, const Graph *original, Descent *nodes) {
  SCOPED uint32_t *sources = NULL;
  TRY(ALLOCATE(sources, edited->size));
  TRY(graph_trace(edited, original, sources));
  return from_sources(sources, edited->size, original->size, nodes);
}
