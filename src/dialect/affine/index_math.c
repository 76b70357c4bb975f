#include "dialect/affine/index_math.h"

#include "ir/affine_maps.h"

Mixed index_apply(Rewriter *rw, const AffineExpr *expr, size_t dim_count, MixedList operands)
{
    AffineMap map = {(uint32_t)dim_count, (uint32_t)(operands.count - dim_count), {&expr, 1}};
    return build_folded_affine(rw, AFFINE_APPLY, map, operands);
}

Mixed index_binary(Rewriter *rw, AffineKind kind, Mixed a, Mixed b)
{
    /* A factor or a divisor must be a symbol. */
    bool is_sum = kind == AFFINE_ADD;
    const AffineExpr *right = is_sum ? affine_dim(rw->context, 1) : affine_symbol(rw->context, 0);
    return index_apply(rw, affine_binary(kind, affine_dim(rw->context, 0), right), is_sum ? 2 : 1,
                       MIXED(a, b));
}

Mixed index_of_symbols(Rewriter *rw, AffineKind kind, Mixed a, Mixed b)
{
    const AffineExpr *expr =
        affine_binary(kind, affine_symbol(rw->context, 0), affine_symbol(rw->context, 1));
    return index_apply(rw, expr, 0, MIXED(a, b));
}

Mixed index_subtract(Rewriter *rw, Mixed a, Mixed b)
{
    return index_apply(rw, affine_subtract(affine_dim(rw->context, 0), affine_dim(rw->context, 1)),
                       2, MIXED(a, b));
}

Mixed index_min(Rewriter *rw, Mixed a, Mixed b)
{
    return build_folded_affine(rw, AFFINE_MIN, affine_identity_map(rw->context, 2), MIXED(a, b));
}

Mixed index_max(Rewriter *rw, Mixed a, Mixed b)
{
    return build_folded_affine(rw, AFFINE_MAX, affine_identity_map(rw->context, 2), MIXED(a, b));
}

Mixed *new_indices(Context *context, size_t count)
{
    return ARENA_ARRAY(context_arena(context), Mixed, count);
}
