#include "run/lineage.h"

static Identity newborn(Lineage *lineage, uint64_t parent) {
  return (Identity){lineage->next_id++, parent, lineage->step};
}

// NULL `origins` makes every node new. The first to come from an old node is that node, and any
// others are its children.
static Status follow(Lineage *lineage, const uint32_t *origins, uint32_t count) {
  SCOPED bool *is_taken = NULL;
  Identity *nodes;
  TRY(ALLOCATE_ZEROED(is_taken, lineage->count));
  TRY(ALLOCATE(nodes, count));
  for (uint32_t i = 0; i < count; i++) {
    if (!origins || origins[i] == NO_NODE) {
      nodes[i] = newborn(lineage, NO_PARENT);
    } else {
      Identity old = lineage->nodes[origins[i]];
      nodes[i] = is_taken[origins[i]] ? newborn(lineage, old.id) : old;
      is_taken[origins[i]] = true;
    }
  }
  memory_free(lineage->nodes);
  lineage->nodes = nodes;
  lineage->count = count;
  return STATUS_OK;
}

static Status advance(Lineage *lineage, History *history) {
  SCOPED uint32_t *sources = NULL;
  uint32_t count = history->seed->size;
  const Action *actions;
  if (lineage->nodes) TRY(history_sources(history, ++lineage->step, &sources, &count, &actions));
  TRY(follow(lineage, sources, count));
  const Moment *moment = &history->moments[lineage->step];
  return moment->origins ? follow(lineage, moment->origins, moment->size) : STATUS_OK;
}

Status lineage_seek(Lineage *lineage, History *history, uint32_t step) {
  if (step < lineage->step) lineage_free(lineage);
  Status status = STATUS_OK;
  while (!status && (!lineage->nodes || lineage->step < step)) status = advance(lineage, history);
  if (status) lineage_free(lineage);
  return status;
}

void lineage_free(Lineage *lineage) {
  memory_free(lineage->nodes);
  *lineage = (Lineage){0};
}
