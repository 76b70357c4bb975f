/* Unrolling changes no order, so only the bounds and the budget can stand in its way. */
#include "dialect/affine/affine.h"
#include "dialect/arith/arith.h"
#include "dialect/scf/bounds.h"
#include "rewrites/loops/groups.h"
#include "rewrites/loops/loops.h"

static void promote_forall(Rewriter *rw, Op *forall)
{
    LoopBounds bounds = loop_bounds(forall);
    for (size_t i = 0; i < bounds.lower.count; i++) {
        uint64_t trips;
        if (!constant_trips(bounds.lower.items[i], bounds.upper.items[i], bounds.step.items[i],
                            INDEX_WIDTH, false, &trips) ||
            trips != 1)
            return;
    }
    inline_first_iteration(rw, forall);
}

void loop_promote(Rewriter *rw, Op *loop)
{
    uint64_t trips;
    if (op_is(loop, SCF_FORALL))
        promote_forall(rw, loop);
    if (!op_is(loop, SCF_FOR) || !for_constant_trips(loop, &trips) || trips > 1)
        return;
    if (trips == 1)
        for_inline_body(rw, loop);
    else
        rewriter_replace_op(rw, loop, for_inits(loop));
}

Value *build_advanced_counter(Rewriter *rw, const Op *loop, int64_t steps)
{
    LoopDimension range = loop_dimension(loop, 0);
    if (op_is(loop, AFFINE_FOR)) {
        const AffineExpr *sum =
            affine_binary(AFFINE_ADD, affine_dim(rw->context, 0),
                          affine_constant(rw->context, range.step.constant * steps));
        return build_affine(rw, AFFINE_APPLY, (AffineMap){1, 0, {&sum, 1}}, VALUES(range.counter));
    }
    Value *offset =
        build_binary(rw, ARITH_MULI, for_step(loop), build_int(rw, range.counter->type, steps));
    return build_binary(rw, ARITH_ADDI, range.counter, offset);
}

void repeat_loop_body(Rewriter *rw, Op *loop, uint64_t factor)
{
    Block *body = for_body(loop);
    Op *yield = for_yield(loop);
    const Op *last = yield->previous;
    Value *induction = for_induction(loop);
    bool needs_induction = value_is_used(induction);
    ValueVec carried = {0};
    values_append(&carried, for_yielded(loop));

    Map mapping = {0};
    rewriter_before(rw, yield);
    rw->location = loop->location;
    for (uint64_t copy = 1; copy < factor; copy++) {
        map_values(&mapping, for_iter_args(loop), VALUES_IN(carried));
        if (needs_induction)
            map_put(&mapping, induction, build_advanced_counter(rw, loop, (int64_t)copy));
        for (const Op *op = body->first; op != last; op = op->next)
            rewriter_clone(rw, op, &mapping);
        rewriter_clone(rw, last, &mapping);
        for (size_t i = 0; i < carried.count; i++)
            carried.items[i] = mapped_value(&mapping, op_operand(yield, i));
        map_clear(&mapping);
    }
    rewriter_set_operands(rw, yield, VALUES_IN(carried));
    map_free(&mapping);
    vec_free(&carried);
}

bool loop_unroll(LoopEditor *editor, Op *loop, uint64_t factor)
{
    if (!require_counted_loop(editor, loop))
        return false;
    if (for_body(loop)->first == for_yield(loop))
        return true;
    Rewriter *rw = editor->rw;
    uint64_t trips, size = cut_factor(loop, factor);
    if (for_constant_trips(loop, &trips) && size <= 1) {
        /* MLIR scales the step even of a loop that it then erases. */
        int64_t stride;
        rewriter_before(rw, loop);
        if (trips == 0 && factor > 1 && for_scaled_step(loop, factor, &stride))
            build_int(rw, for_step(loop)->type, stride);
        loop_promote(rw, loop);
        return true;
    }
    if (!spend_on_copies(editor, loop, size))
        return false;

    Groups groups = groups_begin(editor, loop, size);
    if (groups.rest)
        loop_promote(rw, groups.rest);
    repeat_loop_body(rw, loop, size);
    groups_finish(rw, loop, &groups);
    loop_promote(rw, loop);
    return true;
}
