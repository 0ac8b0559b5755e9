#include "graph/surroundings.h"

#include "core/interrupt.h"
#include "graph/components.h"

enum { BALL = 24 };  // a search goes on to the next distance until it has met this many nodes

// `met` holds the centre, plus 1, of the latest search that met each node.
static uint64_t hash_ball(const Graph *graph, uint32_t centre, uint32_t *queue, uint32_t *met) {
  uint64_t hash = graph->states[centre];
  uint32_t done = 0, count = 1;
  met[queue[0] = centre] = centre + 1;
  while (done < count && count <= BALL) {
    for (uint32_t end = count; done < end; done++) {
      FOR_EACH_SPAN (span, graph, queue[done]) {
        FOR_EACH_BIT (node, span->edges[OUT] | span->edges[IN], 64 * span->block) {
          queue[count] = node;
          count += met[node] != centre + 1;
          met[node] = centre + 1;
        }
      }
    }
    hash = hash_add(hash, count);
  }
  return hash;
}

Status colour_by_surroundings(const Graph *graph, uint64_t *colours) {
  SCOPED_BY(components_free) Components components = {0};
  SCOPED uint32_t *queue = NULL;
  SCOPED uint32_t *met = NULL;
  TRY(components_find(&components, graph));
  TRY(ALLOCATE(queue, graph->size + 1));
  TRY(ALLOCATE_ZEROED(met, graph->size));
  for (uint32_t node = 0; node < graph->size; node++) {
    TRY(interrupt_check());
    uint32_t size = component_size(&components, components.labels[node]);
    colours[node] = hash_add(hash_ball(graph, node, queue, met), size);
  }
  return STATUS_OK;
}
