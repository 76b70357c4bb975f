#include "dialect/arith/constants.h"

#include "dialect/ub/ub.h"

#include <math.h>

enum {
    MAX_LANE_OPERANDS = 3,
};

static bool is_computable(const Type *type)
{
    const Type *scalar = type_scalar(type);
    return scalar->kind == TYPE_FLOAT
               ? float_is_native(scalar->format)
               : type_is_integer_or_index(scalar) && scalar->width <= WIDE_INT_MAX_WIDTH;
}

static bool has_constants(const Type *type)
{
    if (!is_computable(type))
        return false;
    if (!type_is_shaped(type))
        return true;
    return (type->kind == TYPE_VECTOR || type->kind == TYPE_TENSOR) &&
           type_element_count(type) != DYNAMIC;
}

static const Attr *fold_one_lane(const Op *op, const Attr *const *constants, const Type *type,
                                 size_t lane, LaneFold *fold)
{
    const Attr *scalars[MAX_LANE_OPERANDS];
    for (size_t i = 0; i < op->operand_count; i++)
        scalars[i] = constants[i]->kind == ATTR_DENSE ? attr_dense_element(constants[i], lane)
                                                      : constants[i];
    return fold(op, scalars, type_scalar(type));
}

static const Attr *fold_dense(const Op *op, const Attr *const *constants, const Type *type,
                              size_t lane_count, LaneFold *fold)
{
    AttrVec lanes = {0};
    while (lanes.count < lane_count) {
        const Attr *lane = fold_one_lane(op, constants, type, lanes.count, fold);
        if (!lane)
            break;
        vec_push(&lanes, lane);
    }
    const Attr *dense =
        lanes.count == lane_count ? attr_dense(type, LIST_OF(AttrList, lanes)) : NULL;
    vec_free(&lanes);
    return dense;
}

bool fold_lanes(const Op *op, const Attr *const *constants, Folded *results, size_t result,
                LaneFold *fold)
{
    assert(op->operand_count <= MAX_LANE_OPERANDS);
    for (size_t i = 0; i < op->operand_count; i++)
        if (attr_is_poison(constants[i]))
            return fold_to_constant(&results[result], constants[i]);

    size_t lane_count = 1;
    for (size_t i = 0; i < op->operand_count; i++) {
        const Attr *constant = constants[i];
        if (!constant || !is_computable(op_operand(op, i)->type))
            return false;
        if (constant->kind == ATTR_DENSE && constant->elements.count != 1)
            lane_count = constant->elements.count;
        else if (attr_scalar(constant)->kind != ATTR_INTEGER && !uniform_float(constant))
            return false;
    }

    const Type *type = op_result(op, result)->type;
    if (!has_constants(type))
        return false;
    return fold_to_constant(&results[result],
                            type_is_shaped(type) ? fold_dense(op, constants, type, lane_count, fold)
                                                 : fold(op, constants, type));
}

static const Attr *uniform(const Attr *constant, AttrKind kind)
{
    const Attr *scalar = constant ? attr_scalar(constant) : NULL;
    return scalar && scalar->kind == kind ? scalar : NULL;
}

const Attr *uniform_integer(const Attr *constant)
{
    return uniform(constant, ATTR_INTEGER);
}

const Attr *uniform_float(const Attr *constant)
{
    return uniform(constant, ATTR_FLOAT);
}

bool constant_is_int(const Attr *constant, int64_t value)
{
    const Attr *integer = uniform_integer(constant);
    if (!integer)
        return false;
    unsigned width = integer->type->width;
    if (width <= 64)
        return low_bits((uint64_t)attr_int(integer) ^ (uint64_t)value, width) == 0;
    return wide_equal(attr_wide(integer), wide_from_signed(width, value));
}

bool constant_is_float(const Attr *constant, double value)
{
    const Attr *number = uniform_float(constant);
    return number && attr_double(number) == value &&
           !signbit(attr_double(number)) == !signbit(value);
}

const Attr *constant_filled(const Type *type, int64_t value)
{
    return has_constants(type) ? attr_splat(type, attr_integer(type_scalar(type), value)) : NULL;
}

uint64_t float_sign_bit(const Type *type)
{
    return UINT64_C(1) << (type->width - 1);
}

const Attr *float_result(const Type *type, double value, AttrList operands)
{
    if (!isnan(value))
        return attr_float(type, value);

    uint64_t quiet = UINT64_C(1) << (float_precision(type->format) - 2);
    for (size_t i = 0; i < operands.count; i++)
        if (isnan(attr_double(operands.items[i])))
            return attr_float_bits(type, operands.items[i]->bits | quiet);
    return attr_float_bits(type, float_from_double(type->format, INFINITY) | quiet);
}

const Attr *zero_attr(const Type *type)
{
    if (type->kind == TYPE_FLOAT)
        return attr_float(type, 0);
    return type_is_signless(type) || type->kind == TYPE_INDEX ? attr_integer(type, 0) : NULL;
}
