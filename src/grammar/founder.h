// Random grammars, for species to start from.
#pragma once

#include "core/random.h"
#include "grammar/grammar.h"

typedef struct {
  Signature signature;
  Processor *const *processors;  // at least one
  uint32_t processor_count, parts;
  bool feed_forward;
} Founding;

// A start cell whose own processors lead from its inputs' types to its outputs', with a random
// graph of terminals. Fails if no chain of the processors gives some output's type.
Status grammar_found(const Founding *founding, Random *random, Grammar **result);
