/* The loops that are parallel by their kind: scf.parallel and scf.forall. */
#include "analysis/dependence/reduction.h"
#include "dialect/arith/arith.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/bounds.h"
#include "ir/effects.h"
#include "lower/threads/threads.h"

enum {
    /* From this much work at each point, a division or a stored term is not felt. */
    HEAVY_WORK = 200,
    BATCH = 4096,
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

/* Replaces the grid by one loop from 0 over its first `depth` dimensions, in their order. */
static Op *merge_dimensions(Rewriter *rw, Op *grid, size_t depth)
{
    assert(depth != 0);
    OpVec nest = {0};
    ValueVec counts = {0};
    grid_to_for(rw, grid, &nest);
    Op *outermost = nest.items[0];
    rewriter_before(rw, outermost);
    Value *total = NULL;
    for (size_t i = 0; i < depth; i++) {
        vec_push(&counts, build_trip_count(rw, nest.items[i]));
        total = i == 0 ? counts.items[i] : build_binary(rw, ARITH_MULI, total, counts.items[i]);
    }
    Op *merged = nest_in_count(rw, outermost, total);
    Value *rest = for_induction(merged);
    for (size_t i = depth - 1; i > 0; i--) {
        rewriter_before(rw, outermost);
        Value *number = build_binary(rw, ARITH_REMUI, rest, counts.items[i]);
        rest = build_binary(rw, ARITH_DIVUI, rest, counts.items[i]);
        run_only_iteration(rw, nest.items[i], number);
    }
    run_only_iteration(rw, outermost, rest);
    vec_free(&nest);
    vec_free(&counts);
    return merged;
}

/* ---- Reductions that must keep their order. The threads compute a batch of terms, which one of
 * them then combines. ---- */

static bool can_store_terms(const Op *grid)
{
    const Op *reduce = op_body(grid, 0)->last;
    for (size_t i = 0; i < reduce->operand_count; i++)
        if (!type_is_number(type_scalar(op_operand(reduce, i)->type)))
            return false;
    FOR_EACH_NESTED_OP (op, reduce) {
        for (size_t i = 0; op != reduce && i < op->operand_count; i++)
            if (value_is_inside(op_operand(op, i), grid) &&
                !value_is_inside(op_operand(op, i), reduce))
                return false;
    }
    return op_effects(reduce) == 0;
}

/* Sends each term through a buffer. The slots that are written and read are placeholders, and
 * the ops from the second on only combine. */
static void store_terms(Rewriter *rw, Op *grid, Value **written, Value **read)
{
    Op *reduce = op_body(grid, 0)->last;
    rewriter_before(rw, reduce);
    *written = build_index(rw, 0);
    *read = build_index(rw, 0);
    for (size_t i = 0; i < reduce->operand_count; i++) {
        Value *term = op_operand(reduce, i);
        rewriter_before(rw, grid);
        const Type *type = type_memref(INTS(BATCH), term->type, NULL, NULL);
        Value *terms = build_allocation(rw, MEMREF_ALLOC, type, NO_VALUES, 0);
        rewriter_after(rw, grid);
        build_dealloc(rw, terms);
        rewriter_before(rw, value_op(*read));
        build_store(rw, term, terms, VALUES(*written));
        rewriter_before(rw, reduce);
        rewriter_set_operand(rw, reduce, i, build_load(rw, terms, VALUES(*read)));
    }
}

static Op *reduce_in_order(Rewriter *rw, Op *grid)
{
    Value *written, *read;
    store_terms(rw, grid, &written, &read);
    Op *combining = merge_dimensions(rw, grid, loop_rank(grid));
    Value *total = for_upper(combining);
    rewriter_before(rw, combining);
    Value *batch = build_index(rw, BATCH);
    Op *batches = nest_in_count(rw, combining, build_binary(rw, ARITH_CEILDIVUI, total, batch));
    rewriter_before(rw, combining);
    Value *first = build_binary(rw, ARITH_MULI, for_induction(batches), batch);
    Value *count = build_binary(rw, ARITH_MINUI, build_binary(rw, ARITH_SUBI, total, first), batch);
    rewriter_set_operand(rw, combining, 1, count);
    Op *computing = build_for(rw, for_lower(combining), count, for_step(combining), NO_VALUES);
    rewriter_in_body(rw, for_body(computing));
    rewriter_replace_uses(rw, for_induction(combining),
                          build_binary(rw, ARITH_ADDI, first, for_induction(computing)));
    while (for_body(combining)->first != value_op(read))
        rewriter_move(rw, for_body(combining)->first);
    rewriter_replace_op(rw, value_op(written), VALUES(for_induction(computing)));
    rewriter_replace_op(rw, value_op(read), VALUES(for_induction(combining)));
    return computing;
}

Op *grid_to_parallel_for(Rewriter *rw, Analysis *analysis, Op *grid)
{
    size_t rank = loop_rank(grid);
    bool is_heavy = has_heavy_points(analysis, grid);
    if (!reduces_exactly(grid))
        return is_heavy && can_store_terms(grid) ? reduce_in_order(rw, grid) : NULL;
    /* A light innermost loop stays whole, for LLVM to vectorize. */
    return merge_dimensions(rw, grid, is_heavy || rank == 1 ? rank : rank - 1);
}
