/* Fusing a producer into an op that exists already. Nothing is known of that op's slices but what
 * partition.h can prove. */
#include "dialect/linalg/linalg.h"
#include "dialect/scf/scf.h"
#include "dialect/tensor/tensor.h"
#include "rewrites/linalg/tiling/fusion.h"
#include "rewrites/linalg/tiling/nest.h"
#include "rewrites/linalg/tiling/partition.h"
#include "rewrites/linalg/tiling/producer.h"

/* ---- Carried tensors. Only scf.for and scf.forall have any here. ---- */

static Values carried_arguments(const Op *loop)
{
    return op_is(loop, SCF_FOR)      ? for_iter_args(loop)
           : op_is(loop, SCF_FORALL) ? forall_shared_args(loop)
                                     : NO_VALUES;
}

static size_t first_init(const Op *loop)
{
    return loop->operand_count - carried_arguments(loop).count;
}

/* NULL for any value that is no loop's argument for a carried one. */
static Value *initial_value(const Value *value)
{
    if (!value->is_argument)
        return NULL;
    const Op *loop = value_owner(value);
    return carried_arguments(loop).count != 0 && value->index >= loop_rank(loop)
               ? op_operand(loop, first_init(loop) + value->index - loop_rank(loop))
               : NULL;
}

static bool is_insertion_into(const Use *use)
{
    return op_inserts_slice(use->op) && use_index(use) == 1;
}

/* Whether each iteration replaces this slice of the carried tensor, and no other. */
static bool updates_only(const Op *loop, const Value *carried, Slice slice)
{
    if (op_is(loop, SCF_FOR)) {
        const Op *update =
            value_op_if(values_at(for_yielded(loop), carried->index - 1U), TENSOR_INSERT_SLICE);
        return update && slice_whole(update) == carried &&
               slices_coincide(op_context(loop), op_slice(update), slice);
    }
    bool is_updated = false;
    FOR_EACH_USE (use, carried) {
        if (!op_is(use->op, TENSOR_PARALLEL_INSERT_SLICE) || !is_insertion_into(use))
            continue;
        if (!slices_coincide(op_context(loop), op_slice(use->op), slice))
            return false;
        is_updated = true;
    }
    return is_updated;
}

static bool updates_each_once(const Container *container, Value *carried, Slice slice)
{
    const Op *loop = value_owner(carried);
    return updates_only(loop, carried, slice) &&
           slices_partition(container->extents, loop, slice, carried);
}

/* ---- A slice of the result ---- */

/* Whether the tile may be computed in the carried tensor, which saves a buffer. That needs the
 * init's elements to be still there or not to matter, and a thread to keep to its own slice. */
static bool may_compute_in(const Container *container, ProducerTile plan, size_t init,
                           Value *carried)
{
    const Op *producer = value_op(plan.result);
    size_t first = op_init_positions(producer).start;
    Value *original = op_operand(producer, first + init), *start = initial_value(carried);
    bool is_direct = start == original;
    while (start && start != original)
        start = initial_value(start);
    if (!start || (init != plan.result->index &&
                   structured_maps(producer).items[first + init] !=
                       structured_maps(producer).items[first + plan.result->index]))
        return false;
    bool overwrites = !op_is_structured(producer) || structured_overwrites(producer, first + init);
    Slice slice = op_slice(plan.slice);
    if (op_is(value_owner(carried), SCF_FORALL))
        return (overwrites || is_direct) && updates_only(value_owner(carried), carried, slice);
    return overwrites || (is_direct && updates_each_once(container, carried, slice));
}

static Value *choose_init(const Container *container, ProducerTile plan, size_t init)
{
    Values carried = carried_arguments(op_parent(plan.slice));
    for (size_t i = carried.count; i-- > 0;)
        if (may_compute_in(container, plan, init, values_at(carried, i)))
            return values_at(carried, i);
    return values_at(op_inits(value_op(plan.result)), init);
}

