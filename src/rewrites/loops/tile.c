/* Tiling and interchange of a perfect band. */
#include "analysis/dependence/reduction.h"
#include "analysis/names.h"
#include "dialect/arith/arith.h"
#include "dialect/scf/bounds.h"
#include "ir/fold.h"
#include "rewrites/loops/bands.h"
#include "rewrites/loops/conditions.h"
#include "rewrites/loops/groups.h"
#include "rewrites/loops/nest.h"
#include "rewrites/loops/ordering.h"
#include "rewrites/loops/scheduling.h"

static bool gather_band(LoopEditor *editor, Op *loop, size_t depth, OpVec *band)
{
    while (require_counted_loop(editor, loop)) {
        vec_push(band, loop);
        if (band->count == depth)
            return can_make_perfect(editor, band, false);
        loop = sole_inner_loop(loop);
        if (!loop)
            return refuse(editor, vec_last(band),
                          "the band needs %zu loops, but this one does not hold exactly one more",
                          depth);
    }
    return false;
}

bool is_perfect_band(LoopEditor *editor, Op *loop, size_t depth)
{
    OpVec band = {0};
    bool is_perfect = gather_band(editor, loop, depth, &band);
    vec_free(&band);
    return is_perfect;
}

/* ---- Legality ---- */

typedef struct Permutation {
    const OpVec *band;
    /* The depths of the loops that will be outermost. The others follow in their old order. */
    IntList order;
    unsigned tiled; /* A bit for each of those that will count tiles of several iterations. */
} Permutation;

/* Whether, in the new loop order, the pair's first nonzero distance can be negative. A positive
 * distance may lie within one tile, and then counts as 0. */
static bool runs_backward(Model *model, const Permutation *permutation)
{
    ModelMark mark = model_mark(model);
    for (size_t i = 0; i < permutation->order.count; i++) {
        Linear ahead = loop_distance(model, permutation->band->items[permutation->order.items[i]]);
        if (try_below(model, ahead, linear_constant(0)))
            return true;
        if (!(permutation->tiled >> i & 1))
            model_assume_equal(model, ahead, linear_constant(0));
    }
    model_rewind(model, mark);
    return false;
}

static bool band_swaps(const Reordering *self, Model *model, const Access *first,
                       const Access *second)
{
    (void)first, (void)second;
    const Permutation *permutation = self->data;
    for (size_t i = 0; i + 1 < permutation->band->count; i++) {
        Linear ahead = loop_distance(model, permutation->band->items[i]);
        ModelMark mark = model_mark(model);
        if (try_below(model, linear_constant(0), ahead) && runs_backward(model, permutation))
            return true;
        model_rewind(model, mark);
        model_assume_equal(model, ahead, linear_constant(0));
    }
    return false;
}

static bool may_permute(LoopEditor *editor, Permutation permutation)
{
    const OpVec *band = permutation.band;
    Reordering reordering = {{band->items[0], band->items[0]}, band_swaps, .data = &permutation};
    return band->count == 1 || require_order_kept(editor, &reordering);
}

/* ---- Interchange ---- */

bool may_interchange(LoopEditor *editor, const OpVec *band, IntList order)
{
    return may_permute(editor, (Permutation){band, order, 0});
}

/* Appends the steps of all of them to `steps`. */
static bool carries_only_reductions(LoopEditor *editor, const Op *loop, OpVec *steps)
{
    for (size_t i = 0; i < loop->result_count; i++) {
        Reduction reduction;
        if (!find_reduction(editor_ranges(editor), loop, i, &reduction))
            return refuse(editor, loop, "%s depends on the order of the iterations",
                          carried_title(loop, i));
        for (size_t k = 0; k < reduction.steps.count; k++)
            vec_push(steps, reduction.steps.items[k]);
        vec_free(&reduction.steps);
        if (reduction.strict_step)
            return refuse_rounding(editor, reduction.strict_step);
    }
    return true;
}

static void replace_attrs(Rewriter *rw, Op *op, const Attr *dictionary)
{
    NamedAttrList old = op->attrs->entries;
    for (size_t i = 0; i < old.count; i++)
        rewriter_set_attr(rw, op, old.items[i].name, NULL);
    for (size_t i = 0; i < dictionary->entries.count; i++)
        rewriter_set_attr(rw, op, dictionary->entries.items[i].name,
                          dictionary->entries.items[i].value);
}

/* An inner loop that is never reached may have any step. Once it moves outward it is reached, so
 * its step must be made positive for it to terminate. */
static void prepare_band(LoopEditor *editor, const OpVec *band)
{
    Rewriter *rw = editor->rw;
    make_perfect(editor, band);
    for (size_t i = 1; i < band->count; i++) {
        Op *loop = band->items[i];
        int64_t step;
        if (for_scaled_step(loop, 1, &step))
            continue;
        rewriter_before(rw, band->items[0]);
        Value *positive = build_binary(rw, for_is_unsigned(loop) ? ARITH_MAXUI : ARITH_MAXSI,
                                       for_step(loop), build_count(rw, loop, 1));
        rewriter_set_operand(rw, loop, 2, positive);
    }
}

