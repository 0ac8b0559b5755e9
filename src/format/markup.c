// Writing GraphML, GEXF, GML, DOT and JSON from patterns. Where names can stand for the nodes they
// are the ids, as NetworkX expects. Otherwise the ids are numbers, and "name" is an attribute.
//
//   %i %j   the id of a node or an edge's source, and of its target, with its quotes
//   %a %b   their numbers
//   %e      the edge's number
//   %k %t   an attribute's name and type
//   %v %q   its value, and the same with any quotes that it needs
//   %,      a comma, but not for the first node or edge
#include <math.h>
#include <string.h>

#include "core/interrupt.h"
#include "format/escapes.h"
#include "format/formats.h"

// For nodes or for edges. Any may be NULL.
typedef struct {
  const char *keys_open, *key, *keys_close;  // declare the attributes, if there are any
  const char *open;
  const char *values_open, *value, *between;  // likewise give their values
  const char *close;
  const char *bare_close;  // if it differs where there are no values
} Patterns;

typedef struct {
  Escaping escaping;
  bool is_dot;
  const char *head, *before_nodes, *before_edges, *tail;  // the keys follow the head
  const char *before_copy;                                // if the edges are listed twice
  const char *gap;                                        // if it is not NaN
  Patterns nodes, edges;
} Markup;

typedef struct {
  const Printing *printing;
  const Markup *markup;
  Text ids;  // each as it is written, with a zero byte after it
  size_t *id_starts;
  uint32_t from, to;
  size_t item;  // the node or the edge
  Attribute attribute;
} Printer;

static void printer_release(Printer *printer) {
  text_release(&printer->ids);
  memory_free(printer->id_starts);
}

// Graphviz acts on backslashes and references in an id, and keeps ids that start with % for itself.
static bool suit_dot(const Graph *graph) {
  for (uint32_t node = 0; node < graph->size; node++) {
    if (*graph->names[node] == '%' || strpbrk(graph->names[node], "\\&\r\n")) return false;
  }
  return true;
}

static void add_dot_id(Text *text, const char *name) {
  for (; *name; name++) text_add_bytes(text, *name == '"' ? "\\\"" : name, *name == '"' ? 2 : 1);
}

static Status make_ids(Printer *printer, const Graph *graph, bool named) {
  Text *ids = &printer->ids;
  const char *quote = named || printer->markup->escaping != ESCAPE_JSON ? "\"" : "";
  TRY(ALLOCATE(printer->id_starts, graph->size));
  for (uint32_t node = 0; node < graph->size; node++) {
    printer->id_starts[node] = ids->size;
    text_add(ids, quote);
    if (!named) {
      text_add_integer(ids, node + 1);
    } else if (printer->markup->is_dot) {
      add_dot_id(ids, graph->names[node]);
    } else {
      TRY(text_add_escaped(ids, graph->names[node], printer->markup->escaping));
    }
    text_add_bytes(ids, quote, strlen(quote) + 1);
  }
  return ids->status;
}

// DOT's numbers have no exponents, so there a real is in quotes too.
static Status add_value(const Printer *printer, bool quoted) {
  const Attribute *attribute = &printer->attribute;
  const Markup *markup = printer->markup;
  Text *text = printer->printing->text;
  quoted &= attribute->kind == VALUE_TEXT || (attribute->kind == VALUE_REAL && markup->is_dot);
  text_add_bytes(text, "\"", quoted);
  if (attribute->kind == VALUE_TEXT) {
    TRY(text_add_escaped(text, attribute->values[printer->item].text, markup->escaping));
  } else if (attribute->kind == VALUE_REAL && isnan(attribute->values[printer->item].real)) {
    text_add(text, markup->gap ? markup->gap : "NaN");
  } else {
    print_value(printer->printing, attribute, printer->item);
  }
  text_add_bytes(text, "\"", quoted);
  return STATUS_OK;
}

