#include "grammar/evolution.h"

#include <math.h>
#include <string.h>

#include "core/interrupt.h"
#include "grammar/express.h"

// Whether each unit reads only those before it.
static bool is_feed_forward(const Cell *cell) {
  bool ordered = true;
  for (uint32_t unit = 0; unit < cell_unit_count(cell); unit++) {
    for (uint32_t i = cell->first_wire[unit]; i < cell->first_wire[unit + 1]; i++)
      ordered &= cell->wires[i].unit < unit || cell->wires[i].unit == CELL_INPUTS;
  }
  return ordered;
}

Status evolution_check(const Evolution *evolution, const Signature *signature,
                       const Grammar *grammar) {
  const Breeding *breeding = &evolution->settings.breeding;
  TRY(signature_check_fit(grammar_signature(grammar), signature, "the evolution"));
  if (grammar->size > breeding->max_cells) {
    return FAIL(STATUS_INVALID, "a species has %u cells, but 'max_cells' is %u", grammar->size,
                breeding->max_cells);
  }
  for (uint32_t i = 0; breeding->feed_forward && i < grammar->size; i++) {
    if (is_feed_forward(grammar->productions[i].cell)) continue;
    return FAIL(STATUS_INVALID,
                "cell %u of a species reads ahead, which needs 'feed_forward' to be false", i + 1);
  }
  SCOPED_NETLIST *netlist = NULL;
  TRY(grammar_express(grammar, full_growth(breeding->max_size), NULL, &netlist));
  if (netlist) return STATUS_OK;
  return FAIL(STATUS_INVALID, "a species's network is larger than 'max_size', which is %u",
              breeding->max_size);
}

static Status found_species(Evolution *evolution, uint32_t species, const Grammar *grammar) {
  Adoption adoption;
  TRY(pool_adopt(&evolution->pool, species, grammar, NAN, &adoption));
  if (adoption == ADOPTED) return STATUS_OK;
  if (adoption == HAS_TWINS)
    return FAIL(STATUS_INVALID,
                "a species has equal cells that recur through each other: keep one");
  return FAIL(STATUS_INVALID, "'capacity' is %u, too few cells for the processors and the species",
              evolution->settings.capacity);
}

// Few enough that any founder is within the limits.
static uint32_t founder_parts(const Breeding *breeding, uint32_t processor_count) {
  uint32_t parts =
      (breeding->max_parts < breeding->max_size ? breeding->max_parts : breeding->max_size) / 2;
  bool may_overflow = processor_count >= breeding->max_cells && parts >= breeding->max_cells;
  return may_overflow ? breeding->max_cells - 1 : parts;
}

Status evolution_start(Search *search, const EvolutionSettings *settings, Founding founding,
                       const Grammar *const *initial, uint32_t initial_count) {
  Evolution *evolution = search->state;
  evolution->settings = *settings;
  founding.parts = founder_parts(&settings->breeding, founding.processor_count);
  founding.feed_forward = settings->breeding.feed_forward;
  TRY(pool_init(&evolution->pool, settings->capacity, settings->species_count, founding.processors,
                founding.processor_count));
  for (uint32_t species = 0; species < settings->species_count; species++) {
    TRY(interrupt_check());
    SCOPED_GRAMMAR *grammar = species < initial_count ? RETAIN(initial[species]) : NULL;
    if (!grammar) TRY(grammar_found(&founding, &search->random, &grammar));
    TRY(evolution_check(evolution, &founding.signature, grammar));
    TRY(found_species(evolution, species, grammar));
  }
  return STATUS_OK;
}

static Pool *pool_of(const Search *search) { return &((Evolution *)search->state)->pool; }

static void release(void *state) { pool_clear(&((Evolution *)state)->pool); }

static void release_grammar(void *grammar) { grammar_release(grammar); }

void evolution_embody(Individual *individual, const Grammar *grammar) {
  individual->object = RETAIN(grammar);
  individual->release = release_grammar;
}

static size_t brood_size(const Search *search) {
  return search->generations && !search->rescoring
             ? ((const Evolution *)search->state)->settings.offspring
             : 1;
}

static Status add_candidate(Search *search, const Grammar *grammar) {
  Individual *candidate;
  TRY(search_add(search, &search->batch, &candidate));
  evolution_embody(candidate, grammar);
  return STATUS_OK;
}

static Status propose_species(Search *search) {
  for (uint32_t species = 0; species < pool_of(search)->species_count; species++) {
    SCOPED_GRAMMAR *grammar = NULL;
    TRY(pool_grammar(pool_of(search), species, &grammar));
    TRY(add_candidate(search, grammar));
  }
  return STATUS_OK;
}

static Status propose(Search *search) {
  if (search->generations == 0) return propose_species(search);
  Evolution *evolution = search->state;
  SCOPED_BY(mutator_clear)
  Mutator mutator = {&evolution->pool, .breeding = &evolution->settings.breeding};
  pool_rank(&evolution->pool);
  for (uint32_t species = 0; species < evolution->pool.species_count; species++) {
    TRY(mutator_choose(&mutator, species));
    for (size_t i = 0; i < brood_size(search); i++) {
      SCOPED_GRAMMAR *mutant = NULL;
      TRY(mutator_mutate(&mutator, &search->random, &mutant));
      TRY(add_candidate(search, mutant));
    }
  }
  return STATUS_OK;
}

