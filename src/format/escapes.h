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

// Turns escapes into UTF-8, and leaves what is no escape. In a label, \" is one too.
void text_unescape(Text *text, Escaping escaping);
