#include "dialect/arith/arith.h"

#include "dialect/ub/ub.h"

static unsigned flags_of(const Op *op, const char *name, const AttrDef *def)
{
    const Attr *flags = op_find_attr(op, name);
    return flags && flags->def == def ? (unsigned)flags->bits : 0;
}

static const Attr *flags_attr(Context *context, const AttrDef *def, unsigned flags)
{
    return flags == 0 ? NULL : attr_enum(context, def, flags);
}

unsigned op_fastmath(const Op *op)
{
    return flags_of(op, "fastmath", &arith_fastmath_attr);
}

unsigned op_overflow(const Op *op)
{
    return flags_of(op, "overflowFlags", &arith_overflow_attr);
}

bool op_accepts_fastmath(const Op *op)
{
    return schema_find(op->info->schema, PART_ATTR, str("fastmath")) != NULL;
}

void set_fastmath(Rewriter *rw, Op *op, unsigned flags)
{
    rewriter_set_attr(rw, op, "fastmath", flags_attr(rw->context, &arith_fastmath_attr, flags));
}

void set_overflow(Rewriter *rw, Op *op, unsigned flags)
{
    rewriter_set_attr(rw, op, "overflowFlags",
                      flags_attr(rw->context, &arith_overflow_attr, flags));
}

IntPredicate cmpi_negated(IntPredicate predicate)
{
    static const IntPredicate negations[] = {
        [CMPI_EQ] = CMPI_NE,   [CMPI_NE] = CMPI_EQ,   [CMPI_SLT] = CMPI_SGE, [CMPI_SLE] = CMPI_SGT,
        [CMPI_SGT] = CMPI_SLE, [CMPI_SGE] = CMPI_SLT, [CMPI_ULT] = CMPI_UGE, [CMPI_ULE] = CMPI_UGT,
        [CMPI_UGT] = CMPI_ULE, [CMPI_UGE] = CMPI_ULT,
    };
    return negations[predicate];
}

IntPredicate cmpi_swapped(IntPredicate predicate)
{
    static const IntPredicate mirrors[] = {
        [CMPI_EQ] = CMPI_EQ,   [CMPI_NE] = CMPI_NE,   [CMPI_SLT] = CMPI_SGT, [CMPI_SLE] = CMPI_SGE,
        [CMPI_SGT] = CMPI_SLT, [CMPI_SGE] = CMPI_SLE, [CMPI_ULT] = CMPI_UGT, [CMPI_ULE] = CMPI_UGE,
        [CMPI_UGT] = CMPI_ULT, [CMPI_UGE] = CMPI_ULE,
    };
    return mirrors[predicate];
}

bool cmpi_holds(IntPredicate predicate, WideInt a, WideInt b)
{
    int order = wide_compare(a, b, predicate < CMPI_ULT);
    switch (predicate) {
    case CMPI_EQ:
        return order == 0;
    case CMPI_NE:
        return order != 0;
    case CMPI_SLT:
    case CMPI_ULT:
        return order < 0;
    case CMPI_SLE:
    case CMPI_ULE:
        return order <= 0;
    case CMPI_SGT:
    case CMPI_UGT:
        return order > 0;
    default:
        return order >= 0;
    }
}

Value *build_constant(Rewriter *rw, const Attr *value)
{
    Op *op = build_op(rw, ARITH_CONSTANT, .results = TYPES(value->type),
                      .attrs = ATTRS({"value", value}));
    return op_result(op, 0);
}

Value *build_int(Rewriter *rw, const Type *type, int64_t value)
{
    if (type_scalar(type)->width <= WIDE_INT_MAX_WIDTH)
        return build_constant(rw, attr_splat(type, attr_integer(type_scalar(type), value)));
    /* An attribute cannot be that wide. */
    const Type *narrow = type_with_scalar(type, type_i64(rw->context));
    return build_cast(rw, ARITH_EXTSI, build_int(rw, narrow, value), type);
}

Value *build_float(Rewriter *rw, const Type *type, double value)
{
    return build_constant(rw, attr_splat(type, attr_float(type_scalar(type), value)));
}

