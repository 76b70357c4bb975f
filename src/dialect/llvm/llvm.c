/* The llvm dialect's tables and verifiers. */
#include "dialect/cf/cf.h"
#include "dialect/llvm/syntax.h"
#include "ir/fold.h"
#include "ir/function.h"
#include "ir/symbols.h"

/* ---- Enumerations and constraints ---- */

#define CASES(...) ((const EnumCase[]){__VA_ARGS__, {0}})

static const EnumDef fastmath_flags = {
    CASES({"none", 0}, {"fast", FASTMATH_FAST}, {"nnan", FASTMATH_NNAN}, {"ninf", FASTMATH_NINF},
          {"nsz", FASTMATH_NSZ}, {"arcp", FASTMATH_ARCP}, {"contract", FASTMATH_CONTRACT},
          {"afn", FASTMATH_AFN}, {"reassoc", FASTMATH_REASSOC}),
    .separator = ", "};
static const EnumDef overflow_flags = {
    CASES({"none", 0}, {"nsw", OVERFLOW_NSW}, {"nuw", OVERFLOW_NUW}), .separator = ", "};
static const EnumDef linkages = {
    .cases = CASES({"external", LINKAGE_EXTERNAL}, {"private", LINKAGE_PRIVATE},
                   {"internal", LINKAGE_INTERNAL}, {"linkonce_odr", LINKAGE_LINKONCE_ODR},
                   {"weak_odr", LINKAGE_WEAK_ODR}, {"weak", LINKAGE_WEAK})};
static const EnumDef conventions = {
    .cases = CASES({"ccc", CONVENTION_C}, {"fastcc", CONVENTION_FAST}, {"coldcc", CONVENTION_COLD},
                   {"preserve_mostcc", CONVENTION_PRESERVE_MOST},
                   {"preserve_allcc", CONVENTION_PRESERVE_ALL}, {"tailcc", CONVENTION_TAIL})};
static const EnumDef tail_call_kinds = {
    .cases = CASES({"none", TAIL_CALL_NONE}, {"tail", TAIL_CALL_ALLOWED},
                   {"musttail", TAIL_CALL_REQUIRED}, {"notail", TAIL_CALL_FORBIDDEN})};
static const EnumDef integer_predicates = {
    .cases = CASES({"eq", CMPI_EQ}, {"ne", CMPI_NE}, {"slt", CMPI_SLT}, {"sle", CMPI_SLE},
                   {"sgt", CMPI_SGT}, {"sge", CMPI_SGE}, {"ult", CMPI_ULT}, {"ule", CMPI_ULE},
                   {"ugt", CMPI_UGT}, {"uge", CMPI_UGE})};
static const EnumDef float_predicates = {
    .cases = CASES({"_false", CMPF_FALSE}, {"oeq", CMPF_OEQ}, {"ogt", CMPF_OGT}, {"oge", CMPF_OGE},
                   {"olt", CMPF_OLT}, {"ole", CMPF_OLE}, {"one", CMPF_ONE}, {"ord", CMPF_ORD},
                   {"ueq", CMPF_UEQ}, {"ugt", CMPF_UGT}, {"uge", CMPF_UGE}, {"ult", CMPF_ULT},
                   {"ule", CMPF_ULE}, {"une", CMPF_UNE}, {"uno", CMPF_UNO}, {"_true", CMPF_TRUE})};
static const EnumDef atomic_ops = {
    .cases = CASES({"xchg", RMW_XCHG}, {"add", RMW_ADD}, {"sub", RMW_SUB}, {"_and", RMW_AND},
                   {"nand", RMW_NAND}, {"_or", RMW_OR}, {"_xor", RMW_XOR}, {"max", RMW_MAX},
                   {"min", RMW_MIN}, {"umax", RMW_UMAX}, {"umin", RMW_UMIN}, {"fadd", RMW_FADD},
                   {"fsub", RMW_FSUB}, {"fmax", RMW_FMAX}, {"fmin", RMW_FMIN})};
