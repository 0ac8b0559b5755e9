// Adjacency matrices, in which the rows are the sources.
#include <ctype.h>
#include <math.h>
#include <string.h>

#include "format/formats.h"
#include "format/number.h"

static bool parse_cell(const char *cell, char decimal, double *weight) {
  if (number_parse(cell, decimal, weight)) return true;
  *weight = is_one_of(cell, "true");
  return !*cell || is_one_of(cell, "true false NA");
}

Status matrix_cell(GraphDraft *draft, const char *cell, Edge edge, bool directed) {
  double weight;
  if (!parse_cell(cell, draft->decimal, &weight))
    return FAIL_AT(draft->line, "'%.60s' is not a number, as the weights in a matrix must be",
                   cell);
  if (!islessgreater(weight, 0)) return STATUS_OK;
  TRY(draft_value(draft, NEXT_EDGE, "weight", cell, false));
  return draft_edge(draft, edge.from, edge.to, directed);
}

static bool is_cell(const char *text) {
  return parse_cell(text, '.', &(double){0}) || is_number(text, ',');
}

static bool holds_cells(const Rows *row, size_t first) {
  for (size_t i = first; i < row->count; i++) {
    if (!is_cell(row->fields[i].text)) return false;
  }
  return true;
}

// Its fields name the rows below. Where the names are words, most rows are enough, so that a flaw
// in the others is reported as the matrix's.
bool heads_matrix(Table *table) {
  const Rows *header = &table->header;
  Rows *row = &table->rows;
  bool has_corner = table_has_index(table), has_numbers = count_numbers(header, 0);
  if (has_numbers && (header->count < 4 || (!has_corner && is_cell(header->fields[0].text))))
    return false;
  if (!has_corner && headings_find_ends(header, (size_t[2]){0})) return false;
  size_t seen = 0, named = 0;
  for (row->next = header->next; seen < SAMPLE_ROWS; seen++) {
    if (rows_next_data(row) != STATUS_OK || !row->count) break;
    named += (header->count > 2 || row->count > 2) && *row->fields[0].text &&
             table_column(table, row->fields[0].text) != NO_COLUMN && holds_cells(row, 1);
    if (seen > 2 * named + 2) return false;
  }
  return seen > 1 && (named == seen || (!has_numbers && 2 * named > seen));
}

typedef struct {
  Table *table;
  GraphDraft *draft;
  size_t side;  // the column that may name the rows
  size_t rows, widest;
  Names labels;  // what it holds
  bool has_text_label;
  size_t unfit_line;  // of the first label that is empty or repeated
  uint32_t *targets;  // by column: its node, or NO_NODE if it is left out
} Matrix;

static void matrix_release(Matrix *matrix) {
  names_release(&matrix->labels);
  memory_free(matrix->targets);
}

// A row's or a column's name; or NULL to leave out a total or, with `labels`, what has no name.
static Status read_name(const Matrix *matrix, const Rows *row, size_t column, const char **name) {
  const ReadOptions *options = &matrix->draft->options;
  TRY(table_node_name(matrix->table, row, column, name));
  bool is_total = names_total(*name) && options->totals != SAID_NO;
  if (is_total && options->totals == UNSAID) {
    return FAIL_AT(row->start.line,
                   "'%s' may be a total; give totals = true to leave it out, or totals = false",
                   *name);
  }
  if (is_total || (!**name && options->label_row)) *name = NULL;
  return STATUS_OK;
}

static Status survey_rows(Matrix *matrix) {
  Table *table = matrix->table;
  Rows *row = &table->rows;
  matrix_release(matrix);
  *matrix = (Matrix){.table = table, .draft = matrix->draft, .side = matrix->side};
  for (row->next = table->body;;) {
    TRY(rows_next_data(row));
    if (!row->count) break;
    const char *label;
    uint32_t number;
    if (row->count > matrix->widest) matrix->widest = row->count;
    TRY(read_name(matrix, row, matrix->side, &label));
    if (!label) continue;
    TRY(names_add(&matrix->labels, label, &number));
    if (!matrix->unfit_line && (!*label || number != matrix->rows))
      matrix->unfit_line = row->start.line;
    matrix->has_text_label |= !is_cell(label);
    matrix->rows++;
  }
  row->next = table->body;
  return STATUS_OK;
}

