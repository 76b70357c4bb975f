#include "rewrites/loops/groups.h"

#include "analysis/integers/model.h"
#include "dialect/scf/bounds.h"
#include "ir/value_names.h"

uint64_t cut_factor(const Op *loop, uint64_t factor)
{
    uint64_t trips;
    return MIN(factor, for_constant_trips(loop, &trips) ? trips : for_most_trips(loop));
}

bool may_fill_group(LoopEditor *editor, const Op *loop, uint64_t size)
{
    int64_t reach;
    if (cut_factor(loop, size) < size)
        return false;
    if (!for_scaled_step(loop, size - 1, &reach))
        return true;
    Model model = model_at(editor_ranges(editor), loop);
    Reading reading = for_is_unsigned(loop) ? READ_UNSIGNED : READ_SIGNED;
    Linear lower = model_read(&model, for_lower(loop), ITERATION_SHARED, reading);
    Linear upper = model_read(&model, for_upper(loop), ITERATION_SHARED, reading);
    bool may = !model_proves_at_most(&model, upper, linear_offset(lower, reach));
    model_free(&model);
    return may;
}

Op *append_continuation(Rewriter *rw, Op *loop, Value *bound)
{
    rewriter_after(rw, loop);
    Op *rest = rewriter_clone(rw, loop, NULL);
    rewriter_set_operand(rw, rest, 0, bound);
    for (size_t i = 0; i < loop->result_count; i++) {
        rewriter_replace_uses(rw, op_result(loop, i), op_result(rest, i));
        rewriter_set_operand(rw, rest, FOR_CONTROL_OPERANDS + i, op_result(loop, i));
    }
    return rest;
}

Value *begin_recount(Rewriter *rw, Op *loop, Value *lower, Value *upper, Value *step)
{
    rewriter_set_operand(rw, loop, 0, lower);
    rewriter_set_operand(rw, loop, 1, upper);
    rewriter_set_operand(rw, loop, 2, step);
    const Value *old = for_induction(loop);
    Value *counter = rewriter_insert_argument(rw, for_body(loop), 0, lower->type);
    value_copy_names(counter, old);
    rw->location = loop->location;
    rewriter_at_start(rw, for_body(loop));
    return counter;
}

void finish_recount(Rewriter *rw, Op *loop, Value *old_induction)
{
    rewriter_replace_uses(rw, block_argument(for_body(loop), 1), old_induction);
    rewriter_erase_argument(rw, for_body(loop), 1);
}

SpanFacts span_facts(LoopEditor *editor, const Op *loop, const Op *at)
{
    Model model = model_at(editor_ranges(editor), at);
    const Type *type = for_lower(loop)->type;
    Linear lower = model_read(&model, for_lower(loop), ITERATION_SHARED, READ_SIGNED);
    Linear upper = model_read(&model, for_upper(loop), ITERATION_SHARED, READ_SIGNED);
    Linear slack =
        linear_offset(model_read(&model, for_step(loop), ITERATION_SHARED, READ_SIGNED), -1);
    Linear span = linear_subtract(upper, lower), zero = linear_constant(0);

    SpanFacts facts = {.fits = model_fits(&model, span, type, READ_SIGNED)};
    if (for_is_unsigned(loop))
        facts.fits = facts.fits && model_proves_at_most(&model, zero, lower) &&
                     model_proves_at_most(&model, zero, upper) &&
                     model_proves_at_most(&model, zero, slack);
    facts.is_ordered = facts.fits && model_proves_at_most(&model, zero, span);
    facts.starts = facts.is_ordered && model_proves_at_most(&model, linear_constant(1), span);
    /* A 64-bit loop whose counter overflows is invalid already. */
    facts.rounds_up =
        facts.fits && model_proves_at_most(&model, zero, linear_add(span, slack)) &&
        (type->width == 64 || (model_fits(&model, linear_add(upper, slack), type, READ_SIGNED) &&
                               model_fits(&model, linear_add(span, slack), type, READ_SIGNED)));
    model_free(&model);
    return facts;
}

