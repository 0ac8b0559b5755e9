// Places for a graph's nodes. The same graph always gets the same places, and no random stream of
// the caller's is used. Time and memory are linear in nodes and edges.
#pragma once

#include "core/point.h"
#include "graph/graph.h"

// Lays out each component so that distances on the page follow those in the graph, with an edge
// about 1 long or more, and packs the components into a box about `aspect` times as wide as high.
// Nodes keep about `spacing` apart, which is at most 1.
Status layout_graph(const Graph *graph, double aspect, double spacing, Point *points);

// Moves each node that is not pinned, from about the right place to where its distances from the
// nodes near it follow those in the graph.
Status layout_settle(const Graph *graph, const bool *pinned, Point *points);

// The stages, each for one connected graph.

// Sparse stress by gradient descent (Zheng, Pawar and Goodman 2019), for a graph too large for
// igraph's quadratic layouts: igraph places a few landmarks, and the other nodes keep their
// distances to those.
Status layout_by_landmarks(const Graph *graph, Point *points);

// Enlarges a crowded layout, then pushes apart the nodes that still touch.
Status layout_spread(Point *points, uint32_t count, double spacing);

// Only pushes. `pinned` may be NULL.
Status layout_part(Point *points, uint32_t count, double spacing, const bool *pinned);

// Moves each point a little, so that nodes with the same neighbours can part.
void layout_shake(Point *points, uint32_t count, double reach);

// Lays out a small connected graph from the distances between all its nodes. The scale is
// arbitrary.
Status layout_by_springs(const Graph *graph, Point *points);

// `own`, moved a share of the way to the nearest place that is `length` from `other`.
static inline Point layout_moved(Point own, Point other, double length, double share) {
  double push = share * (length / (point_distance(own, other) + 1e-9) - 1);
  return (Point){own.x + (own.x - other.x) * push, own.y + (own.y - other.y) * push};
}
