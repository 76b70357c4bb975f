/* Recursion unrolling. Half of the calls in a tree traversal reach a leaf, where saving and
 * restoring registers is most of the work. So a function that calls itself more than once gets one
 * copy of its body in place of each such call, and handles two levels in one frame.
 *
 * This runs after reference counting has been expanded, so it also reaches the functions that
 * destroy trees, and does not change which boxes are reused. */
#include "analysis/tail_position.h"
#include "dialect/func/func.h"
#include "lower/ownership/passes.h"

enum {
    MAX_ADDED_OPS = 2000, /* To one function. */
};

static void replace_with_body(Rewriter *rw, Op *call, const Block *body)
{
    ValueVec results = {0};
    rewriter_before(rw, call);
    rewriter_instantiate_body(rw, body, op_operands(call), &results);
    rewriter_replace_op(rw, call, VALUES_IN(results));
    vec_free(&results);
}

static void unroll(Rewriter *rw, Op *function)
{
    if (!region_has_one_block(op_region(function, 0)) ||
        !op_is(op_body(function, 0)->last, FUNC_RETURN) || op_has_attr(function, "no_inline"))
        return;
    OpVec calls = {0};
    size_t size = 0, self_calls = 0;
    FOR_EACH_NESTED_OP (op, function) {
        size++;
        if (!op_calls(op, symbol_name(function)))
            continue;
        self_calls++;
        /* A tail call becomes a loop, which is better still. */
        if (!is_tail_call(op) && !op_has_attr(op, "no_inline"))
            vec_push(&calls, op);
    }
    if (self_calls > 1 && calls.count > 0 && size * calls.count <= MAX_ADDED_OPS) {
        const Op *original = clone_detached(function);
        for (size_t i = 0; i < calls.count; i++)
            replace_with_body(rw, calls.items[i], op_body(original, 0));
    }
    vec_free(&calls);
}

static bool unroll_recursion(PassRun *run)
{
    FOR_EACH_OP (op, op_body(run->root, 0)) {
        if (op_is(op, FUNC_FUNC))
            unroll(run->rw, op);
    }
    return true;
}

const Pass unroll_recursion_pass = {
    .name = "reussir-unroll-recursion",
    .summary = "Inlines a small function that calls itself more than once into itself, one level.",
    .anchor = "builtin.module",
    .run = unroll_recursion,
};
