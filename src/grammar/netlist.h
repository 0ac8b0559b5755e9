// The wiring of a network of processors.
#pragma once

#include <string.h>

#include "core/memory.h"
#include "grammar/cell.h"

#define NO_MEMBER UINT32_MAX

typedef struct {
  uint64_t address;            // the same at every stage of the network's development
  const Processor *processor;  // the grammar keeps it alive
  uint32_t first_source;       // in the netlist's `sources`, one for each input
  uint32_t first_value, first_weight;
  uint32_t earlier_member;  // if it is a site's own processor: the node of the one before
} Node;

// One occurrence of a cell that develops. Its own processors are made even when it is replaced.
typedef struct {
  const Cell *cell;
  uint64_t address;       // unit i has this address plus i
  uint32_t first_source;  // its own processors' outputs, then its outputs, then any watched signal
  uint32_t last_member;   // the latest node among its own processors
  uint32_t instance;      // while it is being expressed
  bool replaced;
} Site;

// A network's values are its inputs' numbers and then its processors' outputs'. A source is the
// place of a signal's first number among them. Immutable and shared by reference count.
typedef struct {
  size_t references, weight_count;
  uint32_t size, replacements, value_count, site_count;
  uint32_t depth;  // without loops: the cycles that the slowest signal needs
  bool has_loops;  // other than through a delay
  bool has_delays, is_boolean, learns;
  Node *nodes;  // without loops, each comes after those it reads, unless it is a delay
  Site *sites;
  uint32_t *sources;  // the network's outputs come first
} Netlist;

// Lays the signals at `sources` one after another in `row`.
static inline void signals_gather(const double *values, const uint32_t *sources, Ports ports,
                                  double *row) {
  for (uint32_t i = 0; i < ports.count; i++) {
    if (ports.types[i] <= SIGNAL_REAL) {
      *row++ = values[sources[i]];
    } else {
      memcpy(row, values + sources[i], signal_width(ports.types[i]) * sizeof *row);
      row += signal_width(ports.types[i]);
    }
  }
}

// The reverse, adding to what is there.
static inline void signals_scatter(double *values, const uint32_t *sources, Ports ports,
                                   const double *row) {
  for (uint32_t i = 0; i < ports.count; i++) {
    for (uint32_t j = 0; j < signal_width(ports.types[i]); j++) values[sources[i] + j] += *row++;
  }
}

static inline void netlist_release(Netlist *netlist) {  // accepts NULL
  if (netlist && --netlist->references == 0) memory_free(netlist);
}

static inline void netlist_release_at(Netlist **netlist) { netlist_release(*netlist); }
#define SCOPED_NETLIST SCOPED_BY(netlist_release_at) Netlist
