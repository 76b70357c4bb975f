/* Reductions: loop-carried values that only accumulate terms with one associative, commutative op,
 * so that the terms may be accumulated in any order, or into several partial results. */
#ifndef RRC_ANALYSIS_DEPENDENCE_REDUCTION_H
#define RRC_ANALYSIS_DEPENDENCE_REDUCTION_H

#include "analysis/integers/ranges.h"
#include "ir/rewriter.h"

typedef struct Reduction {
    const OpDef *combiner; /* NULL if the loop carries the value unchanged. */
    OpVec steps;           /* The ops that add a term. The caller frees it. */
    const Op *strict_step; /* A step on floats that lacks `reassoc`, or NULL. */
} Reduction;

/*
 * Whether the loop's carried value `index` is a reduction. It may pass through inner loops,
 * conditionals and selects, but nothing else may use a partial result. On failure there is nothing
 * to free.
 *
 * A step may be written as a choice: `found || c` and `all && c`, where `c` is safe to speculate,
 * and `if x > m { x } else { m }` on floats.
 */
MUST_USE bool find_reduction(Ranges *ranges, const Op *loop, size_t index, Reduction *reduction);

/* Whether it is an arith op that is associative and commutative, but for rounding. */
bool is_combiner(const OpDef *def);
/* The scalar constant that leaves any other operand of the combiner as it is. For a float sum it
 * is 0, as in MLIR, so a sum of nothing but -0 loses its sign. */
const Attr *identity_attr(const OpDef *combiner, const Type *type);

/* The initial value of each further partial result, given that the first starts from `initial`. */
Value *build_neutral(Rewriter *rw, const Reduction *reduction, Value *initial);
/* Drops the steps' `nsw` and `nuw` flags, which held only for the original order. */
void allow_overflow(Rewriter *rw, const OpVec *steps);

#endif
