/* Ops that stand for a perfect nest of loops, which count from 0 in steps of 1. */
#ifndef RRC_IR_INTERFACES_TILING_H
#define RRC_IR_INTERFACES_TILING_H

#include "ir/mixed.h"

typedef enum IteratorKind {
    ITERATOR_PARALLEL,  /* The op's author asserts that the iterations are independent. */
    ITERATOR_REDUCTION, /* The iterations update the same elements. */
} IteratorKind;

typedef struct Tiling {
    /* Builds the trip count of each loop, outermost first. The context owns the list. */
    MixedList (*build_domain)(Rewriter *rw, const Op *op);
    IteratorKind (*iterator)(const Op *op, size_t loop);
    /* For an op on buffers: builds what it does in the iteration with these counters. */
    void (*build_point)(Rewriter *rw, const Op *op, Values counters);
} Tiling;

DECLARE_INTERFACE(Tiling);
#define TILING(...) IMPLEMENTATION(Tiling, __VA_ARGS__)

#endif
