// Recent decisions, by rule and neighbourhood, so that the network is asked about each only once.
#pragma once

#include "rule/transcript.h"

// A reusable workspace: start it zeroed.
typedef struct {
  uint64_t *entries;
  size_t capacity;
  uint32_t key_words;
  Workspace workspace;
  Transcript *transcript;  // borrowed, or NULL: where to note what the network is asked
} Memo;

// Writes an action for every node of the survey, with zeros for inputs.
Status memo_decide(Memo *memo, const Rule *rule, const Survey *survey, Parts parts,
                   Action *actions);

void memo_free(Memo *memo);
