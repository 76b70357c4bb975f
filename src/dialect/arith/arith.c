/* The table of the arith dialect, with its constraints, syntax and verifiers. */
#include "dialect/arith/hooks.h"
#include "dialect/arith/signatures.h"
#include "dialect/ub/ub.h"
#include "ir/parser.h"
#include "ir/printer.h"

/* ---- Enumerations and constraints ---- */

static const EnumDef fastmath_flags = {
    (const EnumCase[]){
        {"none", 0},
        {"reassoc", FASTMATH_REASSOC},
        {"nnan", FASTMATH_NNAN},
        {"ninf", FASTMATH_NINF},
        {"nsz", FASTMATH_NSZ},
        {"arcp", FASTMATH_ARCP},
        {"contract", FASTMATH_CONTRACT},
        {"afn", FASTMATH_AFN},
        {"fast", FASTMATH_FAST},
        {0},
    },
    ",",
    "::mlir::arith::FastMathFlags",
};

static const EnumDef overflow_flags = {
    (const EnumCase[]){{"none", 0}, {"nsw", OVERFLOW_NSW}, {"nuw", OVERFLOW_NUW}, {0}},
    ", ",
    "::mlir::arith::IntegerOverflowFlags",
};

static const EnumDef integer_predicates = {
    .cases =
        (const EnumCase[]){
            {"eq", CMPI_EQ},
            {"ne", CMPI_NE},
            {"slt", CMPI_SLT},
            {"sle", CMPI_SLE},
            {"sgt", CMPI_SGT},
            {"sge", CMPI_SGE},
            {"ult", CMPI_ULT},
            {"ule", CMPI_ULE},
            {"ugt", CMPI_UGT},
            {"uge", CMPI_UGE},
            {0},
        },
};

static const EnumDef float_predicates = {
    .cases =
        (const EnumCase[]){
            {"false", CMPF_FALSE},
            {"oeq", CMPF_OEQ},
            {"ogt", CMPF_OGT},
            {"oge", CMPF_OGE},
            {"olt", CMPF_OLT},
            {"ole", CMPF_OLE},
            {"one", CMPF_ONE},
            {"ord", CMPF_ORD},
            {"ueq", CMPF_UEQ},
            {"ugt", CMPF_UGT},
            {"uge", CMPF_UGE},
            {"ult", CMPF_ULT},
            {"ule", CMPF_ULE},
            {"une", CMPF_UNE},
            {"uno", CMPF_UNO},
            {"true", CMPF_TRUE},
            {0},
        },
};

static const EnumDef rounding_modes = {
    .cases =
        (const EnumCase[]){
            {"to_nearest_even", ROUND_TO_NEAREST_EVEN},
            {"downward", ROUND_DOWNWARD},
            {"upward", ROUND_UPWARD},
            {"toward_zero", ROUND_TOWARD_ZERO},
            {"to_nearest_away", ROUND_TO_NEAREST_AWAY},
            {0},
        },
};

const AttrDef arith_fastmath_attr = {.name = "arith.fastmath", .enumeration = &fastmath_flags};
const AttrDef arith_overflow_attr = {.name = "arith.overflow", .enumeration = &overflow_flags};

/* MLIR calls the length of a scalable vector %c8_vscale. That dialect comes later than this one. */
static void name_scaled_size(const Op *op, size_t index, Text *name)
{
    (void)index;
    for (size_t i = 0; i < 2 && op_result_type(op)->kind == TYPE_INDEX; i++) {
        const Op *scale = value_op(op_operand(op, i));
        int64_t factor;
        if (scale && scale->operand_count == 0 && strcmp(op_name(scale), "vector.vscale") == 0 &&
            value_constant_int(op_operand(op, 1 - i), &factor))
            text_format(name, "c%lld_vscale", (long long)factor);
    }
}

