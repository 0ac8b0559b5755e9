// A graph as a reader meets it: nodes by their ids, in any order, with attributes as text.
#pragma once

#include "format/table.h"
#include "format/values.h"

enum { MAX_FILTERS = 32 };

// Keeps the edges whose attribute has one of the values.
typedef struct {
  Column attribute;
  Names values;
} Filter;

typedef enum { REPEATS_ALIKE, REPEATS_SUM, REPEATS_FIRST } Repeats;

typedef struct {
  Said directed;               // overrules the file
  const char *names, *states;  // the attributes that hold them, or NULL
  int first_state;             // what the file calls it, or -1
  Dialect dialect;
  Column ends[2], weight;
  size_t label_row, label_column;  // of a matrix, from 1; or 0
  Said totals;                     // whether it has any
  Filter filters[MAX_FILTERS];
  size_t filter_count;
  bool weighs;  // every edge needs a weight
  double threshold;
  Repeats repeats;
  bool keeps_values;
} ReadOptions;

// An edge as the file gives it: it may be a repeat, go both ways, or be left out.
typedef struct {
  Edge edge;
  uint32_t line;
  bool directed, is_left_out;
} GivenEdge;

// Starts as {0}, but for the options.
typedef struct {
  ReadOptions options;  // an edge list gives names to the columns that they choose by number
  Table table;          // this and the next are for the reader's use
  Text room;
  size_t line;       // the reader keeps this up, for messages
  const char *unit;  // what that counts
  Names ids;
  uint32_t unnamed;  // the number of nodes, for a format with no ids
  GivenEdge *links;
  size_t link_count, link_capacity;
  bool weighs_one;        // an edge does, unless the file says otherwise
  bool labels_are_shown;  // so they are no names
  char decimal;           // the mark in the values
  Values node_values, link_values;
  uint32_t state_list;  // of the node values, once it is finished
  Values edge_values;   // likewise, in the order of graph_list_edges
  Names columns;        // what an edge list's are called, as attributes
} GraphDraft;

#define FAIL_IN(draft, line, ...) \
  (status_describe(__VA_ARGS__),  \
   FAIL(STATUS_INVALID, "%s %zu: %s", (draft)->unit, (size_t)(line), status_message()))

void draft_release(void *draft);

static inline Status draft_node(GraphDraft *draft, const char *id, uint32_t *node) {
  return names_add(&draft->ids, id, node);
}

Status draft_new_node(GraphDraft *draft, const char *id);  // refuses an id that is taken

Status draft_edge(GraphDraft *draft, uint32_t from, uint32_t to, bool directed);
Status draft_join(GraphDraft *draft, const char *from, const char *to, bool directed);  // by ids

// For a file that does not say whether an edge is directed. `missing` is what would have said.
Status draft_require_direction(const GraphDraft *draft, const char *missing);

// The owner of a value is a node's number, or this: the edge that draft_edge is given next.
#define NEXT_EDGE NO_NODE

static inline const char *draft_weight(const GraphDraft *draft) {
  return draft->options.weight.name ? draft->options.weight.name : "weight";
}

bool draft_wants(const GraphDraft *draft, uint32_t owner, const char *attribute);
Status draft_value(GraphDraft *draft, uint32_t owner, const char *attribute, const char *value,
                   bool is_text);  // keeps it if it is wanted

// If every id is a whole number, puts the nodes in that order. Call it last, if they have no
// values.
Status draft_sort(GraphDraft *draft);

// Chooses among the links, and merges the repeats.
Status draft_list_edges(GraphDraft *draft, Edge **edges, size_t *count);

Status draft_finish(GraphDraft *draft, Graph **result);  // release that even if it fails

// Whether a list of node values says more than the finished graph's names and states do.
bool draft_is_further(const GraphDraft *draft, const Graph *graph, uint32_t list);
