/* The graph of tail calls, and its cycles. */
#ifndef RRC_LOWER_OWNERSHIP_TAIL_CYCLES_H
#define RRC_LOWER_OWNERSHIP_TAIL_CYCLES_H

#include "ir/op.h"
#include "support/graph.h"
#include "support/map.h"

/* A function, or a function type. An indirect call leads to its type, whose successors are the
 * functions of that type that are used as values. */
typedef struct TailNode {
    Vertex vertex;
    Op *function; /* NULL for a type. */
    OpVec calls;  /* The function's tail calls. */
    VEC(struct TailNode *) successors;
} TailNode;

typedef VEC(TailNode *) TailNodes;

typedef struct TailGraph {
    Arena arena;
    Map of_key;            /* From a function's interned name, or from a type. */
    TailNodes nodes;       /* In the order of the module. */
    VEC(TailNodes) cycles; /* The components that have an edge inside them. */
} TailGraph;

/* Holds only the functions that `is_eligible` accepts. */
TailGraph tail_graph_of(const Op *module, bool (*is_eligible)(const Op *function));
void tail_graph_free(TailGraph *graph);

/* The node that a call leads to, or NULL. */
TailNode *tail_graph_target(const TailGraph *graph, const Op *call);

#endif
