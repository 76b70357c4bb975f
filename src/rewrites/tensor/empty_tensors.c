/* Whatever only rearranges a tensor.empty is a tensor.empty too. */
#include "dialect/arith/arith.h"
#include "dialect/tensor/tensor.h"
#include "ir/fold.h"
#include "ir/interfaces/result_sizes.h"
#include "rewrites/tensor/tensor_rewrites.h"

static Value *build_empty_result(Rewriter *rw, const Op *op)
{
    const Type *type = op_result_type(op);
    ValueVec sizes = {0};
    for (size_t i = 0; i < type->shape.count; i++)
        if (type->shape.items[i] == DYNAMIC)
            vec_push(&sizes, build_mixed(rw, build_result_size(rw, op_result(op, 0), i)));
    Value *empty = build_value(rw, TENSOR_EMPTY, type, VALUES_IN(sizes));
    vec_free(&sizes);
    return empty;
}

static bool fold_empty_source(Rewriter *rw, Op *op)
{
    size_t sources = op_is(op, TENSOR_CONCAT) ? op->operand_count : 1;
    for (size_t i = 0; i < sources; i++)
        if (!value_op_if(op_operand(op, i), TENSOR_EMPTY))
            return false;
    return replace_with(rw, op, build_empty_result(rw, op));
}

static bool fold_unshared_source(Rewriter *rw, Op *op)
{
    return value_has_one_use(op_operand(op, 0)) && fold_empty_source(rw, op);
}

const Pattern empty_tensor_patterns[] = {
    {TENSOR_EXTRACT_SLICE, "fold-empty-source", fold_empty_source},
    {TENSOR_EXPAND_SHAPE, "fold-empty-source", fold_empty_source},
    {TENSOR_COLLAPSE_SHAPE, "fold-empty-source", fold_empty_source},
    {TENSOR_CONCAT, "fold-empty-source", fold_empty_source},
    {0},
};

const Pattern unshared_empty_tensor_patterns[] = {
    {TENSOR_EXTRACT_SLICE, "fold-empty-source", fold_unshared_source},
    {TENSOR_EXPAND_SHAPE, "fold-empty-source", fold_unshared_source},
    {TENSOR_COLLAPSE_SHAPE, "fold-empty-source", fold_unshared_source},
    {TENSOR_CONCAT, "fold-empty-source", fold_empty_source},
    {0},
};
