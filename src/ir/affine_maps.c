#include "ir/affine_maps.h"

#include "ir/context.h"
#include "ir/permutation.h"

static const AffineExpr **new_results(Context *context, size_t count)
{
    return ARENA_ARRAY(context_arena(context), const AffineExpr *, count);
}

AffineMap affine_map_of_dims(Context *context, size_t dim_count, IntList positions)
{
    const AffineExpr **results = new_results(context, positions.count);
    for (size_t i = 0; i < positions.count; i++)
        results[i] = affine_dim(context, (size_t)positions.items[i]);
    return (AffineMap){(uint32_t)dim_count, 0, {results, positions.count}};
}

AffineMap affine_identity_map(Context *context, size_t dim_count)
{
    return affine_map_of_dims(context, dim_count, identity_permutation(context, dim_count));
}

AffineMap affine_map_compose(Context *context, AffineMap outer, AffineMap inner)
{
    assert(outer.dim_count == inner.results.count);
    const AffineExpr **results = new_results(context, outer.results.count);
    for (size_t i = 0; i < outer.results.count; i++)
        results[i] = affine_substitute(outer.results.items[i], inner.results, (AffineExprList){0});
    return (AffineMap){inner.dim_count,
                       MAX(inner.symbol_count, outer.symbol_count),
                       {results, outer.results.count}};
}

bool affine_map_invert(Context *context, AffineMap map, AffineMap *inverse)
{
    const AffineExpr **results = new_results(context, map.dim_count);
    for (size_t i = 0; i < map.dim_count; i++) {
        int64_t position = affine_map_find_dim(map, i);
        if (position < 0)
            return false;
        results[i] = affine_dim(context, (size_t)position);
    }
    *inverse = (AffineMap){(uint32_t)map.results.count, 0, {results, map.dim_count}};
    return true;
}

bool affine_map_is_projected_permutation(AffineMap map)
{
    for (size_t i = 0; i < map.results.count; i++) {
        const AffineExpr *result = map.results.items[i];
        if (result->kind != AFFINE_DIM ||
            affine_map_find_dim(map, (size_t)result->value) != (int64_t)i)
            return false;
    }
    return map.symbol_count == 0;
}

bool affine_map_is_permutation(AffineMap map)
{
    return map.results.count == map.dim_count && affine_map_is_projected_permutation(map);
}

IntList affine_map_dims(Context *context, AffineMap map)
{
    int64_t *positions = ARENA_ARRAY(context_arena(context), int64_t, map.results.count);
    for (size_t i = 0; i < map.results.count; i++) {
        assert(map.results.items[i]->kind == AFFINE_DIM);
        positions[i] = map.results.items[i]->value;
    }
    return (IntList){positions, map.results.count};
}

int64_t affine_map_find_dim(AffineMap map, size_t dim)
{
    for (size_t i = 0; i < map.results.count; i++) {
        if (map.results.items[i]->kind == AFFINE_DIM && map.results.items[i]->value == (int64_t)dim)
            return (int64_t)i;
    }
    return -1;
}

bool affine_uses_dim(const AffineExpr *expr, size_t dim)
{
    if (!expr->has_dim || !expr->left)
        return expr->has_dim && expr->value == (int64_t)dim;
    return affine_uses_dim(expr->left, dim) || affine_uses_dim(expr->right, dim);
}

bool affine_map_uses_dim(AffineMap map, size_t dim)
{
    for (size_t i = 0; i < map.results.count; i++) {
        if (affine_uses_dim(map.results.items[i], dim))
            return true;
    }
    return false;
}

bool affine_evaluate(const AffineExpr *expr, IntList dims, int64_t *value)
{
    if (!expr->left) {
        *value = expr->kind == AFFINE_DIM ? dims.items[expr->value] : expr->value;
        return expr->kind != AFFINE_SYMBOL;
    }
    int64_t left, right;
    if (!affine_evaluate(expr->left, dims, &left) || !affine_evaluate(expr->right, dims, &right))
        return false;
    if (expr->kind == AFFINE_ADD)
        return checked_add(left, right, value);
    if (expr->kind == AFFINE_MUL)
        return checked_multiply(left, right, value);
    if (right <= 0)
        return false;
    *value = expr->kind == AFFINE_MOD         ? floor_modulo(left, right)
             : expr->kind == AFFINE_FLOOR_DIV ? floor_divide(left, right)
                                              : ceil_divide(left, right);
    return true;
}
