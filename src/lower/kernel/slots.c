/* The subscripts of rolling buffers.
 *
 * After jamming, one row of such a buffer is reached as ((y + 1) + 2) & 7 and as ((y + 2) + 1) & 7.
 * LLVM turns some of those sums into other ops before it would add up their constants, and then
 * loads the row twice. */
#include "dialect/arith/arith.h"
#include "lower/kernel/kernel.h"

enum {
    MAX_SUMMANDS = 8,
};

/* Modulo 2^64. */
typedef struct Sum {
    Value *terms[MAX_SUMMANDS];
    size_t count, constants;
    uint64_t constant;
} Sum;

static bool add_summands(Sum *sum, Value *value)
{
    const Op *op = value_op(value);
    int64_t constant;
    if (sum->count + sum->constants == MAX_SUMMANDS)
        return false;
    if (op_is(op, ARITH_ADDI))
        return add_summands(sum, op_operand(op, 1)) && add_summands(sum, op_operand(op, 0));
    if (op_is(op, ARITH_INDEX_CAST) && op_operand(op, 0)->type->width == INDEX_WIDTH)
        return add_summands(sum, op_operand(op, 0));
    if (value_constant_int(value, &constant)) {
        sum->constant += (uint64_t)constant;
        sum->constants++;
    } else {
        sum->terms[sum->count++] = value;
    }
    return true;
}

static void normalize_slot(Rewriter *rw, Op *wrap)
{
    Sum sum = {0};
    int64_t mask;
    if (!value_constant_int(op_operand(wrap, 1), &mask) ||
        !add_summands(&sum, op_operand(wrap, 0)) || sum.constants < 2 || sum.count == 0)
        return;
    rewriter_before(rw, wrap);
    Value *total = NULL;
    while (sum.count != 0) {
        Value *term = build_int_cast(rw, sum.terms[--sum.count], op_result_type(wrap), true);
        total = total ? build_binary(rw, ARITH_ADDI, total, term) : term;
    }
    Value *offset = build_index(rw, (int64_t)sum.constant);
    rewriter_set_operand(rw, wrap, 0, build_binary(rw, ARITH_ADDI, total, offset));
}

void normalize_slots(Rewriter *rw, Op *module)
{
    if (!op_may_exist(rw->context, ARITH_ANDI))
        return;
    FOR_EACH_NESTED_OP (op, module)
        if (op_is(op, ARITH_ANDI) && op_result_type(op)->kind == TYPE_INDEX)
            normalize_slot(rw, op);
}
