// How formats hold any text within quotes.
#pragma once

#include "format/text.h"

typedef enum {
  ESCAPE_MARKUP,  // references, such as &#233; or &eacute; for é; written as printable ASCII
  ESCAPE_LABEL,   // the same, written only where they must be: not all of Pajek's readers know them
  ESCAPE_JSON,    // only written
} Escaping;

// Fails on what XML could not hold.
Status text_add_escaped(Text *text, const char *string, Escaping escaping);

// Replaces `text` with the `size` bytes at `escaped`, as UTF-8. What is no escape stays as it is.
// In a label, \" is one too.
Status text_set_unescaped(Text *text, const char *escaped, size_t size, Escaping escaping);
