/* From scf.while to scf.for. */
#include "analysis/integers/ranges.h"
#include "dialect/reussir/reussir.h"
#include "dialect/scf/scf.h"
#include "ir/effects.h"
#include "ir/fold.h"
#include "lower/kernel/kernel.h"
#include "passes/licm.h"

/* `while (counter <predicate> bound) counter += step` */
typedef struct Counting {
    Op *loop;
    size_t position; /* Of the counter among the loop's values. */
    IntPredicate predicate;
    Value *bound;
    int64_t step;
    bool is_unsigned;
} Counting;

/* ---- Deciding ---- */

static bool has_no_regions(const Op *op)
{
    return op->region_count == 0;
}

/* The condition region runs at least once, so its invariant ops can be hoisted. Returns whether the
 * region is free of effects. */
static bool hoist_from_condition(Rewriter *rw, Op *loop)
{
    const Op *first_effect = while_before(loop)->first;
    while (first_effect && op_effects(first_effect) == 0)
        first_effect = first_effect->next;
    hoist_from_block(rw, while_before(loop), first_effect, has_no_regions);
    return !first_effect;
}

static bool read_test(Counting *counting)
{
    const Block *before = while_before(counting->loop);
    Value *condition = op_operand(before->last, 0), *negated = negated_condition(condition);
    const Op *comparison = value_op_if(negated ? negated : condition, ARITH_CMPI);
    if (!comparison)
        return false;
    size_t side = value_is_inside(op_operand(comparison, 0), counting->loop) ? 0 : 1;
    const Value *counter = op_operand(comparison, side);
    IntPredicate predicate = (IntPredicate)op_int_attr(comparison, "predicate");
    predicate = side == 0 ? predicate : cmpi_swapped(predicate);
    counting->predicate = negated ? cmpi_negated(predicate) : predicate;
    counting->position = counter->index;
    counting->bound = op_operand(comparison, 1 - side);
    return counter->is_argument && value_block(counter) == before && counter->type->width > 1 &&
           counter->type->width <= INDEX_WIDTH && !value_is_inside(counting->bound, counting->loop);
}

/* A search from the counter's next value back to its current one, which visits each value once. */
typedef struct StepSearch {
    Map added; /* For each visited value, what is added to it on the way to the next counter. */
    ValueVec pending;
} StepSearch;

/* Returns false if another path from `value` adds something else. */
static bool reach(StepSearch *search, Value *value, int64_t added)
{
    if (map_has(&search->added, value))
        return map_get_int(&search->added, value) == added;
    map_put_int(&search->added, value, added);
    vec_push(&search->pending, value);
    return true;
}

static bool reach_sources(StepSearch *search, const Op *loop, const Value *value)
{
    const Op *op = value_op(value);
    int64_t added = map_get_int(&search->added, value), constant = 0;
    if (!op)
        return value_block(value) == while_after(loop) &&
               reach(search, op_operand(while_before(loop)->last, value->index + 1U), added);
    if (op_is(op, ARITH_ADDI))
        return value_constant_int(op_operand(op, 1), &constant) &&
               checked_add(added, constant, &added) && reach(search, op_operand(op, 0), added);
    if (!op_is(op, SCF_IF))
        return false;
    const Block *sides[] = {if_then(op), if_else(op)};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        if (!block_panics(sides[i]) &&
            !reach(search, op_operand(sides[i]->last, value->index), added))
            return false;
    }
    return true;
}

/* The next counter must be this one plus the same constant on every path that
 * continues the loop. */
static bool read_step(Counting *counting)
{
    const Op *loop = counting->loop;
    const Value *counter = block_argument(while_before(loop), counting->position);
    StepSearch search = {0};
    bool agrees = reach(&search, op_operand(while_after(loop)->last, counting->position), 0);
    while (agrees && search.pending.count != 0) {
        const Value *value = vec_pop(&search.pending);
        agrees = value == counter || reach_sources(&search, loop, value);
    }
    counting->step = map_get_int(&search.added, counter);
    map_free(&search.added);
    vec_free(&search.pending);
    return agrees && counting->step > 0 &&
           counting->step == sign_extend((uint64_t)counting->step, counter->type->width);
}

/* Whether the bound is at least `room` below the largest value of its type. */
static bool leaves_room(Ranges *ranges, const Counting *counting, int64_t room)
{
    unsigned width = counting->bound->type->width;
    uint64_t largest = low_bits(UINT64_MAX, counting->is_unsigned ? width : width - 1);
    return room == 0 || ((uint64_t)room <= largest &&
                         ranges_prove_constant(
                             ranges, counting->loop, counting->is_unsigned ? CMPI_ULE : CMPI_SLE,
                             counting->bound, sign_extend(largest - (uint64_t)room, width)));
}

/* `!=` is `<` for a counter that starts below the bound and cannot jump over it. */
static bool meets_bound(Ranges *ranges, Counting *counting)
{
    const Value *start = op_operand(counting->loop, counting->position);
    int64_t first, last, span;
    if (counting->step != 1 &&
        !(value_constant_int(start, &first) && value_constant_int(counting->bound, &last) &&
          checked_subtract(last, first, &span) && span >= 0 && span % counting->step == 0))
        return false;
    counting->is_unsigned = !ranges_prove(ranges, counting->loop, CMPI_SLE, start, counting->bound);
    return !counting->is_unsigned || value_is_int(start, 0) ||
           ranges_prove(ranges, counting->loop, CMPI_ULE, start, counting->bound);
}

