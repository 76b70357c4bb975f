#include "rewrites/linalg/tiling/reduction.h"

#include "analysis/dependence/reduction.h"
#include "dialect/affine/index_math.h"
#include "dialect/bufferization/bufferization.h"
#include "dialect/linalg/tiles.h"
#include "dialect/tensor/tensor.h"
#include "ir/permutation.h"
#include "rewrites/linalg/legality.h"
#include "rewrites/linalg/tiling/nest.h"

/* ---- Partial results ---- */

static AffineMap init_map(const Op *op, size_t init)
{
    return structured_map(op, op_init_positions(op).start + init);
}

/* The context owns the list. */
static IntList reduction_loops(const Op *op)
{
    IntVec loops = {0};
    for (size_t i = 0; i < structured_loop_count(op); i++)
        if (structured_iterator(op, i) == ITERATOR_REDUCTION)
            vec_push_in(context_arena(op_context(op)), &loops, (int64_t)i);
    return LIST_OF(IntList, loops);
}

static bool require_partial_results(LoopEditor *editor, const Op *op, IntList loops)
{
    if (op->result_count == 0)
        return refuse(editor, op, "partial results need an op on tensors");
    if (loops.count == 0)
        return refuse(editor, op, "no reduction loop of this op would be cut");
    for (size_t i = 0; i < op->result_count; i++) {
        if (!structured_combiner(op, i) || !type_is_number(op_result(op, i)->type->element))
            return refuse(editor, op,
                          "the body does not just combine the terms of init #%zu with an "
                          "associative op, such as a sum or a maximum",
                          i);
        bool is_plain = affine_map_is_projected_permutation(init_map(op, i));
        for (size_t k = 0; k < loops.count; k++)
            is_plain = is_plain && !affine_map_uses_dim(init_map(op, i), (size_t)loops.items[k]);
        if (!is_plain)
            return refuse(editor, op,
                          "each subscript of init #%zu has to be a counter of its own, and not "
                          "that of the reduction",
                          i);
    }
    return require_any_reduction_order(editor, op);
}

static Op *build_neutral_fill(Rewriter *rw, const Op *op, size_t init, Value *tensor)
{
    const Op *combiner = structured_combiner(op, init);
    const Type *type = tensor->type->element;
    const Attr *neutral = identity_attr(op_def(combiner), type);
    /* Where infinities are ruled out, the largest number serves, and it comes right before. */
    if ((op_is(combiner, ARITH_MINIMUMF) || op_is(combiner, ARITH_MAXIMUMF)) &&
        (op_fastmath(combiner) & FASTMATH_NINF) && float_is_native(type->format))
        neutral = attr_float_bits(type, neutral->bits - 1);
    return build_fill(rw, build_constant(rw, neutral), tensor);
}

/* Partial sums may overflow where the whole did not, and these two start from a NaN. */
static void drop_promises(Rewriter *rw, Op *combiner)
{
    if (op_overflow(combiner) != 0)
        set_overflow(rw, combiner, 0);
    if (op_is(combiner, ARITH_MINNUMF) || op_is(combiner, ARITH_MAXNUMF))
        set_fastmath(rw, combiner, op_fastmath(combiner) & ~(unsigned)FASTMATH_NNAN);
}

/* Fills the body of an op that has one input and one init. */
static void build_merge_body(Rewriter *rw, const Op *merge, const Op *combiner)
{
    Rewriter inside = *rw;
    rewriter_at_end(&inside, structured_body(merge));
    Op *copy = rewriter_clone(&inside, combiner, NULL);
    rewriter_set_operands(&inside, copy, block_arguments(structured_body(merge)));
    build_linalg_yield(&inside, op_results(copy));
}

static PartialReduction start_reduction(Rewriter *rw, const Op *op)
{
    for (size_t i = 0; i < op->result_count; i++)
        drop_promises(rw, structured_combiner(op, i));
    Arena *arena = context_arena(rw->context);
    return (PartialReduction){.fills = ARENA_ARRAY(arena, Op *, op->result_count),
                              .merges = ARENA_ARRAY(arena, Op *, op->result_count)};
}

static Op *build_generic_like(Rewriter *rw, const Op *op, Values operands, AttrList maps,
                              AttrList iterators)
{
    size_t input_count = operands.count - op->result_count;
    Op *generic = build_generic(rw, values_slice(operands, 0, input_count),
                                values_drop(operands, input_count), maps, iterators);
    Values elements = block_arguments(structured_body(generic));
    size_t old_inputs = structured_inputs(op).count;
    Map mapping = {0};
    for (size_t i = 0; i < op->operand_count; i++)
        map_put(&mapping, structured_element(op, i),
                values_at(elements, i < old_inputs ? i : i - old_inputs + input_count));
    Rewriter inside = *rw;
    rewriter_at_end(&inside, structured_body(generic));
    FOR_EACH_OP (inner, structured_body(op))
        rewriter_clone(&inside, inner, &mapping);
    map_free(&mapping);
    return generic;
}

/* ---- Tiling ---- */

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

