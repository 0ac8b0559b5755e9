// CMA-ES, restarted with twice the population whenever it has converged (Auger and Hansen 2005).
//
// It works in the units of coordinates.h. An attempt begins at the best of a random batch. The
// members are the latest samples that were viable.
#include <gsl/gsl_cdf.h>
#include <math.h>
#include <string.h>

#include "optimise/coordinates.h"
#include "optimise/elitism.h"
#include "optimise/gaussian.h"

enum { LARGEST_DOUBLED = 1024, DRAWS = 10 };

typedef struct {
  double samples;       // in a generation; 0 before the first attempt
  double best, median;  // the least of this attempt's generations
  double idle;          // generations since either fell
} Attempt;

enum { ATTEMPT_NUMBERS = sizeof(Attempt) / sizeof(double) };

typedef struct {
  Attempt attempt;
  Gaussian gaussian;
} Cmaes;

static Status start(Search *search) {
  Cmaes *cmaes = search->state;
  size_t size = search->genome.size;
  if (!search->population) search->population = 4 + (size_t)(3 * log((double)size));
  search->note_count = size + 1;
  return gaussian_init(&cmaes->gaussian, size, search->diagonal, &search->arena);
}

static void centre_on(Search *search, const Individual *individual) {
  double *mean = ((Cmaes *)search->state)->gaussian.mean;
  FOR_EACH_PART (part, &search->genome) {
    for (size_t i = 0, at = part->first; i < part->size; i++, at++)
      mean[at] = coordinate_of(part, i, individual->genes[at]);
  }
}

static void begin_attempt(Search *search) {
  Cmaes *cmaes = search->state;
  double samples = cmaes->attempt.samples;
  samples =
      samples == 0 ? (double)search->population : samples * (samples <= LARGEST_DOUBLED ? 2 : 1);
  cmaes->attempt = (Attempt){.samples = samples, .best = INFINITY, .median = INFINITY};
  gaussian_reset(&cmaes->gaussian, search->first_step);
  centre_on(search, search->members.items[0]);
}

// A mirror bends any valley that runs across the axes, which would double the time to learn it. So
// a sample that crosses a bound is drawn again, unless the mean has itself gone to that bound.
static bool strays(const Genome *genome, const Gaussian *gaussian, const double *offset) {
  FOR_EACH_PART (part, genome) {
    if (coordinates_stray(part, gaussian->mean + part->first, *gaussian->step,
                          offset + part->first))
      return true;
  }
  return false;
}

// A sample has no parents of its own, so its line goes through the one that drew the mean most.
static Status propose(Search *search) {
  const Cmaes *cmaes = search->state;
  const Gaussian *gaussian = &cmaes->gaussian;
  const Genome *genome = &search->genome;
  while (search->batch.count < (size_t)fmax(cmaes->attempt.samples, 2)) {
    Individual *sample;
    TRY(search_add(search, &search->batch, &sample));
    search_descend(search, sample, search->members.items[0], NULL);
    int draws = gaussian->diagonal ? 1 : DRAWS;
    do gaussian_sample(gaussian, &search->random, sample->notes);
    while (--draws && strays(genome, gaussian, sample->notes));
    FOR_EACH_PART (part, genome) {
      for (size_t i = 0, at = part->first; i < part->size; i++, at++)
        sample->genes[at] =
            coordinate_gene(part, i, gaussian->mean[at] + *gaussian->step * sample->notes[at]);
    }
  }
  return STATUS_OK;
}

static bool lower(double *least, const Individual *individual) {
  if (!individual->viable) return false;
  double cost = individual->costs[0];
  bool is_lower = *least - cost > 1e-12 * fabs(cost);
  if (is_lower) *least = cost;
  return is_lower;
}

// Keeps the steps long enough to leave a plateau, and for one sample in four to change some whole
// number (Hamano et al. 2022), but no longer than the range. Returns whether they are still of any
// use.
static bool bound_steps(Search *search, const Group *ranked) {
  const Genome *genome = &search->genome;
  Gaussian *gaussian = &((Cmaes *)search->state)->gaussian;
  if (ranked->items[0]->viable &&
      !individual_beats(ranked->items[0], ranked->items[ranked->count * 7 / 10]))
    *gaussian->step *= 1.5;
  double widest = 0, deviations = gsl_cdf_ugaussian_Qinv(0.25 / (double)genome->size);
  bool is_useful = false;
  FOR_EACH_PART (part, genome) {
    for (size_t i = 0, at = part->first; i < part->size; i++, at++) {
      double *mean = &gaussian->mean[at];
      if (!(fabs(*mean) < 1e12 && gaussian_deviation(gaussian, at) < 1e12)) return false;
      *mean = coordinate_with_most_digits(part, i, *mean);
      if (part->kind != GENE_REAL)
        gaussian_widen(gaussian, at, coordinate_to_change(part, i, *mean) / deviations);
      double deviation = gaussian_deviation(gaussian, at);
      if (!part->rule) widest = fmax(widest, deviation);
      is_useful |= deviation > coordinate_finest_step(part, i, *mean);
    }
  }
  if (widest > 1) *gaussian->step /= widest;
  return is_useful;
}

