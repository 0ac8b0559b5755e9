// The chain's moves. A sweep takes each edge in turn and tries to swap it with one drawn at random,
// which may be itself: a → b and c → d become a → d and c → b.
#include "core/interrupt.h"
#include "motif/shuffler.h"

// Without a branch, since no processor can predict which swaps are refused.
ALWAYS_INLINE void swap_in_matrix(uint8_t *matrix, size_t size, Edge *first, Edge *second) {
  uint8_t *a = matrix + first->from * size, *c = matrix + second->from * size;
  size_t b = first->to, d = second->to;
  size_t change = (b ^ d) & ((size_t)(a[d] | c[b]) - 1);
  a[b] = c[d] = 0;
  first->to = b ^= change;
  second->to = d ^= change;
  a[b] = c[d] = 1;
}

enum { QUICK_EDGES = 1 << 15 };  // up to here one draw has ample bits for four swaps

CPU_CLONES static void sweep_matrix(Shuffler *shuffler, Random *stream) {
  Random random = *stream;  // locals, which stores to the matrix cannot alias
  uint8_t *matrix = shuffler->taken.matrix;
  Edge *edges = shuffler->edges, *edge = edges;
  uint32_t size = shuffler->size, count = shuffler->arrow_count;
  for (Edge *end = edges + (count <= QUICK_EDGES ? count - count % 4 : 0); edge != end;) {
    uint64_t bits = random_bits(&random);
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
      swap_in_matrix(matrix, size, edge++, edges + take_below(&bits, count));
  }
  for (; edge != edges + count; edge++) {
    swap_in_matrix(matrix, size, edge, edges + random_below(&random, count));
  }
  *stream = random;
}

// The same where every edge is one of a mutual pair. Each pair has one turn, with either edge of
// another.
CPU_CLONES static void sweep_undirected(Shuffler *shuffler, Random *stream) {
  Random random = *stream;
  uint8_t *matrix = shuffler->taken.matrix;
  Edge *edges = shuffler->edges;
  size_t size = shuffler->size, count = shuffler->edge_count;
  uint64_t bits = 0;
  for (size_t slot = 0; slot < count; slot += 2) {
    if (slot % 4 == 0) bits = random_bits(&random);
    size_t other = take_below(&bits, (uint32_t)count);
    size_t a = edges[slot].from, b = edges[slot].to, c = edges[other].from, d = edges[other].to;
    size_t change = (b ^ d) & ((size_t)(matrix[a * size + d] | matrix[c * size + b]) - 1);
    matrix[a * size + b] = matrix[b * size + a] = matrix[c * size + d] = matrix[d * size + c] = 0;
    edges[slot].to = edges[slot + 1].from = b ^= change;
    edges[other].to = edges[other ^ 1].from = d ^= change;
    matrix[a * size + b] = matrix[b * size + a] = matrix[c * size + d] = matrix[d * size + c] = 1;
  }
  *stream = random;
}

ALWAYS_INLINE void put(Shuffler *shuffler, Edge edge, bool present) {
  edge_set_put(&shuffler->taken, edge.from, edge.to, present);
  if (shuffler->model == KEEP_MUTUAL) edge_set_put(&shuffler->taken, edge.to, edge.from, present);
}

ALWAYS_INLINE void retarget(Shuffler *shuffler, Edge *edge, uint32_t to) {
  Edge old = *edge;  // reading it whole after a write to half of it would stall
  put(shuffler, old, false);
  edge->to = to;
  put(shuffler, (Edge){.from = old.from, .to = to}, true);
}

ALWAYS_INLINE bool try_swap(Shuffler *shuffler, Edge *first, Edge *second) {
  uint32_t b = first->to, d = second->to;
  if (edge_set_has(&shuffler->taken, first->from, d)) return false;
  if (edge_set_has(&shuffler->taken, second->from, b)) return false;
  retarget(shuffler, first, d);
  retarget(shuffler, second, b);
  return true;
}

