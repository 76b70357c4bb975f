/*
 * Arithmetic on the bounds of an scf.for, done at run time. It is right for every loop: one that
 * never runs, one whose lower bound is above its upper, an unsigned or a narrow one, and one that
 * spans nearly all of its type.
 *
 * An iteration count has the loop's type and is read as unsigned, so it always fits. Each builder
 * works at the insertion point, where the loop's bounds must be available.
 */
#ifndef RRC_DIALECT_SCF_BOUNDS_H
#define RRC_DIALECT_SCF_BOUNDS_H

#include "dialect/scf/scf.h"

/* The greatest trip count that a loop of this type can have. */
uint64_t for_most_trips(const Op *loop);
/* Whether the step is a constant with which the loop would never end. */
bool for_never_advances(const Op *loop);
/* The step times `factor`, if that is a constant which is positive in the loop's type. */
MUST_USE bool for_scaled_step(const Op *loop, uint64_t factor, int64_t *step);

/* A constant of the loop's type. */
Value *build_count(Rewriter *rw, const Op *loop, uint64_t count);
/* Whether the loop runs at all. */
Value *build_loop_starts(Rewriter *rw, const Op *loop);
Value *build_trip_count(Rewriter *rw, const Op *loop);
/* The number of iterations that are at least a whole step below the upper bound. */
Value *build_whole_steps(Rewriter *rw, const Op *loop);
/* The number of iterations before the one in which the induction variable has this value. */
Value *build_iterations_before(Rewriter *rw, const Op *loop, Value *induction);
/* The induction variable after `count` iterations, of which the loop has more. */
Value *build_induction_after(Rewriter *rw, const Op *loop, Value *count);
/* A bound that has the first `count` iterations below it and the others not, for any count. */
Value *build_bound_after(Rewriter *rw, const Op *loop, Value *count);
/* The same for a constant count. It is a constant or a sum if the trip count is known. */
Value *build_bound_after_constant(Rewriter *rw, const Op *loop, uint64_t count);

/* The bound that has the last `count` iterations above it. */
Value *build_bound_before_end(Rewriter *rw, const Op *loop, uint64_t count);

#endif
