// Reading DOT, by the grammar in Graphviz's manual.
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "core/interrupt.h"
#include "core/limits.h"
#include "format/dot_tokens.h"
#include "format/escapes.h"
#include "format/formats.h"

typedef enum { NODES, EDGES, GRAPHS } Owner;

// Attributes, as numbers among the reader's `words`.
typedef struct {
  struct {
    uint32_t name, value;
    Owner owner;
  } items[MAX_ATTRIBUTES];
  size_t count;
} Settings;

typedef struct {
  uint32_t *items;
  size_t count, capacity;
} Stack;

typedef struct {
  DotTokens tokens;
  GraphDraft *draft;
  bool directed;
  size_t depth;
  Stack members;  // the nodes of the subgraphs and the statements that are open
  Stack bounds;   // where each end of those statements starts among the members
  Names words, subgraphs;
  Text name, value;
} Reader;

static void reader_release(Reader *reader) {
  text_release(&reader->tokens.id);
  memory_free(reader->members.items);
  memory_free(reader->bounds.items);
  names_release(&reader->words);
  names_release(&reader->subgraphs);
  text_release(&reader->name);
  text_release(&reader->value);
}

static Status push(Stack *stack, size_t item) {
  TRY(RESERVE(stack->items, stack->capacity, stack->count + 1));
  stack->items[stack->count++] = (uint32_t)item;
  return STATUS_OK;
}

static bool is_at(const Reader *reader, int kind) { return reader->tokens.kind == kind; }
static bool is_at_edge(const Reader *reader) {
  return is_at(reader, DOT_ARROW) || is_at(reader, DOT_LINE);
}
static Status next(Reader *reader) { return dot_next(&reader->tokens); }
static Status pass(Reader *reader, int kind) {
  return is_at(reader, kind) ? next(reader) : STATUS_OK;
}

static Status expect(Reader *reader, int kind, const char *needed) {
  return is_at(reader, kind) ? next(reader) : dot_refuse(&reader->tokens, needed);
}

static Status take_name(Reader *reader) {
  const Text *id = &reader->tokens.id;
  if (is_at(reader, DOT_ID)) TRY(text_set(&reader->name, id->bytes, id->size));
  return expect(reader, DOT_ID, "a name");
}

// Keeps the present token as the value of the latest name.
static Status keep_attribute(Reader *reader, Owner owner, Settings *attributes) {
  const Text *value = &reader->tokens.id;
  size_t i = 0, size = strcmp(value->bytes, "\\N") == 0 ? 0 : value->size;
  uint32_t name;
  TRY(names_add(&reader->words, reader->name.bytes, &name));
  while (i < attributes->count &&
         (attributes->items[i].owner != owner || attributes->items[i].name != name))
    i++;
  if (i == MAX_ATTRIBUTES) return refuse_attributes();
  attributes->count += i == attributes->count;
  attributes->items[i].owner = owner, attributes->items[i].name = name;
  TRY(text_set_unescaped(&reader->value, value->bytes, size, ESCAPE_MARKUP));
  return names_add(&reader->words, reader->value.bytes, &attributes->items[i].value);
}

static Status read_attributes(Reader *reader, Owner owner, Settings *attributes) {
  while (is_at(reader, '[')) {
    TRY(next(reader));
    while (!is_at(reader, ']')) {
      TRY(take_name(reader));
      TRY(expect(reader, '=', "'='"));
      if (is_at(reader, DOT_ID)) TRY(keep_attribute(reader, owner, attributes));
      TRY(expect(reader, DOT_ID, "a value"));
      TRY(pass(reader, is_at(reader, ';') ? ';' : ','));
    }
    TRY(next(reader));
  }
  return STATUS_OK;
}

static Status describe_node(Reader *reader, uint32_t node, const Settings *attributes) {
  for (size_t i = 0; i < attributes->count; i++) {
    if (attributes->items[i].owner != NODES) continue;
    TRY(draft_value(reader->draft, node, names_at(&reader->words, attributes->items[i].name),
                    names_at(&reader->words, attributes->items[i].value), false));
  }
  return STATUS_OK;
}

