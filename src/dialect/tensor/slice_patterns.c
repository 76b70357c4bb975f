/* Canonicalization of the ops that extract and insert slices. None of it makes a slice that is
 * visibly out of bounds, which would be invalid even in code that never runs. */
#include "dialect/tensor/hooks.h"

/* The type of the op's part, if the slice had these sizes. */
static const Type *part_type_with(const Op *op, MixedList sizes)
{
    const bool *dropped = slice_dropped_dimensions(op);
    int64_t *shape = ARENA_ARRAY(context_arena(op_context(op)), int64_t, sizes.count);
    size_t rank = 0;
    for (size_t i = 0; i < sizes.count; i++)
        if (!dropped[i])
            shape[rank++] = sizes.items[i].value ? DYNAMIC : sizes.items[i].constant;
    return type_with_shape(slice_part(op)->type, (IntList){shape, rank});
}

/* The op's slice, with the static sizes of a more precise type for its part. */
static Slice slice_refined_to(const Op *op, const Type *part)
{
    Slice slice = op_slice(op);
    const bool *dropped = slice_dropped_dimensions(op);
    Mixed *sizes = ARENA_ARRAY(context_arena(op_context(op)), Mixed, slice.sizes.count);
    for (size_t i = 0, kept = 0; i < slice.sizes.count; i++) {
        int64_t size = dropped[i] ? DYNAMIC : part->shape.items[kept++];
        sizes[i] = size == DYNAMIC ? slice.sizes.items[i] : mixed_int(size);
    }
    slice.sizes.items = sizes;
    return slice;
}

static bool has_constant_operand(const Op *op)
{
    for (size_t i = 1 + op_inserts_slice(op); i < op->operand_count; i++)
        if (value_constant(op_operand(op, i)))
            return true;
    return false;
}

static bool fold_constant_slice(Rewriter *rw, Op *op)
{
    if (!has_constant_operand(op))
        return false;
    Slice slice = op_slice(op);
    if (!slice_fold(rw->context, &slice) || !slice_may_fit(slice, slice_whole(op)->type->shape))
        return false;
    const Type *type = part_type_with(op, slice.sizes);
    op_set_slice(rw, op, slice);
    if (op_is(op, TENSOR_EXTRACT_SLICE)) {
        retype_tensor(rw, op_result(op, 0), type);
        return true;
    }
    rewriter_before_insertion(rw, op);
    rewriter_set_operand(rw, op, 0, build_tensor_cast(rw, slice_part(op), type));
    return true;
}

static bool extract_from_precise_source(Rewriter *rw, Op *op)
{
    const Value *precise = tensor_precise_source(slice_whole(op));
    return precise && !has_constant_operand(op) &&
           slice_may_fit(op_slice(op), precise->type->shape) && tensor_use_precise_source(rw, op);
}

static bool extract_refined_slice(Rewriter *rw, Op *cast)
{
    const Op *op = value_op_if(source_of(cast), TENSOR_EXTRACT_SLICE);
    if (!op || !tensor_cast_only_refines(cast))
        return false;
    Slice slice = slice_refined_to(op, op_result_type(cast));
    return slice_may_fit(slice, slice_whole(op)->type->shape) &&
           replace_with(rw, cast,
                        build_extract_slice(rw, op_result_type(cast), slice_whole(op), slice));
}

static Value *most_precise(Value *tensor)
{
    Value *precise = tensor_precise_source(tensor);
    return precise ? precise : tensor;
}

static bool insert_precise_operands(Rewriter *rw, Op *op)
{
    Value *part = most_precise(slice_part(op));
    Value *whole = most_precise(slice_whole(op));
    if ((part == slice_part(op) && whole == slice_whole(op)) || has_constant_operand(op))
        return false;
    Slice slice = slice_refined_to(op, part->type);
    if (!slice_may_fit(slice, whole->type->shape))
        return false;
    op_set_slice(rw, op, slice);
    rewriter_set_operand(rw, op, 0, part);
    rewriter_set_operand(rw, op, 1, whole);
    if (op->result_count != 0)
        retype_tensor(rw, op_result(op, 0), whole->type);
    return true;
}

const Pattern tensor_slice_patterns[] = {
    {TENSOR_CAST, "extract-refined-slice", extract_refined_slice},
    {TENSOR_EXTRACT_SLICE, "fold-constant-slice", fold_constant_slice},
    {TENSOR_EXTRACT_SLICE, "extract-from-precise-source", extract_from_precise_source},
    {TENSOR_INSERT_SLICE, "fold-constant-slice", fold_constant_slice},
    {TENSOR_INSERT_SLICE, "insert-precise-operands", insert_precise_operands},
    {TENSOR_PARALLEL_INSERT_SLICE, "fold-constant-slice", fold_constant_slice},
    {TENSOR_PARALLEL_INSERT_SLICE, "insert-precise-operands", insert_precise_operands},
    {0},
};
