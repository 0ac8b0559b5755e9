// The matching-index model. A new link changes the weights only of the pairs at its two ends, so
// each end takes over all its pairs and sums them afresh. Other nodes' sums are then too high: a
// draw that falls past a node's real pairs mends its sum, and is made again.
#include <math.h>

#include "core/arena.h"
#include "core/interrupt.h"
#include "graph/models.h"

#define LEAST_MATCHING 1e-5  // or no pair could be the first to be linked

typedef struct {
  double nearness;  // distance^eta; 0 once linked
  uint32_t common;  // neighbours
} Pair;

typedef struct {
  double sum;
  uint32_t degree, turn;  // a pair belongs to the node with the later turn
} Holder;

typedef struct {
  uint32_t size, turns;
  Pair *pairs;
  Holder *nodes;
  double *above, *below;  // k^gamma and k^-gamma, for the two parts of a share
} Linking;

static Pair *pair_of(const Linking *linking, uint32_t a, uint32_t b) {
  return &linking->pairs[(size_t)a * linking->size + b];
}

// The node's partner whose weight holds `ticket`. If none does, sets the sum and gives NO_NODE.
static uint32_t draw_partner(const Linking *linking, uint32_t node, double ticket) {
  const Pair *row = pair_of(linking, node, 0);
  Holder own = linking->nodes[node];
  double sum = 0;
  for (uint32_t other = 0; other < linking->size; other++) {
    uint32_t common = row[other].common,
             either = own.degree + linking->nodes[other].degree - common;
    double matching = linking->above[common] * linking->below[either * (common > 0)];
    sum += row[other].nearness * matching * (linking->nodes[other].turn < own.turn);
    if (sum > ticket) return other;
  }
  linking->nodes[node].sum = sum;
  return NO_NODE;
}

static Edge draw_link(const Linking *linking, Random *random) {
  for (;;) {
    double total = 0;
    for (uint32_t node = 0; node < linking->size; node++) total += linking->nodes[node].sum;
    double ticket = total * random_uniform(random);
    uint32_t node = 0;
    while (node + 1 < linking->size && ticket >= linking->nodes[node].sum)
      ticket -= linking->nodes[node++].sum;
    uint32_t other = draw_partner(linking, node, ticket);
    if (other != NO_NODE) return (Edge){node, other};
  }
}

static void take_over(Linking *linking, uint32_t node) {
  linking->nodes[node].turn = ++linking->turns;
  draw_partner(linking, node, INFINITY);
}

// `node` comes to share `gained` with each of that node's neighbours.
static void gain_neighbour(const Linking *linking, uint32_t node, uint32_t gained) {
  for (uint32_t other = 0; other < linking->size; other++) {
    if (pair_of(linking, gained, other)->nearness > 0 || other == gained || other == node) continue;
    pair_of(linking, node, other)->common = ++pair_of(linking, other, node)->common;
  }
  linking->nodes[node].degree++;
}

static Status set_nearness(const Linking *linking, const Matching *model, uint32_t a, uint32_t b) {
  double square = 0;
  for (int i = 0; i < 3; i++) square += pow(model->positions[a][i] - model->positions[b][i], 2);
  double nearness = pair_of(linking, a, b)->nearness = pair_of(linking, b, a)->nearness =
      pow(square, model->eta / 2);
  if (nearness > 1e-150 && nearness < 1e150) return STATUS_OK;
  return FAIL(STATUS_INVALID, "nodes %u and %u are %g apart, which cannot be raised to 'eta'",
              b + 1, a + 1, sqrt(square));
}

Status graph_matching(const Matching *model, Random *random, Graph **result) {
  uint32_t size = model->size;
  SCOPED_ARENA arena = {0};
  Linking linking = {.size = size};
  Edge *edges;
  TRY(TAKE(&arena, edges, 2 * (size_t)model->links));
  TRY(TAKE_ZEROED(&arena, linking.pairs, (size_t)size * size));
  TRY(TAKE_ZEROED(&arena, linking.nodes, size));
  TRY(TAKE(&arena, linking.above, size + 1));
  TRY(TAKE(&arena, linking.below, size + 1));
  for (uint32_t k = 0; k <= size; k++) {
    linking.above[k] = pow(k ? k : LEAST_MATCHING, model->gamma);
    linking.below[k] = k ? 1 / linking.above[k] : 1;
  }
  for (uint32_t a = 0; a < size; a++) {
    for (uint32_t b = 0; b < a; b++) TRY(set_nearness(&linking, model, a, b));
  }
  for (uint32_t node = 0; node < size; node++) take_over(&linking, node);
  for (uint32_t i = 0; i < model->links; i++) {
    TRY(interrupt_poll(i));
    Edge link = edges[i] = draw_link(&linking, random);
    pair_of(&linking, link.from, link.to)->nearness =
        pair_of(&linking, link.to, link.from)->nearness = 0;
    gain_neighbour(&linking, link.from, link.to);
    gain_neighbour(&linking, link.to, link.from);
    take_over(&linking, link.from);
    take_over(&linking, link.to);
  }
  return graph_from_links(size, edges, model->links, model->mutual, random, result);
}
