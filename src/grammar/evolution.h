// Evolution of species that share a gene pool, as a search method whose individuals'
// objects are grammars. Each species is replaced by the best of its own offspring, if that does
// well enough.
#pragma once

#include "grammar/founder.h"
#include "grammar/mutate.h"
#include "optimise/method.h"

enum { MAX_SPECIES = 100000, MAX_OFFSPRING = 1000 };

typedef struct {
  Breeding breeding;
  uint32_t species_count, offspring, capacity;
  bool ties;  // whether offspring that only equal their parent replace it
} EvolutionSettings;

// The method's state. The search has no members: its species live here, in the pool. Their scores
// are held as ratings: higher is better, and NaN is not viable.
typedef struct {
  EvolutionSettings settings;
  Pool pool;
  uint64_t refusals;  // of better offspring, because the pool was full
} Evolution;

// The first batch is the founders; later ones have `offspring` for each species.
extern const Method evolution_method;

// Founds the species of a new search of that method: from `initial`, and the rest at random from
// its stream. Of `founding` it takes the ports and the processors.
Status evolution_start(Search *search, const EvolutionSettings *settings, Founding founding,
                       const Grammar *const *initial, uint32_t initial_count);

// Makes a grammar an individual's genome.
void evolution_embody(Individual *individual, const Grammar *grammar);

// Fails, with the reason, unless the grammar could be one of this evolution's.
Status evolution_check(const Evolution *evolution, const Signature *signature,
                       const Grammar *grammar);
