// Lists the triads of one type, from their middle nodes outward.
#include "core/interrupt.h"
#include "motif/triads.h"

// How one node is joined to another: a bit for each Direction.
typedef uint32_t Tie;

typedef struct {
  const Graph *graph;
  Tie middle_first, middle_last, first_last;
  bool must_ascend[3][3];  // by place: of a triad's symmetric numberings, only the least is listed
  Members *members;
  size_t found, wanted;
  uint32_t *lasts,
      last_count;     // the nodes that the middle is joined to as it should be to its last
  uint32_t *last_of;  // for each of those, the middle plus 1
} Listing;

static Tie shape_tie(Shape shape, uint32_t a, uint32_t b) {
  return (Tie)shape_has_edge(shape, a, b) << OUT | (Tie)shape_has_edge(shape, b, a) << IN;
}

static Tie graph_tie(const Graph *graph, uint32_t a, uint32_t b) {
  return (Tie)graph_has_edge(graph, a, b) << OUT | (Tie)graph_has_edge(graph, b, a) << IN;
}

static uint64_t tied(const Span *span, Tie tie) {
  return (tie >> OUT & 1 ? span->edges[OUT] : ~span->edges[OUT]) &
         (tie >> IN & 1 ? span->edges[IN] : ~span->edges[IN]);
}

// A symmetry gives a lesser numbering just when it does so at the first place that it moves.
static void break_symmetries(Listing *listing, Shape shape) {
  static const size_t numberings[][3] = {{0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
  for (size_t i = 0; i < COUNT_OF(numberings); i++) {
    if (shape_renumbered(shape, numberings[i]).edges != shape.edges) continue;
    size_t moved = numberings[i][0] == 0;
    listing->must_ascend[moved][numberings[i][moved]] = true;
  }
}

static void offer(Listing *listing, uint32_t first, uint32_t middle, uint32_t last) {
  Members triad = {{first, middle, last}};
  if (first == last || listing->found == listing->wanted) return;
  for (int a = 0; a < 2; a++) {
    for (int b = a + 1; b < 3; b++) {
      if (listing->must_ascend[a][b] && triad.nodes[a] > triad.nodes[b]) return;
    }
  }
  listing->members[listing->found++] = triad;
}

// A triangle is closed from whichever side has less to look through.
static void complete(Listing *listing, uint32_t first, uint32_t middle) {
  const Graph *graph = listing->graph;
  if (listing->first_last && graph->rows[first + 1] - graph->rows[first] < listing->last_count) {
    FOR_EACH_SPAN (span, graph, first) {
      FOR_EACH_BIT (last, tied(span, listing->first_last), 64 * span->block) {
        if (listing->last_of[last] == middle + 1) offer(listing, first, middle, last);
      }
    }
    return;
  }
  for (uint32_t i = 0; i < listing->last_count; i++) {
    uint32_t last = listing->lasts[i];
    if (graph_tie(graph, first, last) == listing->first_last) offer(listing, first, middle, last);
  }
}

static Status list_around(Listing *listing, uint32_t middle) {
  listing->last_count = 0;
  FOR_EACH_SPAN (span, listing->graph, middle) {
    FOR_EACH_BIT (last, tied(span, listing->middle_last), 64 * span->block) {
      if (last == middle) continue;
      listing->lasts[listing->last_count++] = last;
      listing->last_of[last] = middle + 1;
    }
  }
  FOR_EACH_SPAN (span, listing->graph, middle) {
    TRY(interrupt_check());
    FOR_EACH_BIT (first, tied(span, listing->middle_first), 64 * span->block) {
      if (first != middle && listing->found < listing->wanted) complete(listing, first, middle);
    }
  }
  return STATUS_OK;
}

Status triads_list(const Graph *graph, Triad triad, size_t wanted, Members *members) {
  SCOPED uint32_t *nodes = NULL;
  TRY(ALLOCATE_ZEROED(nodes, 2 * (size_t)graph->size));
  Shape shape = shape_at(3, triad);
  Listing listing = {.graph = graph,
                     .middle_first = shape_tie(shape, 1, 0),
                     .middle_last = shape_tie(shape, 1, 2),
                     .first_last = shape_tie(shape, 0, 2),
                     .members = members,
                     .wanted = wanted,
                     .lasts = nodes,
                     .last_of = nodes + graph->size};
  break_symmetries(&listing, shape);
  for (uint32_t middle = 0; middle < graph->size && listing.found < wanted; middle++) {
    TRY(list_around(&listing, middle));
  }
  return STATUS_OK;
}
