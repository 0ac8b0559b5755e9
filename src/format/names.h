// A set of names, numbered in the order they were added.
#pragma once

#include "format/text.h"
#include "graph/graph.h"

// Starts as {0}.
typedef struct {
  Text text;
  size_t *starts, capacity;
  uint32_t count;
  uint32_t *slots;  // each a number plus 1, or 0
  size_t slot_count;
} Names;

void names_release(Names *names);

Status names_add(Names *names, const char *name, uint32_t *number);  // or finds it
uint32_t names_find(const Names *names, const char *name);           // or NO_NODE

static inline const char *names_at(const Names *names, uint32_t number) {
  return names->text.bytes + names->starts[number];
}
