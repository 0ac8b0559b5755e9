#include "optimise/pareto.h"

#include <math.h>
#include <stdlib.h>

#include "core/interrupt.h"
#include "core/memory.h"
#include "optimise/dominance.h"
#include "optimise/staircase.h"

typedef struct {
  Individual *individual;
  size_t objectives, front;
  size_t copy;  // how many younger entries have the same costs
  double crowding, key;
} Entry;

static int order_of(double a, double b) { return (a > b) - (a < b); }

static int younger_first(const Entry *a, const Entry *b) {
  uint64_t left = a->individual->serial, right = b->individual->serial;
  return (left < right) - (left > right);
}

static int compare_cost_lists(const Entry *a, const Entry *b) {
  int order = 0;
  for (size_t i = 0; !order && i < a->objectives; i++)
    order = order_of(a->individual->costs[i], b->individual->costs[i]);
  return order;
}

static int by_costs(const void *a, const void *b) {
  int order = compare_cost_lists(a, b);
  return order ? order : younger_first(a, b);
}

// By copy, then by front, then by key.
static int by_key(const void *left, const void *right) {
  const Entry *a = left, *b = right;
  if (a->copy != b->copy) return a->copy < b->copy ? -1 : 1;
  if (a->front != b->front) return a->front < b->front ? -1 : 1;
  return a->key != b->key ? order_of(a->key, b->key) : younger_first(a, b);
}

typedef struct {
  const Entry *latest;
  Staircase staircase;  // with three objectives: the last two, negated
} Front;

typedef struct {
  Front *fronts;
  size_t count;
} Ranking;

static void ranking_free(Ranking *ranking) {
  for (size_t i = 0; i < ranking->count; i++) staircase_free(&ranking->fronts[i].staircase);
  memory_free(ranking->fronts);
}

static Corner corner_of(const Entry *entry) {
  return (Corner){-entry->individual->costs[1], -entry->individual->costs[2]};
}

// Every entry of the front sorts before `entry` and differs from it, so no worse means dominating.
static bool front_dominates(const Front *front, const Entry *entry) {
  if (entry->objectives == 3) return staircase_covers(&front->staircase, corner_of(entry));
  size_t last = entry->objectives - 1;  // of two, the latest has the least second cost
  return front->latest->individual->costs[last] <= entry->individual->costs[last];
}

static Status front_add(Front *front, Entry *entry) {
  front->latest = entry;
  double area;
  return entry->objectives == 3 ? staircase_add(&front->staircase, corner_of(entry), &area)
                                : STATUS_OK;
}

// Efficient non-dominated sort with binary search (Zhang et al. 2015).
static Status rank_by_sweep(Entry *entries, size_t count) {
  SCOPED_BY(ranking_free) Ranking ranking = {0};
  TRY(ALLOCATE_ZEROED(ranking.fronts, count));
  for (Entry *entry = entries; entry < entries + count; entry++) {
    TRY(interrupt_check());
    if (entry->copy) continue;
    for (size_t end = ranking.count; entry->front < end;) {
      size_t middle = (entry->front + end) / 2;
      if (front_dominates(&ranking.fronts[middle], entry)) {
        entry->front = middle + 1;
      } else {
        end = middle;
      }
    }
    ranking.count += entry->front == ranking.count;
    TRY(front_add(&ranking.fronts[entry->front], entry));
  }
  return STATUS_OK;
}

static Status rank_by_tree(Entry *entries, size_t count, size_t objectives) {
  SCOPED const double **points = NULL;
  SCOPED size_t *fronts = NULL;
  TRY(ALLOCATE(points, count));
  TRY(ALLOCATE(fronts, count));
  size_t distinct = 0;
  for (size_t i = 0; i < count; i++) {
    if (!entries[i].copy) points[distinct++] = entries[i].individual->costs;
  }
  TRY(dominance_rank(points, distinct, objectives, fronts));
  for (size_t i = count; i-- > 0;) {
    if (!entries[i].copy) entries[i].front = fronts[--distinct];
  }
  return STATUS_OK;
}

static Status rank(const Group *group, size_t objectives, Entry **result) {
  size_t count = group->count;
  TRY(ALLOCATE(*result, count));
  Entry *entries = *result;
  for (size_t i = 0; i < count; i++)
    entries[i] = (Entry){.individual = group->items[i], .objectives = objectives};
  qsort(entries, count, sizeof *entries, by_costs);
  for (size_t i = 1; i < count; i++)
    entries[i].copy =
        compare_cost_lists(&entries[i - 1], &entries[i]) ? 0 : entries[i - 1].copy + 1;
  TRY(objectives <= 3 ? rank_by_sweep(entries, count) : rank_by_tree(entries, count, objectives));
  for (size_t i = 1; i < count; i++) {
    if (entries[i].copy) entries[i].front = entries[i - 1].front;
  }
  return STATUS_OK;
}

// Adds one objective's gaps to a front sorted by it. A constant objective adds nothing. The finite
// values set the scale, and their two ends count as boundaries, as do the ends of the whole.
static void add_gaps(Entry *front, size_t count) {
  if (front[0].key == front[count - 1].key) return;
  front[0].crowding = front[count - 1].crowding = INFINITY;
  size_t first = 0, end = count;
  while (first < end && isinf(front[first].key)) first++;
  while (first < end && isinf(front[end - 1].key)) end--;
  if (first == end) return;
  front[first].crowding = front[end - 1].crowding = INFINITY;
  double half_range = front[end - 1].key / 2 - front[first].key / 2;  // halves cannot overflow
  for (size_t i = first + 1; half_range > 0 && i + 1 < end; i++)
    front[i].crowding += (front[i + 1].key / 2 - front[i - 1].key / 2) / half_range;
}

// Copies take no part, or they would hide each other's worth (Fortin and Parizeau 2013).
static void add_crowding(Entry *entries, size_t count, size_t objective) {
  for (size_t i = 0; i < count; i++) entries[i].key = entries[i].individual->costs[objective];
  qsort(entries, count, sizeof *entries, by_key);
  for (size_t first = 0, end; first < count; first = end) {
    end = first + 1;
    if (entries[first].copy) continue;
    while (end < count && entries[end].front == entries[first].front && !entries[end].copy) end++;
    add_gaps(entries + first, end - first);
  }
}

Status pareto_select(Group *group, size_t objectives, size_t most, size_t *leading) {
  SCOPED Entry *entries = NULL;
  size_t count = group->count;
  TRY(rank(group, objectives, &entries));
  for (size_t i = 0; i < objectives; i++) add_crowding(entries, count, i);
  for (size_t i = 0; i < count; i++) entries[i].key = -entries[i].crowding;
  qsort(entries, count, sizeof *entries, by_key);
  *leading = 0;
  for (size_t i = 0; i < count; i++) {
    group->items[i] = entries[i].individual;
    *leading += i < most && entries[i].front == 0;
  }
  group_truncate(group, most);
  return STATUS_OK;
}

Status pareto_keep_front(Group *group, size_t objectives) {
  SCOPED Entry *entries = NULL;
  TRY(rank(group, objectives, &entries));
  size_t kept = 0;
  for (size_t i = 0; i < group->count; i++) {
    if (entries[i].front == 0) group->items[kept++] = entries[i].individual;
    if (entries[i].front != 0) individual_release(entries[i].individual);
  }
  group->count = kept;
  return STATUS_OK;
}
