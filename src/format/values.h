// What a file says of its nodes, or of its edges: a list of text for each attribute.
#pragma once

#include "format/names.h"

enum { MAX_ATTRIBUTES = 500 };
#define NO_LIST NO_NODE

typedef struct {
  size_t *starts, count, capacity;  // by item: where its value is in the text, plus 1; or 0
  bool is_text;                     // the file says so, however much it looks like numbers
} ValueList;

// Starts as {0}.
typedef struct {
  Names names;
  ValueList lists[MAX_ATTRIBUTES];
  Text text;
} Values;

static inline Status refuse_attributes(void) {
  return FAIL(STATUS_INVALID, "it is over the limit of %d attributes", MAX_ATTRIBUTES);
}

void values_release(Values *values);

// Of two values, the later counts. An empty one is none.
Status values_set(Values *values, size_t item, const char *name, const char *value, bool is_text);
const char *values_get(const Values *values, uint32_t list, size_t item);  // or ""

// Or NO_LIST. Letter case counts only where it tells two lists apart.
uint32_t values_find(const Values *values, const char *name);
