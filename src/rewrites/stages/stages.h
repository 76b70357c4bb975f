/* The rewrites that move a *stage*: the nests that fill a temporary array, which later code in
 * their block reads. Both take any one of those nests, and decline as editor.h describes.
 *
 * Each needs an array that is only loaded from and stored to, nests that have no other effect but
 * a panic, and inputs that do not change until the last read. The array goes away. If the stage has
 * guards, a nest that only runs those stays in its place, so an element that nothing reads still
 * panics. */
#ifndef RRC_REWRITES_STAGES_STAGES_H
#define RRC_REWRITES_STAGES_STAGES_H

#include "rewrites/loops/editor.h"

/* The one array from outside `nest` that it writes, or NULL. */
Value *array_filled_by(const Op *nest);
/* Whether one of `loops` reads that array. */
bool stage_is_read_in(const Op *nest, const OpVec *loops);

/* Computes each element where it is read. Needs one nest with one store, and scalar reads. */
MUST_USE bool stage_inline(LoopEditor *editor, Op *nest);

typedef struct Placement {
    /* Each iteration of these computes what it reads. A read outside them, as in the remainder of a
     * tiling, gets its part in the nearest copy of a loop around them, or else before its nest. */
    OpVec loops;
    /* Within each of these ops, values are kept from one iteration to the next. May be empty. */
    OpVec stores;
} Placement;

/* Why more is computed than the schedule's author may expect. */
typedef struct Excess {
    Place place;
    const char *reason;
} Excess;

typedef struct PlacedStage {
    OpVec nests; /* The stage's own, which have moved, and their copies. */
    VEC(Excess) excesses;
} PlacedStage;

/* Computes just the box of the array that an iteration reads, into a scratch buffer. A dimension is
 * computed whole unless each of its subscripts is filled by one iteration of a loop. Appends to
 * `placed`. */
MUST_USE bool stage_compute_at(LoopEditor *editor, Op *nest, const Placement *placement,
                               PlacedStage *placed);

/* Makes one loop of two in one block, where the later stood; and likewise of the loops in them, as
 * deep as that is legal. Unlike the two rewrites above, it takes any nests. */
MUST_USE Op *stages_fuse(LoopEditor *editor, Op *earlier, Op *later);

#endif