Value *build_zero(Rewriter *rw, const Type *type)
{
    return type_scalar(type)->kind == TYPE_FLOAT ? build_float(rw, type, 0)
                                                 : build_int(rw, type, 0);
}

Value *build_index(Rewriter *rw, int64_t value)
{
    return build_constant(rw, attr_index(rw->context, value));
}

Value *build_mixed(Rewriter *rw, Mixed mixed)
{
    return mixed.value ? mixed.value : build_index(rw, mixed.constant);
}

Value *build_bool(Rewriter *rw, bool value)
{
    return build_constant(rw, attr_bool(rw->context, value));
}

Value *build_unary(Rewriter *rw, const OpDef *def, Value *operand)
{
    return build_value(rw, def, operand->type, VALUES(operand));
}

Value *build_binary(Rewriter *rw, const OpDef *def, Value *lhs, Value *rhs)
{
    return build_value(rw, def, lhs->type, VALUES(lhs, rhs));
}

Value *build_with_overflow(Rewriter *rw, const OpDef *def, Value *lhs, Value *rhs, unsigned flags)
{
    const Attr *overflow = flags_attr(rw->context, &arith_overflow_attr, flags);
    Op *op = build_op(rw, def, .operands = VALUES(lhs, rhs), .results = TYPES(lhs->type),
                      .attrs = ATTRS({"overflowFlags", overflow}));
    return op_result(op, 0);
}

Value *build_cast(Rewriter *rw, const OpDef *def, Value *operand, const Type *type)
{
    return build_value(rw, def, type, VALUES(operand));
}

Value *build_int_cast(Rewriter *rw, Value *operand, const Type *type, bool is_signed)
{
    const Type *from = type_scalar(operand->type);
    const Type *to = type_scalar(type);
    if (from == to)
        return operand;
    if (from->kind == TYPE_INDEX || to->kind == TYPE_INDEX)
        return build_cast(rw, is_signed ? ARITH_INDEX_CAST : ARITH_INDEX_CASTUI, operand, type);
    if (from->width > to->width)
        return build_cast(rw, ARITH_TRUNCI, operand, type);
    return build_cast(rw, is_signed ? ARITH_EXTSI : ARITH_EXTUI, operand, type);
}

static Value *build_comparison(Rewriter *rw, const OpDef *def, int predicate, Value *lhs,
                               Value *rhs)
{
    const Type *mask = type_with_scalar(lhs->type, type_integer(rw->context, 1));
    Op *op = build_op(rw, def, .operands = VALUES(lhs, rhs), .results = TYPES(mask),
                      .attrs = ATTRS({"predicate", attr_i64(rw->context, predicate)}));
    return op_result(op, 0);
}

Value *build_cmpi(Rewriter *rw, IntPredicate predicate, Value *lhs, Value *rhs)
{
    return build_comparison(rw, ARITH_CMPI, predicate, lhs, rhs);
}

Value *build_cmpf(Rewriter *rw, FloatPredicate predicate, Value *lhs, Value *rhs)
{
    return build_comparison(rw, ARITH_CMPF, predicate, lhs, rhs);
}

Value *build_not(Rewriter *rw, Value *condition)
{
    return build_binary(rw, ARITH_XORI, condition, build_bool(rw, true));
}

Value *negated_condition(const Value *condition)
{
    const Op *op = value_op_if(condition, ARITH_XORI);
    return op && value_is_int(op_operand(op, 1), -1) ? op_operand(op, 0) : NULL;
}

Value *build_select(Rewriter *rw, Value *condition, Value *if_true, Value *if_false)
{
    return build_value(rw, ARITH_SELECT, if_true->type, VALUES(condition, if_true, if_false));
}

Value *arith_materialize(Rewriter *rw, const Attr *value, const Type *type)
{
    if (attr_is_poison(value))
        return build_poison(rw, type);
    bool is_number = value->kind == ATTR_FLOAT || attr_is_elements(value) ||
                     (value->kind == ATTR_INTEGER && type->signedness == SIGNLESS);
    return is_number && value->type == type ? build_constant(rw, value) : NULL;
}
