// Brandes's method (2001) on sets of twins, with a source in each lane of a vector.
//
// No sum over a set's links needs a mask. Going out, the only in-neighbours that have paths yet are
// one step nearer the source; coming back, the only out-neighbours that have shares yet are one
// step further. So each level is summed first, and written afterwards.
#include <math.h>

#include "core/interrupt.h"
#include "measure/paths.h"
#include "measure/twins.h"

enum { LANES = 16 };  // on every processor, or the last digits would differ

typedef struct {
  double lane[LANES];
} Lanes;

// A set, and the lanes whose sources have it at one distance.
typedef struct {
  uint32_t set, lanes;
} Visit;

// Where the visits at one distance start, and the links from them that lie on a shortest path.
typedef struct {
  size_t visit, step;
} Level;

typedef struct {
  Twins twins;
  // By set:
  Lanes *paths;   // the shortest paths to all its nodes
  Lanes *shares;  // what a path to one of its nodes carries, summed over those nodes
  Lanes *sums;    // zero between levels
  uint32_t *seen, *arriving, *sources;  // lanes, twice; how many of its nodes are sources
  double *by_set;
  Level *levels;
  Visit *visits;
  Edge *steps;  // it grows, so it is not in the arena
  size_t step_capacity;
} Brandes;

// GCC vectorises a choice only in a loop that it has not unrolled.
#define FOR_EACH_LANE(l) _Pragma("GCC unroll 1") for (uint64_t l = 0; l < LANES; l++)

ALWAYS_INLINE void add_lanes(Lanes *restrict sum, const Lanes *restrict term) {
  for (int l = 0; l < LANES; l++) sum->lane[l] += term->lane[l];
}

// Lists a level's steps, sums the paths along them, and lists the next level's visits.
ALWAYS_INLINE void list_next(const Brandes work, Level *level) {
  size_t found = level[1].visit, steps = level->step;
  for (size_t i = level->visit; i < level[1].visit; i++) {
    Visit visit = work.visits[i];
    FOR_EACH_LINK (link, &work.twins, visit.set) {
      work.steps[steps] = (Edge){visit.set, *link};
      uint32_t fresh = visit.lanes & ~work.seen[*link];
      steps += fresh != 0;
      work.arriving[*link] |= fresh;
    }
  }
  for (size_t i = level->step; i < steps; i++) {
    Edge step = work.steps[i];
    add_lanes(&work.sums[step.to], &work.paths[step.from]);
    uint32_t lanes = work.arriving[step.to];
    work.visits[found] = (Visit){step.to, lanes};
    found += lanes != 0;
    work.arriving[step.to] = 0;
  }
  level[1].step = steps;
  level[2].visit = found;
}

ALWAYS_INLINE void count_paths(Lanes *restrict paths, Lanes *restrict sum, uint64_t lanes,
                               double size) {
  FOR_EACH_LANE (l) {
    paths->lane[l] = lanes >> l & 1 ? size * sum->lane[l] : paths->lane[l];
    sum->lane[l] = 0;
  }
}

// Sets a visit's shares, and returns what passes through it.
ALWAYS_INLINE double share_out(Lanes *restrict shares, Lanes *restrict onward, const Lanes *paths,
                               const Lanes *weights, uint64_t lanes, double size) {
  double through[LANES];
  FOR_EACH_LANE (l) {
    double carried = paths->lane[l] * onward->lane[l];
    double share = size * (weights->lane[l] * size / paths->lane[l] + onward->lane[l]);
    shares->lane[l] += lanes >> l & 1 ? share : 0;
    through[l] = lanes >> l & 1 ? carried : 0;
    onward->lane[l] = 0;
  }
  for (int l = 0; l < LANES / 2; l++) through[l] += through[l + LANES / 2];
  for (int l = 0; l < LANES / 4; l++) through[l] += through[l + LANES / 4];
  return (through[0] + through[2]) + (through[1] + through[3]);
}

ALWAYS_INLINE void come_back(const Brandes work, const Level *level, const Lanes *weights) {
  for (size_t i = level->step; i < level[1].step; i++)
    add_lanes(&work.sums[work.steps[i].from], &work.shares[work.steps[i].to]);
  for (size_t i = level->visit; i < level[1].visit; i++) {
    uint32_t set = work.visits[i].set, lanes = work.visits[i].lanes;
    double size = work.twins.sizes[set];
    work.by_set[set] +=
        share_out(&work.shares[set], &work.sums[set], &work.paths[set], weights, lanes, size);
    // A source is no target of its own paths, though its twins are.
    FOR_EACH_BIT (l, size > 1 ? lanes & work.arriving[set] : 0, 0)
      work.shares[set].lane[l] *= (size - 1) / size;
  }
}