static Status add(const Printer *printer, const char *pattern) {
  static const char *const types[] = {"long", "double", "boolean", "string"};  // by ValueKind
  Text *text = printer->printing->text;
  if (!pattern) return STATUS_OK;
  for (const char *mark; (mark = strchr(pattern, '%')); pattern = mark + 2) {
    char letter = mark[1];
    uint32_t node = letter == 'i' || letter == 'a' ? printer->from : printer->to;
    text_add_bytes(text, pattern, (size_t)(mark - pattern));
    if (letter == 'i' || letter == 'j')
      text_add(text, printer->ids.bytes + printer->id_starts[node]);
    if (letter == 'a' || letter == 'b') text_add_integer(text, node + 1);
    if (letter == 'e') text_add_integer(text, (long long)printer->item + 1);
    if (letter == 'k') text_add(text, printer->attribute.name);
    if (letter == 't') text_add(text, types[printer->attribute.kind]);
    if (letter == 'v' || letter == 'q') TRY(add_value(printer, letter == 'q'));
    if (letter == ',' && printer->item) text_add(text, ",");
  }
  text_add(text, pattern);
  return text->status;
}

static Status add_each(Printer *printer, Attributes attributes, const char *open, const char *each,
                       const char *between, const char *close) {
  for (size_t i = 0; i < attributes.count; i++) {
    printer->attribute = attributes.items[i];
    TRY(add(printer, i ? between : open));
    TRY(add(printer, each));
  }
  return attributes.count ? add(printer, close) : STATUS_OK;
}

static Status add_keys(Printer *printer, const Patterns *patterns, Attributes attributes) {
  return add_each(printer, attributes, patterns->keys_open, patterns->key, NULL,
                  patterns->keys_close);
}

static Status add_item(Printer *printer, const Patterns *patterns, Attributes attributes) {
  TRY(interrupt_poll(printer->item));
  TRY(add(printer, patterns->open));
  TRY(add_each(printer, attributes, patterns->values_open, patterns->value, patterns->between,
               NULL));
  TRY(add(printer,
          attributes.count || !patterns->bare_close ? patterns->close : patterns->bare_close));
  printer->item++;
  return STATUS_OK;
}

static Status add_edges(Printer *printer, const Graph *graph, Attributes edges, const char *head) {
  TRY(add(printer, head));
  printer->item = 0;
  for (printer->from = 0; printer->from < graph->size; printer->from++) {
    FOR_EACH_NEIGHBOUR (to, graph, printer->from, OUT) {
      printer->to = to;
      TRY(add_item(printer, &printer->markup->edges, edges));
    }
  }
  return STATUS_OK;
}

static Status add_graph(Printer *printer, const Graph *graph, Attributes nodes, Attributes edges) {
  const Markup *markup = printer->markup;
  TRY(add(printer, markup->head));
  TRY(add_keys(printer, &markup->nodes, nodes));
  TRY(add_keys(printer, &markup->edges, edges));
  TRY(add(printer, markup->before_nodes));
  for (printer->from = 0; printer->from < graph->size; printer->from++)
    TRY(add_item(printer, &markup->nodes, nodes));
  TRY(add_edges(printer, graph, edges, markup->before_edges));
  if (markup->before_copy) TRY(add_edges(printer, graph, edges, markup->before_copy));
  return add(printer, markup->tail);
}

// States, and names that are not ids, are attributes like the caller's.
static Status markup_print(const Printing *printing, const Markup *markup) {
  const Graph *graph = printing->graph;
  SCOPED_BY(printer_release)
  Printer printer = {printing, markup, .attribute.name = ""};
  SCOPED Attribute *nodes = NULL;
  SCOPED Value *values = NULL;
  bool named = printing->names && (!markup->is_dot || suit_dot(graph));
  TRY(make_ids(&printer, graph, named));
  TRY(ALLOCATE(nodes, printing->nodes.count + 2));
  TRY(ALLOCATE(values, 2 * (size_t)graph->size));
  for (uint32_t node = 0; node < graph->size; node++) {
    values[node].integer = graph->states[node] + 1;
    values[graph->size + node].text = graph->names ? graph->names[node] : NULL;
  }
  size_t count = 0;
  nodes[count++] = (Attribute){"state", VALUE_INTEGER, values};
  if (graph->names && !named)
    nodes[count++] = (Attribute){"name", VALUE_TEXT, values + graph->size};
  for (size_t i = 0; i < printing->nodes.count; i++) nodes[count++] = printing->nodes.items[i];
  return add_graph(&printer, graph, (Attributes){nodes, count}, printing->edges);
}

