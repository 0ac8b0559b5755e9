// A new row is the old row's words, masked by what the neighbours chose and packed to their new
// places. The 2n x 2n matrix of the thesis is never formed.
#include "rule/wiring.h"

#include <string.h>

#include "core/interrupt.h"
#include "graph/row.h"

// The choices of 64 nodes, one bit each.
typedef struct {
  uint64_t kept, dividing;
  uint64_t from_old[4], to_old[4], to_new[4];  // dividing nodes, by Link
  uint64_t touched;                            // rows that cannot simply be copied
  uint32_t first_kept, first_child;            // the new numbers of the first of each
} BlockPlan;

typedef struct {
  uint32_t survivors, children;
} Headcount;

ALWAYS_INLINE Headcount plan(BlockPlan *blocks, const Graph *graph, const Action *actions) {
  Headcount heads = {0, 0};
  for (uint32_t block = 0; block < block_count(graph->size); block++) {
    const Action *own = actions + 64 * (size_t)block;
    uint32_t count = graph->size - 64 * block < 64 ? graph->size - 64 * block : 64;
    uint64_t staying = 0, dividing = 0;
    for (uint32_t i = count; i--;) {
      staying = 2 * staying + (own[i].fate & 1);
      dividing = 2 * dividing + (own[i].fate >> 1);
    }
    BlockPlan *choices = &blocks[block];
    choices->kept = staying | dividing;
    choices->touched = choices->dividing = dividing;
    choices->first_kept = heads.survivors;
    choices->first_child = heads.children;
    for (Link link = LINK_NONE; link <= LINK_REVERSED; link++)
      choices->from_old[link] = choices->to_old[link] = choices->to_new[link] = 0;
    FOR_EACH_BIT (i, dividing, 0) {
      choices->from_old[own[i].from_old] |= bit_of(i);
      choices->to_old[own[i].to_old] |= bit_of(i);
      choices->to_new[own[i].to_new] |= bit_of(i);
    }
    heads.survivors += bit_count(choices->kept);
    heads.children += bit_count(dividing);
  }
  return heads;
}

// A removal renumbers the nodes, and so touches every row; a division, only its neighbours'.
ALWAYS_INLINE void mark_touched(BlockPlan *blocks, const Graph *graph, Headcount heads, bool all) {
  all |= heads.survivors < graph->size || 4 * heads.children > graph->size;
  for (uint32_t block = 0; block < block_count(graph->size); block++) {
    blocks[block].first_child += heads.survivors;
    if (all) {
      blocks[block].touched = blocks[block].kept;
      continue;
    }
    FOR_EACH_BIT (node, blocks[block].dividing, 64 * block) {
      FOR_EACH_SPAN (span, graph, node) {
        blocks[span->block].touched |= span->edges[OUT] | span->edges[IN];
      }
    }
  }
}

// A new row. While the graphs fit one block it is just two words, and writing it takes no branch.
typedef struct {
  bool is_single;  // a constant wherever this is inlined
  uint64_t out, in;
  EdgeRow spans;
} NewRow;

ALWAYS_INLINE void append(NewRow *row, uint64_t out, uint64_t in, uint64_t mask, uint32_t first) {
  if (row->is_single) {
    row->out |= bits_extract(out, mask) << first % 64;
    row->in |= bits_extract(in, mask) << first % 64;
  } else {
    row_append(&row->spans, out, in, mask, first);
  }
}

ALWAYS_INLINE void insert(NewRow *new, uint32_t node, bool out, bool in) {
  if (new->is_single) {
    new->out |= (uint64_t)out << node % 64;
    new->in |= (uint64_t)in << node % 64;
    return;
  }
  EdgeRow *row = &new->spans;
  if (!out && !in) return;
  Span *place = row->end;
  while (place != row->start && place[-1].block >= node / 64) place--;
  if (place == row->end || place->block != node / 64) {
    for (Span *moved = row->end++; moved != place; moved--) *moved = moved[-1];
    *place = (Span){.block = node / 64};
  }
  place->edges[OUT] |= (uint64_t)out << node % 64;
  place->edges[IN] |= (uint64_t)in << node % 64;
}

// The edges that one child takes from its parent's span, for a group that runs in `direction`.
ALWAYS_INLINE uint64_t taken(const Span *span, Link link, Direction direction) {
  return span->edges[direction ^ (link & 1)] & -(uint64_t)(link >= LINK_EQUIVALENT);
}

// The same seen from the far end: which children of the span's nodes take an edge with this node.
ALWAYS_INLINE uint64_t given(const Span *span, const uint64_t *links, Direction direction) {
  return (span->edges[direction] & links[LINK_EQUIVALENT]) |
         (span->edges[!direction] & links[LINK_REVERSED]);
}

