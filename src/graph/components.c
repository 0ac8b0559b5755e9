#include "graph/components.h"

#include <string.h>

#include "core/interrupt.h"
#include "graph/cursor.h"
#include "graph/row.h"

static Status prepare(Components *components, uint32_t size) {
  TRY(RESERVE(components->members, components->capacity, 3 * (size_t)size + 2));
  TRY(RESERVE(components->shares, components->share_capacity, block_count(size)));
  memset(components->shares, 0, block_count(size) * sizeof *components->shares);
  components->labels = components->members + size;
  components->starts = components->labels + size;
  components->count = components->starts[0] = components->starts[1] = 0;
  return STATUS_OK;
}

// starts[c + 1] begins as component c's start, and reaches its end as the members are placed.
static void add_component(Components *components, uint32_t size) {
  uint32_t *start = components->starts + ++components->count;
  start[1] = start[0] + size;
}

static void place_members(Components *components, uint32_t size) {
  uint32_t *members = components->members, *ends = components->starts + 1;
  const uint32_t *labels = components->labels;
  if (components->count == 1) {
    for (uint32_t node = 0; node < size; node++) members[node] = node;
    ends[0] = size;
    return;
  }
  for (uint32_t node = 0; node < size; node++) members[ends[labels[node]]++] = node;
}

// Labels all that `start` reaches, and returns how many that is. `members` serves as the queue and
// `shares` marks the nodes seen. It stops reading edges once it has all that were `left`.
static uint32_t flood(Components *components, const Graph *graph, uint32_t start, uint32_t left) {
  uint32_t *queue = components->members, count = 0;
  BlockShare *seen = components->shares;
  queue[count++] = start;
  seen[start / 64].nodes |= bit_of(start);
  for (uint32_t i = 0; i < count && count < left; i++) {
    FOR_EACH_SPAN (span, graph, queue[i]) {
      uint64_t found = (span->edges[OUT] | span->edges[IN]) & ~seen[span->block].nodes;
      seen[span->block].nodes |= found;
      FOR_EACH_BIT (node, found, 64 * span->block) queue[count++] = node;
    }
  }
  uint32_t *labels = components->labels, label = components->count;
  for (uint32_t i = 0; i < count; i++) labels[queue[i]] = label;
  return count;
}

Status components_find(Components *components, const Graph *graph) {
  TRY(prepare(components, graph->size));
  for (uint32_t node = 0, left = graph->size; left; node++) {
    if (components->shares[node / 64].nodes & bit_of(node)) continue;
    uint32_t size = flood(components, graph, node, left);
    add_component(components, size);
    left -= size;
  }
  memset(components->shares, 0, block_count(graph->size) * sizeof *components->shares);
  place_members(components, graph->size);
  return STATUS_OK;
}

typedef struct {
  Cursor cursor;
  uint32_t height;  // of the stack of open nodes, once this one was on it
} Visit;

// `members` serves as the stack of open nodes. lowest[node] is 0 until the node is visited, then
// the least height that it is known to reach, and NO_NODE once its component is closed.
static Status search_from(Components *components, const Graph *graph, uint32_t root, uint32_t cut,
                          uint32_t *lowest, Visit *path) {
  uint32_t *open = components->members, height = 0, depth = 0, next = root;
  for (size_t turn = 0; turn == 0 || depth; turn++) {
    TRY(interrupt_poll(turn));
    if (next != NO_NODE) {
      open[height++] = next;
      lowest[next] = height;
      path[depth++] = (Visit){cursor_start(graph, next), height};
    }
    Visit *visit = &path[depth - 1];
    uint32_t node = visit->cursor.node;
    next = node == cut ? NO_NODE : cursor_next(&visit->cursor, graph);
    for (; next != NO_NODE && lowest[next]; next = cursor_next(&visit->cursor, graph)) {
      if (lowest[next] < lowest[node]) lowest[node] = lowest[next];
    }
    if (next != NO_NODE) continue;
    depth--;
    if (lowest[node] < visit->height) {
      uint32_t parent = visit[-1].cursor.node;
      if (lowest[node] < lowest[parent]) lowest[parent] = lowest[node];
      continue;
    }
    uint32_t size = height - visit->height + 1;
    while (height >= visit->height) {
      components->labels[open[--height]] = components->count;
      lowest[open[height]] = NO_NODE;
    }
    add_component(components, size);
  }
  return STATUS_OK;
}

Status components_find_strong(Components *components, const Graph *graph, uint32_t cut) {
  SCOPED uint32_t *lowest = NULL;
  SCOPED Visit *path = NULL;
  TRY(prepare(components, graph->size));
  TRY(ALLOCATE_ZEROED(lowest, graph->size));
  TRY(ALLOCATE(path, graph->size));
  for (uint32_t node = 0; node < graph->size; node++) {
    if (!lowest[node]) TRY(search_from(components, graph, node, cut, lowest, path));
  }
  place_members(components, graph->size);
  return STATUS_OK;
}

void components_free(Components *components) {
  memory_free(components->members);
  memory_free(components->shares);
  *components = (Components){0};
}

static void copy_rows(Graph *part, const Graph *graph, const uint32_t *members,
                      BlockShare *shares) {
  for (uint32_t i = part->size; i--;) {
    shares[members[i] / 64].nodes |= bit_of(members[i]);
    shares[members[i] / 64].first_place = i;
  }
  EdgeRow row = {.end = part->spans};
  for (uint32_t i = 0; i < part->size; i++) {
    row.start = row.end;
    FOR_EACH_SPAN (span, graph, members[i]) {
      BlockShare share = shares[span->block];
      row_append(&row, span->edges[OUT], span->edges[IN], share.nodes, share.first_place);
    }
    part->rows[i + 1] = (uint32_t)(row.end - part->spans);
    part->states[i] = graph->states[members[i]];
  }
  for (uint32_t i = 0; i < part->size; i++) shares[members[i] / 64].nodes = 0;
}

Status component_extract(const Components *components, const Graph *graph, uint32_t index,
                         Graph **result) {
  if (components->count == 1) {
    *result = graph_retain(graph);
    return STATUS_OK;
  }
  const uint32_t *members = component_members(components, index);
  uint32_t size = component_size(components, index);
  size_t most_spans = 0;  // packing a span's nodes together may lay them across two blocks
  for (uint32_t i = 0; i < size; i++) {
    size_t spans = 2 * (size_t)(graph->rows[members[i] + 1] - graph->rows[members[i]]);
    most_spans += spans < block_count(size) ? spans : block_count(size);
  }
  TRY(graph_alloc(size, most_spans, result));
  copy_rows(*result, graph, members, components->shares);
  return STATUS_OK;
}
