// MAP-Elites (Mouret and Clune 2015): the members are the best found in each cell of a grid.
#include <float.h>
#include <math.h>

#include "core/memory.h"
#include "optimise/method.h"

typedef struct {
  uint32_t *elites;  // each cell's member, from 1
} Grid;

static Status start(Search *search) {
  size_t cells = 1;
  for (size_t i = 0; i < search->dimensions; i++) {
    cells *= search->axes[i].cells;
    if (cells > MAX_CELLS)
      return FAIL(STATUS_INVALID, "'axes' make over the limit of %d cells", MAX_CELLS);
  }
  return ALLOCATE_ZEROED(((Grid *)search->state)->elites, cells);
}

static void release(void *state) { memory_free(((Grid *)state)->elites); }

// Values beyond an end fall in that end's cell. One that only rounding keeps below a boundary, as
// 0.29 is below 29/100, counts as on it.
uint32_t axis_cell(const Axis *axis, double value) {
  double rounding = 4 * DBL_EPSILON * fmax(fabs(axis->low), fabs(axis->high));
  double cell = (value - axis->low + rounding) * axis->cells / (axis->high - axis->low);
  return cell >= axis->cells ? axis->cells - 1 : cell > 0 ? (uint32_t)cell : 0;
}

static uint32_t *elite_of(const Search *search, const Individual *individual) {
  const Grid *grid = search->state;
  size_t index = 0;
  for (size_t i = 0; i < search->dimensions; i++)
    index = index * search->axes[i].cells + axis_cell(&search->axes[i], individual->behaviour[i]);
  return &grid->elites[index];
}

static Status forget(Search *search) {
  for (size_t i = 0; i < search->members.count; i++)
    *elite_of(search, search->members.items[i]) = 0;
  return STATUS_OK;
}

static const Individual *any_elite(Search *search) {
  return search->members.items[random_below(&search->random, search->members.count)];
}

static Status propose(Search *search) {
  for (size_t i = 0; i < search->population; i++) {
    const Individual *first = any_elite(search);
    TRY(search_breed(search, first, any_elite(search), NO_PLACE));
  }
  return STATUS_OK;
}

// An equal score takes the cell, so that elites drift across a plateau.
static Status admit(Search *search, Individual *individual) {
  if (!individual->viable) return STATUS_OK;
  uint32_t *elite = elite_of(search, individual);
  if (*elite && individual_beats(search->members.items[*elite - 1], individual)) return STATUS_OK;
  individual->place = *elite ? *elite - 1 : NO_PLACE;
  TRY(search_install(search, individual));
  if (!*elite) *elite = (uint32_t)search->members.count;
  return STATUS_OK;
}

static size_t describe(const Search *search, Figure *figures) {
  figures[0] = (Figure){"cells", (double)search->members.count};
  return 1;
}

const Method map_elites_method = {.name = "map_elites",
                                  .takes = TAKES_SCORE_AND_BEHAVIOUR,
                                  .population = 100,
                                  .crossover_rate = 0.5,
                                  .state_size = sizeof(Grid),
                                  .start = start,
                                  .release = release,
                                  .fewest_members = 1,
                                  .propose = propose,
                                  .admit = admit,
                                  .forget = forget,
                                  .describe = describe};
