/* An index as an op gives it: one value, or an affine expression of several. */
#ifndef RRC_IR_INDEX_EXPR_H
#define RRC_IR_INDEX_EXPR_H

#include "ir/op.h"

typedef struct IndexExpr {
    const Value *value; /* If NULL, the fields below give the index. */
    const AffineExpr *expr;
    Values operands; /* The expression's dimensions, and then its symbols. */
    size_t dim_count;
} IndexExpr;

/* An affine map with its operands: the dimensions, and then the symbols. */
typedef struct AppliedMap {
    AffineMap map;
    Values operands;
} AppliedMap;

/* Another expression over the same operands. A lone dimension or symbol becomes its value. */
static inline IndexExpr index_subexpression(IndexExpr whole, const AffineExpr *part)
{
    if (part->kind == AFFINE_DIM || part->kind == AFFINE_SYMBOL) {
        size_t first = part->kind == AFFINE_SYMBOL ? whole.dim_count : 0;
        return (IndexExpr){.value = values_at(whole.operands, first + (size_t)part->value)};
    }
    whole.expr = part;
    return whole;
}

static inline IndexExpr map_result(AffineMap map, size_t index, Values operands)
{
    IndexExpr whole = {.operands = operands, .dim_count = map.dim_count};
    return index_subexpression(whole, map.results.items[index]);
}

#endif
