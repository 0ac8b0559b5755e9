#include <string.h>

#include "core/arena.h"
#include "core/interrupt.h"
#include "transition/transitions.h"

typedef struct {
  double *counts;
  uint32_t *present, present_count;
} Population;

static void produce(const Transitions *transitions, const Successors *production, double count,
                    Population *next, double *runaways) {
  FOR_EACH_ARROW (arrow, transitions, production) {
    if (next->counts[arrow->to] == 0) next->present[next->present_count++] = arrow->to;
    next->counts[arrow->to] += count * arrow->copies;
  }
  if (production->runaways) *runaways += count * production->runaways;
}

static Status beyond_known(uint32_t step) {
  return FAIL(STATUS_INVALID,
              "the census of step %u needs graph-states that were not explored (see 'max_states')",
              step);
}

Status transitions_census(const Transitions *transitions, uint32_t step, double *counts) {
  size_t size = transitions->size;
  SCOPED_ARENA arena = {0};
  Population populations[2] = {0};
  for (int i = 0; i < 2; i++) {
    TRY(TAKE_ZEROED(&arena, populations[i].counts, size));
    TRY(TAKE(&arena, populations[i].present, size));
  }
  counts[size] = 0;
  if (!transitions->seed.known) return beyond_known(0);
  produce(transitions, &transitions->seed, 1, &populations[0], &counts[size]);
  for (uint32_t time = 0; time < step; time++) {
    TRY(interrupt_check());
    Population *now = &populations[time % 2], *next = &populations[1 - time % 2];
    for (uint32_t i = 0; i < now->present_count; i++) {
      uint32_t state = now->present[i];
      const Successors *production = &transitions->states[state].production;
      if (!production->known) return beyond_known(time + 1);
      produce(transitions, production, now->counts[state], next, &counts[size]);
      now->counts[state] = 0;
    }
    now->present_count = 0;
  }
  memcpy(counts, populations[step % 2].counts, size * sizeof *counts);
  return STATUS_OK;
}
