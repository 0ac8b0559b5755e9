#include "rule/transcript.h"

#include <string.h>

enum { FATE_ONLY = 0, FATE_BITS = 3 << 8 };  // in place of Parts; in an answer

// The part of an action that has an effect, as a number. Copying edges that are not there has none.
static uint32_t effect_of(Action action, Parts parts, const Packing *packing, const uint64_t *key) {
  uint32_t state = parts & ASK_STATE && action.fate != FATE_REMOVE ? action.state : 0;
  if (parts == ASK_STATE) return action.state;
  if (action.fate != FATE_DIVIDE || parts == (Parts)FATE_ONLY) return action.fate << 8 | state;
  uint64_t out = 0, in = 0;
  for (uint32_t i = 0; i < packing->group_words; i++) {
    out |= key[OUT * packing->group_words + i];
    in |= key[IN * packing->group_words + i];
  }
  const uint32_t from[] = {LINK_NONE, LINK_SELF, in ? LINK_EQUIVALENT : 0, out ? LINK_REVERSED : 0};
  const uint32_t to[] = {LINK_NONE, LINK_SELF, out ? LINK_EQUIVALENT : 0, in ? LINK_REVERSED : 0};
  uint32_t child = action.child_state << 6 | from[action.from_old] << 4 | to[action.to_old] << 2 |
                   to[action.to_new];
  return child << 10 | action.fate << 8 | state;
}

size_t transcript_bytes(const Packing *packing, uint32_t capacity) {
  return capacity * (packing_words(packing) * sizeof(uint64_t) + sizeof(uint32_t) + 2);
}

Transcript transcript_in(void *memory, const Packing *packing, uint32_t capacity) {
  Transcript transcript = {.packing = *packing, .keys = memory, .capacity = capacity};
  transcript.answers = (void *)(transcript.keys + (size_t)capacity * packing_words(packing));
  transcript.states = (uint8_t *)(transcript.answers + capacity);
  transcript.parts = transcript.states + capacity;
  return transcript;
}

Transcript transcript_copy(void *memory, const Transcript *original) {
  Transcript copy = transcript_in(memory, &original->packing, original->count);
  size_t count = copy.count = original->count;
  memcpy(copy.keys, original->keys, count * packing_words(&copy.packing) * sizeof *copy.keys);
  memcpy(copy.answers, original->answers, count * sizeof *copy.answers);
  memcpy(copy.states, original->states, count);
  memcpy(copy.parts, original->parts, count);
  return copy;
}

void transcript_add(Transcript *transcript, const Question *question, const Action *actions) {
  size_t words = packing_words(&question->packing), count = transcript->count + question->end;
  transcript->is_partial |=
      count > transcript->capacity || words != packing_words(&transcript->packing);
  if (transcript->is_partial) return;
  for (size_t i = 0, place = transcript->count; i < question->end; i++, place++) {
    size_t node = question->nodes[i];
    for (size_t word = 0; word < words; word++)
      transcript->keys[place * words + word] = question->keys[node * words + word];
    transcript->states[place] = question->states[node];
    transcript->parts[place] = (uint8_t)question->parts;
    transcript->answers[place] =
        effect_of(actions[i], question->parts, &question->packing, question->keys + node * words);
  }
  transcript->count = (uint32_t)count;
}

void transcript_end_in_runaway(Transcript *transcript, const Transcript *other, uint32_t shared) {
  for (uint32_t place = transcript->step_start; place < transcript->count; place++) {
    if (place < shared && other->parts[place] != FATE_ONLY) continue;
    transcript->parts[place] = FATE_ONLY;
    transcript->answers[place] &= FATE_BITS;
  }
}

Status transcript_compare(const Transcript *transcript, Workspace *workspace, const Rule *rule,
                          uint32_t *place, uint32_t *answer) {
  Question question = {transcript->packing, transcript->keys, transcript->states,
                       .parts = ASK_BOTH};
  while (*place < transcript->count) {
    Action actions[NODE_LANES];
    question.first = *place;
    question.end =
        *place + NODE_LANES < transcript->count ? *place + NODE_LANES : transcript->count;
    TRY(network_decide(workspace, rule, &question, actions));
    for (const Action *action = actions; *place < question.end; ++*place, action++) {
      *answer = effect_of(*action, transcript->parts[*place], &transcript->packing,
                          transcript->keys + (size_t)*place * packing_words(&transcript->packing));
      if (*answer != transcript->answers[*place]) return STATUS_OK;
    }
  }
  return STATUS_OK;
}

bool transcript_branches_from(const Transcript *a, const Transcript *b, uint32_t count) {
  size_t words = packing_words(&a->packing);
  return count <= a->count && count <= b->count && words == packing_words(&b->packing) &&
         memcmp(a->keys, b->keys, count * words * sizeof *a->keys) == 0 &&
         memcmp(a->states, b->states, count) == 0 && memcmp(a->parts, b->parts, count) == 0 &&
         memcmp(a->answers, b->answers, (count - 1) * sizeof *a->answers) == 0;
}
