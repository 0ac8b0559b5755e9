// What every search shares: a population, a batch waiting for its scores, and the best so far.
#pragma once

#include "core/arena.h"
#include "optimise/genome.h"
#include "optimise/individual.h"

enum {
  MAX_POPULATION = 10000000,
  MAX_OBJECTIVES = 100,
  MAX_DIMENSIONS = 1000,
  MAX_CELLS = 100000000,
  MAX_ISLANDS = 10000
};
enum { OCTAVES = 64 };

typedef struct {
  double low, high;
  uint32_t cells;
} Axis;

typedef struct Search Search;
typedef struct Method Method;

// The caller's own operator, for a part or, given NULL, for the whole genome. It rewrites that
// share of `genes`; `other` is crossover's second parent.
typedef Status (*CustomOperator)(Search *search, Operator which, const Part *part,
                                 const double *other, double *genes);

struct Search {
  // Settings, written by the caller and by the method's `start`.
  const Method *method;
  Genome genome;
  double crossover_rate;  // the chance that a child has two parents
  bool spares_crossed;    // whether a child that crossover made new may go without a mutation
  bool is_custom[OPERATOR_KINDS];  // whether the caller has an operator for the whole genome
  CustomOperator custom;
  void *context;  // for that
  size_t population, objectives;
  size_t dimensions;         // of a behaviour
  size_t note_count;         // for each individual
  uint64_t patience;         // evaluations without progress before a restart; 0 for never
  uint32_t island, islands;  // its number, from 0, among those that take turns at serials
  bool ancestry;
  bool maximise[MAX_OBJECTIVES];
  size_t contests;    // in each batch
  size_t nearest;     // the neighbours that decide a novelty
  double first_step;  // these two are CMA-ES's
  bool diagonal;
  Axis *axes;  // of MAP-Elites' grid, one for each dimension; otherwise NULL

  Arena arena;  // for the arrays of its settings and of its method
  void *state;  // the method's
  Random random;
  Group members, batch;
  Group arrivals;  // migrants that wait for the batch to end
  Group shelved;   // those that a change of fitness found, until anything is viable again
  bool proposed;   // whether the batch is complete
  bool rescoring;  // whether it is of earlier individuals, which keep their serials
  size_t told;     // how many of the batch have their scores
  size_t asked;    // how many more the caller has handed out
  uint64_t evaluations, generations;
  Individual *best;                // by the first objective
  Individual *champions[OCTAVES];  // the last that was best, in each doubling of the serials
  double ideal[MAX_OBJECTIVES];    // each objective's least cost so far, or NaN
  double attempt_cost;             // the least since the last restart, or NaN
  uint64_t progress_at;            // the evaluation that reached it
  size_t leading;                  // members in the first front, after a selection by fronts
  size_t batch_viable;             // these two describe the latest batch
  double batch_cost;
};

// Even on failure, the result must be freed.
Status search_alloc(const Method *method, Search **result);
void search_free(Search *search);

// Makes sure that some of the batch is waiting for scores: those from `told` on. Genomes added to
// the first batch beforehand are joined by random ones. After a failure it can be asked again.
Status search_ask(Search *search);

// Scores the next of the batch. `costs` is NULL if it is not viable.
Status search_tell(Search *search, const double *costs, const double *behaviour);

// Forgets every score, and makes the members and the best the next batch, which is no generation.
// Whatever else was waiting for a score is dropped. If nothing has been viable since the last time,
// the batch is that time's.
Status search_rescore(Search *search);

// The serial of the individual that will be told after `later` others.
static inline uint64_t search_serial(const Search *search, size_t later) {
  uint64_t own = search->rescoring ? search->batch.items[search->told + later]->serial : 0;
  return own ? own : (search->evaluations + later) * search->islands + search->island + 1;
}

// A score as a cost, or a cost as a score.
static inline double search_signed(const Search *search, size_t objective, double value) {
  return search->maximise[objective] ? -value : value;
}

// Adds an individual, its genes unwritten, to a group.
Status search_add(const Search *search, Group *group, Individual **added);

Status search_score(const Search *search, Individual *individual, const double *costs,
                    const double *behaviour);

// Keeps a viable individual as the best, or as a champion, if it beats the one there.
void search_honour(Search *search, const Individual *individual);

// Makes an individual a member, in its place if it has one.
Status search_install(Search *search, Individual *individual);

// Drops the members, so that the next batch is random.
void search_restart(Search *search);

// Adds to the batch a child of both parents, a mutant if `second` is NULL, or else, if `first` is
// NULL too, a random genome.
Status search_breed(Search *search, const Individual *first, const Individual *second,
                    uint32_t place);
Status search_fill_at_random(Search *search);

// Records a child's parents. Its line goes through the first. Either may be NULL.
void search_descend(const Search *search, Individual *child, const Individual *first,
                    const Individual *second);
