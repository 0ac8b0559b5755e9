// All that a graph holds: see core/sink.h.
#pragma once

#include "core/sink.h"
#include "graph/graph.h"

void graph_write(const void *object, Sink sink);

// Nothing in the bytes is trusted. O(nodes + edges).
Status graph_rebuild(const char *bytes, size_t size, void **result);
Status graph_read_tokens(Graph *graph, const char **at, const char *end);  // and moves `at` on