// Its members are its species. Shelved ones are the batch already, and take their places once told.
static Status forget(Search *search) {
  Pool *pool = pool_of(search);
  if (!search->shelved.count) {
    group_truncate(&search->batch, 0);
    TRY(propose_species(search));
  }
  for (uint32_t i = 0; i < pool->species_count; i++) pool->ratings[i] = NAN;
  for (uint32_t i = 0; i < pool->extent; i++) pool->genes[i].rating = NAN;
  return STATUS_OK;
}

// What is not viable replaces only what is not viable either, and so keeps looking.
static bool replaces(const Evolution *evolution, double rating, double parent) {
  return isnan(parent) || rating > parent || (evolution->settings.ties && rating == parent);
}

static Status contend(Evolution *evolution, size_t species, const Individual *offspring) {
  double rating = offspring->viable ? -offspring->costs[0] : NAN;
  if (!replaces(evolution, rating, evolution->pool.ratings[species])) return STATUS_OK;
  Adoption adoption;
  TRY(pool_adopt(&evolution->pool, (uint32_t)species, offspring->object, rating, &adoption));
  evolution->refusals += adoption == NO_ROOM;
  return STATUS_OK;
}

// The last of a brood to be told brings the best of it to its species.
static Status admit(Search *search, Individual *individual) {
  Evolution *evolution = search->state;
  size_t brood = brood_size(search), species = search->told / brood;
  size_t aside =
      search->batch.count && search->batch.items[search->batch.count - 1]->place == KEPT_ASIDE;
  if (search->batch.count - aside != brood * evolution->settings.species_count)
    return FAIL(STATUS_INVALID, "a saved evolution's batch does not fit its options");
  if ((search->told + 1) % brood != 0) return STATUS_OK;
  for (size_t i = search->told; i-- > species * brood;) {
    if (!individual_beats(individual, search->batch.items[i])) individual = search->batch.items[i];
  }
  return contend(evolution, species, individual);
}

// The refusals, each species's rating, and each cell's.
static size_t save(Search *search, double *numbers) {
  Evolution *evolution = search->state;
  Pool *pool = &evolution->pool;
  if (numbers) {
    numbers[0] = (double)evolution->refusals;
    memcpy(numbers + 1, pool->ratings, pool->species_count * sizeof *numbers);
    pool_list_cells(pool);
    for (uint32_t i = 0; i < pool->size; i++)
      numbers[1 + pool->species_count + i] = pool->genes[pool->reached[i]].rating;
  }
  return 1 + pool->species_count + pool->size;
}

// For an evolution that was started from the saved species.
static Status restore(Search *search, const double *numbers, size_t count) {
  Evolution *evolution = search->state;
  Pool *pool = &evolution->pool;
  if (count != save(search, NULL) || !(numbers[0] >= 0 && numbers[0] < 0x1p62))
    return FAIL(STATUS_INVALID, "a saved evolution's ratings do not fit its species");
  evolution->refusals = (uint64_t)numbers[0];
  memcpy(pool->ratings, numbers + 1, pool->species_count * sizeof *numbers);
  pool_list_cells(pool);
  for (uint32_t i = 0; i < pool->size; i++)
    pool->genes[pool->reached[i]].rating = numbers[1 + pool->species_count + i];
  return STATUS_OK;
}

// The chance that a cell of one species is missing from another. The processors' terminals, which
// all species have to hand, do not count.
static double diversity(const Pool *pool) {
  uint64_t species = pool->species_count, uses = 0, absences = 0;
  for (uint32_t i = 0; i < pool->extent; i++) {
    uint64_t holders = pool->genes[i].is_pinned ? 0 : pool->genes[i].species;
    uses += holders;
    absences += holders * (species - holders);
  }
  return absences ? (double)absences / (double)(uses * (species - 1)) : 0;
}

// The mean is of the species, not of the batch.
static size_t describe(const Search *search, Figure *figures) {
  const Evolution *evolution = search->state;
  double sum = 0, viable = 0;
  for (uint32_t i = 0; i < evolution->settings.species_count; i++) {
    viable += !isnan(evolution->pool.ratings[i]);
    sum += isnan(evolution->pool.ratings[i]) ? 0 : evolution->pool.ratings[i];
  }
  figures[0] = (Figure){"mean", search_signed(search, 0, -sum / viable)};
  figures[1] = (Figure){"viable", viable};
  figures[2] = (Figure){"cells", evolution->pool.size};
  figures[3] = (Figure){"refusals", (double)evolution->refusals};
  figures[4] = (Figure){"diversity", diversity(&evolution->pool)};
  return 5;
}

const Method evolution_method = {.name = "grammar",
                                 .state_size = sizeof(Evolution),
                                 .release = release,
                                 .propose = propose,
                                 .admit = admit,
                                 .forget = forget,
                                 .saved_as = "ratings",
                                 .save = save,
                                 .restore = restore,
                                 .describe = describe};
