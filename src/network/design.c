#include "network/design.h"

#include <math.h>

#include "network/quotient.h"
#include "network/radius.h"

// Which of a node's weights is wanted: that for its edge to a node, for an input, or its bias.
typedef struct {
  uint32_t node;
  uint32_t column, columns;  // in a table
  uint64_t name;             // different for each of the node's weights
  uint32_t edge;
} Place;

ALWAYS_INLINE double weight_at(const Weights *weights, const Blueprint *blueprint, Place place) {
  switch (weights->source) {
    case BY_STATE:
      return weights->table[blueprint->graph->states[place.node] * place.columns + place.column];
    case BY_NODE:
      if (blueprint->earlier || place.node >= weights->rows) return 0;
      return weights->table[place.node * place.columns + place.column];
    case BY_EDGE:
      return blueprint->earlier ? 0 : weights->table[place.edge];
    case UNIFORM:
      return 2 * random_uniform(blueprint->random) - 1;
    case TERNARY:
      return (double)random_below(blueprint->random, 3) - 1;
    case SCATTERED:
      return (double)(hash_mix(hash_add(place.node, place.name)) >> 11) * 0x1p-52 - 1;
    default:
      return blueprint->earlier ? 0 : 1;
  }
}

static Status list_links(Arena *arena, const Blueprint *blueprint, Sparse *links) {
  const Graph *graph = blueprint->graph;
  TRY(sparse_alloc(arena, links, graph->size, graph_edge_count(graph)));
  for (uint32_t node = 0, used = 0; node < graph->size; links->starts[++node] = used) {
    FOR_EACH_NEIGHBOUR (other, graph, node, blueprint->design->against ? OUT : IN)
      links->columns[used++] = other;
  }
  return STATUS_OK;
}

// Edges go by their starts, which are the entries' columns unless activity flows against them.
Status links_edge_numbers(const Sparse *links, bool against, uint32_t *numbers) {
  SCOPED uint32_t *next = NULL;  // the next number in each column
  TRY(ALLOCATE_ZEROED(next, (size_t)links->size + 1));
  for (uint32_t entry = 0; entry < sparse_count(links); entry++) next[links->columns[entry] + 1]++;
  for (uint32_t column = 1; column < links->size; column++) next[column] += next[column - 1];
  for (uint32_t entry = 0; entry < sparse_count(links); entry++)
    numbers[entry] = against ? entry : next[links->columns[entry]]++;
  return STATUS_OK;
}

// Gives each entry its value. `salt` makes scattered values differ from one use to the next.
static Status weigh_links(const Blueprint *blueprint, const Weights *weights, uint64_t salt,
                          Sparse *links) {
  const Design *design = blueprint->design;
  SCOPED uint32_t *numbers = NULL;
  if (weights->source == BY_EDGE && !blueprint->earlier) {
    if (weights->rows != sparse_count(links)) {
      return FAIL(STATUS_INVALID, "'by_edge' must have a number for each of the %u edges, got %zu",
                  sparse_count(links), weights->rows);
    }
    TRY(ALLOCATE(numbers, weights->rows));
    TRY(links_edge_numbers(links, design->against, numbers));
  }
  for (uint32_t node = 0, entry = 0; node < links->size; node++) {
    for (; entry < links->starts[node + 1]; entry++) {
      uint32_t other = links->columns[entry];
      uint32_t from = design->against ? node : other, to = design->against ? other : node;
      Place place = {from, blueprint->graph->states[to], design->states,
                     (salt << 32) + MAX_CHANNELS + 1 + to, numbers ? numbers[entry] : 0};
      links->values[entry] = weight_at(weights, blueprint, place);
    }
  }
  return STATUS_OK;
}

