/* A tile of linalg.softmax has some of its rows. */
#include "dialect/linalg/tiles.h"
#include "dialect/tensor/tensor.h"

static size_t loop_count(const Op *op)
{
    return op_operand(op, 0)->type->shape.count;
}

static int64_t static_range(const Op *op, size_t loop)
{
    return op_operand(op, 0)->type->shape.items[loop];
}

static MixedList build_domain(Rewriter *rw, const Op *op)
{
    return build_shaped_sizes(rw, op_operand(op, 0));
}

static IteratorKind iterator(const Op *op, size_t loop)
{
    return (int64_t)loop == op_int_attr(op, "dimension") ? ITERATOR_REDUCTION : ITERATOR_PARALLEL;
}

static const char *find_obstacle(const Op *op, const Cut *cuts)
{
    if (!cuts[op_int_attr(op, "dimension")].is_whole)
        return "a softmax scales by the sum along its `dimension`, so a tile needs all of that";
    return has_slices(op_operand(op, 0)->type) && has_slices(op_operand(op, 1)->type)
               ? NULL
               : "an operand is neither a tensor nor a memref with strides";
}

static TiledOp build_tile(Rewriter *rw, const Op *op, Values inits, Tile tile)
{
    Slice slice = tile_is_result_slice(rw, op, 0, tile);
    Value *input = build_tile_of(rw, op_operand(op, 0), slice);
    Value *output = build_tile_of(rw, values_at(inits, 0), slice);
    return clone_on_operands(rw, op, VALUES(input, output));
}

const Tiling softmax_tiling = {
    .loop_count = loop_count,
    .static_range = static_range,
    .build_domain = build_domain,
    .iterator = iterator,
    .obstacle = find_obstacle,
    .build_tile = build_tile,
    .result_slice = tile_is_result_slice,
};
