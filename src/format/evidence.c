// A table is read as a list of edges only as far as it shows that it is one. See docs/files.md.
#include <stdlib.h>
#include <string.h>

#include "format/formats.h"
#include "format/number.h"

#define CHOOSE "give from = and to = to choose the two columns"

enum { MOST_COLUMNS = 4 };  // source, target, weight and time

typedef struct {
  size_t rows;
  bool has_top;      // the first row could label a matrix
  size_t last_word;  // the last row that starts with a word, as a matrix's side would; or 0
  bool has_text;     // the rest is not all numbers
  bool has_zero;     // below the first row, where a weight would be
  bool has_kinds;    // the third column has words
  bool has_nodes;    // and some of them are nodes
} Survey;

static bool is_word(const char *text) { return *text && !is_any_number(text); }

static Status survey_row(const GraphDraft *draft, size_t first, Survey *survey) {
  const Table *table = &draft->table;
  const Rows *row = &table->rows;
  const char *third = rows_field(row, first + 2).text;
  bool is_top = !survey->rows++ && !table->header.count && may_head_columns(row);
  survey->has_top |= is_top;
  if (!is_top && is_word(row->fields[0].text)) survey->last_word = survey->rows;
  survey->has_text |= !is_top && count_numbers(row, 1) + 1 < row->count;
  for (size_t i = first + 2; survey->rows > 1 && i < row->count; i++)
    survey->has_zero |= is_zero(row->fields[i].text);
  if (*third == '{' || *third == '#') return STATUS_OK;  // NetworkX's attributes, or a remark
  survey->has_kinds |= is_word(third);
  survey->has_nodes |= is_word(third) && names_find(&draft->ids, third) != NO_NODE;
  bool is_size_line = survey->rows == 1 && !draft->links->edge.to;  // as in Matrix Market
  bool lacks_weight =
      !is_word(third) && !is_size_line && row->count + table->width == 2 * first + 5;
  if (row->count > first + MOST_COLUMNS) {
    return FAIL_AT(row->start.line,
                   "there are %zu columns, and no two are called source and target; " CHOOSE
                   ", or format = \"matrix\"",
                   row->count);
  }
  if (row->count == table->width || table->width < 2 || lacks_weight) return STATUS_OK;
  return FAIL_AT(row->start.line,
                 "%zu fields, but most rows have %zu; put names with spaces in quotes, or " CHOOSE,
                 row->count, table->width);
}

// Numbers in a square, or with names on two sides or in the corner, or with only one node beside 0.
static bool may_be_matrix(const Table *table, const Names *ids, const Survey *survey) {
  size_t side = table->width - (survey->last_word || table_has_index(table));
  if (survey->has_text || side < 2 || survey->rows < 2) return false;
  if (ids->count <= 2 && names_find(ids, "0") != NO_NODE) return true;
  if (table_has_index(table) ? survey->last_word : survey->last_word == 1) return true;
  bool may_have_top = survey->has_top || survey->last_word || survey->has_zero;
  return table->width > 2 && (survey->rows == side || (may_have_top && survey->rows == side + 1));
}

// By node: the other end of all its edges, plus 1, and negative if it is their target.
#define MANY INT32_MAX

// Finds each node's partner, and whether some node is both a source and a target.
static Status find_partners(const GraphDraft *draft, int32_t **partners, bool *has_chain) {
  TRY(ALLOCATE_ZEROED(*partners, draft->ids.count));
  for (size_t i = 0; i < 2 * draft->link_count; i++) {
    Edge edge = draft->links[i / 2].edge;
    int32_t *known = &(*partners)[i % 2 ? edge.to : edge.from], sign = i % 2 ? -1 : 1;
    int32_t partner = sign * (int32_t)(1 + (i % 2 ? edge.from : edge.to));
    *has_chain |= *known * sign < 0 && edge.from != edge.to;
    *known = *known && *known != partner ? sign * MANY : partner;
  }
  return STATUS_OK;
}

