/* Folds and patterns of arith.cmpi, arith.cmpf and arith.select. */
#include "dialect/arith/hooks.h"
#include "dialect/ub/ub.h"

#include <math.h>

static IntPredicate int_predicate(const Op *op)
{
    return (IntPredicate)op_int_attr(op, "predicate");
}

static bool tests_equality(const Op *cmpi)
{
    return int_predicate(cmpi) == CMPI_EQ || int_predicate(cmpi) == CMPI_NE;
}

static const Op *integer_extension_of(const Value *value)
{
    const Op *op = value_op(value);
    return op_is(op, ARITH_EXTSI) || op_is(op, ARITH_EXTUI) ? op : NULL;
}

/* ---- arith.cmpi ---- */

static const Attr *cmpi_lane(const Op *op, const Attr *const *operands, const Type *type)
{
    return attr_integer(
        type, cmpi_holds(int_predicate(op), attr_wide(operands[0]), attr_wide(operands[1])));
}

bool arith_fold_cmpi(const Op *op, const Attr *const *constants, Folded *results)
{
    const Type *type = op_result(op, 0)->type;
    if (op_operand(op, 0) == op_operand(op, 1)) {
        WideInt any = wide_from_signed(1, 0);
        return fold_to_constant(results,
                                constant_filled(type, cmpi_holds(int_predicate(op), any, any)));
    }

    const Op *extension = integer_extension_of(op_operand(op, 0));
    if (extension && op_operand(extension, 0)->type == type && constant_is_int(constants[1], 0) &&
        int_predicate(op) == CMPI_NE)
        return fold_to_value(results, op_operand(extension, 0));

    if (op_operand(op, 0)->type == type && tests_equality(op) &&
        constant_is_int(constants[1], int_predicate(op) == CMPI_EQ))
        return fold_to_value(results, op_operand(op, 0));

    return !attr_is_poison(constants[0]) && !attr_is_poison(constants[1]) &&
           fold_lanes(op, constants, results, 0, cmpi_lane);
}

bool arith_normalize_cmpi(Rewriter *rw, Op *op)
{
    Value *lhs = op_operand(op, 0);
    Value *rhs = op_operand(op, 1);
    if (!value_constant(lhs) || value_constant(rhs))
        return false;
    rewriter_set_operands(rw, op, VALUES(rhs, lhs));
    rewriter_set_attr(rw, op, "predicate", attr_i64(rw->context, cmpi_swapped(int_predicate(op))));
    return true;
}

static bool compare_before_extending(Rewriter *rw, Op *op)
{
    const Op *left = integer_extension_of(op_operand(op, 0));
    const Op *right = left ? value_op_if(op_operand(op, 1), op_def(left)) : NULL;
    if (!right || !tests_equality(op) || op_operand(left, 0)->type != op_operand(right, 0)->type)
        return false;
    return replace_with(
        rw, op, build_cmpi(rw, int_predicate(op), op_operand(left, 0), op_operand(right, 0)));
}

static bool negate_comparison(Rewriter *rw, Op *op)
{
    const Op *cmpi = value_op_if(op_operand(op, 0), ARITH_CMPI);
    if (!cmpi || !value_is_int(op_operand(op, 1), -1))
        return false;
    IntPredicate negated = cmpi_negated(int_predicate(cmpi));
    return replace_with(rw, op, build_cmpi(rw, negated, op_operand(cmpi, 0), op_operand(cmpi, 1)));
}

/* ---- arith.cmpf ---- */

/* How two floats can relate. A predicate is the set of those for which it holds. */
typedef enum Relation {
    LESS = 1 << 0,
    EQUAL = 1 << 1,
    GREATER = 1 << 2,
    UNORDERED = 1 << 3,
    ORDERED = LESS | EQUAL | GREATER,
} Relation;

