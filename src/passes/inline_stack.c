#include "passes/inline_stack.h"

#include "analysis/memory/lifetimes.h"
#include "analysis/memory/stack_use.h"
#include "dialect/llvm/llvm.h"
#include "ir/effects.h"
#include "ir/function.h"
#include "ir/interfaces/buffer.h"
#include "ir/interfaces/loop.h"

enum {
    MAX_INLINED_BYTES = 1 << 20, /* In one caller. A dynamic buffer counts as all of them. */
    DESCRIPTOR_BYTES = 128,      /* An estimate, for an unranked memref. */
};

/* The op that frees the stack memory of `op` when it ends; NULL if there is none. */
static const Op *frame_of(const Op *op)
{
    const Op *frame = op_parent(op);
    while (frame && !op_frees_stack(frame))
        frame = op_parent(frame);
    return frame;
}

bool may_repeat_in_frame(const Op *op)
{
    const Op *frame = frame_of(op);
    return frame && op_may_repeat_in(op, frame);
}

/* ---- Measuring ---- */

static void add_bytes(StackUse *use, int64_t count, int64_t size)
{
    int64_t bytes;
    use->is_dynamic |= count < 0 || size < 0 || !checked_multiply(count, size, &bytes) ||
                       !checked_add(use->bytes, bytes, &use->bytes);
}

static void add_buffer(StackUse *use, const Op *buffer)
{
    const Type *type = op_result_type(buffer);
    int64_t count;
    if (op_is(buffer, LLVM_ALLOCA) && value_constant_int(op_operand(buffer, 0), &count))
        add_bytes(use, count, llvm_size_of(op_attr(buffer, "elem_type")->type));
    else if (buffer->operand_count == 0)
        add_bytes(use, 1, buffer_bytes(type));
    else
        use->is_dynamic = true;
    use->is_dynamic |= may_repeat_in_frame(buffer);
}

static bool takes_stack(const Op *scope)
{
    FOR_EACH_NESTED_OP (op, scope) {
        if (op_takes_stack(op))
            return true;
    }
    return false;
}

StackUse stack_use_of(const Op *function)
{
    StackUse use = {0};
    for (size_t i = 0; i < function_type(function)->members.count; i++) {
        if (llvm_byval_type(function, i))
            add_bytes(&use, 1, llvm_size_of(llvm_byval_type(function, i)));
    }
    for (const Op *op = op_next_preorder(function, function); op;) {
        if (op_has_trait(op, ALLOCATES_STACK))
            add_buffer(&use, op);
        if (op_makes_descriptor(op)) {
            add_bytes(&use, 1, DESCRIPTOR_BYTES);
            use.has_descriptors = true;
            use.is_dynamic |= may_repeat_in_frame(op);
        }
        if (op_has_trait(op, CALL_LIKE))
            use.must_jump |= op_find_int_attr(op, "TailCallKind") == TAIL_CALL_REQUIRED;
        use.has_scopes |= op_frees_stack(op) && takes_stack(op);
        op = op_frees_stack(op) ? op_next_skipping(op, function) : op_next_preorder(op, function);
    }
    return use;
}

/* ---- Deciding and hoisting ---- */

/* Iterations that may run at the same time cannot share a buffer. */
static bool can_hoist_from(const Op *call)
{
    const Op *outer = op_parent(call);
    for (; outer && !op_has_trait(outer, FUNCTION_LIKE); outer = op_parent(outer)) {
        if (op_is_parallel_loop(outer) || !outer->info->dialect || op_has_trait(outer, ISOLATED))
            return false;
    }
    return outer != NULL;
}

bool reserve_stack(const Op *call, StackUse use, CallerFrame *frame)
{
    if (use.must_jump || (use.has_scopes && frame->is_recursive))
        return false;
    if (use.bytes == 0 && !use.is_dynamic)
        return true;
    bool can_hoist = !use.is_dynamic && !use.has_descriptors && can_hoist_from(call);
    int64_t bytes = use.is_dynamic ? MAX(use.bytes, MAX_INLINED_BYTES) : use.bytes;
    if (frame->is_recursive || bytes > MAX_INLINED_BYTES - frame->inlined_bytes ||
        (frame->calls_others && use.bytes > SMALL_FRAME_BYTES) ||
        (may_repeat_in_frame(call) && !can_hoist))
        return false;
    frame->inlined_bytes += bytes;
    return true;
}

void hoist_stack_buffers(Rewriter *rw, const Op *call, OpVec copies)
{
    const Op *frame = frame_of(call);
    for (size_t i = 0; i < copies.count; i++) {
        Op *buffer = copies.items[i];
        if (!op_has_trait(buffer, ALLOCATES_STACK) || frame_of(buffer) != frame)
            continue;
        rewriter_at_start(rw, op_body(op_enclosing_with_trait(call, FUNCTION_LIKE), 0));
        if (buffer->operand_count != 0) {
            const Op *count = rewriter_clone(rw, value_op(op_operand(buffer, 0)), NULL);
            rewriter_set_operand(rw, buffer, 0, op_result(count, 0));
        }
        rewriter_move(rw, buffer);
    }
}
