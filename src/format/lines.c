// Writing the formats of plain lines: edge lists, SIF, matrices, Matrix Market and Pajek.
#include <string.h>

#include "core/interrupt.h"
#include "core/limits.h"
#include "format/escapes.h"
#include "format/formats.h"
#include "format/number.h"

static bool is_rounded(const char *name) { return is_digit(*name) && strstr(name, "E+"); }

// Quotes keep a node from being taken for the header, a missing value or a rounded id.
static bool is_reserved(const char *name) {
  return is_rounded(name) || is_one_of(name, "source target") || is_gap(name);
}

static void add_node(const Printing *printing, uint32_t node) {
  if (printing->names) {
    text_add_field(printing->text, printing->names[node], is_reserved(printing->names[node]));
  } else {
    text_add_integer(printing->text, node + 1);
  }
}

typedef void EdgePrinter(const Printing *printing, Edge edge, size_t number);

static Status add_edges(const Printing *printing, EdgePrinter *add_edge) {
  size_t number = 0;
  for (uint32_t from = 0; from < printing->graph->size; from++) {
    TRY(interrupt_poll(from));
    FOR_EACH_NEIGHBOUR (to, printing->graph, from, OUT) {
      add_edge(printing, (Edge){from, to}, number++);
      text_add_bytes(printing->text, "\n", 1);
    }
  }
  return printing->text->status;
}

static bool is_bare_word(const char *name) {
  const char *end = name;
  while (is_letter(*end) || is_digit(*end) || *end == '_' || *end == '-') end++;
  return is_letter(*name) && !*end && !is_number(name, '.') && !is_one_of(name, "source target");
}

// Beside another word, NA reads back as a name without the quotes that NetworkX would keep.
static void add_row(const Printing *printing, Edge edge, size_t number) {
  Attributes attributes = printing->edges;
  char *const *names = printing->names;
  if (names && is_bare_word(names[edge.from]) && is_bare_word(names[edge.to])) {
    text_format(printing->text, "%s%s%s", names[edge.from], printing->separator, names[edge.to]);
  } else {
    add_node(printing, edge.from);
    text_add_bytes(printing->text, printing->separator, 1);
    add_node(printing, edge.to);
  }
  for (size_t i = 0; i < attributes.count; i++) {
    const Attribute *attribute = &attributes.items[i];
    text_add(printing->text, printing->separator);
    if (attribute->kind == VALUE_TEXT) {
      const char *value = attribute->values[number].text;
      text_add_field(printing->text, value, !*value || is_number(value, '.'));
      if (is_one_of(attribute->name, "type") && is_one_of(value, MUTUAL_TYPES) &&
          !graph_has_edge(printing->graph, edge.to, edge.from))
        printing->text->status = FAIL(STATUS_INVALID, "type %s would be read as both ways", value);
    } else {
      print_value(printing, attribute, number);
    }
  }
}

// NetworkX takes every row of a list with spaces for an edge, so there the header is a comment:
// unless its first edge looks like a header.
Status edge_list_print(const Printing *printing) {
  Text *text = printing->text;
  char separator = *printing->separator;
  text_format(text, "%ssource%ctarget", separator == ' ' ? "# " : "", separator);
  for (size_t i = 0; i < printing->edges.count; i++)
    text_format(text, "%c%s", separator, printing->edges.items[i].name);
  text_add(text, "\n");
  TRY(add_edges(printing, add_row));
  if (separator != ' ') return STATUS_OK;
  SCOPED_BY(rows_release) Rows first = {' ', .next = {strchr(text->bytes, '\n') + 1, 1}};
  TRY(rows_next(&first));
  if (headings_find_ends(&first, (size_t[2]){0})) text_drop(text, 2);
  return STATUS_OK;
}

// Cytoscape knows no quotes, so only what could not be read back without them has any.
static void add_sif_word(Text *text, const char *word) {
  bool may_be_byte_order_mark = (unsigned char)*word >= 0xEF;
  bool may_open_comment = !is_letter(*word) && !is_digit(*word) && strpbrk(word, "\"#%");
  if (!*word || may_be_byte_order_mark || may_open_comment || strpbrk(word, "\t\r\n") ||
      strcmp(word, "sep=") == 0 || is_rounded(word)) {
    text_add_field(text, word, true);
  } else {
    text_add(text, word);
  }
}

