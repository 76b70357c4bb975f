/* Makes ops work on vectors without dimensions of size 1, wherever those stand. Shape casts connect
 * them with the rest, and a transfer gets a view of its memref that lacks them too. */
#include "dialect/affine/affine.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/scf.h"
#include "dialect/tensor/tensor.h"
#include "rewrites/vector/patterns/building.h"

static uint64_t unit_dimensions(const Type *type)
{
    uint64_t units = 0;
    for (size_t i = 0; i < vector_rank(type); i++)
        units |= (uint64_t)dimension_is_unit(type, i) << i;
    return units;
}

/* The type without its dimensions of size 1. If all have that size, one stays. */
static const Type *squeezed(const Type *vector)
{
    Dims shape = shape_without(vector, unit_dimensions(vector));
    return shape.count == 0 ? row_type(vector) : vector_of(&shape, vector->element);
}

static bool can_squeeze(const Type *type)
{
    return vector_rank(type) > 1 && unit_dimensions(type) != 0;
}

static bool squeeze_lanewise(Rewriter *rw, Op *op)
{
    if (!is_lanewise(op) || !can_squeeze(source_type(op)))
        return false;
    const Type *type = squeezed(source_type(op));
    ValueVec operands = {0};
    for (size_t i = 0; i < op->operand_count; i++)
        vec_push(&operands, build_reshaped(rw, op_operand(op, i), type));
    Value *result = build_lanewise(rw, op, VALUES_IN(operands), type);
    vec_free(&operands);
    return replace_with(rw, op, build_shape_cast(rw, op_result_type(op), result));
}

static bool squeeze_transpose(Rewriter *rw, Op *op)
{
    const Type *source = source_type(op);
    if (!can_squeeze(source))
        return false;
    Dims order = dims_of(op_ints_attr(op, "permutation"));
    for (size_t i = order.count; i-- > 0 && order.count > 1;)
        if (dimension_is_unit(source, i))
            order = positions_without(&order, (int64_t)i);
    Value *result =
        build_reordered(rw, build_reshaped(rw, op_operand(op, 0), squeezed(source)), &order);
    return replace_with(rw, op, build_shape_cast(rw, op_result_type(op), result));
}

/* Changes the type of a value, and casts it back for its users at the insertion point. */
static void squeeze_in_place(Rewriter *rw, Value *value)
{
    Value *restored = build_poison(rw, value->type);
    rewriter_replace_uses(rw, value, restored);
    rewriter_set_type(rw, value, squeezed(value->type));
    replace_with(rw, value_op(restored), build_shape_cast(rw, restored->type, value));
}

static bool squeeze_carried_vector(Rewriter *rw, Op *loop)
{
    size_t index = 0;
    while (index < loop->result_count && !can_squeeze(op_result(loop, index)->type))
        index++;
    if (index == loop->result_count)
        return false;
    const Type *type = squeezed(op_result(loop, index)->type);
    rewriter_set_operand(rw, loop, FOR_CONTROL_OPERANDS + index,
                         build_shape_cast(rw, type, values_at(for_inits(loop), index)));
    rewriter_at_start(rw, for_body(loop));
    squeeze_in_place(rw, values_at(for_iter_args(loop), index));
    rewriter_before(rw, for_yield(loop));
    rewriter_set_operand(rw, for_yield(loop), index,
                         build_shape_cast(rw, type, values_at(for_yielded(loop), index)));
    rewriter_after(rw, loop);
    squeeze_in_place(rw, op_result(loop, index));
    return true;
}

const Pattern unit_dimension_patterns[] = {
    {VECTOR_TRANSPOSE, "squeeze-transpose", squeeze_transpose},
    {SCF_FOR, "squeeze-carried-vector", squeeze_carried_vector},
    {NULL, "squeeze-lanewise", squeeze_lanewise},
    {0},
};

/* ---- Transfers ---- */

static bool may_view_base(const Transfer *transfer)
{
    const Type *base = transfer->base->type;
    return base->kind == TYPE_MEMREF && base->element == transfer->vector->element &&
           base->shape.count <= MAX_VECTOR_RANK && memref_is_strided(base) &&
           transfer_is_minor_identity(transfer);
}

/* Replaces a transfer, and the vector.mask around it, by one whose vector has fewer dimensions. */
static bool replace_with_squeezed(Rewriter *rw, Op *op, Transfer transfer)
{
    Op *root = masking_op(op) ? masking_op(op) : op;
    transfer.map = NULL;
    transfer.value = build_reshaped(rw, transfer.value, transfer.vector);
    Value *mask = build_reshaped(rw, enclosing_mask(op), transfer.vector);
    Op *access = build_transfer(rw, transfer);
    if (mask)
        access = wrap_in_mask(rw, access, mask, NULL);
    if (!transfer.value)
        return replace_with(rw, root, build_reshaped(rw, op_result(access, 0), op_result_type(op)));
    rewriter_erase_op(rw, root);
    return true;
}

