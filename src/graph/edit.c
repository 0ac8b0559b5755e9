#include "graph/edit.h"

#include <stdlib.h>
#include <string.h>

#include "graph/partition.h"
#include "graph/row.h"

// A graph's own nodes take tokens counted up from a hash of what it holds and of the graph that it
// was edited from. A counter would differ from one process to the next.
static uint64_t as_token(uint64_t hash) {
  return hash_mix(hash) / 2 + 1;  // never 0, and with room to count up
}

static uint64_t first_token(const Graph *graph) {
  if (!graph->first_token) ((Graph *)graph)->first_token = as_token(graph_numbered_hash(graph));
  return graph->first_token;
}

static uint64_t token_of(const Graph *graph, uint32_t node) {
  return graph->tokens ? graph->tokens[node] : first_token(graph) + node;
}

Status graph_inherit(Graph *edited, const Graph *original, const uint32_t *origins) {
  TRY(ALLOCATE(edited->tokens, edited->size));
  bool adds_nodes = false;  // if not, the costly hash would go into no token
  for (uint32_t i = 0; i < edited->size; i++) adds_nodes |= origins[i] == NO_NODE;
  edited->first_token =
      as_token(hash_add(first_token(original), adds_nodes ? graph_numbered_hash(edited) : 0));
  for (uint32_t i = 0; i < edited->size; i++) {
    bool is_new = origins[i] == NO_NODE;
    edited->tokens[i] = is_new ? edited->first_token + i : token_of(original, origins[i]);
  }
  if (!original->names) return STATUS_OK;
  SCOPED const char **names = NULL;
  TRY(ALLOCATE(names, edited->size));
  for (uint32_t i = 0; i < edited->size; i++) {
    names[i] = origins[i] == NO_NODE ? "" : original->names[origins[i]];
  }
  return graph_set_names(edited, names);
}

Status graph_trace(const Graph *edited, const Graph *original, uint32_t *origins) {
  SCOPED KeyedNode *holders = NULL;
  TRY(ALLOCATE(holders, original->size));
  for (uint32_t i = 0; i < original->size; i++) holders[i] = (KeyedNode){token_of(original, i), i};
  if (original->tokens) keyed_nodes_sort(holders, original->size);
  bool is_related = false;
  for (uint32_t i = 0; i < edited->size; i++) {
    KeyedNode wanted = {.key = token_of(edited, i)};
    KeyedNode *found =
        bsearch(&wanted, holders, original->size, sizeof wanted, keyed_nodes_compare);
    origins[i] = found ? found->node : NO_NODE;
    is_related |= found != NULL;
  }
  if (is_related || !original->tokens) return STATUS_OK;
  // It may come from a saved copy of the original, which has the tokens of one never edited.
  uint64_t first = as_token(graph_numbered_hash(original));
  for (uint32_t i = 0; i < edited->size; i++) {
    uint64_t node = token_of(edited, i) - first;
    if (node < original->size) origins[i] = (uint32_t)node;
  }
  return STATUS_OK;
}

// Finishes an edit that keeps the original's nodes in their places, and may add more after them.
static Status keep_nodes(Graph *edited, const Graph *original, Graph **result) {
  SCOPED uint32_t *origins = NULL;
  TRY(ALLOCATE(origins, edited->size));
  for (uint32_t i = 0; i < edited->size; i++) origins[i] = i < original->size ? i : NO_NODE;
  TRY(graph_inherit(edited, original, origins));
  *result = graph_retain(edited);
  return STATUS_OK;
}

Status graph_with_states(const Graph *graph, const uint8_t *states, Graph **result) {
  SCOPED_GRAPH *edited = NULL;
  TRY(graph_alloc(graph->size, graph->rows[graph->size], &edited));
  memcpy(edited->states, states, graph->size);
  memcpy(edited->rows, graph->rows, (graph->size + 1) * sizeof *graph->rows);
  memcpy(edited->spans, graph->spans, graph->rows[graph->size] * sizeof *graph->spans);
  return keep_nodes(edited, graph, result);
}

Status graph_reversed(const Graph *graph, Graph **result) {
  TRY(graph_with_states(graph, graph->states, result));
  for (uint32_t i = 0; i < graph->rows[graph->size]; i++) {
    (*result)->spans[i].edges[OUT] = graph->spans[i].edges[IN];
    (*result)->spans[i].edges[IN] = graph->spans[i].edges[OUT];
  }
  return STATUS_OK;
}

Status graph_undirected(const Graph *graph, Graph **result) {
  TRY(graph_with_states(graph, graph->states, result));
  for (uint32_t i = 0; i < graph->rows[graph->size]; i++) {
    uint64_t *edges = (*result)->spans[i].edges;
    edges[OUT] = edges[IN] = edges[OUT] | edges[IN];
  }
  return STATUS_OK;
}

Status graph_without_loops(const Graph *graph, Orientation orientation, Graph **result) {
  TRY(graph_alloc(graph->size, graph->rows[graph->size], result));
  memset((*result)->states, 0, graph->size);
  Span *spans = (*result)->spans;
  uint64_t forward = orientation == BACKWARD ? 0 : UINT64_MAX,
           backward = orientation == FORWARD ? 0 : UINT64_MAX;
  for (uint32_t node = 0, count = 0; node < graph->size; node++) {
    FOR_EACH_SPAN (span, graph, node) {
      uint64_t others = ~((uint64_t)(span->block == node / 64) << node % 64);
      uint64_t out = span->edges[OUT] & others, in = span->edges[IN] & others;
      spans[count] = (Span){{(out & forward) | (in & backward), (in & forward) | (out & backward)},
                            span->block};
      count += (out | in) != 0;
    }
    (*result)->rows[node + 1] = count;
  }
  return STATUS_OK;
}

