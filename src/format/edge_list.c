// Reading a table of edges, one to a row.
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "format/formats.h"
#include "format/number.h"

typedef struct {
  GraphDraft *draft;
  Table *table;  // this and the next are the draft's
  Column *ends;
  size_t type;  // Gephi's column
  bool directed;
  bool is_bare;       // neither the caller nor the file says which columns the ends are
  bool doubts_first;  // the first row has what a header might
  bool counts_first;  // it is 0,1 or 0,1,2, as pandas would write one
  size_t weight;      // the column, unless the caller chose another
  size_t zero_line;   // of a row that has 0 there
} EdgeList;

// KONECT's first line is part of its format, and its files mix spaces with tabs.
static Status read_konect_line(EdgeList *list, const Text *text) {
  Table *table = list->table;
  const char *kind = strncmp(text->bytes, "% ", 2) == 0 ? text->bytes + 2 : "";
  size_t length = strcspn(kind, " \t,\r\n");
  if (is_among(kind, length, "bip"))
    return FAIL_AT(1, "it is bipartite, so one number is two nodes; give each side its own names");
  if (!is_among(kind, length, "sym asym")) return STATUS_OK;
  list->directed = is_among(kind, length, "asym");
  list->is_bare = false;
  Dialect dialect = list->draft->options.dialect;
  dialect.header = SAID_NO;
  if (!dialect.separator && table->dialect.separator == '\t') dialect.separator = ' ';
  return table_open(table, text, dialect);
}

static bool names_ends(Table *table) {
  return headings_find_ends(&table->header, (size_t[2]){0}) > 0;
}

static bool heads_index(Table *table) { return table->header.count > 2 && table_has_index(table); }

// Two columns with no names are the pairs that index a pandas Series, and so are data.
static size_t index_width(const Table *table) {
  return table_has_index(table) && !table_is_unnamed(table, 1);
}

// What the caller did not name comes from the header's usual words, or else from the first columns.
static Status find_ends(EdgeList *list) {
  Table *table = list->table;
  Column *ends = list->ends;
  TRY(table_place_columns(table, ends, 2));
  TRY(table_find_header(table, names_ends));
  TRY(table_take_first_row(table, heads_index));
  size_t usual[2] = {0, 1}, ways = headings_find_ends(&table->header, usual);
  size_t offset = ways ? table->has_row_names : index_width(table);
  if (ways > 1 && list->is_bare) {
    return FAIL_AT(table->header.start.line,
                   "several columns could be the sources or the targets; "
                   "give from = and to = to choose two");
  }
  for (int end = 0; end < 2; end++) {
    if (!column_is_given(ends[end])) ends[end].index = offset + usual[end];
  }
  list->is_bare &= !ways;
  if (ends[0].index != ends[1].index) return STATUS_OK;
  return FAIL(STATUS_INVALID, "'from' and 'to' are both column %zu", ends[0].index + 1);
}

// The column called weight, or the only one with a name of that sort, or else the only other one.
static size_t weight_column(const EdgeList *list) {
  const Table *table = list->table;
  size_t named = table_column(table, "weight"), other = index_width(table);
  size_t alike = 0, count = 0;
  for (size_t i = 0; i < table->width; i++) {
    if (heading_is_weight(table_column_name(table, i))) alike = i, count++;
  }
  if (named == NO_COLUMN && count == 1) return alike;
  if (named != NO_COLUMN || table->width != other + 3) return named;
  while (other == list->ends[0].index || other == list->ends[1].index) other++;
  return other;
}

// A column is the attribute that its header names. With no name it is "weight" or "column_4".
static Status name_columns(const EdgeList *list, size_t count, size_t weight) {
  Names *names = &list->draft->columns;
  for (uint32_t column = 0, number; column < count; column++) {
    const char *name = table_column_name(list->table, column);
    char numbered[32];
    if (!*name && column == weight) name = "weight";
    for (uint32_t tried = column; !*name || names_find(names, name) != NO_NODE; name = numbered)
      snprintf(numbered, sizeof numbered, "column_%u", ++tried);
    TRY(names_add(names, name, &number));
  }
  return STATUS_OK;
}