// A word and then numbers, as pandas' crosstab heads nodes that are numbers.
static bool names_corner(const Rows *row) {
  return row->count > 2 && !is_cell(row->fields[0].text) && count_numbers(row, 1) + 1 == row->count;
}

// A first row of numbers heads the columns only if it counts them, and the rest is square.
static bool heads_columns(Table *table) {
  Rows *row = &table->header, *next = &table->rows;
  next->next = row->next;
  if (names_corner(row) && !rows_next_data(next) && holds_cells(next, 0)) return true;
  return !holds_cells(row, 1) || (table_has_index(table) && row->count > 1) ||
         (counts_from_zero(row, 0) && table->height == row->count + 1);
}

// Such as 0, 1, 2, which pandas and R make up; or R's V1, V2, V3, if `may_have_letter`.
static bool only_count(const Names *names, bool may_have_letter) {
  long long first = 0, number = 0;
  for (uint32_t i = 0; i < names->count; i++) {
    const char *name = names_at(names, i);
    if (!integer_parse(name + (may_have_letter && strspn(name, "VX")), &number)) return false;
    if (!i) first = number;
    if (first < 0 || first > 1 || number != first + i) return false;
  }
  return true;
}

static Status name_columns(Matrix *matrix, size_t first) {
  Table *table = matrix->table;
  const Rows *header = &table->header;
  TRY(ALLOCATE(matrix->targets, table->width));
  for (size_t i = first; i < table->width; i++) {
    const char *name = "";
    if (header->count) TRY(read_name(matrix, header, i - table->has_row_names, &name));
    matrix->targets[i] = name ? matrix->draft->unnamed++ : NO_NODE;
    if (!name || !header->count) continue;
    if (!*name) return FAIL_AT(header->start.line, "column %zu has no name; see 'labels'", i + 1);
    TRY(draft_new_node(matrix->draft, name));
  }
  return STATUS_OK;
}

// Whether two names differ only in letter case, or as R rewrites one: Sea.otter, X5HT.
static bool are_near(const char *row, const char *column) {
  column += *column == 'X' && !is_letter(*row);
  while (*row && (tolower((unsigned char)*row) == tolower((unsigned char)*column) ||
                  (*column == '.' && !isalnum((unsigned char)*row))))
    row++, column++;
  return !*row && !*column;
}

// A row that is no column is a node of its own only where the script has allowed for that.
static Status match_row(const Matrix *matrix, const char *name, bool declared, uint32_t *node) {
  GraphDraft *draft = matrix->draft;
  TRY(draft_node(draft, name, node));
  for (uint32_t i = 0; *node >= draft->unnamed && i < draft->unnamed; i++) {
    const char *column = names_at(&draft->ids, i);
    if (are_near(name, column) && names_find(&matrix->labels, column) == NO_NODE)
      return FAIL_AT(draft->line, "'%.60s' may be the column '%.60s'; spell them alike", name,
                     column);
  }
  bool is_square = matrix->rows == draft->unnamed;
  if (*node < draft->unnamed || draft->options.label_row || (declared && !is_square))
    return STATUS_OK;
  return FAIL_AT(draft->line,
                 "the matrix has a row named '%.60s', but no such column; give format = \"matrix\" "
                 "and labels = { row = 1, column = 1 } if it is a node all the same",
                 name);
}

// Rows match columns by name, unless one side only counts and shares no name with the other.
static bool goes_by_name(const Matrix *matrix) {
  const Names *rows = &matrix->labels, *columns = &matrix->draft->ids;
  bool rows_count = only_count(rows, false), shares = false;
  for (uint32_t i = 0; i < rows->count; i++)
    shares |= names_find(columns, names_at(rows, i)) != NO_NODE;
  if (shares && (matrix->rows == columns->count || !rows_count)) return true;
  return matrix->draft->options.label_row || names_corner(&matrix->table->header) ||
         (!rows_count && !only_count(columns, false));
}

