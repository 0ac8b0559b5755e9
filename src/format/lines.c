// Writing the formats of plain lines: edge lists, SIF, matrices, Matrix Market and Pajek.
#include <math.h>
#include <string.h>

#include "core/interrupt.h"
#include "core/limits.h"
#include "format/escapes.h"
#include "format/formats.h"
#include "format/number.h"

typedef struct {
  const Printing *printing;
  Text *text;
  char *const *names;  // or NULL, for numbers
  char separator[2];
} Printer;

// Nodes are numbers where their names would not read back as so many different nodes.
static Status start(const Printing *printing, Text *text, Printer *printer) {
  const Graph *graph = printing->graph;
  bool named;
  TRY(names_identify(graph, true, &named));
  *printer = (Printer){printing, text, named ? graph->names : NULL, {printing->separator}};
  if (named || !graph->names || printing->lossy) return STATUS_OK;
  return FAIL(STATUS_INVALID,
              "a table would lose this graph's names, as some are empty or alike; " KEEPERS);
}

static const Attribute *only_attribute(const Printing *printing) {
  return printing->edges.count ? printing->edges.items : NULL;
}

static void add_weight(const Printer *printer, size_t edge) {
  const Attribute *weight = only_attribute(printer->printing);
  if (weight) text_add_value(printer->text, weight, edge, false);
}

static bool is_rounded(const char *name) { return is_digit(*name) && strstr(name, "E+"); }

// Quotes keep a node from being taken for the header, a missing value or a rounded id.
static bool is_reserved(const char *name) {
  return is_rounded(name) || is_among(name, strlen(name), "source target " MISSING_MARKS);
}

static void add_node(const Printer *printer, uint32_t node) {
  if (!printer->names) {
    text_add_integer(printer->text, node + 1);
    return;
  }
  text_add_field(printer->text, printer->names[node], is_reserved(printer->names[node]));
}

typedef void EdgePrinter(const Printer *printer, Edge edge, size_t number);

static Status add_edges(const Printer *printer, EdgePrinter *add_edge) {
  const Graph *graph = printer->printing->graph;
  size_t number = 0;
  for (uint32_t from = 0; from < graph->size; from++) {
    TRY(interrupt_poll(from));
    FOR_EACH_NEIGHBOUR (to, graph, from, OUT) {
      add_edge(printer, (Edge){from, to}, number++);
      text_add_bytes(printer->text, "\n", 1);
    }
  }
  return printer->text->status;
}

static bool is_bare_word(const char *name) {
  const char *end = name;
  while (is_letter(*end) || is_digit(*end) || *end == '_' || *end == '-') end++;
  return is_letter(*name) && !*end && !is_number(name, '.') &&
         !is_among(name, strlen(name), "source target");
}

// Beside another word, NA reads back as a name without the quotes that NetworkX would keep.
static void add_row(const Printer *printer, Edge edge, size_t number) {
  Attributes attributes = printer->printing->edges;
  char *const *names = printer->names;
  if (names && is_bare_word(names[edge.from]) && is_bare_word(names[edge.to])) {
    text_format(printer->text, "%s%s%s", names[edge.from], printer->separator, names[edge.to]);
  } else {
    add_node(printer, edge.from);
    text_add_bytes(printer->text, printer->separator, 1);
    add_node(printer, edge.to);
  }
  for (size_t i = 0; i < attributes.count; i++) {
    const Attribute *attribute = &attributes.items[i];
    text_add(printer->text, printer->separator);
    if (attribute->kind == VALUE_TEXT) {
      const char *value = attribute->values[number].text;
      text_add_field(printer->text, value, !*value || is_number(value, '.'));
    } else {
      text_add_value(printer->text, attribute, number, true);
    }
  }
}

// NetworkX takes every row of a list with spaces for an edge, so there the header is a comment:
// unless its first edge looks like a header.
static Status may_hide_header(const Text *body, bool *hides) {
  SCOPED_BY(rows_release) Rows first = {.separator = ' ', .next = {body->bytes, 1}};
  TRY(rows_next(&first));
  *hides = !headings_find_ends(&first, (size_t[2]){0});
  return STATUS_OK;
}