static bool has_type(const Attr *attr)
{
    return attr->kind == ATTR_INTEGER || attr->kind == ATTR_FLOAT || attr_is_elements(attr) ||
           attr->kind == ATTR_STRING || attr->kind == ATTR_OPAQUE;
}

static const AttrConstraint attr_constraints[] = {
    {"typed", "TypedAttr instance", .holds = has_type},
    {"fastmath", "Floating point fast math flags", .def = &arith_fastmath_attr},
    {"overflow", "Integer overflow arith flags", .def = &arith_overflow_attr},
    {"rounding_mode", "Floating point rounding mode", .type = type_i32,
     .enumeration = &rounding_modes},
    {"integer_predicate", "allowed 64-bit signless integer cases: 0, 1, 2, 3, 4, 5, 6, 7, 8, 9",
     .type = type_i64, .enumeration = &integer_predicates},
    {"float_predicate",
     "allowed 64-bit signless integer cases: 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15",
     .type = type_i64, .enumeration = &float_predicates},
    {0},
};

/* The element of a vector or a tensor, and any other type itself. */
static const Type *lane_type(const Type *type)
{
    bool has_lanes = type->kind == TYPE_VECTOR || type->kind == TYPE_TENSOR ||
                     type->kind == TYPE_UNRANKED_TENSOR;
    return has_lanes ? type->element : type;
}

static bool is_fixed_integer_like(const Type *type)
{
    return type_is_signless(lane_type(type));
}

static bool is_integer_like(const Type *type)
{
    return is_fixed_integer_like(type) || lane_type(type)->kind == TYPE_INDEX;
}

static bool is_float_like(const Type *type)
{
    return lane_type(type)->kind == TYPE_FLOAT;
}

static bool is_bool_like(const Type *type)
{
    return type_is_bool(lane_type(type));
}

static bool is_index_castable(const Type *type)
{
    if (type->kind == TYPE_MEMREF)
        return type_is_signless(type->element) || type->element->kind == TYPE_INDEX;
    return is_integer_like(type);
}

static bool is_bitcastable(const Type *type)
{
    const Type *scalar = type->kind == TYPE_MEMREF ? type->element : lane_type(type);
    return type_is_signless(scalar) || scalar->kind == TYPE_FLOAT;
}

static const TypeConstraint type_constraints[] = {
    {"integer_like", "signless-integer-like", .holds = is_integer_like},
    {"fixed_integer_like", "signless-fixed-width-integer-like", .holds = is_fixed_integer_like},
    {"float_like", "floating-point-like", .holds = is_float_like},
    {"bool_like", "bool-like", .holds = is_bool_like},
    {"index_castable", "signless-integer-like or memref of signless-integer",
     .holds = is_index_castable},
    {"bitcastable", "signless-integer-or-float-like or memref of signless-integer or float",
     .holds = is_bitcastable},
    {0},
};

/* ---- arith.constant ---- */

static const Type *type_of_constant(const Attr *value)
{
    return value->type ? value->type : type_none(value->context);
}

static bool parse_constant(Parser *parser, OpDraft *draft)
{
    const Attr *value;
    if (!parse_attr_dict(parser, draft))
        return false;
    Location start = parser_location(parser);
    if (!parse_attr(parser, &value))
        return false;
    if (!has_type(value))
        return parser_fail(parser, start, "invalid kind of attribute specified");
    draft_add_attr(draft, "value", value);
    draft_add_results(draft, TYPES(type_of_constant(value)));
    return true;
}

static void print_constant(Printer *printer, const Op *op)
{
    print_attr_dict(printer, op, "value");
    print_text(printer, " ");
    print_attr(printer, op_attr(op, "value"));
}