/* The ops stay where they are, and exchange their bounds, variables and attributes. */
static void permute(Rewriter *rw, const OpVec *band, IntList order)
{
    struct {
        Value *lower, *upper, *step, *old_counter, *counter;
        const Attr *attrs;
        Location location;
    } dimensions[MAX_BAND];
    for (size_t i = 0; i < band->count; i++) {
        const Op *loop = band->items[i];
        dimensions[i].lower = for_lower(loop);
        dimensions[i].upper = for_upper(loop);
        dimensions[i].step = for_step(loop);
        dimensions[i].old_counter = for_induction(loop);
        dimensions[i].attrs = loop->attrs;
        dimensions[i].location = loop->location;
    }
    for (size_t i = 0; i < band->count; i++) {
        size_t old = (size_t)order.items[i];
        band->items[i]->location = dimensions[old].location;
        replace_attrs(rw, band->items[i], dimensions[old].attrs);
        dimensions[old].counter = begin_recount(rw, band->items[i], dimensions[old].lower,
                                                dimensions[old].upper, dimensions[old].step);
        value_copy_names(dimensions[old].counter, dimensions[old].old_counter);
    }
    for (size_t i = 0; i < band->count; i++)
        finish_recount(rw, band->items[i], dimensions[i].counter);
}

bool permute_perfect_band(LoopEditor *editor, Op *loop, IntList order, OpVec *loops)
{
    OpVec band = {0}, steps = {0};
    bool is_legal = gather_band(editor, loop, order.count, &band) &&
                    (band.count == 1 || carries_only_reductions(editor, loop, &steps)) &&
                    may_interchange(editor, &band, order);
    if (is_legal) {
        keep_as_written(editor, loop, loop);
        allow_overflow(editor->rw, &steps);
        prepare_band(editor, &band);
        permute(editor->rw, &band, order);
        for (size_t i = 0; i < band.count; i++)
            vec_push(&loops[i], band.items[i]);
    }
    vec_free(&band);
    vec_free(&steps);
    return is_legal;
}

/* ---- Tiling ---- */

typedef struct BandTiling {
    LoopEditor *editor;
    size_t depth;
    uint64_t sizes[MAX_BAND];
    Groups groups[MAX_BAND];
    bool has_rest[MAX_BAND];
    OpVec *tiles, *points;
    OpVec steps; /* Of the reductions whose order changes. */
} BandTiling;

void name_tile_loop(Op *tile, const Op *point)
{
    const char *name = loop_name(point);
    if (!name)
        return;
    Arena *arena = context_arena(op_context(tile));
    const char *prefix = arena_format(arena, "%s.tile", name);
    int level = 1;
    for (const Op *outer = op_parent(tile); outer; outer = op_parent(outer))
        level += loop_name(outer) && str_starts_with(str(loop_name(outer)), prefix);
    name_after(for_induction(tile), for_induction(point),
               level == 1 ? "tile" : arena_format(arena, "tile%d", level));
}

void suggest_skew(LoopEditor *editor, const Op *outer, const Op *inner)
{
    const BrokenDependence *broken = &editor->broken;
    if (broken->depth != 0 && broken->distances[0] > 0 && inner && loop_name(inner) &&
        loop_name(outer))
        refuse(editor, inner,
               "skewing `%s` by `%s`, or by a larger factor, may make the tiles legal",
               loop_name(inner), loop_name(outer));
}

/* Moves a nest into the empty loop before it, which takes over its carried values. */
static void move_into(Rewriter *rw, Op *nest, Op *tile)
{
    for (size_t i = 0; i < nest->result_count; i++) {
        value_pass_names(op_result(nest, i), op_result(tile, i));
        rewriter_replace_uses(rw, op_result(nest, i), op_result(tile, i));
        rewriter_set_operand(rw, nest, FOR_CONTROL_OPERANDS + i, values_at(for_iter_args(tile), i));
    }
    values_copy_names(for_iter_args(tile), for_iter_args(nest));
    rewriter_in_body(rw, for_body(tile));
    rewriter_move(rw, nest);
    if (nest->result_count != 0)
        build_yield(rw, op_results(nest));
}