/* ---- Splitting: one reduction loop becomes an outer and an inner loop, of which one is
 * parallel ---- */

typedef struct LoopSplit {
    Rewriter *rw;
    const Op *op;
    SplitOptions options;
    size_t loop;     /* The original. */
    size_t parallel; /* Where the new parallel loop is inserted. */
    const AffineExpr *outer, *inner;
    int64_t outer_range, inner_range;
    AffineExprList counters; /* Each original counter, in terms of the new. */
    ValueVec operands;
    AttrVec maps;
} LoopSplit;

static void number_loops(LoopSplit *self)
{
    Context *context = self->rw->context;
    ReductionSplit kind = self->options.kind;
    size_t count = structured_loop_count(self->op);
    int64_t factor = self->options.factor;
    int64_t quotient = structured_static_range(self->op, self->loop) / factor;
    self->parallel = kind == SPLIT_OUTER_PARALLEL   ? (size_t)self->options.position
                     : kind == SPLIT_INNER_PARALLEL ? self->loop + 1
                                                    : self->loop;
    const AffineExpr **counters = ARENA_ARRAY(context_arena(context), const AffineExpr *, count);
    for (size_t i = 0; i < count; i++)
        counters[i] = affine_dim(context, i < self->parallel ? i : i + 1);
    const AffineExpr *parallel = affine_dim(context, self->parallel);
    self->outer = kind == SPLIT_INNER_PARALLEL ? counters[self->loop] : parallel;
    self->inner = kind == SPLIT_INNER_PARALLEL ? parallel : counters[self->loop];
    self->outer_range = kind == SPLIT_OUTER_PARALLEL ? factor : quotient;
    self->inner_range = kind == SPLIT_OUTER_PARALLEL ? quotient : factor;
    counters[self->loop] = affine_binary(
        AFFINE_ADD,
        affine_binary(AFFINE_MUL, self->outer, affine_constant(context, self->inner_range)),
        self->inner);
    self->counters = (AffineExprList){counters, count};
}

static void add_operand(LoopSplit *self, Value *operand, AffineExprList subscripts)
{
    Arena *arena = context_arena(self->rw->context);
    AffineMap map = {(uint32_t)self->counters.count + 1, 0, subscripts};
    vec_push_in(arena, &self->operands, operand);
    vec_push_in(arena, &self->maps, attr_affine_map(self->rw->context, map));
}

/* Unless the split is by scaling, each dimension that the loop runs along becomes two. */
static void add_input(LoopSplit *self, size_t position)
{
    Rewriter *rw = self->rw;
    Context *context = rw->context;
    Arena *arena = context_arena(context);
    Value *input = op_operand(self->op, position);
    AffineExprList old = structured_map(self->op, position).results;
    const AffineExpr **subscripts = ARENA_ARRAY(arena, const AffineExpr *, 2 * old.count);
    int64_t *shape = ARENA_ARRAY(arena, int64_t, 2 * old.count);
    const Attr **groups = ARENA_ARRAY(arena, const Attr *, old.count);
    size_t rank = 0;
    for (size_t i = 0; i < old.count; i++) {
        const Attr *first = attr_integer(type_i64(context), (int64_t)rank);
        if (self->options.kind == SPLIT_BY_SCALING ||
            old.items[i] != affine_dim(context, self->loop)) {
            groups[i] = attr_array(context, ATTR_LIST(first));
            shape[rank] = input->type->shape.items[i];
            subscripts[rank++] =
                affine_substitute(old.items[i], self->counters, (AffineExprList){0});
            continue;
        }
        groups[i] = attr_array(
            context, ATTR_LIST(first, attr_integer(type_i64(context), (int64_t)rank + 1)));
        shape[rank] = self->outer_range;
        subscripts[rank++] = self->outer;
        shape[rank] = self->inner_range;
        subscripts[rank++] = self->inner;
    }
    if (rank != old.count) {
        Mixed *sizes = new_indices(context, rank);
        for (size_t i = 0, dim = 0; i < old.count; i++)
            for (size_t k = 0; k < groups[i]->elements.count; k++, dim++)
                sizes[dim] =
                    shape[dim] == DYNAMIC ? build_shaped_size(rw, input, i) : mixed_int(shape[dim]);
        int64_t *full = arena_copy(arena, input->type->shape.items, old.count * sizeof *full);
        for (size_t i = 0; i < old.count; i++)
            if (groups[i]->elements.count == 2)
                full[i] = self->outer_range * self->inner_range;
        input =
            build_tensor_cast(rw, input, type_with_shape(input->type, (IntList){full, old.count}));
        input =
            build_tensor_expand(rw, NULL, input, attr_array(context, (AttrList){groups, old.count}),
                                (MixedList){sizes, rank});
    }
    add_operand(self, input, (AffineExprList){subscripts, rank});
}

