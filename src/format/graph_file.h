// Graphs in other programs' formats. docs/files.md says what each holds.
#pragma once

#include "format/formats.h"

enum {
  HOLDS_NODE_VALUES = 1 << 0,  // states among them
  HOLDS_ISOLATED = 1 << 1,
  HOLDS_EDGE_NUMBER = 1 << 2,  // one for each edge
  HOLDS_EDGE_TEXT = 1 << 3,
  HOLDS_EDGE_VALUES = 1 << 4,  // as many as there are
  IS_TABLE = 1 << 5,           // it has a dialect
  IS_EDGE_LIST = 1 << 6,       // and columns to choose
  IS_XML = 1 << 7,
  HAS_ENDS = 1 << 8,  // that `from` and `to` can name
  IS_MATRIX = 1 << 9,
  HOLDS_POSITIONS = 1 << 10,
  HOLDS_BOOLEANS = 1 << 11,
  LOSES_ZEROS = 1 << 12,  // an edge that weighs 0 would be none
};

typedef struct {
  const char *name;        // for the option `format`; NULL if it is known, but not read
  const char *title;       // as in "it is ..."
  const char *extensions;  // this and the next are set apart by spaces
  const char *signatures;  // how a file starts, whatever its blanks and its letter case
  GraphParser *parse;
  GraphPrinter *print;
  unsigned traits;
  char separator;
  const char *advice;  // if it is not read
} Format;

enum { MAX_FORMATS = 32 };

// Those that are read come first. The last has no title.
extern const Format formats[MAX_FORMATS];

// `text` is the file, if it is being read. Its start tells what the extension does not.
Status format_of_path(const char *path, const Text *text, const Format **format);

// Decodes what should be a table, and refuses what is known to be something else.
Status table_decode(Text *text);

// `text` is as text_read gave it, and may be changed.
Status graph_parse(Text *text, const Format *format, GraphDraft *draft, Graph **result);

// Fails if the format would lose anything, unless that is allowed. `path` settles
// a matrix's separator.
Status graph_print(Printing printing, const Format *format, const char *path);
