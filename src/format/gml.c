// Reading GML: keys with values, some of which are lists of more in brackets. igraph's reader
// refuses much that other programs write.
#include <string.h>

#include "core/interrupt.h"
#include "core/limits.h"
#include "format/escapes.h"
#include "format/formats.h"
#include "format/number.h"
#include "format/tidy.h"

// What the present node or edge has under one key. NetworkX writes a list by repeating the key.
typedef struct {
  size_t count;
  Text list;  // as JSON spells it, but for the last bracket
} Given;

typedef struct {
  Place place;
  GraphDraft *draft;
  Text key, value, ids[2];  // a node's id, or an edge's ends
  bool is_list, is_quoted;  // the latest value; a list has only been opened
  bool reads_edges;         // which wait for a second pass, as nodes may follow them
  bool directed, is_edge_directed;
  size_t depth, pairs, graphs;
  Names keys;
  Given given[2 * MAX_ATTRIBUTES];  // by key, of nodes and edges alike
} Reader;

static void reader_release(Reader *reader) {
  Text *texts[] = {&reader->key, &reader->value, &reader->ids[0], &reader->ids[1]};
  for (size_t i = 0; i < COUNT_OF(texts); i++) text_release(texts[i]);
  for (size_t i = 0; i < COUNT_OF(reader->given); i++) text_release(&reader->given[i].list);
  names_release(&reader->keys);
}

static char peek(Place *place) {
  for (;; place_advance(place)) {
    if (*place->at == '#') place->at += strcspn(place->at, "\r\n");
    if (!is_space(*place->at)) return *place->at;
  }
}

static Status read_word(Place *place, Text *word) {
  const char *start = place->at;
  place->at += strcspn(start, " \t\r\n[]\"#");
  return text_set(word, start, (size_t)(place->at - start));
}

// GML has no \", so a path may end in one. But many programs write it, and then it comes in a
// pair, or the line's next bare quote ends a word.
static const char *closing_quote(const char *start) {
  const char *first = strchr(start, '"'), *at = first;
  while (at && *at == '"' && at[-1] == '\\') at = strpbrk(at + 1, "\"\r\n");
  if (!at || *at != '"' || at == first) return first;
  return !is_space(at[-1]) || strchr(first + 1, '"') != at ? at : first;
}

static Status read_string(Place *place, Text *value) {
  const char *start = ++place->at, *end = closing_quote(start);
  if (!end) return FAIL_AT(place->line, "a quote is opened and never closed");
  while (place->at <= end) place_advance(place);
  TRY(text_set(value, start, (size_t)(end - start)));
  text_unescape(value, ESCAPE_LABEL);
  return STATUS_OK;
}

static Status read_value(Reader *reader) {
  Place *place = &reader->place;
  char first = peek(place);
  reader->is_list = first == '[';
  reader->is_quoted = first == '"';
  if (!first) return refuse_place(*place, "GML", "a value");
  if (first == ']') return FAIL_AT(place->line, "'%.60s' has no value", reader->key.bytes);
  if (reader->is_quoted) return read_string(place, &reader->value);
  if (!reader->is_list) return read_word(place, &reader->value);
  place->at++;
  if (++reader->depth <= MAX_NESTING) return STATUS_OK;
  return FAIL_AT(place->line, "lists are nested over %d deep", MAX_NESTING);
}

// Is given each key of a list, with its value. If that is a list, it may read it.
typedef Status Visitor(Reader *reader);

// Reads the rest of the present list. Without `visit` it passes over it.
static Status read_list(Reader *reader, Visitor *visit) {
  Place *place = &reader->place;
  size_t depth = reader->depth;
  for (char first; (first = peek(place)) != (depth ? ']' : '\0');) {
    TRY(interrupt_poll(reader->pairs++));
    if (!is_letter(first) && first != '_') return refuse_place(*place, "GML", "a key");
    TRY(read_word(place, &reader->key));
    TRY(read_value(reader));
    if (visit) TRY(visit(reader));
    if (reader->depth > depth) TRY(read_list(reader, NULL));
  }
  if (depth) reader->depth--, place->at++;
  return STATUS_OK;
}

static bool key_is(const Reader *reader, const char *key) {
  return strcmp(reader->key.bytes, key) == 0;
}

// Without quotes, +1, 01 and 1.0 are all 1. Gephi's ids may be any text.
static Status keep_id(Reader *reader, Text *kept) {
  long long number;
  Text *id = &reader->value;
  if (kept->size) return FAIL_AT(reader->place.line, "'%s' is given twice", reader->key.bytes);
  if (!reader->is_quoted) TRY(tidy_name(id, '.'));
  if (reader->is_quoted || !integer_parse(id->bytes, &number))
    return text_set(kept, id->bytes, id->size);
  text_add_integer(kept, number);
  return kept->status;
}

