/* The arith and ub dialects. Most of their ops are one LLVM instruction. */
#include "dialect/ub/ub.h"
#include "lower/to_llvm/rules.h"

/* ---- One op for another ---- */

Value *build_like(Rewriter *rw, const OpDef *def, const Op *model, const Type *type,
                  Values operands)
{
    Context *context = rw->context;
    const OpInfo *info = op_info_of(context, def);
    NamedAttr attrs[4];
    size_t count = 0;
    if (model->attrs->entries.count != 0) {
        const NamedAttr candidates[COUNT_OF(attrs)] = {
            {"predicate", op_find_attr(model, "predicate")},
            {"isExact", op_find_attr(model, "isExact")},
            {"overflowFlags", attr_i32(context, (int32_t)op_overflow(model))},
            {"fastmathFlags", attr_enum(context, &llvm_fastmath_attr, op_fastmath(model))},
        };
        for (size_t i = 0; i < COUNT_OF(candidates); i++) {
            if (schema_is_inherent(info->schema, candidates[i].name))
                attrs[count++] = candidates[i];
        }
    }
    OpParts parts = {operands, TYPES(type), .attrs = {attrs, count}};
    return op_result(build_from_info(rw, info, parts), 0);
}

LOWERING_PATTERN(convert_directly)
{
    const Type *type = converted_result_type(conversion, op);
    return converted_to(conversion, op, build_like(conversion->rw, data, op, type, operands));
}

LOWERING_PATTERN(convert_to_operands)
{
    conversion_replace(conversion, op, operands);
    return true;
}

/* ---- Constants and casts ---- */

static LOWERING_PATTERN(convert_constant)
{
    const Type *type = converted_result_type(conversion, op);
    const Attr *value = op_attr(op, "value");
    return !type->def && (!attr_is_elements(value) || value->kind == ATTR_DENSE) &&
           converted_to(conversion, op, llvm_constant(conversion->rw, attr_resized(value, type)));
}

static LOWERING_PATTERN(convert_index_cast)
{
    const Type *type = converted_result_type(conversion, op);
    return !type->def && converted_to(conversion, op,
                                      llvm_int_cast(conversion->rw, values_at(operands, 0), type,
                                                    op_is(op, ARITH_INDEX_CAST)));
}

static LOWERING_PATTERN(convert_bitcast)
{
    bool changes_type = values_at(operands, 0)->type != converted_result_type(conversion, op);
    return (changes_type ? convert_directly : convert_to_operands)(conversion, op, operands, data);
}

static LOWERING_PATTERN(convert_truncf)
{
    return op_find_int_attr(op, "roundingmode") == ROUND_TO_NEAREST_EVEN &&
           convert_directly(conversion, op, operands, data);
}

/* ---- Ops that take several instructions ---- */

/* LLVM's division truncates toward zero. The quotient needs a step of 1 if the division is inexact,
 * and truncation rounded in the wrong direction. */
static LOWERING_PATTERN(convert_rounding_division)
{
    Rewriter *rw = conversion->rw;
    Value *a = values_at(operands, 0), *b = values_at(operands, 1),
          *zero = llvm_int(rw, a->type, 0);
    bool is_signed = !op_is(op, ARITH_CEILDIVUI), rounds_up = !op_is(op, ARITH_FLOORDIVSI);
    Value *quotient = build_binary(rw, is_signed ? LLVM_SDIV : LLVM_UDIV, a, b);
    Value *needs_step = llvm_icmp(rw, CMPI_NE, build_binary(rw, LLVM_MUL, quotient, b), a);
    if (is_signed) {
        Value *signs = build_binary(rw, LLVM_XOR, a, b);
        Value *rounded_wrong_way = llvm_icmp(rw, rounds_up ? CMPI_SGE : CMPI_SLT, signs, zero);
        needs_step = build_binary(rw, LLVM_AND, needs_step, rounded_wrong_way);
    }
    Value *step = llvm_int_cast(rw, needs_step, a->type, false);
    return converted_to(conversion, op,
                        build_binary(rw, rounds_up ? LLVM_ADD : LLVM_SUB, quotient, step));
}

static LOWERING_PATTERN(convert_extended_add)
{
    Value *a = values_at(operands, 0);
    Value *sum = build_binary(conversion->rw, LLVM_ADD, a, values_at(operands, 1));
    Value *carry = llvm_icmp(conversion->rw, CMPI_ULT, sum, a);
    conversion_replace(conversion, op, VALUES(sum, carry));
    return true;
}

