#include "grammar/evolution.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/interrupt.h"
#include "grammar/express.h"
#include "grammar/founder.h"

Status evolution_check(const Evolution *evolution, const Signature *signature,
                       const Grammar *grammar) {
  const Breeding *breeding = &evolution->settings.breeding;
  TRY(signature_check_fit(grammar_signature(grammar), signature, "the evolution"));
  if (grammar->size > breeding->max_cells) {
    return FAIL(STATUS_INVALID, "a species has %u cells, but 'max_cells' is %u", grammar->size,
                breeding->max_cells);
  }
  for (uint32_t i = 0; breeding->feed_forward && i < grammar->size; i++) {
    if (grammar->productions[i].cell->is_feed_forward) continue;
    return FAIL(STATUS_INVALID,
                "cell %u of a species reads ahead, which needs 'feed_forward' to be false", i + 1);
  }
  SCOPED_NETLIST *netlist = NULL;
  TRY(grammar_express(grammar, full_growth(breeding->max_size), NULL, &netlist));
  if (netlist) return STATUS_OK;
  return FAIL(STATUS_INVALID, "a species's network is larger than 'max_size', which is %u",
              breeding->max_size);
}

static Status require_adopted(const Evolution *evolution, Adoption adoption) {
  if (adoption == ADOPTED) return STATUS_OK;
  if (adoption == HAS_TWINS)
    return FAIL(STATUS_INVALID,
                "a species has equal cells that recur through each other: keep one");
  return FAIL(STATUS_INVALID, "'capacity' is %u, too few cells for the processors and the species",
              evolution->settings.capacity);
}

static Status add_terminal(Evolution *evolution, Processor *processor, uint32_t *place) {
  SCOPED_CELL *terminal = NULL;
  Adoption adoption;
  TRY(cell_make_terminal(processor, &terminal));
  TRY(pool_pin(&evolution->pool, terminal, place, &adoption));
  return require_adopted(evolution, adoption);
}

static Status add_species(Evolution *evolution, const Origins *origins, Random *random,
                          uint32_t species) {
  const Breeding *breeding = &evolution->settings.breeding;
  SCOPED_GRAMMAR *grammar = NULL;
  if (species < origins->grammar_count) {
    grammar = RETAIN(origins->grammars[species]);
  } else {
    // Few enough parts that any founder is within the limits.
    uint32_t parts =
        (breeding->max_parts < breeding->max_size ? breeding->max_parts : breeding->max_size) / 2;
    if (origins->processor_count >= breeding->max_cells && parts >= breeding->max_cells)
      parts = breeding->max_cells - 1;
    Founding founding = {origins->signature, origins->processors, origins->processor_count, parts,
                         breeding->feed_forward};
    TRY(grammar_found(&founding, random, &grammar));
  }
  TRY(evolution_check(evolution, &origins->signature, grammar));
  Adoption adoption;
  evolution->starts[species] = NO_CELL;
  evolution->ratings[species] = NAN;
  TRY(pool_adopt(&evolution->pool, grammar, &evolution->starts[species], &adoption));
  return require_adopted(evolution, adoption);
}

Status evolution_start(Search *search, const EvolutionSettings *settings, const Origins *origins) {
  Evolution *evolution = search->state;
  evolution->settings = *settings;
  size_t count = settings->species_count;
  if (!origins->processor_count) return FAIL(STATUS_INVALID, "'processors' must list at least one");
  TRY(pool_init(&evolution->pool, settings->capacity));
  TRY(ALLOCATE(evolution->starts, count + origins->processor_count));
  TRY(ALLOCATE(evolution->ratings, count));
  TRY(ALLOCATE(evolution->ranking, count));
  evolution->mutator = (Mutator){.pool = &evolution->pool,
                                 .breeding = &evolution->settings.breeding,
                                 .terminals = evolution->starts + count,
                                 .starts = evolution->starts,
                                 .terminal_count = origins->processor_count,
                                 .species_count = settings->species_count,
                                 .ranking = evolution->ranking};
  for (uint32_t i = 0; i < origins->processor_count; i++)
    TRY(add_terminal(evolution, origins->processors[i], &evolution->starts[count + i]));
  for (uint32_t i = 0; i < count; i++) {
    TRY(interrupt_check());
    TRY(add_species(evolution, origins, &search->random, i));
  }
  return STATUS_OK;
}

static void release(void *state) {
  Evolution *evolution = state;
  mutator_clear(&evolution->mutator);
  pool_clear(&evolution->pool);
  memory_free(evolution->starts);
  memory_free(evolution->ratings);
  memory_free(evolution->ranking);
}

static int worst_first(const void *left, const void *right) {
  double a = *(const double *)left, b = *(const double *)right;
  return rating_is_better(a, b) - rating_is_better(b, a);
}

