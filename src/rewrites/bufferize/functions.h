/* Bufferization across calls. A callee is done before its callers, which then know from its summary
 * what it does to the buffers that it gets. */
#ifndef RRC_REWRITES_BUFFERIZE_FUNCTIONS_H
#define RRC_REWRITES_BUFFERIZE_FUNCTIONS_H

#include "rewrites/bufferize/plan.h"

typedef struct ResultSummary {
    IntVec aliased;     /* The arguments whose buffers it may share. */
    int64_t equivalent; /* The argument whose very buffer it is, or -1. */
    bool is_reshaped;
    bool is_shared; /* Another result may share its buffer. */
    bool is_read_only;
    bool is_dropped; /* The function no longer returns it: the caller has it already. */
} ResultSummary;

typedef struct CalleeSummary {
    bool is_recursive;
    bool is_analyzed; /* If not, each result may share the buffer of each argument. */
    unsigned *roles;  /* Of the arguments. */
    ResultSummary *results;
    const Type *type; /* With buffers, and with the dropped results still in it. */
} CalleeSummary;

/* What a call may assume of a function that has not been analyzed. Fails after reporting an error.
 */
MUST_USE bool assume_summary(Bufferizer *bufferizer, const Op *function, bool is_recursive);
/* Replaces those assumptions by what the finished plan of the function's body shows. */
void summarize(Plan *plan);

/* For the function that the plan is for, and that has a summary: the types of the arguments are the
 * start of plan_types(), and the new signature the end of the rewrite. */
void plan_argument_types(Plan *plan);
void rewrite_arguments(Bufferizer *bufferizer, Op *function);
void rewrite_signature(Bufferizer *bufferizer, Op *function);

#endif
