/* Folds and canonicalization of transfers. On tensors, they forward what was written to what is
 * read, and drop the writes that change nothing. */
#include "dialect/memref/memref.h"
#include "dialect/tensor/tensor.h"
#include "dialect/vector/folding.h"
#include "ir/affine_maps.h"

enum {
    MAX_WRITES_PASSED = 128, /* For one op, so that a long chain takes linear time. */
};

/* ---- Where a transfer lies ---- */

/* How many elements it covers along a dimension of its base; DYNAMIC if that is scalable. */
static int64_t extent_along(const Transfer *transfer, size_t dimension)
{
    int64_t lanes = affine_map_find_dim(attr_map(transfer->map), dimension);
    if (lanes < 0)
        return 1;
    return dimension_is_scalable(transfer->vector, (size_t)lanes)
               ? DYNAMIC
               : transfer->vector->shape.items[lanes];
}

/* Whether it starts at a constant along that dimension, and ends at or before `limit`. */
static bool ends_by(const Transfer *transfer, size_t dimension, int64_t limit)
{
    int64_t start;
    if (!value_constant_int(values_at(transfer->indices, dimension), &start))
        return false;
    int64_t end = dynamic_sum(start, extent_along(transfer, dimension));
    return start >= 0 && end != DYNAMIC && end <= limit;
}

static bool lies_before(const Transfer *a, const Transfer *b)
{
    int64_t start;
    for (size_t i = 0; i < a->indices.count; i++)
        if (value_constant_int(values_at(b->indices, i), &start) && ends_by(a, i, start))
            return true;
    return false;
}

static bool are_disjoint(const Transfer *a, const Transfer *b)
{
    return a->vector == b->vector && (lies_before(a, b) || lies_before(b, a));
}

static bool coincide(const Transfer *a, const Transfer *b)
{
    return a->vector == b->vector && a->map == b->map && values_equal(a->indices, b->indices);
}

/* Whether it moves every element of a tensor, with no mask. */
static bool covers_base(const Transfer *transfer)
{
    for (size_t i = 0; i < transfer->indices.count; i++)
        if (!value_is_int(values_at(transfer->indices, i), 0) ||
            extent_along(transfer, i) == DYNAMIC ||
            extent_along(transfer, i) != transfer->base->type->shape.items[i])
            return false;
    return !transfer->mask;
}

/* ---- Normal form ---- */

/* A broadcast dimension counts as in bounds once all the others are. */
static uint64_t provable_bounds(const Transfer *transfer)
{
    uint64_t proved = transfer->in_bounds, broadcast = 0;
    size_t rank = transfer_rank(transfer);
    for (size_t i = 0; i < rank; i++) {
        int64_t along = transfer_base_dimension(transfer, i);
        if (along < 0)
            broadcast |= UINT64_C(1) << i;
        else if (ends_by(transfer, (size_t)along, transfer->base->type->shape.items[along]))
            proved |= UINT64_C(1) << i;
    }
    return (proved | broadcast) == low_bits(UINT64_MAX, (unsigned)rank) ? proved | broadcast
                                                                        : proved;
}

bool vector_normalize_transfer(Rewriter *rw, Op *op)
{
    Transfer transfer = op_transfer(op);
    uint64_t proved = provable_bounds(&transfer);
    Value *precise = transfer.value ? NULL : tensor_precise_source(transfer.base);
    if (proved != transfer.in_bounds)
        rewriter_set_attr(rw, op, "in_bounds",
                          in_bounds_attr(rw->context, transfer_rank(&transfer), proved));
    else if (transfer.mask && mask_is_all(transfer.mask, true))
        rewriter_splice_operands(rw, op, "mask", NO_VALUES);
    else if (precise)
        rewriter_set_operand(rw, op, 0, precise);
    else
        return memref_skip_casts(rw, op);
    return true;
}

/* ---- A read after a write ---- */

/* The masks do not matter if the read pads with the one number that was written. */
static bool masks_allow_forwarding(const Transfer *write, const Transfer *read)
{
    if (!read->mask)
        return !write->mask;
    const Attr *written = value_constant(write->value), *padding = value_constant(read->padding);
    return (!write->mask || write->mask == read->mask) && is_dense(written) && padding &&
           attr_scalar(written) == padding;
}

bool vector_fold_transfer_read(const Op *op, const Attr *const *constants, Folded *results)
{
    (void)constants;
    const Op *earlier = source_op_if(op, VECTOR_TRANSFER_WRITE);
    if (!earlier || masking_op(op))
        return false;
    Transfer read = op_transfer(op);
    for (size_t i = 0; earlier && i < MAX_WRITES_PASSED; i++) {
        Transfer write = op_transfer(earlier);
        if (coincide(&write, &read))
            return transfer_is_in_bounds(&write) && masks_allow_forwarding(&write, &read) &&
                   fold_to_value(results, write.value);
        if (!are_disjoint(&write, &read))
            return false;
        earlier = value_op_if(write.base, VECTOR_TRANSFER_WRITE);
    }
    return false;
}

/* The dimension of the written vector that a dimension of the read one runs along, or -1. */
static int64_t written_dimension(const Transfer *write, const Transfer *read, size_t dimension)
{
    int64_t along = transfer_base_dimension(read, dimension);
    return along < 0 ? -1 : affine_map_find_dim(attr_map(write->map), (size_t)along);
}

/* Whether the read takes just what was written, though perhaps in another order or many times. */
static bool have_same_elements(const Transfer *write, const Transfer *read)
{
    size_t shared = 0;
    for (size_t i = 0; i < transfer_rank(read); i++) {
        int64_t written = written_dimension(write, read, i);
        shared += written >= 0;
        if (written < 0
                ? transfer_base_dimension(read, i) >= 0 && !dimension_is_unit(read->vector, i)
                : write->vector->shape.items[written] != read->vector->shape.items[i] ||
                      dimension_is_scalable(write->vector, (size_t)written) !=
                          dimension_is_scalable(read->vector, i))
            return false;
    }
    return shared == transfer_rank(write) && values_equal(write->indices, read->indices);
}

