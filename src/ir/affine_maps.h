/* Queries on affine maps, and maps that are made from others. The context owns the results of the
 * maps that these return. */
#ifndef RRC_IR_AFFINE_MAPS_H
#define RRC_IR_AFFINE_MAPS_H

#include "ir/affine.h"

/* (d0, d1, ...) -> the dimensions at `positions` */
AffineMap affine_map_of_dims(Context *context, size_t dim_count, IntList positions);
AffineMap affine_identity_map(Context *context, size_t dim_count);
/* x -> outer(inner(x)). The two share their symbols. */
AffineMap affine_map_compose(Context *context, AffineMap outer, AffineMap inner);
/* Takes the map's results back to its dimensions, each from the first result that is just that
 * dimension. Fails if a dimension has no such result. */
MUST_USE bool affine_map_invert(Context *context, AffineMap map, AffineMap *inverse);

/* Whether each result is a dimension of its own, and there are no symbols. */
bool affine_map_is_projected_permutation(AffineMap map);
/* The same, with no dimension left out. */
bool affine_map_is_permutation(AffineMap map);
/* Of a map whose results are all dimensions: their positions. */
IntList affine_map_dims(Context *context, AffineMap map);
/* The first result that is just this dimension, or -1. */
int64_t affine_map_find_dim(AffineMap map, size_t dim);

bool affine_uses_dim(const AffineExpr *expr, size_t dim);
bool affine_map_uses_dim(AffineMap map, size_t dim);

/* The value at a point. Fails on a symbol, on overflow, and on a divisor that is not positive. */
MUST_USE bool affine_evaluate(const AffineExpr *expr, IntList dims, int64_t *value);

#endif