static bool is_after(const Op *op, const Op *container)
{
    const Op *ancestor = op_ancestor_in(op, container->block);
    return ancestor && op_is_before(container, ancestor);
}

/* Whether the tiles add up to a result that ops after the loop can use in place of the original. */
static bool should_yield(const Container *container, ProducerTile plan)
{
    const Op *loop = container->op;
    if (!op_is(loop, SCF_FORALL) || !value_op_if(plan.result, LINALG_GENERIC) ||
        op_parent(plan.slice) != loop || value_is_inside(plan.result, loop))
        return false;
    FOR_EACH_USE (use, plan.result)
        if (is_after(use->op, loop))
            return slices_partition(container->extents, loop, op_slice(plan.slice), plan.result);
    return false;
}

/* Gives the scf.forall an output that stands for the result from then on. Returns its argument. */
static Value *add_output(Rewriter *rw, Container *container, Value *result)
{
    Op *old = container->op;
    ValueVec outputs = {0};
    values_append(&outputs, op_inits(old));
    vec_push(&outputs, tied_init(result)->value);
    rewriter_before(rw, old);
    Op *loop = container->op = rebuild_with_results(rw, old, values_types(VALUES_IN(outputs)));
    rewriter_splice_operands(rw, loop, "outputs", VALUES_IN(outputs));
    Value *argument = rewriter_add_argument(rw, op_body(loop, 0), result->type);
    rewriter_replace_op(rw, old, values_slice(op_results(loop), 0, outputs.count - 1));
    for (Use *use = result->first_use, *next; use; use = next) {
        next = use->next;
        if (is_after(use->op, loop))
            rewriter_set_operand(rw, use->op, use_index(use), op_result(loop, outputs.count - 1));
    }
    vec_free(&outputs);
    return argument;
}

static void replace_slice(Rewriter *rw, Container *container, ProducerTile plan, TiledOp tiled)
{
    vec_push(&container->fused, tiled.op);
    rewriter_replace_op(rw, plan.slice, VALUES(build_slice_value(rw, plan, tiled)));
}

static void fuse_slice(Rewriter *rw, Container *container, ProducerTile plan)
{
    Values originals = op_inits(value_op(plan.result));
    size_t own = plan.result->index;
    Value **inits = ARENA_ARRAY(context_arena(rw->context), Value *, originals.count);
    for (size_t i = 0; i < originals.count; i++)
        inits[i] = choose_init(container, plan, i);
    Value *output = should_yield(container, plan) ? add_output(rw, container, plan.result) : NULL;
    if (output && inits[own] == values_at(originals, own))
        inits[own] = output;
    TiledOp tiled = build_producer_tile(rw, plan, values_of(inits, originals.count));
    if (output) {
        Rewriter last = *rw;
        Slice slice = op_slice(plan.slice);
        slice_fold(rw->context, &slice);
        rewriter_at_start(&last, op_body(op_body(container->op, 0)->last, 0));
        build_slice_insertion(&last, TENSOR_PARALLEL_INSERT_SLICE, values_at(tiled.results, own),
                              output, slice);
    }
    replace_slice(rw, container, plan, tiled);
}

/* The first use inside the container by a `def`, or by any op if that is NULL. */
static Use *find_inner_use(const Op *producer, const Op *container, const OpDef *def)
{
    for (size_t i = 0; i < producer->result_count; i++)
        FOR_EACH_USE (use, op_result(producer, i))
            if ((!def || (op_is(use->op, def) && use_index(use) == 0)) && use->op != container &&
                op_contains(container, use->op))
                return use;
    return NULL;
}

bool fuse_inner_use(LoopEditor *editor, Op *producer, Container *container)
{
    Rewriter *rw = editor->rw;
    ProducerTile plan;
    Use *use = find_inner_use(producer, container->op, TENSOR_EXTRACT_SLICE);
    if (use && plan_producer_tile(editor, use->value, use->op, &plan)) {
        fuse_slice(rw, container, plan);
        return true;
    }
    if (!require_recomputable(editor, producer, container->op))
        return false;
    use = find_inner_use(producer, container->op, NULL);
    Op *parent = op_parent(use->op);
    rewriter_before(
        rw, op_is(parent, SCF_IN_PARALLEL) || op_has_trait(parent, MASKS_BODY) ? parent : use->op);
    Op *copy = rewriter_clone(rw, producer, NULL);
    rewriter_set_operand(rw, use->op, use_index(use), op_result(copy, use->value->index));
    vec_push(&container->fused, copy);
    return true;
}

