// What a rule's network was asked in a run, and what it answered. Any rule that gives the same
// answers has the same run.
#pragma once

#include "rule/network.h"

// A view of memory that its user provides.
typedef struct {
  Packing packing;
  uint64_t *keys;
  uint32_t *answers;  // the part of each action that has an effect
  uint8_t *states, *parts;
  uint32_t count, capacity;
  uint32_t step_start;  // the first question of the latest step
  bool is_partial;      // it grew too long, or the packing changed
} Transcript;

size_t transcript_bytes(const Packing *packing, uint32_t capacity);
Transcript transcript_in(void *memory, const Packing *packing, uint32_t capacity);  // an empty one
Transcript transcript_copy(void *memory, const Transcript *original);  // with no room to spare

void transcript_add(Transcript *transcript, const Question *question, const Action *actions);

// In a step that runs away, only fates have an effect. The first `shared` answers are made to say
// so only where those of `other` do.
void transcript_end_in_runaway(Transcript *transcript, const Transcript *other, uint32_t shared);

// Finds the first answer, from `*place` on, that `rule` would give otherwise, and what it would
// give. If there is none, `*place` becomes the count.
Status transcript_compare(const Transcript *transcript, Workspace *workspace, const Rule *rule,
                          uint32_t *place, uint32_t *answer);

// Whether the first `count` questions of each are the same, and all their answers but the last.
bool transcript_branches_from(const Transcript *a, const Transcript *b, uint32_t count);
