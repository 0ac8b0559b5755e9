// A point's front is one past the deepest among those that dominate it, all of which come before
// it. So points are entered in order into a tree built beforehand, whose nodes know the least costs
// and the deepest front entered below them. A query passes over the nodes that cannot matter.
#include "optimise/dominance.h"

#include <stdbool.h>
#include <stdlib.h>

#include "core/arena.h"
#include "core/interrupt.h"

enum { LEAF = 16 };

typedef struct {
  double key;
  size_t point;
} Slot;

// Node 1 is the root, and the halves of node i are 2i and 2i + 1. The first objective needs no
// place in it, since the order of entry settles that.
typedef struct {
  const double *const *points;
  size_t objectives, leaves;
  Slot *slots;      // by leaf, LEAF for each
  size_t *leaf_of;  // each point's
  size_t *filled;   // of each leaf's slots
  size_t *depths;   // by node: how many fronts its points reach
  double *corners;  // by node: their least costs
  size_t *fronts;
} Tree;

static int by_key(const void *left, const void *right) {
  const Slot *a = left, *b = right;
  return (a->key > b->key) - (a->key < b->key);
}

static void divide(Tree *tree, size_t node, Slot *slots, size_t count, size_t objective) {
  if (node >= tree->leaves) {
    for (size_t i = 0; i < count; i++) tree->leaf_of[slots[i].point] = node - tree->leaves;
    return;
  }
  for (size_t i = 0; i < count; i++) slots[i].key = tree->points[slots[i].point][objective];
  qsort(slots, count, sizeof *slots, by_key);
  size_t next = objective + 1 < tree->objectives ? objective + 1 : 1;
  divide(tree, 2 * node, slots, count / 2, next);
  divide(tree, 2 * node + 1, slots + count / 2, count - count / 2, next);
}

static bool is_no_worse(const Tree *tree, const double *a, const double *b) {
  for (size_t i = 1; i < tree->objectives; i++) {
    if (a[i] > b[i]) return false;
  }
  return true;
}

// Raises `front` past those of the node's points that dominate `point`.
static size_t deepen(const Tree *tree, size_t node, const double *point, size_t front) {
  if (tree->depths[node] <= front ||
      !is_no_worse(tree, tree->corners + node * tree->objectives, point))
    return front;
  if (node < tree->leaves)
    return deepen(tree, 2 * node, point, deepen(tree, 2 * node + 1, point, front));
  size_t leaf = node - tree->leaves;
  for (size_t i = 0; i < tree->filled[leaf]; i++) {
    size_t other = tree->slots[leaf * LEAF + i].point;
    if (tree->fronts[other] >= front && is_no_worse(tree, tree->points[other], point))
      front = tree->fronts[other] + 1;
  }
  return front;
}

static void enter(Tree *tree, size_t index) {
  const double *point = tree->points[index];
  size_t leaf = tree->leaf_of[index], depth = tree->fronts[index] + 1;
  tree->slots[leaf * LEAF + tree->filled[leaf]++].point = index;
  for (size_t node = tree->leaves + leaf; node > 0; node /= 2) {
    double *corner = tree->corners + node * tree->objectives;
    for (size_t i = 1; i < tree->objectives; i++) {
      if (tree->depths[node] == 0 || point[i] < corner[i]) corner[i] = point[i];
    }
    if (tree->depths[node] < depth) tree->depths[node] = depth;
  }
}

Status dominance_rank(const double *const *points, size_t count, size_t objectives,
                      size_t *fronts) {
  SCOPED_ARENA arena = {0};
  Tree tree = {.points = points, .objectives = objectives, .leaves = 1, .fronts = fronts};
  while (tree.leaves * LEAF < count) tree.leaves *= 2;
  TRY(TAKE(&arena, tree.slots, tree.leaves * LEAF));
  TRY(TAKE(&arena, tree.leaf_of, count));
  TRY(TAKE_ZEROED(&arena, tree.filled, tree.leaves));
  TRY(TAKE_ZEROED(&arena, tree.depths, 2 * tree.leaves));
  TRY(TAKE(&arena, tree.corners, 2 * tree.leaves * objectives));
  for (size_t i = 0; i < count; i++) tree.slots[i].point = i;
  divide(&tree, 1, tree.slots, count, 1);
  for (size_t i = 0; i < count; i++) {
    TRY(interrupt_poll(i));
    fronts[i] = deepen(&tree, 1, points[i], 0);
    enter(&tree, i);
  }
  return STATUS_OK;
}
