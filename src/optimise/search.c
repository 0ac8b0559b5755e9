#include <math.h>
#include <string.h>

#include "core/interrupt.h"
#include "core/memory.h"
#include "optimise/method.h"

Status search_alloc(const Method *method, Search **result) {
  TRY(ALLOCATE_ZEROED(*result, 1));
  Search *search = *result;
  search->method = method;
  search->objectives = search->islands = 1;
  search->attempt_cost = NAN;
  for (size_t i = 0; i < MAX_OBJECTIVES; i++) search->ideal[i] = NAN;
  search->state = memory_zeroed(1, method->state_size);
  return search->state ? STATUS_OK : STATUS_NO_MEMORY;
}

void search_free(Search *search) {
  if (!search) return;
  group_free(&search->members);
  group_free(&search->batch);
  group_free(&search->arrivals);
  group_free(&search->shelved);
  individual_release(search->best);
  for (size_t i = 0; i < OCTAVES; i++) individual_release(search->champions[i]);
  FOR_EACH_PART (part, &search->genome) rule_release(part->rule);
  if (search->state && search->method->release) search->method->release(search->state);
  memory_free(search->state);
  arena_free(&search->arena);
  memory_free(search);
}

Status search_add(const Search *search, Group *group, Individual **added) {
  TRY(interrupt_check());
  TRY(RESERVE(group->items, group->capacity, group->count + 1));
  size_t numbers = search->objectives + search->genome.size + search->note_count;
  Individual *individual = memory_alloc(1, sizeof *individual + numbers * sizeof(double));
  if (!individual) return STATUS_NO_MEMORY;
  *individual = (Individual){.references = 1, .place = NO_PLACE};
  individual->genes = individual->costs + search->objectives;
  individual->notes = individual->genes + search->genome.size;
  for (size_t i = 0; i < search->note_count; i++) individual->notes[i] = NAN;
  *added = group->items[group->count++] = individual;
  return STATUS_OK;
}

Status search_score(const Search *search, Individual *individual, const double *costs,
                    const double *behaviour) {
  individual->viable = false;
  if (!costs) return STATUS_OK;
  if (search->dimensions) {
    if (!individual->behaviour) TRY(ALLOCATE(individual->behaviour, search->dimensions));
    memcpy(individual->behaviour, behaviour, search->dimensions * sizeof *behaviour);
  }
  memcpy(individual->costs, costs, search->objectives * sizeof *costs);
  individual->viable = true;
  return STATUS_OK;
}

static void hold_if_better(Individual **holder, const Individual *individual) {
  if (!*holder || individual_beats(individual, *holder)) individual_hold(holder, individual);
}

void search_honour(Search *search, const Individual *individual) {
  hold_if_better(&search->best, individual);
  hold_if_better(&search->champions[63 - __builtin_clzll(individual->serial | 1)], individual);
}

Status search_install(Search *search, Individual *individual) {
  Group *members = &search->members;
  if (individual->place >= members->count) return group_add(members, individual);
  individual_hold(&members->items[individual->place], individual);
  return STATUS_OK;
}

void search_restart(Search *search) {
  group_truncate(&search->members, 0);
  search->attempt_cost = NAN;
  search->progress_at = search->evaluations;
}

static Status end_generation_if_told(Search *search) {
  if (search->told == 0 || search->told < search->batch.count) return STATUS_OK;
  if (search->method->select) TRY(search->method->select(search));
  group_truncate(&search->batch, 0);
  search->proposed = false;
  search->told = 0;
  search->generations += !search->rescoring;
  search->rescoring = false;
  return STATUS_OK;
}

static Status welcome_arrivals(Search *search) {
  const Method *method = search->method;
  for (Group *arrivals = &search->arrivals; arrivals->count;
       group_truncate(arrivals, arrivals->count - 1)) {
    Individual *migrant = arrivals->items[arrivals->count - 1];
    migrant->place = NO_PLACE;
    if (!migrant->viable || group_has(&search->members, migrant)) continue;
    TRY((method->welcome ? method->welcome : method->admit)(search, migrant));
  }
  return STATUS_OK;
}

// Contests reorder the members, which a failure must undo.
static Status propose(Search *search) {
  Group *members = &search->members;
  if (members->count < search->method->fewest_members) return search_fill_at_random(search);
  if (!search->method->reorders) return search->method->propose(search);
  SCOPED Individual **order = NULL;
  TRY(ALLOCATE(order, members->count));
  memcpy(order, members->items, members->count * sizeof(Individual *));
  Status status = search->method->propose(search);
  if (status) memcpy(members->items, order, members->count * sizeof(Individual *));
  return status;
}

Status search_ask(Search *search) {
  TRY(end_generation_if_told(search));
  if (search->proposed) return STATUS_OK;
  TRY(welcome_arrivals(search));
  if (search->patience && search->evaluations - search->progress_at >= search->patience)
    search_restart(search);
  size_t given = search->batch.count;
  Random before = search->random;
  Status status = propose(search);
  search->proposed = !status;
  if (!status) return STATUS_OK;
  group_truncate(&search->batch, given);
  search->random = before;  // so that asking again gives what this would have
  return status;
}

static void note_progress(Search *search, const Individual *individual) {
  double cost = individual->costs[0];
  search->batch_cost += cost;
  for (size_t i = 0; i < search->objectives; i++)
    search->ideal[i] = fmin(search->ideal[i], individual->costs[i]);
  if (!search->best || individual_beats(individual, search->best))
    search_honour(search, individual);
  if (cost >= search->attempt_cost) return;
  search->attempt_cost = cost;
  search->progress_at = search->evaluations;
}

Status search_tell(Search *search, const double *costs, const double *behaviour) {
  Individual *individual = search->batch.items[search->told];
  individual->serial = search_serial(search, 0);
  TRY(search_score(search, individual, costs, behaviour));
  if (individual->place != KEPT_ASIDE) TRY(search->method->admit(search, individual));
  if (search->told++ == 0) {
    search->batch_viable = 0;
    search->batch_cost = 0;
  }
  search->evaluations++;
  search->batch_viable += individual->viable;
  if (costs) group_truncate(&search->shelved, 0);
  if (costs && method_takes_scores(search->method)) note_progress(search, individual);
  return end_generation_if_told(search);
}
