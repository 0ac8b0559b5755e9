// A graph on its way to a file, with any further values for its nodes and edges.
#pragma once

#include "format/text.h"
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
  char separator;
} Printing;

static inline const char *axis_name(size_t axis) { return (const char *[]){"x", "y", "z"}[axis]; }

// A value that is not text. A boolean is `true` or `false`, or else 1 or 0.
void text_add_value(Text *text, const Attribute *attribute, size_t i, bool has_booleans);