// Merges each row with that of a graph of the edges given.
Status graph_change_edges(const Graph *graph, const Edge *edges, size_t count, bool adds,
                          Graph **result) {
  SCOPED_GRAPH *given = NULL;
  SCOPED_GRAPH *edited = NULL;
  TRY(graph_from_edges(graph->size, NULL, edges, count, &given));
  TRY(graph_alloc(graph->size,
                  (size_t)graph->rows[graph->size] + (adds ? given->rows[graph->size] : 0),
                  &edited));
  memcpy(edited->states, graph->states, graph->size);
  EdgeRow row = {.end = edited->spans};
  for (uint32_t node = 0; node < graph->size; node++) {
    const Span *own = graph->spans + graph->rows[node], *end = graph->spans + graph->rows[node + 1];
    row.start = row.end;
    FOR_EACH_SPAN (change, given, node) {
      while (own != end && own->block < change->block) *row.end++ = *own++;
      Span old = own != end && own->block == change->block ? *own++ : (Span){0};
      row_put(&row, change->block,
              adds ? old.edges[OUT] | change->edges[OUT] : old.edges[OUT] & ~change->edges[OUT],
              adds ? old.edges[IN] | change->edges[IN] : old.edges[IN] & ~change->edges[IN]);
    }
    while (own != end) *row.end++ = *own++;
    edited->rows[node + 1] = (uint32_t)(row.end - edited->spans);
  }
  return keep_nodes(edited, graph, result);
}

static Status join_names(Graph *joined, const Graph *a, const Graph *b) {
  SCOPED const char **names = NULL;
  TRY(ALLOCATE(names, joined->size));
  for (uint32_t i = 0; i < a->size; i++) names[i] = a->names ? a->names[i] : "";
  for (uint32_t i = 0; i < b->size; i++) names[a->size + i] = b->names[i];
  return graph_set_names(joined, names);
}

Status graph_union(const Graph *a, const Graph *b, Graph **result) {
  SCOPED_GRAPH *joined = NULL;
  SCOPED_GRAPH *traced = NULL;
  size_t first = a->rows[a->size];  // moving one of b's spans may split it in two
  TRY(graph_alloc((size_t)a->size + b->size, first + 2 * (size_t)b->rows[b->size], &joined));
  memcpy(joined->rows, a->rows, (a->size + 1) * sizeof *a->rows);
  memcpy(joined->spans, a->spans, first * sizeof *a->spans);
  EdgeRow row = {.end = joined->spans + first};
  for (uint32_t node = 0; node < b->size; node++) {
    row.start = row.end;
    FOR_EACH_SPAN (span, b, node)
      row_append(&row, span->edges[OUT], span->edges[IN], UINT64_MAX, a->size + 64 * span->block);
    joined->rows[a->size + node + 1] = (uint32_t)(row.end - joined->spans);
  }
  TRY(graph_resize_spans(&joined, joined->rows[joined->size]));
  memcpy(joined->states, a->states, a->size);
  memcpy(joined->states + a->size, b->states, b->size);
  TRY(keep_nodes(joined, a, &traced));
  if (b->names) TRY(join_names(joined, a, b));
  *result = graph_retain(joined);
  return STATUS_OK;
}

Status graph_subgraph(const Graph *graph, const uint32_t *nodes, size_t count, Graph **result) {
  SCOPED uint32_t *places = NULL;  // counted from 1, so that 0 means left out
  SCOPED Edge *edges = NULL;
  SCOPED_GRAPH *part = NULL;
  TRY(ALLOCATE_ZEROED(places, graph->size));
  size_t most_edges = 0, edge_count = 0;
  for (uint32_t i = 0; i < count; i++) {
    if (places[nodes[i]]) return FAIL(STATUS_INVALID, "node %u is listed twice", nodes[i] + 1);
    places[nodes[i]] = i + 1;
    most_edges += graph_degree(graph, nodes[i], OUT);
  }
  TRY(ALLOCATE(edges, most_edges));
  for (uint32_t i = 0; i < count; i++) {
    FOR_EACH_NEIGHBOUR (to, graph, nodes[i], OUT) {
      if (places[to]) edges[edge_count++] = (Edge){i, places[to] - 1};
    }
  }
  TRY(graph_from_edges(count, NULL, edges, edge_count, &part));
  for (uint32_t i = 0; i < count; i++) part->states[i] = graph->states[nodes[i]];
  TRY(graph_inherit(part, graph, nodes));
  *result = graph_retain(part);
  return STATUS_OK;
}

Status graph_remove_nodes(const Graph *graph, const uint32_t *nodes, size_t count, Graph **result) {
  SCOPED uint32_t *kept = NULL;  // first a mark on each removed node
  TRY(ALLOCATE_ZEROED(kept, graph->size));
  for (size_t i = 0; i < count; i++) kept[nodes[i]] = 1;
  size_t kept_count = 0;
  for (uint32_t node = 0; node < graph->size; node++) {
    if (!kept[node]) kept[kept_count++] = node;
  }
  return graph_subgraph(graph, kept, kept_count, result);
}
