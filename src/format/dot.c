// Reading DOT, by the grammar in Graphviz's manual.
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "core/interrupt.h"
#include "core/limits.h"
#include "format/escapes.h"
#include "format/formats.h"

// A token is one of these, or a mark such as '{'.
enum { END, ID = 256, ARROW, LINE, STRICT, GRAPH, DIGRAPH, SUBGRAPH, NODE, EDGE };

// Attributes, as numbers among the reader's `words`.
typedef struct {
  struct {
    uint32_t name, value;
    int owner;  // NODE, EDGE or GRAPH
  } items[MAX_ATTRIBUTES];
  size_t count;
} Settings;

typedef struct {
  uint32_t *items;
  size_t count, capacity;
} Stack;

typedef struct {
  GraphDraft *draft;
  Place start, place;  // of the present token, and after it
  int kind;
  Text id;  // without its quotes
  bool directed;
  size_t depth, turns;
  Stack members;  // the nodes of the subgraphs and the statements that are open
  Stack bounds;   // where each end of those statements starts among the members
  Names words, subgraphs;
  Text name;
} Reader;

static void reader_release(Reader *reader) {
  text_release(&reader->id);
  memory_free(reader->members.items);
  memory_free(reader->bounds.items);
  names_release(&reader->words);
  names_release(&reader->subgraphs);
  text_release(&reader->name);
}

// Tokens.

static Status refuse_open(size_t line) {
  return FAIL_AT(line, "a quote or a comment is never closed");
}

static Status skip_blanks(Place *place) {
  for (;;) {
    while (is_space(*place->at)) place_advance(place);
    const char *at = place->at;
    if (*at == '#' || (*at == '/' && at[1] == '/')) {
      place->at += strcspn(at, "\r\n");
    } else if (*at == '/' && at[1] == '*') {
      size_t line = place->line;
      for (place->at += 2; strncmp(place->at, "*/", 2) != 0; place_advance(place)) {
        if (!*place->at) return refuse_open(line);
      }
      place->at += 2;
    } else {
      return STATUS_OK;
    }
  }
}

// A backslash hides a quote or a line's end, and otherwise stays.
static Status add_quoted(Place *place, Text *id) {
  size_t line = place->line;
  const char *start = ++place->at;
  while (*place->at != '"') {
    const char *at = place->at;
    if (!*at) return refuse_open(line);
    place_advance(place);
    if (*at != '\\' || !at[1]) continue;
    if (at[1] == '\r' && at[2] == '\n') place->at++;
    char hidden = *place->at;
    place_advance(place);
    if (hidden != '"' && hidden != '\n') continue;
    text_add_bytes(id, start, (size_t)(at - start));
    start = place->at - (hidden == '"');
  }
  text_add_bytes(id, start, (size_t)(place->at++ - start));
  return id->status;
}

static Status add_html(Place *place, Text *id) {
  Place start = {++place->at, place->line};
  for (size_t depth = 1; depth; place_advance(place)) {
    if (!*place->at) return refuse_open(start.line);
    depth = depth + (*place->at == '<') - (*place->at == '>');
  }
  text_add_bytes(id, start.at, (size_t)(place->at - 1 - start.at));
  return id->status;
}

static bool opens_string(char c) { return c == '"' || c == '<'; }

// "a" + "b" is one.
static Status read_strings(Reader *reader) {
  Place *place = &reader->place;
  for (reader->id.size = 0;;) {
    if (!opens_string(*place->at)) return FAIL_AT(place->line, "'+' must join two strings");
    TRY(*place->at == '"' ? add_quoted(place, &reader->id) : add_html(place, &reader->id));
    TRY(skip_blanks(place));
    if (*place->at != '+') return STATUS_OK;
    place->at++;
    TRY(skip_blanks(place));
  }
}

static bool is_in_word(char c) { return is_letter(c) || is_digit(c) || c == '_' || c & 0x80; }

// Graphviz would read `a -> 2b` as `a -> 2; b`, with a warning.
static Status read_numeral(Reader *reader) {
  const char *start = reader->place.at, *at = start + (*start == '-');
  size_t digits = 0;
  for (bool has_point = false; is_digit(*at) || (*at == '.' && !has_point); at++) {
    has_point |= *at == '.';
    digits += *at != '.';
  }
  reader->place.at = at;
  if (!digits || is_in_word(*at) || *at == '.')
    return refuse_place(reader->start, "DOT", "a number, or a name in quotes,");
  return text_set(&reader->id, start, (size_t)(at - start));
}