static const EnumDef orderings = {
    .cases = CASES({"not_atomic", ORDERING_NOT_ATOMIC}, {"unordered", ORDERING_UNORDERED},
                   {"monotonic", ORDERING_MONOTONIC}, {"acquire", ORDERING_ACQUIRE},
                   {"release", ORDERING_RELEASE}, {"acq_rel", ORDERING_ACQUIRE_RELEASE},
                   {"seq_cst", ORDERING_SEQUENTIAL})};
static const EnumDef visibilities = {.cases = CASES({"default", OBJECT_VISIBILITY_DEFAULT},
                                                    {"hidden", OBJECT_VISIBILITY_HIDDEN},
                                                    {"protected", OBJECT_VISIBILITY_PROTECTED})};
static const EnumDef address_uses = {
    .cases = CASES({"none", 0}, {"local_unnamed_addr", 1}, {"unnamed_addr", 2})};

const AttrDef llvm_fastmath_attr = {"llvm.fastmath", .enumeration = &fastmath_flags};
const AttrDef llvm_linkage_attr = {"llvm.linkage", .enumeration = &linkages};
const AttrDef llvm_convention_attr = {"llvm.cconv", .enumeration = &conventions};
const AttrDef llvm_tail_call_attr = {"llvm.tailcallkind", .enumeration = &tail_call_kinds};

static bool holds_integers(const Type *type)
{
    return llvm_is_value_type(type) && type_scalar(type)->kind == TYPE_INTEGER;
}

static bool holds_floats(const Type *type)
{
    return llvm_is_value_type(type) && type_scalar(type)->kind == TYPE_FLOAT;
}

static bool has_lanes(const Type *type)
{
    return llvm_is_value_type(type) && type->kind == TYPE_VECTOR;
}

static bool is_comparable(const Type *type)
{
    return holds_integers(type) || type_is(type, LLVM_POINTER_TYPE);
}

static const TypeConstraint type_constraints[] = {
    {"value", "LLVM dialect-compatible type", .holds = llvm_is_value_type},
    {"pointer", "LLVM pointer type", .def = LLVM_POINTER_TYPE},
    {"integers", "signless integer or vector of them", .holds = holds_integers},
    {"floats", "floating point type or vector of them", .holds = holds_floats},
    {"lanes", "LLVM dialect-compatible vector type", .holds = has_lanes},
    {"comparable", "signless integer, vector of them, or pointer", .holds = is_comparable},
    {0},
};

static const Type *get_i32(Context *context)
{
    return type_integer(context, 32);
}

static const Type *get_i64(Context *context)
{
    return type_integer(context, 64);
}

static bool is_signature(const Attr *attr)
{
    return type_is(attr->type, LLVM_FUNCTION_TYPE);
}

static bool is_stored_type(const Attr *attr)
{
    return llvm_is_value_type(attr->type);
}

static bool is_alignment(const Attr *attr)
{
    return is_power_of_two(attr->bits) && attr->bits <= INT32_MAX;
}

static const AttrConstraint attr_constraints[] = {
    {"fastmath", "LLVM fastmath flags", .def = &llvm_fastmath_attr},
    {"linkage", "LLVM linkage", .def = &llvm_linkage_attr},
    {"convention", "LLVM calling convention", .def = &llvm_convention_attr},
    {"tail_call", "LLVM tail call kind", .def = &llvm_tail_call_attr},
    {"overflow", "LLVM overflow flags", .type = get_i32, .enumeration = &overflow_flags},
    {"integer_predicate", "icmp predicate", .type = get_i64, .enumeration = &integer_predicates},
    {"float_predicate", "fcmp predicate", .type = get_i64, .enumeration = &float_predicates},
    {"atomic_op", "atomic operation", .type = get_i64, .enumeration = &atomic_ops},
    {"ordering", "atomic ordering", .type = get_i64, .enumeration = &orderings},
    {"visibility", "LLVM visibility", .type = get_i64, .enumeration = &visibilities},
    {"unnamed_addr", "LLVM unnamed_addr", .type = get_i64, .enumeration = &address_uses},
    {"alignment", "a power of two", .type = get_i64, .holds = is_alignment},
    {"signature", "type attribute of LLVM function type", SYNTAX_TYPE, .holds = is_signature},
    {"stored_type", "type attribute of an LLVM type", SYNTAX_TYPE, .holds = is_stored_type},
    {0},
};

