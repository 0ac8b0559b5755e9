// Each format's reader and writer, for the table in format/graph_file.c, and what they share.
#pragma once

#include "format/draft.h"
#include "format/printing.h"

typedef Status GraphParser(const Text *text, GraphDraft *draft);
typedef Status GraphPrinter(const Printing *printing);

GraphParser graphml_parse, gexf_parse, gml_parse, dot_parse, node_link_parse, pajek_parse,
    market_parse, digraph6_parse, sif_parse, matrix_parse, edge_list_parse;

// Counts the ways in which `row` names a source and a target, and gives the first. Ways that use
// other columns than the first do not count.
size_t headings_find_ends(const Rows *row, size_t ends[2]);
bool names_head_edges(const char *from, const char *to);  // as a row of two
bool heading_is_weight(const char *heading);
#define MUTUAL_TYPES "undirected mutual"  // in Gephi's column "Type"

// These fail unless the file shows that the two columns from `first` are the ends, that no edge is
// a header, and that a row of weight 0 is an edge.
Status require_edge_columns(GraphDraft *draft, size_t first);
Status refuse_stray_header(const GraphDraft *draft, bool doubts_first);
Status refuse_counting_row(const GraphDraft *draft);  // which the first is
Status refuse_every_pair(const GraphDraft *draft, size_t zero_line);

HeaderTest heads_matrix;                               // what can only be one
Status matrix_read(GraphDraft *draft, bool declared);  // by the script, as one

// Adds the edge unless the cell is zero, false or missing.
Status matrix_cell(GraphDraft *draft, const char *cell, Edge edge, bool directed);

Status read_dictionary(GraphDraft *draft, const char *dictionary);  // NetworkX's, for the next edge

// Each is given only the attributes that its row of the table says it holds.
GraphPrinter graphml_print, gexf_print, gml_print, dot_print, node_link_print, pajek_print,
    market_print, digraph6_print, sif_print, matrix_print, edge_list_print;
