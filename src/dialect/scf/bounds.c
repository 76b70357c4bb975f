#include "dialect/scf/bounds.h"

#include "dialect/arith/arith.h"

static const Type *counter_type(const Op *loop)
{
    return for_induction(loop)->type;
}

uint64_t for_most_trips(const Op *loop)
{
    return low_bits(UINT64_MAX, counter_type(loop)->width);
}

bool for_never_advances(const Op *loop)
{
    int64_t step;
    return value_constant_int(for_step(loop), &step) &&
           (step == 0 || (step < 0 && !for_is_unsigned(loop)));
}

/* As in MLIR, unrolling a loop with run-time bounds leaves its step a product of constants. */
static bool read_constant_product(const Value *value, int64_t *product)
{
    int64_t factor;
    *product = 1;
    for (const Op *op; (op = value_op_if(value, ARITH_MULI)); value = op_operand(op, 0)) {
        if (!value_constant_int(op_operand(op, 1), &factor) || factor < 2 ||
            !checked_multiply(*product, factor, product))
            return false;
    }
    return value_constant_int(value, &factor) && checked_multiply(*product, factor, product);
}

bool for_scaled_step(const Op *loop, uint64_t factor, int64_t *step)
{
    Mixed given = loop_dimension(loop, 0).step;
    *step = given.constant;
    return (!given.value || read_constant_product(given.value, step)) && *step > 0 &&
           factor <= INT64_MAX && checked_multiply(*step, (int64_t)factor, step) &&
           *step == sign_extend((uint64_t)*step, counter_type(loop)->width);
}

Value *build_count(Rewriter *rw, const Op *loop, uint64_t count)
{
    const Type *type = counter_type(loop);
    return build_constant(rw, attr_wide_integer(type, wide_from_unsigned(type->width, count)));
}

Value *build_loop_starts(Rewriter *rw, const Op *loop)
{
    return build_cmpi(rw, for_is_unsigned(loop) ? CMPI_ULT : CMPI_SLT, for_lower(loop),
                      for_upper(loop));
}

/* `count` is meaningless unless the loop starts. */
static Value *zero_unless_started(Rewriter *rw, const Op *loop, Value *count)
{
    Value *starts = build_loop_starts(rw, loop);
    return build_select(rw, starts, count, build_count(rw, loop, 0));
}

/* If the loop starts, this is exact when read as unsigned, even where it wraps as signed. */
static Value *build_span(Rewriter *rw, const Op *loop)
{
    return value_is_int(for_lower(loop), 0)
               ? for_upper(loop)
               : build_binary(rw, ARITH_SUBI, for_upper(loop), for_lower(loop));
}

/* A loop that does not start may have a step of 0, which must not be divided by. */
static Value *divide_by_step(Rewriter *rw, const Op *loop, Value *distance)
{
    Value *step = for_step(loop);
    if (!value_constant(step))
        step = build_binary(rw, ARITH_MAXUI, step, build_count(rw, loop, 1));
    return value_is_int(step, 1) ? distance : build_binary(rw, ARITH_DIVUI, distance, step);
}

Value *build_trip_count(Rewriter *rw, const Op *loop)
{
    uint64_t trips;
    if (for_constant_trips(loop, &trips))
        return build_count(rw, loop, trips);
    Value *span = build_span(rw, loop);
    if (value_is_int(for_step(loop), 1))
        return zero_unless_started(rw, loop, span);
    /* Not (span + step - 1) / step, whose sum can wrap. */
    Value *one = build_count(rw, loop, 1);
    Value *later = divide_by_step(rw, loop, build_binary(rw, ARITH_SUBI, span, one));
    return zero_unless_started(rw, loop, build_binary(rw, ARITH_ADDI, later, one));
}

Value *build_whole_steps(Rewriter *rw, const Op *loop)
{
    return zero_unless_started(rw, loop, divide_by_step(rw, loop, build_span(rw, loop)));
}

Value *build_induction_after(Rewriter *rw, const Op *loop, Value *count)
{
    Value *offset = value_is_int(for_step(loop), 1)
                        ? count
                        : build_binary(rw, ARITH_MULI, count, for_step(loop));
    return value_is_int(for_lower(loop), 0) ? offset
                                            : build_binary(rw, ARITH_ADDI, offset, for_lower(loop));
}

Value *build_iterations_before(Rewriter *rw, const Op *loop, Value *induction)
{
    if (!value_is_int(for_lower(loop), 0))
        induction = build_binary(rw, ARITH_SUBI, induction, for_lower(loop));
    return divide_by_step(rw, loop, induction);
}

Value *build_bound_after(Rewriter *rw, const Op *loop, Value *count)
{
    Value *has_more = build_cmpi(rw, CMPI_ULT, count, build_trip_count(rw, loop));
    return build_select(rw, has_more, build_induction_after(rw, loop, count), for_upper(loop));
}

/* Whether the induction variable's value after `count` iterations is a constant
 * of a signed loop. */
static bool reaches_constant(const Op *loop, uint64_t count, int64_t *reached)
{
    int64_t lower;
    if (for_is_unsigned(loop) || !value_is_int(for_step(loop), 1) ||
        !value_constant_int(for_lower(loop), &lower))
        return false;
    uint64_t largest = (uint64_t)INT64_MAX >> (64 - MIN(64, for_lower(loop)->type->width));
    *reached = (int64_t)((uint64_t)lower + count);
    return count <= largest - (uint64_t)lower;
}

Value *build_bound_after_constant(Rewriter *rw, const Op *loop, uint64_t count)
{
    uint64_t trips = for_most_trips(loop);
    int64_t lower, step, reached;
    bool is_counted = for_constant_trips(loop, &trips);
    if (count >= (is_counted ? trips : for_most_trips(loop)))
        return for_upper(loop);
    /* The range analysis bounds a minimum without a case split. */
    if (!is_counted && reaches_constant(loop, count, &reached))
        return build_binary(rw, ARITH_MINSI, for_upper(loop),
                            build_count(rw, loop, (uint64_t)reached));
    if (!is_counted || !value_constant_int(for_step(loop), &step))
        return build_bound_after(rw, loop, build_count(rw, loop, count));
    uint64_t offset = count * (uint64_t)step;
    if (value_constant_int(for_lower(loop), &lower))
        return build_count(rw, loop, (uint64_t)lower + offset);
    return build_binary(rw, ARITH_ADDI, for_lower(loop), build_count(rw, loop, offset));
}

Value *build_bound_before_end(Rewriter *rw, const Op *loop, uint64_t count)
{
    uint64_t known;
    if (for_constant_trips(loop, &known))
        return build_bound_after_constant(rw, loop, known - MIN(known, count));
    Value *trips = build_trip_count(rw, loop);
    Value *wanted = build_count(rw, loop, MIN(count, for_most_trips(loop)));
    /* Subtracting from the upper bound lets the range analysis see the distance to that bound. */
    if (value_is_int(for_step(loop), 1)) {
        Value *has_more = build_cmpi(rw, CMPI_ULT, wanted, trips);
        Value *bound = build_binary(rw, ARITH_SUBI, for_upper(loop), wanted);
        return build_select(rw, has_more, bound, for_lower(loop));
    }
    Value *last = build_binary(rw, ARITH_MINUI, trips, wanted);
    return build_bound_after(rw, loop, build_binary(rw, ARITH_SUBI, trips, last));
}
