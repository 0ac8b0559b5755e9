#include <gsl/gsl_sort.h>
#include <lapack.h>
#include <math.h>

#include "core/interrupt.h"
#include "core/limits.h"
#include "graph/components.h"
#include "measure/neighbours.h"
#include "network/linear.h"

static Status connected_spectrum(const Graph *graph, double *eigenvalues) {
  SCOPED double *matrix = NULL;
  lapack_int size = (lapack_int)graph->size, room = 40 * size, failure;
  TRY(linear_reserve());
  TRY(ALLOCATE_ZEROED(matrix, (size_t)size * size + room));
  double *scales = eigenvalues, *scratch = matrix + (size_t)size * size;
  for (uint32_t node = 0; node < graph->size; node++) {
    double *row = matrix + (size_t)node * size;
    scales[node] = 1 / sqrt(graph_degree(graph, node, OUT));
    row[node] = size > 1;
    FOR_EACH_NEIGHBOUR (other, graph, node, OUT) {
      if (other < node) row[other] = -scales[node] * scales[other];
    }
  }
  LAPACK_dsyev("N", "U", &size, matrix, &size, eigenvalues, scratch, &room, &failure);
  if (failure) return FAIL(STATUS_INVALID, "the eigenvalues did not converge");
  eigenvalues[0] = 0;  // where rounding leaves it a little to either side
  return STATUS_OK;
}

Status graph_spectrum(const Graph *graph, double *eigenvalues) {
  SCOPED_BY(components_free) Components components = {0};
  TRY(components_find(&components, graph));
  uint32_t largest = graph->size ? component_size(&components, components_largest(&components)) : 0;
  if (largest > MAX_MATRIX_NODES) {
    return FAIL(STATUS_INVALID, "a spectrum's components may have %d nodes, but one has %u",
                MAX_MATRIX_NODES, largest);
  }
  for (uint32_t i = 0; i < components.count; i++) {
    SCOPED_GRAPH *part = NULL;
    TRY(interrupt_check());
    TRY(component_extract(&components, graph, i, &part));
    TRY(connected_spectrum(part, eigenvalues + components.starts[i]));
  }
  gsl_sort(eigenvalues, 1, graph->size);
  return STATUS_OK;
}
