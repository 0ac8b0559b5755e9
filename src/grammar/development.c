#include "grammar/development.h"

#include <stdlib.h>
#include <string.h>

// How hard a replaced cell's own processors try to do its work alone, beside their part in its
// graph. At full strength they unsettle a network that needs the graph.
static const double REHEARSAL = 0.1;

typedef struct Resident {
  uint64_t address;
  const Node *node;
  double *weights;
} Resident;

typedef struct Household {
  Resident *members;  // each before those that it reads
  size_t count;
} Household;

void epoch_clear(Epoch *epoch) {
  memory_free(epoch->households);
  memory_free(epoch->residents);
  memory_free(epoch->shortfalls);
  memory_free(epoch->sums);
}

// In rising order of address.
static Status list_residents(const Automata *network, Resident **result) {
  const Netlist *netlist = network->netlist;
  TRY(ALLOCATE(*result, netlist->size));
  double *weights = network->weights;
  for (uint32_t i = 0; i < netlist->size; i++) {
    (*result)[i] = (Resident){netlist->nodes[i].address, &netlist->nodes[i], weights};
    weights += netlist->nodes[i].processor->weight_count;
  }
  qsort(*result, netlist->size, sizeof **result, address_order);
  return STATUS_OK;
}

static Status inherit_weights(Automata *heir, const Automata *network) {
  SCOPED Resident *residents = NULL;
  TRY(list_residents(network, &residents));
  double *weights = heir->weights;
  for (const Node *node = heir->netlist->nodes, *end = node + heir->netlist->size; node != end;
       node++) {
    const Resident *old =
        bsearch(&node->address, residents, network->netlist->size, sizeof *old, address_order);
    if (old && old->node->processor == node->processor)
      memcpy(weights, old->weights, node->processor->weight_count * sizeof *weights);
    weights += node->processor->weight_count;
  }
  return STATUS_OK;
}

// A state that is not yet known changes nothing.
static bool is_to_be_replaced(const Site *site, double state, bool may_grow) {
  const Developer *developer = &site->cell->developer;
  return site->replaced ? !(state <= developer->below) : may_grow && state > developer->above;
}

// `fits` is false, and nothing changes, if the network would be too large.
static Status regrow(Automata *network, bool may_grow, bool *fits) {
  const Netlist *netlist = network->netlist;
  SCOPED uint64_t *replaced = NULL;
  TRY(ALLOCATE(replaced, netlist->site_count));
  Growth growth = {
      .max_size = network->max_size, .depth = network->growth_depth, .replaced = replaced};
  bool changes = false;
  for (uint32_t i = 0; i < netlist->site_count; i++) {
    bool verdict = is_to_be_replaced(&netlist->sites[i], network->states[i], may_grow);
    if (verdict) replaced[growth.replaced_count++] = netlist->sites[i].address;
    changes |= verdict != netlist->sites[i].replaced;
  }
  *fits = true;
  if (!changes) return STATUS_OK;
  qsort(replaced, growth.replaced_count, sizeof *replaced, address_order);
  SCOPED_NETLIST *regrown = NULL;
  TRY(grammar_express(network->grammar, growth, NULL, &regrown));
  *fits = regrown != NULL;
  if (!regrown) return STATUS_OK;
  SCOPED_BY(automata_free_at) Automata *heir = NULL;
  TRY(automata_make(network->grammar, regrown, growth, network->settling, &heir));
  TRY(inherit_weights(heir, network));
  Automata old = *network;
  *network = *heir;
  *heir = old;
  return STATUS_OK;
}

static int latest_first(const void *left, const void *right) {
  const Node *a = ((const Resident *)left)->node, *b = ((const Resident *)right)->node;
  return (a < b) - (a > b);
}

