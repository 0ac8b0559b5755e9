// A search method: a table of functions, with a private state that only its own file can read.
// To add one, write such a file and give it a row in methods.c.
#pragma once

#include "optimise/search.h"

enum { MAX_FIGURES = 8 };

// A number for the summary. NaN leaves it out.
typedef struct {
  const char *name;
  double value;
} Figure;

typedef enum {
  TAKES_SCORE,       // one number
  TAKES_ANY_SCORES,  // one number, or a list
  TAKES_SCORES,      // a list
  TAKES_BEHAVIOUR,   // and the method works out the costs, and saves the behaviours seen
  TAKES_SCORE_AND_BEHAVIOUR,
} Takes;

// Every function may be NULL, except `admit`.
struct Method {
  const char *name;
  Takes takes;
  size_t population, least_population;  // the default (0 if `start` works it out), and a bound
  double crossover_rate;                // the default

  // The state starts zeroed. `start` sees the search's settings.
  size_t state_size;
  Status (*start)(Search *search);
  void (*release)(void *state);

  size_t fewest_members;                                    // with fewer, a batch is all random
  bool reorders;                                            // whether `propose` moves the members
  Status (*propose)(Search *search);                        // fills the batch
  Status (*admit)(Search *search, Individual *individual);  // takes in one that has been told
  Status (*select)(Search *search);                         // ends a generation

  // For islands. `welcome` takes in a migrant, between batches; the default is `admit`. `merge`
  // completes a search that has just admitted the members of all the islands.
  Status (*welcome)(Search *search, Individual *migrant);
  Status (*merge)(Search *search, Search *const *islands, size_t count);

  // What the state holds beyond what admitting the members again would rebuild. `save` returns
  // how many numbers there are, and writes them unless given NULL. `restore` checks them.
  const char *saved_as;
  size_t (*save)(Search *search, double *numbers);
  Status (*restore)(Search *search, const double *numbers, size_t count);

  // Drops what the state knows of old scores. The members are still there, and a method that keeps
  // its own elsewhere adds them to the batch.
  Status (*forget)(Search *search);

  void (*refresh)(const Search *search, Group group);  // brings their costs up to date
  size_t (*describe)(const Search *search, Figure *figures);
};

extern const Method *const methods[];    // ends with NULL
extern const Method chromosomes_method;  // what the microbial GA becomes with two

uint32_t axis_cell(const Axis *axis, double value);  // from 0

static inline bool search_has_score_lists(const Search *search) {
  return search->objectives > 1 || search->method->takes == TAKES_SCORES;
}

static inline bool method_takes_scores(const Method *method) {
  return method->takes != TAKES_BEHAVIOUR;
}
