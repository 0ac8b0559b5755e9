// Reading Cytoscape's SIF. A line is a node alone, or a source, an interaction and its targets.
#include <string.h>

#include "format/formats.h"
#include "format/number.h"

typedef enum { WORD, WHOLE, FRACTION } Spelling;

typedef struct {
  GraphDraft *draft;
  Spelling sources, targets;  // the furthest from a word that any has been
  size_t target_line;
  Text *first_kind;  // a header's is in no other line
  bool first_kind_recurs;
} Reader;

static bool names_ends(Table *table) {
  size_t ends[2];
  Rows row = table->header;
  if (!rows_field_is(&row, 1, "interaction interaction_type"))
    row.next.at = NULL;  // GeneA is a node
  return headings_find_ends(&row, ends) && ends[0] == 0 && ends[1] == 2;
}

static Status read_node(Reader *reader, size_t column, uint32_t *node) {
  const char *name;
  Table *table = &reader->draft->table;
  size_t line = reader->draft->line;
  TRY(table_node_name(table, &table->rows, column, &name));
  if (!*name) return FAIL_AT(line, "field %zu is empty, but must name a node", column + 1);
  Spelling spelling = WORD;
  if (!is_letter(*name) && is_any_number(name)) spelling = strpbrk(name, ".,-") ? FRACTION : WHOLE;
  if (!column && spelling > reader->sources) reader->sources = spelling;
  if (column && spelling > reader->targets) reader->targets = spelling, reader->target_line = line;
  return draft_node(reader->draft, name, node);
}

// Below a header, the fields after the third are values, not further targets.
static Status read_line(Reader *reader) {
  const Table *table = &reader->draft->table;
  const Rows *row = &table->rows;
  GraphDraft *draft = reader->draft;
  uint32_t from = 0, to = 0;
  draft->line = row->start.line;
  if (table->dialect.comments == UNSAID && strspn(row->fields[0].text, "#%") &&
      !row->fields[0].quoted) {
    return FAIL_AT(
        draft->line,
        "SIF has no comments; give comments = true if this # or %% starts one, or else false");
  }
  if (row->count == 2)
    return FAIL_AT(draft->line, "2 fields, but SIF has a source, an interaction and then targets");
  const char *kind = rows_field(row, 1).text;
  reader->first_kind_recurs |= reader->first_kind->size && !strcmp(kind, reader->first_kind->bytes);
  if (!reader->first_kind->size) TRY(text_set(reader->first_kind, kind, strlen(kind)));
  TRY(read_node(reader, 0, &from));
  size_t values = table->header.count ? 3 : row->count;
  for (size_t i = values; i < row->count; i++)
    TRY(draft_value(draft, NEXT_EDGE, table_column_name(table, i), row->fields[i].text, false));
  for (size_t column = 2; column < row->count && column < values; column++) {
    TRY(read_node(reader, column, &to));
    TRY(draft_value(draft, NEXT_EDGE, "interaction", kind, false));
    TRY(draft_edge(draft, from, to, true));
  }
  return STATUS_OK;
}

Status sif_parse(const Text *text, GraphDraft *draft) {
  Reader reader = {.draft = draft, .first_kind = &draft->room};
  Table *table = &draft->table;
  Dialect dialect = draft->options.dialect;
  dialect.decimal = '.';
  if (!dialect.separator) dialect.separator = strchr(text->bytes, '\t') ? '\t' : ' ';
  TRY(table_open(table, text, dialect));
  table->rows.sees_comments = table->header.sees_comments = dialect.comments == SAID_YES;
  table->width = 0;  // so that no line is taken for a title
  TRY(table_take_first_row(table, names_ends));
  for (;;) {
    TRY(table_next(table));
    if (!table->rows.count) break;
    TRY(read_line(&reader));
  }
  if (reader.targets > reader.sources && table_assumes_no_header(table)) {
    return FAIL_AT(reader.target_line,
                   "a number here may be a weight, as no source is like it; give format = "
                   "\"edges\" with from = and to =, or header = false if it is a node");
  }
  bool has_odd_kind = draft->ids.count > 2 && !reader.first_kind_recurs &&
                      reader.first_kind->size && !is_any_number(reader.first_kind->bytes);
  TRY(refuse_stray_header(draft, has_odd_kind));
  for (size_t end = 0; dialect.header == UNSAID && end < 3; end += 2) {
    if (names_find(&draft->ids, table_column_name(table, end)) != NO_NODE)
      return FAIL_AT(table->header.start.line,
                     "this may be a header or an edge; give header = true or header = false");
  }
  return draft_sort(draft);
}
