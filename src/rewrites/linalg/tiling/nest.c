#include "rewrites/linalg/tiling/nest.h"

#include "dialect/affine/index_math.h"
#include "dialect/scf/scf.h"
#include "dialect/tensor/tensor.h"
#include "dialect/vector/vector.h"
#include "ir/dominance.h"
#include "ir/interfaces/result_sizes.h"
#include "ir/permutation.h"
#include "rewrites/linalg/legality.h"

/* ---- Planning ---- */

bool require_size_at(LoopEditor *editor, const Op *op, Mixed size)
{
    int64_t constant;
    if (mixed_constant(size, &constant))
        return constant >= 0 || refuse(editor, op, "a size cannot be negative, and one is %lld",
                                       (long long)constant);
    Dominance dominance = {0};
    const Op *scope = op_enclosing_with_trait(op, ISOLATED);
    bool is_available = (!scope || value_is_inside(size.value, scope)) &&
                        value_dominates(&dominance, size.value, op);
    dominance_free(&dominance);
    return is_available || refuse(editor, value_owner(size.value),
                                  "this size is not computed before the op that is to use it");
}

bool require_tiles(LoopEditor *editor, const Op *op, const Cut *cuts)
{
    const Tiling *tiling = OP_INTERFACE(op, Tiling);
    const char *obstacle = tiling->obstacle ? tiling->obstacle(op, cuts) : NULL;
    if (obstacle)
        return refuse(editor, op, "%s", obstacle);
    for (size_t i = 0; i < op->operand_count; i++)
        if (type_is_shaped(op_operand(op, i)->type) &&
            int_list_holds(op_operand(op, i)->type->shape, 0))
            return refuse(editor, op, "operand #%zu has no elements, and so no slices", i);
    if (op_parent(op) && op_has_trait(op_parent(op), MASKS_BODY))
        return refuse(editor, op, "this has to stay alone under its mask");
    return require_independent_iterations(editor, op);
}

static bool is_scalable(const TileNest *nest, size_t loop)
{
    return loop < nest->options.scalable.count && nest->options.scalable.items[loop] != 0;
}

static Cut plan_cut(const TileNest *nest, size_t loop)
{
    int64_t size, range = nest->tiling->static_range(nest->op, loop);
    if (!mixed_constant(nest->options.sizes.items[loop], &size))
        return (Cut){1, range, false};
    if (size != 0 && nest->options.kind == TILE_WITH_THREADS) {
        if (range == DYNAMIC)
            return size == 1 ? whole_cut(range) : (Cut){1, DYNAMIC, false};
        /* Threads past the first have nothing to do if the range is 1, but they do exist. */
        int64_t share = MAX(ceil_divide(range, size), 1);
        return size == 1 ? whole_cut(range) : (Cut){share, share, false};
    }
    if (size == 0 || (range != DYNAMIC && size >= range))
        return whole_cut(range);
    return (Cut){size, is_scalable(nest, loop) ? range : size, false};
}

bool plan_nest(LoopEditor *editor, Op *op, TilingOptions options, TileNest *nest)
{
    Context *context = op_context(op);
    const Tiling *tiling = OP_INTERFACE(op, Tiling);
    size_t rank = tiling->loop_count(op);
    Mixed *sizes = new_indices(context, rank);
    int64_t *order = ARENA_ARRAY(context_arena(context), int64_t, rank);
    for (size_t i = 0; i < rank; i++) {
        sizes[i] = i < options.sizes.count ? mixed_folded(options.sizes.items[i]) : mixed_int(0);
        order[i] = i < options.order.count ? options.order.items[i] : (int64_t)i;
        if (!require_size_at(editor, op, sizes[i]))
            return false;
    }
    options.sizes = (MixedList){sizes, rank};
    options.order = (IntList){order, rank};
    if (!is_permutation(options.order))
        return refuse(editor, op, "the interchange is no permutation of the %zu loops of this op",
                      rank);
    *nest = (TileNest){editor,  op,   tiling,
                       options, rank, .cuts = ARENA_ARRAY(context_arena(context), Cut, rank)};
    for (size_t i = 0; i < rank; i++)
        nest->cuts[i] = plan_cut(nest, i);
    return require_tiles(editor, op, nest->cuts);
}

bool require_tile_order(TileNest *nest)
{
    int64_t *sizes = ARENA_ARRAY(context_arena(op_context(nest->op)), int64_t, nest->rank);
    for (size_t i = 0; i < nest->rank; i++) {
        Cut cut = nest->cuts[i];
        sizes[i] = cut.is_whole ? 0 : cut.longest == cut.alignment ? cut.longest : DYNAMIC;
    }
    nest->reorders =
        op_is_structured(nest->op) &&
        !tiling_keeps_reductions(nest->op, (IntList){sizes, nest->rank}, nest->options.order);
    return !nest->reorders || require_any_reduction_order(nest->editor, nest->op);
}

