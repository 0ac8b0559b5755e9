// XML, an element at a time, from libxml2. No DTD is loaded and no entity is resolved, so a file
// can reach neither the network nor another file.
#pragma once

#include <libxml/tree.h>

#include "format/text.h"

// An element comes with its ancestors. Clear `enters` to pass over what it holds.
typedef Status XmlVisitor(void *context, xmlNode *element, size_t line, bool *enters);

// `text` is not decoded, since XML names its own encoding. The elements that are named among
// `wholes` come with all that they hold.
Status xml_visit(const Text *text, const char *root, const char *wholes, XmlVisitor *visit,
                 void *context);

bool xml_is(const xmlNode *node, const char *names);            // an element, and one of these
const char *xml_get(const xmlNode *element, const char *name);  // an attribute, or ""
Status xml_content(const xmlNode *element, Text *content);      // its own text
