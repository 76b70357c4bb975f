/* The pass: chooses the loops that get threads. */
#include "lower/threads/threads.h"

#include "dialect/arith/arith.h"
#include "dialect/cf/cf.h"
#include "dialect/func/func.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/bounds.h"
#include "passes/pass.h"
#include "rewrites/loops/parallel.h"
#include "rewrites/loops/scratch.h"

#define CLAIM_FAILURE "__reussir_claim_failure"

enum {
    TINY_WORK = 2000, /* Of a loop that is not worth even asking the runtime. */
};

typedef struct Threading {
    Rewriter *rw;
    Analysis analysis;
    bool keeps_tiny_loops;
} Threading;

/* ---- Choosing ---- */

static bool runs_at_most_once(const Op *loop)
{
    for (size_t i = 0; i < loop_rank(loop); i++) {
        LoopDimension range = loop_dimension(loop, i);
        uint64_t trips;
        if (!constant_trips(range.lower, range.upper, range.step, range.counter->type->width,
                            range.is_unsigned, &trips) ||
            trips > 1)
            return false;
    }
    return true;
}

static bool has_known_form(Threading *threading, const Op *loop)
{
    if (!op_is(loop, SCF_FOR))
        return op_is(loop, SCF_PARALLEL) || (op_is(loop, SCF_FORALL) && loop->result_count == 0);
    LoopEditor editor = loop_editor(threading->rw, &threading->analysis, CHECKS_STRICT);
    bool holds = require_index_range(&editor, loop) && carries_only_reductions(&editor, loop);
    loop_editor_free(&editor);
    return holds;
}

/* That the iterations are independent has been proved, or is the author's word. An scf.parallel
 * that prints is valid all the same, and prints in order. */
static bool deserves_threads(Threading *threading, const Op *loop)
{
    if (!op_is_parallel_loop(loop) || runs_at_most_once(loop) || !has_known_form(threading, loop) ||
        (!threading->keeps_tiny_loops && is_surely_within(&threading->analysis, loop, TINY_WORK)))
        return false;
    Sharing sharing = find_sharing(&threading->analysis, loop);
    bool is_free = sharing.obstacle == OBSTACLE_NONE;
    sharing_free(&sharing);
    return is_free;
}

/* Only the outermost: the threads are busy by the time that an inner one starts. */
static void choose_loops(Threading *threading, Op *function, OpVec *loops)
{
    for (Op *op = op_next_preorder(function, function); op;) {
        bool is_chosen = deserves_threads(threading, op);
        if (is_chosen)
            vec_push(loops, op);
        op = is_chosen || op_has_trait(op, ISOLATED) ? op_next_skipping(op, function)
                                                     : op_next_preorder(op, function);
    }
}

/* ---- Rewriting ---- */

static bool give_threads(Threading *threading, Op *loop)
{
    Rewriter *rw = threading->rw;
    Analysis *analysis = &threading->analysis;
    if (!op_is(loop, SCF_FOR))
        loop = grid_to_parallel_for(rw, analysis, loop);
    if (!loop)
        return false;
    make_sequential(rw, loop);
    rewriter_before(rw, loop);
    Value *work = build_iteration_work(rw, analysis, loop);
    if (loop->result_count != 0)
        loop = reduce_in_blocks(rw, analysis, loop, &work);
    /* All the iterations of a chunk use one buffer. */
    OpVec allocations = {0};
    op_collect(outline_task(rw, analysis, loop, work), MEMREF_ALLOC, &allocations);
    for (size_t i = 0; i < allocations.count; i++)
        hoist_buffer(rw, allocations.items[i]);
    vec_free(&allocations);
    return true;
}

/* A failed cf.assert prints its message itself. Only one thread may get that far. */
static void claim_failures(Rewriter *rw, SymbolTables *symbols, Op *module)
{
    OpVec assertions = {0};
    op_collect(module, CF_ASSERT, &assertions);
    if (assertions.count != 0 && !symbol_lookup(symbols, module, CLAIM_FAILURE)) {
        rewriter_at_start(rw, op_body(module, 0));
        build_func(rw, CLAIM_FAILURE, type_function(rw->context, NO_TYPES, NO_TYPES), true);
    }
    for (size_t i = 0; i < assertions.count; i++) {
        rewriter_before(rw, assertions.items[i]);
        Value *fails = build_not(rw, op_operand(assertions.items[i], 0));
        rewriter_in_body(rw, if_then(build_if(rw, NO_TYPES, fails, false)));
        build_call(rw, CLAIM_FAILURE, NO_TYPES, NO_VALUES);
    }
    vec_free(&assertions);
}

static bool run_outline_tasks(PassRun *run)
{
    Threading threading = {run->rw, {.payload = run->root}, pass_flag(run, "tiny-loops")};
    OpVec loops = {0};
    FOR_EACH_OP (op, op_body(run->root, 0))
        if (op_is(op, FUNC_FUNC))
            choose_loops(&threading, op, &loops);
    bool has_tasks = false;
    for (size_t i = 0; i < loops.count; i++) {
        has_tasks |= give_threads(&threading, loops.items[i]);
        analysis_free(&threading.analysis);
        threading.analysis = (Analysis){.payload = run->root};
    }
    if (has_tasks)
        claim_failures(run->rw, &threading.analysis.symbols, run->root);
    vec_free(&loops);
    analysis_free(&threading.analysis);
    return true;
}

static const PassOption options[] = {
    {"tiny-loops", OPTION_FLAG, NULL, "Also for loops that are too short to gain by threads."},
    {0},
};

static const Pass *const passes[] = {
    &(const Pass){"rrc-outline-tasks",
                  "Moves each outermost parallel loop into a function that threads will run.",
                  "builtin.module", options, .run = run_outline_tasks},
    NULL,
};

void register_thread_passes(Context *context)
{
    passes_register(context, passes);
}
