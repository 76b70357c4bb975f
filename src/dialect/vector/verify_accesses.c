/* Verifiers of the vector ops that read and write memory or tensors. */
#include "dialect/memref/memref.h"
#include "dialect/vector/hooks.h"

/* ---- Loads and stores ---- */

bool can_hold_lanes(const Type *memref, const Type *vector)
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

bool vector_verify_load(const Op *op)
{
    return verify_access(op, op_result(op, 0)->type, "result");
}

bool vector_verify_store(const Op *op)
{
    return verify_access(op, op_operand(op, 0)->type, "valueToStore");
}

/* What messages call the lanes that a masked or an indexed access moves. */
static const char *lanes_name(const Op *op)
{
    return op_is(op, VECTOR_SCATTER) || op->result_count == 0 ? "valueToStore" : "result";
}

static const Type *moved_type(const Op *op)
{
    return op_is(op, VECTOR_SCATTER) || op->result_count == 0 ? accessed_lanes(op)->type
                                                              : op_result_type(op);
}

static bool verify_base(const Op *op, Values subscripts)
{
    const Type *base = op_operand(op, 0)->type;
    if (moved_type(op)->element != base->element)
        return op_fail(op, "base and %s element type should match", lanes_name(op));
    return subscripts.count == base->shape.count ||
           op_fail(op, "requires %zu indices", base->shape.count);
}

static bool verify_pass_through(const Op *op)
{
    return moved_type(op) == accessed_lanes(op)->type ||
           op_fail(op, "expected pass_thru of same type as result type");
}

bool vector_verify_masked_access(const Op *op)
{
    IntList lanes = moved_type(op)->shape, mask = op_named_operand(op, "mask")->type->shape;
    bool is_packed = op_is(op, VECTOR_EXPANDLOAD) || op_is(op, VECTOR_COMPRESSSTORE);
    const char *what = is_packed ? "dim" : "shape";
    if (!verify_base(op, op_named_operands(op, "indices")))
        return false;
    if (!int_lists_equal(lanes, mask))
        return op_fail(op, "expected %s %s to match mask %s", lanes_name(op), what, what);
    return verify_pass_through(op);
}

bool vector_verify_indexed_access(const Op *op)
{
    const Type *base = op_operand(op, 0)->type;
    IntList lanes = moved_type(op)->shape;
    if (base->kind != TYPE_MEMREF && base->kind != TYPE_TENSOR)
        return op_fail(op, "requires base to be a memref or ranked tensor type");
    if (!verify_base(op, op_named_operands(op, "offsets")))
        return false;
    if (!int_lists_equal(lanes, op_named_operand(op, "indices")->type->shape))
        return op_fail(op, "expected %s dim to match indices dim", lanes_name(op));
    if (!int_lists_equal(lanes, op_named_operand(op, "mask")->type->shape))
        return op_fail(op, "expected %s dim to match mask dim", lanes_name(op));
    if (op_is(op, VECTOR_SCATTER) && op->result_count != 0 && op_result_type(op) != base)
        return op_fail(op, "expected the result to have the type of the base");
    return verify_pass_through(op);
}

/* ---- Transfers ---- */

/* It meant the opposite of `in_bounds`, so it must not pass for a discardable attribute. */
#define RETIRED_MASKED_ATTR "masked"

/* Of the last dimension; DYNAMIC if that overflows. */
static int64_t row_bits(const Type *type)
{
    size_t rank = vector_rank(type);
    return dynamic_product(type_scalar(type)->width, rank == 0 ? 1 : type->shape.items[rank - 1]);
}

static bool verify_transferred_elements(const Op *op, const Transfer *transfer)
{
    const Type *element = transfer->base->type->element;
    bool holds_vectors = element->kind == TYPE_VECTOR;
    if (row_bits(element) > 0 && row_bits(transfer->vector) % row_bits(element) != 0)
        return op_fail(op,
                       "requires the bitwidth of the minor 1-D vector to be an integral multiple "
                       "of the bitwidth of the %s",
                       holds_vectors ? "minor 1-D vector of the source" : "source element type");
    if (vector_rank(element) > vector_rank(transfer->vector))
        return op_fail(op, "requires source vector element and vector result ranks to match.");
    if (transfer_rank(transfer) != vector_rank(transfer->vector) - vector_rank(element))
        return op_fail(
            op, "requires a permutation_map with result dims of the same rank as the vector type");
    return !(holds_vectors && transfer->mask) ||
           op_fail(op, "does not support masks with vector element type");
}

