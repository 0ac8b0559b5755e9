// A grammar: a start cell and every cell that it can reach, with nothing outside itself. Immutable
// and shared by reference count.
#pragma once

#include "core/sink.h"
#include "grammar/netlist.h"

#define NO_CELL UINT32_MAX

// What grammar_gather notes of a cell. It is zero between gatherings.
typedef struct {
  uint32_t visit;   // from 1, in the order of first visits
  uint32_t finish;  // from 1, in the order that families are completed
  uint32_t family;  // the finish of the family's first visit
} GatherMark;

// A cell in a table of cells.
typedef struct {
  Cell *cell;
  uint32_t *links;  // for each part, its place in the table
  uint32_t family;  // the same for cells that can reach each other: the place of one of them
  uint32_t origin;  // in a grammar: its place in the table that it was gathered from
  GatherMark mark;
} Production;

typedef struct {
  size_t references;
  Netlist *netlist;  // NULL, or the full growth, kept by whoever made the grammar
  uint32_t size, link_count;
  // The start cell comes first, each family is together, and links out of it lead onward. The links
  // of all lie in one array, in this order.
  Production productions[];
} Grammar;

// Copies out what the start reaches, in time that does not depend on the rest of the table. The
// result is NULL if that is over `max_cells`, which is at most MAX_GRAMMAR_CELLS.
Status grammar_gather(Production *table, uint32_t start, uint32_t max_cells, Grammar **result);

// Frees a table that holds its cells and owns their links.
void productions_free(Production *table, size_t size);

void grammar_release(Grammar *grammar);  // accepts NULL
bool grammar_equal(const Grammar *a, const Grammar *b);

// All that it holds: see core/sink.h. Of a processor written in Lua that leaves out the functions.
void grammar_write(const void *object, Sink sink);

static inline void grammar_release_at(Grammar **grammar) { grammar_release(*grammar); }
#define SCOPED_GRAMMAR SCOPED_BY(grammar_release_at) Grammar

static inline const Signature *grammar_signature(const Grammar *grammar) {
  return &grammar->productions[0].cell->signature;
}
