/* Cutting a loop's iterations in two. Their order stays, so any cut is legal. */
#include "dialect/affine/affine.h"
#include "dialect/scf/bounds.h"
#include "ir/fold.h"
#include "rewrites/loops/groups.h"
#include "rewrites/loops/loops.h"
#include "rewrites/loops/min_max.h"

static bool counts_in_index(const Op *loop)
{
    return for_lower(loop)->type->kind == TYPE_INDEX;
}

static Op *cut_at(Rewriter *rw, Op *loop, Value *bound)
{
    Op *rest = append_continuation(rw, loop, bound);
    rewriter_set_operand(rw, loop, 1, bound);
    return rest;
}

/* (s1 - s0) mod s2, for the two bounds and the step. */
static const AffineExpr *span_remainder(Context *context)
{
    const AffineExpr *span = affine_subtract(affine_symbol(context, 1), affine_symbol(context, 0));
    return affine_binary(AFFINE_MOD, span, affine_symbol(context, 2));
}

static Values control_operands(const Op *loop)
{
    return values_slice(op_operands(loop), 0, FOR_CONTROL_OPERANDS);
}

static bool constant_span(const Op *loop, uint64_t *span, uint64_t *step)
{
    int64_t lower, upper, stride;
    if (!value_constant_int(for_lower(loop), &lower) ||
        !value_constant_int(for_upper(loop), &upper) ||
        !value_constant_int(for_step(loop), &stride))
        return false;
    unsigned width = for_lower(loop)->type->width;
    uint64_t trips;
    bool starts = for_constant_trips(loop, &trips) && trips != 0;
    *span = starts ? low_bits((uint64_t)upper - (uint64_t)lower, width) : 0;
    *step = low_bits((uint64_t)stride, width);
    return true;
}

static bool step_divides_span(const Op *loop)
{
    uint64_t span, step;
    if (value_is_int(for_step(loop), 1))
        return true;
    if (constant_span(loop, &span, &step))
        return span % step == 0;
    if (!counts_in_index(loop))
        return false;
    Context *context = op_context(loop);
    ValueVec operands = {0};
    values_append(&operands, control_operands(loop));
    AffineMap map = affine_compose(
        context, (AffineMap){0, 3, AFFINE_EXPRS(span_remainder(context))}, &operands);
    vec_free(&operands);
    return map.results.items[0] == affine_constant(context, 0);
}

/* MLIR works a constant bound out as an index, and leaves that behind. */
static Value *build_constant_bound(Rewriter *rw, const Op *loop, uint64_t count)
{
    int64_t lower, step;
    if (!counts_in_index(loop) && value_constant_int(for_lower(loop), &lower) &&
        value_constant_int(for_step(loop), &step))
        build_index(rw, (int64_t)((uint64_t)lower + (count * (uint64_t)step)));
    return build_bound_after_constant(rw, loop, count);
}

static Value *build_last_bound(LoopEditor *editor, const Op *loop)
{
    Rewriter *rw = editor->rw;
    uint64_t span, step;
    if (constant_span(loop, &span, &step))
        return build_constant_bound(rw, loop, span / step);
    if (!counts_in_index(loop) || !span_facts(editor, loop, loop).is_ordered)
        return build_bound_after(rw, loop, build_whole_steps(rw, loop));
    const AffineExpr *bound =
        affine_subtract(affine_symbol(rw->context, 1), span_remainder(rw->context));
    return folded(rw, build_affine(rw, AFFINE_APPLY, (AffineMap){0, 3, AFFINE_EXPRS(bound)},
                                   control_operands(loop)));
}

static bool may_cut(LoopEditor *editor, Op *loop)
{
    rewriter_before(editor->rw, loop);
    return spend_on_copies(editor, loop, 1);
}

Op *loop_peel_last(LoopEditor *editor, Op *loop)
{
    if (!require_counted_loop(editor, loop))
        return NULL;
    if (step_divides_span(loop)) {
        refuse(editor, loop, "the step of this loop divides its range, so no iteration is partial");
        return NULL;
    }
    if (!may_cut(editor, loop))
        return NULL;
    const Value *upper = for_upper(loop);
    Op *rest = cut_at(editor->rw, loop, build_last_bound(editor, loop));
    resolve_after_peeling(editor->rw, editor_ranges(editor), loop, upper, true);
    resolve_after_peeling(editor->rw, editor_ranges(editor), rest, upper, false);
    return rest;
}

static Value *build_first_bound(LoopEditor *editor, const Op *loop)
{
    Rewriter *rw = editor->rw;
    uint64_t span, step;
    if (constant_span(loop, &span, &step))
        return build_constant_bound(rw, loop, 1);
    if (!counts_in_index(loop) || !span_facts(editor, loop, loop).starts)
        return build_bound_after_constant(rw, loop, 1);
    const AffineExpr *sum =
        affine_binary(AFFINE_ADD, affine_symbol(rw->context, 0), affine_symbol(rw->context, 1));
    return folded(rw, build_affine(rw, AFFINE_APPLY, (AffineMap){0, 2, AFFINE_EXPRS(sum)},
                                   VALUES(for_lower(loop), for_step(loop))));
}

Op *loop_peel_first(LoopEditor *editor, Op *loop)
{
    if (!require_counted_loop(editor, loop))
        return NULL;
    uint64_t trips;
    if (for_constant_trips(loop, &trips) && trips <= 1) {
        refuse(editor, loop, "this loop has no second iteration");
        return NULL;
    }
    if (!may_cut(editor, loop))
        return NULL;
    Rewriter *rw = editor->rw;
    Value *bound = build_first_bound(editor, loop);
    Op *first = rewriter_clone(rw, loop, NULL);
    rewriter_set_operand(rw, first, 1, bound);
    rewriter_set_operand(rw, loop, 0, bound);
    for (size_t i = 0; i < loop->result_count; i++)
        rewriter_set_operand(rw, loop, FOR_CONTROL_OPERANDS + i, op_result(first, i));
    return first;
}

Op *loop_split(LoopEditor *editor, Op *loop, int64_t count)
{
    if (!require_counted_loop(editor, loop) || !may_cut(editor, loop))
        return NULL;
    return cut_at(editor->rw, loop,
                  (count < 0 ? build_bound_before_end
                             : build_bound_after_constant)(editor->rw, loop, magnitude(count)));
}
