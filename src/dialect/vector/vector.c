/* The table of the vector dialect, with its syntax and verifiers. */
#include "dialect/arith/arith.h"
#include "dialect/arith/signatures.h"
#include "dialect/memref/memref.h"
#include "dialect/vector/hooks.h"
#include "ir/printer.h"
#include "ir/verifier.h"

/* ---- Syntax ---- */

static bool parse_vector_type(Parser *parser, const Type **type)
{
    return parse_type_of_kind(parser, TYPE_VECTOR, type);
}

/* `[1, %i] {attrs} : part word vector` */
static bool parse_position_and_types(Parser *parser, OpDraft *draft, const char *word,
                                     OperandNames *indices, const Type **part, const Type **vector)
{
    const Attr *position;
    if (!parse_mixed_list(parser, "[]", indices, &position))
        return false;
    draft_add_attr(draft, "static_position", position);
    return parse_attr_dict(parser, draft) && parse_colon_type(parser, part) &&
           parse_token(parser, word) && parse_vector_type(parser, vector);
}

static void print_position_and_types(Printer *printer, const Op *op, const Type *part,
                                     const char *word, const Type *vector)
{
    print_mixed_list(printer, "[]", vector_position(op));
    print_attr_dict(printer, op, "static_position");
    print_text(printer, " : ");
    print_type(printer, part);
    print_format(printer, " %s ", word);
    print_type(printer, vector);
}

static bool parse_extract(Parser *parser, OpDraft *draft)
{
    OperandName source;
    OperandNames indices = {0};
    const Type *part;
    const Type *vector;
    if (!parse_operand(parser, &source) ||
        !parse_position_and_types(parser, draft, "from", &indices, &part, &vector))
        return false;
    draft_add_results(draft, TYPES(part));
    return resolve_operand(draft, source, vector) &&
           resolve_operands_as(draft, indices, type_index(parser_context(parser)));
}

static void print_extract(Printer *printer, const Op *op)
{
    print_text(printer, " ");
    print_value(printer, op_operand(op, 0));
    print_position_and_types(printer, op, op_result(op, 0)->type, "from", op_operand(op, 0)->type);
}

static bool parse_insert(Parser *parser, OpDraft *draft)
{
    OperandName value;
    OperandName dest;
    OperandNames indices = {0};
    const Type *part;
    const Type *vector;
    if (!parse_operand(parser, &value) || !parse_token(parser, ",") ||
        !parse_operand(parser, &dest) ||
        !parse_position_and_types(parser, draft, "into", &indices, &part, &vector))
        return false;
    draft_add_results(draft, TYPES(vector));
    return resolve_operand(draft, value, part) && resolve_operand(draft, dest, vector) &&
           resolve_operands_as(draft, indices, type_index(parser_context(parser)));
}

static void print_insert(Printer *printer, const Op *op)
{
    print_text(printer, " ");
    print_values(printer, values_slice(op_operands(op), 0, 2));
    print_text(printer, " ");
    print_position_and_types(printer, op, op_operand(op, 0)->type, "into", op_operand(op, 1)->type);
}

static bool parse_from_elements(Parser *parser, OpDraft *draft)
{
    OperandNames names = {0};
    const Type *type;
    Location start = parser_location(parser);
    if (!parse_operands(parser, &names) || !parse_attr_dict(parser, draft) ||
        !parse_token(parser, ":") || !parse_vector_type(parser, &type))
        return false;
    if (type_element_count(type) != (int64_t)names.count)
        return parser_fail(
            parser, start,
            "number of operands and types do not match: got %zu operands and %lld types",
            names.count, (long long)type_element_count(type));
    draft_add_results(draft, TYPES(type));
    return resolve_operands_as(draft, names, type->element);
}

static void print_from_elements(Printer *printer, const Op *op)
{
    print_text(printer, " ");
    print_values(printer, op_operands(op));
    print_attr_dict(printer, op, NULL);
    print_text(printer, " : ");
    print_type(printer, op_result(op, 0)->type);
}

