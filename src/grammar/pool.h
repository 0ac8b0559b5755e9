// The gene pool: one copy of each cell that any species uses, and the species. Cells never change
// here, so no species can be changed by another.
#pragma once

#include "grammar/grammar.h"

enum { MAX_CAPACITY = 1 << 22 };

typedef struct {
  uint32_t references;  // from the parts of other cells, and from species that start here
  uint32_t species;     // that reach it: the references to start cells, passed downward
  double rating;        // the best of any species that has reached it; NaN for none
  bool is_pinned;       // kept though no species reaches it

  bool is_linked, is_seen;
  uint32_t family_size, next;  // in its bucket, or among the vacant places
  uint64_t key;
} Gene;

typedef struct {
  uint32_t size, capacity;
  uint32_t extent;    // places from here on have never been used; one below it is vacant if no cell
  Production *table;  // with room for one more, for whoever gathers a mutant
  Gene *genes;

  uint32_t species_count, terminal_count;
  uint32_t *starts, *terminals;  // places, in one array: each species's start cell or NO_CELL
  double *ratings, *ranking;     // each species's; and as pool_rank last found them, worst first

  uint32_t vacant, bucket_mask, *buckets;
  uint32_t *reached, *places;
  size_t table_room, gene_room, reached_room, place_room;
} Pool;

// Higher is better, and NaN is worse than any number.
static inline bool rating_is_better(double a, double b) { return a > b || (a == a && b != b); }

// Keeps the processors' terminals for good. Even on failure, it may be cleared.
Status pool_init(Pool *pool, uint32_t capacity, uint32_t species_count,
                 Processor *const *processors, uint32_t processor_count);
void pool_clear(Pool *pool);

typedef enum {
  ADOPTED,
  NO_ROOM,
  HAS_TWINS,  // equal cells that recur through each other: one in place of both would grow less
} Adoption;

// Gives a species a grammar and its rating, which passes down to all its cells. Only cells that the
// pool lacks are added: after a mutation, the changed cell and those on the way to it (Fig. 5).
// Cells that nothing reaches any more are reclaimed. Unless it is adopted, nothing changes.
Status pool_adopt(Pool *pool, uint32_t species, const Grammar *grammar, double rating,
                  Adoption *adoption);

// Lists every cell in `reached`, in an order that does not depend on their places: the species'
// start cells come first.
void pool_list_cells(Pool *pool);

void pool_rank(Pool *pool);

// How likely a cell is to be mutated, beside one that only one part of one species uses.
double pool_odds(const Pool *pool, uint32_t place, double protection);

static inline Status pool_grammar(Pool *pool, uint32_t species, Grammar **result) {
  return grammar_gather(pool->table, pool->starts[species], MAX_GRAMMAR_CELLS, result);
}
