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

// Set the first two fields, and start the rest zeroed.
typedef struct {
  Pool *pool;
  const Breeding *breeding;

  Editor editor;
  Grammar *parent;
  bool *used;    // which of the parent's parts are expressed
  double *odds;  // of each of its cells being mutated
  size_t used_room, odds_room;
} Mutator;

void mutator_clear(Mutator *mutator);

// Makes a species the parent, until the pool next changes. The pool's ranking must be up to date.
Status mutator_choose(Mutator *mutator, uint32_t species);

// The parent with one cell changed in a way that is expressed, and within every limit. If many
// tries find none, the parent itself.
Status mutator_mutate(Mutator *mutator, Random *random, Grammar **result);