static const Type *shuffled_type(const Type *source, size_t count)
{
    IntVec shape = {0};
    vec_push(&shape, (int64_t)count);
    for (size_t i = 1; i < source->shape.count; i++)
        vec_push(&shape, source->shape.items[i]);
    const Type *type = type_vector(LIST_OF(IntList, shape), source->element);
    vec_free(&shape);
    return type;
}

static bool parse_shuffle(Parser *parser, OpDraft *draft)
{
    OperandNames names = {0};
    IntList mask;
    TypeList types;
    if (!parse_operands(parser, &names) || !parse_integer_list(parser, &mask) ||
        !parse_attr_dict(parser, draft) || !parse_token(parser, ":") ||
        !parse_types(parser, &types))
        return false;
    if (types.items[0]->kind != TYPE_VECTOR)
        return parser_fail(parser, draft->location, "expected vectors to shuffle");
    draft_add_attr(draft, "mask", attr_int_array(parser_context(parser), 64, mask));
    draft_add_results(draft, TYPES(shuffled_type(types.items[0], mask.count)));
    return resolve_operands(draft, names, types);
}

static void print_shuffle(Printer *printer, const Op *op)
{
    print_text(printer, " ");
    print_values(printer, op_operands(op));
    print_text(printer, " ");
    print_integer_list(printer, op_ints_attr(op, "mask"));
    print_attr_dict(printer, op, "mask");
    print_text(printer, " : ");
    print_value_types(printer, op_operands(op));
}

/* ---- Verifiers ---- */

static bool can_hold_lanes(const Type *memref, const Type *vector)
{
    return memref_has_unit_stride(memref) ||
           (vector->flags == 0 && type_element_count(vector) == 1);
}

/* `name` is what messages call the vector. */
static bool verify_access(const Op *op, const Type *vector, const char *name)
{
    const Type *memref = access_buffer(op)->type;
    if (!can_hold_lanes(memref, vector))
        return op_fail(op, "most minor memref dim must have unit stride");
    if (memref->shape.count < vector->shape.count)
        return op_fail(op, op_is(op, VECTOR_LOAD)
                               ? "destination memref has lower rank than the result vector"
                               : "source memref has lower rank than the vector to store");
    if (memref->element->kind == TYPE_VECTOR && memref->element != vector)
        return op_fail(op, "base memref and %s vector types should match", name);
    if (type_scalar(memref->element) != vector->element)
        return op_fail(op, "base and %s element %s should match", name,
                       op_is(op, VECTOR_LOAD) ? "types" : "type");
    return access_indices(op).count == memref->shape.count ||
           op_fail(op, "requires %zu indices", memref->shape.count);
}

static bool verify_load(const Op *op)
{
    return verify_access(op, op_result(op, 0)->type, "result");
}

static bool verify_store(const Op *op)
{
    return verify_access(op, op_operand(op, 0)->type, "valueToStore");
}

static bool verify_same_element(const Op *op, size_t operand, const char *name)
{
    return type_scalar(op_operand(op, operand)->type) == type_scalar(op_result(op, 0)->type) ||
           op_fail(op, "failed to verify that %s and result have same element type", name);
}

static bool is_scalable(const Type *vector, size_t dimension)
{
    return dimension < 64 && ((vector->flags >> dimension) & 1);
}

static const char *dimension_text(const Type *vector, size_t dimension)
{
    return arena_format(context_arena(vector->context),
                        is_scalable(vector, dimension) ? "[%lld]" : "%lld",
                        (long long)vector->shape.items[dimension]);
}

static bool verify_broadcast(const Op *op)
{
    const Type *source = op_operand(op, 0)->type;
    const Type *result = op_result(op, 0)->type;
    if (!verify_same_element(op, 0, "source operand"))
        return false;
    if (source != result->element && source->kind != TYPE_VECTOR)
        return op_fail(op, "source type is not a vector");
    if (source->shape.count > result->shape.count)
        return op_fail(op, "source rank higher than destination rank");
    for (size_t i = 0, j = result->shape.count - source->shape.count; i < source->shape.count;
         i++, j++) {
        bool stretches = source->shape.items[i] == 1 && !is_scalable(source, i);
        if (!stretches && (source->shape.items[i] != result->shape.items[j] ||
                           is_scalable(source, i) != is_scalable(result, j)))
            return op_fail(op, "dimension mismatch (%s vs. %s)", dimension_text(source, i),
                           dimension_text(result, j));
    }
    return true;
}

