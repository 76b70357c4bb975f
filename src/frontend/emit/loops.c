/* `while` and `for`. */
#include "frontend/emit/emitter.h"

/* Evaluates the initial values of a loop's `count` state variables. */
static Values emit_initial_state(Emitter *emitter, const Expr *loop, size_t count, Join join)
{
    Operands initial = emit_operands(emitter, loop, 0, count);
    return join_split(emitter, join,
                      count == 1 ? initial.items[0] : emit_tuple(emitter, join.type, initial));
}

static void bind_state(Emitter *emitter, const Expr *loop, size_t count, Join join, Values carried)
{
    Value *state = join_merge(emitter, join, carried);
    for (size_t i = 0; i < count; i++) {
        Local *local = loop->locals.items[i];
        local->value = count == 1 ? state : emit_tuple_member(emitter, join.type, state, i);
        name_state(local, op_operands(block_parent(emitter->rw.block)));
    }
}

Value *emit_while(Emitter *emitter, const Expr *loop)
{
    Rewriter *rw = &emitter->rw;
    size_t count = loop->locals.count;
    Join join = join_for(emitter, type_of(emitter, loop), false);
    Op *op = build_while(rw, join.types, emit_initial_state(emitter, loop, count, join));

    rewriter_at_end(rw, while_before(op));
    bind_state(emitter, loop, count, join, block_arguments(while_before(op)));
    build_condition(rw, emit_expr(emitter, loop->operands.items[count]),
                    block_arguments(while_before(op)));
    rewriter_at_end(rw, while_after(op));
    bind_state(emitter, loop, count, join, block_arguments(while_after(op)));
    build_yield(rw, join_split(emitter, join, emit_expr(emitter, loop->operands.items[count + 1])));
    rewriter_after(rw, op);
    return join_merge(emitter, join, op_results(op));
}

/* The loop counts in `index`, as those of `tabulate` do. That holds every bound as a signed number,
 * except a `u64` of 2^63 or more. */
static Op *build_counting_loop(Rewriter *rw, const Ty *counter, Operands bounds, Values state)
{
    const Type *index = type_index(rw->context);
    bool is_full_width = counter->width == INDEX_WIDTH;
    Value *lower = build_int_cast(rw, bounds.items[0], index, counter->is_signed || is_full_width);
    Value *upper = build_int_cast(rw, bounds.items[1], index, counter->is_signed || is_full_width);
    Op *loop = build_for(rw, lower, upper, build_index(rw, 1), state);
    for_set_unsigned(rw, loop, is_full_width && !counter->is_signed);
    return loop;
}

Value *emit_for(Emitter *emitter, const Expr *loop)
{
    Rewriter *rw = &emitter->rw;
    size_t count = loop->locals.count - 1;
    Join join = join_for(emitter, type_of(emitter, loop), false);
    Values initial = emit_initial_state(emitter, loop, count, join);
    Operands bounds = emit_operands(emitter, loop, count, 2);
    Op *op =
        build_counting_loop(rw, type_of(emitter, loop->operands.items[count]), bounds, initial);

    rewriter_in_body(rw, for_body(op));
    Local *counter = vec_last(&loop->locals);
    name_counter(for_induction(op), counter);
    counter->value = build_int_cast(rw, for_induction(op), bounds.items[0]->type, true);
    bind_state(emitter, loop, count, join, for_iter_args(op));
    join_yield(emitter, join, emit_expr(emitter, vec_last(&loop->operands)));
    rewriter_after(rw, op);
    return join_merge(emitter, join, op_results(op));
}