static void name_constant(const Op *op, size_t index, Text *name)
{
    const Attr *value = op_attr(op, "value");
    const Type *type = op_result(op, index)->type;
    if (value->kind != ATTR_INTEGER) {
        text_append(name, "cst");
    } else if (type_is_bool(type)) {
        text_append(name, attr_is_true(value) ? "true" : "false");
    } else {
        text_append_char(name, 'c');
        if (type->width <= 64)
            text_append_int(name, attr_int(value));
        else
            wide_print(attr_wide(value), true, name);
        if (type->kind == TYPE_INTEGER) {
            text_append(name, "_i");
            text_append_int(name, type->width);
        }
    }
}

static bool verify_constant(const Op *op)
{
    const Attr *value = op_attr(op, "value");
    const Type *type = op_result(op, 0)->type;
    if (type_of_constant(value) != type)
        return op_fail(op, "failed to verify that all of {value, result} have same type");
    if (type->kind == TYPE_INTEGER && !type_is_signless(type))
        return op_fail(op, "integer return type must be signless");
    if (value->kind != ATTR_INTEGER && value->kind != ATTR_FLOAT && !attr_is_elements(value))
        return op_fail(op, "value must be an integer, float, or elements attribute");
    if (type->kind == TYPE_VECTOR && type->flags != 0 && !attr_scalar(value))
        return op_fail(op, "intializing scalable vectors with elements attribute is not supported "
                           "unless it's a vector splat");
    return true;
}

/* ---- arith.select ---- */

static bool parse_select(Parser *parser, OpDraft *draft)
{
    OperandNames names = {0};
    const Type *type;
    const Type *condition = type_integer(parser_context(parser), 1);
    Location start = parser_location(parser);
    if (!parse_operands(parser, &names))
        return false;
    if (names.count != 3)
        return parser_fail(parser, start, "expected 3 operands");
    if (!parse_attr_dict(parser, draft) || !parse_colon_type(parser, &type))
        return false;
    if (accept_token(parser, ",")) {
        condition = type;
        if (!parse_type(parser, &type))
            return false;
    }
    draft_add_results(draft, TYPES(type));
    return resolve_operands(draft, names, TYPES(condition, type, type));
}

static void print_select(Printer *printer, const Op *op)
{
    print_text(printer, " ");
    print_values(printer, op_operands(op));
    print_attr_dict(printer, op, NULL);
    print_text(printer, " : ");
    if (type_is_shaped(op_operand(op, 0)->type)) {
        print_type(printer, op_operand(op, 0)->type);
        print_text(printer, ", ");
    }
    print_type(printer, op_result(op, 0)->type);
}

static bool verify_select(const Op *op)
{
    const Type *condition = op_operand(op, 0)->type;
    const Type *type = op_result(op, 0)->type;
    if (type_is_bool(condition) || condition == type_with_scalar(type, type_scalar(condition)))
        return true;
    return op_fail(op, "failed to verify that condition is signless i1 or has matching shape");
}

/* ---- Casts ---- */

static const Type *source_scalar(const Op *op)
{
    return type_scalar(op_operand(op, 0)->type);
}

static const Type *target_scalar(const Op *op)
{
    return type_scalar(op_result(op, 0)->type);
}

/* `scalars_fit` says whether the op can convert the one element type to the other. */
static bool verify_cast(const Op *op, bool scalars_fit)
{
    const Type *source = op_operand(op, 0)->type;
    const Type *target = op_result(op, 0)->type;
    if ((source->kind == TYPE_TENSOR || target->kind == TYPE_TENSOR) &&
        (source->kind != target->kind || !int_lists_equal(source->shape, target->shape) ||
         source->layout != target->layout))
        return op_fail(op,
                       "failed to verify that input and output have the same tensor dimensions");
    if (scalars_fit && op->operand_count == 1)
        return true;
    if (op->operand_count == 1)
        return op_fail(op, "operand type '%s' and result type '%s' are cast incompatible",
                       type_text(source), type_text(target));
    return scalars_fit ||
           op_fail(op, "operand types '%s', '%s' and result type '%s' are cast incompatible",
                   type_text(source), type_text(op_operand(op, 1)->type), type_text(target));
}

