/* Finding the functions that call each other last, round and round. */
#ifndef RRC_LOWER_OWNERSHIP_TAIL_CYCLES_H
#define RRC_LOWER_OWNERSHIP_TAIL_CYCLES_H

#include "ir/op.h"
#include "support/graph.h"
#include "support/map.h"

/* A function; or all function values of one type, which lead to the functions that they may be. */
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

/* Where a call leads, or NULL. */
TailNode *tail_graph_target(const TailGraph *graph, const Op *call);

#endif
