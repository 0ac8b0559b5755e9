// A grammar: a start cell and every cell that it can reach, with nothing outside itself. Immutable
// and shared by reference count.
#pragma once

#include "grammar/netlist.h"

#define NO_CELL UINT32_MAX

// A cell in a table of cells.
typedef struct {
  Cell *cell;
  uint32_t *links;  // for each part, its place in the table
  uint32_t family;  // the same for cells that can reach each other: the place of one of them
} Production;

typedef struct {
  size_t references;
  Netlist *netlist;  // NULL, or the full growth, kept by whoever made the grammar
  uint32_t size, link_count;
  // The start cell comes first, each family is together, and links out of it lead onward. The links
  // of all lie in one array, in this order.
  Production productions[];
} Grammar;

// A production to be read in place of the table's, or just past its end.
typedef struct {
  uint32_t place;
  Production production;
} Patch;

// What grammar_gather reuses from call to call. Start it zeroed.
typedef struct {
  struct GatherMark *marks;
  uint32_t *places;  // after a gathering: where in the table each cell of the grammar was
  size_t mark_capacity, place_capacity;
} Gatherer;

typedef struct {
  const Production *table;
  uint32_t size, start;
  Patch patches[2];
  uint32_t patch_count;
} Source;

// Copies out what the start reaches, in time that does not depend on the rest of the table. The
// result is NULL if that is over `max_cells`, which is at most MAX_GRAMMAR_CELLS.
Status grammar_gather(Gatherer *gatherer, const Source *source, uint32_t max_cells,
                      Grammar **result);
void gatherer_clear(Gatherer *gatherer);

void grammar_release(Grammar *grammar);  // accepts NULL
bool grammar_equal(const Grammar *a, const Grammar *b);

static inline void grammar_release_at(Grammar **grammar) { grammar_release(*grammar); }
#define SCOPED_GRAMMAR SCOPED_BY(grammar_release_at) Grammar

static inline const Signature *grammar_signature(const Grammar *grammar) {
  return &grammar->productions[0].cell->signature;
}
