/* The affine dialect: index arithmetic, loop bounds, conditions and subscripts as affine maps. The
 * operands of a map are its dimensions, and then its symbols. */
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

/* Of an op with a `map`, whose operands come last. */
static inline AppliedMap op_applied_map(const Op *op)
{
    AffineMap map = op_map(op);
    return (AppliedMap){
        map, values_drop(op_operands(op), op->operand_count - map.dim_count - map.symbol_count)};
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
/* The same for a product. */
Mixed build_affine_product(Rewriter *rw, MixedList factors);

/* The simplification alone, without building an op. Replaces the contents of `operands`; the
 * context owns the map. */
AffineMap affine_compose(Context *context, AffineMap map, ValueVec *operands);

/* The expression as a sum of terms, each with one coefficient. */
const AffineExpr *affine_simplify(const AffineExpr *expr, size_t dim_count, size_t symbol_count);

/* Gives an affine load, store or prefetch another buffer and other subscripts. */
void affine_set_access(Rewriter *rw, Op *access, Value *buffer, AppliedMap subscripts);

/* In both, `basis` has one size for each digit, outermost first. The first may be NO_BOUND.
 * `is_disjoint` asserts that each digit is below its size. */
#define NO_BOUND mixed_int(DYNAMIC)
Op *build_delinearize(Rewriter *rw, Value *linear, MixedList basis);
Value *build_linearize(Rewriter *rw, Values digits, MixedList basis, bool is_disjoint);

/* ---- The parts of loops and copies ---- */

/* The bounds of one dimension of an affine.for or affine.parallel. */
AppliedMap affine_lower_bound(const Op *loop, size_t dimension);
AppliedMap affine_upper_bound(const Op *loop, size_t dimension);

/* One buffer of an affine.dma_start or affine.dma_wait. */
typedef struct DmaPlace {
    Value *buffer;
    AppliedMap subscripts;
} DmaPlace;

typedef struct DmaParts {
    DmaPlace places[3]; /* The source, the destination and the tag; or just the tag. */
    size_t place_count;
    Values counts; /* The number of elements, and perhaps a stride and the elements in each. */
} DmaParts;

DmaParts affine_dma_parts(const Op *dma);

/* ---- Queries ---- */

/* Whether the op, which is of this dialect, has a divisor that is not a constant. */
bool affine_may_divide_by_zero(const Op *op);
/* Whether all the values are known to be valid as dimensions, or as symbols. */
bool affine_accepts(Values values, bool as_symbols);
/* Whether the dimensions and symbols in `callee` would still be valid in the place of `call`. */
bool affine_allows_inlining(const Op *call, const Op *callee);
/* The same for moving the function's one block into a region, where its results are no symbols. */
bool affine_allows_nesting(const Op *function);

/* ---- Expansion into arith ops ---- */

/* Reports a map of the op that divides by a constant that is not positive. The rest need this. */
MUST_USE bool affine_check_divisors(const Op *op);
/* Appends the value of each result. */
void affine_expand_map(Rewriter *rw, AppliedMap applied, ValueVec *results);
/* `def` is AFFINE_MIN or AFFINE_MAX, or for one result AFFINE_APPLY. */
Value *affine_expand_extremum(Rewriter *rw, const OpDef *def, AppliedMap applied);
/* Appends the results of an op that only computes indices. */
void affine_expand(Rewriter *rw, const Op *op, ValueVec *results);

#endif
