// Families of graphs. Every node starts in the first state; the caller may still set `states`.
#pragma once

#include "core/random.h"
#include "graph/graph.h"

// Refuses a graph that would be over a limit, before any work is done for it.
Status graph_check_scale(double nodes, double edges);

// An edge from each node to the next, and from the last to the first.
Status graph_ring(uint32_t size, bool loops, Graph **result);

// Filled level by level, with edges from parent to child.
Status graph_tree(uint32_t size, uint32_t children, Graph **result);

// Erdős–Rényi: each of the size² ordered pairs with this probability. O(nodes + edges).
Status graph_random(uint32_t size, double probability, Random *random, Graph **result);

// Kautz (1968): the words of `dimension` + 1 letters, from an alphabet of `degree` + 1, in which no
// letter repeats its neighbour; each word points to those made by shifting in a letter.
Status graph_kautz(uint32_t degree, uint32_t dimension, Graph **result);

// Price (1976): each new node points to `out_degree` distinct older ones, or to all there are,
// chosen in proportion to their in-degree plus one.
Status graph_price(uint32_t size, uint32_t out_degree, Random *random, Graph **result);

// A grid, numbered row by row, with edges both ways between neighbours. `wraps` makes it a torus.
Status graph_lattice(uint32_t width, uint32_t height, bool diagonals, bool wraps, Graph **result);