// A source that has twins is not yet seen in its own set.
WIDE_CLONES static Status add_batch(Brandes *work, const uint32_t *origins, uint32_t count) {
  Lanes weights = {0};
  for (uint32_t l = 0; l < count; l++) {
    work->visits[l] = (Visit){origins[l], 1U << l};
    weights.lane[l] = work->sources[origins[l]];
    work->paths[origins[l]].lane[l] = 1;
    if (work->twins.sizes[origins[l]] == 1) work->seen[origins[l]] = 1U << l;
  }
  Level *level = work->levels;
  for (level[1].visit = count; level->visit < level[1].visit; level++) {
    if ((level - work->levels) % 16 == 0) TRY(interrupt_check());
    TRY(RESERVE(work->steps, work->step_capacity,
                level->step + work->twins.starts[work->twins.count] + 1));
    list_next(*work, level);
    for (size_t i = level[1].visit; i < level[2].visit; i++) {
      Visit visit = work->visits[i];
      work->seen[visit.set] |= visit.lanes;
      count_paths(&work->paths[visit.set], &work->sums[visit.set], visit.lanes,
                  work->twins.sizes[visit.set]);
    }
  }
  size_t total = level->visit;
  for (uint32_t l = 0; l < count; l++) work->arriving[origins[l]] = 1U << l;
  while (--level > work->levels) come_back(*work, level, &weights);
  for (size_t i = 0; i < total; i++) {
    uint32_t set = work->visits[i].set;
    FOR_EACH_LANE (l) work->paths[set].lane[l] = work->shares[set].lane[l] = 0;
    work->seen[set] = work->arriving[set] = 0;
  }
  return STATUS_OK;
}

// Sources that lie close together reach a set at few distances, so they go in one batch. The order
// is that of searches against the edges.
static Status add_sources(Brandes *work, const Graph *graph) {
  SCOPED uint32_t *queue = NULL;
  SCOPED bool *is_queued = NULL;
  TRY(ALLOCATE(queue, work->twins.count));
  TRY(ALLOCATE_ZEROED(is_queued, work->twins.count));
  const uint32_t *sets = work->twins.sets;
  uint32_t end = 0, count = 0;
  for (uint32_t root = 0, i = 0; root < graph->size; root++) {
    if (!is_queued[sets[root]]) is_queued[sets[queue[end++] = root]] = true;
    for (; i < end; i++) {
      FOR_EACH_NEIGHBOUR (node, graph, queue[i], IN) {
        if (!is_queued[sets[node]]) is_queued[sets[queue[end++] = node]] = true;
      }
    }
  }
  for (uint32_t i = 0; i < end; i++) {
    if (work->sources[sets[queue[i]]] && graph_degree(graph, queue[i], OUT))
      queue[count++] = sets[queue[i]];
  }
  for (uint32_t i = 0; i < count; i += LANES)
    TRY(add_batch(work, queue + i, count - i < LANES ? count - i : LANES));
  return STATUS_OK;
}

Status graph_betweenness(const Graph *graph, Sources sources, double *by_node) {
  SCOPED_ARENA arena = {0};
  Brandes work = {0};
  TRY(sources_check(graph, sources));
  TRY(twins_find(&arena, graph, &work.twins));
  size_t count = work.twins.count;
  TRY(TAKE_ZEROED(&arena, work.paths, count));
  TRY(TAKE_ZEROED(&arena, work.shares, count));
  TRY(TAKE_ZEROED(&arena, work.sums, count));
  TRY(TAKE_ZEROED(&arena, work.seen, count));
  TRY(TAKE_ZEROED(&arena, work.arriving, count));
  TRY(TAKE_ZEROED(&arena, work.sources, count));
  TRY(TAKE_ZEROED(&arena, work.by_set, count));
  TRY(TAKE_ZEROED(&arena, work.levels, count + 3));
  TRY(TAKE(&arena, work.visits, LANES * (count + 1) + 1));
  for (size_t i = 0; i < sources.count; i++) work.sources[work.twins.sets[source_at(sources, i)]]++;
  Status status = add_sources(&work, graph);
  memory_free(work.steps);
  TRY(status);
  for (uint32_t node = 0; node < graph->size; node++) {
    uint32_t set = work.twins.sets[node];
    by_node[node] = work.by_set[set] / work.twins.sizes[set];
    if (!isfinite(by_node[node]))
      return FAIL(STATUS_INVALID, "two nodes have over 1e308 shortest paths, too many to count");
  }
  return STATUS_OK;
}
