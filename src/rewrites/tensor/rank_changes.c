/* A slice can drop or add dimensions of size 1 itself, so a neighbour that does only that can go.
 */
#include "dialect/tensor/tensor.h"
#include "ir/dominance.h"
#include "ir/fold.h"
#include "ir/permutation.h"
#include "rewrites/tensor/slice_motion.h"
#include "rewrites/tensor/tensor_rewrites.h"

static bool can_have_part(const Op *slice, const Type *type)
{
    return shape_reduces_to(op_ints_attr(slice, "static_sizes"), type->shape, NULL);
}

static bool extract_as(Rewriter *rw, Op *op, const Op *extract)
{
    const Type *type = op_result_type(op);
    return can_have_part(extract, type) &&
           replace_with(rw, op,
                        build_extract_slice(rw, type, slice_whole(extract), op_slice(extract)));
}

static bool insert_source_of(Rewriter *rw, Op *insertion, const Op *producer)
{
    if (!can_have_part(insertion, op_operand(producer, 0)->type))
        return false;
    rewriter_set_operand(rw, insertion, 0, op_operand(producer, 0));
    return true;
}

/* ---- Reshapes ---- */

static bool extract_expanded(Rewriter *rw, Op *expand)
{
    const Op *extract = value_producer(op_operand(expand, 0), TENSOR_EXTRACT_SLICE);
    return extract && op_result_type(expand)->shape.count == op_slice(extract).sizes.count &&
           extract_as(rw, expand, extract);
}

static bool extract_collapsed(Rewriter *rw, Op *collapse)
{
    const Op *extract = value_producer(op_operand(collapse, 0), TENSOR_EXTRACT_SLICE);
    return extract && value_has_one_use(op_result(extract, 0)) && extract_as(rw, collapse, extract);
}

static bool insert_unreshaped(Rewriter *rw, Op *op)
{
    const Op *reshape = value_producer(slice_part(op), NULL);
    bool restores_rank = op_is(reshape, TENSOR_COLLAPSE_SHAPE) &&
                         op_operand(reshape, 0)->type->shape.count == op_slice(op).sizes.count;
    return (restores_rank || op_is(reshape, TENSOR_EXPAND_SHAPE)) &&
           insert_source_of(rw, op, reshape);
}

const Pattern reshape_into_slice_patterns[] = {
    {TENSOR_EXPAND_SHAPE, "extract-expanded", extract_expanded},
    {TENSOR_COLLAPSE_SHAPE, "extract-collapsed", extract_collapsed},
    {TENSOR_INSERT_SLICE, "insert-unreshaped", insert_unreshaped},
    {TENSOR_PARALLEL_INSERT_SLICE, "insert-unreshaped", insert_unreshaped},
    {0},
};

/* ---- Insertions that overwrite all of their destination ---- */

static bool overwrites_dest(const Op *insertion)
{
    Slice slice = op_slice(insertion);
    for (size_t i = 0; i < slice.sizes.count; i++)
        if (!is_size_of(slice.sizes.items[i], slice_whole(insertion), i))
            return false;
    return mixed_list_is_all(slice.offsets, 0) && mixed_list_is_all(slice.strides, 1);
}

static bool extract_from_inserted(Rewriter *rw, Op *extract)
{
    const Op *insertion = value_producer(slice_whole(extract), TENSOR_INSERT_SLICE);
    if (!insertion || !value_has_one_use(slice_whole(extract)) || !overwrites_dest(insertion))
        return false;
    Slice slice = op_slice(extract);
    const bool *added = slice_dropped_dimensions(insertion);
    const bool *dropped = slice_dropped_dimensions(extract);
    int64_t *dims = ARENA_ARRAY(context_arena(rw->context), int64_t, slice.sizes.count);
    IntList kept = {dims, 0};
    for (size_t i = 0; i < slice.sizes.count; i++) {
        if (added[i] != dropped[i])
            return false;
        if (!dropped[i])
            dims[kept.count++] = (int64_t)i;
    }
    slice = (Slice){permuted_mixed(rw->context, slice.offsets, kept),
                    permuted_mixed(rw->context, slice.sizes, kept),
                    permuted_mixed(rw->context, slice.strides, kept)};
    Value *part = slice_part(insertion);
    return slice_may_fit(slice, part->type->shape) &&
           replace_with(rw, extract, build_extract_slice(rw, op_result_type(extract), part, slice));
}

static bool extract_at_full_rank(Rewriter *rw, Op *insertion)
{
    Op *extract = value_producer(slice_part(insertion), TENSOR_EXTRACT_SLICE);
    if (!extract || !value_has_one_use(slice_part(insertion)) || !overwrites_dest(insertion) ||
        !int_lists_equal(op_ints_attr(insertion, "static_sizes"), op_result_type(insertion)->shape))
        return false;
    rewriter_before(rw, extract);
    return extract_as(rw, insertion, extract);
}

const Pattern rank_expansion_patterns[] = {
    {TENSOR_EXTRACT_SLICE, "extract-from-inserted", extract_from_inserted},
    {TENSOR_INSERT_SLICE, "extract-at-full-rank", extract_at_full_rank},
    {0},
};

static bool insert_unexpanded(Rewriter *rw, Op *op)
{
    const Op *inner = value_producer(slice_part(op), TENSOR_INSERT_SLICE);
    return inner && count_dynamic(slice_part(op)->type->shape) == 0 && overwrites_dest(inner) &&
           mixed_list_is_all(op_slice(op).strides, 1) && insert_source_of(rw, op, inner);
}

const Pattern consecutive_slice_patterns[] = {
    {TENSOR_EXTRACT_SLICE, "merge-extractions", merge_extract_slices},
    {TENSOR_INSERT_SLICE, "insert-unexpanded", insert_unexpanded},
    {TENSOR_PARALLEL_INSERT_SLICE, "insert-unexpanded", insert_unexpanded},
    {0},
};
