/* What inlining does to the stack. A callee's stack memory ends with the call, but that of a copy
 * of its body lasts until the caller returns. */
#ifndef RRC_PASSES_INLINE_STACK_H
#define RRC_PASSES_INLINE_STACK_H

#include "ir/rewriter.h"

typedef struct StackUse {
    int64_t bytes;   /* Of the buffers whose size is fixed, and that are taken once. */
    bool is_dynamic; /* There are others. */
    bool has_scopes; /* Some end before the call does, but LLVM may still put them in the frame. */
    bool must_jump;  /* It has a `musttail` call, which in a copy would take stack. */
} StackUse;

/* What a copy of the function's body would add to its caller, copies of arguments included. */
StackUse stack_use_of(const Op *function);

/* Whether a copy may stand at `call` without making the caller's stack grow with each trip of a
 * loop, or by much. `taken` counts the bytes that the caller's other copies have added; if the
 * answer is yes, so do these. */
bool reserve_stack(const Op *call, StackUse use, bool is_caller_recursive, int64_t *taken);

/* Whether `op` may run again before the stack memory that is taken there is given back. */
bool may_repeat_in_frame(const Op *op);
/* Moves the buffers among the copied ops to the start of their function, so that one serves all
 * trips. Needs a copy that reserve_stack() allowed at a call that may repeat. */
void hoist_stack_buffers(Rewriter *rw, const Op *call, OpVec copies);

#endif