static bool is_whole_transfer(const Transfer *transfer)
{
    return !transfer->mask && transfer_is_in_bounds(transfer) &&
           transfer->vector->element == transfer->base->type->element;
}

static bool rearrange_written_vector(Rewriter *rw, Op *op)
{
    const Op *earlier = source_op_if(op, VECTOR_TRANSFER_WRITE);
    if (!earlier || masking_op(op))
        return false;
    Transfer read = op_transfer(op), write = op_transfer(earlier);
    if (!is_whole_transfer(&read) || !is_whole_transfer(&write) ||
        !have_same_elements(&write, &read))
        return false;

    /* The broadcast dimensions go in front of the written ones, and a transpose sorts them all. */
    size_t added = transfer_rank(&read) - transfer_rank(&write);
    Dims shape = {0}, permutation = {0};
    for (size_t i = 0; i < transfer_rank(&read); i++) {
        int64_t written = written_dimension(&write, &read, i);
        dims_push(&permutation, written < 0 ? (int64_t)shape.count : (int64_t)added + written);
        if (written < 0)
            shape_append(&shape, read.vector, i);
    }
    for (size_t i = 0; i < transfer_rank(&write); i++)
        shape_append(&shape, write.vector, i);
    Value *copies = build_broadcast(rw, vector_of(&shape, read.vector->element), write.value);
    return replace_with(rw, op, build_transpose(rw, copies, LIST_OF(IntList, permutation)));
}

/* ---- Writes ---- */

/* Of a vector that was just read: back to where it came from, or over all of a like tensor. */
bool vector_fold_transfer_write(const Op *op, const Attr *const *constants, Folded *results)
{
    (void)constants;
    const Op *earlier = source_op_if(op, VECTOR_TRANSFER_READ);
    if (!earlier || masking_op(op))
        return false;
    Transfer write = op_transfer(op), read = op_transfer(earlier);
    if (read.base == write.base && coincide(&read, &write) && !read.mask && !write.mask)
        return fold_to_value(results, read.base);
    return read.base->type == write.base->type && write.indices.count != 0 &&
           transfer_is_minor_identity(&read) && transfer_is_minor_identity(&write) &&
           transfer_is_in_bounds(&read) && transfer_is_in_bounds(&write) &&
           transfer_rank(&write) == write.indices.count && covers_base(&read) &&
           covers_base(&write) && fold_to_value(results, read.base);
}

static bool skip_overwritten_write(Rewriter *rw, Op *op)
{
    Transfer write = op_transfer(op);
    Op *later = op;
    for (size_t i = 0; !masking_op(op) && i < MAX_WRITES_PASSED; i++) {
        Op *earlier = value_producer(op_operand(later, 1), VECTOR_TRANSFER_WRITE);
        if (!earlier)
            return false;
        Transfer prior = op_transfer(earlier);
        if (coincide(&prior, &write) && prior.mask == write.mask) {
            rewriter_set_operand(rw, later, 1, prior.base);
            return true;
        }
        if (!are_disjoint(&prior, &write) || !value_has_one_use(op_result(earlier, 0)))
            return false;
        later = earlier;
    }
    return false;
}

/* The only user of an op's one result, if it is a `def` that takes it as its first operand. */
static Op *only_user_if(const Op *op, const OpDef *def)
{
    if (op->result_count != 1 || !value_has_one_use(op_result(op, 0)))
        return NULL;
    const Use *use = op_result(op, 0)->first_use;
    return op_is(use->op, def) && use_index(use) == 0 ? use->op : NULL;
}

static bool have_same_sizes(Slice a, Slice b)
{
    for (size_t i = 0; a.sizes.count == b.sizes.count && i < a.sizes.count; i++)
        if (!mixed_equal(a.sizes.items[i], b.sizes.items[i]))
            return false;
    return a.sizes.count == b.sizes.count;
}

/* A write fills a whole tensor, of which only the first part is kept and inserted into another.
 * Writing into a slice of that other one, clipped to its bounds, needs no temporary buffer. */
static bool write_into_slice(Rewriter *rw, Op *op)
{
    Op *extract = only_user_if(op, TENSOR_EXTRACT_SLICE);
    Op *insert = extract ? only_user_if(extract, TENSOR_INSERT_SLICE) : NULL;
    if (!insert)
        return false;
    Transfer write = op_transfer(op);
    Slice kept = op_slice(extract), target = op_slice(insert);
    size_t rank = write.indices.count;
    if (!covers_base(&write) || transfer_rank(&write) != rank ||
        op_result_type(extract)->shape.count != rank || !mixed_list_is_all(kept.offsets, 0) ||
        !mixed_list_is_all(kept.strides, 1) || !mixed_list_is_all(target.strides, 1) ||
        !have_same_sizes(kept, target))
        return false;
    rewriter_before(rw, insert);
    write.base = build_extract_slice(rw, op_result_type(extract), op_operand(insert, 1), target);
    write.in_bounds = 0;
    rewriter_set_operand(rw, insert, 0, op_result(build_transfer(rw, write), 0));
    rewriter_erase_op(rw, extract);
    return true;
}

const Pattern vector_transfer_patterns[] = {
    {VECTOR_TRANSFER_READ, "rearrange-written-vector", rearrange_written_vector},
    {VECTOR_TRANSFER_WRITE, "skip-overwritten-write", skip_overwritten_write},
    {VECTOR_TRANSFER_WRITE, "write-into-slice", write_into_slice},
    {0},
};
