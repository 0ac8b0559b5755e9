// Reading JSON: the nodes and links of NetworkX, D3, Graphology and Cytoscape, or a list of edges.
#include <string.h>

#include "core/interrupt.h"
#include "core/json.h"
#include "format/formats.h"
#include "format/number.h"
#include "format/tidy.h"

typedef struct {
  GraphDraft *draft;
  json_t *nodes, *edges;  // `nodes` is NULL in a list of edges
  Said directed;
  const char *id_key, *end_keys[2];
} Reader;

// Python writes NaN and Infinity, which JSON lacks. A dictionary has its own words and quotes too.
static Status respell(const char *at, bool is_dictionary, Text *text) {
  static const char *const words[][2] = {
      {"NaN", "null"},    {"nan", "null"},         {"None", "null"},         {"True", "true"},
      {"False", "false"}, {"Infinity", "\"Inf\""}, {"-Infinity", "\"-Inf\""}};
  for (char quote = 0; *at;) {
    size_t length = quote && *at == '\\' && at[1] ? 2 : 1;
    bool is_quote = quote ? *at == quote : *at == '"' || (is_dictionary && *at == '\'');
    const char *spelling = is_quote ? "\"" : NULL;
    if (is_quote) quote = quote ? '\0' : *at;
    for (size_t i = 0; !quote && *at >= '-' && i < COUNT_OF(words); i++) {
      if (*at == *words[i][0] && strncmp(at, words[i][0], strlen(words[i][0])) == 0)
        spelling = words[i][1], length = strlen(words[i][0]);
    }
    if (spelling) {
      text_add(text, spelling);
    } else {
      text_add_bytes(text, at, length);
    }
    at += length;
  }
  return text->status;
}

static Status load(const GraphDraft *draft, const char *text, bool is_dictionary, json_t **root) {
  SCOPED_TEXT plain = {0};
  json_error_t error;
  TRY(respell(text, is_dictionary, &plain));
  json_was_refused = false;
  *root = json_loadb(plain.bytes, plain.size, JSON_REJECT_DUPLICATES, &error);
  if (json_was_refused) return STATUS_NO_MEMORY;
  if (*root) return STATUS_OK;
  if (is_dictionary) return FAIL_AT(draft->line, "cannot read the values in %.60s", text);
  bool is_cut = json_error_code(&error) == json_error_premature_end_of_input;
  return FAIL_AT(error.line, "%s", is_cut ? "the file is cut short" : error.text);
}

static int add_bytes(const char *bytes, size_t size, void *text) {
  text_add_bytes(text, bytes, size);
  return 0;
}

// Leaves a value's text in the draft's room. A list, such as a grid's node, goes by its JSON.
static Status spell(Reader *reader, const json_t *json) {
  Text *value = &reader->draft->room;
  TRY(text_set(value, "", 0));
  if (json_is_string(json)) {
    text_add(value, json_string_value(json));
  } else if (json_is_real(json)) {
    text_add_number(value, json_real_value(json), false);
  } else if (json_is_integer(json)) {
    text_add_integer(value, json_integer_value(json));
  } else if (json && !json_is_null(json) &&
             json_dump_callback(json, add_bytes, value, JSON_COMPACT | JSON_ENCODE_ANY)) {
    return STATUS_NO_MEMORY;
  }
  return value->status;
}

// Cytoscape keeps the members of a node or an edge in "data".
static json_t *member(const json_t *item, const char *key) {
  json_t *own = json_object_get(item, key);
  return own ? own : json_object_get(json_object_get(item, "data"), key);
}

static json_t *end_of(const Reader *reader, size_t edge, size_t end) {
  json_t *item = json_array_get(reader->edges, edge);
  return json_is_array(item) ? json_array_get(item, end) : member(item, reader->end_keys[end]);
}

