#include "growth/law.h"

#include <math.h>
#include <string.h>

#include "core/interrupt.h"
#include "growth/classes.h"
#include "network/radius.h"

// A class at most doubles in a step, so over such a period the matrix cannot overflow.
enum { MAX_PERIOD = GROWTH_PROOF_STEPS / 2 };

// The steps since the table that the latest is compared with. That one is renewed at doubling
// intervals (Brent 1980), so no other table is kept.
typedef struct {
  Classes first, latest;  // `latest` is empty until a step has been taken
  Heirs *heirs;           // of every class of every step
  size_t heir_count, heir_capacity;
  uint32_t length, widths[MAX_PERIOD + 1];  // the number of classes before each step
} Lap;

static void lap_free(Lap *lap) {
  arena_free(&lap->first);
  arena_free(&lap->latest);
  memory_free(lap->heirs);
}

static Classes *current(Lap *lap) { return lap->length ? &lap->latest : &lap->first; }

static Status lap_step(Lap *lap, const Rule *rule) {
  SCOPED_CLASSES next = {0};
  uint32_t width = current(lap)->table.size;
  TRY(RESERVE(lap->heirs, lap->heir_capacity, lap->heir_count + width));
  TRY(classes_step(current(lap), rule, &next, lap->heirs + lap->heir_count));
  lap->heir_count += width;
  lap->widths[lap->length++] = width;
  lap->widths[lap->length] = next.table.size;
  Classes replaced = lap->latest;
  lap->latest = next;
  next = replaced;
  return STATUS_OK;
}

static void lap_restart(Lap *lap) {
  arena_free(&lap->first);
  lap->first = lap->latest;
  lap->latest = (Classes){0};
  lap->heir_count = lap->length = 0;
}

static double sum(const double *sizes, uint32_t count) {
  double total = 0;
  for (uint32_t i = 0; i < count; i++) total += sizes[i];
  return total;
}

// Carries the classes' sizes through `steps` steps of a lap that repeats, and writes each
// step's total if `totals` is not NULL. Both arrays have room for the widest step.
static Status carry(const Lap *lap, uint32_t steps, double *sizes, double *spare, double *totals) {
  const Heirs *heirs = lap->heirs;
  for (uint32_t step = 0, phase = 0; step < steps; step++, phase++) {
    TRY(interrupt_poll(step));
    if (phase == lap->length) {
      phase = 0;
      heirs = lap->heirs;
    }
    uint32_t width = lap->widths[phase + 1];
    memset(spare, 0, width * sizeof *spare);
    for (uint32_t class = 0; class < lap->widths[phase]; ++class, heirs++) {
      if (heirs->survivors != NO_NODE) spare[heirs->survivors] += sizes[class];
      if (heirs->children != NO_NODE) spare[heirs->children] += sizes[class];
    }
    memcpy(sizes, spare, width * sizeof *sizes);
    if (totals) totals[step] = sum(sizes, width);
  }
  return STATUS_OK;
}

// Row i says how many nodes of each class come from one of class i in a period.
static Status find_matrix(Arena *arena, const Lap *lap, double *sizes, double *spare,
                          Sparse *matrix) {
  uint32_t width = lap->widths[0], count = 0;
  TRY(sparse_alloc(arena, matrix, width, (size_t)width * width));
  for (uint32_t row = 0; row < width; row++) {
    TRY(interrupt_check());
    for (uint32_t class = 0; class < width; ++class) sizes[class] = class == row;
    TRY(carry(lap, lap->length, sizes, spare, NULL));
    matrix->starts[row] = count;
    for (uint32_t class = 0; class < width; ++class) {
      if (sizes[class] == 0) continue;
      matrix->columns[count] = class;
      matrix->values[count++] = sizes[class];
    }
  }
  matrix->starts[width] = count;
  return STATUS_OK;
}

// The law needs no arithmetic. A strong component with more than one heir to a class multiplies.
// Otherwise each is a plain cycle or none, and every cycle that feeds another adds a degree.
static Status find_law(const Sparse *matrix, uint32_t period, GrowthLaw *growth) {
  SCOPED_BY(components_free) Components blocks = {0};
  SCOPED uint32_t *depths = NULL;  // the most cycles on a path from each block
  TRY(sparse_find_blocks(matrix, &blocks));
  TRY(ALLOCATE_ZEROED(depths, blocks.count));
  uint32_t deepest = 1;
  for (uint32_t block = 0; block < blocks.count; block++) {
    double within = 0;
    for (uint32_t i = 0; i < component_size(&blocks, block); i++) {
      const uint32_t *starts = matrix->starts + component_members(&blocks, block)[i];
      for (uint32_t entry = starts[0]; entry < starts[1]; entry++) {
        uint32_t fed = blocks.labels[matrix->columns[entry]];
        if (fed == block) within += matrix->values[entry];
        if (depths[fed] > depths[block]) depths[block] = depths[fed];
      }
    }
    if (within > component_size(&blocks, block)) {
      TRY(spectral_radius(matrix, &growth->rate));
      growth->rate = pow(growth->rate, 1.0 / period);
      growth->law = LAW_EXPONENTIAL;
      return STATUS_OK;
    }
    depths[block] += within > 0;
    if (depths[block] > deepest) deepest = depths[block];
  }
  growth->degree = deepest - 1;
  growth->law = growth->degree ? LAW_POLYNOMIAL : LAW_BOUNDED;
  return STATUS_OK;
}

// Finds the law of a lap that repeats, and the sizes that are still wanted.
static Status conclude(const Lap *lap, uint32_t steps, double *totals, GrowthLaw *growth) {
  SCOPED_ARENA arena = {0};
  Sparse matrix;
  double *sizes, *spare;
  TRY(TAKE(&arena, sizes, growth->classes));
  TRY(TAKE(&arena, spare, growth->classes));
  memcpy(sizes, lap->latest.sizes, lap->widths[0] * sizeof *sizes);
  TRY(carry(lap, steps + 1 - growth->size_count, sizes, spare, totals + growth->size_count));
  growth->size_count = steps + 1;
  growth->dies = lap->widths[0] == 0;
  TRY(find_matrix(&arena, lap, sizes, spare, &matrix));
  return find_law(&matrix, lap->length, growth);
}

Status growth_find(const Rule *rule, const Graph *graph, uint32_t max_classes, uint32_t steps,
                   double *sizes, GrowthLaw *growth) {
  SCOPED_BY(lap_free) Lap lap = {0};
  SCOPED uint32_t *labels = NULL;
  *growth = (GrowthLaw){0};
  TRY(rule_accepts(rule, graph));
  TRY(ALLOCATE(labels, graph->size));
  TRY(classes_of_graph(&lap.first, graph, labels));
  for (uint32_t step = 0, interval = 1;; step++) {
    const Classes *classes = current(&lap);
    if (step <= steps) sizes[growth->size_count++] = sum(classes->sizes, classes->table.size);
    if (classes->table.size > growth->classes) growth->classes = classes->table.size;
    if (lap.length > 0 && classes_same_table(classes, &lap.first))
      return conclude(&lap, steps, sizes, growth);
    if (!classes_are_exact(classes)) growth->limit = LIMIT_DEGREES;
    if (classes->table.size > max_classes) growth->limit = LIMIT_CLASSES;
    if (growth->limit != LIMIT_STEPS || (step >= steps && step >= GROWTH_PROOF_STEPS))
      return STATUS_OK;
    if (lap.length == interval) {
      lap_restart(&lap);
      interval = step < MAX_PERIOD ? step : MAX_PERIOD;
    }
    TRY(lap_step(&lap, rule));
  }
}
