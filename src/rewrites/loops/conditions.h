/*
 * Conditions that a rewrite may assume, because a run-time test will check them: at the start of
 * the function if possible, and otherwise before the nest.
 *
 * Call the `assume` functions while deciding. Each adds to the editor's `conditions`, or returns
 * false if the condition cannot be tested, or if the checks are strict.
 */
#ifndef RRC_REWRITES_LOOPS_CONDITIONS_H
#define RRC_REWRITES_LOOPS_CONDITIONS_H

#include "rewrites/loops/editor.h"

/* For origins whose aliasing is ALIAS_UNLESS_DISTINCT: that none of them overlap. On failure,
 * *untested is the pair at fault. */
MUST_USE bool assume_no_overlap(LoopEditor *editor, const Origins *a, const Origins *b,
                                Assumption *untested);
/* Call this before the functions in `root` may be bufferized. That takes a tensor argument to lie
 * apart from whatever else is written, so the buffer that it becomes needs no test. */
void note_tensor_arguments(LoopEditor *editor, const Op *root);
/* For origins whose aliasing is ALIAS_UNLESS_DISTINCT: whether that has settled it. */
bool needs_no_overlap_test(LoopEditor *editor, const Origins *a, const Origins *b);
/* That no subscript of a load or store wraps, as analysis/dependence/wrapping.h describes. `start`
 * is the first op that the rewrite will change. */
MUST_USE bool assume_no_wrap(LoopEditor *editor, const Op *access, const Op *scope,
                             const Op *start);
/* That a value which is known on entry to the function around `at` lies from -2^bits to 2^bits - 1.
 * The checks are on. */
void assume_small_on_entry(LoopEditor *editor, const Op *at, const Value *value, unsigned bits);
/* That two indices, which must be known on entry to the function, are equal. */
MUST_USE bool assume_equal(LoopEditor *editor, const Value *a, const Value *b, const char *text);
/* That the product of the loops' trip counts is at most `limit`. */
bool assume_few_trips(LoopEditor *editor, const OpVec *loops, double limit);

/* Call this after deciding, and before the first change to the ops from `first` to `last`. Keeps
 * the code as written, to run if one of the editor's conditions does not hold. A trial
 * does that for all its steps. */
void keep_as_written(LoopEditor *editor, Op *first, Op *last);

/* Whether the product of some unsigned integers is at most `limit`. It cannot overflow. */
Value *build_product_at_most(Rewriter *rw, Values factors, double limit);

#endif
