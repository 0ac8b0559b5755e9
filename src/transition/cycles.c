// Each strong component gives the cycles through one pivot, and what is left without the pivot
// falls into smaller components. Nothing recurses.
#include "transition/cycles.h"

#include <stdlib.h>
#include <string.h>

#include "core/arena.h"
#include "core/interrupt.h"
#include "graph/components.h"
#include "graph/cursor.h"

// A strong component still to be searched.
typedef struct {
  Graph *graph;
  uint32_t *originals;  // each node's number in the whole graph
} Piece;

typedef enum {
  FREE,
  ON_PATH,
  BLOCKED,  // its only ways back to the pivot cross the path
} Mark;

typedef struct {
  Cycles *cycles;
  uint32_t limit;
  Components strong;
  Piece *pieces;
  size_t piece_count, piece_capacity;
  Arena arena;
  Cursor *path;
  uint32_t *path_nodes;  // as the whole graph numbers them
  uint32_t *freed;
  uint8_t *marks;
} Finder;

static void piece_free(Piece *piece) {
  graph_release(piece->graph);
  memory_free(piece->originals);
}

static void finder_free(Finder *finder) {
  while (finder->piece_count) piece_free(&finder->pieces[--finder->piece_count]);
  components_free(&finder->strong);
  memory_free(finder->pieces);
  arena_free(&finder->arena);
}

static Status add_cycle(Finder *finder, const uint32_t *nodes, uint32_t length) {
  Cycles *cycles = finder->cycles;
  if (cycles->count == finder->limit || cycles->node_count >= MAX_CYCLE_NODES) {
    cycles->cut = true;
    return STATUS_OK;
  }
  TRY(RESERVE(cycles->cycles, cycles->capacity, cycles->count + 1));
  TRY(RESERVE(cycles->nodes, cycles->node_capacity, cycles->node_count + length));
  uint32_t first = 0, lowest = nodes[0], *copy = cycles->nodes + cycles->node_count;
  for (uint32_t i = 1; i < length; i++) {
    if (nodes[i] < lowest) lowest = nodes[first = i];
  }
  memcpy(copy, nodes + first, (length - first) * sizeof *nodes);
  memcpy(copy + length - first, nodes, first * sizeof *nodes);
  cycles->cycles[cycles->count++] = (Cycle){.length = length};
  cycles->node_count += length;
  return STATUS_OK;
}

// Johnson keeps a list of the nodes that wait on each; they are just its blocked in-neighbours.
static void unblock(Finder *finder, const Graph *graph, uint32_t node) {
  uint32_t count = 0;
  finder->marks[node] = FREE;
  finder->freed[count++] = node;
  while (count) {
    uint32_t freed = finder->freed[--count];
    FOR_EACH_NEIGHBOUR (waiting, graph, freed, IN) {
      if (finder->marks[waiting] != BLOCKED) continue;
      finder->marks[waiting] = FREE;
      finder->freed[count++] = waiting;
    }
  }
}

static void enter(Finder *finder, Piece piece, uint32_t depth, uint32_t node) {
  finder->path[depth] = cursor_start(piece.graph, node);
  finder->path_nodes[depth] = piece.originals[node];
  finder->marks[node] = ON_PATH;
}

// The cycles through the pivot, but for its loop.
static Status list_through(Finder *finder, Piece piece, uint32_t pivot) {
  uint32_t depth = 0, fruitful = 0;  // the path's first `fruitful` nodes have led to a cycle
  memset(finder->marks, FREE, piece.graph->size);
  enter(finder, piece, depth++, pivot);
  for (size_t turn = 0; depth && !finder->cycles->cut; turn++) {
    TRY(interrupt_poll(turn));
    Cursor *cursor = &finder->path[depth - 1];
    uint32_t next = cursor_next(cursor, piece.graph);
    if (next == NO_NODE) {
      finder->marks[cursor->node] = BLOCKED;
      if (fruitful > --depth) {
        fruitful = depth;
        unblock(finder, piece.graph, cursor->node);
      }
    } else if (next == pivot && depth > 1) {
      TRY(add_cycle(finder, finder->path_nodes, fruitful = depth));
    } else if (finder->marks[next] == FREE) {
      enter(finder, piece, depth++, next);
    }
  }
  return STATUS_OK;
}

