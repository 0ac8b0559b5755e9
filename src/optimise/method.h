// A search method: a table of functions, with a private state that only its own file can read.
// To add one, write such a file and give it a row in methods.c.
#pragma once

#include "optimise/search.h"

typedef enum { OPTION_WHOLE, OPTION_NUMBER, OPTION_SWITCH, OPTION_TABLES } OptionKind;

enum { MAX_OPTIONS = 8, MAX_FIGURES = 8 };

// A list of options ends with one that has no name.
typedef struct Option {
  const char *name;
  OptionKind kind;
  double usual;                 // NaN if the method works it out
  double low, high;             // of a number, or of how many tables there are
  const struct Option *fields;  // of each table
} Option;

// What was chosen for an option. A switch is 0 or 1.
typedef struct {
  double number;       // for tables, how many
  const double *rows;  // each table's fields in turn
} Setting;

// A number for the summary. NaN leaves it out.
typedef struct {
  const char *name;
  double value;
} Figure;

typedef enum {
  TAKES_SCORE,       // one number
  TAKES_ANY_SCORES,  // one number, or a list
  TAKES_SCORES,      // a list
  TAKES_BEHAVIOUR,   // and the method works out the costs
  TAKES_SCORE_AND_BEHAVIOUR,
} Takes;

// Every function may be NULL, except `admit`.
struct Method {
  const char *name;
  Takes takes;
  const Option *options;
  size_t population, least_population;  // the default (0 if `start` works it out), and a bound
  bool breeds;                          // whether it has crossover and mutation
  double crossover_rate;
  bool restarts;  // whether it takes the option `restart`

  // The state starts zeroed. `start` sees the search's settings, and one for each of `options`.
  size_t state_size;
  Status (*start)(Search *search, const Setting *settings);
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
  void (*locate)(const Search *search, const double *behaviour, uint32_t *cell);  // in its grid
  const double *(*archive)(const Search *search, size_t *count);  // the behaviours seen
};

extern const Method *const methods[];  // ends with NULL

static inline bool method_takes_scores(const Method *method) {
  return method->takes != TAKES_BEHAVIOUR;
}
