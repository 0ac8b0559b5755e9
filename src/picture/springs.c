#include "adapter/igraph_layout.h"
#include "graph/edit.h"
#include "measure/paths.h"
#include "picture/layout.h"

static Status scale_classically(const Graph *graph, Point *points) {
  size_t size = graph->size;
  SCOPED double *distances = NULL;
  SCOPED uint32_t *hops = NULL;
  SCOPED_GRAPH *undirected = NULL;
  TRY(ALLOCATE(distances, size * size));
  TRY(ALLOCATE(hops, size));
  TRY(graph_without_loops(graph, BOTH_WAYS, &undirected));
  for (uint32_t node = 0; node < size; node++) {
    TRY(graph_distances(undirected, node, hops));
    for (size_t other = 0; other < size; other++) distances[node * size + other] = hops[other];
  }
  return layout_from_distances(distances, graph->size, points);
}

Status layout_by_springs(const Graph *graph, Point *points) {
  TRY(scale_classically(graph, points));
  double radius = 0;
  for (uint32_t i = 0; i < graph->size; i++)
    radius = fmax(radius, point_distance(points[i], (Point){0, 0}));
  layout_shake(points, graph->size, 0.02 * radius);
  // The springs rest with the graph's diameter at the root of its size, so start about there.
  double scale = sqrt(graph->size) / (2 * radius);
  for (uint32_t i = 0; i < graph->size; i++)
    points[i] = (Point){points[i].x * scale, points[i].y * scale};
  return layout_kamada_kawai(graph, points);
}