/* ---- Symbols ---- */

static bool are_value_types(TypeList types)
{
    for (size_t i = 0; i < types.count; i++) {
        if (!llvm_is_value_type(types.items[i]))
            return false;
    }
    return true;
}

static bool verify_func(const Op *op)
{
    const Type *type = function_type(op);
    if (!are_value_types(type->members) || !are_value_types(type->results))
        return op_fail(op, "expected LLVM types for the function's arguments and result");
    if (op_has_attr(op, "no_inline") && op_has_attr(op, "always_inline"))
        return op_fail_plain(op, "no_inline and always_inline attributes are incompatible");
    if (op_has_attr(op, "optimize_none") && !op_has_attr(op, "no_inline"))
        return op_fail(op, "with optimize_none must also be no_inline");
    if (!llvm_verify_parameter_attrs(op))
        return false;
    return !function_is_declaration(op) || op_int_attr(op, "linkage") == LINKAGE_EXTERNAL ||
           op_fail(op, "external functions must have 'external' linkage");
}

/* An index may stand for any integer, as in MLIR's own output. */
static bool number_fits(const Type *written, const Type *type)
{
    return written == type || (type_is_integer_or_index(written) && type->kind == TYPE_INTEGER);
}

static bool value_fits(const Attr *value, const Type *type)
{
    bool is_sequence = type->kind == TYPE_VECTOR || type_is(type, LLVM_ARRAY_TYPE);
    switch (value->kind) {
    case ATTR_INTEGER:
    case ATTR_FLOAT:
        return number_fits(value->type, type) && type->width <= WIDE_INT_MAX_WIDTH;
    case ATTR_DENSE:
        return is_sequence && type_element_count(value->type) == type->shape.items[0] &&
               number_fits(value->type->element, type->element) &&
               type->element->width <= WIDE_INT_MAX_WIDTH;
    case ATTR_STRING:
        return type == llvm_array_type(type_integer(type->context, 8), (int64_t)value->text.length);
    default:
        return false;
    }
}

static bool verify_value(const Op *op, const Type *type)
{
    const Attr *value = op_attr(op, "value");
    return (llvm_is_value_type(type) && (!value || value_fits(value, type))) ||
           op_fail(op, "has a value that does not fit its type '%s'", type_text(type));
}

static bool verify_global(const Op *op)
{
    if (op_int_attr(op, "addr_space") < 0)
        return op_fail(op, "attribute 'addr_space' failed to satisfy constraint: 32-bit signless "
                           "integer attribute whose value is non-negative");
    return (!op_body(op, 0) || op_fail(op, "with an initializer region is not supported")) &&
           verify_value(op, op_attr(op, "global_type")->type);
}

static bool verify_constant(const Op *op)
{
    return verify_value(op, op_result(op, 0)->type);
}

/* While a conversion is under way, the symbol may still belong to another dialect. */
static bool verify_address_of(const Op *op, SymbolTables *tables)
{
    const Op *symbol = symbol_resolve(tables, op, op_attr(op, "global_name"));
    if (op_is(symbol, LLVM_GLOBAL) && op_int_attr(symbol, "addr_space") != 0)
        return op_fail(op, "pointer address space must match address space of the referenced "
                           "global or alias");
    return (symbol && !op_has_trait(symbol, SYMBOL_TABLE)) ||
           op_fail(op, "must reference a global defined by 'llvm.mlir.global' or 'llvm.func'");
}

static bool verify_call(const Op *op)
{
    if (!op_has_attr(op, "callee") &&
        (op->operand_count == 0 || !type_is(op_operand(op, 0)->type, LLVM_POINTER_TYPE)))
        return op_fail(op, "indirect call expects a pointer as callee");
    return llvm_verify_parameter_attrs(op);
}

