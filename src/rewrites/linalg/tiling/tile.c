#include "dialect/affine/index_math.h"
#include "dialect/scf/scf.h"
#include "rewrites/linalg/legality.h"
#include "rewrites/linalg/tiling/nest.h"
#include "rewrites/linalg/tiling/partition.h"

static bool tiles_any_loop(const TileNest *nest)
{
    return !mixed_list_is_all(nest->options.sizes, 0);
}

bool check_tiling(TileNest *nest)
{
    if (!tiles_any_loop(nest))
        return true;
    for (size_t i = 0; nest->options.kind != TILE_WITH_FOR && i < nest->rank; i++)
        if (!require_disjoint_tiles(nest, i))
            return false;
    return require_tile_order(nest);
}

TiledLoops build_tiling(TileNest *nest)
{
    Rewriter *rw = nest->editor->rw;
    Op *op = nest->op;
    if (!tiles_any_loop(nest))
        return (TiledLoops){.op = op};
    measure_nest(nest);
    bool has_results = op->result_count != 0;
    enter_nest(nest, has_results ? build_destinations(rw, op) : NO_VALUES);
    TiledOp tiled =
        nest->tiling->build_tile(rw, op, has_results ? nest->carried : op_inits(op), nest->tile);
    if (nest->reorders)
        drop_combiner_flags(rw, tiled.op);
    Slice *places = ARENA_ARRAY(context_arena(rw->context), Slice, op->result_count);
    for (size_t i = 0; i < op->result_count; i++) {
        IntList loops;
        places[i] = nest->tiling->result_slice(rw, op, i, nest->tile);
        if (nest->options.extents && nest->tiling->result_loops &&
            nest->tiling->result_loops(op, i, &loops))
            record_extents(nest->options.extents, values_at(nest->carried, i),
                           permuted_mixed(rw->context, nest->domain, loops));
    }
    rewriter_replace_op(rw, op, leave_nest(nest, tiled.results, places));
    return (TiledLoops){tiled.op, nest->loops};
}

/* Makes each counter of an scf.forall that starts at 0 count its iterations. */
static void count_tiles(Rewriter *rw, Op *loop)
{
    Context *context = rw->context;
    LoopBounds bounds = loop_bounds(loop);
    size_t rank = bounds.step.count;
    if (mixed_list_is_all(bounds.step, 1))
        return;
    Mixed *counts = new_indices(context, rank);
    rewriter_before(rw, loop);
    for (size_t i = 0; i < rank; i++)
        counts[i] =
            index_of_symbols(rw, AFFINE_CEIL_DIV, bounds.upper.items[i], bounds.step.items[i]);
    op_set_mixed_list(rw, loop, "staticUpperBound", "dynamicUpperBound", (MixedList){counts, rank});
    op_set_mixed_list(rw, loop, "staticStep", "dynamicStep", mixed_list_filled(context, rank, 1));
    rewriter_at_start(rw, op_body(loop, 0));
    for (size_t i = 0; i < rank; i++) {
        Value *counter = block_argument(op_body(loop, 0), i);
        Value *offset =
            index_binary(rw, AFFINE_MUL, mixed_value(counter), bounds.step.items[i]).value;
        if (offset == counter)
            continue;
        rewriter_replace_uses(rw, counter, offset);
        Op *product = value_op(offset);
        for (size_t k = 0; k < product->operand_count; k++)
            if (op_operand(product, k) == offset)
                rewriter_set_operand(rw, product, k, counter);
    }
}

bool tile_op(LoopEditor *editor, Op *op, TilingOptions options, TiledLoops *tiled)
{
    TileNest nest;
    if (!plan_nest(editor, op, options, &nest) || !check_tiling(&nest))
        return false;
    *tiled = build_tiling(&nest);
    if (options.kind == TILE_WITH_FORALL && tiled->loops.count != 0)
        count_tiles(editor->rw, tiled->loops.items[0]);
    return true;
}
