/* Functions in two versions. Once a rewrite rests on a condition, a copy of its function as written
 * is kept outside the payload, where no handle sees it. In the end the function tests all its
 * conditions on entry, and runs that copy unless they hold. */
#ifndef RRC_REWRITES_LOOPS_FALLBACKS_H
#define RRC_REWRITES_LOOPS_FALLBACKS_H

#include "ir/rewriter.h"

typedef struct Condition {
    const void *subjects[2]; /* With `bits`, they tell one condition from another. */
    unsigned bits;
    const char *text; /* Completes "legal if ...". */
    /* A detached function that takes the same arguments, and returns an i1. NULL if the condition
     * is that `subjects[0]` is small, and is tested before a nest as versions.h describes. */
    const Op *test;
    Op *place; /* The function or that nest, until the rewrite begins. */
} Condition;

bool conditions_equal(Condition a, Condition b);

/* A zeroed one is ready. */
typedef struct Fallbacks {
    Arena arena;
    OpVec functions; /* In the order of their first conditions. Some may have none any more. */
    Map by_function;
    /* For the rewrite that is being made: its function, and a copy if it has none yet. */
    Op *pending;
    const Op *pending_copy;
} Fallbacks;

/* Call this before a rewrite that rests on conditions changes the function. */
void fallbacks_prepare(Fallbacks *fallbacks, Op *function);
/* That rewrite was made, and needs `condition`. */
void fallbacks_require(Fallbacks *fallbacks, Condition condition);
/* That rewrite is over, whether or not it was made. */
void fallbacks_settle(Fallbacks *fallbacks);

/* `twin` has come to hold the same code as `function`, so it needs the same test, or none. */
void fallbacks_share(Fallbacks *fallbacks, const Op *function, Op *twin);

/* Gives its test and its second version to each function that holds `root` or lies in it; to every
 * function if that is NULL. Returns false after reporting that one has changed its type. */
MUST_USE bool fallbacks_install(Fallbacks *fallbacks, Rewriter *rw, const Op *root);
void fallbacks_free(Fallbacks *fallbacks);

#endif