static unsigned accepted_relations(const Op *cmpf)
{
    static const unsigned relations[] = {
        [CMPF_FALSE] = 0,
        [CMPF_OEQ] = EQUAL,
        [CMPF_OGT] = GREATER,
        [CMPF_OGE] = GREATER | EQUAL,
        [CMPF_OLT] = LESS,
        [CMPF_OLE] = LESS | EQUAL,
        [CMPF_ONE] = LESS | GREATER,
        [CMPF_ORD] = ORDERED,
        [CMPF_UEQ] = UNORDERED | EQUAL,
        [CMPF_UGT] = UNORDERED | GREATER,
        [CMPF_UGE] = UNORDERED | GREATER | EQUAL,
        [CMPF_ULT] = UNORDERED | LESS,
        [CMPF_ULE] = UNORDERED | LESS | EQUAL,
        [CMPF_UNE] = UNORDERED | LESS | GREATER,
        [CMPF_UNO] = UNORDERED,
        [CMPF_TRUE] = UNORDERED | ORDERED,
    };
    return relations[op_int_attr(cmpf, "predicate")];
}

static bool is_float(const Attr *constant)
{
    return constant && constant->kind == ATTR_FLOAT;
}

static bool is_nan(const Attr *constant)
{
    return is_float(constant) && isnan(attr_double(constant));
}

bool arith_fold_cmpf(const Op *op, const Attr *const *constants, Folded *results)
{
    Relation relation = UNORDERED;
    if (!is_nan(constants[0]) && !is_nan(constants[1])) {
        if (!is_float(constants[0]) || !is_float(constants[1]))
            return false;
        double a = attr_double(constants[0]);
        double b = attr_double(constants[1]);
        relation = a < b ? LESS : GREATER;
        if (a == b)
            relation = EQUAL;
    }
    return fold_to_constant(results,
                            attr_bool(op_context(op), (accepted_relations(op) & relation) != 0));
}

/* For a set of ordered relations that is neither empty nor full. */
static IntPredicate predicate_for(unsigned relations, bool is_signed)
{
    switch (relations) {
    case EQUAL:
        return CMPI_EQ;
    case LESS:
        return is_signed ? CMPI_SLT : CMPI_ULT;
    case LESS | EQUAL:
        return is_signed ? CMPI_SLE : CMPI_ULE;
    case GREATER:
        return is_signed ? CMPI_SGT : CMPI_UGT;
    case GREATER | EQUAL:
        return is_signed ? CMPI_SGE : CMPI_UGE;
    default:
        return CMPI_NE;
    }
}

/* Whether converting an integer of `width` bits to the type of `bound` could round
 * it across `bound`. */
static bool rounding_matters(const Attr *bound, unsigned width, bool is_signed)
{
    int precision = (int)float_precision(bound->type->format);
    int value_bits = (int)width - is_signed;
    double number = attr_double(bound);
    if ((int)width <= precision || number == 0)
        return false;
    if (isinf(number))
        return isinf(attr_double(attr_float(bound->type, ldexp(1.0, value_bits))));
    return precision <= ilogb(number) && ilogb(number) <= value_bits;
}

/* Compares an integer with an integer, rather than its conversion with a float. */
static bool compare_before_converting(Rewriter *rw, Op *op)
{
    const Op *cast = value_op(op_operand(op, 0));
    const Attr *constant = value_constant(op_operand(op, 1));
    bool is_signed = op_is(cast, ARITH_SITOFP);
    if ((!is_signed && !op_is(cast, ARITH_UITOFP)) || !is_float(constant) || is_nan(constant))
        return false;
    Value *integer = op_operand(cast, 0);
    unsigned width = integer->type->width;
    if (width > WIDE_INT_MAX_WIDTH || !float_is_native(constant->type->format) ||
        rounding_matters(constant, width, is_signed))
        return false;

    unsigned relations = accepted_relations(op) & ORDERED;
    double bound = attr_double(constant);
    double limit = ldexp(1.0, (int)width - is_signed);
    if (bound >= limit || bound > limit - 1)
        return replace_with(rw, op, build_bool(rw, relations & LESS));
    if (bound < (is_signed ? -limit : 0))
        return replace_with(rw, op, build_bool(rw, relations & GREATER));

    /* No integer equals a fraction. The one that it truncates to lies on the side toward zero. */
    if (bound != trunc(bound)) {
        relations &= ~(unsigned)EQUAL;
        if (relations & (bound < 0 ? GREATER : LESS))
            relations |= EQUAL;
    }
    if (relations == 0 || relations == ORDERED)
        return replace_with(rw, op, build_bool(rw, relations != 0));
    Value *whole = build_int(rw, integer->type, (int64_t)bound);
    return replace_with(rw, op,
                        build_cmpi(rw, predicate_for(relations, is_signed), integer, whole));
}