// A hub breaks a piece up soonest. Scattering the ties halves a chain instead of nibbling its end.
static uint32_t choose_pivot(const Graph *graph) {
  uint32_t pivot = 0;
  uint64_t best = 0;
  for (uint32_t node = 0; node < graph->size; node++) {
    uint64_t degree = graph_degree(graph, node, OUT) + graph_degree(graph, node, IN);
    uint64_t score = degree << 32 | (uint32_t)hash_add(node, 0);
    if (score <= best) continue;
    best = score;
    pivot = node;
  }
  return pivot;
}

// Queues the strong components that are left without `pivot`. NULL `originals` renumber nothing.
static Status split(Finder *finder, Piece whole, uint32_t pivot) {
  const Components *strong = &finder->strong;
  TRY(components_find_strong(&finder->strong, whole.graph, pivot));
  for (uint32_t index = 0; index < strong->count; index++) {
    uint32_t size = component_size(strong, index);
    if (size == 1) continue;
    TRY(RESERVE(finder->pieces, finder->piece_capacity, finder->piece_count + 1));
    Piece *piece = &finder->pieces[finder->piece_count++];
    *piece = (Piece){0};
    TRY(component_extract(strong, whole.graph, index, &piece->graph));
    TRY(ALLOCATE(piece->originals, size));
    const uint32_t *members = component_members(strong, index);
    for (uint32_t i = 0; i < size; i++) {
      piece->originals[i] = whole.originals ? whole.originals[members[i]] : members[i];
    }
  }
  return STATUS_OK;
}

static void point_at_nodes(Cycles *cycles) {
  const uint32_t *nodes = cycles->nodes;
  for (uint32_t i = 0; i < cycles->count; nodes += cycles->cycles[i++].length) {
    cycles->cycles[i].nodes = nodes;
  }
}

Status cycles_find(Cycles *cycles, const Graph *graph, uint32_t limit) {
  SCOPED_BY(finder_free) Finder finder = {.cycles = cycles, .limit = limit};
  TRY(TAKE(&finder.arena, finder.path, graph->size));
  TRY(TAKE(&finder.arena, finder.path_nodes, graph->size));
  TRY(TAKE(&finder.arena, finder.freed, graph->size));
  TRY(TAKE(&finder.arena, finder.marks, graph->size));
  for (uint32_t node = 0; node < graph->size; node++) {
    if (graph_has_edge(graph, node, node)) TRY(add_cycle(&finder, &node, 1));
  }
  TRY(split(&finder, (Piece){.graph = (Graph *)graph}, NO_NODE));
  while (finder.piece_count && !cycles->cut) {
    TRY(interrupt_check());
    SCOPED_BY(piece_free) Piece piece = finder.pieces[--finder.piece_count];
    uint32_t pivot = choose_pivot(piece.graph);
    TRY(list_through(&finder, piece, pivot));
    TRY(split(&finder, piece, pivot));
  }
  point_at_nodes(cycles);
  return STATUS_OK;
}

static int compare_cycles(const void *left, const void *right) {
  const Cycle *a = left, *b = right;
  uint32_t i = 0;
  if (a->nodes[0] == b->nodes[0] && a->length != b->length) return a->length < b->length ? -1 : 1;
  while (i + 1 < a->length && a->nodes[i] == b->nodes[i]) i++;
  return (a->nodes[i] > b->nodes[i]) - (a->nodes[i] < b->nodes[i]);
}

void cycles_sort(Cycles *cycles) {
  if (cycles->count) qsort(cycles->cycles, cycles->count, sizeof(Cycle), compare_cycles);
}

void cycles_free(Cycles *cycles) {
  memory_free(cycles->cycles);
  memory_free(cycles->nodes);
  *cycles = (Cycles){0};
}
