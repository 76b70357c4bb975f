/* Turns a loop rewrite's decision into the outcome of its transform op. */
#ifndef RRC_TRANSFORM_INTERPRETER_LOOP_OUTCOME_H
#define RRC_TRANSFORM_INTERPRETER_LOOP_OUTCOME_H

#include "rewrites/loops/editor.h"
#include "transform/interpreter/transform_op.h"

/* The interface of an op that rewrites each loop in its handle. */
#define EACH_LOOP(function) TRANSFORM(.apply_each = (function), .flags = TRANSFORM_LOOP_REWRITE)
/* The same for an op that fails on an empty handle. */
#define ON_EACH(function) \
    TRANSFORM(.apply_each = (function), .flags = TRANSFORM_LOOP_REWRITE | TRANSFORM_NEEDS_TARGET)

LoopEditor *interp_editor(Interp *interp);

/* Tells the observer. The next two do so themselves. */
void announce_verdict(Interp *interp, const Op *self, const Op *target, Verdict verdict);
/* A refusal is a silenceable failure with `message`, and the editor's reasons as its notes. The
 * conditions that a rewrite depends on are kept for add_run_time_tests(). */
Outcome conclude_rewrite(Interp *interp, const Op *self, const Op *target, bool applied,
                         const char *message);
/* The same, with the failure reported at another op than `self`. */
Outcome conclude_at(Interp *interp, const Op *self, const Op *target, bool applied, const Op *at,
                    const char *message);
/* The same for a rewrite that yields one op, or NULL. That op is added to result 0. */
Outcome conclude_with(Interp *interp, const Op *self, const Op *target, Op *result,
                      const char *message);
/* The same after patterns have run. Most give no verdict. One that refuses leaves its op as it is,
 * and fails the transform op. */
Outcome conclude_patterns(Interp *interp, const Op *self, const Op *target);

/* Call this when the schedule ends. It asks again of each loop that is marked as parallel whether
 * it can be, since any rewrite may have changed that. One that cannot loses its mark, with a
 * warning. A loop over copies that has no such mark is jammed: see privatize.h. */
void review_parallel_loops(Interp *interp);

/* Adds the run-time tests that rewrites in or around `root` have asked for, and places their
 * scratch buffers; all of them if `root` is NULL. Call it when the schedule ends, and before an op
 * that may move code between functions, change a signature or lower a function, since the tests
 * could not be added afterwards. */
Outcome add_run_time_tests(Interp *interp, const Op *root);

/* For the end of the schedule: applies mask_remainder() to each loop that has the mark. */
void mask_remainders(Interp *interp);

#endif
