/* Control flow whose path differs from lane to lane. */
#include "analysis/integers/guards.h"
#include "analysis/memory/hazards.h"
#include "dialect/scf/bounds.h"
#include "dialect/ub/ub.h"
#include "ir/value_names.h"
#include "rewrites/loops/vectorize/vectorizer.h"

/* ---- Masks ---- */

/* `value` in the active lanes, and `blank` in the others. Unlike `andi`, a select is not poisoned
 * by the lanes that it leaves out. */
static Value *where_active(Vectorizer *vectorizer, Value *value, int64_t blank)
{
    Rewriter *rw = vectorizer->rw;
    return vectorizer->mask
               ? build_select(rw, vectorizer->mask, value, build_int(rw, value->type, blank))
               : value;
}

/* The active lanes in which a vector of conditions has that value. */
static Value *lanes_where(Vectorizer *vectorizer, Value *condition, bool truth)
{
    Rewriter *rw = vectorizer->rw;
    if (!truth)
        condition = build_binary(rw, ARITH_XORI, condition, build_int(rw, condition->type, 1));
    return where_active(vectorizer, condition, false);
}

static Value *any_lane(Rewriter *rw, Value *mask)
{
    return build_reduction(rw, COMBINE_OR, mask, NULL, 0);
}

static Mixed first_lane_of(Vectorizer *vectorizer, Value *mask)
{
    Rewriter *rw = vectorizer->rw;
    Value *numbers = build_ramp(vectorizer, type_index(rw->context), 1);
    Value *last = build_int(rw, numbers->type, vectorizer->lanes->width - 1);
    return mixed_value(
        build_reduction(rw, COMBINE_MINUI, build_select(rw, mask, numbers, last), NULL, 0));
}

Mixed first_active_lane(Vectorizer *vectorizer)
{
    return vectorizer->mask ? first_lane_of(vectorizer, vectorizer->mask) : mixed_int(0);
}

static Values select_each(Vectorizer *vectorizer, Value *mask, Values if_true, Values if_false)
{
    Value **chosen = ARENA_ARRAY(&vectorizer->arena, Value *, if_true.count);
    for (size_t i = 0; i < if_true.count; i++) {
        Value *a = values_at(if_true, i), *b = values_at(if_false, i);
        chosen[i] = a == b ? a : build_select(vectorizer->rw, mask, a, b);
    }
    return values_of(chosen, if_true.count);
}

static Values build_each(Vectorizer *vectorizer, TypeList types,
                         Value *(*build)(Rewriter *rw, const Type *type))
{
    Value **values = ARENA_ARRAY(&vectorizer->arena, Value *, types.count);
    for (size_t i = 0; i < types.count; i++)
        values[i] = build(vectorizer->rw, types.items[i]);
    return values_of(values, types.count);
}

/* Returns what the block passes to `receivers`. */
static Values widen_under(Vectorizer *vectorizer, Value *mask, const Block *block, Values receivers)
{
    Value *outer = vectorizer->mask;
    vectorizer->mask = mask;
    widen_block(vectorizer, block);
    vectorizer->mask = outer;
    return converted_for(vectorizer, op_operands(block->last), receivers);
}

/* ---- Guards ---- */

/* The first lane that fails takes the way to the panic, and so gives it its own numbers. */
static void widen_failure(Vectorizer *vectorizer, const Block *block, Value *failing)
{
    Mixed lane = first_lane_of(vectorizer, failing);
    Map mapping = {0};
    for (const Op *op = block->first; op != block->last; op = op->next) {
        map_to_lane(vectorizer, op, lane, &mapping);
        rewriter_clone(vectorizer->rw, op, &mapping);
    }
    map_free(&mapping);
}

