#include "grammar/pool.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/bits.h"

static void count_references(Pool *pool, uint32_t place, int change) {
  const Production *production = &pool->table[place];
  for (uint32_t i = 0; i < production->cell->part_count; i++) {
    if (production->links[i] != place) pool->genes[production->links[i]].references += change;
  }
}

static void reclaim_if_unused(Pool *pool, uint32_t place) {
  Gene *gene = &pool->genes[place];
  Production *production = &pool->table[place];
  if (!production->cell || gene->species || gene->is_pinned) return;
  if (gene->is_linked) {
    count_references(pool, place, -1);
    uint32_t *link = &pool->buckets[gene->key & pool->bucket_mask];
    while (*link != place) link = &pool->genes[*link].next;
    *link = gene->next;
  }
  cell_release(production->cell);
  memory_free(production->links);
  *production = (Production){0};
  gene->next = pool->vacant;
  pool->vacant = place;
  pool->size--;
}

// Cells of a grammar that can reach each other, and so enter the pool together. Most are alone.
// `pool->places` has the places of all that they lead to.
typedef struct {
  const Production *productions;
  uint32_t first, end;
} Family;

static bool is_member(Family family, uint32_t index) { return index < family.end; }

static uint64_t key_of(const Pool *pool, Family family, uint32_t index) {
  const Production *production = &family.productions[index];
  uint64_t key = production->cell->hash + (family.end - family.first);
  for (uint32_t i = 0; i < production->cell->part_count; i++) {
    uint32_t link = production->links[i];
    key = key * 0x100000001b3 + (is_member(family, link) ? NO_CELL : pool->places[link]);
  }
  return hash_mix(key);
}

// Tries to lay the family over the pool's family of the same size at `root`. Each member after the
// first is linked from an earlier one, so its place is known by the time that it comes.
static bool matches(Pool *pool, Family family, uint32_t root) {
  uint32_t *places = pool->places;
  if (pool->genes[root].family_size != family.end - family.first) return false;
  for (uint32_t i = family.first; i < family.end; i++) places[i] = NO_CELL;
  places[family.first] = root;
  for (uint32_t i = family.first; i < family.end; i++) {
    const Production *ours = &family.productions[i], *theirs = &pool->table[places[i]];
    if (theirs->family != pool->table[root].family || !cell_equal(ours->cell, theirs->cell))
      return false;
    for (uint32_t part = 0; part < ours->cell->part_count; part++) {
      uint32_t *place = &places[ours->links[part]];
      if (*place == NO_CELL) *place = theirs->links[part];
      if (*place != theirs->links[part]) return false;
      bool is_theirs = pool->table[*place].family == theirs->family;
      if (is_theirs != is_member(family, ours->links[part])) return false;
    }
  }
  return true;
}

static bool find(Pool *pool, Family family) {
  uint64_t key = key_of(pool, family, family.first);
  for (uint32_t i = pool->buckets[key & pool->bucket_mask]; i != NO_CELL; i = pool->genes[i].next) {
    if (pool->genes[i].key == key && matches(pool, family, i)) return true;
  }
  for (uint32_t i = family.first; i < family.end; i++) pool->places[i] = NO_CELL;
  return false;
}

static Status take_place(Pool *pool, Cell *cell, uint32_t *place) {
  uint32_t *links;
  TRY(ALLOCATE(links, cell->part_count));
  *place = pool->vacant == NO_CELL ? pool->extent++ : pool->vacant;
  if (pool->vacant != NO_CELL) pool->vacant = pool->genes[*place].next;
  pool->table[*place] = (Production){.cell = RETAIN(cell), .links = links};
  pool->genes[*place] = (Gene){.rating = NAN};
  pool->size++;
  return STATUS_OK;
}

static Status insert(Pool *pool, Family family) {
  for (uint32_t i = family.first; i < family.end; i++)
    TRY(take_place(pool, family.productions[i].cell, &pool->places[i]));
  for (uint32_t i = family.first; i < family.end; i++) {
    uint32_t place = pool->places[i];
    Production *production = &pool->table[place];
    production->family = pool->places[family.first];
    for (uint32_t part = 0; part < production->cell->part_count; part++)
      production->links[part] = pool->places[family.productions[i].links[part]];
    count_references(pool, place, 1);
    Gene *gene = &pool->genes[place];
    gene->is_linked = true;
    gene->family_size = family.end - family.first;
    gene->key = key_of(pool, family, i);
    gene->next = pool->buckets[gene->key & pool->bucket_mask];
    pool->buckets[gene->key & pool->bucket_mask] = place;
  }
  return STATUS_OK;
}

// Whether a family just inserted also fits over itself from another of its members.
static bool has_twins(Pool *pool, Family family) {
  uint32_t *places = pool->places + family.first, size = family.end - family.first;
  uint32_t *own = memcpy(pool->reached, places, size * sizeof *own);
  bool found = false;
  for (uint32_t i = 1; i < size && !found; i++)
    found = pool->genes[own[i]].key == pool->genes[own[0]].key && matches(pool, family, own[i]);
  memcpy(places, own, size * sizeof *own);
  return found;
}

static void reclaim_unused(Pool *pool, const uint32_t *places, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    if (places[i] != NO_CELL) reclaim_if_unused(pool, places[i]);
  }
}

