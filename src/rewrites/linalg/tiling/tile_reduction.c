/* Tiling a reduction so that the iterations of a tile, or the tiles, have results of their own. */
#include "dialect/affine/index_math.h"
#include "dialect/linalg/tiles.h"
#include "dialect/tensor/tensor.h"
#include "ir/permutation.h"
#include "rewrites/linalg/legality.h"
#include "rewrites/linalg/tiling/nest.h"
#include "rewrites/linalg/tiling/partial_results.h"

typedef struct ReductionNest {
    TileNest nest;
    IntList loops; /* Those that the partial results have a dimension for. */
    bool is_forall;
} ReductionNest;

/* The loop that runs along each dimension of an init's partial results. */
static IntList partial_loops(const ReductionNest *self, size_t init)
{
    Context *context = op_context(self->nest.op);
    IntList own = affine_map_dims(context, init_map(self->nest.op, init));
    IntVec loops = {0};
    for (size_t i = 0; i < own.count + self->loops.count; i++)
        vec_push_in(context_arena(context), &loops,
                    i < own.count ? own.items[i] : self->loops.items[i - own.count]);
    return LIST_OF(IntList, loops);
}

/* The size of the partial results along each loop. */
static MixedList build_partial_sizes(const ReductionNest *self)
{
    const TileNest *nest = &self->nest;
    Rewriter *rw = nest->editor->rw;
    Mixed *sizes =
        arena_copy(context_arena(rw->context), nest->domain.items, nest->rank * sizeof *sizes);
    for (size_t i = 0; i < self->loops.count; i++) {
        size_t loop = (size_t)self->loops.items[i];
        if (nest->options.kind == TILE_WITH_FORALL)
            sizes[loop] = index_of_symbols(rw, AFFINE_CEIL_DIV, sizes[loop], nest->steps[loop]);
        else if (nest_tiles_loop(nest, loop))
            sizes[loop] = nest->options.sizes.items[loop];
    }
    return (MixedList){sizes, nest->rank};
}

/* Where the tile's partial results lie, along each loop. */
static Slice build_partial_box(const ReductionNest *self)
{
    const TileNest *nest = &self->nest;
    Rewriter *rw = nest->editor->rw;
    Arena *arena = context_arena(rw->context);
    Mixed *offsets = arena_copy(arena, nest->tile.offsets.items, nest->rank * sizeof *offsets);
    Mixed *sizes = arena_copy(arena, nest->tile.sizes.items, nest->rank * sizeof *sizes);
    for (size_t i = 0; i < self->loops.count; i++) {
        size_t loop = (size_t)self->loops.items[i];
        offsets[loop] = self->is_forall ? nest->counters[loop] : mixed_int(0);
        if (nest->options.kind == TILE_WITH_FORALL)
            offsets[loop] =
                index_of_symbols(rw, AFFINE_FLOOR_DIV, offsets[loop], nest->steps[loop]);
        if (self->is_forall)
            sizes[loop] = mixed_int(1);
    }
    return dense_slice(rw->context, (MixedList){offsets, nest->rank},
                       (MixedList){sizes, nest->rank});
}

/* Each iteration of the tile's reduction loops updates an element of its own. */
static Op *build_parallel_tile(const ReductionNest *self, Values operands)
{
    const Op *op = self->nest.op;
    Context *context = op_context(op);
    Arena *arena = context_arena(context);
    size_t rank = self->nest.rank, first = op_init_positions(op).start;
    const Attr **maps = (const Attr **)arena_copy(arena, (const void *)structured_maps(op).items,
                                                  op->operand_count * sizeof *maps);
    for (size_t i = 0; i < op->result_count; i++)
        maps[first + i] =
            attr_affine_map(context, affine_map_of_dims(context, rank, partial_loops(self, i)));
    const Attr **iterators = ARENA_ARRAY(arena, const Attr *, rank);
    for (size_t i = 0; i < rank; i++)
        iterators[i] = iterator_attr(context, int_list_holds(self->loops, (int64_t)i)
                                                  ? ITERATOR_PARALLEL
                                                  : structured_iterator(op, i));
    return build_generic_like(self->nest.editor->rw, op, operands,
                              (AttrList){maps, op->operand_count}, (AttrList){iterators, rank});
}