// The first node's name has been taken. Defaults reach only the nodes that are new.
static Status read_nodes(Reader *reader, const Settings *defaults) {
  for (;;) {
    uint32_t known = reader->draft->ids.count, node = 0;
    TRY(draft_node(reader->draft, reader->name.bytes, &node));
    if (node == known) TRY(describe_node(reader, node, defaults));
    TRY(push(&reader->members, node));
    while (is_at(reader, ':')) {
      TRY(next(reader));
      TRY(expect(reader, DOT_ID, "a port"));
    }
    if (!is_at(reader, ',')) return STATUS_OK;
    TRY(next(reader));
    TRY(take_name(reader));
  }
}

static int compare_nodes(const void *first, const void *second) {
  uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
  return (a > b) - (a < b);
}

static void drop_repeats(Stack *stack, size_t start) {
  size_t count = stack->count;
  if (count - start < 2) return;
  qsort(stack->items + start, count - start, sizeof *stack->items, compare_nodes);
  stack->count = start + 1;
  for (size_t i = start + 1; i < count; i++) {
    if (stack->items[i] != stack->items[stack->count - 1])
      stack->items[stack->count++] = stack->items[i];
  }
}

static Status read_body(Reader *reader, Settings defaults);

static Status read_subgraph(Reader *reader, const Settings *defaults, bool is_target) {
  size_t start = reader->members.count;
  uint32_t known = reader->subgraphs.count, number = known;
  if (is_at(reader, DOT_SUBGRAPH)) {
    TRY(next(reader));
    if (is_at(reader, DOT_ID)) TRY(names_add(&reader->subgraphs, reader->tokens.id.bytes, &number));
    TRY(pass(reader, DOT_ID));
  }
  TRY(read_body(reader, *defaults));
  if (!is_target && !is_at_edge(reader)) return STATUS_OK;
  drop_repeats(&reader->members, start);
  if (number == known) return STATUS_OK;
  return FAIL_AT(reader->tokens.start.line,
                 "an edge joins the subgraph '%.60s', which is in several "
                 "parts; list its nodes in one",
                 names_at(&reader->subgraphs, number));
}

// An edge with a head at both ends, or at neither, goes both ways.
static Status add_edge(Reader *reader, uint32_t from, uint32_t to, const Settings *attributes) {
  bool directed = reader->directed, is_back = false;
  for (size_t i = 0; i < attributes->count; i++) {
    if (attributes->items[i].owner != EDGES) continue;
    const char *name = names_at(&reader->words, attributes->items[i].name);
    const char *value = names_at(&reader->words, attributes->items[i].value);
    if (strcmp(name, "dir") != 0 || !is_among(value, strlen(value), "forward back both none")) {
      TRY(draft_value(reader->draft, NEXT_EDGE, name, value, false));
      continue;
    }
    is_back = strcasecmp(value, "back") == 0;
    directed = is_back || strcasecmp(value, "forward") == 0;
  }
  TRY(interrupt_poll(reader->tokens.count++));
  return draft_edge(reader->draft, is_back ? to : from, is_back ? from : to, directed);
}

// Joins each node of one end to each of the next.
static Status add_edges(Reader *reader, size_t first_end, const Settings *attributes) {
  const uint32_t *nodes = reader->members.items, *bounds = reader->bounds.items;
  for (size_t end = first_end; end + 2 < reader->bounds.count; end++) {
    for (uint32_t from = bounds[end]; from < bounds[end + 1]; from++) {
      for (uint32_t to = bounds[end + 1]; to < bounds[end + 2]; to++)
        TRY(add_edge(reader, nodes[from], nodes[to], attributes));
    }
  }
  return STATUS_OK;
}