/* ---- arith.select ---- */

static const Attr *select_lane(const Op *op, const Attr *const *operands, const Type *type)
{
    (void)op;
    (void)type;
    return operands[attr_is_true(operands[0]) ? 1 : 2];
}

bool arith_fold_select(const Op *op, const Attr *const *constants, Folded *results)
{
    Value *if_true = op_operand(op, 1);
    Value *if_false = op_operand(op, 2);
    if (if_true == if_false || constant_is_int(constants[0], 1))
        return fold_to_value(results, if_true);
    if (constant_is_int(constants[0], 0) || attr_is_poison(constants[1]))
        return fold_to_value(results, if_false);
    if (attr_is_poison(constants[2]))
        return fold_to_value(results, if_true);
    if (type_is_bool(if_true->type) && constant_is_int(constants[1], 1) &&
        constant_is_int(constants[2], 0))
        return fold_to_value(results, op_operand(op, 0));

    /* Where the two are equal, it does not matter which is picked. */
    const Op *cmpi = value_op_if(op_operand(op, 0), ARITH_CMPI);
    if (cmpi && tests_equality(cmpi) &&
        (values_equal(op_operands(cmpi), VALUES(if_true, if_false)) ||
         values_equal(op_operands(cmpi), VALUES(if_false, if_true))))
        return fold_to_value(results, int_predicate(cmpi) == CMPI_EQ ? if_false : if_true);

    return constants[0] && constants[0]->kind == ATTR_DENSE &&
           fold_lanes(op, constants, results, 0, select_lane);
}

/* An arm that selects again on the same condition can only go the same way. */
static bool skip_repeated_select(Rewriter *rw, Op *op)
{
    for (size_t arm = 1; arm <= 2; arm++) {
        const Op *inner = value_op_if(op_operand(op, arm), ARITH_SELECT);
        if (inner && inner != op && op_operand(inner, 0) == op_operand(op, 0)) {
            rewriter_set_operand(rw, op, arm, op_operand(inner, arm));
            return true;
        }
    }
    return false;
}

static bool swap_negated_select(Rewriter *rw, Op *op)
{
    Value *original = negated_condition(op_operand(op, 0));
    return original &&
           replace_with(rw, op, build_select(rw, original, op_operand(op, 2), op_operand(op, 1)));
}

/* A choice between 0 and 1 is the condition or its negation, widened. */
static bool select_bit(Rewriter *rw, Op *op)
{
    const Type *type = op_result(op, 0)->type;
    const Attr *if_true = value_constant(op_operand(op, 1));
    const Attr *if_false = value_constant(op_operand(op, 2));
    Value *bit = op_operand(op, 0);
    if (type->kind != TYPE_INTEGER || type->width == 0)
        return false;
    if (constant_is_int(if_true, 0) && constant_is_int(if_false, 1))
        bit = build_not(rw, bit);
    else if (!constant_is_int(if_true, 1) || !constant_is_int(if_false, 0))
        return false;
    return replace_with(rw, op, build_int_cast(rw, bit, type, false));
}

const Pattern arith_comparison_patterns[] = {
    {ARITH_CMPI, "compare-before-extending", compare_before_extending},
    {ARITH_XORI, "negate-comparison", negate_comparison},
    {ARITH_CMPF, "compare-before-converting", compare_before_converting},
    {ARITH_SELECT, "skip-repeated-select", skip_repeated_select},
    {ARITH_SELECT, "swap-negated-select", swap_negated_select},
    {ARITH_SELECT, "select-bit", select_bit},
    {0},
};
