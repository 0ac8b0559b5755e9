#include "grammar/automata.h"

#include <math.h>
#include <string.h>

#include "core/interrupt.h"
#include "core/random.h"

// A fixed stream, so that a grammar's score depends on the grammar alone.
static void set_first_weights(Automata *network) {
  Random random = random_stream(0, 0);
  double *weight = network->weights;
  for (uint32_t i = 0; i < network->netlist->size; i++) {
    const Processor *processor = network->netlist->nodes[i].processor;
    double spread = sqrt(12.0 / (processor->input_width + 1));  // gives the sum a variance near 1
    for (uint32_t j = 0; j < processor->weight_count; j++) {
      *weight++ =
          processor->weights ? processor->weights[j] : spread * (random_uniform(&random) - 0.5);
    }
  }
}

static Status allocate_numbers(Automata *network) {
  const Netlist *netlist = network->netlist;
  size_t widest = 0, site_widths = 0, value_count = netlist->value_count,
         sites = netlist->site_count;
  for (uint32_t i = 0; i < netlist->size; i++) {
    const Processor *processor = netlist->nodes[i].processor;
    if (processor->input_width > widest) widest = processor->input_width;
  }
  for (size_t i = 0; i < sites; i++) site_widths += netlist->sites[i].cell->signature.outputs.width;
  TRY(ALLOCATE_ZEROED(network->weights, netlist->weight_count + 2 * (value_count + sites + widest) +
                                            network->ports->outputs.width + site_widths));
  network->values = network->weights + netlist->weight_count;
  network->states = network->values + value_count;
  for (size_t i = 0; i < sites; i++) network->states[i] = NAN;
  network->next = network->states + sites;
  network->outputs = network->next + value_count;
  network->gathered = network->outputs + network->ports->outputs.width;
  network->blame = network->gathered + widest;
  network->sums = network->blame + widest;
  network->shortfalls = network->sums + sites;
  set_first_weights(network);
  return STATUS_OK;
}

Status automata_make(const Grammar *grammar, Netlist *netlist, NetworkOptions options,
                     Automata **result) {
  if (netlist->weight_count > UINT32_MAX)
    return FAIL(STATUS_INVALID, "a network may have %u weights", UINT32_MAX);
  TRY(ALLOCATE(*result, 1));
  options.growth.replaced_count = 0;
  **result =
      (Automata){RETAIN(grammar), RETAIN(netlist), grammar_signature(grammar), .options = options};
  return allocate_numbers(*result);
}

void automata_free(Automata *network) {
  if (!network) return;
  memory_free(network->weights);
  netlist_release(network->netlist);
  grammar_release(network->grammar);
  memory_free(network);
}

void automata_rest(Automata *network) {
  memset(network->values, 0, network->netlist->value_count * sizeof *network->values);
}

static inline Activity activity_of(const Automata *network, const Node *node, double *values) {
  signals_gather(network->values, network->netlist->sources + node->first_source,
                 node->processor->signature.inputs, network->gathered);
  return (Activity){.processor = node->processor,
                    .inputs = network->gathered,
                    .outputs = values + node->first_value,
                    .weights = network->weights + node->first_weight};
}

// Steps either the delays or all the others, into `target`.
static Status sweep(Automata *network, bool delays, double *target) {
  const Node *end = network->netlist->nodes + network->netlist->size;
  for (const Node *node = network->netlist->nodes; node != end; node++) {
    if ((node->processor->kind == KIND_DELAY) != delays) continue;
    Activity activity = activity_of(network, node, target);
    TRY(processor_step(&activity));
  }
  return STATUS_OK;
}

// Leaves in `next` what a synchronous update would give.
static Status look_ahead(Automata *network, bool delays) {
  memcpy(network->next, network->values, network->netlist->value_count * sizeof(double));
  return sweep(network, delays, network->next);
}

static void advance(Automata *network) {
  memcpy(network->values, network->next, network->netlist->value_count * sizeof(double));
}

static bool would_change(const Automata *network) {
  for (uint32_t i = network->ports->inputs.width; i < network->netlist->value_count; i++) {
    if (!(fabs(network->next[i] - network->values[i]) <= network->options.settling.tolerance))
      return true;
  }
  return false;
}

static Status settle(Automata *network, bool *stable) {
  *stable = true;
  if (settles_in_one_pass(network->netlist, network->options.settling))
    return sweep(network, false, network->values);
  for (uint32_t cycle = 0;; cycle++) {
    TRY(look_ahead(network, false));
    *stable = !would_change(network);
    if (*stable || cycle == cycle_limit(network->options.settling)) return STATUS_OK;
    advance(network);
    TRY(interrupt_check());
  }
}

Status automata_run(Automata *network, const double *pattern, bool *stable) {
  if (network->netlist->has_delays) {
    TRY(look_ahead(network, true));
    advance(network);
  }
  memcpy(network->values, pattern, network->ports->inputs.width * sizeof *pattern);
  TRY(settle(network, stable));
  signals_gather(network->values, network->netlist->sources, network->ports->outputs,
                 network->outputs);
  return STATUS_OK;
}

Status automata_teach(Automata *network, const Node *node) {
  const Processor *processor = node->processor;
  double *errors = network->next;
  Activity activity = activity_of(network, node, network->values);
  activity.errors = errors + node->first_value;
  activity.blame = memset(network->blame, 0, processor->input_width * sizeof *errors);
  TRY(processor_learn(&activity));
  signals_scatter(errors, network->netlist->sources + node->first_source,
                  processor->signature.inputs, activity.blame);
  return STATUS_OK;
}

Status automata_learn(Automata *network, const double *label) {
  const Netlist *netlist = network->netlist;
  double *errors = memset(network->next, 0, netlist->value_count * sizeof *errors);
  for (uint32_t i = 0; i < network->ports->outputs.width; i++)
    network->outputs[i] = label[i] - network->outputs[i];
  signals_scatter(errors, netlist->sources, network->ports->outputs, network->outputs);
  for (uint32_t i = netlist->size; i-- > 0;) TRY(automata_teach(network, &netlist->nodes[i]));
  return STATUS_OK;
}
