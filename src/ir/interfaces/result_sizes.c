#include "ir/interfaces/result_sizes.h"

DEFINE_INTERFACE(ResultSizes, 0);

bool has_result_sizes(const Value *value)
{
    return (value->type->kind == TYPE_TENSOR || value->type->kind == TYPE_MEMREF) &&
           OP_INTERFACE(value_op(value), ResultSizes);
}

Mixed build_result_size(Rewriter *rw, const Value *result, size_t dimension)
{
    const Op *op = value_op(result);
    int64_t size = result->type->shape.items[dimension];
    return size == DYNAMIC ? OP_INTERFACE(op, ResultSizes)->build(rw, op, result->index, dimension)
                           : mixed_int(size);
}

MixedList build_result_sizes(Rewriter *rw, const Value *result)
{
    size_t rank = result->type->shape.count;
    Mixed *sizes = ARENA_ARRAY(context_arena(rw->context), Mixed, rank);
    for (size_t i = 0; i < rank; i++)
        sizes[i] = build_result_size(rw, result, i);
    return (MixedList){sizes, rank};
}
