#include "format/graph_file.h"

#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "format/tidy.h"

enum {
  EDGE_VALUES = HOLDS_EDGE_NUMBER | HOLDS_EDGE_TEXT | HOLDS_EDGE_VALUES | HOLDS_BOOLEANS,
  EVERYTHING = HOLDS_NODE_VALUES | HOLDS_ISOLATED | EDGE_VALUES,
  WEIGHTED = HOLDS_ISOLATED | HOLDS_EDGE_NUMBER,
  EDGE_LIST = IS_TABLE | IS_EDGE_LIST | HAS_ENDS | EDGE_VALUES,
};

#define READ(name, title, extensions, signatures, stem, traits, separator) \
  { name, title, extensions, signatures, stem##_parse, stem##_print, traits, separator, NULL }
#define UNREAD(title, extensions, signatures, advice) \
  { NULL, title, extensions, signatures, NULL, NULL, 0, 0, advice }

#define AS_CSV "save it as CSV"
#define AS_GRAPHML "export it as GraphML"
#define AGAIN "its download may have failed"

const Format formats[MAX_FORMATS] = {
    READ("graphml", "GraphML", "graphml xml", "<graphml", graphml, EVERYTHING | IS_XML, 0),
    READ("gexf", "GEXF", "gexf", "<gexf", gexf, EVERYTHING | IS_XML, 0),
    READ("gml", "GML", "gml", "graph[ Creator\"", gml, EVERYTHING & ~HOLDS_BOOLEANS, 0),
    READ("dot", "DOT", "dot gv", "digraph{ graph{ digraphG{ strictdigraph", dot, EVERYTHING, 0),
    READ("json", "JSON", "json cyjs", "{\" [{ [[ [\"", node_link, EVERYTHING | HAS_ENDS, 0),
    READ("pajek", "Pajek", "net paj pajek", "*Vertices *Network", pajek, WEIGHTED | HOLDS_POSITIONS,
         ' '),
    READ("mtx", "Matrix Market", "mtx", "%%MatrixMarket %MatrixMarket", market,
         WEIGHTED | LOSES_ZEROS, ' '),
    READ("digraph6", "digraph6", "d6 digraph6", ">>digraph6<<", digraph6, HOLDS_ISOLATED, 0),
    READ("sif", "SIF", "sif", "", sif, IS_TABLE | WEIGHTED | HOLDS_EDGE_TEXT, 0),
    READ("matrix", "a matrix", "", "", matrix, IS_TABLE | IS_MATRIX | WEIGHTED | LOSES_ZEROS, ','),
    READ("csv", "an edge list", "csv", "", edge_list, EDGE_LIST, ','),
    READ("tsv", "an edge list", "tsv tab", "", edge_list, EDGE_LIST, '\t'),
    READ("edges", "an edge list", "txt edges edgelist el ncol dat", "", edge_list, EDGE_LIST, ' '),
    UNREAD("a web page", "html htm", "<!DOCTYPEhtml <html <head> <body>", AGAIN),
    UNREAD("a server's error message", "",
           "<Error> 400: 401: 403: 404: 404NotFound 429: 500: 503:", AGAIN),
    UNREAD("a Git LFS pointer", "", "versionhttps://git-lfs", "fetch the file that it stands for"),
    UNREAD("an Excel or OpenDocument workbook", "xlsx xlsm xls ods", "\xD0\xCF\x11\xE0", AS_CSV),
    UNREAD("a zip archive or a workbook", "zip", "PK\x03\x04", "unpack it, or " AS_CSV),
    UNREAD("compressed", "gz tar tgz bz2 xz zst 7z", "\x1F\x8B BZh91AY \3757zXZ \x28\xB5\x2F\xFD",
           "only a single file as .gz is unpacked"),
    UNREAD("MATLAB's or HDF5", "mat h5 hdf5", "MATLAB5.0 MATLAB7.3 \x89HDF", AS_CSV),
    UNREAD("NumPy's", "npy npz", "\x93NUMPY", "save it with numpy.savetxt or scipy.io.mmwrite"),
    UNREAD("a Python pickle", "pkl pickle gpickle", "\x80\x04\x95 \x80\x05\x95", AS_GRAPHML),
    UNREAD("R's", "rds rda rdata", "", AS_CSV),
    UNREAD("Parquet or Feather", "parquet feather", "PAR1\x15", AS_CSV),
    UNREAD("graph-tool's", "gt", "\xE2\x9B\xBEgt", AS_GRAPHML),
    UNREAD("Cytoscape's XGMML, CX or session", "xgmml cx cx2 cys", "", AS_GRAPHML),
    UNREAD("Gephi's project or GDF", "gephi gdf", "nodedef>", AS_GRAPHML),
    UNREAD("UCINET's DL, Tulip's TLP, LEDA or TGF", "dl tlp gw lgr tgf", "DLn= (tlp\" LEDA.GRAPH",
           AS_GRAPHML),
    UNREAD("an adjacency list or LGL", "adjlist lgl", "", "write it as an edge list"),
    UNREAD("graph6 or sparse6", "g6 s6", ">>graph6<< >>sparse6<<",
           "nauty's copyg -z makes digraph6"),
};

static Status refuse_unread(const Format *format) {
  return FAIL(STATUS_INVALID, "it is %s, which dgca does not read or write; %s", format->title,
              format->advice);
}

static const Format *format_of_extension(const char *extension) {
  const Format *format = formats;
  while (format->title && !is_one_of(extension, format->extensions)) format++;
  return format;
}

static bool starts_with(const char *at, const char *signature) {
  for (; *signature && *signature != ' '; signature++) {
    while (is_space(*at)) at++;
    if (tolower((unsigned char)*at++) != tolower((unsigned char)*signature)) return false;
  }
  return true;
}

// The format whose signature the text starts with, after any XML declaration; or NULL.
static const Format *format_of_text(const Text *text) {
  const char *start = text->bytes + strspn(text->bytes, "\xEF\xBB\xBF"),
             *declared = starts_with(start, "<?xml") ? strchr(start, '>') : NULL;
  for (const Format *format = formats; format->title; format++) {
    for (const char *signature = format->signatures; *signature;) {
      if (starts_with(declared ? declared + 1 : start, signature)) return format;
      signature += strcspn(signature, " ");
      signature += *signature == ' ';
    }
  }
  return NULL;
}

Status format_of_path(const char *path, const Text *text, const Format **format) {
  const char *slash = strrchr(path, '/');
  char name[NAME_MAX + 1];
  snprintf(name, sizeof name, "%s", slash ? slash + 1 : path);
  if (strcasecmp(path_extension(name), "gz") == 0) *strrchr(name, '.') = '\0';
  const char *extension = path_extension(name);
  *format = format_of_extension(extension);
  if (!(*format)->title && strncmp(name, "out.", 4) == 0 && strlen(extension) > 4)
    *format = format_of_extension("edges");  // KONECT names each file "out.NETWORK"
  const Format *shown = text && !(*format)->name ? format_of_text(text) : NULL;
  if (shown && (!(*format)->title || shown->parse == pajek_parse)) *format = shown;  // its .mat
  if ((*format)->title) return (*format)->name ? STATUS_OK : refuse_unread(*format);
  SCOPED_TEXT names = {0};
  for (const Format *known = formats; known->name; known++)
    text_format(&names, "%s\"%s\"", known == formats ? "" : ", ", known->name);
  TRY(names.status);
  return FAIL(STATUS_INVALID, "its extension does not tell its format; give format = %s",
              names.bytes);
}

// A signature is looked for even in what is not text.
static Status decode(Text *text, const Format *expected, const Format **found) {
  Status status = expected && expected->traits & IS_XML ? STATUS_OK : text_decode(text);
  *found = format_of_text(text);
  return *found && !(*found)->name ? refuse_unread(*found) : status;
}

Status table_decode(Text *text) {
  const Format *found;
  TRY(decode(text, NULL, &found));
  if (!found) return STATUS_OK;
  return FAIL(STATUS_INVALID, "it is %s, not a table; %sdgca.graph.read reads graphs", found->title,
              found->parse == node_link_parse ? "dgca.load reads what dgca.save wrote, and " : "");
}

Status graph_parse(Text *text, const Format *format, GraphDraft *draft, Graph **result) {
  const Format *found;
  TRY(decode(text, format, &found));
  if (!text->bytes[strspn(text->bytes, " \t\r\n")] && strlen(text->bytes) == text->size)
    return FAIL(STATUS_INVALID, "it is empty");
  if (found && found != format)
    return FAIL(STATUS_INVALID, "it is %s, not %s; give format = \"%s\"", found->title,
                format->title, found->name);
  draft->unit = "line", draft->decimal = '.';
  TRY(format->parse(text, draft));
  return draft_finish(draft, result);
}

// The attributes are in alphabetical order, so x, y and z follow one another.
static void keep_positions(Attributes *nodes, bool has_room) {
  while (nodes->count && strcmp(nodes->items->name, "x") != 0) nodes->items++, nodes->count--;
  size_t axes = 0;
  while (has_room && axes < 3 && axes < nodes->count && nodes->items[axes].kind <= VALUE_REAL &&
         strcmp(nodes->items[axes].name, axis_name(axes)) == 0)
    axes++;
  nodes->count = axes > 1 ? axes : 0;
}

// Leaves the attributes that the format holds: with room for one, the first that fits.
static void drop_attributes(Printing *printing, unsigned traits) {
  Attributes *edges = &printing->edges;
  if (!(traits & HOLDS_NODE_VALUES)) keep_positions(&printing->nodes, traits & HOLDS_POSITIONS);
  if (traits & HOLDS_EDGE_VALUES) return;
  while (edges->count &&
         !(traits & (edges->items->kind == VALUE_TEXT ? HOLDS_EDGE_TEXT : HOLDS_EDGE_NUMBER)))
    edges->items++, edges->count--;
  edges->count = edges->count > 0;
}

// Names can stand for the nodes if none is empty and no two read back alike.
static Status choose_names(Printing *printing, bool is_table) {
  const Graph *graph = printing->graph;
  SCOPED_BY(names_release) Names seen = {0};
  SCOPED_TEXT name = {0};
  for (uint32_t node = 0, number; graph->names && node < graph->size; node++) {
    TRY(text_set(&name, graph->names[node], strlen(graph->names[node])));
    if (is_table) TRY(tidy_name(&name, '.'));
    TRY(names_add(&seen, name.bytes, &number));
    if (number != node || !name.size) return STATUS_OK;
  }
  printing->names = graph->names;
  return STATUS_OK;
}

#define KEEPERS "GraphML, GEXF, GML, DOT and JSON keep everything (or give lossy = true)"

static Status refuse_zeros(const Attribute *weight, size_t count) {
  for (size_t i = 0; i < count; i++) {
    Value value = weight->values[i];
    if (weight->kind == VALUE_REAL ? !islessgreater(value.real, 0) : !value.integer)
      return FAIL(STATUS_INVALID, "a matrix would lose edge %zu, whose %s is 0 or NaN; " KEEPERS,
                  i + 1, weight->name);
  }
  return STATUS_OK;
}

static void list_loss(Text *losses, bool is_lost, const char *what) {
  if (is_lost) text_format(losses, "%s%s", losses->size ? " and " : "", what);
}

static Status refuse_loss(const Printing *whole, const Printing *kept, const Format *format) {
  const Graph *graph = whole->graph;
  bool has_isolated = false;
  for (uint32_t node = 0; node < graph->size; node++)
    has_isolated |= graph->rows[node] == graph->rows[node + 1];
  SCOPED_TEXT losses = {0};
  list_loss(&losses, !(format->traits & HOLDS_NODE_VALUES) && graph_state_count(graph) > 1,
            "states");
  list_loss(&losses, !(format->traits & HOLDS_ISOLATED) && has_isolated, "isolated nodes");
  list_loss(&losses, kept->nodes.count < whole->nodes.count, "values for nodes");
  list_loss(&losses, kept->edges.count < whole->edges.count, "values for edges");
  TRY(losses.status);
  if (losses.size)
    return FAIL(STATUS_INVALID, "%s would lose this graph's %s; " KEEPERS, format->title,
                losses.bytes);
  if (format->traits & IS_TABLE && graph->names && !kept->names)
    return FAIL(STATUS_INVALID,
                "a table would lose this graph's names, as some are empty or alike; " KEEPERS);
  if (!(format->traits & LOSES_ZEROS) || !kept->edges.count) return STATUS_OK;
  return refuse_zeros(kept->edges.items, graph_edge_count(graph));
}

Status graph_print(Printing printing, const Format *format, const char *path) {
  Printing whole = printing;
  unsigned traits = format->traits;
  drop_attributes(&printing, traits);
  if (traits & (IS_TABLE | HOLDS_NODE_VALUES)) TRY(choose_names(&printing, traits & IS_TABLE));
  if (!printing.lossy) TRY(refuse_loss(&whole, &printing, format));
  const Format *usual = format_of_extension(path_extension(path));
  *printing.separator =
      (traits & IS_MATRIX && usual->traits & IS_EDGE_LIST ? usual : format)->separator;
  printing.has_booleans = traits & HOLDS_BOOLEANS;
  TRY(format->print(&printing));
  const Format *found = printing.text->size ? format_of_text(printing.text) : NULL;
  if (!found || found == format) return STATUS_OK;
  return FAIL(STATUS_INVALID, "its first node's name would make it look like %s", found->title);
}