static Status spell_id(Reader *reader, const json_t *json, const char **id) {
  TRY(spell(reader, json));
  if (json_is_real(json)) TRY(tidy_name(&reader->draft->room, '.'));
  *id = reader->draft->room.bytes;
  if (json_is_string(json) || (**id && !json_is_object(json))) return STATUS_OK;
  return FAIL_IN(reader->draft, reader->draft->line,
                 "an id, a source or a target is missing: each must be text, a number or a list");
}

static bool is_key(const char *key, const char *wanted) { return wanted && !strcmp(key, wanted); }

static Status describe(Reader *reader, uint32_t owner, json_t *item) {
  const char *key;
  json_t *value;
  json_object_foreach(item, key, value) {
    bool is_group = json_is_object(value) && is_one_of(key, "data attributes position");
    bool is_id = owner != NEXT_EDGE
                     ? is_key(key, reader->id_key)
                     : is_key(key, reader->end_keys[0]) || is_key(key, reader->end_keys[1]);
    if (is_group) TRY(describe(reader, owner, value));
    if (is_group || is_id || !draft_wants(reader->draft, owner, key)) continue;
    TRY(spell(reader, value));
    TRY(draft_value(reader->draft, owner, key, reader->draft->room.bytes, json_is_string(value)));
  }
  return STATUS_OK;
}

Status read_dictionary(GraphDraft *draft, const char *dictionary) {
  json_auto_t *root = NULL;
  TRY(load(draft, dictionary, true, &root));
  return describe(&(Reader){.draft = draft}, NEXT_EDGE, root);
}

// A node goes by its id or key, or by its name if links give text; or else by its place, from 0.
static Status read_nodes(Reader *reader) {
  GraphDraft *draft = reader->draft;
  json_t *first = json_array_get(reader->nodes, 0);
  if (member(first, "name") && json_is_string(end_of(reader, 0, 0))) reader->id_key = "name";
  if (member(first, "key")) reader->id_key = "key";
  if (member(first, "id")) reader->id_key = "id";
  draft->unit = "node";
  for (uint32_t node = 0; node < json_array_size(reader->nodes); node++) {
    json_t *item = json_array_get(reader->nodes, node), *name = member(item, "name");
    char place[16];
    const char *id = place;
    snprintf(place, sizeof place, "%u", node);
    draft->line = node + 1;
    if (!reader->id_key && json_is_integer(name) && json_integer_value(name) != node)
      return FAIL_IN(draft, draft->line, "links may mean its name or its place; give it an \"id\"");
    json_t *given = json_is_object(item) ? member(item, reader->id_key) : item;
    if (given) TRY(spell_id(reader, given, &id));
    TRY(draft_new_node(draft, id));
    TRY(describe(reader, node, item));
  }
  return STATUS_OK;
}

// Ends count places if each is one, and none is an id.
static bool ends_count_places(Reader *reader) {
  const Names *ids = &reader->draft->ids;
  for (size_t i = 0; i < 2 * json_array_size(reader->edges); i++) {
    json_t *end = end_of(reader, i / 2, i % 2);
    if (!json_is_integer(end) || (uint64_t)json_integer_value(end) >= ids->count ||
        spell(reader, end) || names_find(ids, reader->draft->room.bytes) != NO_NODE)
      return false;
  }
  return true;
}

// An edge that is a list has its ends, and then a weight or other values.
static Status read_edge(Reader *reader, size_t number, bool by_place) {
  GraphDraft *draft = reader->draft;
  json_t *edge = json_array_get(reader->edges, number), *third = json_array_get(edge, 2);
  uint32_t ends[2];
  for (size_t end = 0; end < 2; end++) {
    const char *id;
    TRY(spell_id(reader, end_of(reader, number, end), &id));
    if (!reader->nodes) TRY(draft_node(draft, id, &ends[end]));
    ends[end] = by_place ? (uint32_t)json_integer_value(end_of(reader, number, end))
                         : names_find(&draft->ids, id);
    if (ends[end] == NO_NODE) return draft_join(draft, id, id, true);  // which says so
  }
  size_t size = json_array_size(edge);
  bool is_square = !reader->nodes && size == json_array_size(reader->edges) &&
                   !json_is_string(end_of(reader, number, 0));
  if (size > 3 || json_is_string(third) || is_square)
    return FAIL_IN(draft, draft->line, "this list may be a matrix's row, or more; save it as CSV");
  TRY(spell(reader, json_is_number(third) ? third : NULL));
  TRY(draft_value(draft, NEXT_EDGE, "weight", draft->room.bytes, false));
  TRY(describe(reader, NEXT_EDGE, third ? third : edge));
  if (reader->directed == UNSAID) TRY(draft_require_direction(draft, "\"directed\""));
  bool mutual = is_key("key", reader->id_key) && json_is_true(member(edge, "undirected"));
  return draft_edge(draft, ends[0], ends[1], reader->directed == SAID_YES && !mutual);
}

