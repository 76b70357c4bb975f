/* Affine expressions, the contents of `affine_map<...>`. They are interned, and simplified as they
 * are built, by the same rules as MLIR's, because the simplified form is what gets printed. */
#ifndef RRC_IR_AFFINE_H
#define RRC_IR_AFFINE_H

#include "ir/forward.h"

typedef enum AffineKind {
    AFFINE_ADD,
    AFFINE_MUL,
    AFFINE_MOD,
    AFFINE_FLOOR_DIV,
    AFFINE_CEIL_DIV,
    AFFINE_CONSTANT,
    AFFINE_DIM,
    AFFINE_SYMBOL,
} AffineKind;

struct AffineExpr {
    AffineKind kind;
    int64_t value;                  /* A constant, or the position of a dimension or symbol. */
    const AffineExpr *left, *right; /* NULL in a leaf. */

    /* Derived from the above. */
    Context *context;
    uint32_t depth;
    uint32_t size; /* Node count as a tree, with sharing expanded; saturates at UINT32_MAX. */
    bool has_dim;
    uint64_t divisor; /* The largest number known to divide the value; 0 for the constant 0. */
};

typedef struct AffineExprList {
    const AffineExpr *const *items;
    size_t count;
} AffineExprList;

#define AFFINE_EXPRS(...) LIST_LITERAL(AffineExprList, const AffineExpr *, __VA_ARGS__)

typedef struct AffineMap {
    uint32_t dim_count;
    uint32_t symbol_count;
    AffineExprList results;
} AffineMap;

const AffineExpr *affine_constant(Context *context, int64_t value);
const AffineExpr *affine_dim(Context *context, size_t position);
const AffineExpr *affine_symbol(Context *context, size_t position);
const AffineExpr *affine_binary(AffineKind kind, const AffineExpr *left, const AffineExpr *right);
const AffineExpr *affine_subtract(const AffineExpr *left, const AffineExpr *right);

/* Replaces dimension i by dims[i] and symbol i by symbols[i]; positions past a list's end stay. */
const AffineExpr *affine_substitute(const AffineExpr *expr, AffineExprList dims,
                                    AffineExprList symbols);

bool affine_map_is_identity(AffineMap map);

#endif
