/* What the iterations of a loop share: the buffers and boxes from outside it, and all that those
 * lead to, in its callees too. Whatever else an iteration touches, it has made itself. */
#ifndef RRC_REWRITES_LOOPS_SHARING_H
#define RRC_REWRITES_LOOPS_SHARING_H

#include "analysis/memory/accesses.h"

/* Why iterations cannot run at once, whichever elements they access. */
typedef enum Obstacle {
    OBSTACLE_NONE,
    OBSTACLE_COUNT,  /* It changes a shared reference count, which is not atomic. */
    OBSTACLE_OUTPUT, /* It prints, or runs code that is not known. */
    OBSTACLE_ATOMIC, /* The order of atomic updates may show in their results. */
    OBSTACLE_ESCAPE, /* A box that a worker makes would outlive the worker's part of an export. */
    OBSTACLE_TENSOR, /* Bufferization has yet to decide what is shared. */
} Obstacle;

typedef struct Sharing {
    Analysis *analysis;
    const Op *loop;
    Obstacle obstacle;
    const Op *culprit; /* The op that is the obstacle. */

    OpVec scopes; /* The loop, and each function that it may call. */
    Map is_scope, is_shared;
    ValueVec pending;
    bool callees_use_globals, callees_write;
} Sharing;

Sharing find_sharing(Analysis *analysis, const Op *loop);
void sharing_free(Sharing *sharing);

/* For an access of a loop without an obstacle: whether it can touch shared memory. */
bool access_is_shared(const Sharing *sharing, const Access *access);
/* For two that can. It sees through a call that the list of accesses gives as unknown, such as a
 * recursive one, if that only reads what is shared. */
bool shared_accesses_may_meet(const Sharing *sharing, const Access *a, const Access *b);

#endif
