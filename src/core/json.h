// Jansson, with its memory counted toward the limit.
#pragma once

#include <jansson.h>
#include <stdbool.h>

void count_json_memory(void);  // for the whole process, so a module must not ask for it

// Jansson overlooks some refused allocations, and would drop a character or a key without a word.
extern bool json_was_refused;  // clear it before a call, and look at it after
