#include "format/draft.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "core/interrupt.h"
#include "core/limits.h"
#include "format/number.h"

void draft_release(void *object) {
  GraphDraft *draft = object;
  for (size_t i = 0; i < draft->options.filter_count; i++)
    names_release(&draft->options.filters[i].values);
  table_release(&draft->table);
  text_release(&draft->room);
  names_release(&draft->ids);
  names_release(&draft->columns);
  memory_free(draft->links);
  values_release(&draft->node_values);
  values_release(&draft->link_values);
  values_release(&draft->edge_values);
}

Status draft_new_node(GraphDraft *draft, const char *id) {
  uint32_t expected = draft->ids.count, node = 0;
  TRY(draft_node(draft, id, &node));
  if (node == expected) return STATUS_OK;
  return FAIL_IN(draft, draft->line, "two nodes have the id '%.60s'", id);
}

Status draft_require_direction(const GraphDraft *draft, const char *missing) {
  if (draft->options.directed != UNSAID) return STATUS_OK;
  return FAIL_IN(draft, draft->line,
                 "the graph has no %s, so this edge may or may not be directed; give "
                 "directed = true or directed = false",
                 missing);
}

Status draft_edge(GraphDraft *draft, uint32_t from, uint32_t to, bool directed) {
  TRY(RESERVE(draft->links, draft->link_capacity, draft->link_count + 1));
  if (draft->options.directed != UNSAID) directed = draft->options.directed == SAID_YES;
  draft->links[draft->link_count++] =
      (GivenEdge){{from, to}, (uint32_t)draft->line, directed, false};
  return STATUS_OK;
}

Status draft_join(GraphDraft *draft, const char *from, const char *to, bool directed) {
  Edge edge = {names_find(&draft->ids, from), names_find(&draft->ids, to)};
  if (edge.from != NO_NODE && edge.to != NO_NODE)
    return draft_edge(draft, edge.from, edge.to, directed);
  if (!*from || !*to) return FAIL_IN(draft, draft->line, "an edge needs a source and a target");
  return FAIL_IN(draft, draft->line, "an edge joins '%.60s', but no node has that id",
                 edge.from == NO_NODE ? from : to);
}

static bool is_named(const char *attribute, const char *name) {
  return name && strcasecmp(attribute, name) == 0;
}

bool draft_wants(const GraphDraft *draft, uint32_t owner, const char *attribute) {
  const ReadOptions *options = &draft->options;
  if (options->keeps_values) return true;
  if (owner != NEXT_EDGE) {
    return is_one_of(attribute, "name label state") || is_named(attribute, options->names) ||
           is_named(attribute, options->states);
  }
  for (size_t i = 0; i < options->filter_count; i++) {
    if (is_named(attribute, options->filters[i].attribute.name)) return true;
  }
  return options->weighs && is_named(attribute, draft_weight(draft));
}

// Graphviz and NetworkX keep a position in one attribute, `pos`: "1,2!" or [1, 2].
Status draft_value(GraphDraft *draft, uint32_t owner, const char *attribute, const char *value,
                   bool is_text) {
  if (!draft_wants(draft, owner, attribute)) return STATUS_OK;
  if (owner == NEXT_EDGE)
    return values_set(&draft->link_values, draft->link_count, attribute, value, is_text);
  char x[40], y[40];
  if (strcmp(attribute, "pos") != 0 ||
      sscanf(value + strspn(value, "[("), "%39[^,], %39[^])!]", x, y) != 2 || !is_number(x, '.') ||
      !is_number(y, '.'))
    return values_set(&draft->node_values, owner, attribute, value, is_text);
  TRY(values_set(&draft->node_values, owner, "x", x, false));
  return values_set(&draft->node_values, owner, "y", y, false);
}

static int compare_ids(const void *first, const void *second) {
  const char *a = *(const char *const *)first, *b = *(const char *const *)second;
  long long x = strtoll(a, NULL, 10), y = strtoll(b, NULL, 10);
  return x != y ? (x > y) - (x < y) : (a > b) - (a < b);
}

Status draft_sort(GraphDraft *draft) {
  Names *ids = &draft->ids;
  GivenEdge *links = draft->links;
  SCOPED const char **order = NULL;
  SCOPED uint32_t *places = NULL;
  TRY(ALLOCATE(order, ids->count));
  for (uint32_t node = 0; node < ids->count; node++) {
    if (!integer_parse(order[node] = names_at(ids, node), &(long long){0})) return STATUS_OK;
  }
  qsort(order, ids->count, sizeof *order, compare_ids);
  TRY(ALLOCATE(places, ids->count));
  for (uint32_t i = 0; i < ids->count; i++) places[names_find(ids, order[i])] = i;
  for (uint32_t i = 0; i < ids->count; i++) ids->starts[i] = (size_t)(order[i] - ids->text.bytes);
  for (size_t i = 0; i < draft->link_count; i++)
    links[i].edge = (Edge){places[links[i].edge.from], places[links[i].edge.to]};
  return STATUS_OK;
}