// Uses the values of `links` as scratch.
static Status add_plasticity(Arena *arena, NeuralNetwork *network, const Blueprint *blueprint,
                             Sparse *links) {
  TRY(TAKE_ZEROED(arena, network->plasticity, COEFFICIENTS * network->sliced.count));
  for (Coefficient k = 0; k < COEFFICIENTS; k++) {
    TRY(weigh_links(blueprint, &blueprint->design->plasticity[k], 1 + k, links));
    for (uint32_t entry = 0; entry < sparse_count(links); entry++)
      *network_coefficient(network, k, entry) = links->values[entry];
  }
  return STATUS_OK;
}

// Each node's row holds its traits, and last whether it is read. Its input weights start as 1 where
// it hears that input.
static void mark_ports(const Blueprint *blueprint, double *rows, size_t stride) {
  const Port *hearing = &blueprint->ports[HEARING], *read = &blueprint->ports[READ];
  size_t input_count = blueprint->design->input_count;
  for (size_t i = 0; i < port_size(hearing, blueprint->graph->size); i++) {
    double *weights = rows + port_node(hearing, i) * stride + INPUT_WEIGHTS;
    for (size_t k = 0; k < input_count; k++)
      if (blueprint->design->inputs.source != DIRECT || k == i) weights[k] = 1;
  }
  for (size_t i = 0; i < port_size(read, blueprint->graph->size); i++)
    rows[(port_node(read, i) + 1) * stride - 1] = 1;
}

static void describe_node(const Blueprint *blueprint, uint32_t node, double *row) {
  const Design *design = blueprint->design;
  row[ACTIVATION] = design->activations[blueprint->graph->states[node]];
  row[LEAK] = design->leaks[blueprint->graph->states[node]];
  row[BIAS] = weight_at(&design->bias, blueprint, (Place){.node = node, .columns = 1});
  for (uint32_t k = 0; k < design->input_count; k++) {
    Place place = {node, k, design->input_count, 1 + k, 0};
    row[INPUT_WEIGHTS + k] *= design->input_scale * weight_at(&design->inputs, blueprint, place);
  }
}

static Status assemble(Arena *arena, Circuit *circuit, const Blueprint *blueprint,
                       const Sparse *links, bool merged) {
  NeuralNetwork *network = &circuit->network;
  network->input_count = blueprint->design->input_count;
  network->noise = blueprint->design->noise;
  size_t stride = INPUT_WEIGHTS + network->input_count + 1;
  SCOPED double *rows = NULL;
  TRY(ALLOCATE_ZEROED(rows, links->size * stride));
  mark_ports(blueprint, rows, stride);
  for (uint32_t node = 0; node < links->size; node++)
    describe_node(blueprint, node, rows + node * stride);
  SCOPED uint32_t *leaders = NULL;
  TRY(ALLOCATE(leaders, links->size));
  TRY(TAKE(arena, circuit->units, links->size));
  for (uint32_t node = 0; node < links->size; node++) circuit->units[node] = leaders[node] = node;
  Quotient quotient = {links->size, circuit->units, leaders};
  if (merged && network->noise == 0) TRY(quotient_find(&quotient, links, rows, stride));
  TRY(sparse_project(arena, links, leaders, quotient.count, circuit->units, &network->links));
  TRY(TAKE_ZEROED(arena, circuit->copies_read, quotient.count));
  for (uint32_t node = 0; node < links->size; node++)
    circuit->copies_read[circuit->units[node]] += rows[(node + 1) * stride - 1] != 0;
  return network_prepare(arena, network, rows, stride, leaders);
}

// A matrix of whole multiples of q has a radius of 0 or at least q, so under q / 2 is rounding.
static double smallest_true_radius(const Design *design) {
  size_t count = edge_table_size(&design->edges, design);
  double largest = 0, divisor = 0;
  for (size_t i = 0; i < count; i++) largest = fmax(largest, fabs(design->edges.table[i]));
  for (size_t i = 0; i < count; i++) {
    for (double other = fabs(design->edges.table[i]); other > 1e-9 * largest;) {
      double rest = fabs(remainder(divisor, other));
      divisor = other;
      other = rest;
    }
  }
  return divisor / 2;
}