// What has no name may hold further labels, but no weight.
static Status read_row(const Matrix *matrix, uint32_t from, size_t first) {
  const Rows *row = &matrix->table->rows;
  GraphDraft *draft = matrix->draft;
  for (size_t i = first; i < row->count; i++) {
    const char *cell = row->fields[i].text;
    if (from != NO_NODE && matrix->targets[i] != NO_NODE) {
      TRY(matrix_cell(draft, cell, (Edge){from, matrix->targets[i]}, true));
    } else if (draft->options.totals != SAID_YES && is_any_number(cell)) {
      return FAIL_AT(draft->line, "%s lacks a name; give totals = true to leave it out", cell);
    }
  }
  return STATUS_OK;
}

Status matrix_read(GraphDraft *draft, bool declared) {
  Table *table = &draft->table;
  size_t given = draft->options.label_column;
  SCOPED_BY(matrix_release) Matrix matrix = {table, draft, .side = given ? given - 1 : 0};
  const Rows *header = &table->header;
  for (size_t i = 0; i < draft->options.filter_count; i++) {
    if (!draft->options.filters[i].attribute.name)
      return FAIL(STATUS_INVALID, "it is a matrix, so 'where' can test only \"weight\"");
  }
  TRY(survey_rows(&matrix));
  if (!header->count) {
    table->height = matrix.rows;
    TRY(table_take_first_row(table, heads_columns));
    if (header->count) TRY(survey_rows(&matrix));
  }
  if (!matrix.rows) return FAIL(STATUS_INVALID, "it holds no numbers");
  table->has_row_names = !given && header->count && matrix.widest == header->count + 1;
  table->width = header->count ? (given ? header->cells : header->count) + table->has_row_names
                               : matrix.widest;
  bool labelled = given || matrix.has_text_label || table_has_index(table) ||
                  names_corner(header) || matrix.rows + 1 == header->count;
  if (labelled && matrix.unfit_line) {
    return FAIL_AT(matrix.unfit_line,
                   "the matrix is not square, unless column %zu names the rows, but then this "
                   "row's name is empty or repeated; 'labels' says where the names are",
                   matrix.side + 1);
  }
  if (!labelled) matrix.labels.count = 0;
  draft->line = header->count ? header->start.line : table->body.line;
  draft->decimal = table->dialect.decimal;
  TRY(name_columns(&matrix, matrix.side + labelled));
  bool by_name = goes_by_name(&matrix);
  if (!by_name && matrix.rows != draft->unnamed) {
    return FAIL_AT(draft->line,
                   "this matrix has %zu rows and %u columns, but must be square unless both "
                   "have names; %sif it lists edges, give from = and to =",
                   matrix.rows, draft->unnamed,
                   header->count ? "" : "if its first row has them, give header = true; ");
  }
  if (!by_name && labelled && only_count(&draft->ids, true)) {
    Names unused = draft->ids;
    draft->ids = matrix.labels, matrix.labels = unused;
  }
  for (uint32_t place = 0;;) {
    TRY(table_next(table));
    if (!table->rows.count) return STATUS_OK;
    const char *name;
    draft->line = table->rows.start.line;
    TRY(read_name(&matrix, &table->rows, matrix.side, &name));
    if (name && table->rows.cells < table->width)
      return FAIL_AT(draft->line, "%zu fields, but the matrix needs %zu", table->rows.cells,
                     table->width);
    uint32_t from = name ? place++ : NO_NODE;
    if (name && by_name) TRY(match_row(&matrix, name, declared, &from));
    TRY(read_row(&matrix, from, matrix.side + labelled));
  }
}

// Rows are counted as a spreadsheet counts them, the empty ones too.
static Status take_label_row(Table *table, size_t wanted) {
  Rows *header = &table->header;
  size_t row = 0;
  header->sees_comments = false;
  for (header->next = table->top; row < wanted; row++) {
    TRY(rows_next(header));
    if (!header->count) break;
    row += header->blank_lines.count + header->empty_rows.count;
  }
  table->body = header->next;
  if (row == wanted && header->count) return STATUS_OK;
  return FAIL(STATUS_INVALID, "row %zu is empty, but 'labels' says that it has names", wanted);
}

Status matrix_parse(const Text *text, GraphDraft *draft) {
  TRY(table_open(&draft->table, text, draft->options.dialect));
  if (draft->options.label_row) TRY(take_label_row(&draft->table, draft->options.label_row));
  TRY(table_find_header(&draft->table, heads_matrix));
  return matrix_read(draft, true);
}
