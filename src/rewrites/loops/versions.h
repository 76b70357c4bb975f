/*
 * Loop versioning, for a rewrite that depends on the magnitude of a number which is not known when
 * the function starts. The nest moves into an scf.if, whose other branch is the nest as written.
 *
 * Until the schedule ends, the condition is one placeholder op that lists the numbers. That marks
 * the scf.if, so that a later rewrite can add to its test, and a match can pass over it.
 */
#ifndef RRC_REWRITES_LOOPS_VERSIONS_H
#define RRC_REWRITES_LOOPS_VERSIONS_H

#include "ir/rewriter.h"

/* Appends the ops before which a test for `scope` could stand, from `scope` outward. */
void list_test_places(const Op *scope, OpVec *places);

/* Returns an scf.if that runs the ops from `first` to `last`, and a copy of them if its test fails.
 * If `first` is such an scf.if already, that op is returned. */
Op *version_ops(Rewriter *rw, Op *first, Op *last);
/* Adds to the test that `number`, which is known before it, lies from -2^bits to 2^bits - 1. */
void version_require_small(Rewriter *rw, Op *choice, Value *number, unsigned bits);
Value *build_is_small(Rewriter *rw, Value *number, unsigned bits);

/* Whether the op is hidden from handles: such an scf.if, its placeholder, or part of the copy. */
bool op_is_hidden(const Op *op);

/* Writes out each test in `root`. From then on, nothing there is hidden. */
void versions_finish(Rewriter *rw, const Op *root);

#endif
