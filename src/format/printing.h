// A graph on its way to a file, with any further values for its nodes and edges.
#pragma once

#include "format/number.h"
#include "graph/graph.h"

typedef enum { VALUE_INTEGER, VALUE_REAL, VALUE_BOOLEAN, VALUE_TEXT } ValueKind;

typedef union {
  long long integer;  // or a boolean
  double real;        // finite, or NaN for a gap
  const char *text;
} Value;

// A value for each node, or for each edge in the order of graph_list_edges.
typedef struct {
  const char *name;  // a letter, then letters, digits and underscores
  ValueKind kind;
  const Value *values;
} Attribute;

typedef struct {
  const Attribute *items;
  size_t count;
} Attributes;

typedef struct {
  const Graph *graph;
  Attributes nodes, edges;
  bool lossy;  // leave out what the format cannot hold
  Text *text;

  // graph_print sets these, by the format.
  char *const *names;  // if they can stand for the nodes; NULL leaves that to numbers
  char separator[2];
  bool has_booleans;  // or else they are 1 and 0
} Printing;

static inline const char *axis_name(size_t axis) { return (const char *[]){"x", "y", "z"}[axis]; }

// Adds a value that is not text.
static inline void print_value(const Printing *printing, const Attribute *attribute, size_t i) {
  Value value = attribute->values[i];
  if (attribute->kind == VALUE_REAL) {
    text_add_number(printing->text, value.real, true);
  } else if (attribute->kind == VALUE_BOOLEAN && printing->has_booleans) {
    text_add(printing->text, value.integer ? "true" : "false");
  } else {
    text_add_integer(printing->text, value.integer);
  }
}
