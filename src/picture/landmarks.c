#include "adapter/igraph_layout.h"
#include "core/interrupt.h"
#include "core/random.h"
#include "graph/edit.h"
#include "measure/paths.h"
#include "picture/layout.h"

enum { FEWEST = 40, MOST = 200, DISTANCE_BUDGET = 400000, EPOCHS = 24 };
static const double last_rate = 0.05;

typedef struct {
  uint32_t count, size;  // of the landmarks, and of the graph
  uint32_t nodes[MOST];
  // Each stands for its region: the nodes that are nearer to it than to any other.
  float region_size[MOST], region_radius[MOST];
  float *hops;  // a row for each landmark: its distance from each node
  float longest;
} Landmarks;

static float *hops_from(const Landmarks *landmarks, uint32_t k) {
  return landmarks->hops + (size_t)k * landmarks->size;
}

// Each landmark is drawn in proportion to its distance from those before it.
static Status choose(const Graph *graph, Landmarks *landmarks, Random *random) {
  SCOPED_GRAPH *undirected = NULL;
  SCOPED uint32_t *work = NULL;
  TRY(graph_without_loops(graph, BOTH_WAYS, &undirected));
  TRY(ALLOCATE_ZEROED(work, 2 * (size_t)graph->size));
  uint32_t *nearest = work + graph->size, next = 0;
  for (uint32_t k = 0; k < landmarks->count; k++) {
    TRY(interrupt_check());
    float *hops = hops_from(landmarks, k);
    landmarks->nodes[k] = next;
    TRY(graph_distances(undirected, next, work));
    double total = 0;
    for (uint32_t node = 0; node < graph->size; node++) {
      hops[node] = (float)work[node];
      if (hops[node] > landmarks->longest) landmarks->longest = hops[node];
      if (hops[node] < hops_from(landmarks, nearest[node])[node]) nearest[node] = k;
      double distance = hops_from(landmarks, nearest[node])[node];
      total += distance;
      if (random_uniform(random) * total < distance) next = node;
    }
  }
  for (uint32_t node = 0; node < graph->size; node++) {
    uint32_t k = nearest[node];
    landmarks->region_size[k]++;
    landmarks->region_radius[k] = fmaxf(landmarks->region_radius[k], hops_from(landmarks, k)[node]);
  }
  return STATUS_OK;
}

// Landmark MDS (de Silva and Tenenbaum 2004): each node is found from its squared distances.
static Status triangulate(const Landmarks *landmarks, Point *points) {
  double between[FEWEST * FEWEST], mean_square[FEWEST] = {0};
  for (uint32_t i = 0; i < FEWEST * FEWEST; i++) {
    between[i] = hops_from(landmarks, i % FEWEST)[landmarks->nodes[i / FEWEST]];
    mean_square[i % FEWEST] += between[i] * between[i] / FEWEST;
  }
  Point frame[FEWEST], spread = {1, 1};  // from 1, since a chain has no spread across
  TRY(layout_from_distances(between, FEWEST, frame));
  for (uint32_t k = 0; k < FEWEST; k++)
    spread = (Point){spread.x + frame[k].x * frame[k].x, spread.y + frame[k].y * frame[k].y};
  for (uint32_t node = 0; node < landmarks->size; node++) {
    points[node] = (Point){0, 0};
    for (uint32_t k = 0; k < FEWEST; k++) {
      double hops = hops_from(landmarks, k)[node], nearness = (mean_square[k] - hops * hops) / 2;
      points[node].x += nearness * frame[k].x / spread.x;
      points[node].y += nearness * frame[k].y / spread.y;
    }
  }
  return STATUS_OK;
}

static void keep_distances(const Landmarks *landmarks, uint32_t k, double rate, Point *points) {
  const float *row = hops_from(landmarks, k);
  Point landmark = points[landmarks->nodes[k]];
  double pull = rate * landmarks->region_size[k], reach = 2 * landmarks->region_radius[k];
  for (uint32_t node = 0; node < landmarks->size; node++) {
    // The weight is 1 / hops², for the share hops / (hops + reach) of the region.
    double hops = row[node], share = pull / (hops * (hops + reach) + 1e-9);
    points[node] = layout_moved(points[node], landmark, hops, share < 1 ? share : 1);
  }
}

// Each end moves in inverse proportion to its degree, so that a hub is not thrown about.
static void keep_edges(const Graph *graph, double rate, Point *points) {
  for (uint32_t node = 0; node < graph->size; node++) {
    double degree = graph_degree(graph, node, OUT) + graph_degree(graph, node, IN);
    double share = fmin(rate, 1 / degree);
    FOR_EACH_SPAN (span, graph, node)
      FOR_EACH_BIT (other, span->edges[OUT] | span->edges[IN], 64 * span->block)
        points[node] = layout_moved(points[node], points[other], 1, share);
  }
}

Status layout_by_landmarks(const Graph *graph, Point *points) {
  uint32_t count = (uint32_t)fmin(MOST, fmax(FEWEST, (double)DISTANCE_BUDGET / graph->size));
  SCOPED float *hops = NULL;
  TRY(ALLOCATE(hops, (size_t)count * graph->size));
  Landmarks landmarks = {.count = count, .size = graph->size, .hops = hops};
  Random random = random_stream(0, 0);
  TRY(choose(graph, &landmarks, &random));
  TRY(triangulate(&landmarks, points));
  layout_shake(points, graph->size, 0.5);
  double first_rate = landmarks.longest * landmarks.longest * count / graph->size + 1;
  for (int epoch = 0; epoch < EPOCHS; epoch++) {
    double rate =
        first_rate * pow(last_rate * count / graph->size / first_rate, epoch / (EPOCHS - 1.0));
    for (uint32_t turn = 0; turn < count; turn++) {
      TRY(interrupt_check());
      keep_distances(&landmarks, (uint32_t)random_below(&random, count), rate, points);
    }
    keep_edges(graph, fmax(rate, 0.2), points);
  }
  layout_shake(points, graph->size, 0.1);
  return STATUS_OK;
}