static Status read_word(Reader *reader) {
  static const char *const keywords[] = {"strict", "graph", "digraph", "subgraph", "node", "edge"};
  const char *start = reader->place.at;
  while (is_in_word(*reader->place.at)) reader->place.at++;
  TRY(text_set(&reader->id, start, (size_t)(reader->place.at - start)));
  for (size_t i = 0; i < COUNT_OF(keywords); i++) {
    if ((*start | 32) == *keywords[i] && !strcasecmp(reader->id.bytes, keywords[i]))
      reader->kind = STRICT + (int)i;
  }
  return STATUS_OK;
}

static Status next(Reader *reader) {
  TRY(interrupt_poll(reader->turns++));
  TRY(skip_blanks(&reader->place));
  reader->start = reader->place;
  reader->kind = ID;
  const char *at = reader->place.at;
  if (opens_string(*at)) return read_strings(reader);
  if (*at == '-' && (at[1] == '>' || at[1] == '-')) {
    reader->kind = at[1] == '>' ? ARROW : LINE;
    reader->place.at += 2;
    return STATUS_OK;
  }
  if (is_digit(*at) || *at == '-' || *at == '.') return read_numeral(reader);
  if (is_in_word(*at)) return read_word(reader);
  reader->kind = (unsigned char)*at;
  reader->place.at += *at != '\0';
  return STATUS_OK;
}

// Statements.

static Status push(Stack *stack, size_t item) {
  TRY(RESERVE(stack->items, stack->capacity, stack->count + 1));
  stack->items[stack->count++] = (uint32_t)item;
  return STATUS_OK;
}

static bool is_at(const Reader *reader, int kind) { return reader->kind == kind; }
static bool is_at_edge(const Reader *reader) { return is_at(reader, ARROW) || is_at(reader, LINE); }
static Status pass(Reader *reader, int kind) {
  return is_at(reader, kind) ? next(reader) : STATUS_OK;
}

static Status expect(Reader *reader, int kind, const char *needed) {
  return is_at(reader, kind) ? next(reader) : refuse_place(reader->start, "DOT", needed);
}

static Status take_name(Reader *reader) {
  const Text *id = &reader->id;
  if (is_at(reader, ID)) TRY(text_set(&reader->name, id->bytes, id->size));
  return expect(reader, ID, "a name");
}

// Keeps the present token as the value of the latest name.
static Status keep_attribute(Reader *reader, int owner, Settings *attributes) {
  Text *value = &reader->id;
  size_t i = 0;
  uint32_t name;
  TRY(names_add(&reader->words, reader->name.bytes, &name));
  while (i < attributes->count &&
         (attributes->items[i].owner != owner || attributes->items[i].name != name))
    i++;
  if (i == MAX_ATTRIBUTES) return refuse_attributes();
  attributes->count += i == attributes->count;
  attributes->items[i].owner = owner, attributes->items[i].name = name;
  if (strcmp(value->bytes, "\\N") == 0) text_drop(value, 2);
  text_unescape(value, ESCAPE_MARKUP);
  return names_add(&reader->words, value->bytes, &attributes->items[i].value);
}

static Status read_attributes(Reader *reader, int owner, Settings *attributes) {
  while (is_at(reader, '[')) {
    TRY(next(reader));
    while (!is_at(reader, ']')) {
      TRY(take_name(reader));
      TRY(expect(reader, '=', "'='"));
      if (is_at(reader, ID)) TRY(keep_attribute(reader, owner, attributes));
      TRY(expect(reader, ID, "a value"));
      TRY(pass(reader, is_at(reader, ';') ? ';' : ','));
    }
    TRY(next(reader));
  }
  return STATUS_OK;
}

