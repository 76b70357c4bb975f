/* The table of the vector dialect, with its attributes and constraints. */
#include "dialect/arith/arith.h"
#include "dialect/arith/signatures.h"
#include "dialect/memref/memref.h"
#include "dialect/ub/ub.h"
#include "dialect/vector/hooks.h"
#include "ir/interfaces/destination.h"

/* ---- Attributes ---- */

static const EnumCase combining_kinds[] = {
    {"add", COMBINE_ADD},           {"mul", COMBINE_MUL},
    {"minui", COMBINE_MINUI},       {"minsi", COMBINE_MINSI},
    {"minnumf", COMBINE_MINNUMF},   {"maxui", COMBINE_MAXUI},
    {"maxsi", COMBINE_MAXSI},       {"maxnumf", COMBINE_MAXNUMF},
    {"and", COMBINE_AND},           {"or", COMBINE_OR},
    {"xor", COMBINE_XOR},           {"maximumf", COMBINE_MAXIMUMF},
    {"minimumf", COMBINE_MINIMUMF}, {0},
};

static const EnumCase iterator_types[] = {
    {"parallel", VECTOR_ITERATOR_PARALLEL}, {"reduction", VECTOR_ITERATOR_REDUCTION}, {0}};

static const EnumCase punctuations[] = {
    {"no_punctuation", PUNCTUATION_NONE}, {"newline", PUNCTUATION_NEWLINE},
    {"comma", PUNCTUATION_COMMA},         {"open", PUNCTUATION_OPEN},
    {"close", PUNCTUATION_CLOSE},         {0},
};

const AttrDef vector_kind_attr = {
    .name = "vector.kind",
    .enumeration = &(const EnumDef){combining_kinds, .title = "::mlir::vector::CombiningKind"}};
const AttrDef vector_iterator_attr = {
    .name = "vector.iterator_type",
    .enumeration = &(const EnumDef){iterator_types, .title = "::mlir::vector::IteratorType"}};
const AttrDef vector_punctuation_attr = {
    .name = "vector.punctuation",
    .enumeration = &(const EnumDef){punctuations, .title = "::mlir::vector::PrintPunctuation"}};

static bool has_iterator_types(const Attr *array)
{
    for (size_t i = 0; i < array->elements.count; i++)
        if (array->elements.items[i]->def != &vector_iterator_attr)
            return false;
    return true;
}

static const AttrConstraint attr_constraints[] = {
    {"combining_kind", "Kind of combining function for contractions and reductions",
     .def = &vector_kind_attr},
    {"punctuation", "Punctuation for separating vectors or vector elements",
     .def = &vector_punctuation_attr},
    {"iterator_types", "Iterator type should be an enum.", SYNTAX_ARRAY,
     .holds = has_iterator_types},
    {"text", "An Attribute containing a string", .syntax = SYNTAX_STRING},
    {0},
};

/* ---- Types ---- */

#define DEFINE_VECTOR_TEST(name, condition)              \
    static bool name(const Type *type)                   \
    {                                                    \
        return type->kind == TYPE_VECTOR && (condition); \
    }

DEFINE_VECTOR_TEST(is_ranked_vector, type->shape.count != 0)
DEFINE_VECTOR_TEST(is_fixed_vector, type->flags == 0)
DEFINE_VECTOR_TEST(is_float_vector, type->element->kind == TYPE_FLOAT)
DEFINE_VECTOR_TEST(is_integer_vector,
                   is_ranked_vector(type) && type_is_integer_or_index(type->element))
DEFINE_VECTOR_TEST(is_any_mask, type_is_bool(type->element))
DEFINE_VECTOR_TEST(is_mask, is_ranked_vector(type) && is_any_mask(type))
DEFINE_VECTOR_TEST(is_fixed_mask, is_mask(type) && is_fixed_vector(type))
DEFINE_VECTOR_TEST(is_row, type->shape.count == 1)
DEFINE_VECTOR_TEST(is_scalable_row, is_row(type) && !is_fixed_vector(type))
DEFINE_VECTOR_TEST(is_index_row, is_row(type) && type->element->kind == TYPE_INDEX)

static bool is_tensor_or_memref(const Type *type)
{
    return type_is_tensor(type) || type_is_memref(type);
}

static bool is_static_memref(const Type *type)
{
    return type->kind == TYPE_MEMREF && count_dynamic(type->shape) == 0;
}

static bool is_printable(const Type *type)
{
    return type->kind == TYPE_VECTOR || type_is_number(type);
}