// The other edge of a mutual pair.
static uint32_t partner_of(const Shuffler *shuffler, uint32_t slot) {
  return shuffler->arrow_count + ((slot - shuffler->arrow_count) ^ 1);
}

static void bring_partner(Shuffler *shuffler, uint32_t slot) {
  shuffler->edges[partner_of(shuffler, slot)].from = shuffler->edges[slot].to;
}

// Single edges swap only with each other, and so do mutual pairs.
static uint32_t draw_alike(const Shuffler *shuffler, uint32_t slot, Random *random) {
  uint32_t arrows = shuffler->arrow_count;
  if (slot < arrows) return (uint32_t)random_below(random, arrows);
  return arrows + (uint32_t)random_below(random, shuffler->edge_count - arrows);
}

ALWAYS_INLINE void prefetch(const Shuffler *shuffler, uint32_t from, uint32_t to) {
  edge_set_prefetch(&shuffler->taken, from, to);
  if (shuffler->model == KEEP_MUTUAL) edge_set_prefetch(&shuffler->taken, to, from);
}

enum { BATCH = 16 };

// In a large graph each look-up misses the cache, so a batch asks for all its memory first.
static void swap_batch(Shuffler *shuffler, uint32_t start, uint32_t count, Random *random) {
  Edge *edges = shuffler->edges;
  uint32_t others[BATCH];
  for (uint32_t i = 0; i < count; i++) others[i] = draw_alike(shuffler, start + i, random);
  for (uint32_t i = 0; i < count; i++) {
    Edge first = edges[start + i], second = edges[others[i]];
    prefetch(shuffler, first.from, first.to);
    prefetch(shuffler, first.from, second.to);
    prefetch(shuffler, second.from, first.to);
    prefetch(shuffler, second.from, second.to);
  }
  for (uint32_t i = 0; i < count; i++) {
    bool swapped = try_swap(shuffler, &edges[start + i], &edges[others[i]]);
    if (!swapped || start + i < shuffler->arrow_count) continue;
    bring_partner(shuffler, start + i);
    bring_partner(shuffler, others[i]);
  }
}

static Status sweep_anywhere(Shuffler *shuffler, Random *random) {
  for (uint32_t start = 0; start < shuffler->edge_count; start += BATCH) {
    TRY(interrupt_poll(start / BATCH));
    uint32_t left = shuffler->edge_count - start;
    swap_batch(shuffler, start, left < BATCH ? left : BATCH, random);
  }
  return STATUS_OK;
}

static Edge *arrow_from(Shuffler *shuffler, uint32_t node, uint64_t *bits) {
  uint32_t start = shuffler->starts[node], count = shuffler->starts[node + 1] - start;
  return count ? &shuffler->edges[start + take_below(bits, count)] : NULL;
}

// No swap turns a 3-cycle round; with this move too, every graph with the same degrees can be
// reached (Rao, Jana and Bandyopadhyay 1996). It walks three random edges, and reverses them if
// they close.
static void try_reversal(Shuffler *shuffler, Random *random) {
  uint64_t bits = random_bits(random);
  if (take_below(&bits, 2)) return;  // or a lone 3-cycle would alternate, not mix
  Edge *ab = &shuffler->edges[random_below(random, shuffler->arrow_count)];
  Edge *bc = arrow_from(shuffler, ab->to, &bits);
  Edge *ca = bc ? arrow_from(shuffler, bc->to, &bits) : NULL;
  if (!ca || ca->to != ab->from) return;
  uint32_t a = ab->from, b = bc->from, c = ca->from;
  const EdgeSet *taken = &shuffler->taken;
  if (shuffler->model == KEEP_DEGREES) {  // otherwise the same three pairs stay taken
    if (edge_set_has(taken, b, a) || edge_set_has(taken, c, b) || edge_set_has(taken, a, c)) return;
    retarget(shuffler, ab, c);
    retarget(shuffler, bc, a);
    retarget(shuffler, ca, b);
  }
  ab->to = c;
  bc->to = a;
  ca->to = b;
}