/* Fills `places` with where each of its results goes. */
static Op *build_partial_tile(const ReductionNest *self, Slice *places)
{
    const TileNest *nest = &self->nest;
    Rewriter *rw = nest->editor->rw;
    Context *context = rw->context;
    Slice box = build_partial_box(self);
    ValueVec operands = {0};
    build_operand_tiles(rw, nest->op, NO_VALUES, nest->tile, &operands);
    for (size_t i = 0; i < nest->op->result_count; i++) {
        IntList loops = partial_loops(self, i);
        places[i] = dense_slice(context, permuted_mixed(context, box.offsets, loops),
                                permuted_mixed(context, box.sizes, loops));
        Value *partial = values_at(nest->carried, i);
        IntList shape = static_shape(context, places[i].sizes);
        shape.count -= self->is_forall ? self->loops.count : 0;
        vec_push(&operands, build_extract_slice(rw, type_with_shape(partial->type, shape), partial,
                                                places[i]));
    }
    Op *tile = self->is_forall ? clone_on_operands(rw, nest->op, VALUES_IN(operands)).op
                               : build_parallel_tile(self, VALUES_IN(operands));
    shift_counters(rw, tile, nest->tile.offsets);
    vec_free(&operands);
    return tile;
}

/* Combines away the dimensions that the init lacks, which come last. */
static Op *build_merge(Rewriter *rw, Value *partial, Value *init, const Op *combiner)
{
    IntList all = identity_permutation(rw->context, partial->type->shape.count);
    IntList extra = {all.items + init->type->shape.count, all.count - init->type->shape.count};
    /* Another operand may know more or fewer sizes than the init, but these two have to agree. */
    int64_t *shape = ARENA_ARRAY(context_arena(rw->context), int64_t, all.count);
    for (size_t i = 0; i < all.count; i++)
        shape[i] = (i < init->type->shape.count ? init : partial)->type->shape.items[i];
    partial =
        build_tensor_cast(rw, partial, type_with_shape(partial->type, (IntList){shape, all.count}));
    Op *merge =
        build_op(rw, LINALG_REDUCE, .operands = VALUES(partial, init), .results = TYPES(init->type),
                 .attrs = ATTRS({"dimensions", attr_int_array(rw->context, 64, extra)}));
    Rewriter inside = *rw;
    build_block(&inside, op_region(merge, 0), NULL,
                TYPES(init->type->element, init->type->element));
    build_merge_body(rw, merge, combiner);
    return merge;
}

static bool plan_reduction_nest(ReductionNest *self, IntList loops)
{
    TileNest *nest = &self->nest;
    const Op *op = nest->op;
    IntList reductions = reduction_loops(op);
    bool keeps_whole_loops = loops.count != 0 && !self->is_forall;
    loops = loops.count != 0 ? loops : reductions;
    IntVec kept = {0};
    for (size_t i = 0; i < loops.count; i++) {
        if (!int_list_holds(reductions, loops.items[i]) ||
            int_list_holds((IntList){loops.items, i}, loops.items[i]))
            return refuse(nest->editor, op,
                          "loop #%lld is no reduction of this op, or is named twice",
                          (long long)loops.items[i]);
        if (keeps_whole_loops || nest_tiles_loop(nest, (size_t)loops.items[i]))
            vec_push_in(context_arena(op_context(op)), &kept, loops.items[i]);
    }
    self->loops = LIST_OF(IntList, kept);
    if (mixed_list_is_all(nest->options.sizes, 0))
        return refuse(nest->editor, op, "no loop of this op has a size other than 0");
    for (size_t i = 0; self->is_forall && i < nest->rank; i++)
        if (!int_list_holds(self->loops, (int64_t)i) && !require_disjoint_tiles(nest, i))
            return false;
    return require_partial_results(nest->editor, op, self->loops);
}

bool tile_reduction(LoopEditor *editor, Op *op, TilingOptions options, IntList loops,
                    PartialReduction *made)
{
    Rewriter *rw = editor->rw;
    ReductionNest self = {.is_forall = options.kind != TILE_WITH_FOR};
    if (!plan_nest(editor, op, options, &self.nest) || !plan_reduction_nest(&self, loops))
        return false;
    *made = start_reduction(rw, op);
    measure_nest(&self.nest);
    MixedList sizes = build_partial_sizes(&self);
    ValueVec tensors = {0};
    for (size_t i = 0; i < op->result_count; i++) {
        Value *empty =
            build_tensor_empty(rw, permuted_mixed(rw->context, sizes, partial_loops(&self, i)),
                               op_result(op, i)->type->element);
        made->fills[i] = build_neutral_fill(rw, op, i, empty);
        vec_push(&tensors, op_result(made->fills[i], 0));
    }
    enter_nest(&self.nest, VALUES_IN(tensors));
    Slice *places = ARENA_ARRAY(context_arena(rw->context), Slice, op->result_count);
    made->partial = build_partial_tile(&self, places);
    made->loop = self.nest.loops.items[0];
    Values partials = leave_nest(&self.nest, op_results(made->partial), places);
    for (size_t i = 0; i < op->result_count; i++) {
        made->merges[i] = build_merge(rw, values_at(partials, i), values_at(op_inits(op), i),
                                      structured_combiner(op, i));
        tensors.items[i] = op_result(made->merges[i], 0);
    }
    rewriter_replace_op(rw, op, VALUES_IN(tensors));
    vec_free(&tensors);
    return true;
}
