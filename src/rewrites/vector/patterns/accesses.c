/* Lowers transfers to loops over smaller ones, and those that need no more to loads and stores. */
#include "dialect/memref/memref.h"
#include "rewrites/vector/patterns/building.h"
#include "rewrites/vector/to_scf.h"

/* What a transfer moves before it broadcasts. */
static const Type *accessed_type(const Transfer *transfer)
{
    Dims shape = shape_without(transfer->vector, 0);
    for (size_t i = 0; i < transfer_rank(transfer); i++)
        if (transfer_base_dimension(transfer, i) < 0) {
            shape.items[i] = 1;
            shape.scalable &= ~((uint64_t)1 << i);
        }
    return vector_of(&shape, transfer->vector->element);
}

static bool is_plain_access(const Op *op, const Transfer *transfer)
{
    const Type *base = transfer->base->type, *type = accessed_type(transfer);
    return !masking_op(op) && base->kind == TYPE_MEMREF && memref_has_unit_stride(base) &&
           transfer_is_in_place(transfer) && transfer_is_in_bounds(transfer) &&
           (base->element == type || base->element == type->element) &&
           (!transfer->mask || (vector_rank(type) == 1 && base->element != type));
}

static bool read_by_load(Rewriter *rw, Op *op, const VectorOptions *options)
{
    Transfer read = op_transfer(op);
    if ((int64_t)vector_rank(read.vector) > options->max_rank || !is_plain_access(op, &read))
        return false;
    const Type *type = accessed_type(&read);
    Value *lanes =
        read.mask
            ? op_result(build_masked_access(rw, VECTOR_MASKEDLOAD, read.base, read.indices,
                                            read.mask, build_broadcast(rw, type, read.padding)),
                        0)
            : build_vector_load(rw, type, read.base, read.indices);
    return replace_with(rw, op, folded(rw, build_broadcast(rw, read.vector, lanes)));
}

static bool write_by_store(Rewriter *rw, Op *op, const VectorOptions *options)
{
    Transfer write = op_transfer(op);
    if ((int64_t)vector_rank(write.vector) > options->max_rank || !is_plain_access(op, &write))
        return false;
    if (write.mask)
        build_masked_access(rw, VECTOR_MASKEDSTORE, write.base, write.indices, write.mask,
                            write.value);
    else
        build_vector_store(rw, write.value, write.base, write.indices);
    rewriter_erase_op(rw, op);
    return true;
}

const VectorRule transfer_access_rules[] = {
    {VECTOR_TRANSFER_READ, "read-by-load", read_by_load},
    {VECTOR_TRANSFER_WRITE, "write-by-store", write_by_store},
    {0},
};

static bool loop_over_transfer(Rewriter *rw, Op *op, const VectorOptions *options)
{
    TransferLoopOptions loops = {options->max_rank, options->full_unroll, .keeps_order = true};
    return transfer_to_scf(rw, op, &loops);
}

static bool loop_over_print(Rewriter *rw, Op *op, const VectorOptions *options)
{
    (void)options;
    return print_to_scf(rw, op);
}

const VectorRule transfer_loop_rules[] = {
    {VECTOR_TRANSFER_READ, "transfer-to-scf", loop_over_transfer},
    {VECTOR_TRANSFER_WRITE, "transfer-to-scf", loop_over_transfer},
    {VECTOR_PRINT, "print-to-scf", loop_over_print},
    {0},
};
