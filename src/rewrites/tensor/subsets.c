/* Folding slices into the ops next to them, so that no copy of the slice is ever made. */
#include "dialect/affine/slices.h"
#include "dialect/tensor/tensor.h"
#include "dialect/vector/vector.h"
#include "ir/affine_maps.h"
#include "ir/dominance.h"
#include "ir/fold.h"
#include "rewrites/tensor/tensor_rewrites.h"

static bool has_unit_strides(const Op *slice_op)
{
    return mixed_list_is_all(op_slice(slice_op).strides, 1);
}

/* ---- Vector transfers ---- */

/* A lane that is out of the slice's bounds might be within the whole's. */
static bool can_address_whole(const Op *op, const Op *slice_op)
{
    Transfer transfer = op_transfer(op);
    return transfer_is_in_bounds(&transfer) && !transfer.mask && has_unit_strides(slice_op);
}

/* The op's transfer, on the tensor that the slice lies in. `indices` comes to hold its indices. */
static Transfer transfer_on_whole(Rewriter *rw, const Op *op, const Op *slice_op, ValueVec *indices)
{
    Transfer transfer = op_transfer(op);
    const bool *dropped = slice_dropped_dimensions(slice_op);
    build_source_indices(rw, op_slice(slice_op), dropped, transfer.indices, indices);
    IntVec kept = {0};
    for (size_t i = 0; i < indices->count; i++)
        if (!dropped[i])
            vec_push(&kept, (int64_t)i);
    AffineMap to_part = affine_map_of_dims(rw->context, indices->count, LIST_OF(IntList, kept));

    transfer.base = slice_whole(slice_op);
    transfer.indices = VALUES_IN(*indices);
    transfer.map = attr_affine_map(
        rw->context, affine_map_compose(rw->context, attr_map(transfer.map), to_part));
    vec_free(&kept);
    return transfer;
}

static bool read_from_whole(Rewriter *rw, Op *read)
{
    const Op *extraction = value_op_if(op_transfer(read).base, TENSOR_EXTRACT_SLICE);
    if (!extraction || !can_address_whole(read, extraction))
        return false;
    ValueVec indices = {0};
    /* A mask has room for the read alone, so the indices are computed before it. */
    rewriter_before(rw, masking_op(read) ? masking_op(read) : read);
    Transfer transfer = transfer_on_whole(rw, read, extraction, &indices);
    rewriter_before(rw, read);
    replace_with(rw, read, op_result(build_transfer(rw, transfer), 0));
    vec_free(&indices);
    return true;
}

/* For a write that is in bounds, it is enough to count. */
static bool writes_every_element(const Op *write)
{
    Transfer transfer = op_transfer(write);
    const Type *tensor = transfer.base->type;
    int64_t count = type_element_count(tensor);
    return count != DYNAMIC && transfer.vector->flags == 0 &&
           tensor->element == transfer.vector->element &&
           count == type_element_count(transfer.vector);
}

static bool write_to_whole(Rewriter *rw, Op *insertion)
{
    const Op *write = value_op_if(slice_part(insertion), VECTOR_TRANSFER_WRITE);
    if (!write || !can_address_whole(write, insertion) || !writes_every_element(write))
        return false;
    ValueVec indices = {0};
    Op *direct = build_transfer(rw, transfer_on_whole(rw, write, insertion, &indices));
    vec_free(&indices);
    return replace_with(rw, insertion, op_result(direct, 0));
}

const Pattern slice_into_transfer_patterns[] = {
    {VECTOR_TRANSFER_READ, "read-from-whole", read_from_whole},
    {TENSOR_INSERT_SLICE, "write-to-whole", write_to_whole},
    {0},
};

/* ---- Insertions ---- */

static bool merge_insertions(Rewriter *rw, Op *op)
{
    const Op *inner = value_producer(slice_part(op), TENSOR_INSERT_SLICE);
    if (!inner || !has_unit_strides(op) || !has_unit_strides(inner) ||
        !mixed_lists_equal(slice_part_sizes(op), op_slice(inner).sizes))
        return false;
    rewriter_before_insertion(rw, op);
    Slice slice =
        build_nested_slice(rw, op_slice(op), slice_dropped_dimensions(op), op_slice(inner));
    /* An offset that has become a constant may show the slice to be out of bounds. */
    if (!slice_may_fit(slice, slice_whole(op)->type->shape))
        slice.offsets = op_slice(op).offsets;
    op_set_slice(rw, op, slice);
    rewriter_set_operand(rw, op, 0, slice_part(inner));
    return true;
}

const Pattern nested_insertion_patterns[] = {
    {TENSOR_INSERT_SLICE, "merge-insertions", merge_insertions},
    {TENSOR_PARALLEL_INSERT_SLICE, "merge-insertions", merge_insertions},
    {0},
};
