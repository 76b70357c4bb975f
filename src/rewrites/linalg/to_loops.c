/* An op on buffers as the loop nest that it stands for. */
#include "dialect/arith/arith.h"
#include "dialect/scf/scf.h"
#include "rewrites/linalg/linalg_rewrites.h"

/* Builds loops from 0 to each of `ends`, appends their counters, and moves into the body. */
static void enter_parallel(Rewriter *rw, Value *zero, Values ends, Value *one, ValueVec *counters)
{
    ValueVec bounds = {0};
    for (size_t i = 0; i < 3 * (size_t)ends.count; i++)
        vec_push(&bounds, i < ends.count               ? zero
                          : i < 2 * (size_t)ends.count ? values_at(ends, i - ends.count)
                                                       : one);
    Op *loop = build_op(rw, SCF_PARALLEL, .operands = VALUES_IN(bounds),
                        .segments = INTS(ends.count, ends.count, ends.count, 0));
    Block *body = build_block(rw, op_region(loop, 0), NULL, values_types(ends));
    rewriter_before(rw, build_from_def(rw, SCF_REDUCE, (OpParts){0}));
    values_append(counters, block_arguments(body));
    vec_free(&bounds);
}

static void enter_for(Rewriter *rw, Value *zero, Value *end, Value *one, ValueVec *counters)
{
    Op *loop = build_for(rw, zero, end, one, NO_VALUES);
    rewriter_in_body(rw, for_body(loop));
    vec_push(counters, for_induction(loop));
}

static void enter_loops(Rewriter *rw, const Op *op, Values ends, LoopStyle style,
                        ValueVec *counters)
{
    const Tiling *tiling = OP_INTERFACE(op, Tiling);
    Value *zero = build_index(rw, 0), *one = build_index(rw, 1);
    while (counters->count < ends.count) {
        size_t first = counters->count, end = first;
        while (style == PARALLEL_LOOPS && end < ends.count &&
               tiling->iterator(op, end) == ITERATOR_PARALLEL)
            end++;
        if (end == first)
            enter_for(rw, zero, values_at(ends, first), one, counters);
        else
            enter_parallel(rw, zero, values_slice(ends, first, end - first), one, counters);
    }
}

bool linalg_to_loops(Rewriter *rw, Op *op, LoopStyle style)
{
    const Tiling *tiling = OP_INTERFACE(op, Tiling);
    if (!tiling || !tiling->build_point || structured_is_on_tensors(op))
        return false;
    ValueVec ends = {0}, counters = {0};
    rewriter_before(rw, op);
    MixedList domain = tiling->build_domain(rw, op);
    for (size_t i = 0; i < domain.count; i++)
        vec_push(&ends, build_mixed(rw, domain.items[i]));
    if (ends.count != 0)
        enter_loops(rw, op, VALUES_IN(ends), style, &counters);
    tiling->build_point(rw, op, VALUES_IN(counters));
    rewriter_erase_op(rw, op);
    vec_free(&ends);
    vec_free(&counters);
    return true;
}