static bool drop_inner_units(Rewriter *rw, Op *op)
{
    Transfer transfer = op_transfer(op);
    const Type *base = transfer.base->type;
    Layout layout;
    size_t rank = vector_rank(transfer.vector), base_rank = base->shape.count;
    if (rank <= 1 || transfer.mask || masking_op(op) || !may_view_base(&transfer) ||
        !layout_of(base, &layout))
        return false;
    for (; rank != 0 && dimension_is_unit(transfer.vector, rank - 1) &&
           base->shape.items[base_rank - 1] == 1 && layout.strides.items[base_rank - 1] == 1;
         rank--, base_rank--)
        if (!has_bit(transfer.in_bounds, rank - 1))
            return false;
    if (base_rank == base->shape.count)
        return false;
    Slice whole = build_whole_slice(rw, transfer.base);
    const Type *view =
        subview_type_with_shape(base, whole, (IntList){base->shape.items, base_rank});
    transfer.base = build_slice(rw, MEMREF_SUBVIEW, view, transfer.base, whole);
    transfer.indices = values_slice(transfer.indices, 0, base_rank);
    Dims shape = shape_without(transfer.vector, UINT64_MAX << rank);
    transfer.vector = vector_of(&shape, base->element);
    return replace_with_squeezed(rw, op, transfer);
}

const Pattern inner_unit_transfer_patterns[] = {
    {VECTOR_TRANSFER_READ, "drop-inner-units", drop_inner_units},
    {VECTOR_TRANSFER_WRITE, "drop-inner-units", drop_inner_units},
    {0},
};

/* Whether the transfer starts at the origin, and its memref has size 1 in just those dimensions in
 * which it moves one element. */
static bool shares_units_with_base(const Transfer *transfer)
{
    IntList shape = transfer->base->type->shape;
    size_t outer = shape.count - vector_rank(transfer->vector);
    for (size_t i = 0; i < shape.count; i++)
        if (!value_is_int(values_at(transfer->indices, i), 0) ||
            (shape.items[i] == 1) != (i < outer || dimension_is_unit(transfer->vector, i - outer)))
            return false;
    return int_list_holds(shape, 1);
}

/* Builds the mask without its dimensions of size 1, if it is made by an op that sets those. */
static Value *build_squeezed_mask(Rewriter *rw, const Value *mask)
{
    const Op *creation = value_op_if(mask, VECTOR_CREATE_MASK);
    if (!creation)
        return NULL;
    Value *bounds[MAX_VECTOR_RANK];
    size_t count = 0;
    for (size_t i = 0; i < creation->operand_count; i++) {
        if (!dimension_is_unit(mask->type, i))
            bounds[count++] = op_operand(creation, i);
        else if (!value_is_int(op_operand(creation, i), 1))
            return NULL;
    }
    return count == 0 ? NULL
                      : build_value(rw, VECTOR_CREATE_MASK, squeezed(mask->type),
                                    values_of(bounds, count));
}

static const AffineExpr *constant_or_symbol(Context *context, int64_t number, AffineMap *map)
{
    return number == DYNAMIC ? affine_symbol(context, map->symbol_count++)
                             : affine_constant(context, number);
}

/* MLIR writes the layout of this view as a map, if it needs one. */
static const Type *with_layout_as_map(const Type *view)
{
    Context *context = view->context;
    Layout layout;
    if (has_identity_layout(view) || !layout_of(view, &layout))
        return view;
    if (!canonical_layout_type(view)->layout)
        return canonical_layout_type(view);
    if (view->shape.count == 0)
        return view;
    AffineMap map = {.dim_count = (uint32_t)view->shape.count};
    const AffineExpr *sum = constant_or_symbol(context, layout.offset, &map);
    for (size_t i = 0; i < map.dim_count; i++) {
        const AffineExpr *stride = constant_or_symbol(context, layout.strides.items[i], &map);
        sum = affine_binary(AFFINE_ADD, sum,
                            affine_binary(AFFINE_MUL, affine_dim(context, i), stride));
    }
    sum = affine_simplify(sum, map.dim_count, map.symbol_count);
    map.results = (AffineExprList){&sum, 1};
    return type_memref(view->shape, view->element, attr_affine_map(context, map),
                       view->memory_space);
}

static bool drop_all_units(Rewriter *rw, Op *op)
{
    Transfer transfer = op_transfer(op);
    const Type *base = transfer.base->type;
    if (!may_view_base(&transfer) || !transfer_is_in_bounds(&transfer) ||
        !shares_units_with_base(&transfer))
        return false;
    Dims shape = shape_without(transfer.vector, unit_dimensions(transfer.vector)), sizes = {0};
    const Op *wrapper = masking_op(op);
    if (wrapper && (shape.count == 0 || op_named_operand(wrapper, "passthru")))
        return false;
    rewriter_before_maskable(rw, op);
    if (transfer.mask) {
        transfer.mask =
            vector_rank(transfer.vector) ? build_squeezed_mask(rw, transfer.mask) : NULL;
        if (!transfer.mask)
            return false;
    }
    for (size_t i = 0; i < base->shape.count; i++)
        if (base->shape.items[i] != 1)
            dims_push(&sizes, base->shape.items[i]);
    Slice whole = build_whole_slice(rw, transfer.base);
    const Type *view = subview_type_with_shape(base, whole, LIST_OF(IntList, sizes));
    transfer.base = build_slice(rw, MEMREF_SUBVIEW, with_layout_as_map(view), transfer.base, whole);
    transfer.indices = values_slice(transfer.indices, 0, sizes.count);
    transfer.vector = vector_of(&shape, base->element);
    return replace_with_squeezed(rw, op, transfer);
}

const Pattern rank_reducing_transfer_patterns[] = {
    {VECTOR_TRANSFER_READ, "drop-all-units", drop_all_units},
    {VECTOR_TRANSFER_WRITE, "drop-all-units", drop_all_units},
    {0},
};