static Status choose_scale(Circuit *circuit, const Blueprint *blueprint, const Sparse *links) {
  const Design *design = blueprint->design;
  if (blueprint->earlier) {
    circuit->radius = blueprint->earlier->radius;
    circuit->scale = blueprint->earlier->scale;
    return STATUS_OK;
  }
  TRY(spectral_radius(links, &circuit->radius));
  if (isnan(circuit->radius)) circuit->flaw = FLAW_SINGULAR;
  if (circuit->radius != 0 && !(circuit->radius >= smallest_true_radius(design)))
    circuit->radius = 0;
  circuit->scale = 1;
  if (circuit->flaw || design->radius == 0) return STATUS_OK;
  if (circuit->radius > 0) {
    circuit->scale = design->radius / circuit->radius;
  } else if (!design->allow_acyclic) {
    circuit->flaw = FLAW_ZERO_RADIUS;
  }
  return STATUS_OK;
}

static Status check_states(const Blueprint *blueprint) {
  const Design *design = blueprint->design;
  uint32_t used = graph_state_count(blueprint->graph), size = blueprint->graph->size;
  if (design->doubts_states && !blueprint->earlier && size == design->states && used < size) {
    return FAIL(STATUS_INVALID,
                "a table of weights has a row for each of the graph's %u nodes, but tables go by "
                "state, and the graph uses only %u: give { by_edge = list } in the order of "
                "graph:edges(), or { by_node = list } for biases and inputs. If the table is by "
                "state, say states = %u",
                size, used, size);
  }
  if (used <= design->states) return STATUS_OK;
  return FAIL(STATUS_INVALID, "the graph has state %u, but there are weights for %u: set 'states'",
              used, design->states);
}

const char *flaw_reason(Flaw flaw) {
  static const char *const reasons[] = {
      [FLAW_EMPTY] = "the graph is empty",
      [FLAW_MISSING_NODE] = "the graph lacks one of the input or output nodes, or the modulator",
      [FLAW_ZERO_RADIUS] =
          "the spectral radius is zero: the graph is acyclic, or its weights cancel",
      [FLAW_SINGULAR] = "the fit is singular",
      [FLAW_DIVERGED] = "the prediction diverged",
      [FLAW_OVERFLOW] = "a motor's activity grew without bound"};
  return reasons[flaw];
}

Status circuit_build(Arena *arena, Circuit *circuit, const Blueprint *blueprint, bool merged) {
  const Graph *graph = blueprint->graph;
  if (graph->size > MAX_NETWORK_NODES) {
    return FAIL(STATUS_INVALID, "a network may have up to %d nodes, got %u", MAX_NETWORK_NODES,
                graph->size);
  }
  TRY(check_states(blueprint));
  for (const Port *port = blueprint->ports; port != blueprint->ports + PORTS; port++) {
    for (size_t i = 0; i < port->count; i++)
      if (port->nodes[i] >= graph->size) circuit->flaw = FLAW_MISSING_NODE;
  }
  if (graph->size == 0) circuit->flaw = FLAW_EMPTY;
  if (circuit->flaw) return STATUS_OK;
  SCOPED_ARENA scratch = {0};
  Sparse all, weighty;
  TRY(list_links(&scratch, blueprint, &all));
  TRY(weigh_links(blueprint, &blueprint->design->edges, 0, &all));
  TRY(sparse_without_zeros(&scratch, &all, &weighty));
  TRY(choose_scale(circuit, blueprint, &weighty));
  if (circuit->flaw) return STATUS_OK;
  if (blueprint->design->plastic) merged = false;  // each edge learns for itself
  Sparse *links = merged ? &weighty : &all;
  for (uint32_t entry = 0; entry < sparse_count(links); entry++)
    links->values[entry] *= circuit->scale;
  TRY(assemble(arena, circuit, blueprint, links, merged));
  if (blueprint->design->plastic) TRY(add_plasticity(arena, &circuit->network, blueprint, links));
  return STATUS_OK;
}