/* It remains a guard, so later rewrites know what it protects. */
void widen_guard(Vectorizer *vectorizer, const Op *op)
{
    Rewriter *rw = vectorizer->rw;
    Guard guard = guard_of(op);
    Value *condition = as_vector(vectorizer, op_operand(op, 0));
    Value *failing = lanes_where(vectorizer, condition, !guard.passes_if);
    Value *passes = build_not(rw, any_lane(rw, failing));
    if (!op_is(op, SCF_IF)) {
        build_op(rw, op_def(op), .operands = VALUES(passes), .dictionary = op->attrs);
        return;
    }
    TypeList types = converted_types(vectorizer, op_results(op));
    Op *wide = build_if(rw, types, passes, true);
    const Block *passed = guard.passes_if ? if_then(op) : if_else(op);
    if (passed)
        widen_region(vectorizer, passed, if_then(wide), op_results(op));
    rewriter_in_body(rw, if_else(wide));
    widen_failure(vectorizer, guard.passes_if ? if_else(op) : if_then(op), failing);
    if (types.count != 0)
        build_yield(rw, build_each(vectorizer, types, build_poison));
    rewriter_after(rw, wide);
    define_values(vectorizer, op_results(op), op_results(wide));
}

/* ---- Conditionals ---- */

/* Whether a branch is safe, and cheap enough, to run with no lane active. */
static bool may_run_idle(const Lanes *lanes, const Op *conditional, const Block *branch)
{
    FOR_EACH_OP (top, branch) {
        FOR_EACH_NESTED_OP (op, top) {
            if (treatment_of(lanes, op) != RUN_AS_VECTOR &&
                !op_is_harmless_in(editor_ranges(lanes->editor), op, conditional))
                return false;
        }
    }
    return true;
}

static Values widen_branch(Vectorizer *vectorizer, const Op *op, bool truth)
{
    Rewriter *rw = vectorizer->rw;
    const Block *branch = truth ? if_then(op) : if_else(op);
    Values results = op_results(op);
    if (!branch)
        return NO_VALUES;
    if (treatment_of(vectorizer->lanes, op) == RUN_BOTH_SIDES || branch->first == branch->last)
        return widen_under(vectorizer, vectorizer->mask, branch, results);
    rw->location = op->location;
    Value *mask = lanes_where(vectorizer, as_vector(vectorizer, op_operand(op, 0)), truth);
    if (may_run_idle(vectorizer->lanes, op, branch))
        return widen_under(vectorizer, mask, branch, results);

    TypeList types = converted_types(vectorizer, results);
    Values zeros = build_each(vectorizer, types, build_zero);
    Op *test = build_if(rw, types, any_lane(rw, mask), false);
    rewriter_in_body(rw, if_then(test));
    Values yielded = widen_under(vectorizer, mask, branch, results);
    if (results.count != 0) {
        build_yield(rw, yielded);
        rewriter_in_body(rw, if_else(test));
        build_yield(rw, zeros);
    }
    rewriter_after(rw, test);
    return op_results(test);
}

void widen_divergent_if(Vectorizer *vectorizer, const Op *op)
{
    Values if_true = widen_branch(vectorizer, op, true);
    Values if_false = widen_branch(vectorizer, op, false);
    vectorizer->rw->location = op->location;
    if (op->result_count != 0)
        define_values(
            vectorizer, op_results(op),
            select_each(vectorizer, as_vector(vectorizer, op_operand(op, 0)), if_true, if_false));
}

/* ---- Counted loops ---- */

void widen_masked_body(Vectorizer *vectorizer, const Op *loop, const Op *wide, Value *mask)
{
    define_values(vectorizer, for_iter_args(loop), for_iter_args(wide));
    Values next = widen_under(vectorizer, mask, for_body(loop), op_results(loop));
    if (next.count != 0)
        build_yield(vectorizer->rw, select_each(vectorizer, mask, next, for_iter_args(wide)));
}

/* The least lower bound, or the greatest upper one, among the lanes that enter the loop. If none
 * does, the two leave no iteration. */
static Value *extreme_bound(Vectorizer *vectorizer, const Op *loop, Value *starts, bool is_lower)
{
    Rewriter *rw = vectorizer->rw;
    Value *bound = is_lower ? for_lower(loop) : for_upper(loop);
    if (lane_stride(vectorizer->lanes, bound) == 0)
        return mapped_value(&vectorizer->scalars, bound);
    Value *own = as_vector(vectorizer, bound);
    Value *opposite = as_vector(vectorizer, is_lower ? for_upper(loop) : for_lower(loop));
    CombiningKind kind = for_is_unsigned(loop) ? (is_lower ? COMBINE_MINUI : COMBINE_MAXUI)
                                               : (is_lower ? COMBINE_MINSI : COMBINE_MAXSI);
    return build_reduction(rw, kind, build_select(rw, starts, own, opposite), NULL, 0);
}