// Finds or adds each of a grammar's cells, whatever the capacity, and fills `places`.
static Status intern(Pool *pool, const Production *productions, uint32_t count, bool *twins) {
  size_t extent = (size_t)pool->extent + count + 1;
  TRY(RESERVE(pool->table, pool->table_room, extent));
  TRY(RESERVE(pool->genes, pool->gene_room, extent));
  TRY(RESERVE(pool->reached, pool->reached_room, extent));
  TRY(RESERVE(pool->places, pool->place_room, count));
  memset(pool->places, 0xff, count * sizeof *pool->places);
  Status status = STATUS_OK;
  for (uint32_t end = count; end && !status; end = productions[end - 1].family) {
    Family family = {productions, productions[end - 1].family, end};
    if (find(pool, family)) continue;
    status = insert(pool, family);
    *twins |= !status && has_twins(pool, family);
  }
  if (status || *twins) reclaim_unused(pool, pool->places, count);
  return status;
}

// Lists in `reached` the cells that these reach.
static uint32_t reach(Pool *pool, const uint32_t *starts, size_t count) {
  uint32_t reached = 0;
  for (uint32_t done = 0;; done++) {
    for (size_t i = 0; i < count; i++) {
      if (!pool->genes[starts[i]].is_seen) pool->reached[reached++] = starts[i];
      pool->genes[starts[i]].is_seen = true;
    }
    if (done == reached) break;
    starts = pool->table[pool->reached[done]].links;
    count = pool->table[pool->reached[done]].cell->part_count;
  }
  for (uint32_t i = 0; i < reached; i++) pool->genes[pool->reached[i]].is_seen = false;
  return reached;
}

void pool_list_cells(Pool *pool) {
  reach(pool, pool->starts, pool->species_count + pool->terminal_count);
}

// Counts a species in or out, and returns how many cells it reaches.
static uint32_t count_species(Pool *pool, uint32_t start, int change) {
  if (start == NO_CELL) return 0;
  uint32_t count = reach(pool, &start, 1);
  pool->genes[start].references += change;
  for (uint32_t i = 0; i < count; i++) pool->genes[pool->reached[i]].species += change;
  return count;
}

static void rate(Pool *pool, uint32_t species, double rating) {
  pool->ratings[species] = rating;
  for (uint32_t i = reach(pool, &pool->starts[species], 1); i-- > 0;) {
    Gene *gene = &pool->genes[pool->reached[i]];
    if (rating_is_better(rating, gene->rating)) gene->rating = rating;
  }
}

Status pool_adopt(Pool *pool, uint32_t species, const Grammar *grammar, double rating,
                  Adoption *adoption) {
  bool twins = false;
  TRY(intern(pool, grammar->productions, grammar->size, &twins));
  *adoption = HAS_TWINS;
  if (twins) return STATUS_OK;
  uint32_t *start = &pool->starts[species], adopted = pool->places[0], needed = pool->size;
  count_species(pool, adopted, 1);
  uint32_t count = count_species(pool, *start, -1);
  for (uint32_t i = 0; i < count; i++) {
    const Gene *gene = &pool->genes[pool->reached[i]];
    needed -= !gene->species && !gene->is_pinned;
  }
  *adoption = needed <= pool->capacity ? ADOPTED : NO_ROOM;
  if (*adoption == ADOPTED) {
    *start = adopted;
  } else {
    count_species(pool, *start, 1);
    count = count_species(pool, adopted, -1);
  }
  reclaim_unused(pool, pool->reached, count);
  if (*adoption == ADOPTED) rate(pool, species, rating);
  return STATUS_OK;
}

Status pool_init(Pool *pool, uint32_t capacity, uint32_t species_count,
                 Processor *const *processors, uint32_t processor_count) {
  *pool = (Pool){.capacity = capacity, .species_count = species_count, .vacant = NO_CELL};
  while (pool->bucket_mask < capacity - 1) pool->bucket_mask = 2 * pool->bucket_mask + 1;
  TRY(ALLOCATE(pool->buckets, pool->bucket_mask + 1));
  TRY(ALLOCATE(pool->starts, species_count + processor_count));
  TRY(ALLOCATE(pool->ratings, 2 * (size_t)species_count));
  memset(pool->buckets, 0xff, (pool->bucket_mask + 1) * sizeof *pool->buckets);
  memset(pool->starts, 0xff, species_count * sizeof *pool->starts);
  pool->terminals = pool->starts + species_count;
  pool->ranking = pool->ratings + species_count;
  for (uint32_t i = 0; i < processor_count; i++) {
    SCOPED_CELL *terminal = NULL;
    TRY(cell_make_terminal(processors[i], &terminal));
    TRY(intern(pool, &(Production){.cell = terminal, .links = &(uint32_t){0}}, 1, &(bool){false}));
    pool->terminals[pool->terminal_count++] = pool->places[0];
    pool->genes[pool->places[0]].is_pinned = true;
  }
  return STATUS_OK;
}

void pool_clear(Pool *pool) {
  productions_free(pool->table, pool->extent);
  memory_free(pool->genes);
  memory_free(pool->starts);
  memory_free(pool->ratings);
  memory_free(pool->buckets);
  memory_free(pool->reached);
  memory_free(pool->places);
}

static int worst_first(const void *left, const void *right) {
  double a = *(const double *)left, b = *(const double *)right;
  return rating_is_better(a, b) - rating_is_better(b, a);
}

void pool_rank(Pool *pool) {
  memcpy(pool->ranking, pool->ratings, pool->species_count * sizeof(double));
  qsort(pool->ranking, pool->species_count, sizeof(double), worst_first);
}

// The share of the species that are rated no higher.
static double standing(const Pool *pool, double rating) {
  uint32_t low = 0, high = pool->species_count;
  while (low < high) {
    uint32_t middle = (low + high) / 2;
    if (rating_is_better(pool->ranking[middle], rating)) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return (double)low / pool->species_count;
}

double pool_odds(const Pool *pool, uint32_t place, double protection) {
  const Gene *gene = &pool->genes[place];
  double other_uses = gene->species ? gene->references + gene->species - 2.0 : 0;
  return 1 / (1 + protection * standing(pool, gene->rating) * other_uses);
}
