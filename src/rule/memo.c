// A direct-mapped cache. An entry is a tag (rule, parts and state), an answer and a key.
#include "rule/memo.h"

#include <string.h>

enum { SLOT_BITS = 10, TAG = 0, ANSWER = 1, KEY = 2, CHUNK = 512 };

// In place of an action, until the network has been asked: this, plus the question's number.
#define AWAITED ((uint64_t)1 << 32)

static Status prepare(Memo *memo, uint32_t key_words) {
  if (memo->key_words == key_words) return STATUS_OK;
  size_t words = (size_t)(KEY + key_words) << SLOT_BITS;
  TRY(RESERVE(memo->entries, memo->capacity, words));
  memset(memo->entries, 0, words * sizeof *memo->entries);
  memo->key_words = key_words;
  return STATUS_OK;
}

// What a chunk of nodes must wait for.
typedef struct {
  uint32_t asked[CHUNK], waiting[CHUNK];
  uint64_t *entries[CHUNK];
  uint32_t question_count, waiting_count;
} Backlog;

ALWAYS_INLINE void look_up(uint64_t *restrict entries, const Survey *survey, uint64_t rule_tag,
                           uint32_t first, uint32_t end, uint32_t key_words,
                           Action *restrict actions, Backlog *restrict backlog) {
  const uint64_t *key = survey->keys + (size_t)first * key_words;
  const uint8_t *states = survey->graph->states;
  const uint32_t *hashes = survey->hashes;
  uint32_t questions = 0, waiting = 0;
  for (uint32_t node = first; node < end; node++, key += key_words) {
    uint64_t tag = rule_tag | states[node];
    size_t slot = (hashes[node] >> (32 - SLOT_BITS)) ^ (rule_tag & ASK_BOTH << 8);
    uint64_t *entry = entries + slot * (KEY + key_words), difference = entry[TAG] ^ tag;
    for (uint32_t i = 0; i < key_words; i++) difference |= entry[KEY + i] ^ key[i];
    if (__builtin_expect(difference != 0, 0)) {
      entry[TAG] = tag;
      entry[ANSWER] = AWAITED + questions;
      for (uint32_t i = 0; i < key_words; i++) entry[KEY + i] = key[i];
      backlog->entries[questions] = entry;
      backlog->asked[questions++] = node;
    }
    uint32_t answer = (uint32_t)entry[ANSWER];
    memcpy(&actions[node], &answer, sizeof answer);
    backlog->waiting[waiting] = node;
    waiting += entry[ANSWER] >> 32;
  }
  backlog->question_count = questions;
  backlog->waiting_count = waiting;
}

static Status clear_backlog(Memo *memo, const Rule *rule, const Survey *survey, Parts parts,
                            const Backlog *backlog, Action *actions) {
  Action answers[CHUNK];
  Question question = survey_question(survey, parts);
  question.nodes = backlog->asked;
  question.end = backlog->question_count;
  Status status = network_decide(&memo->workspace, rule, &question, answers);
  if (status) {
    memo->key_words = 0;  // its entries would wait for ever
    return status;
  }
  if (memo->transcript) transcript_add(memo->transcript, &question, answers);
  // Where two questions share an entry, the later one holds it.
  for (uint32_t i = 0; i < backlog->question_count; i++) {
    uint32_t answer;
    memcpy(&answer, &answers[i], sizeof answer);
    backlog->entries[i][ANSWER] = answer;
  }
  for (uint32_t i = 0; i < backlog->waiting_count; i++) {
    uint32_t number;
    memcpy(&number, &actions[backlog->waiting[i]], sizeof number);
    actions[backlog->waiting[i]] = answers[number];
  }
  return STATUS_OK;
}

Status memo_decide(Memo *memo, const Rule *rule, const Survey *survey, Parts parts,
                   Action *actions) {
  uint32_t key_words = packing_words(&survey->packing), size = survey->graph->size;
  uint64_t tag = rule->serial << 10 | parts << 8;
  TRY(prepare(memo, key_words));
  ((Rule *)rule)->was_asked = true;
  if (memo->transcript) memo->transcript->step_start = memo->transcript->count;
  for (uint32_t first = 0; first < size; first += CHUNK) {
    uint32_t end = size - first < CHUNK ? size : first + CHUNK;
    Backlog backlog;
    if (key_words == 2) {
      look_up(memo->entries, survey, tag, first, end, 2, actions, &backlog);
    } else {
      look_up(memo->entries, survey, tag, first, end, key_words, actions, &backlog);
    }
    if (backlog.question_count) TRY(clear_backlog(memo, rule, survey, parts, &backlog, actions));
  }
  return STATUS_OK;
}

void memo_free(Memo *memo) {
  memory_free(memo->entries);
  memory_free(memo->workspace.numbers);
  *memo = (Memo){0};
}