static Value *build_below(Rewriter *rw, const Op *loop, Value *a, Value *b)
{
    return build_cmpi(rw, for_is_unsigned(loop) ? CMPI_ULT : CMPI_SLT, a, b);
}

static Op *widen_with_shared_counter(Vectorizer *vectorizer, const Op *loop, Value *starts,
                                     Values inits)
{
    Rewriter *rw = vectorizer->rw;
    Value *lower = extreme_bound(vectorizer, loop, starts, true);
    Value *upper = extreme_bound(vectorizer, loop, starts, false);
    Op *wide =
        build_for(rw, lower, upper, mapped_value(&vectorizer->scalars, for_step(loop)), inits);
    for_set_unsigned(rw, wide, for_is_unsigned(loop));
    rewriter_in_body(rw, for_body(wide));
    map_put(&vectorizer->scalars, for_induction(loop), for_induction(wide));
    bool is_upper_own = lane_stride(vectorizer->lanes, for_upper(loop)) != 0;
    Value *counter = as_vector(vectorizer, for_induction(loop));
    Value *bound = as_vector(vectorizer, is_upper_own ? for_upper(loop) : for_lower(loop));
    widen_masked_body(vectorizer, loop, wide,
                      lanes_where(vectorizer, build_below(rw, loop, counter, bound), is_upper_own));
    return wide;
}

/* Read as unsigned. */
static Value *count_trips(Vectorizer *vectorizer, const Op *loop, Value *starts)
{
    Rewriter *rw = vectorizer->rw;
    Value *lower = as_vector(vectorizer, for_lower(loop));
    Value *trips = build_binary(rw, ARITH_SUBI, as_vector(vectorizer, for_upper(loop)), lower);
    if (!value_is_int(for_step(loop), 1)) {
        Value *one = build_int(rw, trips->type, 1);
        Value *step = build_select(rw, starts, as_vector(vectorizer, for_step(loop)), one);
        trips = build_binary(rw, ARITH_DIVUI, build_binary(rw, ARITH_SUBI, trips, one), step);
        trips = build_binary(rw, ARITH_ADDI, trips, one);
    }
    return build_select(rw, starts, trips, build_zero(rw, trips->type));
}

static Op *widen_with_own_counters(Vectorizer *vectorizer, const Op *loop, Value *starts,
                                   Values inits)
{
    Rewriter *rw = vectorizer->rw;
    Value *trips = count_trips(vectorizer, loop, starts);
    Value *zero = build_count(rw, loop, 0), *one = build_count(rw, loop, 1);
    Op *wide = build_for(rw, zero, build_reduction(rw, COMBINE_MAXUI, trips, NULL, 0), one, inits);
    for_set_unsigned(rw, wide, true);
    rewriter_in_body(rw, for_body(wide));
    Value *counter = for_induction(loop);
    Value *done = build_broadcast(rw, trips->type, for_induction(wide));
    Values parts = converted_for(vectorizer, VALUES(for_lower(loop), for_step(loop)),
                                 VALUES(counter, counter));
    Value *offset = build_binary(rw, ARITH_MULI, values_at(parts, 1),
                                 is_irregular(vectorizer, counter) ? done : for_induction(wide));
    Value *current = build_binary(rw, ARITH_ADDI, values_at(parts, 0), offset);
    define_values(vectorizer, VALUES(counter), VALUES(current));
    widen_masked_body(vectorizer, loop, wide, build_cmpi(rw, CMPI_ULT, done, trips));
    return wide;
}

