/* The loop rewrites. Each keeps the program's meaning, or declines as editor.h describes. Where
 * MLIR's own rewrite is provably right, each leaves the very ops that MLIR does. */
#ifndef RRC_REWRITES_LOOPS_LOOPS_H
#define RRC_REWRITES_LOOPS_LOOPS_H

#include "passes/greedy.h"
#include "rewrites/loops/editor.h"

/* Replaces an scf.for that is certain to run once or never, or an scf.forall that is certain to run
 * once, by what it does. Leaves any other op alone. */
void loop_promote(Rewriter *rw, Op *loop);

/* Repeats the body `factor` times in each iteration. The iterations left over follow in a
 * loop of their own. A factor above the trip count is cut to it, and a loop left with one
 * trip is promoted. */
MUST_USE bool loop_unroll(LoopEditor *editor, Op *loop, uint64_t factor);
/* The same for an affine.for whose bounds are no minimum or maximum. */
MUST_USE bool affine_loop_unroll(LoopEditor *editor, Op *loop, uint64_t factor);
/* For those two: the counter's value that many steps on. */
Value *build_advanced_counter(Rewriter *rw, const Op *loop, int64_t steps);
/* For those two: appends copies of the body, for the next iterations. The step stays as it is. */
void repeat_loop_body(Rewriter *rw, Op *loop, uint64_t factor);

typedef enum JamStyle {
    JAM_PROMOTING, /* A loop left with one trip is promoted, as in loop_unroll(). */
    JAM_KEEPING,   /* The loop is never promoted, and a known number of leftovers is jammed too. */
} JamStyle;

/* The same, but the copies of each inner loop become one loop that carries all their values. Needs
 * inner bounds that do not vary with `loop`, and no dependence that the new order would break.
 * Returns the jammed loop, which may have been promoted and so be erased. */
MUST_USE Op *loop_jam(LoopEditor *editor, Op *loop, uint64_t factor, JamStyle style);
/* The same for an affine.for. If it has inner loops, none may carry a value. */
MUST_USE bool affine_loop_jam(LoopEditor *editor, Op *loop, uint64_t factor);

/* Each returns the new loop, a copy that runs some of the iterations: a last one that has
 * less than a step of room, the first one, or those from `count` on, which counts from the
 * end if it is negative. */
MUST_USE Op *loop_peel_last(LoopEditor *editor, Op *loop);
MUST_USE Op *loop_peel_first(LoopEditor *editor, Op *loop);
MUST_USE Op *loop_split(LoopEditor *editor, Op *loop, int64_t count);

/* Merges perfectly nested loops, from `loop` inward, whose bounds are defined outside them and
 * whose carried values pass straight through. The order of iterations stays, and so does `loop`. */
MUST_USE bool loop_coalesce(LoopEditor *editor, Op *loop);
/* The same for affine.for loops that have constant bounds and carry nothing. */
MUST_USE bool affine_loop_coalesce(LoopEditor *editor, Op *loop);
/* As loop_coalesce(), after moving what stands between the loops into the innermost. */
MUST_USE bool loop_coalesce_nested(LoopEditor *editor, Op *loop);

/* Why `target` could not be moved to `source`, in MLIR's words, or NULL if it could. Sets *at to
 * the op that is in the way, if one is. */
const char *sibling_obstacle(const Op *target, const Op *source, const Op **at);
/* Whether `target` is a later loop that uses a Reussir array which is made between the two. It
 * cannot move up then, but `source` may move down to it. */
bool must_fuse_downward(const Op *target, const Op *source);
/* Whether both are scf.forall with equal bounds and steps, or scf.for with equal trip counts. */
bool loops_have_same_iterations(Ranges *ranges, const Op *target, const Op *source);
/* Makes one loop, where `source` stood, of two with no obstacle and the same iterations. */
MUST_USE Op *loop_fuse(LoopEditor *editor, Op *target, Op *source);

typedef struct Outlined {
    Op *function, *call;
} Outlined;

/* Moves an op with one region into a new function, under `name` or a free name like it. */
MUST_USE bool loop_outline(LoopEditor *editor, Op *op, const char *name, Outlined *outlined);

/* Overlaps iterations: a new one starts every `interval` cycles, where each op takes one. Needs
 * constant bounds. Returns the loop that runs between the prologue and the epilogue. Sets
 * *has_wrong_bounds if it declines because the loop is not counted or is too short. */
MUST_USE Op *loop_pipeline(LoopEditor *editor, Op *loop, int64_t interval, bool *has_wrong_bounds);

/* Patterns that resolve an affine.min or affine.max by the bounds of the loops around it, and the
 * size of a buffer or a tensor that a loop carries. `ranges` must outlive them. */
void add_loop_bound_patterns(PatternSet *patterns, Ranges *ranges);

void register_loop_passes(Context *context);

#endif
