/* The affine dialect: index arithmetic as affine maps. An op's operands are the dimensions of its
 * `map`, and then the symbols. */
#ifndef RRC_DIALECT_AFFINE_AFFINE_H
#define RRC_DIALECT_AFFINE_AFFINE_H

#include "ir/index_expr.h"
#include "ir/mixed.h"

extern const Dialect affine_dialect;

#define OP DECLARE_OP
#include "dialect/affine/ops.def"
#undef OP

static inline AffineMap op_map(const Op *op)
{
    return attr_map(op_attr(op, "map"));
}

static inline IndexExpr op_map_result(const Op *op, size_t index)
{
    return map_result(op_map(op), index, op_operands(op));
}

/* `def` is AFFINE_APPLY, AFFINE_MIN or AFFINE_MAX. This builds exactly what it is given. */
Value *build_affine(Rewriter *rw, const OpDef *def, AffineMap map, Values operands);

/* These first substitute constant operands and those that come from an affine.apply, drop unused
 * and repeated operands, and simplify. The first always builds an op; the second builds none if the
 * result is a constant or one of the operands. */
Value *build_composed_affine(Rewriter *rw, const OpDef *def, AffineMap map, MixedList operands);
Mixed build_folded_affine(Rewriter *rw, const OpDef *def, AffineMap map, MixedList operands);

/* The simplification alone, without building an op. Replaces the contents of `operands`; the
 * context owns the map. */
AffineMap affine_compose(Context *context, AffineMap map, ValueVec *operands);

/* The expression as a sum of terms, each with one coefficient. */
const AffineExpr *affine_simplify(const AffineExpr *expr, size_t dim_count, size_t symbol_count);

/* `basis` has one size for each result, outermost first. */
Op *build_delinearize(Rewriter *rw, Value *linear, MixedList basis);

/* The arith ops that compute what an op of this dialect does, appended to `results`. Fails, having
 * reported why and built nothing, if the op divides by a constant that is not positive. */
MUST_USE bool affine_expand(Rewriter *rw, const Op *op, ValueVec *results);

#endif