static Groups plan_counted(Rewriter *rw, const Op *loop, uint64_t size, uint64_t trips)
{
    int64_t stride;
    Groups groups = {.upper = build_bound_after_constant(rw, loop, trips - (trips % size))};
    if (for_scaled_step(loop, size, &stride)) {
        groups.stride = size == 1 ? for_step(loop) : build_count(rw, loop, (uint64_t)stride);
    } else {
        groups.stride = build_binary(rw, ARITH_MULI, for_step(loop), build_count(rw, loop, size));
        groups.count = build_count(rw, loop, trips / size);
    }
    return groups;
}

/* MLIR's arithmetic, which is shorter but not always right. */
static Groups plan_unguarded(Rewriter *rw, const Op *loop, uint64_t size)
{
    Value *step = for_step(loop);
    Value *span = build_binary(rw, ARITH_SUBI, for_upper(loop), for_lower(loop));
    Value *slack = build_binary(rw, ARITH_SUBI, step, build_count(rw, loop, 1));
    Value *trips = build_binary(rw, ARITH_DIVUI, build_binary(rw, ARITH_ADDI, span, slack), step);
    Value *factor = build_count(rw, loop, size);
    Value *grouped =
        build_binary(rw, ARITH_SUBI, trips, build_binary(rw, ARITH_REMSI, trips, factor));
    Groups groups = {.upper = build_binary(rw, ARITH_ADDI, for_lower(loop),
                                           build_binary(rw, ARITH_MULI, grouped, step))};
    groups.stride = build_binary(rw, ARITH_MULI, step, factor);
    return groups;
}

static Groups plan_guarded(Rewriter *rw, const Op *loop, uint64_t size)
{
    int64_t stride;
    Value *factor = build_count(rw, loop, size);
    Value *count = build_binary(rw, ARITH_DIVUI, build_trip_count(rw, loop), factor);
    Groups groups = {.upper =
                         build_bound_after(rw, loop, build_binary(rw, ARITH_MULI, count, factor))};
    if (for_scaled_step(loop, size, &stride)) {
        groups.stride = build_count(rw, loop, (uint64_t)stride);
    } else {
        groups.stride = build_binary(rw, ARITH_MULI, for_step(loop), factor);
        groups.count = count;
    }
    return groups;
}

static bool can_go_unguarded(LoopEditor *editor, const Op *loop, uint64_t size, const Op *at)
{
    int64_t stride;
    if (!for_scaled_step(loop, size, &stride))
        return false;
    /* With step 1, a negative span gives a bound between the two, and neither loop runs. */
    SpanFacts facts = span_facts(editor, loop, at);
    return facts.rounds_up || (facts.fits && value_is_int(for_step(loop), 1));
}

Groups groups_plan(LoopEditor *editor, const Op *loop, uint64_t size, Op *at)
{
    Rewriter *rw = editor->rw;
    uint64_t trips;
    rewriter_before(rw, at);
    if (for_constant_trips(loop, &trips))
        return plan_counted(rw, loop, size, trips);
    return can_go_unguarded(editor, loop, size, at) ? plan_unguarded(rw, loop, size)
                                                    : plan_guarded(rw, loop, size);
}

Groups groups_begin(LoopEditor *editor, Op *loop, uint64_t size)
{
    uint64_t trips;
    Groups groups = groups_plan(editor, loop, size, loop);
    if (!for_constant_trips(loop, &trips) || trips % size != 0)
        groups.rest = append_continuation(editor->rw, loop, groups.upper);
    return groups;
}

void groups_finish(Rewriter *rw, Op *loop, const Groups *groups)
{
    if (!groups->count) {
        rewriter_set_operand(rw, loop, 1, groups->upper);
        rewriter_set_operand(rw, loop, 2, groups->stride);
        return;
    }
    Value *lower = for_lower(loop);
    rewriter_before(rw, loop);
    Value *zero = build_count(rw, loop, 0), *one = build_count(rw, loop, 1);
    for_set_unsigned(rw, loop, true);
    Value *group = begin_recount(rw, loop, zero, groups->count, one);
    Value *offset = build_binary(rw, ARITH_MULI, group, groups->stride);
    finish_recount(rw, loop, build_binary(rw, ARITH_ADDI, lower, offset));
}
