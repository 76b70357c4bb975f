/* The table of the tensor dialect. */
#include "dialect/affine/affine.h"
#include "dialect/arith/arith.h"
#include "dialect/tensor/hooks.h"
#include "ir/interfaces/destination.h"
#include "ir/interfaces/result_sizes.h"

static bool is_static(const Type *type)
{
    return type->kind == TYPE_TENSOR && type_dynamic_dimension_count(type) == 0;
}

static bool has_dimensions(const Type *type)
{
    return type->kind == TYPE_UNRANKED_TENSOR ||
           (type->kind == TYPE_TENSOR && type->shape.count != 0);
}

static bool holds_numbers(const Type *type)
{
    return type_is_tensor(type) && type_is_number(type->element) &&
           type->element->kind != TYPE_INDEX;
}

static bool holds_indices(const Type *type)
{
    return type->kind == TYPE_TENSOR &&
           (type_is_signless(type->element) || type->element->kind == TYPE_INDEX);
}

static bool holds_shape(const Type *type)
{
    return holds_indices(type) && type->shape.count == 1;
}

static const TypeConstraint type_constraints[] = {
    {"static_tensor", "statically shaped tensor of any type values", .holds = is_static},
    {"dimensioned_tensor", "non-0-ranked or unranked tensor", .holds = has_dimensions,
     .kind = TYPE_UNRANKED_TENSOR},
    {"number_tensor",
     "tensor of signless integer or unsigned integer or signed integer or floating-point values",
     .holds = holds_numbers, .kind = TYPE_UNRANKED_TENSOR},
    {"index_tensor", "ranked tensor of signless integer or index values", .holds = holds_indices},
    {"shape_tensor", "1D tensor of signless integer or index values", .holds = holds_shape},
    {0},
};

#define CONVERSION \
    .format = "$source attr-dict : type($source) to type($dest)", .traits = PURE | CAST_LIKE
#define SLICE_INSERTION                                                                           \
    .operands = "source: ranked_tensor, dest: ranked_tensor, " SLICE_OPERANDS,                    \
    .attrs = SLICE_ATTRS, .parse = tensor_parse_insert_slice, .print = tensor_print_insert_slice, \
    .verify = tensor_verify_slice

#define OPS_FILE "dialect/tensor/ops.def"
#include "ir/define_ops.h"

const Dialect tensor_dialect = {
    .name = "tensor",
    .dependencies = (const Dialect *const[]){&affine_dialect, &arith_dialect, NULL},
    .ops = ops,
    .type_constraints = type_constraints,
    .op_patterns =
        (const Pattern *const[]){tensor_patterns, tensor_slice_patterns, tensor_pad_patterns, NULL},
    .dialect_patterns = tensor_dialect_patterns,
    .materialize_constant = arith_materialize,
};