#define XML_DECLARATION "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"

Status graphml_print(const Printing *printing) {
  static const Markup markup = {
      .head = XML_DECLARATION "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n",
      .before_nodes = "  <graph edgedefault=\"directed\">\n",
      .tail = "  </graph>\n</graphml>\n",
      .nodes = {.key = "  <key id=\"%k\" for=\"node\" attr.name=\"%k\" attr.type=\"%t\"/>\n",
                .open = "    <node id=%i>",
                .value = "<data key=\"%k\">%v</data>",
                .close = "</node>\n"},
      .edges = {.key = "  <key id=\"edge.%k\" for=\"edge\" attr.name=\"%k\" attr.type=\"%t\"/>\n",
                .open = "    <edge source=%i target=%j",
                .values_open = ">",
                .value = "<data key=\"edge.%k\">%v</data>",
                .close = "</edge>\n",
                .bare_close = "/>\n"}};
  return markup_print(printing, &markup);
}

#define GEXF_ATTRIBUTES(owner)                                                           \
  .keys_open = "  <attributes class=\"" owner "\">\n",                                   \
  .key = "    <attribute id=\"%k\" title=\"%k\" type=\"%t\"/>\n",                        \
  .keys_close = "  </attributes>\n", .values_open = "><attvalues>",                      \
  .value = "<attvalue for=\"%k\" value=\"%v\"/>", .close = "</attvalues></" owner ">\n", \
  .bare_close = "/>\n"

// Version 1.2 is the one that every NetworkX reads.
Status gexf_print(const Printing *printing) {
  static const Markup markup = {
      .head = XML_DECLARATION
      "<gexf xmlns=\"http://www.gexf.net/1.2draft\" version=\"1.2\">\n"
      "<graph defaultedgetype=\"directed\">\n",
      .before_nodes = "  <nodes>\n",
      .before_edges = "  </nodes>\n  <edges>\n",
      .tail = "  </edges>\n</graph>\n</gexf>\n",
      .nodes = {.open = "    <node id=%i label=%i", GEXF_ATTRIBUTES("node")},
      .edges = {.open = "    <edge id=\"%e\" source=%i target=%j", GEXF_ATTRIBUTES("edge")}};
  return markup_print(printing, &markup);
}

Status gml_print(const Printing *printing) {
  static const Markup markup = {
      .head = "graph [\n  directed 1\n",
      .tail = "]\n",
      .gap = "NAN",
      .nodes = {.open = "  node [ id %a label %i", .value = " %k %q", .close = " ]\n"},
      .edges = {.open = "  edge [ source %a target %b", .value = " %k %q", .close = " ]\n"}};
  return markup_print(printing, &markup);
}

#define DOT_ATTRIBUTES \
  .values_open = " [", .value = "%k=%q", .between = ", ", .close = "];\n", .bare_close = ";\n"

Status dot_print(const Printing *printing) {
  static const Markup markup = {.is_dot = true,
                                .head = "digraph {\n",
                                .tail = "}\n",
                                .nodes = {.open = "  %i", DOT_ATTRIBUTES},
                                .edges = {.open = "  %i -> %j", DOT_ATTRIBUTES}};
  return markup_print(printing, &markup);
}

Status node_link_print(const Printing *printing) {
  static const Markup markup = {
      .escaping = ESCAPE_JSON,
      .head = "{\"directed\": true, \"multigraph\": false, \"graph\": {},\n",
      .before_nodes = "\"nodes\": [",
      .before_edges = "\n],\n\"edges\": [",  // as NetworkX reads from 3.6
      .before_copy = "\n],\n\"links\": [",   // and before
      .gap = "null",
      .tail = "\n]}\n",
      .nodes = {.open = "%,\n  {\"id\": %i", .value = ", \"%k\": %q", .close = "}"},
      .edges = {
          .open = "%,\n  {\"source\": %i, \"target\": %j", .value = ", \"%k\": %q", .close = "}"}};
  return markup_print(printing, &markup);
}
