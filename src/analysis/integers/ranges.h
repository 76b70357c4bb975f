/*
 * Symbolic integer ranges: facts about integer values that hold whenever a given op runs.
 *
 * An answer draws on the ops that define the values (through casts, sums, constant multiples,
 * quotients, remainders, minima, maxima and selects, wherever they provably do not wrap), on the
 * bounds of the loops around the op, on the conditions of the `scf.if` and `scf.while` ops around
 * it, and on the guards that it follows: `cf.assert`, and an `scf.if` with a branch that panics.
 * Extents are symbols, so `i < n` and `n == m` give `i < m`.
 */
#ifndef RRC_ANALYSIS_INTEGERS_RANGES_H
#define RRC_ANALYSIS_INTEGERS_RANGES_H

#include "dialect/arith/arith.h"

/* Caches the guards of each block. Zero-initialize it. Answers stay sound when the IR changes,
 * though a guard that was added later may be missed. */
typedef struct Ranges {
    Arena arena;
    Map guards;
} Ranges;

void ranges_free(Ranges *ranges);

typedef enum Truth {
    TRUTH_UNKNOWN,
    TRUTH_ALWAYS,
    TRUTH_NEVER,
} Truth;

/* In each query, the values must dominate `at`. */

/* Whether `a <predicate> b` is certain to hold. */
bool ranges_prove(Ranges *ranges, const Op *at, IntPredicate predicate, const Value *a,
                  const Value *b);
/* The same with a constant of the type of `a`. */
bool ranges_prove_constant(Ranges *ranges, const Op *at, IntPredicate predicate, const Value *a,
                           int64_t b);
/* The value of an i1 that is built from comparisons with `andi`, `ori`, `xori` and `select`. To
 * decide a guard, pass the `scf.if` and its condition. */
Truth ranges_decide(Ranges *ranges, const Op *at, const Value *condition);
/* Whether the op is an scf.for or an affine.for that is certain to run at least once. */
bool ranges_prove_entered(Ranges *ranges, const Op *loop);

#endif
