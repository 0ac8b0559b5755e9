#include "graph/graph.h"

#include <string.h>

#include "core/interrupt.h"
#include "core/limits.h"

#define NOT_COUNTED SIZE_MAX

// One block of memory holds the header, the states, the rows and, last, the spans.
static size_t state_bytes(size_t size) { return 64 * (size_t)block_count((uint32_t)size); }
static size_t row_bytes(size_t size) { return (size + 2) / 2 * 2 * sizeof(uint32_t); }

static size_t total_bytes(size_t size, size_t spans) {
  return sizeof(Graph) + state_bytes(size) + row_bytes(size) + spans * sizeof(Span);
}

static Status lay_out(Graph **graph, size_t size, size_t span_capacity) {
  if (span_capacity > UINT32_MAX) return FAIL(STATUS_INVALID, "the graph has too many edges");
  Graph *moved = memory_resize(*graph, 1, total_bytes(size, span_capacity));
  if (!moved) return STATUS_NO_MEMORY;
  moved->states = (uint8_t *)(moved + 1);
  moved->rows = (void *)(moved->states + state_bytes(size));
  moved->spans = (void *)((char *)moved->rows + row_bytes(size));
  moved->span_capacity = span_capacity;
  *graph = moved;
  return STATUS_OK;
}

Status graph_alloc(size_t size, size_t span_capacity, Graph **result) {
  *result = NULL;
  if (size > MAX_NODES) {
    return FAIL(STATUS_INVALID, "%zu nodes are over the limit of %d", size, MAX_NODES);
  }
  TRY(lay_out(result, size, span_capacity));
  Graph *graph = *result;
  graph->size = (uint32_t)size;
  graph->names = NULL;
  graph->tokens = NULL;
  graph->first_token = 0;
  graph->references = 1;
  graph->edges_counted = NOT_COUNTED;
  graph->rows[0] = 0;
  if (size) memset(graph->states + state_bytes(size) - 64, 0, 64);
  return STATUS_OK;
}

Status graph_resize_spans(Graph **graph, size_t span_capacity) {
  return lay_out(graph, (*graph)->size, span_capacity);
}

Status graph_set_names(Graph *graph, const char *const *names) {
  size_t bytes = graph->size * sizeof(char *);
  for (uint32_t i = 0; i < graph->size; i++) bytes += strlen(names[i]) + 1;
  char **copies = memory_alloc(bytes, 1);
  if (!copies) return STATUS_NO_MEMORY;
  char *text = (char *)(copies + graph->size);
  for (uint32_t i = 0; i < graph->size; i++) {
    copies[i] = text;
    text = stpcpy(text, names[i]) + 1;
  }
  memory_free(graph->names);
  graph->names = copies;
  return STATUS_OK;
}

// Lists under each node the rows that mention it, as 2 * row + direction. Node i's list ends at
// ends[i]. Reading the lists in order then fills every row by ascending block, with no sort.
static Status list_mentions(size_t size, const Edge *edges, size_t edge_count, uint32_t *ends,
                            uint32_t *mentions) {
  for (size_t i = 0; i < edge_count; i++) {
    if (edges[i].from >= size || edges[i].to >= size) {
      return FAIL(STATUS_INVALID, "edge %zu joins %u to %u, but the graph has %zu nodes", i + 1,
                  edges[i].from + 1, edges[i].to + 1, size);
    }
    ends[edges[i].from + 1]++;
    ends[edges[i].to + 1]++;
  }
  for (size_t i = 0; i < size; i++) ends[i + 1] += ends[i];
  for (size_t i = 0; i < edge_count; i++) {
    TRY(interrupt_poll(i));
    mentions[ends[edges[i].to]++] = 2 * edges[i].from + OUT;
    mentions[ends[edges[i].from]++] = 2 * edges[i].to + IN;
  }
  return STATUS_OK;
}

static Status fill_rows(Graph **result, const uint32_t *ends, const uint32_t *mentions) {
  uint32_t size = (*result)->size, *rows = (*result)->rows;
  SCOPED uint32_t *cursors = NULL;  // first each row's latest block plus 1, then its next span
  TRY(ALLOCATE_ZEROED(cursors, size));
  memset(rows, 0, (size + 1) * sizeof *rows);
  for (uint32_t node = 0, i = 0; node < size; node++) {
    for (; i < ends[node]; i++) {
      uint32_t row = mentions[i] / 2;
      rows[row + 1] += cursors[row] != node / 64 + 1;
      cursors[row] = node / 64 + 1;
    }
  }
  for (uint32_t node = 0; node < size; node++) {
    cursors[node] = rows[node];
    rows[node + 1] += rows[node];
  }
  TRY(graph_resize_spans(result, rows[size]));
  Graph *graph = *result;
  for (uint32_t node = 0, i = 0; node < size; node++) {
    TRY(interrupt_poll(node));
    for (; i < ends[node]; i++) {
      uint32_t row = mentions[i] / 2;
      if (cursors[row] == graph->rows[row] || graph->spans[cursors[row] - 1].block != node / 64) {
        graph->spans[cursors[row]++] = (Span){.block = node / 64};
      }
      graph->spans[cursors[row] - 1].edges[mentions[i] % 2] |= bit_of(node);
    }
  }
  return STATUS_OK;
}