/* ---- A slice of a tensor that starts as the result ---- */

static bool is_only_overwritten(const Value *tensor)
{
    FOR_EACH_USE (use, tensor)
        if (!op_is_structured(use->op) || !use_is_init(use) ||
            !structured_overwrites(use->op, use_index(use)))
            return false;
    return true;
}

/* Whether the user can tell nothing of the tensor's elements outside the slice. */
static bool keeps_to_slice(const Use *use, Slice slice)
{
    const Op *user = use->op;
    if (!op_is(user, TENSOR_EXTRACT_SLICE) && !is_insertion_into(use))
        return op_is(user, TENSOR_DIM);
    if (op_is(user, TENSOR_INSERT_SLICE))
        FOR_EACH_USE (later, op_result(user, 0))
            if (later->op != value_block(use->value)->last || !value_has_one_use(later->value))
                return false;
    return slices_coincide(op_context(user), op_slice(user), slice);
}

/* Whether the loop sees the carried tensor only through one slice, which visits each element once.
 * Then the tiles leave nothing of the producer's work undone. */
static bool is_taken_in_tiles(const Container *container, Value *carried, Slice slice)
{
    FOR_EACH_USE (use, carried)
        if (!keeps_to_slice(use, slice))
            return false;
    return updates_each_once(container, carried, slice);
}

typedef VEC(ProducerTile) ProducerTileVec;

/* Plans a tile for the latest slice, and for each other whose elements matter. */
static bool plan_carried_slices(LoopEditor *editor, const Use *init, const Value *carried,
                                ProducerTileVec *plans)
{
    FOR_EACH_USE (use, carried) {
        ProducerTile plan;
        if (!op_is(use->op, TENSOR_EXTRACT_SLICE) || !op_has_uses(use->op) ||
            (plans->count != 0 && is_only_overwritten(op_result(use->op, 0))))
            continue;
        if (!plan_producer_tile(editor, init->value, use->op, &plan))
            return false;
        vec_push_in(context_arena(editor->rw->context), plans, plan);
    }
    return plans->count != 0 ||
           refuse(editor, init->op, "this takes no slice of the tensor that starts as the result");
}

bool fuse_initial_value(LoopEditor *editor, Use *init, Container *container)
{
    Rewriter *rw = editor->rw;
    Op *loop = container->op, *producer = value_op(init->value);
    size_t position = use_index(init), result = init->value->index;
    if (position < first_init(loop))
        return refuse(editor, loop, "this needs the result itself, before its body runs");
    Value *carried = values_at(carried_arguments(loop), position - first_init(loop));
    ProducerTileVec plans = {0};
    if (!plan_carried_slices(editor, init, carried, &plans))
        return false;
    bool is_covered = is_taken_in_tiles(container, carried, op_slice(plans.items[0].slice));
    if (!is_covered && op_is(loop, SCF_FOR))
        return refuse(editor, loop,
                      "this may come back to a slice, or miss one, so the producer would undo "
                      "earlier iterations or leave elements unset");
    /* Where the threads may miss elements, the loop still has to start from the whole result. */
    for (size_t i = 0; i < plans.count; i++)
        replace_slice(rw, container, plans.items[i],
                      is_covered ? build_producer_tile_in(rw, plans.items[i], carried)
                                 : build_producer_tile(rw, plans.items[i], op_inits(producer)));
    if (is_covered) {
        rewriter_before(rw, loop);
        rewriter_set_operand(rw, loop, position,
                             values_at(build_destinations(rw, producer), result));
    }
    return true;
}
