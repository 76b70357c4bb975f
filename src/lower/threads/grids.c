/* The loops that are parallel by their kind: scf.parallel and scf.forall. */
#include "analysis/dependence/reduction.h"
#include "dialect/arith/arith.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/bounds.h"
#include "lower/threads/threads.h"

enum {
    /* From this much work at each point, a division or a stored term is not felt. */
    HEAVY_WORK = 200,
    MOST_STORED_TERMS = 1 << 16,
};

static bool has_heavy_points(Analysis *analysis, const Op *grid)
{
    int64_t work = 0;
    FOR_EACH_OP (op, op_body(grid, 0))
        work += guess_work(analysis, op);
    return work >= HEAVY_WORK;
}

/* Whether the region combines two integers in a way that no grouping changes. */
static bool is_exact(const Block *combination)
{
    const Op *step = combination->first;
    return step->next == combination->last && is_combiner(op_def(step)) &&
           type_scalar(op_result_type(step))->kind != TYPE_FLOAT &&
           op_operand(combination->last, 0) == op_result(step, 0) &&
           value_has_one_use(block_argument(combination, 0)) &&
           value_has_one_use(block_argument(combination, 1));
}

static bool reduces_exactly(const Op *grid)
{
    for (size_t i = 0; i < grid->result_count; i++)
        if (!is_exact(op_body(op_body(grid, 0)->last, i)))
            return false;
    return true;
}

/* Replaces the first `depth` loops of a grid's nest by one, in the same order. */
static Op *merge_outer_loops(Rewriter *rw, const OpVec *nest, size_t depth)
{
    Op *outermost = nest->items[0];
    ValueVec counts = {0};
    rewriter_before(rw, outermost);
    Value *one = build_index(rw, 1), *total = one;
    for (size_t i = 0; i < depth; i++) {
        vec_push(&counts, build_trip_count(rw, nest->items[i]));
        total = build_binary(rw, ARITH_MULI, total, counts.items[i]);
    }
    Op *merged = build_for(rw, build_index(rw, 0), total, one, for_inits(outermost));
    for (size_t i = 0; i < merged->result_count; i++) {
        rewriter_replace_uses(rw, op_result(outermost, i), op_result(merged, i));
        rewriter_set_operand(rw, outermost, FOR_CONTROL_OPERANDS + i,
                             values_at(for_iter_args(merged), i));
    }
    rewriter_in_body(rw, for_body(merged));
    rewriter_move(rw, outermost);
    if (merged->result_count != 0)
        build_yield(rw, op_results(outermost));

    Value *rest = for_induction(merged);
    for (size_t i = depth; i-- > 0;) {
        Op *loop = nest->items[i];
        rewriter_before(rw, outermost);
        Value *trip = i == 0 ? rest : build_binary(rw, ARITH_REMUI, rest, counts.items[i]);
        rest = i == 0 ? NULL : build_binary(rw, ARITH_DIVUI, rest, counts.items[i]);
        Value *offset = build_binary(rw, ARITH_MULI, trip, for_step(loop));
        rewriter_set_operand(rw, loop, 0, build_binary(rw, ARITH_ADDI, for_lower(loop), offset));
        for_inline_body(rw, loop);
    }
    vec_free(&counts);
    return merged;
}

Op *grid_to_parallel_for(Rewriter *rw, Analysis *analysis, Op *grid)
{
    size_t rank = loop_rank(grid);
    if (rank == 0 || !reduces_exactly(grid))
        return NULL;
    /* A light innermost loop stays whole, for LLVM to vectorize. */
    size_t depth = has_heavy_points(analysis, grid) ? rank : rank - 1;
    OpVec nest = {0};
    grid_to_for(rw, grid, &nest);
    Op *loop = depth > 1 ? merge_outer_loops(rw, &nest, depth) : nest.items[0];
    vec_free(&nest);
    return loop;
}
