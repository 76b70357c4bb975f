/* From scf.while to scf.for. */
#include "analysis/integers/ranges.h"
#include "dialect/reussir/reussir.h"
#include "dialect/scf/scf.h"
#include "ir/effects.h"
#include "ir/fold.h"
#include "ir/interfaces/memory_access.h"
#include "ir/value_names.h"
#include "lower/kernel/kernel.h"
#include "passes/licm.h"

/* `while (counter + offset <predicate> bound) counter += step`
 *
 * The sum steps just as the counter does, even where it wraps. So it is the sum that must reach the
 * bound, and the counter is worked out from it. */
typedef struct Counting {
    Op *loop;
    size_t position; /* Of the counter among the loop's values. */
    Op *shift;       /* The addition or subtraction of the offset, or NULL. */
    Value *offset;
    IntPredicate predicate; /* For a counter that falls, it is swapped. */
    Value *bound;
    int64_t step; /* Positive. */
    bool falls;
    bool is_unsigned;
    Value *start; /* The first value that is compared. */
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

/* Looks through the addition or subtraction of an invariant. */
static const Value *read_offset(Counting *counting, const Value *compared)
{
    Op *op = value_op(compared);
    if (!op_is(op, ARITH_ADDI) && !op_is(op, ARITH_SUBI))
        return compared;
    size_t side = op_is(op, ARITH_ADDI) && !value_is_inside(op_operand(op, 0), counting->loop);
    if (value_is_inside(op_operand(op, 1 - side), counting->loop))
        return compared;
    counting->shift = op;
    counting->offset = op_operand(op, 1 - side);
    return op_operand(op, side);
}

static bool read_test(Counting *counting)
{
    const Block *before = while_before(counting->loop);
    Value *condition = op_operand(before->last, 0), *negated = negated_condition(condition);
    const Op *comparison = value_op_if(negated ? negated : condition, ARITH_CMPI);
    if (!comparison)
        return false;
    size_t side = value_is_inside(op_operand(comparison, 0), counting->loop) ? 0 : 1;
    const Value *counter = read_offset(counting, op_operand(comparison, side));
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
    ValueVec visited;
} StepSearch;

/* Returns false if another path from `value` adds something else. */
static bool reach(StepSearch *search, Value *value, int64_t added)
{
    if (map_has(&search->added, value))
        return map_get_int(&search->added, value) == added;
    map_put_int(&search->added, value, added);
    vec_push(&search->visited, value);
    return true;
}

static bool reach_sources(StepSearch *search, const Op *loop, const Value *value)
{
    const Op *op = value_op(value);
    int64_t added = map_get_int(&search->added, value), constant = 0;
    if (!op)
        return value_block(value) == while_after(loop) &&
               reach(search, op_operand(while_before(loop)->last, value->index + 1U), added);
    if (op_is(op, ARITH_ADDI) || op_is(op, ARITH_SUBI))
        return value_constant_int(op_operand(op, 1), &constant) &&
               (op_is(op, ARITH_ADDI) ? checked_add(added, constant, &added)
                                      : checked_subtract(added, constant, &added)) &&
               reach(search, op_operand(op, 0), added);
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

/* Whether the loop holds another, and nothing but its test and its step uses the counter. Such a
 * countdown of time steps stays an scf.while: a schedule that matches every scf.for is meant for
 * the loops inside it, and would be refused for this one. */
static bool only_repeats_loops(const StepSearch *search, const Op *loop)
{
    for (size_t i = 0; i < search->visited.count; i++) {
        FOR_EACH_USE (use, search->visited.items[i]) {
            const Op *user = use->op;
            bool is_step = user->result_count == 1 && map_has(&search->added, op_result(user, 0));
            if (!is_step && !op_has_trait(user, TERMINATOR) && user->block != while_before(loop))
                return false;
        }
    }
    FOR_EACH_NESTED_OP (op, loop) {
        if (op != loop && op_has_trait(op, LOOP_LIKE))
            return true;
    }
    return false;
}

/* Most countdowns are recursions over lists, where a counted loop would only cost compile time. It
 * gains something if a schedule can ask for it, or if it proves subscripts in bounds. */
static bool gains_from_counting(const Op *loop)
{
    FOR_EACH_NESTED_OP (op, loop) {
        if (op_accesses_elements(op))
            return true;
    }
    return op_has_attr(op_enclosing_with_trait(loop, FUNCTION_LIKE), TRANSFORM_ANCHOR_ATTR);
}

/* The next counter must be this one plus the same constant on every path that
 * continues the loop. */
static bool read_step(Counting *counting)
{
    const Op *loop = counting->loop;
    const Value *counter = block_argument(while_before(loop), counting->position);
    StepSearch search = {0};
    bool agrees = reach(&search, op_operand(while_after(loop)->last, counting->position), 0);
    for (size_t i = 0; agrees && i < search.visited.count; i++) {
        const Value *value = search.visited.items[i];
        agrees = value == counter || reach_sources(&search, loop, value);
    }
    int64_t step = map_get_int(&search.added, counter);
    counting->falls = step < 0;
    counting->step = (int64_t)magnitude(step);
    if (agrees && counting->falls)
        agrees = gains_from_counting(loop) && !only_repeats_loops(&search, loop);
    map_free(&search.added);
    vec_free(&search.visited);
    return agrees && counting->step > 0 &&
           counting->step == sign_extend((uint64_t)counting->step, counter->type->width);
}

/* Whether `room` can be added to the value, or taken from it, without wrapping. */
static bool has_room(Ranges *ranges, const Counting *counting, const Value *value, bool is_below,
                     int64_t room)
{
    unsigned width = value->type->width;
    uint64_t largest = low_bits(UINT64_MAX, counting->is_unsigned ? width : width - 1);
    uint64_t limit = largest - (uint64_t)room;
    IntPredicate at_most = counting->is_unsigned ? CMPI_ULE : CMPI_SLE;
    return room == 0 || ((uint64_t)room <= largest &&
                         ranges_prove_constant(ranges, counting->loop,
                                               is_below ? cmpi_swapped(at_most) : at_most, value,
                                               sign_extend(is_below ? ~limit : limit, width)));
}

static bool includes_bound(const Counting *counting)
{
    return counting->predicate == CMPI_SLE || counting->predicate == CMPI_ULE;
}

/* The two ends of the range, as a rising counter meets them. */
static Value *low_end(const Counting *counting)
{
    return counting->falls ? counting->bound : counting->start;
}

static Value *high_end(const Counting *counting)
{
    return counting->falls ? counting->start : counting->bound;
}

/* Neither the counter nor the scf.for's own, which always rises, may wrap in its last step. */
static bool ends_before_wrapping(Ranges *ranges, const Counting *counting)
{
    int64_t overshoot = counting->step - !includes_bound(counting);
    return has_room(ranges, counting, counting->bound, counting->falls, overshoot) &&
           (!counting->falls || counting->start->type->width < INDEX_WIDTH ||
            has_room(ranges, counting, counting->start, false, counting->step - 1));
}

/* `!=` is `<` for a counter that starts short of the bound and cannot jump over it. */
static bool meets_bound(Ranges *ranges, Counting *counting)
{
    const Value *low = low_end(counting), *high = high_end(counting);
    int64_t first, last, span;
    if (counting->step != 1 &&
        !(value_constant_int(low, &first) && value_constant_int(high, &last) &&
          checked_subtract(last, first, &span) && span >= 0 && span % counting->step == 0))
        return false;
    counting->is_unsigned = !ranges_prove(ranges, counting->loop, CMPI_SLE, low, high);
    return !counting->is_unsigned || value_is_int(low, 0) ||
           ranges_prove(ranges, counting->loop, CMPI_ULE, low, high);
}

static bool reaches_bound(Ranges *ranges, Counting *counting)
{
    if (counting->falls)
        counting->predicate = cmpi_swapped(counting->predicate);
    counting->is_unsigned = counting->predicate >= CMPI_ULT;
    if (counting->predicate == CMPI_NE)
        return meets_bound(ranges, counting);
    return (counting->predicate == CMPI_SLT || counting->predicate == CMPI_ULT ||
            includes_bound(counting)) &&
           ends_before_wrapping(ranges, counting);
}

static Value *compute(Rewriter *rw, const OpDef *def, Value *lhs, Value *rhs)
{
    return folded(rw, build_binary(rw, def, lhs, rhs));
}

/* The proofs need the first sum as a value, so this builds it, and erases it if they fail. */
static bool is_counted(Rewriter *rw, Ranges *ranges, Counting *counting)
{
    if (!read_test(counting) || !read_step(counting))
        return false;
    Op *loop = counting->loop;
    const Op *previous = loop->previous;
    counting->start = op_operand(loop, counting->position);
    rewriter_before(rw, loop);
    if (counting->shift)
        counting->start = compute(rw, op_def(counting->shift), counting->start, counting->offset);
    if (reaches_bound(ranges, counting))
        return true;
    while (loop->previous != previous)
        rewriter_erase_op(rw, loop->previous);
    return false;
}

/* ---- Rewriting ---- */

static Value *cast(Rewriter *rw, Value *value, const Type *type, bool is_signed)
{
    return value->type == type ? value : folded(rw, build_int_cast(rw, value, type, is_signed));
}

static bool extends_sign(const Counting *counting)
{
    return !counting->is_unsigned || counting->bound->type->width == INDEX_WIDTH;
}

static Value *without_offset(Rewriter *rw, const Counting *counting, Value *sum)
{
    return compute(rw, op_is(counting->shift, ARITH_ADDI) ? ARITH_SUBI : ARITH_ADDI, sum,
                   counting->offset);
}

/* Makes `i + 1 < n` into `i < n - 1` where neither side wraps, so that the scf.for counts what the
 * source does. */
static void move_offset_to_bound(Rewriter *rw, Ranges *ranges, Counting *counting)
{
    int64_t amount;
    if (!counting->shift || !value_constant_int(counting->offset, &amount) || amount < 0)
        return;
    Value *initial = op_operand(counting->loop, counting->position);
    bool adds = op_is(counting->shift, ARITH_ADDI);
    if (!has_room(ranges, counting, initial, !adds, amount) ||
        !has_room(ranges, counting, counting->bound, adds, amount))
        return;
    Counting moved = *counting;
    moved.shift = NULL;
    moved.start = initial;
    moved.bound = without_offset(rw, counting, counting->bound);
    if (ends_before_wrapping(ranges, &moved))
        *counting = moved;
}

/* The first value of the scf.for's counter that fails its test. */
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

/* The value that the source's counter has when that of the scf.for is `count`. */
static Value *counter_at(Rewriter *rw, const Counting *counting, const Op *counted, Value *count)
{
    if (counting->falls) {
        Value *start = cast(rw, counting->start, count->type, extends_sign(counting));
        count = compute(rw, ARITH_SUBI, start, compute(rw, ARITH_SUBI, count, for_lower(counted)));
    }
    count = cast(rw, count, counting->bound->type, true);
    return counting->shift ? without_offset(rw, counting, count) : count;
}

/* Repeats the loop's first region at the insertion point, and returns what that forwards. */
static ValueVec replay_test(Rewriter *rw, const Counting *counting, Value *counter, Values others)
{
    const Block *before = while_before(counting->loop);
    ValueVec rest = without(block_arguments(before), counting->position), forwarded = {0};
    Map mapping = {0};
    map_values(&mapping, VALUES_IN(rest), others);
    map_put(&mapping, block_argument(before, counting->position), counter);
    rewriter_clone_body(rw, before, &mapping);
    for (size_t i = 1; i < before->last->operand_count; i++)
        vec_push(&forwarded, mapped_value(&mapping, op_operand(before->last, i)));
    map_free(&mapping);
    vec_free(&rest);
    return forwarded;
}

/* A loop that counts down becomes one that counts up over the same range. */
static Op *build_counted(Rewriter *rw, Ranges *ranges, const Counting *counting)
{
    Op *loop = counting->loop;
    const Type *index = type_index(rw->context);
    Value *low = low_end(counting), *high = high_end(counting);
    /* Widened, or small enough, an unsigned counter compares as a signed one does. */
    bool stays_unsigned = counting->is_unsigned && low->type->width == INDEX_WIDTH &&
                          !(counting->predicate != CMPI_ULE && counting->step == 1 &&
                            ranges_prove_constant(ranges, loop, CMPI_SGE, low, 0) &&
                            ranges_prove_constant(ranges, loop, CMPI_SGE, high, 0));
    Value *lower = cast(rw, low, index, extends_sign(counting)),
          *upper = cast(rw, high, index, extends_sign(counting));
    if (includes_bound(counting) && counting->falls &&
        !has_room(ranges, counting, high, false, counting->step))
        lower = compute(rw, ARITH_SUBI, lower, build_index(rw, 1));
    else if (includes_bound(counting))
        upper = compute(rw, ARITH_ADDI, upper, build_index(rw, 1));
    ValueVec inits = without(op_operands(loop), counting->position);
    Op *counted = build_for(rw, lower, upper, build_index(rw, counting->step), VALUES_IN(inits));
    for_set_unsigned(rw, counted, stays_unsigned);
    ValueVec state = without(block_arguments(while_before(loop)), counting->position);
    value_copy_names(for_induction(counted),
                     block_argument(while_before(loop), counting->position));
    values_copy_names(for_iter_args(counted), VALUES_IN(state));
    vec_free(&state);
    vec_free(&inits);
    return counted;
}

static void replace_by_counted(Rewriter *rw, Ranges *ranges, const Counting *counting)
{
    Op *counted = build_counted(rw, ranges, counting), *yield = while_after(counting->loop)->last;
    if (for_body(counted)->last)
        rewriter_erase_op(rw, for_body(counted)->last);
    rewriter_at_end(rw, for_body(counted));
    argument_set_location(
        for_induction(counted),
        value_location(block_argument(while_before(counting->loop), counting->position)));
    Value *counter = counter_at(rw, counting, counted, for_induction(counted));
    ValueVec values = replay_test(rw, counting, counter, for_iter_args(counted));
    rewriter_inline_block(rw, while_after(counting->loop), VALUES_IN(values));
    vec_free(&values);
    values = without(op_operands(yield), counting->position);
    rewriter_set_operands(rw, yield, VALUES_IN(values));
    vec_free(&values);

    rewriter_after(rw, counted);
    counter = counter_at(rw, counting, counted, final_count(rw, counted));
    values = replay_test(rw, counting, counter, op_results(counted));
    rewriter_replace_op(rw, counting->loop, VALUES_IN(values));
    vec_free(&values);
}

bool make_loops_signed(Rewriter *rw, Op *function)
{
    Ranges ranges = {0};
    bool changed = false;
    FOR_EACH_NESTED_OP (op, function) {
        if (op_is(op, SCF_FOR) && for_is_unsigned(op) && value_is_int(for_step(op), 1) &&
            ranges_prove_constant(&ranges, op, CMPI_SGE, for_lower(op), 0) &&
            ranges_prove_constant(&ranges, op, CMPI_SGE, for_upper(op), 0)) {
            for_set_unsigned(rw, op, false);
            changed = true;
        }
    }
    ranges_free(&ranges);
    return changed;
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
        if (hoist_from_condition(rw, counting.loop) && is_counted(rw, &ranges, &counting)) {
            move_offset_to_bound(rw, &ranges, &counting);
            replace_by_counted(rw, &ranges, &counting);
            changed = true;
        }
    }
    ranges_free(&ranges);
    vec_free(&loops);
    return changed;
}
