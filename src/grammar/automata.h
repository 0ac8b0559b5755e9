// A network of automata at work, on one pattern at a time.
#pragma once

#include "grammar/express.h"

// All processors update together until none changes by more than `tolerance`, or for `cycles`.
typedef struct {
  uint32_t cycles;  // 0: as many as it needs without loops, and DEFAULT_CYCLES with them
  double tolerance;
} Settling;

enum { DEFAULT_CYCLES = 100 };

// Whether one pass in the netlist's order gives what the updates would settle on.
static inline bool settles_in_one_pass(const Netlist *netlist, Settling settling) {
  return !netlist->has_loops && (settling.cycles == 0 || netlist->depth <= settling.cycles);
}

static inline uint32_t cycle_limit(Settling settling) {
  return settling.cycles ? settling.cycles : DEFAULT_CYCLES;
}

typedef struct {
  Growth growth;
  Settling settling;
} NetworkOptions;

typedef struct {
  Grammar *grammar;
  Netlist *netlist;
  const Signature *ports;  // the grammar's
  NetworkOptions options;  // its growth lists no sites: the netlist has them
  // Its whole state: the weights, node by node, followed directly by the values and the states.
  double *weights, *values;
  double *states;  // what each site saw in the last epoch, or NaN
  double *outputs;
  double *next, *gathered, *blame, *sums, *shortfalls;  // workspace
} Automata;

// At rest, with its processors' first weights. `netlist` was expressed from `grammar`. Free the
// result even on failure.
Status automata_make(const Grammar *grammar, Netlist *netlist, NetworkOptions options,
                     Automata **result);
void automata_free(Automata *network);  // accepts NULL

static inline void automata_free_at(Automata **network) { automata_free(*network); }

// Brings every value back to zero. What it has learned stays.
void automata_rest(Automata *network);

// Delays take what they last read, the inputs take the pattern, and the network settles from the
// state that it was in. Fills `outputs`.
Status automata_run(Automata *network, const double *pattern, bool *stable);

// After a run: passes the error back from the outputs, once through each processor. Leaves
// the error of each value in `next`.
Status automata_learn(Automata *network, const double *label);

// One node's part in that, for the errors in `next`.
Status automata_teach(Automata *network, const Node *node);