static Status get_direction(const Reader *reader, bool *directed) {
  const Text *value = &reader->value;
  *directed = is_one_of(value->bytes, "1 true");
  if (*directed || is_one_of(value->bytes, "0 false")) return STATUS_OK;
  return FAIL_AT(reader->place.line, "directed is '%.60s', not 0 or 1", value->bytes);
}

static Status gather_value(Reader *reader, uint32_t owner) {
  uint32_t key;
  if (!draft_wants(reader->draft, owner, reader->key.bytes)) return STATUS_OK;
  TRY(names_add(&reader->keys, reader->key.bytes, &key));
  if (key == COUNT_OF(reader->given)) return refuse_attributes();
  Given *given = &reader->given[key];
  if (!given->count++) TRY(text_set(&given->list, "[", 1));
  if (strcmp(reader->value.bytes, "_networkx_list_start") == 0) return STATUS_OK;
  text_format(&given->list, reader->is_quoted ? "%s\"%s\"" : "%s%s",
              given->list.size > 1 ? "," : "", reader->value.bytes);
  return given->list.status;
}

static Status keep_values(Reader *reader, uint32_t owner) {
  for (uint32_t key = 0; key < reader->keys.count; key++) {
    Given *given = &reader->given[key];
    if (!given->count) continue;
    Text *list = &given->list;
    bool is_list = given->count > 1, is_quoted = list->bytes[1] == '"';
    if (is_list) text_add(list, "]");
    if (!is_list && is_quoted) list->bytes[list->size - 1] = '\0';
    TRY(list->status);
    const char *value = is_list ? list->bytes : list->bytes + 1 + is_quoted;
    TRY(draft_value(reader->draft, owner, names_at(&reader->keys, key), value,
                    is_list || is_quoted));
    given->count = 0;
  }
  return STATUS_OK;
}

static Status read_position_pair(Reader *reader) {
  const Text *key = &reader->key;
  if (reader->is_list || !is_one_of(key->bytes, "x y z")) return STATUS_OK;
  return draft_value(reader->draft, reader->draft->ids.count, key->bytes, reader->value.bytes,
                     reader->is_quoted);
}

static Status read_node_pair(Reader *reader) {
  if (reader->is_list)
    return key_is(reader, "graphics") ? read_list(reader, read_position_pair) : STATUS_OK;
  if (key_is(reader, "id")) return keep_id(reader, reader->ids);
  return gather_value(reader, reader->draft->ids.count);
}

// Gephi says of each edge of a mixed graph whether it is directed.
static Status read_edge_pair(Reader *reader) {
  if (reader->is_list) return STATUS_OK;
  if (key_is(reader, "source")) return keep_id(reader, &reader->ids[0]);
  if (key_is(reader, "target")) return keep_id(reader, &reader->ids[1]);
  if (key_is(reader, "directed")) return get_direction(reader, &reader->is_edge_directed);
  return gather_value(reader, NEXT_EDGE);
}

static Status read_graph_pair(Reader *reader) {
  GraphDraft *draft = reader->draft;
  Text *ids = reader->ids;
  if (!reader->is_list)
    return key_is(reader, "directed") ? get_direction(reader, &reader->directed) : STATUS_OK;
  if (!key_is(reader, reader->reads_edges ? "edge" : "node")) return STATUS_OK;
  draft->line = reader->place.line;
  reader->is_edge_directed = reader->directed;
  for (int end = 0; end < 2; end++) TRY(text_set(&ids[end], "", 0));
  TRY(read_list(reader, reader->reads_edges ? read_edge_pair : read_node_pair));
  TRY(keep_values(reader, reader->reads_edges ? NEXT_EDGE : draft->ids.count));
  if (reader->reads_edges)
    return draft_join(draft, ids[0].bytes, ids[1].bytes, reader->is_edge_directed);
  if (!ids->size) text_format(ids, "n%u", draft->ids.count);  // it has no edges
  TRY(ids->status);
  return draft_new_node(draft, ids->bytes);
}

static Status read_file_pair(Reader *reader) {
  if (!reader->is_list || !key_is(reader, "graph") || reader->graphs++) return STATUS_OK;
  Place start = reader->place;
  TRY(read_list(reader, read_graph_pair));
  reader->place = start, reader->depth = 1, reader->reads_edges = true;
  return read_list(reader, read_graph_pair);
}

Status gml_parse(const Text *text, GraphDraft *draft) {
  SCOPED_BY(reader_release) Reader reader = {.place = {text->bytes, 1}, .draft = draft};
  TRY(read_list(&reader, read_file_pair));
  return reader.graphs ? STATUS_OK : FAIL(STATUS_INVALID, "it holds no graph");
}