static LOWERING_PATTERN(convert_extended_multiply)
{
    Rewriter *rw = conversion->rw;
    const Type *type = values_at(operands, 0)->type;
    unsigned width = type_scalar(type)->width;
    if (2 * width > WIDE_INT_MAX_WIDTH)
        return false;
    const Type *wide = type_with_scalar(type, type_integer(rw->context, 2 * width));
    bool is_signed = op_is(op, ARITH_MULSI_EXTENDED);
    Value *a = llvm_int_cast(rw, values_at(operands, 0), wide, is_signed);
    Value *b = llvm_int_cast(rw, values_at(operands, 1), wide, is_signed);
    Value *product = build_binary(rw, LLVM_MUL, a, b);
    Value *shifted = build_binary(rw, LLVM_LSHR, product, llvm_int(rw, wide, width));
    Value *low = llvm_int_cast(rw, product, type, false);
    Value *high = llvm_int_cast(rw, shifted, type, false);
    conversion_replace(conversion, op, VALUES(low, high));
    return true;
}

static const ConversionPattern arith_patterns[] = {
    {ARITH_CONSTANT, convert_constant, NULL},
    {ARITH_ADDI, convert_directly, LLVM_ADD},
    {ARITH_SUBI, convert_directly, LLVM_SUB},
    {ARITH_MULI, convert_directly, LLVM_MUL},
    {ARITH_DIVSI, convert_directly, LLVM_SDIV},
    {ARITH_DIVUI, convert_directly, LLVM_UDIV},
    {ARITH_REMSI, convert_directly, LLVM_SREM},
    {ARITH_REMUI, convert_directly, LLVM_UREM},
    {ARITH_CEILDIVSI, convert_rounding_division, NULL},
    {ARITH_CEILDIVUI, convert_rounding_division, NULL},
    {ARITH_FLOORDIVSI, convert_rounding_division, NULL},
    {ARITH_ANDI, convert_directly, LLVM_AND},
    {ARITH_ORI, convert_directly, LLVM_OR},
    {ARITH_XORI, convert_directly, LLVM_XOR},
    {ARITH_SHLI, convert_directly, LLVM_SHL},
    {ARITH_SHRSI, convert_directly, LLVM_ASHR},
    {ARITH_SHRUI, convert_directly, LLVM_LSHR},
    {ARITH_MAXSI, convert_directly, LLVM_SMAX},
    {ARITH_MAXUI, convert_directly, LLVM_UMAX},
    {ARITH_MINSI, convert_directly, LLVM_SMIN},
    {ARITH_MINUI, convert_directly, LLVM_UMIN},
    {ARITH_ADDUI_EXTENDED, convert_extended_add, NULL},
    {ARITH_MULSI_EXTENDED, convert_extended_multiply, NULL},
    {ARITH_MULUI_EXTENDED, convert_extended_multiply, NULL},
    {ARITH_ADDF, convert_directly, LLVM_FADD},
    {ARITH_SUBF, convert_directly, LLVM_FSUB},
    {ARITH_MULF, convert_directly, LLVM_FMUL},
    {ARITH_DIVF, convert_directly, LLVM_FDIV},
    {ARITH_REMF, convert_directly, LLVM_FREM},
    {ARITH_NEGF, convert_directly, LLVM_FNEG},
    {ARITH_MAXIMUMF, convert_directly, LLVM_MAXIMUM},
    {ARITH_MINIMUMF, convert_directly, LLVM_MINIMUM},
    {ARITH_MAXNUMF, convert_directly, LLVM_MAXNUM},
    {ARITH_MINNUMF, convert_directly, LLVM_MINNUM},
    {ARITH_CMPI, convert_directly, LLVM_ICMP},
    {ARITH_CMPF, convert_directly, LLVM_FCMP},
    {ARITH_SELECT, convert_directly, LLVM_SELECT},
    {ARITH_EXTSI, convert_directly, LLVM_SEXT},
    {ARITH_EXTUI, convert_directly, LLVM_ZEXT},
    {ARITH_TRUNCI, convert_directly, LLVM_TRUNC},
    {ARITH_EXTF, convert_directly, LLVM_FPEXT},
    {ARITH_TRUNCF, convert_truncf, LLVM_FPTRUNC},
    {ARITH_SITOFP, convert_directly, LLVM_SITOFP},
    {ARITH_UITOFP, convert_directly, LLVM_UITOFP},
    {ARITH_FPTOSI, convert_directly, LLVM_FPTOSI},
    {ARITH_FPTOUI, convert_directly, LLVM_FPTOUI},
    {ARITH_INDEX_CAST, convert_index_cast, NULL},
    {ARITH_INDEX_CASTUI, convert_index_cast, NULL},
    {ARITH_BITCAST, convert_bitcast, LLVM_BITCAST},
    {0},
};

const ConversionRules arith_to_llvm_rules = RULES_TO_LLVM(arith_patterns);

static LOWERING_PATTERN(convert_unreachable)
{
    build_from_def(conversion->rw, LLVM_UNREACHABLE, (OpParts){0});
    rewriter_erase_op(conversion->rw, op);
    return true;
}

static const ConversionPattern ub_patterns[] = {
    {UB_POISON, convert_directly, LLVM_POISON},
    {UB_UNREACHABLE, convert_unreachable, NULL},
    {0},
};

const ConversionRules ub_to_llvm_rules = RULES_TO_LLVM(ub_patterns);
