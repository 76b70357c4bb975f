/* Few machines divide vectors of integers, but all divide floats. In a format with more digits than
 * the integers have, a quotient never rounds up to the next integer, so truncating it is exact. */
#include "dialect/arith/arith.h"
#include "dialect/vector/vector.h"
#include "lower/math/expand.h"

static bool is_signed(const Op *op)
{
    return op_is(op, ARITH_DIVSI) || op_is(op, ARITH_REMSI);
}

static bool is_remainder(const Op *op)
{
    return op_is(op, ARITH_REMSI) || op_is(op, ARITH_REMUI);
}

/* LLVM divides by a constant with a product, which is faster still. */
static bool is_worth_expanding(const Op *op)
{
    const Type *type = op_result_type(op);
    const Op *broadcast = value_op_if(op_operand(op, 1), VECTOR_BROADCAST);
    return type->kind == TYPE_VECTOR && type->element->width <= 32 &&
           !value_constant(broadcast ? op_operand(broadcast, 0) : op_operand(op, 1));
}

static void divide_as_floats(Rewriter *rw, Op *op)
{
    const Type *type = op_result_type(op);
    FloatFormat format = type->element->width <= 16 ? FLOAT_F32 : FLOAT_F64;
    const Type *real = type_with_scalar(type, type_float(rw->context, format));
    const OpDef *to_float = is_signed(op) ? ARITH_SITOFP : ARITH_UITOFP;
    Value *dividend = op_operand(op, 0), *divisor = op_operand(op, 1);
    rewriter_before(rw, op);
    Value *result = build_cast(rw, to_float, dividend, real);
    result = build_binary(rw, ARITH_DIVF, result, build_cast(rw, to_float, divisor, real));
    result = build_cast(rw, is_signed(op) ? ARITH_FPTOSI : ARITH_FPTOUI, result, type);
    if (is_remainder(op))
        result =
            build_binary(rw, ARITH_SUBI, dividend, build_binary(rw, ARITH_MULI, result, divisor));
    rewriter_replace_op(rw, op, VALUES(result));
}

void expand_vector_divisions(Rewriter *rw, Op *root)
{
    if (!op_may_exist(rw->context, VECTOR_LOAD) && !op_may_exist(rw->context, VECTOR_BROADCAST))
        return;
    OpVec found = {0};
    FOR_EACH_NESTED_OP (op, root) {
        if ((op_is(op, ARITH_DIVSI) || op_is(op, ARITH_DIVUI) || is_remainder(op)) &&
            is_worth_expanding(op))
            vec_push(&found, op);
    }
    for (size_t i = 0; i < found.count; i++)
        divide_as_floats(rw, found.items[i]);
    vec_free(&found);
}
