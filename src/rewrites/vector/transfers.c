#include "rewrites/vector/transfers.h"

#include "dialect/arith/arith.h"
#include "dialect/scf/scf.h"
#include "ir/affine_maps.h"
#include "ir/fold.h"

/* The dimensions of the vector in base order. Those of the base's elements stay last. */
static Dims base_order(const Transfer *transfer)
{
    Dims order = transfer_mask_dimensions(attr_map(transfer->map));
    for (size_t i = transfer_rank(transfer); i < vector_rank(transfer->vector); i++)
        dims_push(&order, (int64_t)i);
    return order;
}

Transfer transfer_in_base_order(const Transfer *transfer)
{
    Context *context = transfer->map->context;
    Dims order = transfer_mask_dimensions(attr_map(transfer->map)), along = {0};
    Transfer sorted = *transfer;
    sorted.in_bounds = 0;
    for (size_t i = 0; i < order.count; i++) {
        dims_push(&along, transfer_base_dimension(transfer, (size_t)order.items[i]));
        sorted.in_bounds |= (uint64_t)has_bit(transfer->in_bounds, (size_t)order.items[i]) << i;
    }
    sorted.map = attr_affine_map(
        context, affine_map_of_dims(context, transfer->indices.count, LIST_OF(IntList, along)));
    order = base_order(transfer);
    sorted.vector = permuted_vector(transfer->vector, LIST_OF(IntList, order));
    return sorted;
}

Value *build_in_base_order(Rewriter *rw, const Transfer *transfer, Value *vector)
{
    Dims order = base_order(transfer);
    return folded(rw, build_transpose(rw, vector, LIST_OF(IntList, order)));
}

/* The broadcast dimensions go in front, and a transpose then sorts them all. */
Value *build_from_base_order(Rewriter *rw, const Transfer *transfer, Value *vector)
{
    Dims sorted = base_order(transfer), order = {0}, identity = {0};
    for (size_t i = 0; i < transfer_rank(transfer); i++)
        if (transfer_base_dimension(transfer, i) < 0)
            dims_push(&order, (int64_t)i);
    for (size_t i = 0; i < sorted.count; i++)
        dims_push(&order, sorted.items[i]);
    while (identity.count < order.count)
        dims_push(&identity, (int64_t)identity.count);
    const Type *type = permuted_vector(transfer->vector, LIST_OF(IntList, order));
    vector = folded(rw, build_broadcast(rw, type_with_scalar(type, vector->type->element), vector));
    Dims back = position_before_transpose(LIST_OF(IntList, order), &identity);
    return folded(rw, build_transpose(rw, vector, LIST_OF(IntList, back)));
}

bool unwrap_masked_transfer(Rewriter *rw, Op *op)
{
    Op *wrapper = masking_op(op);
    Transfer transfer = op_transfer(op);
    if (!wrapper || transfer.base->type->element->kind == TYPE_VECTOR)
        return false;
    rewriter_before(rw, wrapper);
    Value *mask = op_operand(wrapper, 0), *passthru = op_named_operand(wrapper, "passthru");
    transfer.mask = build_conjunction(rw, transfer.mask, mask);
    Op *unwrapped = build_transfer(rw, transfer);
    if (!passthru) {
        rewriter_replace_op(rw, wrapper, op_results(unwrapped));
        return true;
    }
    const Type *sorted = mask_type_of(transfer_in_base_order(&transfer).vector);
    mask = build_from_base_order(rw, &transfer, folded(rw, build_shape_cast(rw, sorted, mask)));
    return replace_with(rw, wrapper, build_select(rw, mask, op_result(unwrapped, 0), passthru));
}

bool reorder_transfer(Rewriter *rw, Op *op)
{
    Transfer transfer = op_transfer(op), sorted = transfer_in_base_order(&transfer);
    if (sorted.map == transfer.map || masking_op(op))
        return false;
    if (transfer.value) {
        sorted.value = build_in_base_order(rw, &transfer, transfer.value);
        rewriter_replace_op(rw, op, op_results(build_transfer(rw, sorted)));
        return true;
    }
    Value *read = op_result(build_transfer(rw, sorted), 0);
    return replace_with(rw, op, build_from_base_order(rw, &transfer, read));
}

/* ---- Bounds ---- */

Value *build_index_sum(Rewriter *rw, Value *index, Value *offset)
{
    return folded(rw, build_binary(rw, ARITH_ADDI, index, offset));
}

Value *build_conjunction(Rewriter *rw, Value *a, Value *b)
{
    return a && b ? folded(rw, build_binary(rw, ARITH_ANDI, a, b)) : a ? a : b;
}

Op *open_guard(Rewriter *rw, Value *condition, Value *otherwise)
{
    if (!condition)
        return NULL;
    Op *guard = build_if(rw, otherwise ? TYPES(otherwise->type) : NO_TYPES, condition, false);
    if (otherwise) {
        rewriter_in_body(rw, if_else(guard));
        build_yield(rw, VALUES(otherwise));
    }
    rewriter_in_body(rw, if_then(guard));
    return guard;
}

Value *close_guard(Rewriter *rw, Op *guard, Value *result)
{
    if (!guard)
        return result;
    if (guard->result_count != 0)
        build_yield(rw, VALUES(result));
    rewriter_after(rw, guard);
    return guard->result_count != 0 ? op_result(guard, 0) : NULL;
}