static Status learn(Search *search, const Group *ranked) {
  Cmaes *cmaes = search->state;
  Attempt *attempt = &cmaes->attempt;
  bool sound = true;
  if (ranked->items[0]->viable) {
    TRY(gaussian_update(&cmaes->gaussian, ranked, &sound));
  } else {  // back to what was last viable, with more care
    centre_on(search, search->members.items[0]);
    *cmaes->gaussian.step *= 0.7;
  }
  bool gained = lower(&attempt->best, ranked->items[0]);
  gained |= lower(&attempt->median, ranked->items[ranked->count / 2]);
  attempt->idle = gained ? 0 : attempt->idle + 1;
  double patience = 50 + 30 * (double)search->genome.size / (double)ranked->count;
  if (!sound || !bound_steps(search, ranked) || attempt->idle > patience) search_restart(search);
  return STATUS_OK;
}

// The distribution is kept, and goes on from where it is.
static Status forget(Search *search) {
  Attempt *attempt = &((Cmaes *)search->state)->attempt;
  *attempt = (Attempt){.samples = attempt->samples, .best = INFINITY, .median = INFINITY};
  return STATUS_OK;
}

static Status select_rescored(Search *search) {
  group_sort(&search->members, false);
  if (search->members.count && ((Cmaes *)search->state)->attempt.samples == 0)
    begin_attempt(search);
  return STATUS_OK;
}

static Status select_members(Search *search) {
  Group *members = &search->members;
  if (search->rescoring) return select_rescored(search);
  SCOPED_BY(group_free) Group ranked = {0};
  TRY(group_add_all(&ranked, search->batch.items, search->batch.count));
  group_sort(&ranked, false);
  if (ranked.items[0]->viable) group_truncate(members, 0);
  for (size_t i = 0; i < ranked.count && ranked.items[i]->viable; i++)
    TRY(group_add(members, ranked.items[i]));
  if (members->count == 0) return STATUS_OK;
  bool were_sampled = ranked.count > 1 && !isnan(ranked.items[0]->notes[0]);
  if (were_sampled) return learn(search, &ranked);
  begin_attempt(search);
  return STATUS_OK;
}

// Only a migrant that beats all that the island has found moves it, so a restart is not undone.
static Status welcome(Search *search, Individual *migrant) {
  if (search->best && !individual_beats(migrant, search->best)) return STATUS_OK;
  bool had_members = search->members.count > 0;
  migrant->place = 0;
  TRY(search_install(search, migrant));
  search_honour(search, migrant);
  if (had_members) centre_on(search, migrant);
  if (!had_members) begin_attempt(search);
  return STATUS_OK;
}

static size_t save(Search *search, double *numbers) {
  const Cmaes *cmaes = search->state;
  const Gaussian *gaussian = &cmaes->gaussian;
  size_t count = ATTEMPT_NUMBERS + gaussian->count;
  bool is_marked = coordinates_are_vast(&search->genome);
  if (numbers) {
    memcpy(numbers, &cmaes->attempt, sizeof(Attempt));
    memcpy(numbers + ATTEMPT_NUMBERS, gaussian->numbers, gaussian->count * sizeof *numbers);
    if (is_marked) numbers[count] = 1;
  }
  return count + is_marked;
}

// Without the last number, a vast range was saved in shares too, so its mean is found again.
static Status restore(Search *search, const double *numbers, size_t count) {
  Cmaes *cmaes = search->state;
  double most = fmax((double)search->population, 2 * LARGEST_DOUBLED);
  bool is_current = count == save(search, NULL);
  if ((!is_current && count != ATTEMPT_NUMBERS + cmaes->gaussian.count) ||
      !(numbers[0] >= 0 && numbers[0] <= most))
    return FAIL(STATUS_INVALID, "a saved search's distribution does not fit its options");
  memcpy(&cmaes->attempt, numbers, sizeof(Attempt));
  memcpy(cmaes->gaussian.numbers, numbers + ATTEMPT_NUMBERS,
         cmaes->gaussian.count * sizeof *numbers);
  if (!is_current && search->members.count) centre_on(search, search->members.items[0]);
  return STATUS_OK;
}

static size_t describe(const Search *search, Figure *figures) {
  const Gaussian *gaussian = &((const Cmaes *)search->state)->gaussian;
  double sum = 0;
  for (size_t i = 0; i < gaussian->size; i++) sum += gaussian_deviation(gaussian, i);
  figures[0] = (Figure){"step", sum > 0 ? sum / (double)gaussian->size : NAN};
  return 1;
}

const Method cmaes_method = {.name = "cmaes",
                             .least_population = 2,
                             .state_size = sizeof(Cmaes),
                             .start = start,
                             .fewest_members = 1,
                             .propose = propose,
                             .admit = elitism_admit,
                             .select = select_members,
                             .welcome = welcome,
                             .forget = forget,
                             .saved_as = "distribution",
                             .save = save,
                             .restore = restore,
                             .describe = describe};