static Status describe_node(Reader *reader, uint32_t node, const Settings *attributes) {
  for (size_t i = 0; i < attributes->count; i++) {
    if (attributes->items[i].owner != NODE) continue;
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
      TRY(expect(reader, ID, "a port"));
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
  if (is_at(reader, SUBGRAPH)) {
    TRY(next(reader));
    if (is_at(reader, ID)) TRY(names_add(&reader->subgraphs, reader->id.bytes, &number));
    TRY(pass(reader, ID));
  }
  TRY(read_body(reader, *defaults));
  if (!is_target && !is_at_edge(reader)) return STATUS_OK;
  drop_repeats(&reader->members, start);
  if (number == known) return STATUS_OK;
  return FAIL_AT(reader->start.line,
                 "an edge joins the subgraph '%.60s', which is in several "
                 "parts; list its nodes in one",
                 names_at(&reader->subgraphs, number));
}

// An edge with a head at both ends, or at neither, goes both ways.
static Status add_edge(Reader *reader, uint32_t from, uint32_t to, const Settings *attributes) {
  bool directed = reader->directed, is_back = false;
  for (size_t i = 0; i < attributes->count; i++) {
    if (attributes->items[i].owner != EDGE) continue;
    const char *name = names_at(&reader->words, attributes->items[i].name);
    const char *value = names_at(&reader->words, attributes->items[i].value);
    if (strcmp(name, "dir") != 0 || !is_one_of(value, "forward back both none")) {
      TRY(draft_value(reader->draft, NEXT_EDGE, name, value, false));
      continue;
    }
    is_back = strcasecmp(value, "back") == 0;
    directed = is_back || strcasecmp(value, "forward") == 0;
  }
  TRY(interrupt_poll(reader->turns++));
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
    reader->draft->line = reader->start.line;
    TRY(reader->directed ? expect(reader, ARROW, "'->'") : expect(reader, LINE, "'--'"));
    is_named = is_at(reader, ID);
    if (is_named) TRY(take_name(reader));
  }
  TRY(push(&reader->bounds, reader->members.count));
  Settings own;
  own.count = links ? defaults->count : 0;
  memcpy(own.items, defaults->items, own.count * sizeof *own.items);
  int owner = is_named ? NODE : GRAPH;
  TRY(read_attributes(reader, links ? EDGE : owner, &own));
  TRY(add_edges(reader, first_end, &own));
  for (size_t i = start; !links && own.count && i < reader->members.count; i++)
    TRY(describe_node(reader, reader->members.items[i], &own));
  reader->bounds.count = first_end;
  if (reader->depth == 1) reader->members.count = start;
  return STATUS_OK;
}

static Status read_statement(Reader *reader, Settings *defaults) {
  if (is_at(reader, NODE) || is_at(reader, EDGE) || is_at(reader, GRAPH)) {
    int owner = reader->kind;
    TRY(next(reader));
    return is_at(reader, '[') ? read_attributes(reader, owner, defaults)
                              : refuse_place(reader->start, "DOT", "'['");
  }
  if (is_at(reader, SUBGRAPH) || is_at(reader, '{')) return read_chain(reader, defaults, false);
  TRY(take_name(reader));
  if (!is_at(reader, '=')) return read_chain(reader, defaults, true);
  TRY(next(reader));
  return expect(reader, ID, "a value");
}

// Defaults set within braces end with them.
static Status read_body(Reader *reader, Settings defaults) {
  if (++reader->depth > MAX_NESTING)
    return FAIL_AT(reader->start.line, "subgraphs are nested over %d deep", MAX_NESTING);
  TRY(expect(reader, '{', reader->depth > 1 ? "a node or a subgraph" : "'{'"));
  while (!is_at(reader, '}')) {
    TRY(read_statement(reader, &defaults));
    TRY(pass(reader, ';'));
  }
  reader->depth--;
  return next(reader);
}

static bool starts_graph(const Reader *reader) {
  return is_at(reader, STRICT) || is_at(reader, GRAPH) || is_at(reader, DIGRAPH);
}

Status dot_parse(const Text *text, GraphDraft *draft) {
  SCOPED_BY(reader_release) Reader reader = {.place = {text->bytes, 1}, .draft = draft};
  draft->labels_are_shown = true;  // and are often a whole table of fields
  TRY(next(&reader));
  if (is_at(&reader, END)) return FAIL(STATUS_INVALID, "it holds no graph");
  TRY(pass(&reader, STRICT));
  reader.directed = is_at(&reader, DIGRAPH);
  TRY(expect(&reader, reader.directed ? DIGRAPH : GRAPH, "'graph' or 'digraph'"));
  TRY(pass(&reader, ID));
  TRY(read_body(&reader, (Settings){0}));
  if (is_at(&reader, END) || starts_graph(&reader)) return STATUS_OK;
  return refuse_place(reader.start, "DOT", "another graph or the end of the file");
}