void widen_divergent_for(Vectorizer *vectorizer, const Op *loop)
{
    Rewriter *rw = vectorizer->rw;
    Value *lower = as_vector(vectorizer, for_lower(loop));
    Value *upper = as_vector(vectorizer, for_upper(loop));
    Value *starts = lanes_where(vectorizer, build_below(rw, loop, lower, upper), true);
    Values inits = converted_for(vectorizer, for_inits(loop), op_results(loop));
    Op *wide = (lanes_share_counter(vectorizer->lanes, loop)
                    ? widen_with_shared_counter
                    : widen_with_own_counters)(vectorizer, loop, starts, inits);
    value_copy_names(for_induction(wide), for_induction(loop));
    rewriter_after(rw, wide);
    define_values(vectorizer, op_results(loop), op_results(wide));
}

/* ---- scf.while ---- */

static Values concatenated(Vectorizer *vectorizer, Values first, Values second)
{
    ValueVec all = {0};
    for (size_t i = 0; i < first.count + second.count; i++)
        vec_push_in(&vectorizer->arena, &all,
                    i < first.count ? values_at(first, i) : values_at(second, i - first.count));
    return VALUES_IN(all);
}

/* A divergent loop carries more than the old one did: the mask of the lanes that are still running,
 * and the results of those that have left. This gives the first of those *extras*. */
static Values initial_extras(Vectorizer *vectorizer, const Op *loop)
{
    if (treatment_of(vectorizer->lanes, loop) == RUN_IN_STEP)
        return NO_VALUES;
    Rewriter *rw = vectorizer->rw;
    const Type *type = widened(vectorizer, type_integer(rw->context, 1));
    Value *mask = vectorizer->mask ? vectorizer->mask : build_int(rw, type, 1);
    TypeList types = converted_types(vectorizer, op_results(loop));
    return concatenated(vectorizer, VALUES(mask), build_each(vectorizer, types, build_zero));
}

/* Defines the arguments of `old`, and returns the extras that follow them in `block`. */
static Values enter_block(Vectorizer *vectorizer, const Block *old, Block *block, Value *mask)
{
    Values extras = values_drop(block_arguments(block), block_arguments(old).count);
    rewriter_in_body(vectorizer->rw, block);
    define_values(vectorizer, block_arguments(old), block_arguments(block));
    vectorizer->mask = extras.count != 0 ? values_at(extras, 0) : mask;
    widen_block(vectorizer, old);
    return extras;
}

static void widen_condition(Vectorizer *vectorizer, const Op *loop, Values extras)
{
    const Op *test = while_before(loop)->last;
    Values forwarded = values_drop(op_operands(test), 1);
    Value *goes_on = mapped_value(&vectorizer->scalars, op_operand(test, 0));
    if (extras.count != 0) {
        Values latest = converted_for(vectorizer, forwarded, op_results(loop));
        Values results = select_each(vectorizer, vectorizer->mask, latest, values_drop(extras, 1));
        Value *mask = lanes_where(vectorizer, as_vector(vectorizer, op_operand(test, 0)), true);
        goes_on = any_lane(vectorizer->rw, mask);
        extras = concatenated(vectorizer, VALUES(mask), results);
    }
    forwarded = converted_for(vectorizer, forwarded, block_arguments(while_after(loop)));
    build_condition(vectorizer->rw, goes_on, concatenated(vectorizer, forwarded, extras));
}

void widen_while(Vectorizer *vectorizer, const Op *loop)
{
    Rewriter *rw = vectorizer->rw;
    const Block *before = while_before(loop), *after = while_after(loop);
    Value *outer = vectorizer->mask;
    Values extras = initial_extras(vectorizer, loop);
    Values inits = converted_for(vectorizer, op_operands(loop), block_arguments(before));
    /* The extras have their vector types already, and count as uniform. */
    TypeList types =
        converted_types(vectorizer, concatenated(vectorizer, block_arguments(after), extras));
    Op *wide = build_while(rw, types, concatenated(vectorizer, inits, extras));

    widen_condition(vectorizer, loop, enter_block(vectorizer, before, while_before(wide), outer));
    extras = enter_block(vectorizer, after, while_after(wide), outer);
    Values next = converted_for(vectorizer, op_operands(after->last), block_arguments(before));
    build_yield(rw, concatenated(vectorizer, next, extras));

    vectorizer->mask = outer;
    rewriter_after(rw, wide);
    define_values(vectorizer, op_results(loop),
                  values_drop(op_results(wide), wide->result_count - loop->result_count));
}