static bool verify_position(const Op *op, const Type *vector, const char *name)
{
    IntList position = op_ints_attr(op, "static_position");
    if (count_dynamic(position) != op_named_operands(op, "dynamic_position").count)
        return op_fail(op, "mismatch between dynamic and static positions (kDynamic marker but no "
                           "corresponding dynamic "
                           "position) -- this can only happen due to an incorrect fold/rewrite");
    for (size_t i = 0; i < position.count; i++) {
        int64_t index = position.items[i];
        if (index != DYNAMIC && (index < POISON_LANE || index >= vector->shape.items[i]))
            return op_fail(op,
                           "expected position attribute #%zu to be a non-negative integer smaller "
                           "than the corresponding %s dimension%s",
                           i + 1, name, op_is(op, VECTOR_EXTRACT) ? " or poison (-1)" : "");
    }
    return true;
}

static bool verify_extract(const Op *op)
{
    const Type *vector = op_operand(op, 0)->type;
    const Type *result = op_result(op, 0)->type;
    size_t depth = op_ints_attr(op, "static_position").count;
    if (!verify_same_element(op, 0, "operand"))
        return false;
    if (result->kind == TYPE_VECTOR && result->shape.count == 0)
        return op_fail_plain(op, "expected a scalar instead of a 0-d vector as the result type");
    if (depth > vector->shape.count)
        return op_fail(op, "expected position attribute of rank no greater than vector rank");
    const Type *part = vector_part_type(vector, depth);
    bool is_unit_row = result->kind == TYPE_VECTOR && part == result->element &&
                       int_lists_equal(result->shape, INTS(1));
    return verify_position(op, vector, "vector") &&
           (is_unit_row || verify_inferred_types(op, TYPES(part)));
}

static bool verify_insert(const Op *op)
{
    const Type *value = op_operand(op, 0)->type;
    const Type *vector = op_operand(op, 1)->type;
    size_t depth = op_ints_attr(op, "static_position").count;
    bool is_row = value->kind == TYPE_VECTOR;
    if (!verify_same_element(op, 0, "source operand"))
        return false;
    if (is_row && value->shape.count == 0)
        return op_fail_plain(op, "expected a scalar instead of a 0-d vector as the source operand");
    if (depth > vector->shape.count)
        return op_fail(op, "expected position attribute of rank no greater than dest vector rank");
    if (depth + value->shape.count != vector->shape.count)
        return op_fail(
            op, is_row ? "expected position attribute rank + source rank to match dest vector rank"
                       : "expected position attribute rank to match the dest vector rank");
    return verify_position(op, vector, "dest vector") &&
           (value == vector_part_type(vector, depth) ||
            op_fail(op, "expected the source to have the shape of the part that it replaces"));
}

static bool verify_from_elements(const Op *op)
{
    const Type *type = op_result(op, 0)->type;
    bool fits = type_element_count(type) == op->operand_count;
    for (size_t i = 0; i < op->operand_count; i++)
        fits &= op_operand(op, i)->type == type->element;
    return fits || op_fail(op, "failed to verify that shaped type 'dest' matches 'elements' "
                               "element count and types");
}

static bool verify_shuffle(const Op *op)
{
    IntList first = op_operand(op, 0)->type->shape;
    IntList second = op_operand(op, 1)->type->shape;
    IntList result = op_result(op, 0)->type->shape;
    IntList mask = op_ints_attr(op, "mask");
    if (!verify_same_element(op, 0, "first operand v1") ||
        !verify_same_element(op, 1, "second operand v2"))
        return false;
    if (first.count != second.count || result.count != MAX(first.count, 1))
        return op_fail(op, "rank mismatch");
    for (size_t i = 1; i < first.count; i++)
        if (first.items[i] != result.items[i] || second.items[i] != result.items[i])
            return op_fail(op, "dimension mismatch");
    if (mask.count == 0 || (int64_t)mask.count != result.items[0])
        return op_fail(op, mask.count == 0 ? "invalid mask length" : "mask length mismatch");
    for (size_t i = 0; i < mask.count; i++)
        if (mask.items[i] < POISON_LANE ||
            (mask.items[i] >= 0 &&
             (uint64_t)mask.items[i] >=
                 (first.count == 0 ? 2 : (uint64_t)first.items[0] + (uint64_t)second.items[0])))
            return op_fail(op, "mask index #%zu out of range", i + 1);
    return true;
}

