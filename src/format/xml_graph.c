// Reading GraphML and GEXF, which say the same things in different words.
#include <string.h>

#include "format/formats.h"
#include "format/xml.h"

typedef struct {
  const char *root, *key_name, *key_type, *data_key, *graph_direction, *edge_direction;
  bool is_gexf;  // then values are attributes of elements, not their content
} Vocabulary;

typedef struct {
  const Vocabulary *words;
  GraphDraft *draft;
  xmlNode *keys[2][MAX_ATTRIBUTES];  // copies of those that are wanted, for nodes and for edges
  size_t key_counts[2], graphs, edges;
  bool is_second_pass;  // for the edges from the first that came before its nodes
} Reader;

static void reader_release(Reader *reader) {
  for (size_t i = 0; i < 2 * (size_t)MAX_ATTRIBUTES; i++) xmlFreeNode(reader->keys[i % 2][i / 2]);
}

static const char *key_name(const Reader *reader, const xmlNode *key) {
  return xml_get(key, *xml_get(key, reader->words->key_name) ? reader->words->key_name : "id");
}

static Status read_key(Reader *reader, xmlNode *key) {
  const char *owner = reader->words->is_gexf ? xml_get(key->parent, "class") : xml_get(key, "for");
  for (int of_edges = 0; of_edges < 2; of_edges++) {
    if (*owner && !is_one_of(owner, of_edges ? "edge all" : "node all")) continue;
    if (!draft_wants(reader->draft, of_edges ? NEXT_EDGE : 0, key_name(reader, key))) continue;
    if (reader->key_counts[of_edges] == MAX_ATTRIBUTES) return refuse_attributes();
    xmlNode *copy = reader->keys[of_edges][reader->key_counts[of_edges]++] = xmlCopyNode(key, 1);
    if (!copy) return FAIL(STATUS_NO_MEMORY, "not enough memory");
  }
  return STATUS_OK;
}

// `holder` is a key's default, or what an element has for that key.
static Status keep(Reader *reader, uint32_t owner, const xmlNode *key, const xmlNode *holder) {
  Text *text = &reader->draft->room;
  bool is_text = strcmp(xml_get(key, reader->words->key_type), "string") == 0;
  TRY(xml_content(holder, text));
  while (!is_text && text->size && is_space(text->bytes[text->size - 1]))
    text->bytes[--text->size] = '\0';
  const char *value = xml_is(holder, "attvalue") ? xml_get(holder, "value") : text->bytes;
  if (!is_text) value += strspn(value, " \t\r\n");
  return draft_value(reader->draft, owner, key_name(reader, key), value, is_text);
}

static Status keep_inline(Reader *reader, uint32_t owner, const xmlNode *element,
                          const char *name) {
  bool is_text = is_one_of(name, "label kind");
  return draft_value(reader->draft, owner, name, xml_get(element, name), is_text);
}

// Looks through what a node or an edge holds, down to yEd's labels and geometry.
static Status read_values(Reader *reader, uint32_t owner, xmlNode *element) {
  bool of_edges = owner == NEXT_EDGE;
  for (xmlNode *child = xmlFirstElementChild(element); child;
       child = xmlNextElementSibling(child)) {
    if (xml_is(child, "graph nodes edges port")) continue;
    if (xml_is(child, "NodeLabel")) {
      TRY(xml_content(child, &reader->draft->room));
      TRY(draft_value(reader->draft, owner, "label", reader->draft->room.bytes, true));
    }
    for (size_t axis = 0; axis < 3 && xml_is(child, "position Geometry"); axis++)
      TRY(keep_inline(reader, owner, child, axis_name(axis)));
    TRY(read_values(reader, owner, child));
    if (!xml_is(child, "data attvalue") || xmlFirstElementChild(child)) continue;
    const char *id = xml_get(child, reader->words->data_key);
    for (size_t i = 0; i < reader->key_counts[of_edges]; i++) {
      const xmlNode *key = reader->keys[of_edges][i];
      if (strcmp(xml_get(key, "id"), id) == 0) TRY(keep(reader, owner, key, child));
    }
  }
  return STATUS_OK;
}

