#include "run/precedents.h"

enum { MOST_RUNS = 4096, TABLE_SLOTS = 2 * MOST_RUNS, MOST_BYTES = 8 << 20 };

struct Precedent {
  Branch branch;
  Transcript transcript;
  Ending ending;
  uint64_t memory[];  // for the sizes, then the transcript
};

static Precedent **slot_of(const Precedents *precedents, Branch branch) {
  size_t slot = hash_mix((uintptr_t)branch.parent +
                         ((uint64_t)branch.place << 52 ^ (uint64_t)branch.answer << 28));
  for (;; slot++) {
    Precedent **found = &precedents->table[slot % TABLE_SLOTS];
    const Branch *held = *found ? &(*found)->branch : &branch;
    if (held->parent == branch.parent && held->place == branch.place &&
        held->answer == branch.answer)
      return found;
  }
}

Status precedents_follow(const Precedents *precedents, Run *run, Branch *missing) {
  Branch branch = {0};
  const Precedent *next;
  while (precedents->table && (next = *slot_of(precedents, branch))) {
    branch = (Branch){next, branch.parent ? branch.place + 1 : 0, 0};
    TRY(transcript_compare(&next->transcript, &run->history.stepper->memo.workspace,
                           run->history.rule, &branch.place, &branch.answer));
    if (branch.place == next->transcript.count) return run_conclude(run, &next->ending);
  }
  *missing = branch;
  return STATUS_OK;
}

Status precedents_add(Precedents *precedents, Branch branch, const Run *run,
                      Transcript *transcript) {
  const History *history = &run->history;
  if (transcript->is_partial || history->steps == 0) return STATUS_OK;
  if (run->verdict == CLASS_RUNAWAY)
    transcript_end_in_runaway(transcript, branch.parent ? &branch.parent->transcript : NULL,
                              branch.parent ? branch.place + 1 : 0);
  // Following the tree checks only the answers after a branch, so those before it must agree.
  if (branch.parent &&
      !(transcript_branches_from(transcript, &branch.parent->transcript, branch.place + 1) &&
        transcript->answers[branch.place] == branch.answer))
    return STATUS_OK;
  const Graph *final = history->moments[run_final_step(run)].graph;
  size_t size_words = (history->steps + 1) / 2;
  size_t own_bytes = sizeof(Precedent) + size_words * sizeof(uint64_t) +
                     transcript_bytes(&transcript->packing, transcript->count);
  size_t bytes = own_bytes + (final ? graph_bytes(final) : 0);
  size_t room = memory_limit() / 128 < MOST_BYTES ? memory_limit() / 128 : MOST_BYTES;
  if (bytes > room / 16) return STATUS_OK;
  if (precedents->count == MOST_RUNS || precedents->bytes + bytes > room) {
    precedents_clear(precedents);
    return STATUS_OK;
  }
  if (!precedents->table) TRY(ALLOCATE_ZEROED(precedents->table, TABLE_SLOTS));
  Precedent *added = memory_alloc(1, own_bytes);
  if (!added) return STATUS_NO_MEMORY;
  uint32_t *sizes = (void *)added->memory;
  for (uint32_t step = 0; step < history->steps; step++)
    sizes[step] = history->moments[step + 1].size;
  added->branch = branch;
  added->transcript = transcript_copy(added->memory + size_words, transcript);
  added->ending = (Ending){sizes,          history->steps, run->verdict,
                           run->transient, run->period,    final ? graph_retain(final) : NULL};
  *slot_of(precedents, branch) = added;
  precedents->count++;
  precedents->bytes += bytes;
  return STATUS_OK;
}

void precedents_clear(Precedents *precedents) {
  for (size_t slot = 0; precedents->table && slot < TABLE_SLOTS; slot++) {
    Precedent *held = precedents->table[slot];
    if (!held) continue;
    graph_release(held->ending.final);
    memory_free(held);
  }
  memory_free(precedents->table);
  *precedents = (Precedents){0};
}
