#include "core/json.h"

#include "core/memory.h"

bool json_was_refused;

static void *allocate(size_t bytes) {
  void *block = memory_alloc(bytes, 1);
  json_was_refused |= !block;
  return block;
}

void count_json_memory(void) { json_set_alloc_funcs(allocate, memory_free); }
