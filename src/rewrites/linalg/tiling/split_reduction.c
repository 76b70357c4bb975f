/* One reduction loop becomes an outer and an inner loop, of which one is parallel. */
#include "dialect/affine/index_math.h"
#include "dialect/bufferization/bufferization.h"
#include "dialect/linalg/tiles.h"
#include "dialect/tensor/tensor.h"
#include "ir/permutation.h"
#include "rewrites/linalg/legality.h"
#include "rewrites/linalg/tiling/partial_results.h"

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
static bool is_expanded(const LoopSplit *self, const AffineExpr *subscript)
{
    return self->options.kind != SPLIT_BY_SCALING &&
           subscript == affine_dim(self->rw->context, self->loop);
}

static Value *build_expanded(const LoopSplit *self, Value *input, AffineExprList subscripts)
{
    Rewriter *rw = self->rw;
    Arena *arena = context_arena(rw->context);
    size_t count = subscripts.count, rank = 0;
    int64_t *shape = arena_copy(arena, input->type->shape.items, count * sizeof *shape);
    int64_t *lengths = ARENA_ARRAY(arena, int64_t, count);
    Mixed *sizes = new_indices(rw->context, 2 * count);
    for (size_t i = 0; i < count; i++) {
        lengths[i] = is_expanded(self, subscripts.items[i]) ? 2 : 1;
        if (lengths[i] == 1) {
            sizes[rank++] = build_shaped_size(rw, input, i);
            continue;
        }
        shape[i] = self->outer_range * self->inner_range;
        sizes[rank++] = mixed_int(self->outer_range);
        sizes[rank++] = mixed_int(self->inner_range);
    }
    input = build_tensor_cast(rw, input, type_with_shape(input->type, (IntList){shape, count}));
    return build_tensor_expand(rw, NULL, input,
                               reassociation_of(rw->context, (IntList){lengths, count}),
                               (MixedList){sizes, rank});
}

static void add_input(LoopSplit *self, size_t position)
{
    Value *input = op_operand(self->op, position);
    AffineExprList old = structured_map(self->op, position).results;
    const AffineExpr **subscripts =
        ARENA_ARRAY(context_arena(self->rw->context), const AffineExpr *, 2 * old.count);
    size_t rank = 0;
    for (size_t i = 0; i < old.count; i++) {
        if (is_expanded(self, old.items[i])) {
            subscripts[rank++] = self->outer;
            subscripts[rank++] = self->inner;
        } else {
            subscripts[rank++] =
                affine_substitute(old.items[i], self->counters, (AffineExprList){0});
        }
    }
    add_operand(self, rank == old.count ? input : build_expanded(self, input, old),
                (AffineExprList){subscripts, rank});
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
