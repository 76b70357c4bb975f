#include "rewrites/loops/iterations.h"

#include "dialect/scf/bounds.h"

bool require_index_range(LoopEditor *editor, const Op *loop)
{
    return for_induction(loop)->type->width <= INDEX_WIDTH ||
           refuse(editor, loop, "this loop's counter has more than %d bits", INDEX_WIDTH);
}

Value *build_iteration_count(Rewriter *rw, const Op *loop)
{
    return build_int_cast(rw, build_trip_count(rw, loop), type_index(rw->context), false);
}

static Value *in_counter_type(Rewriter *rw, const Op *loop, Value *number)
{
    return build_int_cast(rw, number, for_induction(loop)->type, false);
}

void keep_iterations(Rewriter *rw, Op *loop, Value *first, Value *end)
{
    rewriter_before(rw, loop);
    Value *lower = build_bound_after(rw, loop, in_counter_type(rw, loop, first));
    Value *upper = build_bound_after(rw, loop, in_counter_type(rw, loop, end));
    rewriter_set_operand(rw, loop, 0, lower);
    rewriter_set_operand(rw, loop, 1, upper);
}

void run_only_iteration(Rewriter *rw, Op *loop, Value *number)
{
    rewriter_before(rw, loop);
    Value *counter = build_induction_after(rw, loop, in_counter_type(rw, loop, number));
    rewriter_set_operand(rw, loop, 0, counter);
    for_inline_body(rw, loop);
}

Op *nest_in_count(Rewriter *rw, Op *loop, Value *count)
{
    rewriter_before(rw, loop);
    Value *zero = build_index(rw, 0), *one = build_index(rw, 1);
    Op *outer = build_for(rw, zero, count, one, for_inits(loop));
    for (size_t i = 0; i < loop->result_count; i++) {
        rewriter_replace_uses(rw, op_result(loop, i), op_result(outer, i));
        rewriter_set_operand(rw, loop, FOR_CONTROL_OPERANDS + i,
                             values_at(for_iter_args(outer), i));
    }
    rewriter_in_body(rw, for_body(outer));
    rewriter_move(rw, loop);
    if (loop->result_count != 0)
        build_yield(rw, op_results(loop));
    return outer;
}
