/* Rewrites that renumber a loop's iterations. Their order stays, so any of them is legal. */
#include "rewrites/loops/counters.h"

#include "analysis/integers/model.h"
#include "dialect/scf/bounds.h"
#include "ir/fold.h"
#include "rewrites/loops/groups.h"
#include "rewrites/loops/ordering.h"
#include "rewrites/loops/scheduling.h"

enum {
    TRIP_BITS = 52, /* The analyses assume that no loop runs longer. */
    PLAIN_BITS = 60,
    MAX_EXACT_STEP = 1 << (PLAIN_BITS - TRIP_BITS),
};

Value *build_exact(Rewriter *rw, const OpDef *def, Value *a, Value *b)
{
    return folded(rw, build_with_overflow(rw, def, a, b, OVERFLOW_NSW));
}

Value *build_offset(Rewriter *rw, Value *index, int64_t offset)
{
    return offset == 0 ? index : build_exact(rw, ARITH_ADDI, index, build_index(rw, offset));
}

static Value *build_as_index(Rewriter *rw, const Op *loop, Value *value)
{
    const Type *index = type_index(rw->context);
    return value->type == index
               ? value
               : folded(rw, build_int_cast(rw, value, index, !for_is_unsigned(loop)));
}

/* ---- Plain counters ---- */

static Linear read_bound(Model *model, const Op *loop, const Value *bound)
{
    return model_read(model, bound, ITERATION_SHARED,
                      for_is_unsigned(loop) ? READ_UNSIGNED : READ_SIGNED);
}

/* For the loops around `loop`, and those that have just run, such as its other parts. */
static void assume_loops_end(Model *model, const Op *loop)
{
    enum {
        MAX_LOOPS = 16,
    };
    size_t count = 0;
    for (const Op *op = loop; op && !op_has_trait(op, ISOLATED) && count < MAX_LOOPS;
         op = op->previous ? op->previous : op_parent(op)) {
        int64_t step;
        if (op == loop || !op_is(op, SCF_FOR) || !for_scaled_step(op, 1, &step) ||
            step > MAX_EXACT_STEP)
            continue;
        Linear upper = read_bound(model, op, for_upper(op));
        model_assume_at_most(model, linear_subtract(upper, read_bound(model, op, for_lower(op))),
                             linear_constant(step << TRIP_BITS));
        count++;
    }
}

static bool starts_near_zero(LoopEditor *editor, const Op *loop)
{
    Model model = model_at(editor_ranges(editor), loop);
    assume_loops_end(&model, loop);
    Linear lower = read_bound(&model, loop, for_lower(loop));
    Linear limit = linear_number(number_power_of_two(PLAIN_BITS));
    bool is_near = model_proves_at_most(&model, lower, limit) &&
                   model_proves_at_most(&model, linear_scale(limit, -1), lower);
    model_free(&model);
    return is_near;
}

bool can_make_counter_plain(LoopEditor *editor, const Op *loop)
{
    return require_counted_loop(editor, loop) &&
           (for_lower(loop)->type->width <= INDEX_WIDTH ||
            refuse(editor, loop, "this loop counts in more than %d bits", INDEX_WIDTH));
}

static void count_in_index(Rewriter *rw, Op *loop)
{
    const Type *type = for_lower(loop)->type;
    Value *lower = build_as_index(rw, loop, for_lower(loop));
    Value *upper = build_as_index(rw, loop, for_upper(loop));
    Value *counter = begin_recount(rw, loop, lower, upper, build_index(rw, 1));
    finish_recount(rw, loop, build_int_cast(rw, counter, type, true));
}

static void count_from_zero(Rewriter *rw, Op *loop, bool is_near)
{
    Value *lower = for_lower(loop), *step = for_step(loop);
    int64_t stride;
    bool is_exact = is_near && lower->type->width == INDEX_WIDTH &&
                    for_scaled_step(loop, 1, &stride) && stride <= MAX_EXACT_STEP;
    unsigned flags = is_exact ? OVERFLOW_NSW : 0;
    uint64_t known;
    Value *trips =
        for_constant_trips(loop, &known)
            ? build_index(rw, (int64_t)known)
            : build_int_cast(rw, build_trip_count(rw, loop), type_index(rw->context), false);
    Value *zero = build_index(rw, 0);
    Value *counter = begin_recount(rw, loop, zero, trips, build_index(rw, 1));
    Value *number = build_int_cast(rw, counter, lower->type, false);
    Value *offset = folded(rw, build_with_overflow(rw, ARITH_MULI, number, step, flags));
    finish_recount(rw, loop, folded(rw, build_with_overflow(rw, ARITH_ADDI, offset, lower, flags)));
}

void make_counter_plain(LoopEditor *editor, Op *loop)
{
    Rewriter *rw = editor->rw;
    bool is_near = starts_near_zero(editor, loop);
    rewriter_before(rw, loop);
    if (!is_near || !value_is_int(for_step(loop), 1))
        count_from_zero(rw, loop, is_near);
    else if (for_lower(loop)->type->kind != TYPE_INDEX)
        count_in_index(rw, loop);
    for_set_unsigned(rw, loop, false);
}

/* ---- Skewing ---- */

bool find_slope(LoopEditor *editor, const Op *loop, const Value *value, int64_t *slope)
{
    Model model = model_at(editor_ranges(editor), loop);
    model.scopes[ITERATION_FIRST] = model.scopes[ITERATION_SECOND] = loop;
    Linear steps = loop_distance(&model, loop);
    Linear before = model_read(&model, value, ITERATION_FIRST, READ_SIGNED);
    Linear rise = linear_subtract(model_read(&model, value, ITERATION_SECOND, READ_SIGNED), before);
    model_free(&model);
    if (!linear_is_known(steps) || steps.count == 0)
        return false;
    *slope = linear_coefficient(&rise, steps.terms[0].variable) / steps.terms[0].coefficient;
    return magnitude(*slope) <= MAX_EXACT_STEP && linear_equal(rise, linear_scale(steps, *slope));
}

bool loop_skew(LoopEditor *editor, Op *inner, Op *outer, int64_t factor)
{
    if (!can_make_counter_plain(editor, inner) || !can_make_counter_plain(editor, outer))
        return false;
    if (factor < 1 || factor > MAX_EXACT_STEP)
        return refuse(editor, inner, "the factor must be from 1 to %d", MAX_EXACT_STEP);
    if (inner == outer ||
        op_enclosing_with_trait(inner, ISOLATED) != op_enclosing_with_trait(outer, ISOLATED) ||
        !op_contains(outer, inner))
        return refuse(editor, inner, "a loop can be skewed only by one that is around it");
    Rewriter *rw = editor->rw;
    make_counter_plain(editor, outer);
    make_counter_plain(editor, inner);
    rewriter_at_start(rw, for_body(outer));
    Value *shift = build_exact(rw, ARITH_SUBI, for_induction(outer), for_lower(outer));
    if (factor != 1)
        shift = build_exact(rw, ARITH_MULI, shift, build_index(rw, factor));
    rewriter_before(rw, inner);
    Value *lower = build_exact(rw, ARITH_ADDI, shift, for_lower(inner));
    Value *upper = build_exact(rw, ARITH_ADDI, shift, for_upper(inner));
    Value *counter = begin_recount(rw, inner, lower, upper, for_step(inner));
    finish_recount(rw, inner, build_exact(rw, ARITH_SUBI, counter, shift));
    return true;
}
