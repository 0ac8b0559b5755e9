#include "measure/neighbours.h"

#include <math.h>

static double share_of(double part, double whole) { return whole > 0 ? part / whole : 0; }

double graph_reciprocity(const Graph *graph) {
  size_t mutual = 0;
  for (const Span *span = graph->spans; span != graph->spans + graph->rows[graph->size]; span++)
    mutual += bit_count(span->edges[OUT] & span->edges[IN]);
  return share_of((double)mutual, (double)graph_edge_count(graph));
}

Status graph_assortativity(const Graph *graph, double *correlation) {
  SCOPED double *degrees = NULL;
  TRY(ALLOCATE(degrees, graph->size));
  double squares = 0, variance = 0, covariance = 0;
  for (uint32_t node = 0; node < graph->size; node++) {
    degrees[node] = graph_degree(graph, node, OUT);
    squares += degrees[node] * degrees[node];
  }
  double mean = share_of(squares, (double)graph_edge_count(graph));
  for (uint32_t node = 0; node < graph->size; node++) {
    double around = 0, own = degrees[node] - mean;
    FOR_EACH_NEIGHBOUR (other, graph, node, OUT) around += degrees[other] - mean;
    covariance += own * around;
    variance += own * own * degrees[node];
  }
  *correlation = variance > 0 ? covariance / variance : NAN;
  return STATUS_OK;
}

Status graph_rich_club(const Graph *graph, uint32_t degree, double *share) {
  SCOPED uint64_t *club = NULL;
  TRY(ALLOCATE_ZEROED(club, block_count(graph->size)));
  double members = 0, joined = 0;
  for (uint32_t node = 0; node < graph->size; node++) {
    if (graph_degree(graph, node, OUT) <= degree) continue;
    FOR_EACH_SPAN (span, graph, node) joined += bit_count(span->edges[OUT] & club[span->block]);
    club[node / 64] |= bit_of(node);
    members++;
  }
  *share = share_of(joined, members * (members - 1) / 2);
  return STATUS_OK;
}
