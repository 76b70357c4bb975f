/* Brings the maps of transfers towards the minor identity. */
#include "ir/affine_maps.h"
#include "rewrites/vector/patterns/building.h"

static bool may_change_map(const Op *op, const Transfer *transfer)
{
    return !masking_op(op) && transfer_rank(transfer) != 0 &&
           transfer_rank(transfer) == vector_rank(transfer->vector);
}

/* Finds the place of each dimension of the vector among the last ones of the base. Those that are
 * broadcast fill the gaps. Fails if one lies further out. */
static bool find_places(const Transfer *transfer, Dims *places)
{
    size_t rank = transfer_rank(transfer);
    int64_t first = (int64_t)transfer->indices.count - (int64_t)rank, gap = 0;
    *places = dims_filled(rank, -1);
    for (size_t i = 0; i < rank; i++) {
        int64_t along = transfer_base_dimension(transfer, i);
        if (along >= 0 && along < first)
            return false;
        places->items[i] = along < 0 ? -1 : along - first;
    }
    for (size_t i = 0; i < rank; i++) {
        while (dims_find(places, gap) >= 0)
            gap++;
        if (places->items[i] < 0)
            places->items[i] = gap;
    }
    return true;
}

/* The mask is in the base's order already, so it stays. */
static bool transpose_separately(Rewriter *rw, Op *op)
{
    Transfer transfer = op_transfer(op);
    Dims places;
    if (!may_change_map(op, &transfer) || !find_places(&transfer, &places) ||
        is_identity_permutation(LIST_OF(IntList, places)))
        return false;
    Dims order = dims_of(inverse_permutation(rw->context, LIST_OF(IntList, places)));
    Transfer sorted = transfer_of_dimensions(&transfer, &order);
    sorted.value = build_reordered(rw, transfer.value, &order);
    if (sorted.value)
        return replace_with_transfer(rw, op, sorted);
    Value *read = op_result(build_transfer(rw, sorted), 0);
    return replace_with(rw, op, build_reordered(rw, read, &places));
}

static bool broadcast_separately(Rewriter *rw, Op *op)
{
    Transfer transfer = op_transfer(op);
    size_t leading = 0;
    while (leading < transfer_rank(&transfer) && transfer_base_dimension(&transfer, leading) < 0)
        leading++;
    if (leading == 0 || !may_change_map(op, &transfer))
        return false;
    Transfer rest = transfer_from_dimension(&transfer, leading);
    return transfer_is_in_place(&rest) &&
           replace_with_broadcast(rw, op, op_result(build_transfer(rw, rest), 0));
}

/* Gives the vector a unit dimension for each inner one of the base that the write skips. */
static bool write_skipped_dimensions(Rewriter *rw, Op *op)
{
    Transfer transfer = op_transfer(op);
    if (!may_change_map(op, &transfer) || transfer.indices.count > MAX_VECTOR_RANK)
        return false;
    Dims used = dims_of(affine_map_dims(rw->context, attr_map(transfer.map))), along = {0};
    Dims mask_order = {0};
    int64_t outermost = used.items[transfer_mask_dimensions(attr_map(transfer.map)).items[0]];
    size_t added = transfer.indices.count - (size_t)outermost - used.count;
    if (added == 0)
        return false;
    for (int64_t i = outermost, next_used = (int64_t)added; i < transfer.indices.count; i++) {
        bool is_used = dims_find(&used, i) >= 0;
        dims_push(&mask_order, is_used ? next_used++ : (int64_t)along.count);
        if (!is_used)
            dims_push(&along, i);
    }
    for (size_t i = 0; i < used.count; i++)
        dims_push(&along, used.items[i]);
    transfer.value = build_repeated(rw, transfer.value, dims_filled(added, 1));
    if (transfer.mask)
        transfer.mask = build_reordered(
            rw, build_repeated(rw, transfer.mask, dims_filled(added, 1)), &mask_order);
    transfer.map =
        attr_affine_map(rw->context, affine_map_of_dims(rw->context, transfer.indices.count,
                                                        LIST_OF(IntList, along)));
    transfer.in_bounds = (transfer.in_bounds << added) | low_bits(UINT64_MAX, (unsigned)added);
    return replace_with_transfer(rw, op, transfer);
}

const Pattern transfer_permutation_patterns[] = {
    {VECTOR_TRANSFER_READ, "transpose-separately", transpose_separately},
    {VECTOR_TRANSFER_WRITE, "transpose-separately", transpose_separately},
    {VECTOR_TRANSFER_READ, "broadcast-separately", broadcast_separately},
    {VECTOR_TRANSFER_WRITE, "write-skipped-dimensions", write_skipped_dimensions},
    {0},
};
