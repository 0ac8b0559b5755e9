#include "graph/generators.h"

#include <math.h>

#include "core/interrupt.h"
#include "core/limits.h"

Status graph_check_scale(double nodes, double edges) {
  if (nodes > MAX_NODES) {
    return FAIL(STATUS_INVALID, "%.6g nodes are over the limit of %d", nodes, MAX_NODES);
  }
  if (edges > MAX_EDGES) {
    return FAIL(STATUS_INVALID, "%.6g edges are over the limit of %d", edges, MAX_EDGES);
  }
  // The least that graph_from_edges needs, with the list: a node with an edge has a span.
  return memory_check(13 * nodes + 16 * edges + sizeof(Span) * fmin(nodes, edges));
}

Status graph_ring(uint32_t size, bool loops, Graph **result) {
  SCOPED Edge *edges = NULL;
  size_t count = 0, total = (size_t)size * (loops ? 2 : 1);
  TRY(graph_check_scale(size, (double)total));
  TRY(ALLOCATE(edges, total));
  for (uint32_t node = 0; node < size; node++) {
    edges[count++] = (Edge){node, (node + 1) % size};
    if (loops) edges[count++] = (Edge){node, node};
  }
  return graph_from_edges(size, NULL, edges, count, result);
}

Status graph_tree(uint32_t size, uint32_t children, Graph **result) {
  SCOPED Edge *edges = NULL;
  TRY(graph_check_scale(size, size));
  TRY(ALLOCATE(edges, size));
  for (uint32_t node = 1; node < size; node++)
    edges[node - 1] = (Edge){(node - 1) / children, node};
  return graph_from_edges(size, NULL, edges, size ? size - 1 : 0, result);
}

Status graph_random(uint32_t size, double probability, Random *random, Graph **result) {
  SCOPED Edge *edges = NULL;
  size_t count = 0, capacity = 0;
  uint64_t pairs = (uint64_t)size * size;
  TRY(graph_check_scale(size, probability * (double)pairs));
  TRY(RESERVE(edges, capacity, (size_t)(1.01 * probability * (double)pairs)));
  // Gaps between edges are geometric (Batagelj and Brandes 2005).
  double log_miss = log1p(-probability);
  for (uint64_t pair = 0; probability > 0; pair++) {
    double gap = log(1 - random_uniform(random)) / log_miss;
    if (gap >= (double)(pairs - pair)) break;
    pair += (uint64_t)gap;
    TRY(interrupt_poll(count));
    TRY(RESERVE(edges, capacity, count + 1));
    edges[count++] = (Edge){(uint32_t)(pair / size), (uint32_t)(pair % size)};
  }
  return graph_from_edges(size, NULL, edges, count, result);
}

Status graph_kautz(uint32_t degree, uint32_t dimension, Graph **result) {
  double nodes = (degree + 1.0) * pow(degree, dimension);
  TRY(graph_check_scale(nodes, nodes * degree));
  // At this size the graph is Imase and Itoh's (1983): i points to -degree * i - 1..degree.
  uint64_t size = (uint64_t)nodes;
  size_t count = 0;
  SCOPED Edge *edges = NULL;
  TRY(ALLOCATE(edges, size * degree));
  for (uint32_t node = 0; node < size; node++) {
    for (uint32_t k = 0; k < degree; k++) {
      edges[count++] = (Edge){node, (uint32_t)(size - 1 - ((uint64_t)degree * node + k) % size)};
    }
  }
  return graph_from_edges(size, NULL, edges, count, result);
}

Status graph_price(uint32_t size, uint32_t out_degree, Random *random, Graph **result) {
  SCOPED Edge *edges = NULL;
  SCOPED uint32_t *last_cited_by = NULL;
  if (out_degree > size) out_degree = size;
  TRY(graph_check_scale(size, (double)size * out_degree));
  TRY(ALLOCATE(edges, (size_t)size * out_degree));
  TRY(ALLOCATE_ZEROED(last_cited_by, size));
  size_t count = 0, draws = 0;
  for (uint32_t node = 1; node < size; node++) {
    size_t older = count;
    while (count - older < out_degree && count - older < node) {
      TRY(interrupt_poll(draws++));
      // One ticket for each older node, and one more for each edge to it.
      uint64_t ticket = node <= out_degree ? count - older : random_below(random, node + older);
      uint32_t target = ticket < node ? (uint32_t)ticket : edges[ticket - node].to;
      if (last_cited_by[target] == node) continue;
      last_cited_by[target] = node;
      edges[count++] = (Edge){node, target};
    }
  }
  return graph_from_edges(size, NULL, edges, count, result);
}

Status graph_lattice(uint32_t width, uint32_t height, bool diagonals, bool wraps, Graph **result) {
  static const int offsets[][2] = {{1, 0}, {0, 1},  {-1, 0}, {0, -1},
                                   {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
  size_t size = (size_t)width * height, degree = diagonals ? 8 : 4, count = 0;
  TRY(graph_check_scale((double)size, (double)size * (double)degree));
  SCOPED Edge *edges = NULL;
  TRY(ALLOCATE(edges, size * degree));
  for (uint32_t node = 0; node < size; node++) {
    for (size_t i = 0; i < degree; i++) {
      int64_t x = (int64_t)(node % width) + offsets[i][0],
              y = (int64_t)(node / width) + offsets[i][1];
      if (!wraps && (x < 0 || x == width || y < 0 || y == height)) continue;
      edges[count++] =
          (Edge){node, (uint32_t)((y + height) % height * width + (x + width) % width)};
    }
  }
  return graph_from_edges(size, NULL, edges, count, result);
}
