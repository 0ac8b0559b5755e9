#include "graph/models.h"

#include "core/interrupt.h"

Status graph_from_links(uint32_t size, Edge *edges, size_t count, double mutual, Random *random,
                        Graph **result) {
  size_t total = count;
  for (size_t i = 0; i < count; i++) {
    Edge reverse = {edges[i].to, edges[i].from};
    if (random_uniform(random) < mutual) {
      edges[total++] = reverse;
    } else if (random_below(random, 2)) {
      edges[i] = reverse;
    }
  }
  return graph_from_edges(size, NULL, edges, total, result);
}

// A graph that gains edges. By Direction, each node has a chain of them, counted from 1.
typedef struct {
  Edge *edges;
  uint32_t (*latest)[2], (*earlier)[2];  // by node; by edge
  uint32_t *marks;                       // by node, for the model's use
  size_t count, edge_capacity, chain_capacity;
} Growing;

#define FOR_EACH_END(other, growing, node, direction)                                           \
  for (uint32_t at = (growing).latest[node][direction], other;                                  \
       at &&                                                                                    \
       (other = (direction) == OUT ? (growing).edges[at - 1].to : (growing).edges[at - 1].from, \
       true);                                                                                   \
       at = (growing).earlier[at - 1][direction])

static Status growing_init(Growing *growing, uint32_t size, double least_edges) {
  TRY(graph_check_scale(size, least_edges));
  TRY(RESERVE(growing->edges, growing->edge_capacity, (size_t)(2 * least_edges)));
  TRY(RESERVE(growing->earlier, growing->chain_capacity, (size_t)least_edges));
  TRY(ALLOCATE_ZEROED(growing->latest, size));
  return ALLOCATE_ZEROED(growing->marks, size);
}

static void growing_free(Growing *growing) {
  memory_free(growing->edges);
  memory_free(growing->latest);
  memory_free(growing->earlier);
  memory_free(growing->marks);
}

static Status growing_add(Growing *growing, uint32_t from, uint32_t to) {
  size_t i = growing->count++;
  if (i % 4096 == 4095) TRY(graph_check_scale(0, (double)i));
  TRY(interrupt_poll(i));
  TRY(RESERVE(growing->edges, growing->edge_capacity, 2 * growing->count));
  TRY(RESERVE(growing->earlier, growing->chain_capacity, growing->count));
  growing->edges[i] = (Edge){from, to};
  growing->earlier[i][OUT] = growing->latest[from][OUT];
  growing->earlier[i][IN] = growing->latest[to][IN];
  growing->latest[from][OUT] = growing->latest[to][IN] = (uint32_t)growing->count;
  return STATUS_OK;
}

// Marks, with the node's number plus 1, the node and all that it is linked to before its turn.
static uint32_t mark_linked(Growing *growing, uint32_t size, uint32_t reach, uint32_t node) {
  uint32_t *marks = growing->marks, count = 1 + reach + (node < reach ? reach - node : 0);
  for (uint32_t step = 0; step <= reach; step++) marks[(node + step) % size] = node + 1;
  for (uint32_t step = node + 1; step <= reach; step++) marks[node + size - step] = node + 1;
  FOR_EACH_END (other, *growing, node, IN) {
    marks[other] = node + 1;
    count++;
  }
  return count;
}

Status graph_small_world(uint32_t size, uint32_t reach, double rewiring, double mutual,
                         Random *random, Graph **result) {
  SCOPED_BY(growing_free) Growing growing = {0};
  TRY(growing_init(&growing, size, (double)size * reach));
  for (uint32_t node = 0; node < size; node++) {
    bool has_room = mark_linked(&growing, size, reach, node) < size;
    for (uint32_t step = 1; step <= reach; step++) {
      uint32_t near = (node + step) % size, other = near;
      if (has_room && random_uniform(random) < rewiring) {
        while (growing.marks[other] == node + 1) other = (uint32_t)random_below(random, size);
        growing.marks[near] = 0;
        growing.marks[other] = node + 1;
      }
      TRY(growing_add(&growing, node, other));
    }
  }
  return graph_from_links(size, growing.edges, growing.count, mutual, random, result);
}

Status graph_duplication(uint32_t size, double keeping, double joining, double mutual,
                         Random *random, Graph **result) {
  SCOPED_BY(growing_free) Growing growing = {0};
  TRY(growing_init(&growing, size, size));
  for (uint32_t node = 1; node < size; node++) {
    uint32_t original = (uint32_t)random_below(random, node);
    for (int direction = OUT; direction <= IN; direction++) {
      FOR_EACH_END (other, growing, original, direction) {
        if (random_uniform(random) < keeping) TRY(growing_add(&growing, node, other));
      }
    }
    if (!growing.latest[node][OUT] || random_uniform(random) < joining)
      TRY(growing_add(&growing, node, original));
  }
  return graph_from_links(size, growing.edges, growing.count, mutual, random, result);
}

static Status burn(Growing *growing, uint32_t node, uint32_t burnt) {
  growing->marks[burnt] = node;
  return growing_add(growing, node, burnt);
}

// The new node's own edges serve as the fire's queue.
Status graph_forest_fire(uint32_t size, const double burning[2], Random *random, Graph **result) {
  SCOPED_BY(growing_free) Growing growing = {0};
  SCOPED uint32_t *fuel = NULL;
  TRY(growing_init(&growing, size, size));
  TRY(ALLOCATE(fuel, size));
  for (uint32_t node = 1; node < size; node++) {
    growing.marks[node] = node;
    TRY(burn(&growing, node, (uint32_t)random_below(random, node)));
    size_t first = growing.count - 1;
    for (size_t turn = 2 * first; turn < 2 * growing.count && growing.count - first < node;
         turn++) {
      uint32_t count = 0, direction = turn % 2;
      if (random_uniform(random) >= burning[direction]) continue;
      FOR_EACH_END (other, growing, growing.edges[turn / 2].to, direction) {
        if (growing.marks[other] != node) fuel[count++] = other;
      }
      for (bool spreads = true; spreads && count;
           spreads = random_uniform(random) < burning[direction]) {
        uint32_t *chosen = &fuel[random_below(random, count)];
        TRY(burn(&growing, node, *chosen));
        *chosen = fuel[--count];
      }
    }
  }
  return graph_from_edges(size, NULL, growing.edges, growing.count, result);
}