static bool verify_callee(const Op *op, SymbolTables *tables)
{
    if (!op_has_attr(op, "callee"))
        return true;
    const Op *callee = call_callee(tables, op);
    if (!callee || !op_has_trait(callee, FUNCTION_LIKE))
        return op_fail(op, "'%s' does not reference a symbol in the current scope",
                       op_string_attr(op, "callee"));
    const Type *type = function_type(callee);
    bool is_converted = are_value_types(type->members) && are_value_types(type->results) &&
                        type->results.count <= 1;
    return !is_converted || call_matches(op, callee) ||
           op_fail(op, "does not match its callee's type '%s'", type_text(type));
}

/* MLIR keeps operand bundles in properties of their own. */
static const Attr *call_properties(const Op *op)
{
    Context *context = op_context(op);
    return attr_dictionary(
        context,
        ATTRS({"op_bundle_sizes", attr_int_array(context, 32, (IntList){0})},
              {OPERAND_SEGMENTS, attr_int_array(context, 32, INTS(op->operand_count, 0))}));
}

static const Attr *assume_properties(const Op *op)
{
    Context *context = op_context(op);
    size_t bundles = op->operand_count > 1;
    const Attr *tag = attr_string(context, str(SEPARATE_STORAGE_TAG));
    IntList sizes = {(int64_t[]){op->operand_count - 1}, bundles};
    return attr_dictionary(
        context, ATTRS({"op_bundle_sizes", attr_int_array(context, 32, sizes)},
                       {"op_bundle_tags", bundles ? attr_array(context, ATTR_LIST(tag)) : NULL}));
}

/* ---- Control flow ---- */

static bool verify_return(const Op *op)
{
    return type_lists_equal(values_types(op_operands(op)), function_type(op_parent(op))->results) ||
           op_fail(op, "mismatching result types");
}

static bool verify_assume(const Op *op)
{
    return op->operand_count == 1 || op->operand_count == 3 ||
           op_fail(op, "expects two pointers in \"" SEPARATE_STORAGE_TAG "\"");
}

static bool verify_switch(const Op *op)
{
    const Attr *values = op_attr(op, "case_values");
    const Type *selector = op_operand(op, 0)->type;
    IntList sizes = op_ints_attr(op, "case_operand_segments");
    int64_t count = op->successor_count - 1, rest = op_named_operands(op, "caseOperands").count;
    for (size_t i = 0; i < sizes.count && rest >= 0; i++)
        rest = sizes.items[i] < 0 ? -1 : rest - sizes.items[i];
    bool has_values = values ? values->kind == ATTR_DENSE && selector->width <= 64 &&
                                   values->type == type_vector(INTS(count), selector)
                             : count == 0;
    return (has_values && (int64_t)sizes.count == count && rest == 0) ||
           op_fail(op, "expects one value and one list of operands for each case");
}

/* ---- Arithmetic and casts ---- */

static bool verify_select(const Op *op)
{
    const Type *condition = op_operand(op, 0)->type, *i1 = type_integer(op_context(op), 1);
    return condition == i1 || condition == type_with_scalar(op_result(op, 0)->type, i1) ||
           op_fail(op, "expects a condition of i1, or one i1 for each lane");
}

static bool verify_lanes(const Op *op)
{
    return int_lists_equal(op_operand(op, 0)->type->shape, op_result(op, 0)->type->shape) ||
           op_fail(op, "expects the same number of lanes in its operand and result");
}

static bool verify_order(const Op *op, const Value *narrow, const Value *wide)
{
    return verify_lanes(op) && (type_scalar(narrow->type)->width < type_scalar(wide->type)->width ||
                                op_fail(op, "expects '%s' to be narrower than '%s'",
                                        type_text(narrow->type), type_text(wide->type)));
}

static bool verify_widening(const Op *op)
{
    return verify_order(op, op_operand(op, 0), op_result(op, 0));
}

static bool verify_narrowing(const Op *op)
{
    return verify_order(op, op_result(op, 0), op_operand(op, 0));
}

static int64_t bit_count(const Type *type)
{
    return type->def ? 0 : type_element_count(type) * type_scalar(type)->width;
}

static bool verify_bitcast(const Op *op)
{
    int64_t bits = bit_count(op_operand(op, 0)->type);
    return (bits != 0 && bits == bit_count(op_result(op, 0)->type)) ||
           op_fail(op, "expects numbers or vectors of the same size");
}