#define VECTOR_CONSTRAINT(name, description) \
    {#name, description, .holds = is_##name, .kind = TYPE_VECTOR}

static const TypeConstraint type_constraints[] = {
    VECTOR_CONSTRAINT(ranked_vector, "vector of any type values"),
    VECTOR_CONSTRAINT(fixed_vector, "fixed-length vector of any type values"),
    VECTOR_CONSTRAINT(float_vector, "vector of floating-point values"),
    VECTOR_CONSTRAINT(integer_vector, "vector of integer or index values"),
    VECTOR_CONSTRAINT(any_mask, "vector of 1-bit signless integer values"),
    VECTOR_CONSTRAINT(mask, "vector of 1-bit signless integer values"),
    VECTOR_CONSTRAINT(fixed_mask, "fixed-length vector of 1-bit signless integer values"),
    VECTOR_CONSTRAINT(row, " of ranks 1"),
    VECTOR_CONSTRAINT(scalable_row, " of ranks 1"),
    VECTOR_CONSTRAINT(index_row, "vector of index values of ranks 1"),
    {"shaped", "shaped of any type values", .holds = type_is_shaped},
    {"tensor_or_memref", "Tensor or MemRef of any type values", .holds = is_tensor_or_memref},
    {"static_memref", "statically shaped memref of any type values", .holds = is_static_memref,
     .kind = TYPE_MEMREF},
    {"printable", "", .holds = is_printable},
    {0},
};

/* ---- The table ---- */

static void name_after_part(const Op *op, size_t index, Text *name)
{
    text_append(name, op->info->schema->parts[PART_RESULT].items[index].name);
}

static bool verify_print(const Op *op)
{
    return !op_has_attr(op, "stringLiteral") ||
           (op->operand_count == 0 && op_int_attr(op, "punctuation") == PUNCTUATION_NEWLINE) ||
           op_fail(op, "failed to verify that `source` or `punctuation` are not set when printing "
                       "strings");
}

static bool fits_access(const Op *op, size_t operand, const Type *memref)
{
    return can_hold_lanes(memref, operand == 0 ? op_result_type(op) : op_operand(op, 0)->type);
}

static bool vector_normalize_access(Rewriter *rw, Op *op)
{
    return memref_skip_casts_if(rw, op, fits_access);
}

#define KIND_ATTR "kind: combining_kind = #vector.kind<add>"

#define MASKED_READ(mask)                                                                         \
    .operands = "base: read memref, indices: index..., mask: " mask ", pass_thru: ranked_vector", \
    .results = "result: ranked_vector", .attrs = "alignment: alignment?",                         \
    .format = "$base[$indices], $mask, $pass_thru attr-dict : type($base), type($mask), "         \
              "type($pass_thru) into type($result)",                                              \
    .verify = vector_verify_masked_access

#define MASKED_WRITE(mask)                                                                      \
    .operands =                                                                                 \
        "base: written memref, indices: index..., mask: " mask ", valueToStore: ranked_vector", \
    .attrs = "alignment: alignment?",                                                           \
    .format = "$base[$indices], $mask, $valueToStore attr-dict : type($base), type($mask), "    \
              "type($valueToStore)",                                                            \
    .verify = vector_verify_masked_access

#define TRANSFER                                                                                \
    .attrs = "in_bounds: bool_list, permutation_map: affine_map", .traits = TENSORS_OR_BUFFERS, \
    .parse = vector_parse_transfer, .print = vector_print_transfer,                             \
    .verify = vector_verify_transfer, .normalize = vector_normalize_transfer,                   \
    .is_speculatable = vector_transfer_is_speculatable

#define VECTOR_CAST                                            \
    .operands = "source: vector", .results = "result: vector", \
    .format = "$source attr-dict : type($source) to type($result)", .traits = PURE

#define OPS_FILE "dialect/vector/ops.def"
#include "ir/define_ops.h"

const Dialect vector_dialect = {
    .name = "vector",
    .dependencies = (const Dialect *const[]){&arith_dialect, &ub_dialect, NULL},
    .ops = ops,
    .attrs = (const AttrDef *const[]){&vector_kind_attr, &vector_iterator_attr,
                                      &vector_punctuation_attr, NULL},
    .type_constraints = type_constraints,
    .attr_constraints = attr_constraints,
    .op_patterns =
        (const Pattern *const[]){vector_extract_patterns, vector_element_patterns,
                                 vector_shape_patterns, vector_mask_patterns, vector_slice_patterns,
                                 vector_arithmetic_patterns, vector_transfer_patterns, NULL},
    .materialize_constant = arith_materialize,
};