// A site's own processors have neighbouring addresses.
static Household household_of(const Site *site, Resident *residents, size_t count) {
  Resident *first = residents;
  for (size_t left = count; left > 0; left /= 2) {
    if (first[left / 2].address >= site->address) continue;
    first += left / 2 + 1;
    left--;
  }
  Resident *end = first;
  while (end != residents + count && end->address - site->address < site->cell->own_count) end++;
  qsort(first, (size_t)(end - first), sizeof *first, latest_first);
  return (Household){first, (size_t)(end - first)};
}

static uint32_t width_of(const Site *site) {
  return signals_width(site->cell->signature.outputs, site->cell->signature.output_count);
}

Status epoch_begin(Epoch *epoch, Automata *network) {
  bool fits;
  TRY(regrow(network, true, &fits));
  if (!fits) TRY(regrow(network, false, &fits));
  const Netlist *netlist = network->netlist;
  TRY(list_residents(network, &epoch->residents));
  TRY(ALLOCATE(epoch->households, netlist->site_count));
  TRY(ALLOCATE_ZEROED(epoch->sums, netlist->site_count));
  size_t width = 0;
  for (uint32_t i = 0; i < netlist->site_count; i++) {
    epoch->households[i] = household_of(&netlist->sites[i], epoch->residents, netlist->size);
    width += width_of(&netlist->sites[i]);
  }
  return ALLOCATE(epoch->shortfalls, width);
}

// A cell should have given its output plus the error there. Writes the errors that its own
// processors are to learn from, and returns the site's state.
static double measure(const Automata *network, const Site *site, double **shortfall) {
  const Signature *ports = &site->cell->signature;
  const uint32_t *own = network->netlist->sources + site->first_source;
  const uint32_t *given = own + ports->output_count, *watched = given + ports->output_count;
  const double *values = network->values, *errors = network->next, *first = *shortfall;
  double squares = 0, sum = 0;
  for (uint32_t i = 0; i < ports->output_count; i++) {
    for (uint32_t j = 0; j < signal_width(ports->outputs[i]); j++) {
      double gap = errors[given[i] + j] + (values[given[i] + j] - values[own[i] + j]);
      squares += gap * gap;
      *(*shortfall)++ = own[i] == given[i] ? 0 : REHEARSAL * gap;  // or they would learn twice
    }
  }
  if (site->cell->developer.watch == WATCHES_ERROR) return squares / (double)(*shortfall - first);
  for (uint32_t i = 0; i < site->cell->watched_width; i++) sum += values[*watched + i];
  return sum / site->cell->watched_width;
}

// Passes the shortfall back through a site's own processors.
static Status rehearse(Automata *network, const Site *site, Household household,
                       const double *shortfall) {
  const Resident *end = household.members + household.count;
  for (const Resident *member = household.members; member != end; member++) {
    const Node *node = member->node;
    memset(network->next + node->first_value, 0, node->processor->output_width * sizeof(double));
  }
  const Signature *ports = &site->cell->signature;
  signals_scatter(network->next, network->netlist->sources + site->first_source, ports->outputs,
                  ports->output_count, shortfall);
  for (const Resident *member = household.members; member != end; member++) {
    if (member->node->processor->kind == KIND_COMPETE) continue;  // which takes no error
    TRY(automata_teach(network, member->node, member->weights));
  }
  return STATUS_OK;
}

Status epoch_observe(Epoch *epoch, Automata *network) {
  const Netlist *netlist = network->netlist;
  double *shortfall = epoch->shortfalls;
  for (uint32_t i = 0; i < netlist->site_count; i++)
    epoch->sums[i] += measure(network, &netlist->sites[i], &shortfall);
  epoch->patterns++;
  shortfall = epoch->shortfalls;
  for (uint32_t i = 0; i < netlist->site_count; shortfall += width_of(&netlist->sites[i++])) {
    if (netlist->sites[i].replaced)
      TRY(rehearse(network, &netlist->sites[i], epoch->households[i], shortfall));
  }
  return STATUS_OK;
}

void epoch_end(const Epoch *epoch, Automata *network) {
  for (uint32_t i = 0; i < network->netlist->site_count; i++)
    network->states[i] = epoch->sums[i] / (double)epoch->patterns;
}
