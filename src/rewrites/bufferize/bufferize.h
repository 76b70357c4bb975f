/* Bufferization gives each tensor a buffer. An op writes its result into the buffer of its operand
 * unless a tensor that shares that buffer is still needed, or the buffer is read-only. Only then
 * does it get a new buffer, and a copy of the old elements if it needs those.
 *
 * Each function that returns false has reported an error. */
#ifndef RRC_REWRITES_BUFFERIZE_BUFFERIZE_H
#define RRC_REWRITES_BUFFERIZE_BUFFERIZE_H

#include "ir/rewriter.h"

typedef enum LayoutChoice {
    LAYOUT_INFERRED, /* Strided, but a function's result has the layout of what it returns. */
    LAYOUT_DENSE,
    LAYOUT_STRIDED, /* With open strides and an open offset. */
} LayoutChoice;

/* The memory space of a buffer that nothing else gives one. */
typedef enum SpaceChoice {
    SPACE_DEFAULT,
    SPACE_FROM_ENCODING,
    SPACE_REFUSED,
} SpaceChoice;

typedef struct BufferizeOptions {
    bool crosses_functions; /* Otherwise signatures and calls keep their tensors. */
    /* Callers outside the module see no side effect: a public function writes to no argument that
     * is not marked writable. A private one does not return an argument that it has updated. */
    bool hides_updates;
    bool allows_unknown_ops;      /* They keep their tensors. */
    bool allows_loop_allocations; /* An iteration may hand on another buffer than it was given. */
    bool copies_on_write;         /* No analysis: every write goes to a new buffer. */
    bool is_top_down;             /* Of two writes that conflict, the earlier stays in place. */
    bool copies_with_linalg;      /* Rather than with memref.copy. */
    /* Bufferizes nothing, but gives each op an attribute that says which operands are in place. */
    bool only_annotates;
    LayoutChoice boundary_layout, unknown_layout;
    SpaceChoice space;
    int64_t alignment;
    /* Both list strings: the dialects to bufferize, if not all; and the functions that copy on
     * every write. */
    AttrList dialects, unanalyzed_functions;
} BufferizeOptions;

/* Frees nothing. Where an op that keeps its tensors meets one that does not, it leaves a
 * bufferization.to_tensor or to_buffer. */
MUST_USE bool bufferize(Rewriter *rw, Op *root, const BufferizeOptions *options);

/* Where a tensor is computed in a tensor.empty and then copied into another, has it computed in the
 * slice that it goes to, so that bufferization needs neither the buffer nor the copy. */
void eliminate_empty_tensors(Rewriter *rw, Op *root);
/* The same where it is an input of a parallel op that overwrites an init of its shape. The op then
 * updates it in place, and its body no longer reads that input. */
void compute_inputs_in_inits(Rewriter *rw, Op *root);
Op *empty_tensor_to_allocation(Rewriter *rw, Op *empty);

/* Moves each memref.alloc and alloca out of as many sequential loops as it can, with its dealloc.
 */
void hoist_allocations(Rewriter *rw, Op *root);
/* A lowered loop does not free what an iteration puts on the stack. So the second function moves
 * each memref.alloca out of its loops, or else into a memref.alloca_scope, where it can. */
bool piles_up_stack(const Op *root);
void bound_stack(Rewriter *rw, Op *root);

/* Whether a function's caller is to free that result. */
typedef bool ResultIsOwned(const Op *function, size_t result);

/* Frees each buffer that memref.alloc, bufferization.clone or a call yields, after its last use. An
 * owned result is a buffer of its own, cloned if need be. It leaves alone a buffer that the program
 * frees, stores, or takes the address of, and one marked bufferization.manual_deallocation. */
MUST_USE bool deallocate_buffers(Rewriter *rw, Op *root, ResultIsOwned *is_owned);
/* The same where MLIR's passes free each buffer: at the end of its block. Every memref result is
 * owned. */
MUST_USE bool deallocate_buffers_late(Rewriter *rw, Op *root);

/* Turns bufferization.dealloc and bufferization.clone into memref ops. */
MUST_USE bool lower_buffer_ops(Rewriter *rw, Op *root);
/* The first kind alone. */
void lower_deallocations(Rewriter *rw, Op *root);

void register_bufferization_passes(Context *context);

#endif
