#include "graph/partition.h"

#include <stdlib.h>

#include "core/interrupt.h"

int keyed_nodes_compare(const void *a, const void *b) {
  uint64_t x = ((const KeyedNode *)a)->key, y = ((const KeyedNode *)b)->key;
  return (x > y) - (x < y);
}

void keyed_nodes_sort(KeyedNode *nodes, size_t count) {
  // Most lists here are tiny or already in order: insert while that stays cheap.
  size_t moves_left = 8 * count + 64;
  for (size_t i = 1; i < count; i++) {
    KeyedNode held = nodes[i];
    size_t j = i;
    for (; j && nodes[j - 1].key > held.key; j--) nodes[j] = nodes[j - 1];
    nodes[j] = held;
    if (i - j > moves_left) {
      qsort(nodes, count, sizeof *nodes, keyed_nodes_compare);
      return;
    }
    moves_left -= i - j;
  }
}

static void make_pending(Partition *partition, uint32_t cell) {
  if (partition->is_pending[cell]) return;
  partition->is_pending[cell] = true;
  partition->pending[partition->pending_count++] = cell;
}

static void move_to(Partition *partition, uint32_t node, uint32_t place) {
  uint32_t displaced = partition->order[place], vacated = partition->places[node];
  partition->order[vacated] = displaced;
  partition->places[displaced] = vacated;
  partition->order[place] = node;
  partition->places[node] = place;
}

// Moves `members` to the end of `cell` and makes a cell of each key; the rest stay where they are.
static void split(Partition *partition, uint32_t cell, KeyedNode *members, uint32_t count) {
  uint32_t end = cell + partition->lengths[cell], first = end - count, part = cell;
  keyed_nodes_sort(members, count);
  partition->trace = hash_add(partition->trace, members[0].key ^ hash_mix(first));
  if (first == cell && members[0].key == members[count - 1].key) return;

  partition->lengths[cell] = first - cell;
  for (uint32_t i = 0; i < count; i++) {
    if (first + i != cell && (i == 0 || members[i].key != members[i - 1].key)) {
      part = first + i;
      partition->lengths[part] = 0;
      partition->cell_count++;
      partition->trace = hash_add(partition->trace, members[i].key ^ hash_mix(part));
    }
    move_to(partition, members[i].node, first + i);
    partition->cells[members[i].node] = part;
    partition->lengths[part]++;
  }
  // Hopcroft: counts into the largest part follow from those into the whole and the other parts.
  uint32_t implied = cell;
  for (part = cell; part < end && !partition->is_pending[cell]; part += partition->lengths[part]) {
    if (partition->lengths[part] > partition->lengths[implied]) implied = part;
  }
  for (part = cell; part < end; part += partition->lengths[part]) {
    if (part != implied) make_pending(partition, part);
  }
}

// Counts each node's edges from and to those at these places, and lists those that have any.
static uint32_t count_edges(Partition *partition, uint32_t first, uint32_t end) {
  uint32_t touched = 0;
  for (uint32_t i = first; i < end; i++) {
    FOR_EACH_SPAN (span, partition->graph, partition->order[i]) {
      FOR_EACH_BIT (bit, span->edges[OUT] | span->edges[IN], 0) {
        uint32_t node = 64 * span->block + bit;
        if (!partition->counts[node]) {
          partition->touched[touched++] = (KeyedNode){partition->cells[node], node};
        }
        partition->counts[node] +=
            (span->edges[OUT] >> bit & 1) << 32 | (span->edges[IN] >> bit & 1);
      }
    }
  }
  return touched;
}

static uint32_t count_bundles(Partition *partition, const Multigraph *graph, uint32_t first,
                              uint32_t end, Direction direction) {
  uint32_t touched = 0;
  for (uint32_t i = first; i < end; i++) {
    const uint32_t *starts = graph->starts + partition->order[i];
    for (const Bundle *bundle = graph->bundles + starts[0]; bundle != graph->bundles + starts[1];
         bundle++) {
      if (!bundle->counts[direction]) continue;
      if (!partition->counts[bundle->node]) {
        partition->touched[touched++] = (KeyedNode){partition->cells[bundle->node], bundle->node};
      }
      partition->counts[bundle->node] += bundle->counts[direction];
    }
  }
  return touched;
}

