// Breadth-first search from hundreds of sources at once, with a bit for each (Then et al. 2014).
#include "measure/paths.h"

#include <string.h>

#include "core/arena.h"
#include "core/interrupt.h"
#include "core/limits.h"
#include "measure/listing.h"

Status graph_distances(const Graph *graph, uint32_t source, uint32_t *distances) {
  SCOPED uint32_t *queue = NULL;
  TRY(ALLOCATE(queue, graph->size));
  for (uint32_t node = 0; node < graph->size; node++) distances[node] = NO_NODE;
  distances[queue[0] = source] = 0;
  for (uint32_t i = 0, count = 1; i < count; i++) {
    TRY(interrupt_poll(i));
    FOR_EACH_NEIGHBOUR (other, graph, queue[i], OUT) {
      if (distances[other] == NO_NODE) distances[queue[count++] = other] = distances[queue[i]] + 1;
    }
  }
  return STATUS_OK;
}

Status sources_check(const Graph *graph, Sources sources) {
  enum { PROBES = 16 };
  if ((double)sources.count * (double)graph_edge_count(graph) <= MAX_PATH_STEPS) return STATUS_OK;
  SCOPED uint32_t *distances = NULL;
  TRY(ALLOCATE(distances, graph->size));
  double followed = 0;
  for (uint64_t probe = 1; probe <= PROBES; probe++) {
    TRY(graph_distances(graph, source_at(sources, hash_mix(probe) % sources.count), distances));
    for (uint32_t node = 0; node < graph->size; node++) {
      if (distances[node] != NO_NODE) followed += graph_degree(graph, node, OUT);
    }
    if (followed / PROBES * (double)sources.count <= MAX_PATH_STEPS) continue;
    return FAIL(
        STATUS_INVALID,
        "the paths from %zu nodes would follow over %g edges, the limit: use a sample of nodes",
        sources.count, MAX_PATH_STEPS);
  }
  return STATUS_OK;
}

// A bit for each source of a batch. It has halves, as GCC splits a wider vector badly for AVX2.
typedef uint64_t Half __attribute__((vector_size(VECTOR_BYTES)));
typedef union {
  Half halves[2];
  uint64_t words[8];
} Reach;

enum { BATCH = 8 * sizeof(Reach) };

typedef struct {
  const Graph *graph;
  uint32_t *senders;  // node i's in-neighbours are from starts[i] to starts[i + 1], in whole fours
  size_t *starts;
  Reach *seen, *arriving;  // by node: the sources within the last distance, and within the next
  uint32_t *known;         // the number in `seen`
  uint32_t *active, *listed, *used;  // the nodes that gained sources, may gain some, and have any
  uint32_t active_count, used_count;
  bool *is_listed;
  int64_t *counts;      // of pairs: by distance
  double (*totals)[2];  // and, if wanted, by the node at their end, with their summed lengths
} Flood;

// The padding is a node past the last, which nothing reaches. Each list has at least one four.
CPU_CLONES static void list_senders(const Graph *graph, uint32_t *senders, size_t *starts) {
  starts[0] = 0;
  for (uint32_t node = 0, size = graph->size; node < size; node++) {
    uint32_t *first = senders + starts[node], *end = first;
    FOR_EACH_SPAN (span, graph, node) end = bits_list(span->edges[IN], 64 * span->block, end);
    for (int i = 0; i < AT_ONCE; i++) end[i] = size;
    starts[node + 1] = starts[node] + AT_ONCE * (size_t)((end - first - 1) / AT_ONCE + 1);
  }
}

// Hands on the active nodes' sources, lists the nodes that get them, and returns their number.
ALWAYS_INLINE uint32_t scatter(const Flood flood) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < flood.active_count; i++) {
    FOR_EACH_NEIGHBOUR (to, flood.graph, flood.active[i], OUT) {
      for (int half = 0; half < 2; half++)
        flood.arriving[to].halves[half] |= flood.seen[flood.active[i]].halves[half];
      flood.listed[count] = to;
      count += !flood.is_listed[to];
      flood.is_listed[to] = true;
    }
  }
  for (uint32_t i = 0; i < count; i++) flood.is_listed[flood.listed[i]] = false;
  return count;
}

ALWAYS_INLINE void gather(const Flood *flood, uint32_t node, int halves) {
  const uint32_t *four = flood->senders + flood->starts[node],
                 *end = flood->senders + flood->starts[node + 1];
  const Reach *seen = flood->seen;
  Half reach[2] = {seen[node].halves[0], seen[node].halves[1]};
  do {
    for (int i = 0; i < AT_ONCE; i++) {
      for (int half = 0; half < halves; half++) reach[half] |= seen[four[i]].halves[half];
    }
  } while ((four += AT_ONCE) != end);
  for (int half = 0; half < halves; half++) flood->arriving[node].halves[half] = reach[half];
}

