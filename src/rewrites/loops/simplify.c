/* Folding what ranges decide, such as the border cases of a stencil once its
 * border is split off. */
#include "analysis/integers/model.h"
#include "dialect/scf/scf.h"
#include "ir/effects.h"
#include "rewrites/loops/scheduling.h"

static void decide_comparison(Rewriter *rw, Ranges *ranges, Op *op)
{
    Value *result = op_result(op, 0);
    Truth truth = type_is_bool(result->type) ? ranges_decide(ranges, op, result) : TRUTH_UNKNOWN;
    if (truth == TRUTH_UNKNOWN)
        return;
    Value *constant = build_bool(rw, truth == TRUTH_ALWAYS);
    rewriter_replace_op(rw, op, VALUES(constant));
}

static void decide_choice(Rewriter *rw, Ranges *ranges, Op *op)
{
    const Value *condition = op_operand(op, 0);
    Truth truth =
        type_is_bool(condition->type) ? ranges_decide(ranges, op, condition) : TRUTH_UNKNOWN;
    if (truth == TRUTH_UNKNOWN)
        return;
    size_t side = truth == TRUTH_NEVER;
    if (op_is(op, ARITH_SELECT))
        rewriter_replace_op(rw, op, VALUES(op_operand(op, 1 + side)));
    else if (op_body(op, side))
        replace_op_with_block(rw, op, op_body(op, side), NO_VALUES);
    else
        rewriter_erase_op(rw, op);
}

/* x % n is x below n, and x - n from there to 2n. */
static void decide_remainder(Rewriter *rw, Ranges *ranges, Op *op)
{
    Value *dividend = op_operand(op, 0), *divisor = op_operand(op, 1);
    Reading reading = op_is(op, ARITH_REMUI) ? READ_UNSIGNED : READ_SIGNED;
    Model model = model_at(ranges, op);
    Linear x = model_read(&model, dividend, ITERATION_SHARED, reading);
    Linear n = model_read(&model, divisor, ITERATION_SHARED, reading);
    int laps = 0;
    while (laps < 2 &&
           !(model_proves_at_most(&model, linear_scale(n, laps), x) &&
             model_proves_at_most(&model, linear_offset(x, 1), linear_scale(n, laps + 1))))
        laps++;
    model_free(&model);
    if (laps == 2)
        return;
    Value *result = laps == 0 ? dividend : build_binary(rw, ARITH_SUBI, dividend, divisor);
    rewriter_replace_op(rw, op, VALUES(result));
}

static void decide_extremum(Rewriter *rw, Ranges *ranges, Op *op, IntPredicate wins)
{
    for (size_t i = 0; i < 2; i++) {
        if (ranges_prove(ranges, op, wins, op_operand(op, i), op_operand(op, 1 - i))) {
            rewriter_replace_op(rw, op, VALUES(op_operand(op, i)));
            return;
        }
    }
}

static void decide(Rewriter *rw, Ranges *ranges, Op *op)
{
    rewriter_before(rw, op);
    if (op_is(op, ARITH_CMPI))
        decide_comparison(rw, ranges, op);
    else if (op_is(op, SCF_IF) || op_is(op, ARITH_SELECT))
        decide_choice(rw, ranges, op);
    else if (op_is(op, ARITH_REMSI) || op_is(op, ARITH_REMUI))
        decide_remainder(rw, ranges, op);
    else if (op_is(op, ARITH_MINSI) || op_is(op, ARITH_MAXSI))
        decide_extremum(rw, ranges, op, op_is(op, ARITH_MINSI) ? CMPI_SLE : CMPI_SGE);
    else if (op_is(op, ARITH_MINUI) || op_is(op, ARITH_MAXUI))
        decide_extremum(rw, ranges, op, op_is(op, ARITH_MINUI) ? CMPI_ULE : CMPI_UGE);
}

void simplify_by_ranges(Rewriter *rw, Ranges *ranges, Op *root)
{
    OpVec ops = {0};
    FOR_EACH_NESTED_OP (op, root)
        if (op != root)
            vec_push(&ops, op);
    for (size_t i = 0; i < ops.count; i++)
        if (!op_is_erased(ops.items[i]))
            decide(rw, ranges, ops.items[i]);
    while (ops.count != 0) {
        Op *op = vec_pop(&ops);
        if (!op_is_erased(op) && op->region_count == 0 && op_is_dead(op))
            rewriter_erase_op(rw, op);
    }
    vec_free(&ops);
}
