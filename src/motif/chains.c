#include "motif/chains.h"

#include "core/interrupt.h"

typedef int16_t Cell __attribute__((vector_size(LANE_COUNT * sizeof(int16_t))));

enum {
  ROW_UNIT = 4,       // a row's length is a multiple of this
  LONGEST_MEAN = 64,  // of the rows that a swap searches
  MOST_NODES = INT16_MAX,
  BATCH = 16,
};

static uint32_t row_length(uint32_t degree) { return (degree / ROW_UNIT + 1) * ROW_UNIT; }

// The cells searched on the owners' side, in a sweep.
static uint64_t search_cost(const uint32_t *degrees, uint32_t size) {
  uint64_t cost = 0;
  for (uint32_t i = 0; i < size; i++) cost += (uint64_t)degrees[i] * row_length(degrees[i]);
  return cost;
}

// By falling degree, which is below `size`.
static Status sort_owners(const uint32_t *degrees, uint32_t size, uint32_t *owners) {
  SCOPED uint32_t *places = NULL;
  TRY(ALLOCATE_ZEROED(places, (size_t)size + 1));
  for (uint32_t node = 0; node < size; node++) places[size - degrees[node]]++;
  for (uint32_t i = 1; i < size; i++) places[i] += places[i - 1];
  for (uint32_t node = 0; node < size; node++) {
    owners[places[size - 1 - degrees[node]]++] = node;
  }
  return STATUS_OK;
}

// Adds the slots of rows of one length. Neighbouring slots get different owners, so that a swap
// seldom waits for the last one.
static void add_kind(Chains *chains, const uint32_t *owners, uint32_t count,
                     const uint32_t *degrees, const uint32_t *rows, uint32_t kind) {
  uint32_t first = chains->slot_count;
  uint16_t length = (uint16_t)row_length(degrees[owners[0]]);
  for (uint32_t place = 0; place < degrees[owners[0]]; place++) {
    for (uint32_t i = 0; i < count && place < degrees[owners[i]]; i++) {
      uint32_t node = owners[i];
      chains->slots[chains->slot_count++] =
          (Slot){rows[node] + place, rows[node], (uint16_t)node, length, kind};
    }
  }
  chains->kinds[kind] = (SlotKind){first, chains->slot_count - first};
}

ALWAYS_INLINE Edge turned(Edge edge, bool reversed) {
  return reversed ? (Edge){edge.to, edge.from} : edge;
}

// Puts the shuffler's graph in every lane, and says where each node's row starts.
static void fill_cells(Chains *chains, const Shuffler *shuffler, const uint32_t *degrees,
                       uint32_t *rows) {
  Cell *cells = chains->cells;
  for (uint32_t node = 0, end = 0; node < shuffler->size; node++) {
    if (!degrees[node]) continue;
    rows[node] = end + degrees[node];
    end += row_length(degrees[node]);
    for (uint32_t i = rows[node]; i < end; i++) cells[i] = (Cell){0} + (int16_t)node;
  }
  for (uint32_t i = 0; i < shuffler->edge_count; i++) {
    Edge edge = turned(shuffler->edges[i], chains->reversed);
    cells[--rows[edge.from]] = (Cell){0} + (int16_t)edge.to;
  }
}

static Status make_slots(Arena *arena, Chains *chains, const Shuffler *shuffler,
                         const uint32_t *degrees) {
  uint32_t size = shuffler->size;
  SCOPED uint32_t *owners = NULL, *rows = NULL;
  Cell *cells;
  TRY(ALLOCATE(owners, size));
  TRY(ALLOCATE(rows, size));
  TRY(TAKE(arena, chains->slots, shuffler->edge_count));
  TRY(TAKE(arena, chains->kinds, size));
  TRY(TAKE(arena, cells, shuffler->edge_count + (size_t)ROW_UNIT * size));
  chains->cells = cells;
  TRY(sort_owners(degrees, size, owners));
  fill_cells(chains, shuffler, degrees, rows);
  for (uint32_t first = 0, end = 0, kind = 0; first < size && degrees[owners[first]]; first = end) {
    uint32_t length = row_length(degrees[owners[first]]);
    while (end < size && row_length(degrees[owners[end]]) == length) end++;
    add_kind(chains, owners + first, end - first, degrees, rows, kind++);
  }
  return STATUS_OK;
}

