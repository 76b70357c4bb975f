/* What inlining does to the stack. A callee's stack memory is freed when it returns, but that of an
 * inlined body is freed only when the caller returns. */
#ifndef RRC_PASSES_INLINE_STACK_H
#define RRC_PASSES_INLINE_STACK_H

#include "ir/rewriter.h"

enum {
    /* A larger frame must not stay on the stack during other calls: they may nest deeply, and may
     * recurse through code that we cannot see. */
    SMALL_FRAME_BYTES = 4096,
};

typedef struct StackUse {
    int64_t bytes;   /* The total of the buffers that have a fixed size and are allocated once. */
    bool is_dynamic; /* It has other buffers too. */
    bool has_scopes; /* Some buffers are in an inner scope; LLVM may still put them in the frame. */
    bool has_descriptors; /* It makes descriptors of unranked memrefs, which cannot be hoisted. */
    bool must_jump;       /* It has a `musttail` call, which would take stack once inlined. */
} StackUse;

/* What a copy of the function's body would add to its caller, copies of arguments included. */
StackUse stack_use_of(const Op *function);

/* The stack frame of the function that is being inlined into. */
typedef struct CallerFrame {
    bool is_recursive;
    bool calls_others;     /* It calls other functions besides this callee. */
    int64_t inlined_bytes; /* What earlier inlining has added to it. */
} CallerFrame;

/* Whether the callee can be inlined at `call` without making the caller's stack grow in each
 * iteration of a loop, or grow by much. If so, adds the callee's bytes to `frame`. */
bool reserve_stack(const Op *call, StackUse use, CallerFrame *frame);

/* Whether `op` may run again before the stack memory that is allocated there is freed. */
bool may_repeat_in_frame(const Op *op);
/* Moves the buffers among the copied ops to the start of their function, so that one serves all
 * iterations. Needs a copy that reserve_stack() allowed at a call that may repeat. */
void hoist_stack_buffers(Rewriter *rw, const Op *call, OpVec copies);

#endif
