// Grown graphs are full of twins and repeated parts, on which nauty's search can take seconds. Each
// reduction here removes one kind of symmetry and starts again; nauty gets what is left.
#include "graph/canonical.h"

#include <stdlib.h>

#include "graph/components.h"
#include "graph/edit.h"
#include "graph/nauty_order.h"
#include "graph/partition.h"

// Leaves out what the cells already imply: loops, and the edges between fully joined cells.
static Status drop_implied_edges(const Graph *graph, const Partition *partition, Graph **result) {
  SCOPED Edge *edges = NULL;
  SCOPED uint32_t *reached = NULL;
  TRY(ALLOCATE(edges, graph_edge_count(graph)));
  TRY(ALLOCATE_ZEROED(reached, graph->size));
  const uint32_t *cells = partition->cells;
  size_t count = 0;
  for (uint32_t from = 0; from < graph->size; from++) {
    FOR_EACH_NEIGHBOUR (to, graph, from, OUT) reached[cells[to]] += to != from;
    FOR_EACH_NEIGHBOUR (to, graph, from, OUT) {
      uint32_t others = partition->lengths[cells[to]] - (cells[to] == cells[from]);
      if (to != from && reached[cells[to]] < others) edges[count++] = (Edge){from, to};
    }
    FOR_EACH_NEIGHBOUR (to, graph, from, OUT) reached[cells[to]] = 0;
  }
  return graph_from_edges(graph->size, NULL, edges, count, result);
}

static int compare_numbers(uint64_t a, uint64_t b) { return (a > b) - (a < b); }

// A node's row in some graph, with its colour: what twins have in common.
typedef struct {
  const Span *spans;
  uint32_t span_count, cell, node;
} ColouredRow;

static ColouredRow row_of(const Graph *graph, uint32_t index, uint32_t cell, uint32_t node) {
  uint32_t start = graph->rows[index];
  return (ColouredRow){graph->spans + start, graph->rows[index + 1] - start, cell, node};
}

static int compare_rows(const void *left, const void *right) {
  const ColouredRow *a = left, *b = right;
  int order = compare_numbers(a->cell, b->cell);
  if (!order) order = compare_numbers(a->span_count, b->span_count);
  for (uint32_t i = 0; !order && i < a->span_count; i++) {
    order = compare_numbers(a->spans[i].block, b->spans[i].block);
    if (!order) order = compare_numbers(a->spans[i].edges[OUT], b->spans[i].edges[OUT]);
    if (!order) order = compare_numbers(a->spans[i].edges[IN], b->spans[i].edges[IN]);
  }
  return order;
}

// A component in its own canonical order.
typedef struct {
  Graph *graph;
  ColouredRow *rows;
} Part;

static int compare_parts(const void *left, const void *right) {
  const Part *a = left, *b = right;
  int order = compare_numbers(a->graph->size, b->graph->size);
  for (uint32_t i = 0; !order && i < a->graph->size; i++) {
    order = compare_rows(&a->rows[i], &b->rows[i]);
  }
  return order;
}

static Status order_part(const Graph *graph, const Components *components, uint32_t index,
                         const uint32_t *cells, Part *part) {
  const uint32_t *members = component_members(components, index);
  SCOPED_GRAPH *component = NULL;
  SCOPED uint64_t *colours = NULL;
  SCOPED uint32_t *order = NULL;
  TRY(component_extract(components, graph, index, &component));
  TRY(ALLOCATE(colours, component->size));
  TRY(ALLOCATE(order, component->size));
  for (uint32_t i = 0; i < component->size; i++) colours[i] = cells[members[i]];
  TRY(canonical_order(component, colours, order));
  TRY(graph_subgraph(component, order, component->size, &part->graph));
  for (uint32_t i = 0; i < component->size; i++) {
    part->rows[i] = row_of(part->graph, i, cells[members[order[i]]], members[order[i]]);
  }
  return STATUS_OK;
}

static Status order_by_components(const Graph *graph, const Components *components,
                                  const uint32_t *cells, uint32_t *order) {
  SCOPED Part *parts = NULL;
  SCOPED ColouredRow *rows = NULL;
  TRY(ALLOCATE_ZEROED(parts, components->count));
  TRY(ALLOCATE(rows, graph->size));
  Status status = STATUS_OK;
  for (uint32_t i = 0; !status && i < components->count; i++) {
    parts[i].rows = rows + components->starts[i];
    status = order_part(graph, components, i, cells, &parts[i]);
  }
  if (!status) qsort(parts, components->count, sizeof *parts, compare_parts);
  for (uint32_t i = 0; i < components->count; i++) {
    for (uint32_t j = 0; !status && j < parts[i].graph->size; j++) *order++ = parts[i].rows[j].node;
    graph_release(parts[i].graph);
  }
  return status;
}

// Orders one node for each set of twins, coloured by how many it stands for. Without twins, the
// graph is nauty's.
static Status order_by_twins(const Graph *graph, const Partition *partition, uint32_t *order) {
  uint32_t size = graph->size, count = 0;
  SCOPED ColouredRow *rows = NULL;
  SCOPED uint32_t *numbers = NULL;
  SCOPED uint64_t *colours = NULL;
  SCOPED_GRAPH *quotient = NULL;
  TRY(ALLOCATE(rows, size));
  TRY(ALLOCATE(numbers, 3 * (size_t)size + 1));
  TRY(ALLOCATE(colours, size));
  uint32_t *leaders = numbers, *leader_order = leaders + size, *starts = leader_order + size;
  for (uint32_t i = 0; i < size; i++) rows[i] = row_of(graph, i, partition->cells[i], i);
  qsort(rows, size, sizeof *rows, compare_rows);
  for (uint32_t i = 0; i < size; i++) {
    if (i == 0 || compare_rows(&rows[i - 1], &rows[i]) != 0) {
      starts[count] = i;
      leaders[count] = rows[i].node;
      colours[count++] = (uint64_t)rows[i].cell << 32;
    }
    colours[count - 1]++;
  }
  starts[count] = size;
  if (count == size) return traces_order(graph, partition, order);

  TRY(graph_subgraph(graph, leaders, count, &quotient));
  TRY(canonical_order(quotient, colours, leader_order));
  for (uint32_t i = 0; i < count; i++) {
    for (uint32_t j = starts[leader_order[i]]; j < starts[leader_order[i] + 1]; j++) {
      *order++ = rows[j].node;
    }
  }
  return STATUS_OK;
}

Status canonical_order(const Graph *graph, const uint64_t *colours, uint32_t *order) {
  SCOPED_PARTITION partition = {0};
  SCOPED_BY(components_free) Components components = {0};
  SCOPED_GRAPH *reduced = NULL;
  TRY(partition_init(&partition, graph, colours));
  if (partition.cell_count == graph->size) {
    for (uint32_t i = 0; i < graph->size; i++) order[i] = partition.order[i];
    return STATUS_OK;
  }
  TRY(drop_implied_edges(graph, &partition, &reduced));
  TRY(components_find(&components, reduced));
  if (components.count > 1)
    return order_by_components(reduced, &components, partition.cells, order);
  return order_by_twins(reduced, &partition, order);
}