static void add_sif_node(const Printing *printing, uint32_t node) {
  if (printing->names) {
    add_sif_word(printing->text, printing->names[node]);
  } else {
    add_node(printing, node);
  }
}

static void add_lone_node(const Printing *printing, uint32_t node) {
  add_sif_node(printing, node);
  text_add(printing->text, "\t\n");  // spaces would separate in a file with no tab
}

// An edge that reads like a header must not be the first line.
static void add_interaction(const Printing *printing, Edge edge, size_t number) {
  const Attribute *kind = printing->edges.count ? printing->edges.items : NULL;
  if (!number && printing->names &&
      names_head_edges(printing->names[edge.from], printing->names[edge.to]))
    add_lone_node(printing, edge.from);
  add_sif_node(printing, edge.from);
  text_add(printing->text, "\t");
  if (!kind || kind->kind == VALUE_TEXT) {
    add_sif_word(printing->text, kind ? kind->values[number].text : "to");
  } else {
    print_value(printing, kind, number);
  }
  text_add(printing->text, "\t");
  add_sif_node(printing, edge.to);
}

Status sif_print(const Printing *printing) {
  const Graph *graph = printing->graph;
  TRY(add_edges(printing, add_interaction));
  for (uint32_t node = 0; node < graph->size; node++) {
    if (graph->rows[node] == graph->rows[node + 1]) add_lone_node(printing, node);
  }
  return printing->text->status;
}

static void add_matrix_row(const Printing *printing, uint32_t from, size_t *edge) {
  const Graph *graph = printing->graph;
  if (printing->names) add_node(printing, from);
  for (uint32_t to = 0; to < graph->size; to++) {
    bool is_edge = graph_has_edge(graph, from, to);
    text_add_bytes(printing->text, printing->separator, to || printing->names);
    if (is_edge && printing->edges.count) {
      print_value(printing, printing->edges.items, (*edge)++);
    } else {
      text_add_bytes(printing->text, is_edge ? "1" : "0", 1);
    }
  }
  text_add(printing->text, "\n");
}

// With names, as R and pandas write one; without, as NumPy does.
Status matrix_print(const Printing *printing) {
  Text *text = printing->text;
  const Graph *graph = printing->graph;
  if (2.0 * graph->size * graph->size > MAX_FILE_BYTES) {
    return FAIL(STATUS_INVALID,
                "a matrix of %u nodes is over the limit of %d MB; use Matrix Market", graph->size,
                MAX_FILE_BYTES >> 20);
  }
  for (uint32_t node = 0; printing->names && node < graph->size; node++) {
    text_format(text, "%s%s", node ? "" : "\"\"", printing->separator);
    add_node(printing, node);
    if (node + 1 == graph->size) text_add(text, "\n");
  }
  size_t edge = 0;
  for (uint32_t from = 0; from < graph->size; from++) {
    TRY(interrupt_check());
    add_matrix_row(printing, from, &edge);
  }
  return text->status;
}

Status market_print(const Printing *printing) {
  const Graph *graph = printing->graph;
  const char *field = "pattern";
  if (printing->edges.count) field = printing->edges.items->kind == VALUE_REAL ? "real" : "integer";
  text_format(printing->text, "%%%%MatrixMarket matrix coordinate %s general\n%u %u %zu\n", field,
              graph->size, graph->size, graph_edge_count(graph));
  return add_edges(printing, add_row);
}

Status pajek_print(const Printing *printing) {
  Text *text = printing->text;
  const Graph *graph = printing->graph;
  text_format(text, "*Vertices %u\n", graph->size);
  for (uint32_t node = 0; node < graph->size; node++) {
    text_add_integer(text, node + 1);
    text_add(text, " \"");
    if (graph->names) {
      TRY(text_add_escaped(text, graph->names[node], ESCAPE_LABEL));
    } else {
      text_add_integer(text, node + 1);
    }
    text_add(text, "\"");
    for (size_t i = 0; i < printing->nodes.count; i++) {
      text_add(text, " ");
      print_value(printing, &printing->nodes.items[i], node);
    }
    text_add(text, "\n");
  }
  text_add(text, "*Arcs\n");
  return add_edges(printing, add_row);
}
