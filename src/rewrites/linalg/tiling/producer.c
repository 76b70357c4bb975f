#include "rewrites/linalg/tiling/producer.h"

#include "dialect/affine/index_math.h"
#include "dialect/bufferization/bufferization.h"
#include "dialect/linalg/linalg.h"
#include "dialect/tensor/tensor.h"
#include "ir/effects.h"
#include "rewrites/linalg/legality.h"
#include "rewrites/linalg/tiling/nest.h"
#include "rewrites/linalg/tiling/partition.h"

bool require_recomputable(LoopEditor *editor, const Op *op, const Op *place)
{
    bool yields_buffer = false;
    for (size_t i = 0; i < op->result_count; i++)
        yields_buffer = yields_buffer || !type_is_tensor(op_result(op, i)->type);
    unsigned effects = op_effects(op) & ~(yields_buffer ? 0U : (unsigned)EFFECT_ALLOCATE);
    if (effects != 0 && editor->checks != CHECKS_OFF)
        return refuse(editor, op, "this may touch memory, so it cannot be run again elsewhere");
    if (op_is(op, BUFFERIZATION_MATERIALIZE))
        return refuse(editor, op,
                      "this must write to its destination, which two copies cannot share");
    return require_unchanged_operands(editor, op, place) && spend_on_copies(editor, op, 1);
}

/* The size of an idle thread's tile is clamped to 0, and its offset may be past the end. */
static bool may_be_idle(Slice slice)
{
    for (size_t i = 0; i < slice.sizes.count; i++)
        if (slice.sizes.items[i].value && value_op_if(slice.sizes.items[i].value, AFFINE_MAX))
            return true;
    return false;
}

bool plan_producer_tile(LoopEditor *editor, Value *result, Op *slice, ProducerTile *plan)
{
    const Op *op = value_op(result);
    const Tiling *tiling = OP_INTERFACE(op, Tiling);
    Slice box = op_slice(slice);
    IntList loops;
    if (!tiling || !tiling->result_loops || !tiling->result_loops(op, result->index, &loops))
        return refuse(editor, op, "this cannot compute just a slice of its result");
    if (!mixed_list_is_all(box.strides, 1))
        return refuse(editor, slice, "this skips elements, which a tile cannot");
    if ((op_is(op, LINALG_PACK) || op_is(op, LINALG_UNPACK)) && may_be_idle(box))
        return refuse(editor, slice, "this may be empty, and a tile would still touch a block");
    size_t rank = tiling->loop_count(op);
    Cut *cuts = ARENA_ARRAY(context_arena(op_context(op)), Cut, rank);
    for (size_t i = 0; i < rank; i++)
        cuts[i] = whole_cut(tiling->static_range(op, i));
    for (size_t dim = 0; dim < box.sizes.count; dim++) {
        Cut cut = find_cut(box.offsets.items[dim], box.sizes.items[dim], result, dim);
        bool can_cut =
            dim < loops.count && tiling_iterator(op, (size_t)loops.items[dim]) == ITERATOR_PARALLEL;
        if (!cut.is_whole && !can_cut)
            return refuse(editor, slice,
                          "this takes a part of dimension #%zu, which is computed as a whole", dim);
        if (dim < loops.count)
            cuts[loops.items[dim]] = cut;
    }
    *plan = (ProducerTile){result, slice, loops, cuts};
    return require_tiles(editor, op, cuts) && require_recomputable(editor, op, slice);
}

TiledOp build_producer_tile(Rewriter *rw, ProducerTile plan, Values inits)
{
    const Op *op = value_op(plan.result);
    const Tiling *tiling = OP_INTERFACE(op, Tiling);
    size_t rank = tiling->loop_count(op);
    Slice box = op_slice(plan.slice);
    Mixed *offsets = new_indices(rw->context, rank), *sizes = new_indices(rw->context, rank);
    rewriter_before(rw, plan.slice);
    rw->location = op->location;
    if (plan.loops.count != rank)
        memcpy(sizes, tiling->build_domain(rw, op).items, rank * sizeof *sizes);
    for (size_t dim = 0; dim < plan.loops.count; dim++) {
        offsets[plan.loops.items[dim]] = box.offsets.items[dim];
        sizes[plan.loops.items[dim]] = box.sizes.items[dim];
    }
    return tiling->build_tile(rw, op, inits, (Tile){{offsets, rank}, {sizes, rank}, plan.cuts});
}

TiledOp build_producer_tile_in(Rewriter *rw, ProducerTile plan, Value *init)
{
    ValueVec inits = {0};
    values_append(&inits, op_inits(value_op(plan.result)));
    if (inits.count != 0)
        inits.items[plan.result->index] = init;
    TiledOp tiled = build_producer_tile(rw, plan, VALUES_IN(inits));
    vec_free(&inits);
    return tiled;
}

Value *build_slice_value(Rewriter *rw, ProducerTile plan, TiledOp tiled)
{
    Value *tile = values_at(tiled.results, plan.result->index);
    const Type *type = op_result_type(plan.slice);
    if (tile->type->shape.count == type->shape.count)
        return build_tensor_cast(rw, tile, type);
    return build_extract_slice(rw, type, tile,
                               slice_at_origin(rw->context, op_slice(plan.slice).sizes));
}