// Notes what has arrived at a node, and returns how many sources are new there.
ALWAYS_INLINE uint32_t take_in(Flood *flood, uint32_t node, int halves) {
  uint32_t known = flood->known[node], count = 0;
  for (int w = 0; w < 4 * halves; w++) count += bit_count(flood->arriving[node].words[w]);
  for (int half = 0; half < halves; half++)
    flood->seen[node].halves[half] = flood->arriving[node].halves[half];
  flood->known[node] = count;
  flood->active[flood->active_count] = node;
  flood->active_count += count > known;
  if (!known && count) flood->used[flood->used_count++] = node;
  return count - known;
}

// Where every node is a source, one that has gained nothing at one distance never will again.
// Otherwise all nodes gather, if the active ones are too many to be worth following.
ALWAYS_INLINE void flood_level(Flood *flood, uint32_t distance, bool from_all, int halves) {
  const uint32_t *nodes = from_all ? flood->active : flood->listed;
  uint32_t count = from_all ? flood->active_count : flood->graph->size;
  if (from_all || flood->active_count > count / 4) {
    for (uint32_t i = 0; i < count && !from_all; i++) flood->listed[i] = i;
    for (uint32_t i = 0; i < count; i++) gather(flood, nodes[i], halves);
  } else {
    count = scatter(*flood);
  }
  int64_t pairs = 0;
  flood->active_count = 0;
  for (uint32_t i = 0; i < count; i++) {
    uint32_t node = nodes[i], gained = take_in(flood, node, halves);
    pairs += gained;
    if (!flood->totals) continue;
    flood->totals[node][0] += gained;
    flood->totals[node][1] += (double)gained * distance;
  }
  if (pairs) flood->counts[distance] += pairs;
}

// Leaves the workspace as it found it. It comes by value, so that no store can alias its fields.
CPU_CLONES static Status flood_batch(Flood flood, Sources sources, size_t first) {
  uint32_t count = sources.count - first < BATCH ? (uint32_t)(sources.count - first) : BATCH;
  for (uint32_t bit = 0; bit < count; bit++)
    flood.arriving[source_at(sources, first + bit)].words[bit / 64] |= bit_of(bit);
  for (uint32_t bit = 0; bit < count; bit++) take_in(&flood, source_at(sources, first + bit), 2);
  for (uint32_t distance = 1; flood.active_count; distance++) {
    if (distance % 16 == 1) TRY(interrupt_check());
    bool from_all = !sources.nodes && count == flood.graph->size;
    if (count <= BATCH / 2) {  // a constant unrolls the loops
      flood_level(&flood, distance, from_all, 1);
    } else {
      flood_level(&flood, distance, from_all, 2);
    }
  }
  for (uint32_t i = 0; i < flood.used_count; i++) {
    flood.seen[flood.used[i]] = flood.arriving[flood.used[i]] = (Reach){0};
    flood.known[flood.used[i]] = 0;
  }
  return STATUS_OK;
}

static Status flood_all(const Graph *graph, Sources sources, int64_t *counts, double (*totals)[2]) {
  SCOPED_ARENA arena = {0};
  Flood flood = {.graph = graph, .counts = counts, .totals = totals};
  size_t room = (size_t)graph->size + 1;  // for the padding, and for lists written a place ahead
  TRY(sources_check(graph, sources));
  TRY(TAKE(&arena, flood.senders, graph_edge_count(graph) + AT_ONCE * room));
  TRY(TAKE(&arena, flood.starts, room));
  TRY(TAKE_ZEROED(&arena, flood.seen, room));
  TRY(TAKE_ZEROED(&arena, flood.arriving, room));
  TRY(TAKE_ZEROED(&arena, flood.known, room));
  TRY(TAKE_ZEROED(&arena, flood.is_listed, room));
  TRY(TAKE(&arena, flood.active, room));
  TRY(TAKE(&arena, flood.listed, room));
  TRY(TAKE(&arena, flood.used, room));
  list_senders(graph, flood.senders, flood.starts);
  memset(counts, 0, graph->size * sizeof *counts);
  for (size_t first = 0; first < sources.count; first += BATCH)
    TRY(flood_batch(flood, sources, first));
  return STATUS_OK;
}

Status graph_path_lengths(const Graph *graph, Sources sources, int64_t *counts) {
  return flood_all(graph, sources, counts, NULL);
}

Status graph_closeness(const Graph *graph, double *by_node) {
  SCOPED int64_t *counts = NULL;
  SCOPED double(*totals)[2] = NULL;
  TRY(ALLOCATE(counts, graph->size));
  TRY(ALLOCATE_ZEROED(totals, graph->size));
  TRY(flood_all(graph, (Sources){.count = graph->size}, counts, totals));
  for (uint32_t node = 0; node < graph->size; node++)
    by_node[node] = totals[node][0] > 0 ? totals[node][0] / totals[node][1] : 0;
  return STATUS_OK;
}
