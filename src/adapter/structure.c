#include "adapter/structure.h"

#include <math.h>

#include "adapter/igraph.h"

// With degrees as the nodes' weights, and the resolution over their sum, Leiden's quality is
// modularity.
static igraph_error_t leiden(const igraph_t *converted, const igraph_vector_t *degrees,
                             double resolution, igraph_vector_int_t *found) {
  const double scaled = resolution / fmax(igraph_vector_sum(degrees), 1), randomness = 0.01;
  const igraph_integer_t rounds = 2;
  igraph_integer_t count;
#if IGRAPH_VERSION_MAJOR >= 1
  return igraph_community_leiden(converted, NULL, degrees, NULL, scaled, randomness, false, rounds,
                                 found, &count, NULL);
#else
  return igraph_community_leiden(converted, NULL, degrees, scaled, randomness, false, rounds, found,
                                 &count, NULL);
#endif
}

Status graph_communities(const Graph *graph, double resolution, Random *random,
                         uint32_t *membership) {
  SCOPED_IGRAPH converted = {0};
  SCOPED_REALS degrees = {0};
  SCOPED_INTEGERS found = {0};
  TRY(memory_check(250.0 * ((double)graph_edge_count(graph) + graph->size)));
  TRY(graph_to_igraph(graph, AS_UNDIRECTED_NO_LOOPS, &converted));
  TRY(CALL_IGRAPH(igraph_vector_init(&degrees, graph->size)));
  TRY(CALL_IGRAPH(igraph_vector_int_init(&found, graph->size)));
  for (igraph_integer_t edge = 0; edge < igraph_ecount(&converted); edge++) {
    VECTOR(degrees)[IGRAPH_FROM(&converted, edge)]++;
    VECTOR(degrees)[IGRAPH_TO(&converted, edge)]++;
  }
  TRY(CALL_IGRAPH_WITH(random, leiden(&converted, &degrees, resolution, &found)));
  for (uint32_t i = 0; i < graph->size; i++) membership[i] = (uint32_t)VECTOR(found)[i];
  return STATUS_OK;
}

Status graph_modularity(const Graph *graph, const uint32_t *membership, double resolution,
                        double *modularity) {
  SCOPED_IGRAPH converted = {0};
  SCOPED_INTEGERS given = {0};
  TRY(graph_to_igraph(graph, AS_UNDIRECTED_NO_LOOPS, &converted));
  *modularity = 0;
  if (igraph_ecount(&converted) == 0) return STATUS_OK;
  TRY(CALL_IGRAPH(igraph_vector_int_init(&given, graph->size)));
  for (uint32_t i = 0; i < graph->size; i++) VECTOR(given)[i] = membership[i];
  return CALL_IGRAPH(igraph_modularity(&converted, &given, NULL, resolution, false, modularity));
}

Status graph_cores(const Graph *graph, uint32_t *by_node) {
  SCOPED_IGRAPH converted = {0};
  SCOPED_INTEGERS found = {0};
  TRY(graph_to_igraph(graph, AS_UNDIRECTED_NO_LOOPS, &converted));
  TRY(CALL_IGRAPH(igraph_vector_int_init(&found, 0)));
  TRY(CALL_IGRAPH(igraph_coreness(&converted, &found, IGRAPH_ALL)));
  for (uint32_t i = 0; i < graph->size; i++) by_node[i] = (uint32_t)VECTOR(found)[i];
  return STATUS_OK;
}

Status graph_with_degrees(uint32_t size, const uint32_t *outs, const uint32_t *ins,
                          Graph **result) {
  SCOPED_INTEGERS leaving = {0};
  SCOPED_INTEGERS entering = {0};
  SCOPED Edge *edges = NULL;
  double total = 0;
  TRY(CALL_IGRAPH(igraph_vector_int_init(&leaving, size)));
  TRY(CALL_IGRAPH(igraph_vector_int_init(&entering, size)));
  for (uint32_t i = 0; i < size; i++) {
    total += (double)(VECTOR(leaving)[i] = outs[i]);
    VECTOR(entering)[i] = ins ? ins[i] : 0;
  }
  TRY(memory_check(80 * total));
  TRY(ALLOCATE(edges, (size_t)total));
  igraph_bool_t exists;
  TRY(CALL_IGRAPH(
      igraph_is_graphical(&leaving, ins ? &entering : NULL, IGRAPH_SIMPLE_SW, &exists)));
  if (!exists) return FAIL(STATUS_INVALID, "no graph without loops has these degrees");
  igraph_t made;
  TRY(CALL_IGRAPH(igraph_realize_degree_sequence(&made, &leaving, ins ? &entering : NULL,
                                                 IGRAPH_SIMPLE_SW, IGRAPH_REALIZE_DEGSEQ_INDEX)));
  size_t count = 0;
  for (igraph_integer_t i = 0; i < igraph_ecount(&made); i++) {
    Edge edge = edges[count++] =
        (Edge){(uint32_t)IGRAPH_FROM(&made, i), (uint32_t)IGRAPH_TO(&made, i)};
    if (!ins) edges[count++] = (Edge){edge.to, edge.from};
  }
  igraph_destroy(&made);
  return graph_from_edges(size, NULL, edges, count, result);
}