// Nodes or a subgraph, and any others that edges lead on to. A first name has been taken.
static Status read_chain(Reader *reader, const Settings *defaults, bool is_named) {
  size_t first_end = reader->bounds.count, start = reader->members.count, links = 0;
  for (;; links++) {
    TRY(push(&reader->bounds, reader->members.count));
    TRY(is_named ? read_nodes(reader, defaults) : read_subgraph(reader, defaults, links > 0));
    if (!is_at_edge(reader)) break;
    reader->draft->line = reader->tokens.start.line;
    TRY(reader->directed ? expect(reader, DOT_ARROW, "'->'") : expect(reader, DOT_LINE, "'--'"));
    is_named = is_at(reader, DOT_ID);
    if (is_named) TRY(take_name(reader));
  }
  TRY(push(&reader->bounds, reader->members.count));
  Settings own;
  own.count = links ? defaults->count : 0;
  memcpy(own.items, defaults->items, own.count * sizeof *own.items);
  TRY(read_attributes(reader, links ? EDGES : is_named ? NODES : GRAPHS, &own));
  TRY(add_edges(reader, first_end, &own));
  for (size_t i = start; !links && own.count && i < reader->members.count; i++)
    TRY(describe_node(reader, reader->members.items[i], &own));
  reader->bounds.count = first_end;
  if (reader->depth == 1) reader->members.count = start;
  return STATUS_OK;
}

static Status read_statement(Reader *reader, Settings *defaults) {
  if (is_at(reader, DOT_NODE) || is_at(reader, DOT_EDGE) || is_at(reader, DOT_GRAPH)) {
    Owner owner = is_at(reader, DOT_NODE) ? NODES : is_at(reader, DOT_EDGE) ? EDGES : GRAPHS;
    TRY(next(reader));
    return is_at(reader, '[') ? read_attributes(reader, owner, defaults)
                              : dot_refuse(&reader->tokens, "'['");
  }
  if (is_at(reader, DOT_SUBGRAPH) || is_at(reader, '{')) return read_chain(reader, defaults, false);
  TRY(take_name(reader));
  if (!is_at(reader, '=')) return read_chain(reader, defaults, true);
  TRY(next(reader));
  return expect(reader, DOT_ID, "a value");
}

// Defaults set within braces end with them.
static Status read_body(Reader *reader, Settings defaults) {
  if (++reader->depth > MAX_NESTING)
    return FAIL_AT(reader->tokens.start.line, "subgraphs are nested over %d deep", MAX_NESTING);
  TRY(expect(reader, '{', reader->depth > 1 ? "a node or a subgraph" : "'{'"));
  while (!is_at(reader, '}')) {
    TRY(read_statement(reader, &defaults));
    TRY(pass(reader, ';'));
  }
  reader->depth--;
  return next(reader);
}

static bool starts_graph(const Reader *reader) {
  return is_at(reader, DOT_STRICT) || is_at(reader, DOT_GRAPH) || is_at(reader, DOT_DIGRAPH);
}

Status dot_parse(const Text *text, GraphDraft *draft) {
  SCOPED_BY(reader_release) Reader reader = {.tokens.next = {text->bytes, 1}, .draft = draft};
  draft->labels_are_shown = true;  // and are often a whole table of fields
  TRY(next(&reader));
  if (is_at(&reader, DOT_END)) return FAIL(STATUS_INVALID, "it holds no graph");
  TRY(pass(&reader, DOT_STRICT));
  reader.directed = is_at(&reader, DOT_DIGRAPH);
  TRY(expect(&reader, reader.directed ? DOT_DIGRAPH : DOT_GRAPH, "'graph' or 'digraph'"));
  TRY(pass(&reader, DOT_ID));
  TRY(read_body(&reader, (Settings){0}));
  if (is_at(&reader, DOT_END) || starts_graph(&reader)) return STATUS_OK;
  return dot_refuse(&reader.tokens, "another graph or the end of the file");
}