enum { MAX_HAND = 12 };

// Distinct edges, lifted out of the graph: each a single edge, or either one of a mutual pair.
typedef struct {
  uint32_t count, slots[MAX_HAND];
  Edge dealt[MAX_HAND];  // where each would go
} Hand;

// Adds the edge, and trades its target with a random one of its kind in the hand (Fisher–Yates).
static void hand_add(Hand *hand, const Shuffler *shuffler, uint32_t slot, Random *random) {
  uint32_t alike[MAX_HAND], alike_count = 0, arrows = shuffler->arrow_count;
  for (uint32_t i = 0; i < hand->count; i++) {
    uint32_t held = hand->slots[i];
    if (held == slot || (slot >= arrows && held == partner_of(shuffler, slot))) return;
    if ((held < arrows) == (slot < arrows)) alike[alike_count++] = i;
  }
  uint32_t last = alike[alike_count++] = hand->count++;
  hand->slots[last] = slot;
  hand->dealt[last] = shuffler->edges[slot];
  Edge *other = &hand->dealt[alike[random_below(random, alike_count)]];
  hand->dealt[last].to = other->to;
  other->to = shuffler->edges[slot].to;
}

// Under KEEP_MUTUAL, swaps alone can be stuck, as on a 4-cycle. This deals out the targets of
// several edges afresh, and keeps the result if it is allowed (Tabourier, Roth and Cointet 2011).
static void try_deal(Shuffler *shuffler, Random *random) {
  Hand hand = {0};
  for (uint64_t draws = 3 + random_below(random, MAX_HAND - 2); draws; draws--) {
    hand_add(&hand, shuffler, (uint32_t)random_below(random, shuffler->edge_count), random);
  }
  for (uint32_t i = 0; i < hand.count; i++) put(shuffler, shuffler->edges[hand.slots[i]], false);
  uint32_t placed = 0;
  for (const Edge *edge = hand.dealt; placed < hand.count; edge++, placed++) {
    if (edge_set_has(&shuffler->taken, edge->from, edge->to)) break;
    put(shuffler, *edge, true);
  }
  if (placed == hand.count) {
    for (uint32_t i = 0; i < placed; i++) {
      shuffler->edges[hand.slots[i]] = hand.dealt[i];
      if (hand.slots[i] >= shuffler->arrow_count) bring_partner(shuffler, hand.slots[i]);
    }
    return;
  }
  for (uint32_t i = 0; i < placed; i++) put(shuffler, hand.dealt[i], false);
  for (uint32_t i = 0; i < hand.count; i++) put(shuffler, shuffler->edges[hand.slots[i]], true);
}

// Only small graphs depend on the rare moves to mix, so only they get many.
static void try_rare_moves(Shuffler *shuffler, Random *random) {
  enum { EDGES_PER_REVERSAL = 256, DEALS_TIMES_EDGES = 256 };
  for (uint32_t i = 0; i < shuffler->arrow_count; i += EDGES_PER_REVERSAL) {
    try_reversal(shuffler, random);
  }
  if (shuffler->model == KEEP_DEGREES || shuffler->edge_count == 0) return;
  for (uint32_t i = 0; i < DEALS_TIMES_EDGES; i += shuffler->edge_count) try_deal(shuffler, random);
}

Status shuffler_mix(Shuffler *shuffler, uint32_t swaps, Random *random) {
  for (uint32_t sweep = 0; sweep < swaps; sweep++) {
    TRY(interrupt_check());
    if (shuffler->model == KEEP_DEGREES && shuffler->taken.matrix) {
      sweep_matrix(shuffler, random);
    } else if (shuffler->arrow_count == 0 && shuffler->taken.matrix) {
      sweep_undirected(shuffler, random);
    } else {
      TRY(sweep_anywhere(shuffler, random));
    }
    try_rare_moves(shuffler, random);
  }
  return STATUS_OK;
}