static bool verify_transfer_shapes(const Op *op, const Transfer *transfer)
{
    AffineMap map = attr_map(transfer->map);
    size_t flags = op_attr(op, "in_bounds")->elements.count;
    if (map.symbol_count != 0)
        return op_fail(op, "requires permutation_map without symbols");
    if (map.dim_count != transfer->base->type->shape.count)
        return op_fail(
            op, "requires a permutation_map with input dims of the same rank as the source type");
    if (transfer->mask && transfer->mask->type != transfer_mask_type(transfer->vector, map))
        return op_fail(op, "inferred mask type ('%s') and mask operand type ('%s') don't match",
                       type_text(transfer_mask_type(transfer->vector, map)),
                       type_text(transfer->mask->type));
    return flags == map.results.count ||
           op_fail(op,
                   "expects the in_bounds attr of same rank as permutation_map results: %s vs "
                   "inBounds of size: %zu",
                   attr_text(transfer->map), flags);
}

static bool verify_padding(const Op *op, const Transfer *transfer)
{
    const Type *element = transfer->base->type->element, *padding = transfer->padding->type;
    if (element->kind == TYPE_VECTOR)
        return padding == element ||
               op_fail(op, "requires source element type and padding type to match.");
    if (!type_is_number(padding) && padding->kind != TYPE_DIALECT)
        return op_fail(op, "requires valid padding vector elemental type");
    return padding == element ||
           op_fail(op, "requires formal padding and source of the same elemental type");
}

static bool is_zero(const AffineExpr *expr)
{
    return expr->kind == AFFINE_CONSTANT && expr->value == 0;
}

static bool verify_permutation_map(const Op *op, AffineExprList results)
{
    for (size_t i = 0; i < results.count; i++) {
        if (results.items[i]->kind != AFFINE_DIM && !is_zero(results.items[i]))
            return op_fail(op, "requires a projected permutation_map (at most one dim or the zero "
                               "constant can appear in each result)");
        for (size_t j = 0; j < i; j++)
            if (results.items[j] == results.items[i] && !is_zero(results.items[i]))
                return op_fail(op, "requires a permutation_map that is a permutation (found one "
                                   "dim used more than once)");
    }
    return true;
}

static bool verify_written_result(const Op *op, const Type *base)
{
    bool fits = op->result_count == 0 ? !type_is_tensor(base) : op_result_type(op) == base;
    return fits || op_fail(op, "expected a result of the base's type if that is a tensor, and "
                               "otherwise none");
}

bool vector_verify_transfer(const Op *op)
{
    Transfer transfer = op_transfer(op);
    const Type *base = transfer.base->type;
    AffineExprList results = attr_map(transfer.map).results;
    if (transfer.indices.count != base->shape.count)
        return op_fail(op, "requires %zu indices", base->shape.count);
    for (size_t i = 0; transfer.value && i < results.count; i++)
        if (is_zero(results.items[i]))
            return op_fail(op, "should not have broadcast dimensions");
    if (op_find_attr(op, RETIRED_MASKED_ATTR))
        return op_fail(op, "masked attribute has been removed. Use in_bounds instead.");
    if (base->kind != TYPE_MEMREF && base->kind != TYPE_TENSOR)
        return op_fail(op, "requires source to be a memref or ranked tensor type");
    return verify_transferred_elements(op, &transfer) && verify_transfer_shapes(op, &transfer) &&
           (transfer.value || verify_padding(op, &transfer)) &&
           verify_permutation_map(op, results) &&
           (!transfer.value || verify_written_result(op, base));
}

/* ---- vector.type_cast ---- */

/* Whether its layout, however it is written, is the one of a dense memref. */
static bool is_dense(const Type *memref)
{
    Layout layout;
    if (!layout_of(memref, &layout) || layout.offset != 0)
        return false;
    int64_t stride = 1;
    for (size_t i = memref->shape.count; i-- > 0;) {
        if (layout.strides.items[i] != stride)
            return false;
        stride = dynamic_product(stride, memref->shape.items[i]);
    }
    return true;
}

/* The dimensions of a memref, followed by those of its elements. */
static size_t full_rank(const Type *memref)
{
    return memref->shape.count + vector_rank(memref->element);
}

static int64_t full_size(const Type *memref, size_t dimension)
{
    size_t rank = memref->shape.count;
    return dimension < rank ? memref->shape.items[dimension]
                            : memref->element->shape.items[dimension - rank];
}

bool vector_verify_type_cast(const Op *op)
{
    const Type *source = op_operand(op, 0)->type, *result = op_result_type(op);
    if (!is_dense(source))
        return op_fail(op, "expects operand to be a memref with identity layout");
    if (!has_identity_layout(result))
        return op_fail(op, "expects result to be a memref with identity layout");
    if (result->memory_space != source->memory_space)
        return op_fail(op, "expects result in same memory space");
    if (type_scalar(source->element) != type_scalar(result->element))
        return op_fail(op, "expects result and operand with same underlying scalar type: '%s'",
                       type_text(result));
    bool fits = full_rank(source) == full_rank(result);
    for (size_t i = 0; fits && i < full_rank(source); i++)
        fits = full_size(source, i) == full_size(result, i);
    return fits || op_fail(op, "expects concatenated result and operand shapes to be equal: '%s'",
                           type_text(result));
}
