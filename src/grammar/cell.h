// A cell: a typed hyperedge and the production that replaces it (Luerssen and Powers, Fig. 3).
// Immutable and shared by reference count. Its units are its own processors and then the parts of
// its cell graph. Which cell each part stands for is kept beside it, in a Production, so that
// copying a path of cells copies only those links.
#pragma once

#include "grammar/processor.h"

enum { CELL_INPUTS = UINT16_MAX };

// An output of a unit, or with CELL_INPUTS for the unit, an input of the cell.
typedef struct {
  uint16_t unit, port;
} Reference;

typedef enum { WATCHES_NOTHING, WATCHES_ERROR, WATCHES_SIGNAL } Watch;

// The developmental processor, beyond its tally of recursions. The state that it watches is the
// mean over an epoch of a signal, or of the squared error that the cell's own processors make.
typedef struct {
  Watch watch;
  Reference signal;     // an input of the cell, or an output of one of its own processors
  double above, below;  // the states past which the cell is replaced, and is so no longer
} Developer;

typedef struct {
  char name[MAX_NAME];  // may be empty, and plays no part in equality
  Signature signature;
  uint32_t own_count, part_count;  // a terminal has no parts
  uint32_t limit;                  // on recursions
  Developer developer;
  uint32_t watched_width;  // of the developer's signal
  Processor **processors;
  uint32_t *first_wire;  // unit i reads wires[first_wire[i]] up to wires[first_wire[i + 1]]
  Reference *wires;      // after the units' come the cell's outputs: see cell_outputs

  // Set by cell_make.
  bool is_bare;  // a terminal whose ports are just those of its one processor
  size_t references;
  uint64_t hash;
} Cell;

static inline uint32_t cell_unit_count(const Cell *cell) {
  return cell->own_count + cell->part_count;
}

static inline uint32_t cell_wire_count(const Cell *cell) {
  return cell->first_wire[cell_unit_count(cell)];
}

// What the cell gives when it is replaced, and after those, what it gives when it is not.
static inline Reference *cell_outputs(const Cell *cell, bool replaced) {
  return cell->wires + cell_wire_count(cell) + (replaced ? 0 : cell->signature.outputs.count);
}

static inline uint32_t cell_reference_count(const Cell *cell) {
  return cell_wire_count(cell) + 2 * cell->signature.outputs.count;
}

// Copies all of `spec`, in which every reference must exist and have its port's type. Own
// processors read no part, so that they can stand alone. An output is never just an input, so that
// every reference ends at a processor however cells are joined.
Status cell_make(const Cell *spec, Cell **result);

// The terminal that is one processor's interface to others.
Status cell_make_terminal(Processor *processor, Cell **result);

void cell_release(Cell *cell);  // accepts NULL
bool cell_equal(const Cell *a, const Cell *b);

static inline void cell_release_at(Cell **cell) { cell_release(*cell); }
#define SCOPED_CELL SCOPED_BY(cell_release_at) Cell