static bool is_counted(Ranges *ranges, Counting *counting)
{
    if (!read_test(counting) || !read_step(counting))
        return false;
    counting->is_unsigned = counting->predicate >= CMPI_ULT;
    switch (counting->predicate) {
    case CMPI_SLT:
    case CMPI_ULT:
        return leaves_room(ranges, counting, counting->step - 1);
    case CMPI_SLE:
    case CMPI_ULE:
        return leaves_room(ranges, counting, counting->step);
    default:
        return counting->predicate == CMPI_NE && meets_bound(ranges, counting);
    }
}

/* ---- Rewriting ---- */

static Value *cast(Rewriter *rw, Value *value, const Type *type, bool is_signed)
{
    return value->type == type ? value : folded(rw, build_int_cast(rw, value, type, is_signed));
}

static Value *compute(Rewriter *rw, const OpDef *def, Value *lhs, Value *rhs)
{
    return folded(rw, build_binary(rw, def, lhs, rhs));
}

/* The first value of the counter that fails the test. */
static Value *final_count(Rewriter *rw, const Op *counted)
{
    Value *lower = for_lower(counted), *step = for_step(counted);
    Value *end = compute(rw, for_is_unsigned(counted) ? ARITH_MAXUI : ARITH_MAXSI, lower,
                         for_upper(counted));
    if (value_is_int(step, 1))
        return end;
    Value *trips = compute(rw, ARITH_CEILDIVUI, compute(rw, ARITH_SUBI, end, lower), step);
    return compute(rw, ARITH_ADDI, lower, compute(rw, ARITH_MULI, trips, step));
}

static ValueVec without(Values values, size_t position)
{
    ValueVec rest = {0};
    values_append(&rest, values_slice(values, 0, position));
    values_append(&rest, values_drop(values, position + 1));
    return rest;
}

/* Repeats the loop's first region at the insertion point, and returns what that forwards. */
static ValueVec replay_test(Rewriter *rw, const Counting *counting, Value *count, Values others)
{
    const Block *before = while_before(counting->loop);
    ValueVec rest = without(block_arguments(before), counting->position), forwarded = {0};
    Map mapping = {0};
    map_values(&mapping, VALUES_IN(rest), others);
    map_put(&mapping, block_argument(before, counting->position),
            cast(rw, count, counting->bound->type, true));
    rewriter_clone_body(rw, before, &mapping);
    for (size_t i = 1; i < before->last->operand_count; i++)
        vec_push(&forwarded, mapped_value(&mapping, op_operand(before->last, i)));
    map_free(&mapping);
    vec_free(&rest);
    return forwarded;
}

static Op *build_counted(Rewriter *rw, Ranges *ranges, const Counting *counting)
{
    Op *loop = counting->loop;
    const Type *index = type_index(rw->context);
    Value *start = op_operand(loop, counting->position);
    /* Widened, or small enough, an unsigned counter compares as a signed one does. */
    bool stays_unsigned = counting->is_unsigned && start->type->width == INDEX_WIDTH &&
                          !(counting->predicate != CMPI_ULE && counting->step == 1 &&
                            ranges_prove_constant(ranges, loop, CMPI_SGE, start, 0) &&
                            ranges_prove_constant(ranges, loop, CMPI_SGE, counting->bound, 0));
    bool extends_sign = !counting->is_unsigned || start->type->width == INDEX_WIDTH;
    rewriter_before(rw, loop);
    Value *lower = cast(rw, start, index, extends_sign),
          *upper = cast(rw, counting->bound, index, extends_sign);
    if (counting->predicate == CMPI_SLE || counting->predicate == CMPI_ULE)
        upper = compute(rw, ARITH_ADDI, upper, build_index(rw, 1));
    ValueVec inits = without(op_operands(loop), counting->position);
    Op *counted = build_for(rw, lower, upper, build_index(rw, counting->step), VALUES_IN(inits));
    for_set_unsigned(rw, counted, stays_unsigned);
    vec_free(&inits);
    return counted;
}

static void replace_by_counted(Rewriter *rw, Ranges *ranges, const Counting *counting)
{
    Op *counted = build_counted(rw, ranges, counting), *yield = while_after(counting->loop)->last;
    if (for_body(counted)->last)
        rewriter_erase_op(rw, for_body(counted)->last);
    rewriter_at_end(rw, for_body(counted));
    ValueVec values = replay_test(rw, counting, for_induction(counted), for_iter_args(counted));
    rewriter_inline_block(rw, while_after(counting->loop), VALUES_IN(values));
    vec_free(&values);
    values = without(op_operands(yield), counting->position);
    rewriter_set_operands(rw, yield, VALUES_IN(values));
    vec_free(&values);

    rewriter_after(rw, counted);
    values = replay_test(rw, counting, final_count(rw, counted), op_results(counted));
    rewriter_replace_op(rw, counting->loop, VALUES_IN(values));
    vec_free(&values);
}

/* Outer loops first, so that their ranges can prove facts about the inner ones. */
bool recognize_counted_loops(Rewriter *rw, Op *function)
{
    OpVec loops = {0};
    Ranges ranges = {0};
    bool changed = false;
    op_collect(function, SCF_WHILE, &loops);
    while (loops.count != 0) {
        Counting counting = {.loop = vec_pop(&loops)};
        if (hoist_from_condition(rw, counting.loop) && is_counted(&ranges, &counting)) {
            replace_by_counted(rw, &ranges, &counting);
            changed = true;
        }
    }
    ranges_free(&ranges);
    vec_free(&loops);
    return changed;
}
