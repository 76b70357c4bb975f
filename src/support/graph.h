/* The strongly connected components of a directed graph, by Tarjan's search, without recursion. */
#ifndef RRC_SUPPORT_GRAPH_H
#define RRC_SUPPORT_GRAPH_H

#include "support/vec.h"

/* Embed a zeroed one as the first member of each node. */
typedef struct Vertex {
    struct Vertex *component; /* The same vertex for all of one; NULL until it is known. */
    bool is_in_cycle;
    /* The search's: when it was reached, counting from 1; the earliest that it leads back to; and
     * the edge to follow next. */
    size_t arrival, earliest, next_edge;
} Vertex;

typedef VEC(Vertex *) VertexVec;

/* Where one edge leads; NULL past the last. */
typedef Vertex *Successor(const Vertex *vertex, size_t edge);

/* Finds the components of all that `start` reaches and no earlier search has. Appends those
 * vertices to `order`, each after the ones that it leads to, but for cycles. */
void graph_search(Vertex *start, Successor *successor, VertexVec *order);

#endif
