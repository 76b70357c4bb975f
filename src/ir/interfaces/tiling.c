#include "ir/interfaces/tiling.h"

#include "ir/permutation.h"

DEFINE_INTERFACE(Tiling, 0);

IteratorKind tiling_iterator(const Op *op, size_t loop)
{
    const Tiling *tiling = OP_INTERFACE(op, Tiling);
    return tiling->iterator ? tiling->iterator(op, loop) : ITERATOR_PARALLEL;
}

Slice dense_slice(Context *context, MixedList offsets, MixedList sizes)
{
    return (Slice){offsets, sizes, mixed_list_filled(context, sizes.count, 1)};
}

Slice tile_is_result_slice(Rewriter *rw, const Op *op, size_t result, Tile tile)
{
    (void)op, (void)result;
    return dense_slice(rw->context, tile.offsets, tile.sizes);
}

bool loops_are_leading_dimensions(const Op *op, size_t result, IntList *loops)
{
    (void)result;
    *loops = identity_permutation(op_context(op), OP_INTERFACE(op, Tiling)->loop_count(op));
    return true;
}
