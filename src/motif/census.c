#include "motif/census.h"

#include <string.h>

// A band is two blocks of a row, which make one vector.
typedef uint64_t Band __attribute__((vector_size(VECTOR_BYTES), may_alias));

enum { SIFTED_BANDS = 6, SIFTED_DEGREE = 8 };  // the least and the most at which sifting pays

static uint32_t band_count(uint32_t nodes) { return (block_count(nodes) + 1) / 2; }

Status census_init(Arena *arena, Census *census, const Shuffler *shuffler) {
  census->shuffler = shuffler;
  census->blocks = 2 * band_count(shuffler->size);
  for (uint32_t node = 0; node < shuffler->size; node++) {
    tally_node(&census->unpaired, shuffler->degrees[OUT][node], shuffler->degrees[IN][node], 0, 1);
  }
  TRY(TAKE(arena, census->rows, (size_t)shuffler->size * (census->blocks + 4)));
  TRY(TAKE_ZEROED(arena, census->mutual_degrees, shuffler->size));
  return TAKE(arena, census->pairs, shuffler->edge_count + 1);
}

// Fills the rows and lists the mutual pairs, each when its second edge arrives.
ALWAYS_INLINE size_t fill_rows(Census *census, size_t blocks) {
  uint64_t(*rows)[2] = census->rows;
  const Edge *edge = census->shuffler->edges, *end = edge + census->shuffler->edge_count;
  Edge *pair = census->pairs;
  memset(rows, 0, census->shuffler->size * blocks * sizeof *rows);
  for (; edge != end; edge++) {
    size_t from = edge->from, to = edge->to;
    uint64_t *leaving = rows[from * blocks + to / 64];
    if (__builtin_expect(leaving[IN] >> to % 64 & 1, 0)) *pair++ = *edge;
    leaving[OUT] |= bit_of(to);
    rows[to * blocks + from / 64][IN] |= bit_of(from);
  }
  return (size_t)(pair - census->pairs);
}

// Adds two bits to `digit` in each place, and leaves what is carried in the first.
ALWAYS_INLINE void add_bits(Band *digit, Band *first, const Band *second) {
  Band partial = *digit ^ *first;
  *first = (*digit & *first) | (partial & *second);
  *digit = partial ^ *second;
}

ALWAYS_INLINE void tally_band(Tally *tally, const Band *paths, int weight) {
  tally->shortcuts += weight * (int64_t)(bit_count((*paths)[OUT]) + bit_count((*paths)[2 + OUT]));
  tally->returns += weight * (int64_t)(bit_count((*paths)[IN]) + bit_count((*paths)[2 + IN]));
}

// The middle nodes of the paths that tally_edge counts.
ALWAYS_INLINE void find_paths(Band *paths, const Band *column, size_t stride, Edge edge) {
  Band to = column[edge.to * stride];
  *paths = column[edge.from * stride] & (Band){to[1], to[0], to[3], to[2]};
}

// Counting bits costs more than adding them in place, so eight edges are added and only what they
// carry is counted (Harley and Seal's method).
ALWAYS_INLINE void tally_column(const Edge *edge, const Edge *end, const Band *column,
                                size_t stride, Tally *tally) {
  Band digits[3] = {0}, paths[8];
  for (; end - edge >= 8; edge += 8) {
    for (int i = 0; i < 8; i++) find_paths(&paths[i], column, stride, edge[i]);
    for (int i = 0; i < 8; i += 2) add_bits(&digits[0], &paths[i], &paths[i + 1]);
    for (int i = 0; i < 8; i += 4) add_bits(&digits[1], &paths[i], &paths[i + 2]);
    add_bits(&digits[2], &paths[0], &paths[4]);
    tally_band(tally, paths, 8);
  }
  for (; edge != end; edge++) {
    find_paths(paths, column, stride, *edge);
    tally_band(tally, paths, 1);
  }
  for (int i = 0; i < 3; i++) tally_band(tally, &digits[i], 1 << i);
}

ALWAYS_INLINE void gain_mutual(Census *census, uint32_t node, Tally *tally) {
  uint32_t out = census->shuffler->degrees[OUT][node], in = census->shuffler->degrees[IN][node];
  tally_node(tally, out, in, census->mutual_degrees[node], -1);
  tally_node(tally, out, in, ++census->mutual_degrees[node], 1);
}