ALWAYS_INLINE uint32_t renumber(uint32_t node, uint64_t mask, uint32_t first) {
  return first + bit_count(mask & (bit_of(node) - 1));
}

ALWAYS_INLINE void wire_survivor(NewRow *row, const BlockPlan *blocks, EdgeRow old, uint32_t node,
                                 Action action, bool renumbered) {
  for (const Span *span = old.start; span != old.end; span++) {
    const BlockPlan *far = &blocks[row->is_single ? 0 : span->block];
    if (renumbered || row->is_single) {
      append(row, span->edges[OUT], span->edges[IN], far->kept, far->first_kept);
    } else {
      *row->spans.end++ = *span;
    }
  }
  for (const Span *span = old.start; span != old.end; span++) {
    const BlockPlan *far = &blocks[row->is_single ? 0 : span->block];
    append(row, given(span, far->from_old, OUT), given(span, far->to_old, IN), far->dividing,
           far->first_child);
  }
  bool divides = action.fate == FATE_DIVIDE;
  if (!divides && !row->is_single) return;
  const BlockPlan *own = &blocks[row->is_single ? 0 : node / 64];
  insert(row, renumber(node, own->dividing, own->first_child),
         divides & (action.from_old == LINK_SELF), divides & (action.to_old == LINK_SELF));
}

ALWAYS_INLINE void wire_child(NewRow *row, const BlockPlan *blocks, EdgeRow old, uint32_t parent,
                              Action action) {
  const BlockPlan *own = &blocks[row->is_single ? 0 : parent / 64];
  for (const Span *span = old.start; span != old.end; span++) {
    const BlockPlan *far = &blocks[row->is_single ? 0 : span->block];
    append(row, taken(span, action.to_old, OUT), taken(span, action.from_old, IN), far->kept,
           far->first_kept);
  }
  insert(row, renumber(parent, own->kept, own->first_kept), action.to_old == LINK_SELF,
         action.from_old == LINK_SELF);
  for (const Span *span = old.start; span != old.end; span++) {
    const BlockPlan *far = &blocks[row->is_single ? 0 : span->block];
    append(row, taken(span, action.to_new, OUT), given(span, far->to_new, IN), far->dividing,
           far->first_child);
  }
  bool loop = action.to_new == LINK_SELF;
  insert(row, renumber(parent, own->dividing, own->first_child), loop, loop);
}

// The graph being written. Its pointers are copied here so that they can stay in registers.
typedef struct {
  Graph **graph;
  Span *spans;
  uint32_t *rows;
  uint8_t *states;
  size_t capacity, used;  // of the spans
  uint32_t written;       // rows
} Writer;

ALWAYS_INLINE void find_arrays(Writer *writer) {
  const Graph *graph = *writer->graph;
  writer->spans = graph->spans;
  writer->rows = graph->rows;
  writer->states = graph->states;
  writer->capacity = graph->span_capacity;
}

ALWAYS_INLINE Status make_room(Writer *writer, size_t more) {
  size_t needed = writer->used + more;
  if (__builtin_expect(needed <= writer->capacity, 1)) return STATUS_OK;
  TRY(graph_resize_spans(writer->graph, needed + needed / 2));
  find_arrays(writer);
  return STATUS_OK;
}

typedef enum { ROW_IN_PLACE, ROW_RENUMBERED, ROW_CHILD } RowKind;

ALWAYS_INLINE Status wire_row(Writer *writer, const BlockPlan *blocks, const Graph *graph,
                              uint32_t node, Action action, RowKind kind, bool is_single) {
  Span no_edges = {0};
  EdgeRow old = {graph->spans + graph->rows[node], graph->spans + graph->rows[node + 1]};
  if (is_single) {
    old.start = old.start == old.end ? &no_edges : old.start;
    old.end = old.start + 1;
  } else {
    // An old span gives at most two among survivors and two among children.
    TRY(make_room(writer, 4 * (size_t)(graph->rows[node + 1] - graph->rows[node]) + 2));
  }
  Span *start = writer->spans + writer->used;
  NewRow row = {.is_single = is_single, .spans = {start, start}};
  if (kind == ROW_CHILD) {
    wire_child(&row, blocks, old, node, action);
  } else {
    wire_survivor(&row, blocks, old, node, action, kind == ROW_RENUMBERED);
  }
  if (is_single) *start = (Span){{row.out, row.in}, 0};
  writer->used += is_single ? (row.out | row.in) != 0 : (size_t)(row.spans.end - start);
  writer->states[writer->written++] = kind == ROW_CHILD ? action.child_state : action.state;
  writer->rows[writer->written] = (uint32_t)writer->used;
  return STATUS_OK;
}

