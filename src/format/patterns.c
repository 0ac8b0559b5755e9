// Writing the formats that hold everything: GraphML, GEXF, GML, DOT and node-link JSON.
#include "format/formats.h"
#include "format/markup.h"

#define XML_DECLARATION "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"

Status graphml_print(const Printing *printing, Text *text) {
  static const Markup markup = {
      .syntax = SYNTAX_XML,
      .head = XML_DECLARATION "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n",
      .before_nodes = "  <graph edgedefault=\"directed\">\n",
      .tail = "  </graph>\n</graphml>\n",
      .nodes = {.key = "  <key id=\"%k\" for=\"node\" attr.name=\"%k\" attr.type=\"%t\"/>\n",
                .open = "    <node id=%i>",
                .value = "<data key=\"%k\">%v</data>",
                .close = "</node>\n"},
      .edges = {.key = "  <key id=\"edge.%k\" for=\"edge\" attr.name=\"%k\" attr.type=\"%t\"/>\n",
                .open = "    <edge source=%i target=%j",
                .values_open = ">",
                .value = "<data key=\"edge.%k\">%v</data>",
                .close = "</edge>\n",
                .bare_close = "/>\n"}};
  return markup_print(printing, &markup, text);
}

#define GEXF_ATTRIBUTES(owner)                                                           \
  .keys_open = "  <attributes class=\"" owner "\">\n",                                   \
  .key = "    <attribute id=\"%k\" title=\"%k\" type=\"%t\"/>\n",                        \
  .keys_close = "  </attributes>\n", .values_open = "><attvalues>",                      \
  .value = "<attvalue for=\"%k\" value=\"%v\"/>", .close = "</attvalues></" owner ">\n", \
  .bare_close = "/>\n"

// Version 1.2 is the one that every NetworkX reads.
Status gexf_print(const Printing *printing, Text *text) {
  static const Markup markup = {
      .syntax = SYNTAX_XML,
      .head = XML_DECLARATION
      "<gexf xmlns=\"http://www.gexf.net/1.2draft\" version=\"1.2\">\n"
      "<graph defaultedgetype=\"directed\">\n",
      .before_nodes = "  <nodes>\n",
      .before_edges = "  </nodes>\n  <edges>\n",
      .tail = "  </edges>\n</graph>\n</gexf>\n",
      .nodes = {.open = "    <node id=%i label=%i", GEXF_ATTRIBUTES("node")},
      .edges = {.open = "    <edge id=\"%e\" source=%i target=%j", GEXF_ATTRIBUTES("edge")}};
  return markup_print(printing, &markup, text);
}

Status gml_print(const Printing *printing, Text *text) {
  static const Markup markup = {
      .syntax = SYNTAX_GML,
      .head = "graph [\n  directed 1\n",
      .tail = "]\n",
      .gap = "NAN",
      .nodes = {.open = "  node [ id %a label %i", .value = " %k %q", .close = " ]\n"},
      .edges = {.open = "  edge [ source %a target %b", .value = " %k %q", .close = " ]\n"}};
  return markup_print(printing, &markup, text);
}

#define DOT_ATTRIBUTES \
  .values_open = " [", .value = "%k=%q", .between = ", ", .close = "];\n", .bare_close = ";\n"

Status dot_print(const Printing *printing, Text *text) {
  static const Markup markup = {.syntax = SYNTAX_DOT,
                                .head = "digraph {\n",
                                .tail = "}\n",
                                .nodes = {.open = "  %i", DOT_ATTRIBUTES},
                                .edges = {.open = "  %i -> %j", DOT_ATTRIBUTES}};
  return markup_print(printing, &markup, text);
}

Status node_link_print(const Printing *printing, Text *text) {
  static const Markup markup = {
      .syntax = SYNTAX_JSON,
      .head = "{\"directed\": true, \"multigraph\": false, \"graph\": {},\n",
      .before_nodes = "\"nodes\": [",
      .before_edges = "\n],\n\"edges\": [",  // as NetworkX reads from 3.6
      .before_copy = "\n],\n\"links\": [",   // and before
      .gap = "null",
      .tail = "\n]}\n",
      .nodes = {.open = "%,\n  {\"id\": %i", .value = ", \"%k\": %q", .close = "}"},
      .edges = {
          .open = "%,\n  {\"source\": %i, \"target\": %j", .value = ", \"%k\": %q", .close = "}"}};
  return markup_print(printing, &markup, text);
}
