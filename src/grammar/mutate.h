// Mutation: new grammars from a species of the pool, which is left as it is.
#pragma once

#include "grammar/editor.h"
#include "grammar/pool.h"

typedef enum { ADD, DELETE, SUBSTITUTE, REWIRE, CHANGE_LIMIT, MUTATION_KINDS } MutationKind;

// Where a new part may come from, besides the processors' terminals.
typedef enum { REUSE_POOL, REUSE_SPECIES, REUSE_NONE } Reuse;

typedef struct {
  double odds[MUTATION_KINDS];
  Reuse reuse;
  double reuse_rate;  // the chance that a new part is such a cell
  double protection;  // how strongly use and rating guard a cell
  bool feed_forward;
  uint32_t max_parts, max_cells, max_size, max_limit;
} Breeding;

// Set the fields down to `ranking`, and start the rest zeroed.
typedef struct {
  Pool *pool;
  const Breeding *breeding;
  const uint32_t *terminals, *starts;  // places in the pool
  uint32_t terminal_count, species_count;
  const double *ranking;  // the species' ratings, worst first

  Editor editor;
  Grammar *parent;
  uint32_t *places;  // of the parent's cells
  bool *used;        // which of the parent's parts are expressed
  double *odds;      // of each of its cells being mutated
  uint32_t *links;
  size_t place_room, used_room, odds_room, link_room;
} Mutator;

void mutator_clear(Mutator *mutator);

// Makes a species the parent, until the pool next changes.
Status mutator_choose(Mutator *mutator, uint32_t species);

// The parent with one cell changed in a way that is expressed, and within every limit. If many
// tries find none, the parent itself.
Status mutator_mutate(Mutator *mutator, Random *random, Grammar **result);

// How likely a cell is to be mutated, beside one that only one part of one species uses.
double mutator_odds(const Mutator *mutator, uint32_t place);