Status require_edge_columns(GraphDraft *draft, size_t first) {
  Table *table = &draft->table;
  Survey survey = {0};
  size_t line = draft->links->line;
  for (table->rows.next = table->body;;) {
    TRY(table_next(table));
    if (!table->rows.count) break;
    TRY(survey_row(draft, first, &survey));
  }
  if (may_be_matrix(table, &draft->ids, &survey))
    return FAIL_AT(line, "this may be a matrix; " CHOOSE ", or format = \"matrix\"");
  for (uint32_t node = 0; node < draft->ids.count; node++) {
    const char *id = names_at(&draft->ids, node);
    if ((strpbrk(id, ".,") && is_any_number(id)) || (*id == '{' && strchr(id, ':')))
      return FAIL(STATUS_INVALID, "'%.30s' looks like a weight, not a node; " CHOOSE, id);
  }
  SCOPED int32_t *partners = NULL;
  bool is_shown = !survey.has_kinds;
  if (first && (survey.last_word || heading_is_weight(table_column_name(table, first + 1)))) {
    is_shown = false;  // the index may hold the sources
  } else if (table->header.count && table->width > first + 2) {
    is_shown =
        table->width == first + 3 && (table_is_unnamed(table, first + 1) ||
                                      heading_is_weight(table_column_name(table, first + 2)));
  } else if (!survey.has_nodes) {
    TRY(find_partners(draft, &partners, &is_shown));
  }
  if (is_shown) return STATUS_OK;
  return FAIL_AT(line,
                 "nothing shows that the first two columns are the sources and the targets; " CHOOSE
                 ", by number or by their names in a header, or format = \"sif\" if it is SIF");
}

Status refuse_stray_header(const GraphDraft *draft, bool doubts_first) {
  const Table *table = &draft->table;
  SCOPED int32_t *partners = NULL;
  TRY(find_partners(draft, &partners, &(bool){false}));
  for (size_t i = 0; table->dialect.header == UNSAID && i < draft->link_count; i++) {
    Edge edge = draft->links[i].edge;
    if (abs(partners[edge.from]) == MANY || abs(partners[edge.to]) == MANY) continue;
    const char *from = names_at(&draft->ids, edge.from), *to = names_at(&draft->ids, edge.to);
    bool is_first = !i && doubts_first && !table->header.count;
    bool is_inner = i && i + 1 < draft->link_count;
    if (!is_first && !(is_inner && names_head_edges(from, to))) continue;
    return FAIL_AT(draft->links[i].line,
                   "this may be a header, as neither '%.30s' nor '%.30s' is in another edge; give "
                   "header = %s if it is an edge, or else %s",
                   from, to, table->header.count ? "true" : "false",
                   is_first ? "header = true (or did a download fail?)" : "delete it");
  }
  return STATUS_OK;
}

// A list that numbers its nodes as it meets them starts with the edge 0,1, and goes on to node 2.
Status refuse_counting_row(const GraphDraft *draft) {
  bool has_zero = false, counts_on = draft->table.width == 2 && names_find(&draft->ids, "2") == 2;
  for (size_t i = 1; i < draft->link_count; i++) {
    Edge edge = draft->links[i].edge;
    has_zero |= edge.from == 0 || edge.to == 0;
    if (i == 1) counts_on &= edge.from <= 2 && edge.to <= 2 && (edge.from != 0 || edge.to != 1);
  }
  if (!table_assumes_no_header(&draft->table) || (has_zero && counts_on)) return STATUS_OK;
  return FAIL_AT(draft->links->line, MAY_BE_PANDAS_HEADER);
}

Status refuse_every_pair(const GraphDraft *draft, size_t zero_line) {
  size_t nodes = draft->ids.count, rows = draft->link_count;
  if (rows != nodes * nodes && (nodes < 3 || rows != nodes * (nodes - 1))) return STATUS_OK;
  return FAIL_AT(zero_line,
                 "there is a row for every pair, so a weight of 0 may mean no edge; give "
                 "threshold = the least weight of an edge, or 0 to keep every row");
}