/* ---- Addresses, aggregates and vectors ---- */

static bool verify_gep(const Op *op)
{
    IntList indices = op_ints_attr(op, "rawConstantIndices");
    const Type *type = op_attr(op, "elem_type")->type;
    int64_t flags = op_int_attr(op, "noWrapFlags");
    if (flags < 0 || flags > (GEP_IN_BOUNDS | GEP_NO_UNSIGNED_WRAP) || (flags & GEP_IN_BOUNDS) == 1)
        return op_fail(op, "has invalid 'noWrapFlags'");
    size_t operands = 1;
    for (size_t i = 0; i < indices.count && type; i++) {
        operands += indices.items[i] == GEP_DYNAMIC_INDEX;
        if (i != 0)
            type = type_is(type, LLVM_ARRAY_TYPE) ? type->element
                                                  : llvm_member_type(type, indices.items[i]);
    }
    return (type && indices.count != 0 && operands == op->operand_count) ||
           op_fail(op, "has indices that do not fit its operands or its element type");
}

const Type *llvm_type_at(const Type *aggregate, IntList position)
{
    for (size_t i = 0; aggregate && i < position.count; i++)
        aggregate = llvm_member_type(aggregate, position.items[i]);
    return position.count != 0 ? aggregate : NULL;
}

static bool verify_member(const Op *op)
{
    const Value *member = op_is(op, LLVM_INSERT_VALUE) ? op_operand(op, 1) : op_result(op, 0);
    return llvm_type_at(op_operand(op, 0)->type, op_ints_attr(op, "position")) == member->type ||
           op_fail(op, "has no member of type '%s' at that position", type_text(member->type));
}

Value *llvm_inserted_value(const Value *aggregate, IntList position)
{
    /* A chain of insertions may be very long, and in unreachable code it may be a cycle. */
    const size_t longest_search = 256;
    for (size_t step = 0; step < longest_search; step++) {
        const Op *op = value_op_if(aggregate, LLVM_INSERT_VALUE);
        if (!op)
            break;
        IntList inserted = op_ints_attr(op, "position");
        size_t common = MIN(inserted.count, position.count);
        if (int_lists_equal((IntList){inserted.items, common}, (IntList){position.items, common}))
            return inserted.count == position.count ? op_operand(op, 1) : NULL;
        aggregate = op_operand(op, 0);
    }
    return NULL;
}

static bool fold_extract_value(const Op *op, const Attr *const *constants, Folded *results)
{
    (void)constants;
    return fold_to_value(results,
                         llvm_inserted_value(op_operand(op, 0), op_ints_attr(op, "position")));
}

static bool verify_shuffle(const Op *op)
{
    IntList mask = op_ints_attr(op, "mask");
    const Type *source = op_operand(op, 0)->type;
    for (size_t i = 0; i < mask.count; i++) {
        if (mask.items[i] < -1 || mask.items[i] >= 2 * source->shape.items[0])
            return op_fail(op, "has a mask that is out of range");
    }
    return (mask.count != 0 &&
            op_result(op, 0)->type == type_vector(INTS((int64_t)mask.count), source->element)) ||
           op_fail(op, "expects one lane in its result for each item of the mask");
}

/* ---- The dialect ---- */

static Value *materialize(Rewriter *rw, const Attr *value, const Type *type)
{
    return value_fits(value, type) ? op_result(build_op(rw, LLVM_CONSTANT, .results = TYPES(type),
                                                        .attrs = ATTRS({"value", value})),
                                               0)
                                   : NULL;
}

#define FASTMATH "fastmathFlags: fastmath = #llvm.fastmath<none>"
#define LINKAGE "linkage: linkage = #llvm.linkage<external>"
#define CONVENTION "CConv: convention = #llvm.cconv<ccc>"
#define OVERFLOW "overflowFlags: overflow = 0 : i32"
#define SYMBOL_ATTRS                                                                            \
    "sym_name: symbol_name, " LINKAGE ", visibility_: visibility = 0 : i64, dso_local: unit?, " \
    "unnamed_addr: unnamed_addr = 0 : i64, section: string?, alignment: alignment?"
