// The microbial GA with two chromosomes (thesis §7.3.2): the state network and the action network.
// Each member is one pairing of them; after its contest, its action network finds a new partner.
// Its notes, by Network, are the least cost that each chromosome has had a part in, or NaN.
#include <math.h>
#include <string.h>

#include "optimise/contests.h"

typedef struct {
  size_t first, end;
} Chromosome;

static Chromosome chromosome_of(const Genome *genome, Network network) {
  const Layer *layer = genome->parts->rule->layers;
  while (layer->network == NETWORK_STATE) layer++;
  return network == NETWORK_STATE ? (Chromosome){0, layer->offset}
                                  : (Chromosome){layer->offset, genome->size};
}

static Status start(Search *search) {
  const Rule *rule = search->genome.parts->rule;
  search->note_count = 2;
  if (search->genome.part_count == 1 && rule && rule->shape.model == MODEL_V2) return STATUS_OK;
  return FAIL(STATUS_INVALID,
              "two chromosomes need a v2 rule alone, with its state and action networks");
}

// A member's parents are where its two networks came from, and its line is its state network's.
static void copy_chromosome(const Search *search, Network network, const Individual *from,
                            Individual *to) {
  if (search->ancestry) to->parents[network] = from->serial;
  if (search->ancestry && network == NETWORK_STATE) individual_hold(&to->ancestor, from);
  Chromosome genes = chromosome_of(&search->genome, network);
  memcpy(to->genes + genes.first, from->genes + genes.first,
         (genes.end - genes.first) * sizeof(double));
  to->notes[network] = from->notes[network];
}

static void shuffle_action_networks(Search *search) {
  Chromosome genes = chromosome_of(&search->genome, NETWORK_ACTION);
  for (size_t i = 1; i < search->batch.count; i++) {
    Individual *a = search->batch.items[i];
    Individual *b = search->batch.items[random_below(&search->random, i + 1)];
    for (size_t at = genes.first; at < genes.end; at++) SWAP(a->genes[at], b->genes[at]);
    SWAP(a->notes[NETWORK_ACTION], b->notes[NETWORK_ACTION]);
    SWAP(a->parents[NETWORK_ACTION], b->parents[NETWORK_ACTION]);
  }
}

// A chromosome is spared if it has been part of something better than the winner.
static bool is_spared(double least, const Individual *winner) {
  return winner->viable ? least < winner->costs[0] : !isnan(least);
}

static Status propose(Search *search) {
  size_t pairs = contests_draw(search);
  TRY(contests_hold(search, pairs));
  for (size_t i = 0; i < pairs; i++) {
    const Individual *winner = search->members.items[2 * i];
    const Individual *loser = search->members.items[2 * i + 1];
    Individual *changed = search->batch.items[i], *unchanged;
    changed->parents[NETWORK_ACTION] = changed->parents[NETWORK_STATE];
    TRY(search_add(search, &search->batch, &unchanged));
    unchanged->place = (uint32_t)(2 * i);
    for (Network network = NETWORK_STATE; network <= NETWORK_ACTION; network++) {
      copy_chromosome(search, network, winner, unchanged);
      if (is_spared(loser->notes[network], winner))
        copy_chromosome(search, network, loser, changed);
    }
  }
  shuffle_action_networks(search);
  return STATUS_OK;
}

static Status admit(Search *search, Individual *individual) {
  for (Network network = NETWORK_STATE; individual->viable && network <= NETWORK_ACTION; network++)
    individual->notes[network] = fmin(individual->notes[network], individual->costs[0]);
  return search_install(search, individual);
}

const Method chromosomes_method = {.population = 6,
                                   .least_population = 2,
                                   .crossover_rate = 1,
                                   .start = start,
                                   .fewest_members = 2,
                                   .reorders = true,
                                   .propose = propose,
                                   .admit = admit,
                                   .welcome = contests_welcome};
