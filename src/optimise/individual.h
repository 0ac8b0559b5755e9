// A genome with its scores, shared by reference count. Scores are held as costs: less is better.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "core/status.h"

#define NO_PLACE UINT32_MAX
#define KEPT_ASIDE (NO_PLACE - 1)  // the place of a best that is scored again, but is no member

typedef struct Individual {
  size_t references;
  uint64_t serial;              // the number of its evaluation, from 1
  uint64_t parents[2];          // their serials, or 0
  struct Individual *ancestor;  // the first parent, in a search that keeps ancestry
  uint32_t place;               // the member that it will replace, or NO_PLACE
  bool viable;                  // false until it has been told
  bool marked;                  // during a walk
  void *object;                 // its genome, if that is not made of numbers
  void (*release)(void *object);
  double *behaviour, *genes;
  double *notes;  // the method's own; they start as NaN
  double costs[];
} Individual;

typedef struct {
  Individual **items;
  size_t count, capacity;
} Group;

// Also releases the ancestors that nothing else descends from. Accepts NULL.
void individual_release(Individual *individual);

// Makes `holder` refer to the individual, or to NULL, and releases what it held.
void individual_hold(Individual **holder, const Individual *individual);

// Whether `a` is strictly better than `b` on the first objective.
static inline bool individual_beats(const Individual *a, const Individual *b) {
  return a->viable && (!b->viable || a->costs[0] < b->costs[0]);
}

#define SWAP(a, b)             \
  do {                         \
    __typeof__(a) kept_ = (a); \
    (a) = (b);                 \
    (b) = kept_;               \
  } while (0)

Status group_add(Group *group, const Individual *individual);
Status group_add_all(Group *group, Individual *const *individuals, size_t count);  // but any NULL
bool group_has(const Group *group, const Individual *individual);                  // by its serial
void group_truncate(Group *group, size_t count);
void group_free(Group *group);

// Sorts by the first cost. Of equals, the older comes first unless `younger_first`.
void group_sort(Group *group, bool younger_first);

// Sorts by serial, and keeps one individual of each.
void group_deduplicate(Group *group);
Individual *group_find(const Group *deduplicated, uint64_t serial);  // or NULL

// Adds everyone on the lines that lead to those of `living`, each after its own ancestors.
Status group_add_ancestors(Group *group, const Group *living);