Status edge_list_print(const Printing *printing, Text *text) {
  SCOPED_TEXT body = {0};
  Printer printer;
  TRY(start(printing, &body, &printer));
  TRY(text_set(&body, "", 0));
  TRY(add_edges(&printer, add_row));
  bool as_comment = false;
  if (printing->separator == ' ') TRY(may_hide_header(&body, &as_comment));
  text_format(text, "%ssource%ctarget", as_comment ? "# " : "", printing->separator);
  for (size_t i = 0; i < printing->edges.count; i++)
    text_format(text, "%c%s", printing->separator, printing->edges.items[i].name);
  text_add(text, "\n");
  text_add_bytes(text, body.bytes, body.size);
  return text->status;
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

static void add_sif_node(const Printer *printer, uint32_t node) {
  if (printer->names) {
    add_sif_word(printer->text, printer->names[node]);
  } else {
    add_node(printer, node);
  }
}

static void add_lone_node(const Printer *printer, uint32_t node) {
  add_sif_node(printer, node);
  text_add(printer->text, "\t\n");  // spaces would separate in a file with no tab
}

// An edge that reads like a header must not be the first line.
static void add_interaction(const Printer *printer, Edge edge, size_t number) {
  const Attribute *kind = only_attribute(printer->printing);
  if (!number && printer->names &&
      names_head_edges(printer->names[edge.from], printer->names[edge.to]))
    add_lone_node(printer, edge.from);
  add_sif_node(printer, edge.from);
  text_add(printer->text, "\t");
  if (!kind || kind->kind == VALUE_TEXT) {
    add_sif_word(printer->text, kind ? kind->values[number].text : "to");
  } else {
    add_weight(printer, number);
  }
  text_add(printer->text, "\t");
  add_sif_node(printer, edge.to);
}

Status sif_print(const Printing *printing, Text *text) {
  const Graph *graph = printing->graph;
  Printer printer;
  TRY(start(printing, text, &printer));
  TRY(add_edges(&printer, add_interaction));
  for (uint32_t node = 0; node < graph->size; node++) {
    if (graph->rows[node] == graph->rows[node + 1]) add_lone_node(&printer, node);
  }
  return text->status;
}

static Status refuse_zero_weight(const Printing *printing) {
  const Attribute *weight = only_attribute(printing);
  size_t count = weight && !printing->lossy ? graph_edge_count(printing->graph) : 0;
  for (size_t i = 0; i < count; i++) {
    Value value = weight->values[i];
    if (weight->kind == VALUE_REAL ? !islessgreater(value.real, 0) : !value.integer)
      return FAIL(STATUS_INVALID, "a matrix would lose edge %zu, whose %s is 0 or NaN; " KEEPERS,
                  i + 1, weight->name);
  }
  return STATUS_OK;
}

static void add_matrix_row(const Printer *printer, uint32_t from, size_t *edge) {
  const Graph *graph = printer->printing->graph;
  if (printer->names) add_node(printer, from);
  for (uint32_t to = 0; to < graph->size; to++) {
    bool is_edge = graph_has_edge(graph, from, to);
    text_add_bytes(printer->text, printer->separator, to || printer->names);
    if (is_edge && only_attribute(printer->printing)) {
      add_weight(printer, (*edge)++);
    } else {
      text_add_bytes(printer->text, is_edge ? "1" : "0", 1);
    }
  }
  text_add(printer->text, "\n");
}

// With names, as R and pandas write one; without, as NumPy does.
Status matrix_print(const Printing *printing, Text *text) {
  const Graph *graph = printing->graph;
  if (2.0 * graph->size * graph->size > MAX_FILE_BYTES) {
    return FAIL(STATUS_INVALID,
                "a matrix of %u nodes is over the limit of %d MB; use Matrix Market", graph->size,
                MAX_FILE_BYTES >> 20);
  }
  Printer printer;
  TRY(start(printing, text, &printer));
  TRY(refuse_zero_weight(printing));
  for (uint32_t node = 0; printer.names && node < graph->size; node++) {
    text_format(text, "%s%c", node ? "" : "\"\"", printing->separator);
    add_node(&printer, node);
    if (node + 1 == graph->size) text_add(text, "\n");
  }
  size_t edge = 0;
  for (uint32_t from = 0; from < graph->size; from++) {
    TRY(interrupt_check());
    add_matrix_row(&printer, from, &edge);
  }
  return text->status;
}

static void add_entry(const Printer *printer, Edge edge, size_t number) {
  add_node(printer, edge.from);
  text_add_bytes(printer->text, " ", 1);
  add_node(printer, edge.to);
  text_add_bytes(printer->text, " ", printer->printing->edges.count > 0);
  add_weight(printer, number);
}

Status market_print(const Printing *printing, Text *text) {
  const Graph *graph = printing->graph;
  const Attribute *weight = only_attribute(printing);
  TRY(refuse_zero_weight(printing));
  text_format(text, "%%%%MatrixMarket matrix coordinate %s general\n%u %u %zu\n",
              !weight                      ? "pattern"
              : weight->kind == VALUE_REAL ? "real"
                                           : "integer",
              graph->size, graph->size, graph_edge_count(graph));
  return add_edges(&(Printer){.printing = printing, .text = text}, add_entry);
}

Status pajek_print(const Printing *printing, Text *text) {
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
      text_add_value(text, &printing->nodes.items[i], node, false);
    }
    text_add(text, "\n");
  }
  text_add(text, "*Arcs\n");
  return add_edges(&(Printer){.printing = printing, .text = text}, add_entry);
}
