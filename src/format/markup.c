#include "format/markup.h"

#include <math.h>
#include <string.h>

#include "core/interrupt.h"
#include "format/escapes.h"
#include "format/names.h"
#include "format/number.h"

typedef struct {
  const Markup *markup;
  Text *text;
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

static Escaping escaping_of(const Markup *markup) {
  return markup->syntax == SYNTAX_JSON ? ESCAPE_JSON : ESCAPE_MARKUP;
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
  const char *quote = named || printer->markup->syntax != SYNTAX_JSON ? "\"" : "";
  TRY(ALLOCATE(printer->id_starts, graph->size));
  for (uint32_t node = 0; node < graph->size; node++) {
    printer->id_starts[node] = ids->size;
    text_add(ids, quote);
    if (!named) {
      text_add_integer(ids, node + 1);
    } else if (printer->markup->syntax == SYNTAX_DOT) {
      add_dot_id(ids, graph->names[node]);
    } else {
      TRY(text_add_escaped(ids, graph->names[node], escaping_of(printer->markup)));
    }
    text_add_bytes(ids, quote, strlen(quote) + 1);
  }
  return ids->status;
}

// DOT's numbers have no exponents, so there a real is in quotes too.
static Status add_value(const Printer *printer, bool quoted) {
  const Attribute *attribute = &printer->attribute;
  const Markup *markup = printer->markup;
  quoted &= attribute->kind == VALUE_TEXT ||
            (attribute->kind == VALUE_REAL && markup->syntax == SYNTAX_DOT);
  text_add_bytes(printer->text, "\"", quoted);
  if (attribute->kind == VALUE_TEXT) {
    TRY(text_add_escaped(printer->text, attribute->values[printer->item].text,
                         escaping_of(markup)));
  } else if (attribute->kind == VALUE_REAL && isnan(attribute->values[printer->item].real)) {
    text_add(printer->text, markup->gap ? markup->gap : "NaN");
  } else {
    text_add_value(printer->text, attribute, printer->item, markup->syntax != SYNTAX_GML);
  }
  text_add_bytes(printer->text, "\"", quoted);
  return STATUS_OK;
}

static Status add(const Printer *printer, const char *pattern) {
  static const char *const types[] = {"long", "double", "boolean", "string"};  // by ValueKind
  Text *text = printer->text;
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
Status markup_print(const Printing *printing, const Markup *markup, Text *text) {
  const Graph *graph = printing->graph;
  SCOPED_BY(printer_release)
  Printer printer = {.markup = markup, .text = text, .attribute.name = ""};
  SCOPED Attribute *nodes = NULL;
  SCOPED Value *values = NULL;
  bool named;
  TRY(names_identify(graph, false, &named));
  if (named && markup->syntax == SYNTAX_DOT) named = suit_dot(graph);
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
