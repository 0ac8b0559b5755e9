#include "grammar/development.h"

#include <stdlib.h>
#include <string.h>

// How hard a replaced cell's own processors try to do its work alone, beside their part in its
// graph. At full strength they unsettle a network that needs the graph.
static const double REHEARSAL = 0.1;

static Status inherit_weights(Automata *heir, const Automata *network) {
  size_t count = network->netlist->size;
  SCOPED Node *by_address = NULL;
  TRY(ALLOCATE(by_address, count));
  memcpy(by_address, network->netlist->nodes, count * sizeof(Node));
  qsort(by_address, count, sizeof(Node), address_order);
  for (uint32_t i = 0; i < heir->netlist->size; i++) {
    const Node *node = &heir->netlist->nodes[i];
    const Node *old = bsearch(node, by_address, count, sizeof(Node), address_order);
    if (!old || old->processor != node->processor) continue;
    memcpy(heir->weights + node->first_weight, network->weights + old->first_weight,
           node->processor->weight_count * sizeof(double));
  }
  return STATUS_OK;
}

// A state that is not yet known changes nothing.
static bool is_to_be_replaced(const Site *site, double state, bool may_grow) {
  const Developer *developer = &site->cell->developer;
  return site->replaced ? !(state <= developer->below) : may_grow && state > developer->above;
}

static Status regrow(Automata *network, bool may_grow) {
  const Netlist *netlist = network->netlist;
  SCOPED uint64_t *replaced = NULL;
  TRY(ALLOCATE(replaced, netlist->site_count));
  Growth growth = network->options.growth;
  growth.replaced = replaced;
  bool changes = false;
  for (uint32_t i = 0; i < netlist->site_count; i++) {
    bool verdict = is_to_be_replaced(&netlist->sites[i], network->states[i], may_grow);
    if (verdict) replaced[growth.replaced_count++] = netlist->sites[i].address;
    changes |= verdict != netlist->sites[i].replaced;
  }
  if (!changes) return STATUS_OK;
  qsort(replaced, growth.replaced_count, sizeof *replaced, address_order);
  SCOPED_NETLIST *regrown = NULL;
  TRY(grammar_express(network->grammar, growth, NULL, &regrown));
  if (!regrown) return may_grow ? regrow(network, false) : STATUS_OK;
  SCOPED_BY(automata_free_at) Automata *heir = NULL;
  TRY(automata_make(network->grammar, regrown, network->options, &heir));
  TRY(inherit_weights(heir, network));
  Automata old = *network;
  *network = *heir;
  *heir = old;
  return STATUS_OK;
}

Status epoch_begin(Automata *network) {
  memset(network->sums, 0, network->netlist->site_count * sizeof *network->sums);
  return regrow(network, true);
}

// A cell should have given its output plus the error there. Writes the errors that its own
// processors are to learn from, and returns the site's state.
static double measure(const Automata *network, const Site *site, double **shortfall) {
  const Signature *ports = &site->cell->signature;
  const uint32_t *own = network->netlist->sources + site->first_source;
  const uint32_t *given = own + ports->outputs.count, *watched = given + ports->outputs.count;
  const double *values = network->values, *errors = network->next;
  double squares = 0, sum = 0;
  for (uint32_t i = 0; i < ports->outputs.count; i++) {
    for (uint32_t j = 0; j < signal_width(ports->outputs.types[i]); j++) {
      double gap = errors[given[i] + j] + (values[given[i] + j] - values[own[i] + j]);
      squares += gap * gap;
      *(*shortfall)++ = own[i] == given[i] ? 0 : REHEARSAL * gap;  // or they would learn twice
    }
  }
  if (site->cell->developer.watch == WATCHES_ERROR) return squares / ports->outputs.width;
  for (uint32_t i = 0; i < site->cell->watched_width; i++) sum += values[*watched + i];
  return sum / site->cell->watched_width;
}

// Passes the shortfall back through a site's own processors.
static Status rehearse(Automata *network, const Site *site, const double *shortfall) {
  const Node *nodes = network->netlist->nodes;
  for (uint32_t i = site->last_member; i != NO_MEMBER; i = nodes[i].earlier_member)
    memset(network->next + nodes[i].first_value, 0,
           nodes[i].processor->output_width * sizeof(double));
  signals_scatter(network->next, network->netlist->sources + site->first_source,
                  site->cell->signature.outputs, shortfall);
  for (uint32_t i = site->last_member; i != NO_MEMBER; i = nodes[i].earlier_member) {
    if (nodes[i].processor->kind == KIND_COMPETE) continue;  // which takes no error
    TRY(automata_teach(network, &nodes[i]));
  }
  return STATUS_OK;
}

Status epoch_observe(Automata *network) {
  const Netlist *netlist = network->netlist;
  double *shortfall = network->shortfalls;
  for (uint32_t i = 0; i < netlist->site_count; i++)
    network->sums[i] += measure(network, &netlist->sites[i], &shortfall);
  shortfall = network->shortfalls;
  for (uint32_t i = 0; i < netlist->site_count; i++) {
    if (netlist->sites[i].replaced) TRY(rehearse(network, &netlist->sites[i], shortfall));
    shortfall += netlist->sites[i].cell->signature.outputs.width;
  }
  return STATUS_OK;
}

void epoch_end(Automata *network, size_t patterns) {
  for (uint32_t i = 0; i < network->netlist->site_count; i++)
    network->states[i] = network->sums[i] / (double)patterns;
}
