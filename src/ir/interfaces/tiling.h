/* Ops that stand for a perfect nest of loops, which count from 0 in steps of 1. Such an op can
 * build a smaller op that does the work of one box of the iterations: a tile. */
#ifndef RRC_IR_INTERFACES_TILING_H
#define RRC_IR_INTERFACES_TILING_H

#include "ir/slice.h"

typedef enum IteratorKind {
    ITERATOR_PARALLEL,  /* The op's author asserts that the iterations are independent. */
    ITERATOR_REDUCTION, /* The iterations update the same elements. */
} IteratorKind;

/* What is known, before the program runs, of where the tiles lie along one loop. */
typedef struct Cut {
    int64_t alignment; /* Divides each offset. It is 0 if they are all 0. */
    int64_t longest;   /* A bound on the sizes, or DYNAMIC. */
    bool is_whole;     /* A tile has all the loop's iterations. */
} Cut;

/* Each list has an item for each loop. */
typedef struct Tile {
    MixedList offsets, sizes;
    const Cut *cuts;
} Tile;

typedef struct TiledOp {
    Op *op;         /* Does the work, and is of the original's kind if it can be. */
    Values results; /* The tile of each result. */
} TiledOp;

/* The context owns the lists that these return. */
typedef struct Tiling {
    size_t (*loop_count)(const Op *op);
    /* A loop's trip count, or DYNAMIC. */
    int64_t (*static_range)(const Op *op, size_t loop);
    /* Builds the trip count of each loop, outermost first. */
    MixedList (*build_domain)(Rewriter *rw, const Op *op);
    /* Without this function, all loops are parallel. */
    IteratorKind (*iterator)(const Op *op, size_t loop);
    /* For an op on buffers: builds what it does in the iteration with these counters. May be
     * NULL. */
    void (*build_point)(Rewriter *rw, const Op *op, Values counters);

    /* Why tiles that are cut like this cannot be built, or NULL. The function may be NULL too. */
    const char *(*obstacle)(const Op *op, const Cut *cuts);
    /* `inits` are whole tensors or buffers, which take the place of the op's own. */
    TiledOp (*build_tile)(Rewriter *rw, const Op *op, Values inits, Tile tile);
    /* Where that tile of a result lies in the whole. */
    Slice (*result_slice)(Rewriter *rw, const Op *op, size_t result, Tile tile);
    /* For producing a given slice of a result: finds the loop that runs along each of its
     * dimensions. The slice must have the whole of any dimensions past the end of that list, and
     * its tile has the whole of the other loops. Fails, or is NULL, if there are no such loops. */
    bool (*result_loops)(const Op *op, size_t result, IntList *loops);
} Tiling;

DECLARE_INTERFACE(Tiling);
#define TILING(...) IMPLEMENTATION(Tiling, __VA_ARGS__)

IteratorKind tiling_iterator(const Op *op, size_t loop);
/* The slice with these offsets and sizes that skips nothing. */
Slice dense_slice(Context *context, MixedList offsets, MixedList sizes);

/* Methods of an op whose loops run along the dimensions of its result. */
Slice tile_is_result_slice(Rewriter *rw, const Op *op, size_t result, Tile tile);
bool loops_are_leading_dimensions(const Op *op, size_t result, IntList *loops);

#endif
