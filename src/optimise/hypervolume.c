// The WFG algorithm (While, Bradstreet and Barone 2012). Each point is a box with one corner at the
// origin; their union is summed slice by slice along the last dimension.
#include <math.h>
#include <stdlib.h>

#include "core/interrupt.h"
#include "core/memory.h"
#include "optimise/pareto.h"
#include "optimise/staircase.h"

typedef struct {
  double key;
  double *sides;
} Box;

static int longest_first(const void *left, const void *right) {
  const Box *a = left, *b = right;
  return a->key != b->key ? (a->key < b->key) - (a->key > b->key)
                          : (a->sides > b->sides) - (a->sides < b->sides);
}

static bool covers(const double *outer, const double *inner, size_t dimensions) {
  for (size_t i = 0; i < dimensions; i++) {
    if (outer[i] < inner[i]) return false;
  }
  return true;
}

// Adds a box unless another covers it, and drops those that it covers. Returns the new count.
static size_t add_uncovered(Box *boxes, size_t count, Box box, size_t dimensions) {
  for (size_t i = 0; i < count; i++) {
    if (covers(boxes[i].sides, box.sides, dimensions)) return count;
  }
  size_t kept = 0;
  for (size_t i = 0; i < count; i++) {
    if (!covers(box.sides, boxes[i].sides, dimensions)) boxes[kept++] = boxes[i];
  }
  boxes[kept] = box;
  return kept + 1;
}

// Two or three dimensions need only one sweep (Beume et al. 2009).
static Status sweep_volume(const Box *sorted, size_t count, size_t dimensions, double *volume) {
  SCOPED_BY(staircase_free) Staircase staircase = {0};
  for (size_t i = 0; i < count; i++) {
    TRY(interrupt_poll(i));
    const double *sides = sorted[i].sides;
    Corner corner = {sides[0], sides[1]};
    if (staircase_covers(&staircase, corner)) continue;
    double gained;
    TRY(staircase_add(&staircase, corner, &gained));
    *volume += gained * (dimensions == 3 ? sides[2] : 1);
  }
  return STATUS_OK;
}

static Status union_volume(Box *boxes, size_t count, size_t dimensions, double *volume) {
  size_t rest = dimensions - 1;
  for (size_t i = 0; i < count; i++) boxes[i].key = boxes[i].sides[rest];
  qsort(boxes, count, sizeof *boxes, longest_first);
  *volume = dimensions == 1 && count ? boxes[0].key : 0;
  if (count == 0 || dimensions == 1) return STATUS_OK;
  if (dimensions <= 3) return sweep_volume(boxes, count, dimensions, volume);
  SCOPED Box *overlaps = NULL;
  SCOPED double *sides = NULL;
  TRY(ALLOCATE(overlaps, count));
  TRY(ALLOCATE(sides, count * rest));
  for (size_t i = 0; i < count; i++) {
    TRY(interrupt_check());
    size_t overlap_count = 0;
    for (size_t j = 0; j < i; j++) {
      Box overlap = {.sides = sides + j * rest};
      for (size_t k = 0; k < rest; k++)
        overlap.sides[k] = fmin(boxes[i].sides[k], boxes[j].sides[k]);
      overlap_count = add_uncovered(overlaps, overlap_count, overlap, rest);
    }
    double own = 1, shared;
    for (size_t k = 0; k < rest; k++) own *= boxes[i].sides[k];
    TRY(union_volume(overlaps, overlap_count, rest, &shared));
    *volume += (own - shared) * boxes[i].key;
  }
  return STATUS_OK;
}

Status pareto_hypervolume(const Group *group, size_t objectives, const double *reference,
                          double *volume) {
  SCOPED Box *boxes = NULL;
  SCOPED double *sides = NULL;
  TRY(ALLOCATE(boxes, group->count));
  TRY(ALLOCATE(sides, group->count * objectives));
  size_t count = 0;
  for (size_t i = 0; i < group->count; i++) {
    Box box = {.sides = sides + i * objectives};
    bool inside = true, endless = false;
    for (size_t k = 0; k < objectives; k++) {
      box.sides[k] = reference[k] - group->items[i]->costs[k];
      inside &= box.sides[k] > 0;
      endless |= box.sides[k] == INFINITY;
    }
    if (inside && endless) {
      *volume = INFINITY;
      return STATUS_OK;
    }
    if (inside) boxes[count++] = box;
  }
  return union_volume(boxes, count, objectives, volume);
}
