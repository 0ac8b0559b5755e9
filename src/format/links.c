// From a file's links to a graph's edges: `where`, then `repeats`, then `threshold`.
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "core/interrupt.h"
#include "format/draft.h"
#include "format/number.h"

// One direction of a link.
typedef struct {
  Edge edge;
  size_t link;
  double weight;
} Arc;

// A double cannot tell long ids apart, so those must be spelt alike.
static bool is_listed(const Filter *filter, const char *value, char decimal) {
  double number, listed;
  bool is_short = number_parse(value, decimal, &number) && fabs(number) < 0x1p53;
  for (uint32_t i = 0; i < filter->values.count; i++) {
    const char *text = names_at(&filter->values, i);
    if (strcasecmp(value, text) == 0) return true;
    if (is_short && number_parse(text, '.', &listed) && listed == number) return true;
  }
  return false;
}

// What no edge has is most likely misspelt.
static Status apply_filter(GraphDraft *draft, const Filter *filter) {
  const char *attribute = filter->attribute.name;
  const Values *values = &draft->link_values;
  uint32_t list = values_find(values, attribute);
  bool is_met = !draft->link_count;
  for (size_t i = 0; i < draft->link_count; i++) {
    bool passes = is_listed(filter, values_get(values, list, i), draft->decimal);
    draft->links[i].is_left_out |= !passes;
    is_met |= passes;
  }
  if (is_met) return STATUS_OK;
  if (list == NO_LIST) return FAIL(STATUS_INVALID, "no edge has the attribute '%.60s'", attribute);
  return FAIL(STATUS_INVALID, "no edge has '%.60s' as its %.60s", names_at(&filter->values, 0),
              attribute);
}

// A file with no weights at all gets them only if they are to be tested.
static Status fill_in_weights(GraphDraft *draft) {
  Values *values = &draft->link_values;
  uint32_t list = values_find(values, "weight");
  if (list == NO_LIST && !draft->options.weighs && !draft->options.filter_count) return STATUS_OK;
  const char *name = list == NO_LIST ? "weight" : names_at(&values->names, list);
  for (size_t i = 0; i < draft->link_count; i++) {
    if (!*values_get(values, list, i)) TRY(values_set(values, i, name, "1", false));
  }
  return STATUS_OK;
}

// Weights that are only to be returned may have gaps, or be no numbers from the first edge on.
static Status weigh(const GraphDraft *draft, uint32_t weights, Arc *arc) {
  const Values *values = &draft->link_values;
  const char *text = values_get(values, weights, arc->link);
  if (number_parse(text, draft->decimal, &arc->weight) && !isnan(arc->weight)) return STATUS_OK;
  if (!draft->options.weighs && (is_gap(text) || !is_any_number(values_get(values, weights, 0)) ||
                                 values->lists[weights].is_text))
    return STATUS_OK;
  return FAIL_IN(draft, draft->links[arc->link].line,
                 "the weight is \"%.60s\", which is no number; mend it, or give weight = the "
                 "attribute or column that holds it",
                 text);
}

static Status list_arcs(const GraphDraft *draft, uint32_t weights, Arc *arcs, size_t *count) {
  const ReadOptions *options = &draft->options;
  for (size_t i = 0; i < draft->link_count; i++) {
    const GivenEdge *link = &draft->links[i];
    Arc arc = {link->edge, i, 0};
    TRY(interrupt_poll(i));
    if (link->is_left_out) continue;
    if (options->weighs || options->keeps_values) TRY(weigh(draft, weights, &arc));
    if (options->repeats != REPEATS_SUM && fabs(arc.weight) < options->threshold) continue;
    arcs[(*count)++] = arc;
    arc.edge = (Edge){link->edge.to, link->edge.from};
    if (!link->directed && arc.edge.from != arc.edge.to) arcs[(*count)++] = arc;
  }
  return STATUS_OK;
}

static int compare_arcs(const void *first, const void *second) {
  const Arc *a = first, *b = second;
  if (a->edge.from != b->edge.from) return a->edge.from < b->edge.from ? -1 : 1;
  if (a->edge.to != b->edge.to) return a->edge.to < b->edge.to ? -1 : 1;
  return (a->link > b->link) - (a->link < b->link);
}

static Status keep_sum(GraphDraft *draft, size_t edge, const char *name, double sum) {
  Text *text = &draft->room;
  text->size = 0;
  if (is_whole(sum)) {
    text_add_integer(text, (long long)sum);
  } else {
    text_add_number(text, sum, false);
  }
  TRY(text->status);
  char *point = strchr(text->bytes, '.');
  if (point) *point = draft->decimal;
  return values_set(&draft->edge_values, edge, name, text->bytes, false);
}

// Gives `edge` one value from the arcs that repeat it. Among summed ones that differ, it has none.
static Status keep_value(GraphDraft *draft, size_t edge, uint32_t list, const Arc *arc,
                         const Arc *end) {
  const Values *values = &draft->link_values;
  const char *name = names_at(&values->names, list), *value = values_get(values, list, arc->link);
  size_t first_line = draft->links[arc->link].line;
  for (; arc < end && draft->options.repeats != REPEATS_FIRST; arc++) {
    if (strcmp(values_get(values, list, arc->link), value) == 0) continue;
    if (draft->options.repeats == REPEATS_SUM) return STATUS_OK;
    return FAIL_IN(draft, draft->links[arc->link].line,
                   "this edge repeats %s %zu with another '%.60s'; give repeats = \"first\", "
                   "or \"sum\" if they have weights to add, or choose one with 'where'",
                   draft->unit, first_line, name);
  }
  return values_set(&draft->edge_values, edge, name, value, values->lists[list].is_text);
}

Status draft_list_edges(GraphDraft *draft, Edge **edges, size_t *count) {
  const ReadOptions *options = &draft->options;
  const Names *names = &draft->link_values.names;
  if (draft->weighs_one) TRY(fill_in_weights(draft));
  for (size_t i = 0; i < options->filter_count; i++) TRY(apply_filter(draft, &options->filters[i]));
  uint32_t weights = values_find(&draft->link_values, draft_weight(draft));
  bool sums = options->repeats == REPEATS_SUM;
  SCOPED Arc *arcs = NULL;
  size_t arc_count = 0, most = draft->link_count;
  for (size_t i = 0; i < draft->link_count; i++) most += !draft->links[i].directed;
  TRY(ALLOCATE(arcs, most));
  TRY(list_arcs(draft, weights, arcs, &arc_count));
  TRY(ALLOCATE(*edges, arc_count));
  if (sums || options->keeps_values) qsort(arcs, arc_count, sizeof *arcs, compare_arcs);
  for (const Arc *arc = arcs, *end = arcs; arc < arcs + arc_count; arc = end) {
    double sum = 0;
    while (end < arcs + arc_count && memcmp(&end->edge, &arc->edge, sizeof(Edge)) == 0)
      sum += end++->weight;
    if (sums && fabs(sum) < options->threshold) continue;
    for (uint32_t list = 0; options->keeps_values && list < names->count; list++) {
      TRY(sums && list == weights ? keep_sum(draft, *count, names_at(names, list), sum)
                                  : keep_value(draft, *count, list, arc, end));
    }
    (*edges)[(*count)++] = arc->edge;
  }
  return STATUS_OK;
}
