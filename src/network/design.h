// How a graph becomes a network (§10.2.2): weights by state or by edge, scaled to a spectral
// radius.
#pragma once

#include "core/limits.h"
#include "core/random.h"
#include "graph/graph.h"
#include "network/network.h"

typedef enum {
  UNIFORM,    // drawn from [-1, 1] whenever a network is built
  TERNARY,    // likewise, from -1, 0 and 1
  SCATTERED,  // spread over [-1, 1] by a hash of the nodes' numbers, so always the same
  DIRECT,     // 1 from the kth input to the kth input node, and otherwise 0
  BY_STATE,
  BY_NODE,  // 0 past the end of the table
  BY_EDGE,  // in the order of graph_list_edges
} WeightSource;

typedef struct {
  WeightSource source;
  double *table;
  size_t rows;
} Weights;

typedef struct {
  Arena arena;
  uint32_t states, input_count;
  Weights edges;   // by the state that an edge leaves, then the state that it enters
  Weights inputs;  // a column for each input
  Weights bias;
  bool plastic;
  Weights plasticity[COEFFICIENTS];  // each like `edges`
  bool doubts_states;                // they were only counted from a table, which may be by node
  Activation activations[MAX_STATES];
  double leaks[MAX_STATES];
  double input_scale, noise;
  double radius;       // 0 leaves the weights unscaled
  bool allow_acyclic;  // a graph with no radius is left unscaled, and is no flaw
  bool against;
} Design;

// How many numbers the table of some weights for edges holds.
static inline size_t edge_table_size(const Weights *weights, const Design *design) {
  return weights->rows * (weights->source == BY_EDGE ? 1 : design->states);
}

// The nodes that hear the inputs; those whose activity is used; and none, or the one whose activity
// modulates learning.
typedef enum { HEARING, READ, MODULATOR, PORTS } PortRole;

// A list of nodes. Without `nodes` it stands for them all.
typedef struct {
  uint32_t *nodes;
  size_t count;
} Port;

static inline size_t port_size(const Port *port, size_t nodes) {
  return port->nodes ? port->count : nodes;
}

static inline uint32_t port_node(const Port *port, size_t i) {
  return port->nodes ? port->nodes[i] : (uint32_t)i;
}

typedef struct Circuit Circuit;

// What a network is built from.
typedef struct {
  const Design *design;
  const Graph *graph;
  Port ports[PORTS];
  Random *random;
  // NULL, or the circuit that this one succeeds. Its scale is kept. Weights that are direct, by
  // node or by edge were meant for another graph, so they are 0.
  const Circuit *earlier;
} Blueprint;

// Why a graph gives no result. None of them is an error.
typedef enum {
  FLAW_NONE,
  FLAW_EMPTY,
  FLAW_MISSING_NODE,
  FLAW_ZERO_RADIUS,
  FLAW_SINGULAR,
  FLAW_DIVERGED,
  FLAW_OVERFLOW,
} Flaw;

const char *flaw_reason(Flaw flaw);

// A graph as a network, each of whose units stands for a class of nodes (quotient.h). Start it
// zeroed.
struct Circuit {
  Flaw flaw;
  double radius, scale;  // before scaling, and what the weights were multiplied by
  NeuralNetwork network;
  uint32_t *units;        // each node's
  uint32_t *copies_read;  // for each unit: how many nodes it stands for, or 0 if they are not read
};

// Unless `merged`, or if there is noise or plasticity, each node is a unit. A class is read whole
// or not at all. Unless `merged`, or if there is plasticity, each edge has an entry even at weight
// 0. Fails if the graph is too large, or has a state that the design lacks.
Status circuit_build(Arena *arena, Circuit *circuit, const Blueprint *blueprint, bool merged);

// For each entry of a matrix that has one for each edge: that edge's number.
Status links_edge_numbers(const Sparse *links, bool against, uint32_t *numbers);
