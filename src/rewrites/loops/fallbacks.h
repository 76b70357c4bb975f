/* Function versioning. Once a rewrite depends on a run-time condition, a copy of its function as
 * written is kept outside the payload, where no handle sees it. In the end the function tests all
 * its conditions on entry, and runs that copy unless they hold. */
#ifndef RRC_REWRITES_LOOPS_FALLBACKS_H
#define RRC_REWRITES_LOOPS_FALLBACKS_H

#include "ir/rewriter.h"

typedef struct Condition {
    const void *subjects[2]; /* With `bits`, these identify the condition. */
    unsigned bits;
    const char *text; /* Completes "legal if ...". */
    /* A detached function that takes the same arguments, and returns an i1. NULL if the condition
     * is that `subjects[0]` is small, and is tested before a nest as versions.h describes. */
    const Op *test;
    bool is_essential; /* It is not about dependences, so it is tested even with the checks off. */
    Op *place;         /* The function or nest to be tested; valid until the rewrite begins. */
} Condition;

bool conditions_equal(Condition a, Condition b);

/* Zero-initialize it. */
typedef struct Fallbacks {
    Arena arena;
    OpVec functions; /* In the order of their first conditions. Some may have none any more. */
    Map by_function;
    /* The function being rewritten, and a copy of it if it has no fallback yet. */
    Op *pending;
    const Op *pending_copy;
} Fallbacks;

/* Call this before a rewrite that depends on conditions changes the function. */
void fallbacks_prepare(Fallbacks *fallbacks, Op *function);
/* Records that the rewrite was made, and needs `condition`. */
void fallbacks_require(Fallbacks *fallbacks, Condition condition);
/* Call this when the rewrite is over, whether or not it was made. */
void fallbacks_settle(Fallbacks *fallbacks);

/* `twin` now holds the same code as `function`, so it needs the same test, if any. */
void fallbacks_share(Fallbacks *fallbacks, const Op *function, Op *twin);

/* Adds the run-time test and the fallback to each function that contains `root` or is inside
 * it, or to every function if `root` is NULL. Returns false after reporting a function whose
 * type has changed. */
MUST_USE bool fallbacks_install(Fallbacks *fallbacks, Rewriter *rw, const Op *root);
void fallbacks_free(Fallbacks *fallbacks);

#endif
