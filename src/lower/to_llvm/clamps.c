#include "lower/to_llvm/clamps.h"

#include "dialect/llvm/llvm.h"

static bool tests_order(const Op *comparison)
{
    int64_t predicate = op_int_attr(comparison, "predicate");
    return (predicate >= CMPF_OGT && predicate <= CMPF_OLE) ||
           (predicate >= CMPF_UGT && predicate <= CMPF_ULE);
}

static bool may_become_clamp(const Op *comparison)
{
    const int64_t indifferent = FASTMATH_NNAN | FASTMATH_NSZ;
    return tests_order(comparison) &&
           (op_int_attr(comparison, "fastmathFlags") & indifferent) != indifferent &&
           !llvm_is_opaque(value_op(op_operand(comparison, 0))) &&
           !llvm_is_opaque(value_op(op_operand(comparison, 1)));
}

static void substitute(Rewriter *rw, Op *op, const Value *bound, Value *opaque)
{
    const Attr *constant = value_constant(bound);
    for (size_t i = 0; i < op->operand_count; i++) {
        const Value *operand = op_operand(op, i);
        if (operand == bound ||
            (constant && operand->type == bound->type && value_constant(operand) == constant))
            rewriter_set_operand(rw, op, i, opaque);
    }
}

/* LLVM selects a min or max instruction only if the select's operand is the same SSA value as the
 * comparison's. */
static void substitute_in_choices(Rewriter *rw, const Op *comparison, const Value *bound,
                                  Value *opaque)
{
    FOR_EACH_USE (use, op_result(comparison, 0)) {
        Op *choice = use->op;
        if (!op_is(choice, LLVM_SELECT) && !op_is(choice, LLVM_COND_BR))
            continue;
        substitute(rw, choice, bound, opaque);
        for (size_t i = 0; i < choice->successor_count; i++) {
            Block *arm = op_successor(choice, i);
            if (value_has_one_use(&arm->label))
                substitute(rw, arm->last, bound, opaque);
        }
    }
}

static void hide_side(Rewriter *rw, Op *comparison, size_t index)
{
    Value *bound = op_operand(comparison, index);
    rewriter_before(rw, comparison);
    Value *opaque = llvm_opaque(rw, bound);
    rewriter_set_operand(rw, comparison, index, opaque);
    substitute_in_choices(rw, comparison, bound, opaque);
}

/* Hiding either side will do. A constant is cheapest, since it is hidden once, outside its loop.
 * Hiding a loop-carried value would lengthen every iteration. */
static size_t cheaper_side(const Op *comparison)
{
    const Value *left = op_operand(comparison, 0), *right = op_operand(comparison, 1);
    return value_constant(right) || (!value_constant(left) && left->is_argument) ? 1 : 0;
}

void protect_clamps(Rewriter *rw, Op *module)
{
    if (!op_may_exist(rw->context, LLVM_FCMP))
        return;
    FOR_EACH_NESTED_OP (op, module) {
        if (op_is(op, LLVM_FCMP) && may_become_clamp(op))
            hide_side(rw, op, cheaper_side(op));
    }
}
