// The graph: directed, with loops but no parallel edges, and a state for each node. Immutable and
// shared by reference count. Nodes and states count from 0 in the engine.
//
// Each node has a row of bits for its out-edges and one for its in-edges. Only the 64-node blocks
// that hold an edge are stored, so a dense graph costs two bits an edge and a sparse one stays
// linear, with the same code for both.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "core/bits.h"
#include "core/memory.h"
#include "core/status.h"

#define NO_NODE UINT32_MAX

typedef enum { OUT, IN } Direction;

typedef struct {
  uint32_t from, to;
} Edge;

// One node's edges to (OUT) and from (IN) the nodes 64 * block + 0..63. Never both empty.
typedef struct {
  uint64_t edges[2];
  uint32_t block;
} Span;

typedef struct {
  uint32_t size;
  uint8_t *states;  // readable up to the end of the last block
  uint32_t *rows;   // node i's spans are rows[i] up to rows[i + 1], by ascending block
  Span *spans;
  char **names;  // NULL, or one for each node
  // Tokens tell which nodes of an edited graph are which of the original: see graph/edit.c. Only
  // an edited graph lists them.
  uint64_t first_token, *tokens;
  size_t references, span_capacity, edges_counted;
} Graph;

#define FOR_EACH_SPAN(span, graph, node)                                    \
  for (const Span *span = (graph)->spans + (graph)->rows[node],             \
                  *span##_end = (graph)->spans + (graph)->rows[(node) + 1]; \
       span != span##_end; span++)

// Ascending. `break` is not allowed.
#define FOR_EACH_NEIGHBOUR(other, graph, node, direction) \
  FOR_EACH_SPAN (other##_span, graph, node)               \
    FOR_EACH_BIT (other, other##_span->edges[direction], 64 * other##_span->block)

static inline uint32_t block_count(uint32_t nodes) { return (nodes + 63) / 64; }

// Repeated edges count once. NULL `states` gives every node the first state. O(nodes + edges).
Status graph_from_edges(size_t size, const uint8_t *states, const Edge *edges, size_t edge_count,
                        Graph **result);

static inline Graph *graph_retain(const Graph *graph) { return RETAIN(graph); }
void graph_release(Graph *graph);  // accepts NULL

static inline void graph_release_at(Graph **graph) { graph_release(*graph); }
#define SCOPED_GRAPH SCOPED_BY(graph_release_at) Graph

size_t graph_edge_count(const Graph *graph);
uint32_t graph_degree(const Graph *graph, uint32_t node, Direction direction);
bool graph_has_edge(const Graph *graph, uint32_t from, uint32_t to);
double graph_density(const Graph *graph);
uint32_t graph_state_count(const Graph *graph);  // the highest state in use, plus 1
size_t graph_bytes(const Graph *graph);

// The same states and edges under the same numbering. Names play no part.
bool graph_equal(const Graph *a, const Graph *b);
uint64_t graph_numbered_hash(const Graph *graph);  // shared by equal graphs

// Whether node `i` of `a` has edges to and from the same numbers as node `j` of `b`.
static inline bool graph_same_row(const Graph *a, uint32_t i, const Graph *b, uint32_t j) {
  if (a->rows[i + 1] - a->rows[i] != b->rows[j + 1] - b->rows[j]) return false;
  const Span *other = b->spans + b->rows[j];
  uint64_t difference = 0;
  FOR_EACH_SPAN (span, a, i) {
    difference |= (span->block ^ other->block) | (span->edges[OUT] ^ other->edges[OUT]) |
                  (span->edges[IN] ^ other->edges[IN]);
    other++;
  }
  return difference == 0;
}

// An order in which to take each joined pair once, from the end with more spans.
ALWAYS_INLINE bool graph_has_shorter_row(const Graph *graph, uint32_t a, uint32_t b) {
  uint32_t a_length = graph->rows[a + 1] - graph->rows[a];
  uint32_t b_length = graph->rows[b + 1] - graph->rows[b];
  return a_length < b_length || (a_length == b_length && a < b);
}

// Writes graph_edge_count edges, sorted by `from`, then `to`.
void graph_list_edges(const Graph *graph, Edge *edges);

// For code that builds a graph, before anyone else holds it.

// A graph whose states, rows and spans are yet to be written.
Status graph_alloc(size_t size, size_t span_capacity, Graph **result);
Status graph_resize_spans(Graph **graph, size_t span_capacity);  // may move the graph
Status graph_set_names(Graph *graph, const char *const *names);  // copies them
