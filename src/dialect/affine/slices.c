#include "dialect/affine/slices.h"

#include "dialect/affine/affine.h"
#include "dialect/arith/arith.h"

Mixed build_strided_position(Rewriter *rw, Mixed offset, Mixed index, Mixed stride)
{
    Context *context = rw->context;
    const AffineExpr *scaled =
        affine_binary(AFFINE_MUL, affine_symbol(context, 1), affine_symbol(context, 2));
    const AffineExpr *sum = affine_binary(AFFINE_ADD, affine_symbol(context, 0), scaled);
    return build_folded_affine(rw, AFFINE_APPLY, (AffineMap){0, 3, AFFINE_EXPRS(sum)},
                               MIXED(offset, index, stride));
}

void build_source_indices(Rewriter *rw, Slice slice, const bool *dropped, Values indices,
                          ValueVec *found)
{
    for (size_t i = 0, kept = 0; i < slice.offsets.count; i++) {
        Mixed index = dropped[i] ? mixed_int(0) : mixed_value(values_at(indices, kept++));
        Mixed position =
            build_strided_position(rw, slice.offsets.items[i], index, slice.strides.items[i]);
        vec_push(found, build_mixed(rw, position));
    }
}

Slice build_nested_slice(Rewriter *rw, Slice outer, const bool *dropped, Slice inner)
{
    size_t rank = outer.offsets.count;
    Mixed *offsets = ARENA_ARRAY(context_arena(rw->context), Mixed, rank);
    Mixed *sizes = ARENA_ARRAY(context_arena(rw->context), Mixed, rank);
    for (size_t i = 0, kept = 0; i < rank; i++) {
        offsets[i] = outer.offsets.items[i];
        sizes[i] = outer.sizes.items[i];
        if (dropped[i])
            continue;
        offsets[i] =
            build_strided_position(rw, offsets[i], inner.offsets.items[kept], mixed_int(1));
        sizes[i] = inner.sizes.items[kept++];
    }
    return (Slice){{offsets, rank}, {sizes, rank}, outer.strides};
}