static bool verify_widening(const Op *op)
{
    return verify_cast(op, source_scalar(op)->width < target_scalar(op)->width);
}

static bool verify_narrowing(const Op *op)
{
    return verify_cast(op, source_scalar(op)->width > target_scalar(op)->width);
}

static bool verify_conversion(const Op *op)
{
    return verify_cast(op, true);
}

static bool verify_index_cast(const Op *op)
{
    return verify_cast(op, source_scalar(op)->kind != target_scalar(op)->kind);
}

static bool verify_bitcast(const Op *op)
{
    return verify_cast(op, source_scalar(op)->width == target_scalar(op)->width);
}

/* ---- Divisions trap on a zero divisor, and signed ones on the least integer over -1 ---- */

static bool unsigned_division_is_safe(const Op *op)
{
    const Attr *divisor = uniform_integer(value_constant(op_operand(op, 1)));
    return divisor && !constant_is_int(divisor, 0);
}

static bool signed_division_is_safe(const Op *op)
{
    return unsigned_division_is_safe(op) && !constant_is_int(value_constant(op_operand(op, 1)), -1);
}

/* ---- The table ---- */

#define OVERFLOW_ATTR "overflowFlags: overflow = #arith.overflow<none>"
#define OVERFLOW_FORMAT "(? overflow$overflowFlags ?)"
#define ROUNDING_ATTRS "roundingmode: rounding_mode?, fastmath: fastmath?"
#define ROUNDING_FORMAT "(? $roundingmode ?) " FASTMATH_FORMAT

#define WRAPPING_BINARY(traits)                       \
    .operands = INTEGER_PAIR, .attrs = OVERFLOW_ATTR, \
    INTEGER_RESULT("$lhs, $rhs " OVERFLOW_FORMAT, traits)
#define EXACT_BINARY(traits)                             \
    .operands = INTEGER_PAIR, .attrs = "isExact: unit?", \
    INTEGER_RESULT("$lhs, $rhs (? exact $isExact ?)", traits)
#define EXTENDED_PRODUCT                                                                       \
    .operands = INTEGER_PAIR " = lhs",                                                         \
    .results = "low: integer_like = lhs, high: integer_like = lhs",                            \
    .format = "$lhs, $rhs attr-dict : type($lhs)", .traits = PURE | COMMUTATIVE | ELEMENTWISE, \
    .type_mismatch = "failed to verify that all of {lhs, rhs, low, high} have same type",      \
    .name_result = name_half
#define CAST(from, to, flags)                                      \
    .operands = "in: " from, .results = "out: " to,                \
    .format = "$in " flags " attr-dict : type($in) to type($out)", \
    .traits = PURE | ELEMENTWISE | SAME_SHAPE | CAST_LIKE
#define SCALING_CAST(flags)                                                              \
    .operands = "in: float_like, scale: float_like", .results = "out: float_like",       \
    .format = "$in, $scale " flags " attr-dict : type($in), type($scale) to type($out)", \
    .traits = PURE | ELEMENTWISE

static void name_half(const Op *op, size_t index, Text *name)
{
    (void)op;
    text_append(name, index == 0 ? "low" : "high");
}

static void name_sum(const Op *op, size_t index, Text *name)
{
    (void)op;
    text_append(name, index == 0 ? "sum" : "overflow");
}

#define OPS_FILE "dialect/arith/ops.def"
#include "ir/define_ops.h"

const Dialect arith_dialect = {
    .name = "arith",
    .dependencies = (const Dialect *const[]){&ub_dialect, NULL},
    .ops = ops,
    .attrs = (const AttrDef *const[]){&arith_fastmath_attr, &arith_overflow_attr, NULL},
    .type_constraints = type_constraints,
    .attr_constraints = attr_constraints,
    .op_patterns = (const Pattern *const[]){arith_binary_patterns, arith_cast_patterns,
                                            arith_comparison_patterns, NULL},
    .materialize_constant = arith_materialize,
};