ALWAYS_INLINE void tally_pairs(Census *census, size_t count, Tally *tally) {
  for (const Edge *pair = census->pairs; pair != census->pairs + count; pair++) {
    uint64_t(*a)[2] = census->rows + (size_t)pair->from * census->blocks;
    uint64_t(*b)[2] = census->rows + (size_t)pair->to * census->blocks;
    for (size_t block = 0; block < census->blocks; block++) tally_mutual(tally, a[block], b[block]);
    gain_mutual(census, pair->from, tally);
    gain_mutual(census, pair->to, tally);
  }
  memset(census->mutual_degrees, 0, census->shuffler->relay_count * sizeof(uint32_t));
}

// With long rows, counting every edge's paths would cost edges times nodes. So each row is folded
// into two bands, and only the edges that have a path there are kept. Returns their end.
ALWAYS_INLINE const Edge *sift_edges(Census *census, size_t bands) {
  const Band *rows = (const Band *)census->rows;
  Band *folded = (Band *)census->rows + census->shuffler->size * bands, low, high;
  for (size_t node = 0; node < census->shuffler->size; node++, rows += bands) {
    low = high = (Band){0};
    for (size_t band = 0; band < bands; band += 2) low |= rows[band];
    for (size_t band = 1; band < bands; band += 2) high |= rows[band];
    folded[2 * node] = low;
    folded[2 * node + 1] = high;
  }
  Edge *kept = census->pairs;
  for (uint32_t i = 0; i < census->shuffler->edge_count; i++) {
    *kept = census->shuffler->edges[i];
    find_paths(&low, folded, 2, *kept);
    find_paths(&high, folded + 1, 2, *kept);
    low |= high;
    kept += (low[0] | low[1] | low[2] | low[3]) != 0;
  }
  return kept;
}

ALWAYS_INLINE void tally_rows(Census *census, size_t bands, Tally *tally) {
  tally_pairs(census, fill_rows(census, 2 * bands), tally);
  const Edge *first = census->shuffler->edges, *end = first + census->shuffler->edge_count;
  bool is_sparse = end - first <= SIFTED_DEGREE * (int64_t)census->shuffler->size;
  if (is_sparse && band_count(census->shuffler->relay_count) >= SIFTED_BANDS) {
    first = census->pairs;
    end = sift_edges(census, bands);
  }
  // Only a relay can be the middle of a path, and the relays come first.
  for (uint32_t band = 0; band < band_count(census->shuffler->relay_count); band++) {
    tally_column(first, end, (const Band *)census->rows + band, bands, tally);
  }
}

// Where every edge is one of a mutual pair, the degrees and the triangles settle every count.
CPU_CLONES static void take_undirected(Census *census, int64_t counts[TRIAD_COUNT]) {
  const Shuffler *shuffler = census->shuffler;
  uint64_t *rows = (uint64_t *)census->rows;
  size_t blocks = block_count(shuffler->size);
  int64_t triangles = 0;
  memset(rows, 0, shuffler->size * blocks * sizeof *rows);
  for (uint32_t i = 0; i < shuffler->edge_count; i += 2) {  // each is counted at its last pair
    Edge pair = shuffler->edges[i];
    uint64_t *a = rows + pair.from * blocks, *b = rows + pair.to * blocks;
    for (size_t block = 0; block < blocks; block++) triangles += bit_count(a[block] & b[block]);
    a[pair.to / 64] |= bit_of(pair.to);
    b[pair.from / 64] |= bit_of(pair.from);
  }
  memset(counts, 0, TRIAD_COUNT * sizeof *counts);
  counts[CLIQUE] = triangles;
  counts[MUTUAL_V] = census->unpaired.wedges[V_OUT] - 3 * triangles;
}

CPU_CLONES static void take_from_rows(Census *census, int64_t counts[TRIAD_COUNT]) {
  Tally tally = census->unpaired;
  if (census->blocks == 4) {  // a constant makes the addresses cheap
    tally_rows(census, 2, &tally);
  } else if (census->blocks == 6) {
    tally_rows(census, 3, &tally);
  } else {
    tally_rows(census, census->blocks / 2, &tally);
  }
  tally_counts(&tally, counts);
}

void census_take(Census *census, int64_t counts[TRIAD_COUNT]) {
  if (census->shuffler->arrow_count) {
    take_from_rows(census, counts);
  } else {
    take_undirected(census, counts);
  }
}