bool require_disjoint_tiles(const TileNest *nest, size_t loop)
{
    const Op *op = nest->op;
    if (nest->cuts[loop].is_whole || nest->editor->checks == CHECKS_OFF)
        return true;
    if (tiling_iterator(op, loop) == ITERATOR_REDUCTION)
        return refuse(nest->editor, op,
                      "loop #%zu is a reduction, so its tiles would race to update the same "
                      "elements; `tile_reduction_using_forall` gives each its own",
                      loop);
    for (size_t i = 0; op_is_structured(op) && i < op_inits(op).count; i++) {
        AffineMap map = structured_map(op, op_init_positions(op).start + i);
        bool is_disjoint = false;
        for (size_t dim = 0; dim < map.results.count; dim++) {
            const AffineExpr *expr = map.results.items[dim];
            expr = expr->kind == AFFINE_MUL ? expr->left : expr;
            is_disjoint = is_disjoint || expr == affine_dim(op_context(op), loop);
        }
        if (!is_disjoint)
            return refuse(nest->editor, op,
                          "the tiles of loop #%zu may overlap in result #%zu, so they would race",
                          loop, i);
    }
    return true;
}

/* ---- Building ---- */

void measure_nest(TileNest *nest)
{
    Rewriter *rw = nest->editor->rw;
    rewriter_before(rw, nest->op);
    nest->domain = nest->tiling->build_domain(rw, nest->op);
    nest->steps = new_indices(rw->context, nest->rank);
    for (size_t i = 0; i < nest->rank; i++) {
        Mixed size = nest->options.sizes.items[i];
        if (!nest_tiles_loop(nest, i))
            continue;
        if (is_scalable(nest, i)) {
            Value *factor = build_mixed(rw, size);
            Value *scale = build_value(rw, VECTOR_VSCALE, factor->type, NO_VALUES);
            size = mixed_value(build_binary(rw, ARITH_MULI, factor, scale));
        }
        if (nest->options.kind == TILE_WITH_THREADS)
            size = index_of_symbols(rw, AFFINE_CEIL_DIV, nest->domain.items[i], size);
        nest->steps[i] = size;
    }
}

static void enter_for_loops(TileNest *nest, IntList tiled, Values tensors)
{
    Rewriter *rw = nest->editor->rw;
    Value **lower = ARENA_ARRAY(context_arena(rw->context), Value *, 3 * tiled.count);
    Value **upper = lower + tiled.count, **steps = upper + tiled.count;
    /* Each loop has constants of its own, which outlining passes on one by one. */
    for (size_t i = 0; i < tiled.count; i++) {
        lower[i] = build_index(rw, 0);
        upper[i] = build_mixed(rw, nest->domain.items[tiled.items[i]]);
        steps[i] = build_mixed(rw, nest->steps[tiled.items[i]]);
    }
    for (size_t i = 0; i < tiled.count; i++) {
        Op *loop = build_for(rw, lower[i], upper[i], steps[i], tensors);
        if (i != 0 && tensors.count != 0)
            build_yield(rw, op_results(loop));
        vec_push_in(context_arena(rw->context), &nest->loops, loop);
        nest->counters[tiled.items[i]] = mixed_value(for_induction(loop));
        tensors = for_iter_args(loop);
        rewriter_in_body(rw, for_body(loop));
    }
    nest->carried = tensors;
}

/* Whether a thread may find nothing left of the loop. */
static bool may_idle(const TileNest *nest, size_t loop)
{
    int64_t step, threads, range, taken;
    return !mixed_constant(nest->steps[loop], &step) ||
           !mixed_constant(nest->options.sizes.items[loop], &threads) ||
           !mixed_constant(nest->domain.items[loop], &range) ||
           !checked_multiply(step, threads - 1, &taken) || taken >= range;
}

/* An empty tile of a pack would still touch a block, and one of a convolution a window. */
static bool empty_tiles_touch_nothing(const Op *op)
{
    return op_is_structured(op) ? structured_has_plain_maps(op)
                                : op_is(op, TENSOR_PAD) || op_is(op, LINALG_SOFTMAX);
}

/* Leaves out the threads that would be idle, unless they are harmless. */
static Mixed build_thread_count(const TileNest *nest, size_t loop)
{
    Rewriter *rw = nest->editor->rw;
    if (empty_tiles_touch_nothing(nest->op) || !may_idle(nest, loop))
        return nest->options.sizes.items[loop];
    return index_binary(rw, AFFINE_CEIL_DIV, nest->domain.items[loop],
                        index_max(rw, nest->steps[loop], mixed_int(1)));
}

static void enter_forall(TileNest *nest, IntList tiled, Values tensors)
{
    Rewriter *rw = nest->editor->rw;
    Context *context = rw->context;
    Mixed *ends = new_indices(context, tiled.count), *steps = new_indices(context, tiled.count);
    for (size_t i = 0; i < tiled.count; i++) {
        size_t loop = (size_t)tiled.items[i];
        bool counts_threads = nest->options.kind == TILE_WITH_THREADS;
        ends[i] = counts_threads ? build_thread_count(nest, loop) : nest->domain.items[loop];
        steps[i] = counts_threads ? mixed_int(1) : nest->steps[loop];
    }
    Op *loop =
        build_forall(rw, mixed_list_filled(context, tiled.count, 0), (MixedList){ends, tiled.count},
                     (MixedList){steps, tiled.count}, tensors);
    rewriter_set_attr(rw, loop, "mapping", nest->options.mapping);
    vec_push_in(context_arena(context), &nest->loops, loop);
    for (size_t i = 0; i < tiled.count; i++)
        nest->counters[tiled.items[i]] = mixed_value(block_argument(op_body(loop, 0), i));
    nest->carried = forall_shared_args(loop);
    rewriter_in_body(rw, op_body(loop, 0));
}

