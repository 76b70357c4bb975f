/* The strongly connected components of a directed graph, by Tarjan's algorithm, without
 * recursion. */
#ifndef RRC_SUPPORT_GRAPH_H
#define RRC_SUPPORT_GRAPH_H

#include "support/vec.h"

/* Embed a zeroed one as the first member of each node. */
typedef struct Vertex {
    struct Vertex *component; /* The representative of its component; NULL until it is known. */
    bool is_in_cycle;
    /* The state of the search: the preorder number, from 1, the lowest such number that the vertex
     * is known to reach within its component, and the edge to follow next. */
    size_t preorder, lowlink, next_edge;
} Vertex;

typedef VEC(Vertex *) VertexVec;

/* The target of the vertex's edge with that index; NULL past the last. */
typedef Vertex *Successor(const Vertex *vertex, size_t edge);

/* Finds the components of the vertices that are reachable from `start` and that no earlier search
 * has visited. Appends those vertices to `order` in postorder: each comes after its successors,
 * except within a cycle. */
void graph_search(Vertex *start, Successor *successor, VertexVec *order);

#endif
