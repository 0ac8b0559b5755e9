#include "optimise/individual.h"

#include <stdlib.h>

#include "core/memory.h"

void individual_release(Individual *individual) {
  while (individual && --individual->references == 0) {
    Individual *ancestor = individual->ancestor;
    if (individual->object) individual->release(individual->object);
    memory_free(individual->behaviour);
    memory_free(individual);
    individual = ancestor;
  }
}

void individual_hold(Individual **holder, const Individual *individual) {
  Individual *held = *holder;
  *holder = (Individual *)individual;
  if (individual) (*holder)->references++;
  individual_release(held);
}

Status group_add(Group *group, const Individual *individual) {
  TRY(RESERVE(group->items, group->capacity, group->count + 1));
  group->items[group->count] = NULL;
  individual_hold(&group->items[group->count++], individual);
  return STATUS_OK;
}

bool group_has(const Group *group, const Individual *individual) {
  for (size_t i = 0; i < group->count; i++) {
    if (group->items[i]->serial == individual->serial) return true;
  }
  return false;
}

Status group_add_all(Group *group, Individual *const *individuals, size_t count) {
  for (size_t i = 0; i < count; i++) {
    if (individuals[i]) TRY(group_add(group, individuals[i]));
  }
  return STATUS_OK;
}

void group_truncate(Group *group, size_t count) {
  while (group->count > count) individual_release(group->items[--group->count]);
}

void group_free(Group *group) {
  group_truncate(group, 0);
  memory_free(group->items);
  *group = (Group){0};
}

static int by_age(const void *left, const void *right) {
  const Individual *a = *(Individual *const *)left, *b = *(Individual *const *)right;
  return (a->serial > b->serial) - (a->serial < b->serial);
}

static int by_cost(const void *left, const void *right) {
  const Individual *a = *(Individual *const *)left, *b = *(Individual *const *)right;
  return individual_beats(b, a) - individual_beats(a, b);
}

static int by_cost_then_age(const void *a, const void *b) {
  int order = by_cost(a, b);
  return order ? order : by_age(a, b);
}

static int by_cost_then_youth(const void *a, const void *b) {
  int order = by_cost(a, b);
  return order ? order : -by_age(a, b);
}

static void sort(Group *group, int (*compare)(const void *, const void *)) {
  if (group->count) qsort(group->items, group->count, sizeof(Individual *), compare);
}

void group_sort(Group *group, bool younger_first) {
  sort(group, younger_first ? by_cost_then_youth : by_cost_then_age);
}

void group_deduplicate(Group *group) {
  sort(group, by_age);
  size_t kept = 0;
  for (size_t i = 0; i < group->count; i++) {
    if (kept && group->items[kept - 1]->serial == group->items[i]->serial) {
      individual_release(group->items[i]);
    } else {
      group->items[kept++] = group->items[i];
    }
  }
  group->count = kept;
}

Individual *group_find(const Group *deduplicated, uint64_t serial) {
  if (deduplicated->count == 0) return NULL;
  Individual *key = &(Individual){.serial = serial};
  Individual **found =
      bsearch(&key, deduplicated->items, deduplicated->count, sizeof(Individual *), by_age);
  return found ? *found : NULL;
}

Status group_add_ancestors(Group *group, const Group *living) {
  Status status = STATUS_OK;
  for (size_t i = 0; i < living->count; i++) {
    Individual *ancestor = living->items[i]->ancestor;
    for (; !status && ancestor && !ancestor->marked; ancestor = ancestor->ancestor) {
      status = group_add(group, ancestor);
      ancestor->marked = !status;
    }
  }
  for (size_t i = 0; i < group->count; i++) group->items[i]->marked = false;
  group_deduplicate(group);  // a parent's serial is always below its child's
  return status;
}