static bool divides(Mixed step, Mixed range)
{
    int64_t divisor, dividend;
    return mixed_constant(step, &divisor) &&
           (divisor == 1 || (mixed_constant(range, &dividend) && dividend % divisor == 0));
}

/* The last tile may be short. */
static Mixed build_tile_size(const TileNest *nest, size_t loop)
{
    Context *context = op_context(nest->op);
    Mixed step = nest->steps[loop], range = nest->domain.items[loop];
    if (divides(step, range))
        return step;
    const AffineExpr *rest = affine_subtract(affine_symbol(context, 0), affine_dim(context, 0));
    AffineMap map = {1, 2, AFFINE_EXPRS(rest, affine_symbol(context, 1))};
    return build_folded_affine(nest->editor->rw, AFFINE_MIN, map,
                               MIXED(nest->counters[loop], range, step));
}

static Mixed build_thread_share(const TileNest *nest, size_t loop, Mixed offset)
{
    Rewriter *rw = nest->editor->rw;
    Mixed size = nest->steps[loop], range = nest->domain.items[loop];
    int64_t step, threads, all;
    if (!mixed_constant(size, &step) ||
        !mixed_constant(nest->options.sizes.items[loop], &threads) ||
        !checked_multiply(step, threads, &all) || !mixed_is(range, all)) {
        if (mixed_is(nest->options.sizes.items[loop], 1))
            return index_max(rw, mixed_int(0), size);
        const AffineExpr *rest =
            affine_subtract(affine_symbol(rw->context, 0), affine_dim(rw->context, 0));
        size = index_min(rw, index_apply(rw, rest, 1, MIXED(offset, range)), size);
    }
    return may_idle(nest, loop) ? index_max(rw, mixed_int(0), size) : size;
}

void enter_nest(TileNest *nest, Values tensors)
{
    Rewriter *rw = nest->editor->rw;
    IntVec tiled = {0};
    for (size_t i = 0; i < nest->rank; i++)
        if (nest_tiles_loop(nest, (size_t)nest->options.order.items[i]))
            vec_push(&tiled, nest->options.order.items[i]);
    nest->counters = new_indices(rw->context, nest->rank);
    if (nest->options.kind == TILE_WITH_FOR)
        enter_for_loops(nest, LIST_OF(IntList, tiled), tensors);
    else
        enter_forall(nest, LIST_OF(IntList, tiled), tensors);

    Mixed *offsets = new_indices(rw->context, nest->rank);
    Mixed *sizes = new_indices(rw->context, nest->rank);
    for (size_t i = 0; i < nest->rank; i++)
        sizes[i] = nest->domain.items[i];
    for (size_t i = 0; i < tiled.count; i++) {
        size_t loop = (size_t)tiled.items[i];
        if (nest->options.kind == TILE_WITH_THREADS) {
            offsets[loop] = index_binary(rw, AFFINE_MUL, nest->counters[loop], nest->steps[loop]);
            sizes[loop] = build_thread_share(nest, loop, offsets[loop]);
        } else {
            offsets[loop] = nest->counters[loop];
            sizes[loop] = build_tile_size(nest, loop);
        }
    }
    nest->tile = (Tile){{offsets, nest->rank}, {sizes, nest->rank}, nest->cuts};
    vec_free(&tiled);
}

Values leave_nest(TileNest *nest, Values tiles, const Slice *places)
{
    Rewriter *rw = nest->editor->rw;
    Op *outermost = nest->loops.items[0];
    bool is_forall = op_is(outermost, SCF_FORALL);
    ValueVec updated = {0};
    if (is_forall)
        rewriter_at_end(rw, op_body(op_body(outermost, 0)->last, 0));
    for (size_t i = 0; i < tiles.count; i++) {
        Op *insertion = build_slice_insertion(
            rw, is_forall ? TENSOR_PARALLEL_INSERT_SLICE : TENSOR_INSERT_SLICE, values_at(tiles, i),
            values_at(nest->carried, i), places[i]);
        values_append(&updated, op_results(insertion));
    }
    if (updated.count != 0)
        build_yield(rw, VALUES_IN(updated));
    vec_free(&updated);
    rewriter_after(rw, outermost);
    return op_results(outermost);
}

Values build_destinations(Rewriter *rw, const Op *op)
{
    if (OP_INTERFACE(op, Destination))
        return op_inits(op);
    MixedList sizes = build_result_sizes(rw, op_result(op, 0));
    Value *empty = build_tensor_empty(rw, sizes, op_result_type(op)->element);
    return op_results(value_op(build_tensor_cast(rw, empty, op_result_type(op))));
}