static const EnumCase combining_kinds[] = {
    {"add", COMBINE_ADD},           {"mul", COMBINE_MUL},
    {"minui", COMBINE_MINUI},       {"minsi", COMBINE_MINSI},
    {"minnumf", COMBINE_MINNUMF},   {"maxui", COMBINE_MAXUI},
    {"maxsi", COMBINE_MAXSI},       {"maxnumf", COMBINE_MAXNUMF},
    {"and", COMBINE_AND},           {"or", COMBINE_OR},
    {"xor", COMBINE_XOR},           {"maximumf", COMBINE_MAXIMUMF},
    {"minimumf", COMBINE_MINIMUMF}, {0},
};

static bool verify_reduction(const Op *op)
{
    const Type *vector = op_operand(op, 0)->type;
    const Type *type = op_result(op, 0)->type;
    CombiningKind kind = (CombiningKind)op_int_attr(op, "kind");
    if (!verify_same_element(op, 0, "source operand"))
        return false;
    if (vector->shape.count > 1)
        return op_fail(op, "unsupported reduction rank: %zu", vector->shape.count);
    return (type == vector->element && combining_op(kind, type)) ||
           op_fail(op, "unsupported reduction type ''%s'' for kind '%s'", type_text(type),
                   enum_keyword(vector_kind_attr.enumeration, kind));
}

/* ---- The table ---- */

static bool fits_access(const Op *op, size_t operand, const Type *memref)
{
    return can_hold_lanes(memref, operand == 0 ? op_result_type(op) : op_operand(op, 0)->type);
}

static bool normalize_access(Rewriter *rw, Op *op)
{
    return memref_skip_casts_if(rw, op, fits_access);
}

const AttrDef vector_kind_attr = {
    .name = "vector.kind",
    .enumeration = &(const EnumDef){combining_kinds, .title = "::mlir::vector::CombiningKind"}};

static bool is_fixed_vector(const Type *type)
{
    return type->kind == TYPE_VECTOR && type->flags == 0;
}

static bool is_float_vector(const Type *type)
{
    return type->kind == TYPE_VECTOR && type->element->kind == TYPE_FLOAT;
}

static bool is_index_row(const Type *type)
{
    return type->kind == TYPE_VECTOR && type->element->kind == TYPE_INDEX && type->shape.count == 1;
}

static const TypeConstraint type_constraints[] = {
    {"fixed_vector", "fixed-length vector of any type values", .holds = is_fixed_vector,
     .kind = TYPE_VECTOR},
    {"float_vector", "vector of floating-point values", .holds = is_float_vector,
     .kind = TYPE_VECTOR},
    {"index_row", "vector of index values of ranks 1", .holds = is_index_row, .kind = TYPE_VECTOR},
    {0},
};

static const AttrConstraint attr_constraints[] = {
    {"combining_kind", "Kind of combining function for contractions and reductions",
     .def = &vector_kind_attr},
    {0},
};

#define OPS_FILE "dialect/vector/ops.def"
#include "ir/define_ops.h"

const Dialect vector_dialect = {
    .name = "vector",
    .dependencies = (const Dialect *const[]){&arith_dialect, &memref_dialect, NULL},
    .ops = ops,
    .attrs = (const AttrDef *const[]){&vector_kind_attr, NULL},
    .type_constraints = type_constraints,
    .attr_constraints = attr_constraints,
    .op_patterns = (const Pattern *const[]){vector_patterns, NULL},
    .materialize_constant = arith_materialize,
};
