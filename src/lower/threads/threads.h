/* Turns parallel loops into tasks for the runtime's threads.
 *
 * A task is a function that runs a range of a loop's iterations. In the loop's place stands a call
 * that runs them all, so the IR keeps its meaning for the passes that follow. The lowering to LLVM
 * then hands each such call to the runtime: see to_llvm/task_calls.h. */
#ifndef RRC_LOWER_THREADS_THREADS_H
#define RRC_LOWER_THREADS_THREADS_H

#include "rewrites/loops/iterations.h"
#include "rewrites/loops/sharing.h"

/* Marks a task. Its arguments are these three indices, and then the values that it captures. */
#define TASK_ATTR "rrc.task"

enum {
    TASK_FIRST, /* Iterations count from 0. */
    TASK_END,
    TASK_WORK, /* For the runtime alone. */
    TASK_CAPTURES,
};

void register_thread_passes(Context *context);

/* ---- work.c: rough counts of instructions ---- */

/* Of one run of `op`, with a guess for each trip count that is not a constant. */
int64_t guess_work(Analysis *analysis, const Op *op);
/* Whether all trip counts in `op` are constants, and it runs at most that many instructions. */
bool is_surely_within(Analysis *analysis, const Op *op, int64_t work);
/* Of one iteration of an scf.for, from the trip counts that are known before it. From 1 to 2^30. */
Value *build_iteration_work(Rewriter *rw, Analysis *analysis, const Op *loop);
/* Of doing that much work `times` times. Both are indices. */
Value *build_repeated_work(Rewriter *rw, Value *work, Value *times);

/* ---- grids.c ---- */

/* Replaces an scf.parallel or an scf.forall by scf.for loops, and returns the one whose iterations
 * the threads are to share. Returns NULL, and changes nothing, if they are better left in order. */
Op *grid_to_parallel_for(Rewriter *rw, Analysis *analysis, Op *grid);

/* ---- partials.c ---- */

/* Needs an scf.for that carries only reductions. Leaves a loop that carries nothing, over blocks of
 * its iterations, and returns it. The blocks depend on the trip count alone, and their results are
 * combined in order, so the number of threads changes no bit. *work is that of an iteration, and
 * becomes that of a block. */
Op *reduce_in_blocks(Rewriter *rw, Analysis *analysis, Op *loop, Value **work);

/* ---- tasks.c ---- */

/* Moves an scf.for that carries nothing into a new task, which it returns. `work` is of one
 * iteration. */
Op *outline_task(Rewriter *rw, Analysis *analysis, Op *loop, Value *work);

#endif