Status graph_from_edges(size_t size, const uint8_t *states, const Edge *edges, size_t edge_count,
                        Graph **result) {
  SCOPED_GRAPH *graph = NULL;
  SCOPED uint32_t *ends = NULL;
  SCOPED uint32_t *mentions = NULL;
  if (edge_count > MAX_EDGES) {
    return FAIL(STATUS_INVALID, "%zu edges are over the limit of %d", edge_count, MAX_EDGES);
  }
  TRY(graph_alloc(size, 0, &graph));
  TRY(ALLOCATE_ZEROED(ends, size + 1));
  TRY(ALLOCATE(mentions, 2 * edge_count));
  TRY(list_mentions(size, edges, edge_count, ends, mentions));
  TRY(fill_rows(&graph, ends, mentions));
  for (size_t i = 0; i < size; i++) graph->states[i] = states ? states[i] : 0;
  *result = graph_retain(graph);
  return STATUS_OK;
}

void graph_release(Graph *graph) {
  if (!graph || --graph->references) return;
  memory_free(graph->names);
  memory_free(graph->tokens);
  memory_free(graph);
}

CPU_CLONES static size_t count_bits(const Span *span, const Span *end, Direction direction) {
  size_t count = 0;
  for (; span != end; span++) count += bit_count(span->edges[direction]);
  return count;
}

size_t graph_edge_count(const Graph *graph) {
  if (graph->edges_counted == NOT_COUNTED) {
    ((Graph *)graph)->edges_counted =
        count_bits(graph->spans, graph->spans + graph->rows[graph->size], OUT);
  }
  return graph->edges_counted;
}

uint32_t graph_degree(const Graph *graph, uint32_t node, Direction direction) {
  return (uint32_t)count_bits(graph->spans + graph->rows[node],
                              graph->spans + graph->rows[node + 1], direction);
}

bool graph_has_edge(const Graph *graph, uint32_t from, uint32_t to) {
  uint32_t low = graph->rows[from], high = graph->rows[from + 1];
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    const Span *span = &graph->spans[middle];
    if (span->block == to / 64) return span->edges[OUT] & bit_of(to);
    if (span->block < to / 64) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return false;
}

double graph_density(const Graph *graph) {
  return graph->size ? (double)graph_edge_count(graph) / ((double)graph->size * graph->size) : 0;
}

uint32_t graph_state_count(const Graph *graph) {
  uint8_t highest = 0;
  for (uint32_t i = 0; i < graph->size; i++) {
    if (graph->states[i] > highest) highest = graph->states[i];
  }
  return graph->size ? highest + 1U : 0;
}

size_t graph_bytes(const Graph *graph) { return total_bytes(graph->size, graph->span_capacity); }

bool graph_equal(const Graph *a, const Graph *b) {
  if (a->size != b->size || memcmp(a->states, b->states, a->size) != 0) return false;
  for (uint32_t node = 0; node < a->size; node++) {
    if (!graph_same_row(a, node, b, node)) return false;
  }
  return true;
}

// A sum, so that no span's hash waits for the one before.
uint64_t graph_numbered_hash(const Graph *graph) {
  uint64_t hash = graph->size;
  for (uint64_t node = 0; node < graph->size; node++)
    hash += hash_mix(node << 40 ^ (uint64_t)graph->rows[node + 1] << 8 ^ graph->states[node]);
  for (uint64_t i = 0; i < graph->rows[graph->size]; i++) {
    const Span *span = &graph->spans[i];
    hash += hash_mix(span->edges[OUT] + (i << 32 | span->block) * 0x9e3779b97f4a7c15);
  }
  return hash;
}

void graph_list_edges(const Graph *graph, Edge *edges) {
  for (uint32_t from = 0; from < graph->size; from++) {
    FOR_EACH_NEIGHBOUR (to, graph, from, OUT) *edges++ = (Edge){from, to};
  }
}
