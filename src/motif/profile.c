#include "motif/profile.h"

#include <math.h>

#include "motif/census.h"
#include "motif/chains.h"
#include "motif/triads.h"

static bool is_triad_census(const Sampling *sampling) {
  return sampling->size == 3 && sampling_share(sampling) == 1;
}

static void widen(const int64_t *triads, double *counts) {
  for (int i = 0; i < TRIAD_COUNT; i++) counts[i] = (double)triads[i];
}

Status motifs_count(const Graph *graph, const Sampling *sampling, Random *random, double *counts) {
  if (!is_triad_census(sampling)) return subgraphs_count(graph, sampling, random, counts);
  int64_t triads[TRIAD_COUNT];
  TRY(triads_count(graph, triads));
  widen(triads, counts);
  return STATUS_OK;
}

static Status count_present(const Shuffler *shuffler, Census *census, const Sampling *sampling,
                            Random *random, double *counts) {
  if (census->rows) {
    int64_t triads[TRIAD_COUNT];
    census_take(census, triads);
    widen(triads, counts);
    return STATUS_OK;
  }
  SCOPED_GRAPH *graph = NULL;
  TRY(graph_from_edges(shuffler->size, NULL, shuffler->edges, shuffler->edge_count, &graph));
  return motifs_count(graph, sampling, random, counts);
}

// The graph's counts, and its shuffles' by Welford's updates, which give a count that never varies
// exactly itself as its mean.
static Status measure_counts(const Graph *graph, const ProfileOptions *options, Random *random,
                             Profile *result) {
  SCOPED_ARENA arena = {0};
  Shuffler shuffler = {0};
  Census census = {0};
  Chains chains = {0};
  TRY(shuffler_init(&arena, &shuffler, graph, options->model));
  if (is_triad_census(&options->sampling) && shuffler.size <= CENSUS_NODES)
    TRY(census_init(&arena, &census, &shuffler));
  TRY(count_present(&shuffler, &census, &options->sampling, random, result->counts));
  TRY(shuffler_mix(&shuffler, options->burn_in, random));
  if (options->shuffles >= LANE_COUNT) TRY(chains_init(&arena, &chains, &shuffler));
  uint32_t shapes = shape_count(options->sampling.size);
  double counts[MAX_SHAPES], squares[MAX_SHAPES] = {0};
  for (uint32_t taken = 1; taken <= options->shuffles; taken++) {
    TRY(chains.slots ? chains_next(&chains, options->swaps, random, shuffler.edges)
                     : shuffler_mix(&shuffler, options->swaps, random));
    TRY(count_present(&shuffler, &census, &options->sampling, random, counts));
    double weight = 1.0 / taken;
    for (uint32_t i = 0; i < shapes; i++) {
      double surprise = counts[i] - result->mean[i];
      result->mean[i] += surprise * weight;
      squares[i] += surprise * (counts[i] - result->mean[i]);
    }
  }
  for (uint32_t i = 0; i < shapes; i++) result->sd[i] = sqrt(squares[i] / options->shuffles);
  return STATUS_OK;
}

Status motifs_profile(const Graph *graph, const ProfileOptions *options, Random *random,
                      Profile *result) {
  *result = (Profile){0};
  TRY(measure_counts(graph, options, random, result));
  uint32_t shapes = shape_count(options->sampling.size);
  double squares = 0;
  for (uint32_t i = 0; i < shapes; i++) {
    result->z[i] = (result->counts[i] - result->mean[i]) / fmax(result->sd[i], 1);
    squares += result->z[i] * result->z[i];
  }
  result->norm = sqrt(squares);
  for (uint32_t i = 0; i < shapes && squares > 0; i++) {
    result->profile[i] = result->z[i] / result->norm;
  }
  return STATUS_OK;
}