static Status describe(Reader *reader, uint32_t owner, xmlNode *element) {
  bool of_edges = owner == NEXT_EDGE;
  for (size_t i = 0; i < reader->key_counts[of_edges]; i++) {
    const xmlNode *key = reader->keys[of_edges][i];
    for (const xmlNode *child = key->children; child; child = child->next) {
      if (xml_is(child, "default")) TRY(keep(reader, owner, key, child));
    }
  }
  static const char *const names[] = {"label", "kind", "weight"};
  for (size_t i = 0; reader->words->is_gexf && i < COUNT_OF(names); i++)
    TRY(keep_inline(reader, owner, element, names[i]));
  return read_values(reader, owner, element);
}

// An edge says whether it is directed, or else the nearest graph around it that says.
static Status read_edge(Reader *reader, xmlNode *edge) {
  GraphDraft *draft = reader->draft;
  const char *name = reader->words->edge_direction, *said = xml_get(edge, name);
  for (xmlNode *graph = edge->parent; !*said && graph->parent; graph = graph->parent)
    said = xml_get(graph, name = reader->words->graph_direction);
  bool directed = is_one_of(said, "directed true 1");
  if (!*said && !reader->words->is_gexf) TRY(draft_require_direction(draft, name));
  if (*said && !directed && !is_one_of(said, "undirected mutual false 0"))
    return FAIL_AT(draft->line, "%s is '%.60s', which does not say whether edges are directed",
                   name, said);
  TRY(describe(reader, NEXT_EDGE, edge));
  return draft_join(draft, xml_get(edge, "source"), xml_get(edge, "target"), directed);
}

static bool is_known(const Reader *reader, const xmlNode *edge, const char *end) {
  return reader->is_second_pass || names_find(&reader->draft->ids, xml_get(edge, end)) != NO_NODE;
}

static Status visit(void *context, xmlNode *element, size_t line, bool *enters) {
  Reader *reader = context;
  const char *name = (const char *)element->name;
  reader->draft->line = line;
  *enters = xml_is(element, "graphml gexf graph attributes nodes edges node edge");
  if (xml_is(element, "graph") && xml_is(element->parent, reader->words->root))
    *enters = !reader->graphs++;
  if (xml_is(element, "hyperedge locator")) return FAIL_AT(line, "<%s> is not supported", name);
  if (xml_is(element, "node edge") && !xml_is(element->parent, "graph nodes edges"))
    return FAIL_AT(line, "<%s> must be directly inside a <graph>", name);
  if (xml_is(element, "edge") && reader->edges++ == reader->draft->link_count &&
      is_known(reader, element, "source") && is_known(reader, element, "target"))
    return read_edge(reader, element);
  if (reader->is_second_pass) return STATUS_OK;
  if (xml_is(element, "key attribute")) return read_key(reader, element);
  if (!xml_is(element, "node")) return STATUS_OK;
  uint32_t node;
  if (!*xml_get(element, "id")) return FAIL_AT(line, "<node> has no id");
  TRY(draft_node(reader->draft, xml_get(element, "id"), &node));
  return describe(reader, node, element);
}

static Status parse(const Text *text, GraphDraft *draft, Vocabulary words) {
  SCOPED_BY(reader_release) Reader reader = {.words = &words, .draft = draft};
  draft->weighs_one = words.is_gexf;
  TRY(xml_visit(text, words.root, "key attribute node edge", visit, &reader));
  if (!reader.graphs) return FAIL(STATUS_INVALID, "it has no <graph>");
  reader.is_second_pass = reader.edges > draft->link_count;
  reader.edges = reader.graphs = 0;
  return reader.is_second_pass ? xml_visit(text, words.root, "edge", visit, &reader) : STATUS_OK;
}

Status graphml_parse(const Text *text, GraphDraft *draft) {
  return parse(
      text, draft,
      (Vocabulary){"graphml", "attr.name", "attr.type", "key", "edgedefault", "directed", false});
}

Status gexf_parse(const Text *text, GraphDraft *draft) {
  return parse(text, draft,
               (Vocabulary){"gexf", "title", "type", "for", "defaultedgetype", "type", true});
}
