// Setting the chain up, and reading its graph. The moves are in moves.c.
#include "motif/shuffler.h"

#include "core/interrupt.h"
#include "core/limits.h"
#include "graph/edit.h"

// Sets each node's number in the shuffler.
static void number_nodes(Shuffler *shuffler, const Graph *graph, uint32_t *numbers) {
  for (int relays = 1; relays >= 0; relays--) {
    for (uint32_t node = 0; node < graph->size; node++) {
      uint32_t loop = graph_has_edge(graph, node, node);
      uint32_t out = graph_degree(graph, node, OUT) - loop,
               in = graph_degree(graph, node, IN) - loop;
      if ((out > 0) + (in > 0) != 1 + relays) continue;
      numbers[node] = shuffler->size++;
      shuffler->originals[numbers[node]] = node;
      shuffler->degrees[OUT][numbers[node]] = out;
      shuffler->degrees[IN][numbers[node]] = in;
    }
    if (relays) shuffler->relay_count = shuffler->size;
  }
}

static uint64_t paired(const Shuffler *shuffler, const Span *span) {
  return shuffler->model == KEEP_MUTUAL ? span->edges[OUT] & span->edges[IN] : 0;
}

static void copy_edges(Shuffler *shuffler, const Graph *graph, const uint32_t *numbers) {
  uint32_t count = 0;
  for (uint32_t from = 0; from < shuffler->size; from++) {
    shuffler->starts[from] = count;
    FOR_EACH_SPAN (span, graph, shuffler->originals[from]) {
      FOR_EACH_BIT (to, span->edges[OUT] & ~paired(shuffler, span), 64 * span->block) {
        if (numbers[to] != from) shuffler->edges[count++] = (Edge){from, numbers[to]};
      }
    }
  }
  shuffler->arrow_count = shuffler->starts[shuffler->size] = count;
  for (uint32_t from = 0; from < shuffler->relay_count; from++) {
    FOR_EACH_SPAN (span, graph, shuffler->originals[from]) {
      FOR_EACH_BIT (to, paired(shuffler, span), 64 * span->block) {
        if (numbers[to] <= from) continue;
        shuffler->edges[count++] = (Edge){from, numbers[to]};
        shuffler->edges[count++] = (Edge){numbers[to], from};
      }
    }
  }
  shuffler->edge_count = count;
}

static Status mark_taken(Arena *arena, Shuffler *shuffler) {
  uint32_t against = shuffler->model == KEEP_MUTUAL ? shuffler->arrow_count : 0;
  TRY(edge_set_init(arena, &shuffler->taken, shuffler->size,
                    (size_t)shuffler->edge_count + against));
  for (uint32_t i = 0; i < shuffler->edge_count; i++) {
    TRY(interrupt_poll(i));
    Edge edge = shuffler->edges[i];
    edge_set_put(&shuffler->taken, edge.from, edge.to, true);
    if (i < against) edge_set_put(&shuffler->taken, edge.to, edge.from, true);
  }
  return STATUS_OK;
}

static NullModel fitting_model(const Graph *graph) {
  for (uint32_t i = 0; i < graph->rows[graph->size]; i++) {
    if (graph->spans[i].edges[OUT] != graph->spans[i].edges[IN]) return KEEP_DEGREES;
  }
  return KEEP_MUTUAL;
}

Status shuffler_init(Arena *arena, Shuffler *shuffler, const Graph *graph, NullModel model) {
  SCOPED uint32_t *numbers = NULL;
  size_t edge_count = graph_edge_count(graph);
  if (edge_count > MAX_EDGES) {
    return FAIL(STATUS_INVALID, "%zu edges are over the limit of %d", edge_count, MAX_EDGES);
  }
  shuffler->model = model == KEEP_AS_FITS ? fitting_model(graph) : model;
  TRY(ALLOCATE(numbers, graph->size));
  TRY(TAKE(arena, shuffler->originals, graph->size));
  TRY(TAKE(arena, shuffler->degrees[OUT], graph->size));
  TRY(TAKE(arena, shuffler->degrees[IN], graph->size));
  TRY(TAKE(arena, shuffler->starts, (size_t)graph->size + 1));
  TRY(TAKE(arena, shuffler->edges, edge_count));
  number_nodes(shuffler, graph, numbers);
  copy_edges(shuffler, graph, numbers);
  return mark_taken(arena, shuffler);
}

Status graph_rewired(const Graph *graph, NullModel model, uint32_t swaps, Random *random,
                     Graph **result) {
  SCOPED_ARENA arena = {0};
  Shuffler shuffler = {0};
  TRY(shuffler_init(&arena, &shuffler, graph, model));
  TRY(shuffler_mix(&shuffler, swaps, random));
  Edge *edges = shuffler.edges;  // which has room for the loops
  size_t count = shuffler.edge_count;
  for (size_t i = 0; i < count; i++) {
    edges[i] = (Edge){shuffler.originals[edges[i].from], shuffler.originals[edges[i].to]};
  }
  uint32_t *origins = shuffler.originals;  // and this for every node
  for (uint32_t node = 0; node < graph->size; node++) {
    if (graph_has_edge(graph, node, node)) edges[count++] = (Edge){node, node};
    origins[node] = node;
  }
  SCOPED_GRAPH *rewired = NULL;
  TRY(graph_from_edges(graph->size, graph->states, edges, count, &rewired));
  TRY(graph_inherit(rewired, graph, origins));
  *result = graph_retain(rewired);
  return STATUS_OK;
}
