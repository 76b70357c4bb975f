/* The table of the memref dialect. */
#include "dialect/arith/arith.h"
#include "dialect/memref/hooks.h"
#include "dialect/ub/ub.h"
#include "ir/interfaces/buffer.h"
#include "ir/interfaces/region_flow.h"
#include "ir/interfaces/result_sizes.h"

/* ---- Constraints ---- */

static bool has_rank(const Type *type, size_t rank)
{
    return type->kind == TYPE_MEMREF && type->shape.count == rank;
}

static bool is_flat(const Type *type)
{
    return has_rank(type, 1);
}

static bool is_scalar(const Type *type)
{
    return has_rank(type, 0) && memref_is_strided(type);
}

static bool is_static(const Type *type)
{
    return type->kind == TYPE_MEMREF && type_dynamic_dimension_count(type) == 0;
}

static bool has_dimensions(const Type *type)
{
    return type->kind == TYPE_UNRANKED_MEMREF ||
           (type->kind == TYPE_MEMREF && type->shape.count != 0);
}

static bool is_number(const Type *type)
{
    return type_is_signless(type) || type->kind == TYPE_FLOAT;
}

static bool holds_numbers(const Type *type)
{
    return type->kind == TYPE_MEMREF && is_number(type->element);
}

static bool holds_bytes(const Type *type)
{
    return is_flat(type) && type->element == type_integer(type->context, 8);
}

static bool holds_shape(const Type *type)
{
    return is_flat(type) && (type_is_signless(type->element) || type->element->kind == TYPE_INDEX);
}

static const TypeConstraint type_constraints[] = {
    {"flat_memref", "1D memref of any type values", .holds = is_flat, .kind = TYPE_MEMREF},
    {"strided_memref", "strided memref of any type values", .holds = memref_is_strided,
     .kind = TYPE_MEMREF},
    {"scalar_memref", "strided memref of any type values of rank 0", .holds = is_scalar},
    {"static_memref", "statically shaped memref of any type values", .holds = is_static,
     .kind = TYPE_MEMREF},
    {"dimensioned_memref",
     "unranked.memref of any type values or non-0-ranked.memref of any type values",
     .holds = has_dimensions},
    {"number", "signless integer or floating-point", .holds = is_number},
    {"number_memref", "memref of signless integer or floating-point values", .holds = holds_numbers,
     .kind = TYPE_MEMREF},
    {"byte_memref", "1D memref of 8-bit signless integer values", .holds = holds_bytes,
     .kind = TYPE_MEMREF},
    {"shape_memref", "1D memref of signless integer or index values", .holds = holds_shape},
    {0},
};

static bool is_positive(const Attr *attr)
{
    return attr_int(attr) > 0;
}

static bool is_memref_type(const Attr *attr)
{
    return attr->type->kind == TYPE_MEMREF;
}

const EnumDef atomic_kinds = {
    .cases =
        (const EnumCase[]){
            {"addf", ATOMIC_ADDF},
            {"addi", ATOMIC_ADDI},
            {"andi", ATOMIC_ANDI},
            {"assign", ATOMIC_ASSIGN},
            {"maximumf", ATOMIC_MAXIMUMF},
            {"maxnumf", ATOMIC_MAXNUMF},
            {"maxs", ATOMIC_MAXS},
            {"maxu", ATOMIC_MAXU},
            {"minimumf", ATOMIC_MINIMUMF},
            {"minnumf", ATOMIC_MINNUMF},
            {"mins", ATOMIC_MINS},
            {"minu", ATOMIC_MINU},
            {"mulf", ATOMIC_MULF},
            {"muli", ATOMIC_MULI},
            {"ori", ATOMIC_ORI},
            {"xori", ATOMIC_XORI},
            {0},
        },
};

static const AttrConstraint attr_constraints[] = {
    {"positive_i32", "32-bit signless integer attribute whose value is positive", .type = type_i32,
     .holds = is_positive},
    {"memref_type", "memref type attribute", SYNTAX_TYPE, .holds = is_memref_type},
    {"atomic_kind",
     "allowed 64-bit signless integer cases: 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15",
     .type = type_i64, .enumeration = &atomic_kinds},
    {0},
};

/* ---- Small hooks ---- */

static void name_metadata(const Op *op, size_t index, Text *name)
{
    size_t rank = op_operand(op, 0)->type->shape.count;
    if (index < 2)
        text_append(name, index == 0 ? "base_buffer" : "offset");
    else if (index == 2 || index == 2 + rank)
        text_append(name, index == 2 ? "sizes" : "strides");
}

/* ---- The table ---- */

#define ALLOCATION                                                              \
    .operands = "dynamicSizes: index..., symbolOperands: index...",             \
    .results = "memref: allocated memref", .attrs = "alignment: alignment?",    \
    .format = "($dynamicSizes)(?[$symbolOperands]?) attr-dict : type($memref)", \
    IMPLEMENTS(BUFFER_RESULT(.dynamic_sizes = memref_dynamic_sizes,             \
                             .alignment = memref_stated_alignment))
#define MEMREF_CONVERSION                                                                     \
    .operands = "source: any_memref", .results = "dest: any_memref",                          \
    .format = "$source attr-dict : type($source) to type($dest)", .traits = PURE | CAST_LIKE, \
    IMPLEMENTS(VIEW(.guarantees = VIEW_IS_IDENTITY))
#define SAME_MEMORY (VIEW_STAYS_INSIDE | VIEW_KEEPS_POINTER)

#define OPS_FILE "dialect/memref/ops.def"
#include "ir/define_ops.h"

const Dialect memref_dialect = {
    .name = "memref",
    .dependencies = (const Dialect *const[]){&arith_dialect, &ub_dialect, NULL},
    .ops = ops,
    .type_constraints = type_constraints,
    .attr_constraints = attr_constraints,
    .op_patterns = (const Pattern *const[]){memref_patterns, NULL},
    .materialize_constant = arith_materialize,
};
