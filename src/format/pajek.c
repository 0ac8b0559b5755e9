// Reading the first network of a Pajek file.
#include <stdlib.h>
#include <string.h>

#include "core/limits.h"
#include "format/escapes.h"
#include "format/formats.h"
#include "format/number.h"

typedef struct Reader Reader;

struct Reader {
  GraphDraft *draft;  // whose room holds the section's relation
  Rows *row;
  Status (*read_line)(Reader *reader);  // of the present section
  bool directed;
  long long size, first_mode;  // the second is 0 in a network of one mode
  long long matrix_rows;       // read so far
};

// In a list, a vertex may have a minus, which says nothing of the edge.
static Status read_vertex(const Reader *reader, size_t column, bool is_listed, uint32_t *node) {
  long long number = 0, size = reader->size;
  bool has_minus = is_listed && *rows_field(reader->row, column).text == '-';
  TRY(rows_integer(reader->row, column, "a vertex", has_minus ? -size : 1, has_minus ? -1 : size,
                   &number));
  *node = (uint32_t)llabs(number) - 1;
  return STATUS_OK;
}

static Status read_node(Reader *reader) {
  uint32_t node = 0;
  const char *label = rows_field(reader->row, 1).text;
  TRY(read_vertex(reader, 0, false, &node));
  for (size_t i = 0; i < 3 && is_number(rows_field(reader->row, 2 + i).text, '.'); i++)
    TRY(draft_value(reader->draft, node, axis_name(i), reader->row->fields[2 + i].text, false));
  SCOPED_TEXT name = {0};
  TRY(text_set(&name, label, strlen(label)));
  text_unescape(&name, ESCAPE_LABEL);
  return draft_value(reader->draft, node, "name", name.bytes, true);
}

static Status join(Reader *reader, size_t column, bool is_listed, const char *weight) {
  uint32_t from = 0, to = 0;
  TRY(read_vertex(reader, 0, is_listed, &from));
  TRY(read_vertex(reader, column, is_listed, &to));
  TRY(draft_value(reader->draft, NEXT_EDGE, "weight", weight, false));
  return draft_edge(reader->draft, from, to, reader->directed);
}

static Status read_pair(Reader *reader) {
  const char *third = rows_field(reader->row, 2).text;
  bool is_style = is_letter(*third) && reader->row->count > 3;  // as in "c Blue"
  return join(reader, 1, false, is_style ? "" : third);
}

static Status read_list(Reader *reader) {
  for (size_t column = 1; column < reader->row->count; column++)
    TRY(join(reader, column, true, ""));
  return STATUS_OK;
}

// With two modes, the rows are the first and the columns the second.
static long long matrix_height(const Reader *reader) {
  return reader->first_mode ? reader->first_mode : reader->size;
}

static Status read_matrix_row(Reader *reader) {
  const Rows *row = reader->row;
  long long width = reader->size - reader->first_mode;
  if ((long long)row->count != width || reader->matrix_rows == matrix_height(reader))
    return FAIL_AT(row->start.line, "the matrix must have %lld rows of %lld numbers",
                   matrix_height(reader), width);
  for (uint32_t i = 0; i < row->count; i++) {
    Edge edge = {(uint32_t)reader->matrix_rows, (uint32_t)reader->first_mode + i};
    TRY(matrix_cell(reader->draft, row->fields[i].text, edge, !reader->first_mode));
  }
  reader->matrix_rows++;
  return STATUS_OK;
}

static Status start_vertices(Reader *reader) {
  const Rows *row = reader->row;
  reader->read_line = read_node;
  TRY(rows_integer(row, 1, "the number of vertices", 0, MAX_NODES, &reader->size));
  if (row->count < 3) return STATUS_OK;
  return rows_integer(row, 2, "the size of the first mode", 0, reader->size, &reader->first_mode);
}

// A section of edges may name its relation, as in: *Arcs :2 "inhibits".
static Status start_edges(Reader *reader) {
  const Rows *row = reader->row;
  reader->read_line = rows_field_is(row, 0, "*arcs *edges")           ? read_pair
                      : rows_field_is(row, 0, "*arcslist *edgeslist") ? read_list
                      : rows_field_is(row, 0, "*matrix")              ? read_matrix_row
                                                                      : NULL;
  if (!reader->read_line)
    return FAIL_AT(row->start.line, "Pajek has no section '%.60s'", row->fields[0].text);
  reader->directed = rows_field_is(row, 0, "*arcs *arcslist");
  reader->matrix_rows = 0;
  return text_set(&reader->draft->room, rows_field(row, 2).text, strlen(rows_field(row, 2).text));
}

#define OTHER_PARTS "*partition *vector *permutation *cluster *hierarchy"

// In a project, other parts may come first, and have a line of *Vertices too.
static Status find_network(Rows *row) {
  bool is_other = false;
  do {
    TRY(rows_next_data(row));
    if (rows_field_is(row, 0, "*network " OTHER_PARTS))
      is_other = rows_field_is(row, 0, OTHER_PARTS);
  } while (row->count && (is_other || rows_field_is(row, 0, "*network")));
  if (rows_field_is(row, 0, "*vertices")) return STATUS_OK;
  return FAIL_AT(row->start.line, "a Pajek network starts with *Vertices");
}

Status pajek_parse(const Text *text, GraphDraft *draft) {
  Rows *row = &draft->table.rows;
  *row = (Rows){' ', .sees_comments = true, .loose_quotes = true, .next = {text->bytes, 1}};
  Reader reader = {.draft = draft, .row = row};
  TRY(find_network(row));
  TRY(start_vertices(&reader));
  draft->weighs_one = true;
  draft->unnamed = (uint32_t)reader.size;
  for (size_t link = 0;;) {
    TRY(rows_next_data(row));
    draft->line = row->start.line;
    if (row->count && *row->fields[0].text != '*') {
      TRY(reader.read_line(&reader));
      for (; link < draft->link_count && draft_wants(draft, NEXT_EDGE, "relation"); link++)
        TRY(values_set(&draft->link_values, link, "relation", draft->room.bytes, true));
      continue;
    }
    if (reader.read_line == read_matrix_row && reader.matrix_rows < matrix_height(&reader))
      return FAIL_AT(row->start.line, "the matrix is cut short");
    if (!row->count || rows_field_is(row, 0, "*network " OTHER_PARTS)) return STATUS_OK;
    TRY(start_edges(&reader));
  }
}
