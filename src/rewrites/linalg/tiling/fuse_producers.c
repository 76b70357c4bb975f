/* Tiling an op, and then fusing each producer whose result is sliced in the new loops. */
#include "dialect/linalg/linalg.h"
#include "dialect/scf/scf.h"
#include "dialect/tensor/tensor.h"
#include "ir/fold.h"
#include "rewrites/linalg/tiling/fusion.h"
#include "rewrites/linalg/tiling/nest.h"
#include "rewrites/linalg/tiling/producer.h"
#include "rewrites/tensor/slice_motion.h"

typedef struct ProducerFusion {
    Listener listener;
    LoopEditor *editor;
    const TileNest *nest;
    bool *is_visited_once; /* For each result: whether the tiles partition it. */
    OpVec slices;          /* Each that has been built, in order. */
    OpVec producers;
} ProducerFusion;

static void note_slice(Listener *listener, Op *op)
{
    if (op_is(op, TENSOR_EXTRACT_SLICE))
        vec_push(&((ProducerFusion *)listener)->slices, op);
}

/* If a loop over tiles came back to the same slice of an init, as that of a reduction does, a fused
 * producer would start it afresh each time. If the loop never ran, nothing would produce it. */
static bool is_visited_once(const TileNest *nest, size_t result)
{
    IntList loops;
    if (!op_is_structured(nest->op))
        return true;
    if (!nest->tiling->result_loops(nest->op, result, &loops))
        return false;
    for (size_t i = 0; i < nest->rank; i++)
        if (nest_tiles_loop(nest, i) && !int_list_holds(loops, (int64_t)i) &&
            (!nest->cuts[i].is_whole || nest->cuts[i].longest == 0))
            return false;
    return true;
}

/* The operand of the outermost loop that a tensor starts as, if the loops carry it. */
static Use *initial_use(const ProducerFusion *self, const Value *tensor, size_t *result)
{
    Values carried = self->nest->carried;
    Op *outermost = self->nest->loops.items[0];
    for (*result = 0; *result < carried.count; ++*result)
        if (values_at(carried, *result) == tensor)
            return &op_uses(outermost)[outermost->operand_count - carried.count + *result];
    return NULL;
}

static void fuse_slice(ProducerFusion *self, Op *slice)
{
    Rewriter *rw = self->editor->rw;
    size_t position;
    Value *source = slice_whole(slice);
    Use *initial = initial_use(self, source, &position);
    Value *result = initial ? initial->value : source;
    ProducerTile plan;
    if (result->is_argument || value_is_inside(result, self->nest->loops.items[0]) ||
        (initial && !self->is_visited_once[position]) ||
        !plan_producer_tile(self->editor, result, slice, &plan))
        return;
    Op *producer = value_op(result);
    TiledOp tiled = initial ? build_producer_tile_in(rw, plan, source)
                            : build_producer_tile(rw, plan, op_inits(producer));
    rewriter_replace_uses(rw, op_result(slice, 0), build_slice_value(rw, plan, tiled));
    if (initial && tied_init(result))
        rewriter_set_operand(rw, initial->op, use_index(initial), tied_init(result)->value);
    vec_push(&self->producers, producer);
}

static bool apply_to_slice(Rewriter *rw, Op *slice, const Pattern *patterns)
{
    for (; patterns->name; patterns++) {
        rewriter_before(rw, slice);
        if (patterns->root == TENSOR_EXTRACT_SLICE && patterns->rewrite(rw, slice))
            return true;
    }
    return false;
}

/* Returns whether it changed or replaced the slice. */
static bool simplify_slice(Rewriter *rw, Op *slice)
{
    ValueVec values = {0};
    rewriter_before(rw, slice);
    bool is_folded = fold_op(rw, slice, &values);
    if (is_folded)
        rewriter_replace_op(rw, slice, VALUES_IN(values));
    vec_free(&values);
    if (is_folded)
        return true;
    for (const Pattern *const *table = tensor_dialect.op_patterns; *table; table++)
        if (apply_to_slice(rw, slice, *table))
            return true;
    return merge_extract_slices(rw, slice) || apply_to_slice(rw, slice, bubble_up_slice_patterns);
}

static void fuse_all(ProducerFusion *self, bool cleans_up)
{
    for (size_t i = 0; i < self->slices.count; i++) {
        Op *slice = self->slices.items[i];
        while (cleans_up && !op_is_erased(slice) && simplify_slice(self->editor->rw, slice))
            continue;
        if (!op_is_erased(slice))
            fuse_slice(self, slice);
    }
    for (size_t i = 0; i < self->producers.count; i++) {
        Op *producer = self->producers.items[i];
        if (!op_is_erased(producer) && !op_has_uses(producer))
            rewriter_erase_op(self->editor->rw, producer);
    }
}

bool tile_and_fuse(LoopEditor *editor, Op *op, TilingOptions options, bool cleans_up,
                   TiledLoops *tiled)
{
    TileNest nest;
    if (!plan_nest(editor, op, options, &nest) || !check_tiling(&nest))
        return false;
    ProducerFusion self = {.listener = {.inserted = note_slice}, .editor = editor, .nest = &nest};
    self.is_visited_once = ARENA_ARRAY(context_arena(op_context(op)), bool, op->result_count);
    for (size_t i = 0; i < op->result_count; i++)
        self.is_visited_once[i] = is_visited_once(&nest, i);
    rewriter_push_listener(editor->rw, &self.listener);
    *tiled = build_tiling(&nest);
    fuse_all(&self, cleans_up);
    rewriter_pop_listener(editor->rw);
    vec_free(&self.slices);
    vec_free(&self.producers);
    return true;
}