// A column that an option chooses must be there.
static Status place_option(Table *table, size_t width, Column *column) {
  if (column->name && !table->header.count)
    return FAIL(STATUS_INVALID, "no column is named '%s': there is no header", column->name);
  if (!column->name && column->index >= width && column->index != NO_COLUMN)
    return FAIL(STATUS_INVALID, "there is no column %zu", column->index + 1);
  return table_place_columns(table, column, 1);
}

// Gives the columns of the weight and of each filter their names as attributes.
static Status find_attributes(EdgeList *list) {
  GraphDraft *draft = list->draft;
  Table *table = list->table;
  ReadOptions *options = &draft->options;
  Column *weight = &options->weight;
  size_t width = table->width < 4 ? 4 : table->width;
  if (!column_is_given(*weight) && list->weight != NO_COLUMN) {
    const char *heading = table_column_name(table, weight->index = list->weight);
    if (options->repeats == REPEATS_SUM && *heading && !heading_is_weight(heading))
      return FAIL(STATUS_INVALID, "'%s' may be no weight; to add it up, give weight = its name",
                  heading);
  }
  TRY(place_option(table, width, weight));
  TRY(name_columns(list, width, table->width == 2 ? 2 : weight->index));
  if (weight->index != NO_COLUMN) weight->name = names_at(&draft->columns, weight->index);
  for (size_t i = 0; i < options->filter_count; i++) {
    Column *column = &options->filters[i].attribute;
    TRY(place_option(table, width, column));
    column->name = names_at(&draft->columns, column->index);
  }
  draft->decimal = table->dialect.decimal;
  draft->weighs_one = table->width == 2 && options->repeats == REPEATS_SUM;  // it counts the rows
  return STATUS_OK;
}

// The ends and an index are no further values, unless a filter reads them.
static Status read_values(const EdgeList *list) {
  const Table *table = list->table;
  const Rows *row = &table->rows;
  GraphDraft *draft = list->draft;
  for (uint32_t column = 0; column < row->count && column < draft->columns.count; column++) {
    const char *name = names_at(&draft->columns, column), *value = row->fields[column].text;
    bool is_value = column != list->ends[0].index && column != list->ends[1].index &&
                    (column || !table_has_index(table));
    for (size_t i = 0; i < draft->options.filter_count; i++)
      is_value |= column == draft->options.filters[i].attribute.index;
    if (is_value && *value == '{' && !*table_column_name(table, column)) {
      TRY(read_dictionary(draft, value));
    } else if (is_value) {
      TRY(draft_value(draft, NEXT_EDGE, name, value, table_marks_text(table, row, column)));
    }
  }
  return STATUS_OK;
}

// A mark for a missing value is a node's name only in quotes, or beside another bare word.
static bool is_missing(const Rows *row, size_t column, size_t other_column) {
  Field field = row->fields[column], other = rows_field(row, other_column);
  if (field.quoted || !strchr("Nn#", *field.text)) return false;
  if (is_spreadsheet_error(field.text)) return true;
  return is_gap(field.text) && (other.quoted || is_number(other.text, '.'));
}

static Status read_end(EdgeList *list, int end, uint32_t *node) {
  const Rows *row = &list->table->rows;
  size_t column = list->ends[end].index;
  const char *name;
  TRY(table_node_name(list->table, row, column, &name));
  if (*name && !is_missing(row, column, list->ends[!end].index))
    return draft_node(list->draft, name, node);
  bool is_first = !list->draft->link_count && !list->table->header.count;
  return FAIL_AT(row->start.line, "an edge needs two nodes, but column %zu is %s%s", column + 1,
                 *name ? name : "empty",
                 is_first ? "; a title needs a header below it, or # before it" : "");
}

// As where two files were joined.
static bool is_header_again(const EdgeList *list) {
  const Table *table = list->table;
  for (int end = 0; end < 2; end++) {
    size_t column = list->ends[end].index;
    Field field = rows_field(&table->rows, column), name = rows_field(&table->header, column);
    if (!*name.text || field.quoted != name.quoted || strcasecmp(field.text, name.text) != 0)
      return false;
  }
  return strcasecmp(table->rows.fields[0].text, table->header.fields[0].text) == 0;
}