static bool parse_state(const char *value, int *state) {
  char word[40], more;
  double number;
  if (sscanf(value, "%39s %c", word, &more) != 1 || !number_parse(word, '.', &number)) return false;
  *state = number >= 0 && number <= MAX_STATES ? (int)number : 0;
  return number == *state;
}

// Unless the caller says, states count from 1, or from 0 if any is 0.
static Status list_states(GraphDraft *draft, uint8_t **states) {
  const char *given = draft->options.states;
  uint32_t list = values_find(&draft->node_values, given ? given : "state");
  TRY(ALLOCATE_ZEROED(*states, draft->ids.count));
  if (list == NO_LIST) return STATUS_OK;
  bool is_said = draft->options.first_state >= 0;
  int first = draft->options.first_state != 0, state = 0;
  for (uint32_t node = 0; !is_said && node < draft->ids.count; node++) {
    if (parse_state(values_get(&draft->node_values, list, node), &state) && !state) first = 0;
  }
  for (uint32_t node = 0; node < draft->ids.count; node++) {
    const char *value = values_get(&draft->node_values, list, node);
    if (!*value) continue;
    if (parse_state(value, &state) && state >= first && state - first < MAX_STATES) {
      (*states)[node] = (uint8_t)(state - first);
    } else if (given || is_said) {
      return FAIL(STATUS_INVALID,
                  "node '%.60s' has the state '%.60s', not a whole number from %d to %d",
                  names_at(&draft->ids, node), value, first, MAX_STATES - 1 + first);
    } else {  // "state" means something else here, such as Texas
      memset(*states, 0, draft->ids.count);
      return STATUS_OK;
    }
  }
  draft->state_list = list;
  return STATUS_OK;
}

// Such as 7, n7 and n7::n0, which programs make up.
static bool ids_are_serial(const Names *ids) {
  for (uint32_t node = 0; node < ids->count; node++) {
    const char *id = names_at(ids, node);
    if (id[strspn(id, "0123456789n:-")]) return false;
  }
  return true;
}

static Status set_names(const GraphDraft *draft, Graph *graph) {
  const Values *values = &draft->node_values;
  const char *given = draft->options.names;
  SCOPED const char **names = NULL;
  TRY(ALLOCATE(names, graph->size));
  uint32_t list = values_find(values, given ? given : "name");
  if (list == NO_LIST && !draft->labels_are_shown) list = values_find(values, "label");
  if (!given && !ids_are_serial(&draft->ids)) list = NO_LIST;
  for (uint32_t node = 0; node < graph->size; node++) {
    const char *value = values_get(values, list, node);
    names[node] = *value ? value : names_at(&draft->ids, node);
  }
  return graph_set_names(graph, names);
}

bool draft_is_further(const GraphDraft *draft, const Graph *graph, uint32_t list) {
  const char *attribute = names_at(&draft->node_values.names, list);
  if (list == draft->state_list) return false;
  if (!is_one_of(attribute, "id name label")) return true;
  for (uint32_t node = 0; node < graph->size; node++) {
    const char *value = values_get(&draft->node_values, list, node);
    if (*value && strcmp(value, graph->names[node]) != 0 &&
        strcmp(value, names_at(&draft->ids, node)) != 0)
      return true;
  }
  return false;
}

// In a format with no ids, a node with no name among named ones goes by its number.
static Status number_nodes(GraphDraft *draft) {
  enum { NODE_BYTES = 50 };
  TRY(memory_check(NODE_BYTES * (double)draft->unnamed));
  for (uint32_t node = 0; node < draft->unnamed; node++) {
    char id[16];
    snprintf(id, sizeof id, "%u", node + 1);
    TRY(interrupt_poll(node));
    TRY(draft_new_node(draft, id));
  }
  return STATUS_OK;
}

Status draft_finish(GraphDraft *draft, Graph **result) {
  SCOPED Edge *edges = NULL;
  size_t count = 0;
  draft->state_list = NO_LIST;
  TRY(draft_list_edges(draft, &edges, &count));
  for (int i = 0; i < 2; i++) {
    const char *given = i ? draft->options.states : draft->options.names;
    if (given && values_find(&draft->node_values, given) == NO_LIST)
      return FAIL(STATUS_INVALID, "no node has the attribute '%s'", given);
  }
  if (!draft->ids.count && draft->node_values.names.count) TRY(number_nodes(draft));
  if (!draft->ids.count) return graph_from_edges(draft->unnamed, NULL, edges, count, result);
  SCOPED uint8_t *states = NULL;
  TRY(list_states(draft, &states));
  TRY(graph_from_edges(draft->ids.count, states, edges, count, result));
  return set_names(draft, *result);
}
