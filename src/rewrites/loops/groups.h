/* Taking a loop's iterations several at a time, which unrolling, jamming, tiling and vectorizing
 * share. It takes three steps: groups_begin(), a change to the body so that it does the work of a
 * whole group from the induction variable on, and groups_finish(). */
#ifndef RRC_REWRITES_LOOPS_GROUPS_H
#define RRC_REWRITES_LOOPS_GROUPS_H

#include "rewrites/loops/editor.h"

typedef struct Groups {
    Op *rest;      /* The remainder loop, after the main one. NULL if no iterations remain. */
    Value *upper;  /* Of the main loop. */
    Value *stride; /* The step times the size of a group. */
    /* Set where the stride may not fit the loop's type. The main loop then counts groups. */
    Value *count;
} Groups;

/* The factor, clamped to the loop's greatest possible trip count. */
uint64_t cut_factor(const Op *loop, uint64_t factor);
/* Whether the loop may have `size` iterations, given the facts that hold at the loop. Code for a
 * group that never fills is not worth building, and no dependence would keep its ops in order. */
bool may_fill_group(LoopEditor *editor, const Op *loop, uint64_t size);

/* Builds the new bounds before `at`, which is the loop or one around it, and nothing else. */
Groups groups_plan(LoopEditor *editor, const Op *loop, uint64_t size, Op *at);
/* Builds the new bounds before the loop, and the remainder loop after it. `size` is not 0, and has
 * been clamped by cut_factor(). */
Groups groups_begin(LoopEditor *editor, Op *loop, uint64_t size);
void groups_finish(Rewriter *rw, Op *loop, const Groups *groups);

/* ---- Pieces that other rewrites use too ---- */

/* Adds a copy after `loop` that takes over its values, and runs from `bound` on. The caller makes
 * `bound` the upper bound of `loop`. */
Op *append_continuation(Rewriter *rw, Op *loop, Value *bound);

/* Makes the loop count from `lower` to `upper` in another variable, perhaps of another type, and
 * moves the insertion point to the start of the body. There the caller computes the old induction
 * variable, and passes it to finish_recount(). */
Value *begin_recount(Rewriter *rw, Op *loop, Value *lower, Value *upper, Value *step);
void finish_recount(Rewriter *rw, Op *loop, Value *old_induction);

/* What the ranges prove of a loop's bounds, read as signed. */
typedef struct SpanFacts {
    bool fits; /* upper - lower does not wrap, and an unsigned loop would do as a signed one. */
    bool is_ordered; /* lower <= upper */
    bool starts;     /* lower < upper */
    bool rounds_up;  /* upper - lower + step - 1 is not negative, and a last step does not wrap. */
} SpanFacts;

SpanFacts span_facts(LoopEditor *editor, const Op *loop, const Op *at);

#endif
