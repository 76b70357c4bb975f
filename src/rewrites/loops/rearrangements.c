#include "rewrites/loops/rearrangements.h"

#include "analysis/memory/accesses.h"
#include "dialect/arith/arith.h"
#include "dialect/memref/memref.h"
#include "dialect/vector/vector.h"

static bool only_moves_bits(const Op *op)
{
    return op_is(op, VECTOR_FROM_ELEMENTS) || op_is(op, VECTOR_SHUFFLE) ||
           op_is(op, VECTOR_BITCAST) || (op_is(op, VECTOR_EXTRACT) && op->operand_count == 1);
}

/* What a dot product does to interleaved bytes: it flips their signs, or widens them to 16 bits. */
static bool adjusts_bytes(const Op *op)
{
    bool widens = op_is(op, ARITH_EXTSI) || op_is(op, ARITH_EXTUI);
    if (!widens && !(op_is(op, ARITH_XORI) && value_constant(op_operand(op, 1))))
        return false;
    const Op *source = value_op(op_operand(op, 0));
    return source && only_moves_bits(source) && type_scalar(op_result_type(op))->width <= 16;
}

static bool collect(Op *op, const Op *load, OpVec *ops)
{
    if (!op || op->block != load->block || op->result_count != 1)
        return false;
    const Type *type = op_result_type(op);
    if (!fills_whole_bytes(type_scalar(type)) ||
        (type->kind == TYPE_VECTOR && type->shape.count != 1))
        return false;
    if (op_is_load(op) ? access_buffer(op) != access_buffer(load)
                       : !only_moves_bits(op) && !adjusts_bytes(op))
        return false;
    for (size_t i = 0; !op_is_load(op) && i < op->operand_count; i++) {
        const Value *operand = op_operand(op, i);
        if (!value_constant(operand) &&
            !(value_has_one_use(operand) && collect(value_op(operand), load, ops)))
            return false;
    }
    vec_push(ops, op);
    return true;
}

void find_rearrangement(Op *load, OpVec *ops)
{
    size_t start = ops->count;
    Op *whole = load;
    while (value_has_one_use(op_result(whole, 0))) {
        Op *user = op_result(whole, 0)->first_use->op;
        bool is_part = !op_is_load(user) && collect(user, load, ops);
        ops->count = start;
        if (!is_part)
            break;
        whole = user;
    }
    if (whole == load)
        vec_push(ops, load);
    else
        collect(whole, load, ops);
}
