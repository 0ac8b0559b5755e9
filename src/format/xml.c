#include "format/xml.h"

#include <libxml/xmlreader.h>
#include <string.h>

#include "core/interrupt.h"

typedef struct {
  const char *next, *end;
  const char *held;  // what has been fed from here on may all be in memory as a tree
  size_t lines_skipped;
  Status status;
} Source;

bool xml_is(const xmlNode *node, const char *names) {
  const char *name = node->type == XML_ELEMENT_NODE ? (const char *)node->name : "";
  if (strchr(name, ':')) name = strchr(name, ':') + 1;  // a prefix that was not declared
  return is_one_of(name, names);
}

const char *xml_get(const xmlNode *element, const char *name) {
  for (const xmlAttr *each = element->properties; each; each = each->next) {
    if (!each->ns && each->children && each->children->content && !strcmp((char *)each->name, name))
      return (const char *)each->children->content;
  }
  return "";
}

Status xml_content(const xmlNode *element, Text *content) {
  TRY(text_set(content, "", 0));
  for (const xmlNode *child = element->children; child; child = child->next) {
    if (child->type == XML_TEXT_NODE && child->content) text_add(content, (char *)child->content);
  }
  return content->status;
}

static int feed(void *context, char *bytes, int room) {
  enum { TREE_BYTES = 50 };  // at most, for a byte of text
  Source *source = context;
  if (!source->status) source->status = interrupt_check();
  if (!source->status)
    source->status = memory_check(TREE_BYTES * (double)(source->next - source->held));
  if (source->end - source->next < room) room = (int)(source->end - source->next);
  memcpy(bytes, source->next, (size_t)room);
  source->next += room;
  return source->status ? -1 : room;
}

// An undeclared prefix, as on another program's drawing hints, changes nothing that is read here.
static void on_error(void *context, const xmlError *error) {
  Source *source = context;
  // Newer versions only warn of an unknown entity, and leave it out of the text.
  bool harmless = error->level == XML_ERR_WARNING && error->code != XML_WAR_UNDECLARED_ENTITY;
  if (source->status || harmless || error->domain == XML_FROM_NAMESPACE) return;
  const char *message = error->message ? error->message : "";
  source->status = FAIL_AT((size_t)error->line + source->lines_skipped,
                           "the file is cut short, or is not well-formed XML: %.*s",
                           (int)strcspn(message, "\n"), message);
}

static Status visit_all(xmlTextReader *reader, Source *source, const char *root, const char *wholes,
                        XmlVisitor *visit, void *context) {
  for (bool enters = true; (enters ? xmlTextReaderRead : xmlTextReaderNext)(reader) == 1;) {
    xmlNode *node = xmlTextReaderCurrentNode(reader);
    xmlDtd *dtd = node->doc->intSubset;
    enters = true;
    if (dtd && (dtd->entities || dtd->pentities))
      return FAIL(STATUS_INVALID, "it declares an entity, but none are read");
    if (xmlTextReaderNodeType(reader) != XML_READER_TYPE_ELEMENT) continue;
    if (xml_is(node, wholes) && !xmlTextReaderExpand(reader)) break;
    TRY(source->status);
    size_t line = (size_t)xmlGetLineNo(node) + source->lines_skipped;
    if (!xmlTextReaderDepth(reader) && !xml_is(node, root))
      return FAIL_AT(line, "<%.60s> is not <%s>", (const char *)node->name, root);
    source->held = source->next;
    TRY(visit(context, node, line, &enters));
  }
  if (source->status || xmlTextReaderReadState(reader) != XML_TEXTREADER_MODE_ERROR)
    return source->status;
  return FAIL(STATUS_INVALID, "it is not well-formed XML");
}

Status xml_visit(const Text *text, const char *root, const char *wholes, XmlVisitor *visit,
                 void *context) {
  size_t blank = strspn(text->bytes, " \t\r\n");  // XML allows nothing before its declaration
  Source source = {text->bytes + blank, text->bytes + text->size, text->bytes,
                   text_line_at(text, blank) - 1, STATUS_OK};
  // Errors of encoding go only to the handler of the whole thread.
  xmlStructuredErrorFunc outside = xmlStructuredError;
  void *outside_context = xmlStructuredErrorContext;
  xmlSetStructuredErrorFunc(&source, (xmlStructuredErrorFunc)on_error);
  xmlTextReader *reader = xmlReaderForIO(feed, NULL, &source, NULL, NULL,
                                         XML_PARSE_NONET | XML_PARSE_NOCDATA | XML_PARSE_BIG_LINES);
  Status status = reader ? visit_all(reader, &source, root, wholes, visit, context)
                         : FAIL(STATUS_NO_MEMORY, "not enough memory");
  xmlFreeTextReader(reader);
  xmlSetStructuredErrorFunc(outside_context, outside);
  return status;
}
