// Reading Matrix Market: a banner, the size, then each entry with its place or column by column.
#include "core/limits.h"
#include "format/formats.h"

typedef struct {
  bool is_sparse, is_pattern, is_general, is_skew;
  long long size, entries;
} Market;

// The Network Repository's banners have one % for two.
static Status read_banner(Rows *row, Market *market) {
  TRY(rows_next(row));
  if (!row->is_comment || !rows_field_is(row, 0, "%MatrixMarket MatrixMarket") ||
      !rows_field_is(row, 1, "matrix"))
    return FAIL_AT(row->start.line, "Matrix Market starts with '%%%%MatrixMarket matrix'");
  market->is_sparse = rows_field_is(row, 2, "coordinate");
  market->is_pattern = rows_field_is(row, 3, "pattern");
  market->is_general = rows_field_is(row, 4, "general");
  market->is_skew = rows_field_is(row, 4, "skew-symmetric");
  if (rows_field_is(row, 2, "coordinate array") &&
      rows_field_is(row, 3, "pattern integer unsigned-integer real double") &&
      rows_field_is(row, 4, "general symmetric hermitian skew-symmetric"))
    return STATUS_OK;
  return FAIL_AT(row->start.line,
                 "the banner must say coordinate or array; pattern, integer or real; "
                 "and general, symmetric or skew-symmetric");
}

static Status read_size(Rows *row, Market *market) {
  long long columns = 0, size = 0;
  TRY(rows_next_data(row));
  TRY(rows_integer(row, 0, "the number of rows", 0, MAX_NODES, &size));
  TRY(rows_integer(row, 1, "the number of columns", 0, MAX_NODES, &columns));
  if (columns != size)
    return FAIL_AT(row->start.line, "a matrix of %lld by %lld is not square, so it is no graph",
                   size, columns);
  market->size = size;
  market->entries =
      market->is_general ? size * size : size * (size + (market->is_skew ? -1 : 1)) / 2;
  if (!market->is_sparse) return STATUS_OK;
  return rows_integer(row, 2, "the number of entries", 0, MAX_EDGES, &market->entries);
}

static Status read_entry(const Rows *row, const Market *market, GraphDraft *draft, long long from,
                         long long to) {
  size_t width = (market->is_sparse ? 2 : 0) + !market->is_pattern;
  draft->line = row->start.line;
  if (row->count < width || (row->count > width && !market->is_pattern))
    return FAIL_AT(draft->line, "%zu fields, but an entry has %zu", row->count, width);
  if (market->is_sparse) {
    TRY(rows_integer(row, 0, "the row", 1, market->size, &from));
    TRY(rows_integer(row, 1, "the column", 1, market->size, &to));
  }
  Edge edge = {(uint32_t)from - 1, (uint32_t)to - 1};
  if (market->is_pattern) {  // some have weights all the same
    TRY(draft_value(draft, NEXT_EDGE, "weight", rows_field(row, width).text, false));
    return draft_edge(draft, edge.from, edge.to, market->is_general);
  }
  const char *cell = row->fields[width - 1].text;
  TRY(matrix_cell(draft, cell, edge, market->is_general || market->is_skew));
  if (!market->is_skew || draft->options.directed != UNSAID) return STATUS_OK;
  SCOPED_TEXT opposite = {0};
  text_format(&opposite, "%s%s", *cell == '-' ? "" : "-", cell + (*cell == '-' || *cell == '+'));
  TRY(opposite.status);
  return matrix_cell(draft, opposite.bytes, (Edge){edge.to, edge.from}, true);
}

Status market_parse(const Text *text, GraphDraft *draft) {
  SCOPED_BY(rows_release)
  Rows row = {.separator = ' ', .sees_comments = true, .next = {text->bytes, 1}};
  Market market = {0};
  TRY(read_banner(&row, &market));
  TRY(read_size(&row, &market));
  draft->weighs_one = true;
  draft->unnamed = (uint32_t)market.size;
  for (long long entry = 0, from = 1 + market.is_skew, to = 1;; entry++) {
    TRY(rows_next_data(&row));
    if (!row.count && entry == market.entries) return STATUS_OK;
    if (!row.count)
      return FAIL(STATUS_INVALID, "it is cut short, after %lld of %lld entries", entry,
                  market.entries);
    if (entry == market.entries)
      return FAIL_AT(row.start.line, "there are more than the %lld entries declared", entry);
    TRY(read_entry(&row, &market, draft, from, to));
    if (++from <= market.size) continue;
    to++;
    from = market.is_general ? 1 : to + market.is_skew;  // else only the lower triangle is stored
  }
}
