// Writing a graph from a format's patterns. Where names can stand for the nodes they are the ids,
// as NetworkX expects. Otherwise the ids are numbers, and the names go in the attribute "name".
//
//   %i %j   the id of a node or an edge's source, and of its target, with its quotes
//   %a %b   their numbers
//   %e      the edge's number
//   %k %t   an attribute's name and type
//   %v %q   its value, and the same with any quotes that it needs
//   %,      a comma, but not for the first node or edge
#pragma once

#include "format/printing.h"

// For nodes or for edges. Any may be NULL.
typedef struct {
  const char *keys_open, *key, *keys_close;  // declare the attributes, if there are any
  const char *open;
  const char *values_open, *value, *between;  // likewise give their values
  const char *close;
  const char *bare_close;  // if it differs where there are no values
} Patterns;

typedef struct {
  enum { SYNTAX_XML, SYNTAX_GML, SYNTAX_DOT, SYNTAX_JSON } syntax;
  const char *head, *before_nodes, *before_edges, *tail;  // the keys follow the head
  const char *before_copy;                                // if the edges are listed twice
  const char *gap;                                        // if it is not NaN
  Patterns nodes, edges;
} Markup;

Status markup_print(const Printing *printing, const Markup *markup, Text *text);