void evolution_rank(Evolution *evolution) {
  size_t count = evolution->settings.species_count;
  memcpy(evolution->ranking, evolution->ratings, count * sizeof(double));
  qsort(evolution->ranking, count, sizeof(double), worst_first);
}

uint32_t evolution_list_cells(Evolution *evolution) {
  return pool_reach(&evolution->pool, evolution->starts,
                    evolution->settings.species_count + evolution->mutator.terminal_count);
}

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

static Status add_candidate(Search *search, Mutator *mutator) {
  SCOPED_GRAMMAR *mutant = NULL;
  if (search->generations) TRY(mutator_mutate(mutator, &search->random, &mutant));
  Individual *candidate;
  TRY(search_add(search, &search->batch, &candidate));
  evolution_embody(candidate, mutant ? mutant : mutator->parent);
  return STATUS_OK;
}

static Status propose(Search *search) {
  Evolution *evolution = search->state;
  evolution_rank(evolution);
  for (uint32_t species = 0; species < evolution->settings.species_count; species++) {
    TRY(mutator_choose(&evolution->mutator, species));
    for (size_t i = 0; i < brood_size(search); i++) TRY(add_candidate(search, &evolution->mutator));
  }
  return STATUS_OK;
}

// Its members are its species.
static Status forget(Search *search) {
  Evolution *evolution = search->state;
  group_truncate(&search->batch, 0);
  for (uint32_t species = 0; species < evolution->settings.species_count; species++) {
    SCOPED_GRAMMAR *grammar = NULL;
    Individual *member;
    TRY(pool_grammar(&evolution->pool, evolution->starts[species], &grammar));
    TRY(search_add(search, &search->batch, &member));
    evolution_embody(member, grammar);
  }
  for (uint32_t i = 0; i < evolution->settings.species_count; i++) evolution->ratings[i] = NAN;
  for (uint32_t i = 0; i < evolution->pool.extent; i++) evolution->pool.genes[i].rating = NAN;
  return STATUS_OK;
}

// What is not viable replaces only what is not viable either, and so keeps looking.
static bool replaces(const Evolution *evolution, double rating, double parent) {
  return isnan(parent) || rating > parent || (evolution->settings.ties && rating == parent);
}

static Status contend(Evolution *evolution, size_t species, const Individual *offspring) {
  double rating = offspring->viable ? -offspring->costs[0] : NAN;
  if (!replaces(evolution, rating, evolution->ratings[species])) return STATUS_OK;
  Adoption adoption;
  TRY(pool_adopt(&evolution->pool, offspring->object, &evolution->starts[species], &adoption));
  evolution->refusals += adoption == NO_ROOM;
  if (adoption != ADOPTED) return STATUS_OK;
  evolution->ratings[species] = rating;
  pool_rate(&evolution->pool, evolution->starts[species], rating);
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
  size_t species = evolution->settings.species_count;
  if (numbers) {
    numbers[0] = (double)evolution->refusals;
    memcpy(numbers + 1, evolution->ratings, species * sizeof *numbers);
    for (uint32_t i = evolution_list_cells(evolution); i-- > 0;)
      numbers[1 + species + i] = evolution->pool.genes[evolution->pool.reached[i]].rating;
  }
  return 1 + species + evolution->pool.size;
}

// For an evolution that was started from the saved species.
static Status restore(Search *search, const double *numbers, size_t count) {
  Evolution *evolution = search->state;
  size_t species = evolution->settings.species_count;
  if (count != save(search, NULL) || !(numbers[0] >= 0 && numbers[0] < 0x1p62))
    return FAIL(STATUS_INVALID, "a saved evolution's ratings do not fit its species");
  evolution->refusals = (uint64_t)numbers[0];
  memcpy(evolution->ratings, numbers + 1, species * sizeof *numbers);
  for (uint32_t i = evolution_list_cells(evolution); i-- > 0;)
    evolution->pool.genes[evolution->pool.reached[i]].rating = numbers[1 + species + i];
  return STATUS_OK;
}

// The chance that a cell of one species is missing from another. The processors' terminals, which
// all species have to hand, do not count.
static double diversity(const Evolution *evolution) {
  const Pool *pool = &evolution->pool;
  uint64_t species = evolution->settings.species_count, uses = 0, absences = 0;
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
    viable += !isnan(evolution->ratings[i]);
    sum += isnan(evolution->ratings[i]) ? 0 : evolution->ratings[i];
  }
  figures[0] = (Figure){"mean", search_signed(search, 0, -sum / viable)};
  figures[1] = (Figure){"viable", viable};
  figures[2] = (Figure){"cells", evolution->pool.size};
  figures[3] = (Figure){"refusals", (double)evolution->refusals};
  figures[4] = (Figure){"diversity", diversity(evolution)};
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