// Read as a plain table, SIF would lose all but the first of a line's targets.
static bool may_be_sif(const EdgeList *list) {
  const Table *table = list->table;
  const Rows *row = &table->rows;
  if (list->ends[0].index != 0 || list->ends[1].index != 2 || !table_assumes_no_header(table) ||
      !strchr(" \t", row->separator) || row->count < 4)
    return false;
  return row->count != table->width || !is_any_number(row->fields[3].text);
}

static Status read_edge(EdgeList *list) {
  const Rows *row = &list->table->rows;
  GraphDraft *draft = list->draft;
  uint32_t nodes[2] = {0};
  draft->line = row->start.line;
  TRY(read_end(list, 0, &nodes[0]));
  TRY(read_end(list, 1, &nodes[1]));
  if (may_be_sif(list)) {
    return FAIL_AT(draft->line,
                   "column 4 may hold another target; give format = \"sif\" if this "
                   "is SIF, or header = false to leave it out");
  }
  if (!draft->link_count && *rows_field(row, 2).text != '{') {
    list->doubts_first = may_head_columns(row);
    list->counts_first = row->separator != ' ' && counts_from_zero(row, 0);
  }
  if (is_zero(rows_field(row, list->weight).text)) list->zero_line = draft->line;
  TRY(read_values(list));
  bool mutual = list->type != NO_COLUMN && rows_field_is(row, list->type, MUTUAL_TYPES);
  return draft_edge(draft, nodes[0], nodes[1], list->directed && !mutual);
}

// A row like the header is passed over, unless its words are nodes too.
static Status read_rows(EdgeList *list) {
  Table *table = list->table;
  size_t repeat = 0;
  for (;;) {
    TRY(table_next(table));
    if (!table->rows.count) break;
    if (is_header_again(list)) repeat = table->rows.start.line;
    if (repeat != table->rows.start.line) TRY(read_edge(list));
  }
  for (int end = 0; repeat && end < 2; end++) {
    if (names_find(&list->draft->ids, table_column_name(table, list->ends[end].index)) != NO_NODE)
      return FAIL_AT(repeat,
                     "this is the header again, or an edge; delete it, or put it in quotes");
  }
  return STATUS_OK;
}

Status edge_list_parse(const Text *text, GraphDraft *draft) {
  const ReadOptions *options = &draft->options;
  Table *table = &draft->table;
  EdgeList list = {.draft = draft, .table = table, .ends = draft->options.ends};
  list.is_bare = !column_is_given(list.ends[0]) && !column_is_given(list.ends[1]);
  list.directed = strncmp(text->bytes, "# Undirected graph", 18) != 0;  // SNAP's
  TRY(table_open(table, text, options->dialect));
  TRY(read_konect_line(&list, text));
  if (list.is_bare) TRY(table_find_header(table, heads_matrix));
  if (table->header.count) return matrix_read(draft, false);
  TRY(find_ends(&list));
  list.weight = weight_column(&list);
  if (options->keeps_values || options->weighs || options->filter_count)
    TRY(find_attributes(&list));
  list.type = table_column(table, "type");
  TRY(read_rows(&list));
  if (!draft->link_count)
    return table->header.count ? STATUS_OK : FAIL(STATUS_INVALID, "it holds no edges");
  if (list.is_bare) TRY(require_edge_columns(draft, list.ends[0].index));
  const char *first = names_at(&draft->ids, 0);  // a few words alone are more likely an excuse
  bool is_phrase = list.is_bare && draft->link_count == 1 && is_letter(*first) &&
                   (table->dialect.separator == ' ' || strchr(first, ' '));
  TRY(refuse_stray_header(draft, is_phrase || (list.doubts_first && draft->ids.count > 2)));
  if (list.counts_first) TRY(refuse_counting_row(draft));
  if (list.zero_line && !options->weighs) TRY(refuse_every_pair(draft, list.zero_line));
  return draft_sort(draft);
}