/* `partial` has a bit for each dimension of which this copy runs the leftovers. */
static void tile_copy(BandTiling *tiling, Op *nest, unsigned partial)
{
    Rewriter *rw = tiling->editor->rw;
    Op *loops[MAX_BAND] = {nest};
    for (size_t i = 1; i < tiling->depth; i++)
        loops[i] = for_body(loops[i - 1])->first;
    rewriter_before(rw, nest);
    Value *zeros[MAX_BAND] = {NULL};
    for (size_t i = 0; i < tiling->depth; i++)
        if (tiling->sizes[i] != 0 && !(partial >> i & 1))
            zeros[i] = build_int(rw, for_lower(loops[i])->type, 0);

    for (size_t i = 0; i < tiling->depth; i++) {
        Op *point = loops[i];
        const Groups *groups = &tiling->groups[i];
        vec_push(&tiling->points[i], point);
        if (partial >> i & 1)
            rewriter_set_operand(rw, point, 0, groups->upper);
        if (!zeros[i])
            continue;
        rewriter_before(rw, nest);
        rw->location = point->location;
        Op *tile = build_for(rw, for_lower(point), groups->upper, groups->stride, for_inits(nest));
        for_set_unsigned(rw, tile, for_is_unsigned(point));
        name_tile_loop(tile, point);
        /* Threads take whole tiles. */
        rewriter_set_attr(rw, tile, PARALLEL_ATTR, op_find_attr(point, PARALLEL_ATTR));
        rewriter_set_attr(rw, point, PARALLEL_ATTR, NULL);
        vec_push(&tiling->tiles[i], tile);
        move_into(rw, nest, tile);

        /* The point loop counts from 0, so that its bounds are constants. */
        Value *offset = begin_recount(rw, point, zeros[i], groups->stride, for_step(point));
        rewriter_at_start(rw, for_body(loops[tiling->depth - 1]));
        finish_recount(rw, point, build_binary(rw, ARITH_ADDI, for_induction(tile), offset));
    }
}

/* In each dimension the leftovers follow the whole tiles, which keeps every forward dependence. */
static void tile_copies(BandTiling *tiling, Op *nest, size_t dimension, unsigned partial)
{
    if (dimension == tiling->depth) {
        tile_copy(tiling, nest, partial);
        return;
    }
    Op *rest = tiling->has_rest[dimension]
                   ? append_continuation(tiling->editor->rw, nest, for_lower(nest))
                   : NULL;
    tile_copies(tiling, nest, dimension + 1, partial);
    if (rest)
        tile_copies(tiling, rest, dimension + 1, partial | 1U << dimension);
}

/* A loop that is one whole tile is as good as not tiled. Tiles of one iteration keep their loop's
 * order, unless the leftovers of a later dimension follow them all. */
static bool may_reorder_tiles(BandTiling *tiling, const OpVec *band)
{
    int64_t order[MAX_BAND];
    Permutation permutation = {.band = band, .order = {order, 0}};
    for (size_t i = 0; i < band->count; i++) {
        uint64_t trips, size = tiling->sizes[i];
        if (size == 0 || (for_constant_trips(band->items[i], &trips) && trips <= size))
            continue;
        if (tiling->has_rest[i])
            permutation.tiled = ~0U;
        permutation.tiled |= (unsigned)(size > 1) << permutation.order.count;
        order[permutation.order.count++] = (int64_t)i;
    }
    size_t count = permutation.order.count;
    if (count == 0 || order[count - 1] == 0)
        return true;
    if (!carries_only_reductions(tiling->editor, band->items[0], &tiling->steps))
        return false;
    if (may_permute(tiling->editor, permutation))
        return true;
    const BrokenDependence *broken = &tiling->editor->broken;
    if (broken->depth > 1 && broken->distances[1] < 0)
        suggest_skew(tiling->editor, band->items[0], band->items[1]);
    return false;
}

static bool plan_tiling(BandTiling *tiling, const OpVec *band, IntList sizes)
{
    LoopEditor *editor = tiling->editor;
    uint64_t copies = 1;
    for (size_t i = 0; i < band->count; i++) {
        const Op *loop = band->items[i];
        uint64_t trips,
            size = sizes.items[i] == 0 ? 0 : MAX(cut_factor(loop, (uint64_t)sizes.items[i]), 1);
        int64_t stride;
        if (size != 0 && !for_scaled_step(loop, size, &stride))
            return refuse(editor, loop,
                          "the step of this loop must be a constant, and a tile must fit its type");
        tiling->sizes[i] = size;
        tiling->has_rest[i] = size > 1 && !(for_constant_trips(loop, &trips) && trips % size == 0);
        copies <<= tiling->has_rest[i];
    }
    return may_reorder_tiles(tiling, band) && spend_on_copies(editor, band->items[0], copies - 1);
}

bool tile_perfect_band(LoopEditor *editor, Op *loop, IntList sizes, OpVec *tiles, OpVec *points)
{
    OpVec band = {0};
    BandTiling tiling = {.editor = editor, .depth = sizes.count, .tiles = tiles, .points = points};
    bool may_tile =
        gather_band(editor, loop, sizes.count, &band) && plan_tiling(&tiling, &band, sizes);
    if (may_tile) {
        keep_as_written(editor, loop, loop);
        allow_overflow(editor->rw, &tiling.steps);
        prepare_band(editor, &band);
        for (size_t i = 0; i < band.count; i++) {
            const Op *member = band.items[i];
            tiling.groups[i] =
                tiling.sizes[i] > 1
                    ? groups_plan(editor, member, tiling.sizes[i], loop)
                    : (Groups){.upper = for_upper(member), .stride = for_step(member)};
            /* Later rewrites need the size of a tile as a constant. */
            if (tiling.sizes[i] > 1 && !value_constant(tiling.groups[i].stride))
                tiling.groups[i].stride = folded(editor->rw, tiling.groups[i].stride);
        }
        tile_copies(&tiling, loop, 0, 0);
    }
    vec_free(&band);
    vec_free(&tiling.steps);
    return may_tile;
}