// Splits the cells of the `count` nodes that were touched.
static void split_by_counts(Partition *partition, uint32_t count) {
  KeyedNode *touched = partition->touched;
  keyed_nodes_sort(touched, count);
  for (uint32_t start = 0, end = 0; start < count; start = end) {
    uint32_t cell = (uint32_t)touched[start].key;
    for (; end < count && touched[end].key == cell; end++) {
      touched[end].key = partition->counts[touched[end].node];
      partition->counts[touched[end].node] = 0;
    }
    split(partition, cell, touched + start, end - start);
  }
}

static Status split_by_edges(Partition *partition, uint32_t cell, uint32_t length) {
  TRY(interrupt_check());
  split_by_counts(partition, count_edges(partition, cell, cell + length));
  return STATUS_OK;
}

static uint32_t next_splitter(Partition *partition) {
  uint32_t splitter = partition->pending[--partition->pending_count];
  partition->is_pending[splitter] = false;
  return splitter;
}

static Status refine(Partition *partition) {
  while (partition->pending_count) {
    uint32_t splitter = next_splitter(partition);
    TRY(split_by_edges(partition, splitter, partition->lengths[splitter]));
  }
  return STATUS_OK;
}

Status partition_refine_round(Partition *partition) {
  SCOPED uint32_t *lengths = NULL;  // as the round began: a cell's parts keep to its places
  uint32_t size = partition->graph->size;
  TRY(ALLOCATE(lengths, size));
  for (uint32_t place = 0; place < size; place++) lengths[place] = partition->lengths[place];
  for (uint32_t cell = 0; cell < size; cell += lengths[cell])
    TRY(split_by_edges(partition, cell, lengths[cell]));
  return STATUS_OK;
}

// One cell of all the nodes, of which there is at least one.
static Status start_whole(Partition *partition, size_t size) {
  TRY(TAKE_ZEROED(&partition->arena, partition->order, 5 * size));
  TRY(TAKE_ZEROED(&partition->arena, partition->is_pending, size));
  TRY(TAKE_ZEROED(&partition->arena, partition->counts, size));
  TRY(TAKE(&partition->arena, partition->touched, size));
  partition->places = partition->order + size;
  partition->cells = partition->places + size;
  partition->lengths = partition->cells + size;
  partition->pending = partition->lengths + size;
  for (uint32_t node = 0; node < size; node++)
    partition->order[node] = partition->places[node] = node;
  partition->lengths[0] = (uint32_t)size;
  partition->cell_count = 1;
  make_pending(partition, 0);
  return STATUS_OK;
}

Status partition_start(Partition *partition, const Graph *graph, const uint64_t *colours) {
  *partition = (Partition){.graph = graph, .trace = graph->size};
  if (graph->size == 0) return STATUS_OK;
  TRY(start_whole(partition, graph->size));
  for (uint32_t node = 0; node < graph->size; node++) {
    uint64_t colour = colours ? colours[node] : graph->states[node];
    partition->touched[node] = (KeyedNode){2 * colour + graph_has_edge(graph, node, node), node};
  }
  split(partition, 0, partition->touched, graph->size);
  return STATUS_OK;
}

Status partition_init(Partition *partition, const Graph *graph, const uint64_t *colours) {
  TRY(partition_start(partition, graph, colours));
  return refine(partition);
}

Status partition_init_multigraph(Partition *partition, const Multigraph *graph) {
  *partition = (Partition){0};
  if (graph->size == 0) return STATUS_OK;
  TRY(start_whole(partition, graph->size));
  for (uint32_t node = 0; node < graph->size; node++)
    partition->touched[node] = (KeyedNode){graph->states[node], node};
  split(partition, 0, partition->touched, graph->size);
  while (partition->pending_count) {
    TRY(interrupt_check());
    uint32_t first = next_splitter(partition), end = first + partition->lengths[first];
    for (Direction direction = OUT; direction <= IN; direction++)
      split_by_counts(partition, count_bundles(partition, graph, first, end, direction));
  }
  return STATUS_OK;
}

Status partition_make_discrete(Partition *partition) {
  for (uint32_t cell = 0; cell < partition->graph->size; cell++) {
    while (partition->lengths[cell] > 1) {
      KeyedNode chosen = {.node = partition->order[cell]};
      split(partition, cell, &chosen, 1);
      TRY(refine(partition));
    }
  }
  return STATUS_OK;
}