#define PARAMETER_ATTRS "arg_attrs: dictionary_array?, res_attrs: dictionary_array?"
#define CALL_HINTS                                                                   \
    "no_inline: unit?, always_inline: unit?, inline_hint: unit?, no_unwind: unit?, " \
    "will_return: unit?, convergent: unit?"
#define ACCESS_ATTRS "alignment: alignment?, volatile_: unit?, syncscope: string?"
#define PLAIN_ACCESS \
    ACCESS_ATTRS ", nontemporal: unit?, invariantGroup: unit?, ordering: ordering = 0 : i64"
#define SCOPE_FORMAT "(? syncscope($syncscope) ?)"
#define ATOMIC_FORMAT "(? atomic " SCOPE_FORMAT " $ordering ?)"
#define BLOCK_ACCESS                                                                              \
    .attrs = "isVolatile: bool, " PARAMETER_ATTRS, .has_unknown_effects = llvm_access_is_ordered, \
    .verify = llvm_verify_parameter_attrs
#define CALL_FORMAT "(operands) attr-dict : functional-type(operands, results)"

#define NULLARY .results = "res: value", .format = "attr-dict : type($res)", .traits = PURE
#define TWO_OPERANDS(kind, effects)                                   \
    .operands = "lhs: " kind ", rhs: " kind, .results = "res: " kind, \
    .traits = SAME_TYPES | (effects)
#define BINARY(kind, effects) \
    TWO_OPERANDS(kind, effects), .format = "$lhs, $rhs attr-dict : type($res)"
#define WRAPPING                                       \
    TWO_OPERANDS("integers", PURE), .attrs = OVERFLOW, \
        .format = "$lhs, $rhs (? overflow<$overflowFlags> ?) attr-dict : type($res)"
#define EXACT(effects)                                            \
    TWO_OPERANDS("integers", effects), .attrs = "isExact: unit?", \
        .format = "(? exact $isExact ?) $lhs, $rhs attr-dict : type($res)"
#define COMPARISON(kind)                                                                      \
    .operands = "lhs: " kind ", rhs: " kind " = lhs", .results = "res: integers = mask(lhs)", \
    .format = "$predicate $lhs, $rhs attr-dict : type($lhs)", .print = llvm_print_comparison, \
    .traits = PURE
#define CAST_AS(from, to, text)                                      \
    .operands = "arg: " from, .results = "res: " to, .traits = PURE, \
    .format = text " attr-dict : type($arg) to type($res)"
#define CAST(from, to) CAST_AS(from, to, "$arg")
#define UNSIGNED_CAST(to) \
    CAST_AS("integers", to, "(? nneg $nonNeg ?) $arg"), .attrs = "nonNeg: unit?"

#define OVERLOADED(types)      \
    .data = &(const Intrinsic) \
    {                          \
        types                  \
    }
#define FLOAT_INTRINSIC(signature)                                                               \
    .operands = (signature), .results = "res: floats", .attrs = FASTMATH, .format = CALL_FORMAT, \
    .traits = PURE | SAME_TYPES, OVERLOADED("0")
#define INTEGER_INTRINSIC(signature)                                                  \
    .operands = (signature), .results = "res: integers", .traits = PURE | SAME_TYPES, \
    OVERLOADED("0")

#define OPS_FILE "dialect/llvm/ops.def"
#include "ir/define_ops.h"

const Dialect llvm_dialect = {
    .name = "llvm",
    .ops = ops,
    .types = (const TypeDef *const[]){LLVM_POINTER_TYPE, LLVM_STRUCT_TYPE, LLVM_ARRAY_TYPE,
                                      LLVM_FUNCTION_TYPE, NULL},
    .attrs = (const AttrDef *const[]){&llvm_fastmath_attr, &llvm_linkage_attr,
                                      &llvm_convention_attr, &llvm_tail_call_attr, NULL},
    .type_constraints = type_constraints,
    .attr_constraints = attr_constraints,
    .materialize_constant = materialize,
};
