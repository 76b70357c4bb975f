/* The hooks that the affine dialect's op definitions refer to. */
#ifndef RRC_DIALECT_AFFINE_HOOKS_H
#define RRC_DIALECT_AFFINE_HOOKS_H

#include "dialect/affine/affine.h"
#include "dialect/arith/constants.h"

typedef VEC(const AffineExpr *) AffineExprVec;

FoldHook affine_fold_map;
FoldHook affine_fold_delinearize;
bool affine_normalize_extremum(Rewriter *rw, Op *op);
bool affine_normalize_delinearize(Rewriter *rw, Op *op);

extern const Pattern affine_patterns[];

/* What an op of `def` would yield, if the map alone decides that: a constant or an operand. */
MUST_USE bool affine_map_result(const OpDef *def, AffineMap map, Values operands, Mixed *result);

/* One size for each result but the first, whose size bounds nothing. */
MixedList delinearize_inner_basis(const Op *op);

/* Writes the coefficients of the dimensions and the symbols, and then the constant. Fails unless
 * the expression is their plain sum. */
MUST_USE bool affine_coefficients(const AffineExpr *expr, AffineMap map, int64_t *coefficients);

/* The dimension or the symbol that stands for one operand. */
const AffineExpr *affine_variable(Context *context, AffineMap map, size_t operand);
/* The reverse: which operand a dimension or a symbol stands for. */
static inline size_t affine_operand_of(const AffineExpr *variable, size_t dim_count)
{
    return (size_t)variable->value + (variable->kind == AFFINE_SYMBOL ? dim_count : 0);
}

/* The expression, renumbered to follow `dims` dimensions and `symbols` symbols. */
const AffineExpr *affine_shift(const AffineExpr *expr, size_t dims, size_t symbols);

/* An affine map's operands while it is being rebuilt. */
typedef struct MapOperands {
    ValueVec dims, symbols;
} MapOperands;

/* Appends the operands of another map. */
void map_operands_append(MapOperands *operands, AffineMap map, Values values);
/* Frees `operands`, after replacing the contents of `values` by them. */
AffineMap map_operands_finish(MapOperands *operands, AffineExprList results, ValueVec *values);

#endif