Status chains_init(Arena *arena, Chains *chains, const Shuffler *shuffler) {
  uint32_t size = shuffler->size, edge_count = shuffler->edge_count;
  if (shuffler->model != KEEP_DEGREES || !edge_count || size > MOST_NODES) return STATUS_OK;
  const uint32_t *outs = shuffler->degrees[OUT], *ins = shuffler->degrees[IN];
  chains->reversed = search_cost(ins, size) < search_cost(outs, size);
  const uint32_t *degrees = chains->reversed ? ins : outs;
  if (search_cost(degrees, size) > (uint64_t)LONGEST_MEAN * edge_count) return STATUS_OK;
  return make_slots(arena, chains, shuffler, degrees);
}

// Sets the sign in the lanes where the slot's row holds `wanted`. Without AVX2, GCC would compile
// `==` lane by lane.
ALWAYS_INLINE void mark_held(Cell *marks, const Cell *cells, Slot slot, const Cell *wanted) {
  const Cell *cell = cells + slot.row, *end = cell + slot.row_length;
  do {
    for (int i = 0; i < ROW_UNIT; i++) *marks |= (*cell++ ^ *wanted) - 1;
  } while (cell != end);
}

ALWAYS_INLINE void swap_slots(Cell *cells, Slot first, Slot second, const Cell *resting) {
  Cell b = cells[first.cell], d = cells[second.cell], refused = *resting;
  mark_held(&refused, cells, first, &d);
  mark_held(&refused, cells, second, &b);
  Cell change = (b ^ d) & ~(refused >> 15);
  cells[first.cell] = b ^ change;
  cells[second.cell] = d ^ change;
}

// Every slot is as likely a partner as any other, but a batch's partners have rows of one length,
// so that the processor can predict the searches.
CPU_CLONES static void sweep(const Chains *chains, const Cell *resting_lanes, Random *stream) {
  Random random = *stream;  // locals, which stores to the cells cannot alias
  Cell resting = *resting_lanes, *cells = chains->cells;
  const Slot *slots = chains->slots;
  for (uint32_t start = 0, count = chains->slot_count; start < count; start += BATCH) {
    SlotKind kind = chains->kinds[slots[random_below(&random, count)].kind];
    uint32_t partners[BATCH], size = count - start < BATCH ? count - start : BATCH;
    for (int i = 0; i < BATCH; i += 2) {
      uint64_t bits = random_bits(&random);
      partners[i] = kind.first + take_below(&bits, kind.count);
      partners[i + 1] = kind.first + take_below(&bits, kind.count);
    }
    for (uint32_t i = 0; i < size; i++) {
      swap_slots(cells, slots[start + i], slots[partners[i]], &resting);
    }
  }
  *stream = random;
}

static Status mix(const Chains *chains, const Cell *resting, uint32_t swaps, Random *random) {
  for (; swaps; swaps--) {
    TRY(interrupt_check());
    sweep(chains, resting, random);
  }
  return STATUS_OK;
}

// In round k only the lanes whose number has bit k move, so any two differ by a whole round.
static Status part_ways(const Chains *chains, uint32_t swaps, Random *random) {
  for (uint32_t bit = 1; bit < LANE_COUNT; bit *= 2) {
    Cell resting = {0};
    for (uint32_t lane = 0; lane < LANE_COUNT; lane++) resting[lane] = lane & bit ? 0 : -1;
    TRY(mix(chains, &resting, swaps, random));
  }
  return STATUS_OK;
}

Status chains_next(Chains *chains, uint32_t swaps, Random *random, Edge *edges) {
  uint32_t lane = chains->drawn % LANE_COUNT;
  if (chains->drawn == 0) TRY(part_ways(chains, swaps, random));
  if (lane == 0) TRY(mix(chains, &(Cell){0}, swaps, random));
  chains->drawn++;
  const uint16_t *ends = (uint16_t *)chains->cells + lane;
  const Slot *slots = chains->slots;
  uint32_t count = chains->slot_count;
  bool reversed = chains->reversed;
  for (uint32_t i = 0; i < count && chains->drawn == 1; i++) {
    edges[i] = (Edge){slots[i].owner, slots[i].owner};
  }
#pragma GCC unroll 4
  for (size_t i = 0; i < count; i++) {
    *(reversed ? &edges[i].from : &edges[i].to) = ends[(size_t)slots[i].cell * LANE_COUNT];
  }
  return STATUS_OK;
}