static Op *add_partial_results(LoopSplit *self)
{
    Rewriter *rw = self->rw;
    Context *context = rw->context;
    Value *init = values_at(op_inits(self->op), 0);
    AffineExprList old = init_map(self->op, 0).results;
    size_t rank = old.count + 1, position = (size_t)self->options.position;
    const AffineExpr **subscripts = ARENA_ARRAY(context_arena(context), const AffineExpr *, rank);
    Mixed *sizes = new_indices(context, rank);
    for (size_t i = 0; i < old.count; i++) {
        subscripts[i < position ? i : i + 1] = self->counters.items[old.items[i]->value];
        sizes[i < position ? i : i + 1] = build_shaped_size(rw, init, i);
    }
    subscripts[position] = affine_dim(context, self->parallel);
    sizes[position] =
        mixed_int(subscripts[position] == self->outer ? self->outer_range : self->inner_range);
    Value *tensor = build_tensor_empty(rw, (MixedList){sizes, rank}, init->type->element);
    if (self->options.allocates) {
        Op *empty = value_op(tensor);
        tensor = build_alloc_tensor(rw, tensor->type, op_operands(empty), NULL);
        rewriter_erase_op(rw, empty);
    }
    Op *fill = build_neutral_fill(rw, self->op, 0, tensor);
    /* No input has a dimension for either new loop, so an unread one gives their trip counts. */
    if (self->options.kind == SPLIT_BY_SCALING)
        add_operand(self,
                    build_tensor_empty(
                        rw, MIXED(mixed_int(self->outer_range), mixed_int(self->inner_range)),
                        type_integer(context, 1)),
                    AFFINE_EXPRS(self->outer, self->inner));
    add_operand(self, op_result(fill, 0), (AffineExprList){subscripts, rank});
    return fill;
}

static Op *build_split_op(const LoopSplit *self)
{
    Context *context = self->rw->context;
    size_t count = self->counters.count;
    const Attr **iterators = ARENA_ARRAY(context_arena(context), const Attr *, count + 1);
    for (size_t i = 0; i < count; i++)
        iterators[i < self->parallel ? i : i + 1] = structured_iterators(self->op).items[i];
    iterators[self->parallel] = iterator_attr(context, ITERATOR_PARALLEL);
    Op *split = build_generic_like(self->rw, self->op, VALUES_IN(self->operands),
                                   LIST_OF(AttrList, self->maps), (AttrList){iterators, count + 1});
    remap_counters(self->rw, split, self->counters, (MixedList){0});
    return split;
}

static Op *build_split_merge(Rewriter *rw, const Op *op, Value *partial, int64_t position)
{
    Context *context = rw->context;
    size_t rank = partial->type->shape.count;
    AffineMap kept =
        affine_map_of_dims(context, rank, other_positions(context, INTS(position), rank));
    Op *merge =
        build_generic(rw, VALUES(partial), op_inits(op),
                      ATTR_LIST(attr_affine_map(context, affine_identity_map(context, rank)),
                                attr_affine_map(context, kept)),
                      iterators_reducing(context, rank, INTS(position)));
    build_merge_body(rw, merge, structured_combiner(op, 0));
    return merge;
}

static bool require_split(LoopEditor *editor, const Op *op, SplitOptions options, IntList loops)
{
    if (options.factor <= 1)
        return refuse(editor, op, "the split factor has to be at least 2");
    if (loops.count == 0 || (loops.count != 1 && options.kind != SPLIT_BY_SCALING))
        return refuse(editor, op, "this has %zu reduction loops, and needs one", loops.count);
    int64_t range = structured_static_range(op, (size_t)loops.items[0]);
    if (range == DYNAMIC || range == 0 || range % options.factor != 0)
        return refuse(editor, op, "the reduction's trip count is no known multiple of %lld",
                      (long long)options.factor);
    if (op->result_count != 1)
        return refuse(editor, op, "this has %u results, and needs one", op->result_count);
    if ((uint64_t)options.position > op_result_type(op)->shape.count)
        return refuse(editor, op, "the result has no place %lld for a new dimension",
                      (long long)options.position);
    for (size_t i = 0; i < op->operand_count; i++)
        if (structured_map(op, i).results.count != 0 && !type_is_tensor(op_operand(op, i)->type))
            return refuse(editor, op, "operand #%zu is no tensor", i);
    return require_partial_results(editor, op, (IntList){loops.items, 1});
}

bool split_reduction(LoopEditor *editor, Op *op, SplitOptions options, PartialReduction *made)
{
    Rewriter *rw = editor->rw;
    IntList loops = reduction_loops(op);
    if (!require_split(editor, op, options, loops))
        return false;
    LoopSplit self = {.rw = rw, .op = op, .options = options, .loop = (size_t)loops.items[0]};
    number_loops(&self);
    *made = start_reduction(rw, op);
    rewriter_before(rw, op);
    for (size_t i = 0; i < structured_inputs(op).count; i++)
        add_input(&self, i);
    made->fills[0] = add_partial_results(&self);
    made->partial = build_split_op(&self);
    made->merges[0] = build_split_merge(rw, op, op_result(made->partial, 0), options.position);
    rewriter_replace_op(rw, op, op_results(made->merges[0]));
    return true;
}