// Untouched nodes, up to `end`, keep their numbers and their rows.
ALWAYS_INLINE Status copy_rows(Writer *writer, const Graph *graph, const Action *restrict actions,
                               size_t end) {
  size_t first = writer->written;
  if (first == end) return STATUS_OK;
  const uint32_t *restrict old_rows = graph->rows;
  size_t count = old_rows[end] - old_rows[first];
  TRY(make_room(writer, count));
  uint32_t *restrict rows = writer->rows, shift = (uint32_t)writer->used - old_rows[first];
  uint8_t *restrict states = writer->states;
  memcpy(writer->spans + writer->used, graph->spans + old_rows[first], count * sizeof(Span));
  for (size_t i = first; i < end; i++) rows[i + 1] = old_rows[i + 1] + shift;
  for (size_t i = first; i < end; i++) states[i] = actions[i].state;
  writer->used += count;
  writer->written = (uint32_t)end;
  return STATUS_OK;
}

ALWAYS_INLINE Status wire_rows(Writer *writer, const BlockPlan *blocks, const Graph *graph,
                               const Action *actions, RowKind kind, bool is_single) {
  for (uint32_t block = 0; block < (is_single ? 1 : block_count(graph->size)); block++) {
    TRY(interrupt_poll(block));
    uint64_t nodes = kind == ROW_CHILD ? blocks[block].dividing : blocks[block].touched;
    FOR_EACH_BIT (node, nodes, 64 * block) {
      if (kind == ROW_IN_PLACE) TRY(copy_rows(writer, graph, actions, node));
      TRY(wire_row(writer, blocks, graph, node, actions[node], kind, is_single));
    }
  }
  return kind == ROW_IN_PLACE ? copy_rows(writer, graph, actions, graph->size) : STATUS_OK;
}

// A good guess saves moving the graph as it is written. A dense one stays about as full.
static size_t likely_spans(const Graph *graph, Headcount heads) {
  size_t spans = graph->rows[graph->size], size = heads.survivors + heads.children;
  bool dense = 2 * spans > (size_t)graph->size * block_count(graph->size);
  size_t full = size * block_count((uint32_t)size);
  return dense && full < 8 * spans ? full + 4 * (size_t)block_count(graph->size) + 2
                                   : spans + 4 * (size_t)heads.children + 16;
}

CPU_CLONES static Status wire(BlockPlan *blocks, const Graph *graph, const Action *actions,
                              uint32_t max_nodes, uint32_t *size, Graph **next) {
  Headcount heads = plan(blocks, graph, actions);
  *size = heads.survivors + heads.children;
  if (*size > max_nodes) return STATUS_OK;
  bool is_single = *size <= 64 && graph->size <= 64 && (heads.children || *size < graph->size);
  mark_touched(blocks, graph, heads, is_single);
  TRY(graph_alloc(*size, is_single ? *size : likely_spans(graph, heads), next));
  // A copy that no write can alias.
  const Graph old = {.size = graph->size, .rows = graph->rows, .spans = graph->spans};
  Writer writer = {.graph = next};
  find_arrays(&writer);
  if (is_single) {
    const BlockPlan only = blocks[0];
    TRY(wire_rows(&writer, &only, &old, actions, ROW_RENUMBERED, true));
    return wire_rows(&writer, &only, &old, actions, ROW_CHILD, true);
  }
  TRY(heads.survivors < old.size ? wire_rows(&writer, blocks, &old, actions, ROW_RENUMBERED, false)
                                 : wire_rows(&writer, blocks, &old, actions, ROW_IN_PLACE, false));
  TRY(wire_rows(&writer, blocks, &old, actions, ROW_CHILD, false));
  size_t used = writer.used;
  bool wasteful = (*next)->span_capacity > used + used / 8 + 256;
  return wasteful ? graph_resize_spans(next, used) : STATUS_OK;
}

Status wiring_apply(const Graph *graph, const Action *actions, uint32_t max_nodes, uint32_t *size,
                    Graph **result) {
  BlockPlan few[16];
  if (graph->size <= 64 * COUNT_OF(few)) return wire(few, graph, actions, max_nodes, size, result);
  SCOPED BlockPlan *many = NULL;
  TRY(ALLOCATE(many, block_count(graph->size)));
  return wire(many, graph, actions, max_nodes, size, result);
}

uint32_t wiring_sources(const Action *actions, uint32_t count, uint32_t *sources) {
  uint32_t survivors = 0;
  for (uint32_t node = 0; node < count; node++) {
    sources[survivors] = node;
    survivors += actions[node].fate != FATE_REMOVE;
  }
  for (uint32_t node = 0, place = survivors; node < count; node++) {
    sources[place] = node;
    place += actions[node].fate == FATE_DIVIDE;
  }
  return survivors;
}