// Unless they are "source" and "target", the first edge's keys are read as an edge list's header.
static Status find_end_keys(Reader *reader) {
  const ReadOptions *options = &reader->draft->options;
  json_t *first = json_array_get(reader->edges, 0), *value;
  Field keys[MAX_ATTRIBUTES];
  Rows header = {.fields = keys, .next.at = ""};
  const char *key, **found = reader->end_keys;
  json_object_foreach(first, key, value) {
    if (header.count < MAX_ATTRIBUTES) keys[header.count++] = (Field){.text = key};
  }
  size_t ends[2];
  if (member(first, "source") && member(first, "target")) {
    found[0] = "source", found[1] = "target";
  } else if (headings_find_ends(&header, ends) == 1) {
    found[0] = keys[ends[0]].text, found[1] = keys[ends[1]].text;
  }
  if (options->ends[0].name) found[0] = options->ends[0].name;
  if (options->ends[1].name) found[1] = options->ends[1].name;
  if ((found[0] && found[1]) || !json_is_object(first)) return STATUS_OK;
  return FAIL(STATUS_INVALID, "give from = and to = the keys of an edge's source and target");
}

static Status find_lists(Reader *reader, json_t *root) {
  json_t *elements = json_object_get(root, "elements");
  json_t *graph = elements ? elements : root, *links = json_object_get(graph, "links");
  json_t *directed = json_object_get(root, "directed");
  const char *type = json_string_value(json_object_get(json_object_get(root, "options"), "type"));
  reader->nodes = json_object_get(graph, "nodes");
  reader->edges = json_is_array(root) ? root : json_object_get(graph, "edges");
  if (reader->edges && links && !json_equal(reader->edges, links))
    return FAIL(STATUS_INVALID, "its \"edges\" and its \"links\" differ; delete one");
  if (links) reader->edges = links;
  if (!json_is_array(reader->edges) || (reader->nodes && !json_is_array(reader->nodes))) {
    return FAIL(STATUS_INVALID,
                "this JSON lacks the lists \"nodes\" and \"edges\" (or \"links\") of "
                "NetworkX or Cytoscape; if dgca.save wrote it, use dgca.load");
  }
  if (elements || type || !reader->nodes)
    reader->directed = is_key("undirected", type) ? SAID_NO : SAID_YES;
  TRY(spell(reader, directed));
  if (is_one_of(reader->draft->room.bytes, "true 1")) reader->directed = SAID_YES;
  if (is_one_of(reader->draft->room.bytes, "false 0")) reader->directed = SAID_NO;
  return STATUS_OK;
}

Status node_link_parse(const Text *text, GraphDraft *draft) {
  Reader reader = {.draft = draft};
  json_auto_t *root = NULL;
  TRY(load(draft, text->bytes, false, &root));
  TRY(find_lists(&reader, root));
  TRY(find_end_keys(&reader));
  TRY(read_nodes(&reader));
  bool by_place = reader.nodes && ends_count_places(&reader);
  draft->unit = "edge";
  for (draft->line = 1; draft->line <= json_array_size(reader.edges); draft->line++) {
    TRY(interrupt_poll(draft->line));
    TRY(read_edge(&reader, draft->line - 1, by_place));
  }
  return reader.nodes ? STATUS_OK : draft_sort(draft);
}
