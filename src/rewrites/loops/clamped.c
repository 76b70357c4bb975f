/* The tile loops of a clamped band. Their bounds are found at run time, by a copy of the outer
 * loops that only computes the bounds of the inner ones. That is right for bounds of any form, and
 * is cheap, since it runs one loop fewer than the band. */
#include "rewrites/loops/clamped.h"

#include "analysis/integers/model.h"
#include "analysis/names.h"
#include "dialect/scf/scf.h"
#include "ir/effects.h"
#include "ir/fold.h"
#include "rewrites/loops/bands.h"
#include "rewrites/loops/counters.h"
#include "rewrites/loops/nest.h"
#include "rewrites/loops/statements.h"

/* Beyond every position, and beyond the size of every tile. */
#define FAR (INT64_C(1) << 61)

enum {
    NEAR = 1 << 16,
    MAX_SLOPE = 256,
    TILES_IN_RUN = 256,
};

/* Positions from `start` up to, but not including, `end`. */
typedef struct Positions {
    Value *start, *end;
} Positions;

/* ---- The range of a dimension ---- */

typedef struct RangeSurvey {
    const ClampedBand *band;
    int64_t depth;
    Value *floor; /* If not NULL, the positions below it do not count. */
    Map mapping;
    Positions range; /* Of the loops that have been passed so far. */
} RangeSurvey;

/* Whether a survey has the value: nothing that it is computed from reads memory or may trap. */
static bool is_surveyed(const RangeSurvey *survey, const Value *value)
{
    return !value_is_inside(value, survey->band->root) || map_has(&survey->mapping, value);
}

static bool can_copy(const RangeSurvey *survey, const Op *root)
{
    FOR_EACH_NESTED_OP (op, root)
        for (size_t i = 0; i < op->operand_count; i++)
            if (!value_is_inside(op_operand(op, i), root) &&
                !is_surveyed(survey, op_operand(op, i)))
                return false;
    return op_can_be_hoisted(root) && nest_depth(root) == 0;
}

static void include_loop(RangeSurvey *survey, const Op *loop)
{
    Rewriter *rw = survey->band->editor->rw;
    int64_t shift = map_get_int(&survey->band->shifts, loop);
    Value *lower = mapped_value(&survey->mapping, for_lower(loop));
    Value *upper = mapped_value(&survey->mapping, for_upper(loop));
    if (survey->floor)
        lower = build_binary(rw, ARITH_MAXSI, lower, build_offset(rw, survey->floor, -shift));
    Value *runs = build_cmpi(rw, CMPI_SLT, lower, upper);
    Positions *range = &survey->range;
    Value *start = build_binary(rw, ARITH_MINSI, range->start, build_offset(rw, lower, shift));
    Value *end = build_binary(rw, ARITH_MAXSI, range->end, build_offset(rw, upper, shift));
    range->start = build_select(rw, runs, start, range->start);
    range->end = build_select(rw, runs, end, range->end);
}

static bool survey_op(RangeSurvey *survey, const Op *op);

/* `from` may be NULL. */
static bool survey_block(RangeSurvey *survey, const Block *from, Block *into, Positions range)
{
    Rewriter *rw = survey->band->editor->rw;
    rewriter_at_start(rw, into);
    survey->range = range;
    for (const Op *op = from ? from->first : NULL; op && op != from->last; op = op->next)
        if (!survey_op(survey, op))
            return false;
    build_yield(rw, VALUES(survey->range.start, survey->range.end));
    erase_dead_ops(rw, into);
    return true;
}

/* Copies a loop or a conditional, with the range passing through it. */
static bool survey_region(RangeSurvey *survey, const Op *op)
{
    Rewriter *rw = survey->band->editor->rw;
    Positions before = survey->range;
    Value *first = mapped_value(&survey->mapping, op_operand(op, 0));
    Op *copy;
    if (op_is(op, SCF_FOR)) {
        Value *upper = mapped_value(&survey->mapping, for_upper(op));
        copy = build_for(rw, first, upper, build_index(rw, 1), VALUES(before.start, before.end));
        name_after(for_induction(copy), for_induction(survey->band->loops[survey->depth].items[0]),
                   "range");
        map_put(&survey->mapping, for_induction(op), for_induction(copy));
        before = (Positions){values_at(for_iter_args(copy), 0), values_at(for_iter_args(copy), 1)};
    } else {
        copy = build_if(rw, TYPES(before.start->type, before.end->type), first, true);
    }
    for (size_t i = 0; i < op->region_count; i++)
        if (!survey_block(survey, op_body(op, i), op_body(copy, i), before))
            return false;
    rewriter_after(rw, copy);
    survey->range = (Positions){op_result(copy, 0), op_result(copy, 1)};
    return true;
}

static bool survey_op(RangeSurvey *survey, const Op *op)
{
    LoopEditor *editor = survey->band->editor;
    if (nest_depth(op) == 0) {
        if (can_copy(survey, op))
            rewriter_clone(editor->rw, op, &survey->mapping);
        return true;
    }
    bool is_loop = op_is(op, SCF_FOR);
    if (!is_surveyed(survey, op_operand(op, 0)) || (is_loop && !is_surveyed(survey, for_upper(op))))
        return refuse(editor, op, "%s must be computed from the counters, without a load",
                      is_loop ? "the bounds of this loop" : "this condition");
    if (!is_loop || map_get_int(&survey->band->depths, op) < survey->depth)
        return survey_region(survey, op);
    include_loop(survey, op);
    return true;
}

/* The positions that the loops at one depth take, within the tiles of the outer dimensions. */
static bool build_range(const ClampedBand *band, size_t depth, Value *floor, Positions *range)
{
    Rewriter *rw = band->editor->rw;
    rewriter_before(rw, band->root);
    *range = (Positions){for_lower(band->root), for_upper(band->root)};
    if (depth == 0)
        return true;
    RangeSurvey survey = {.band = band, .depth = (int64_t)depth, .floor = floor};
    survey.range.start = build_index(rw, FAR);
    survey.range.end = build_index(rw, -FAR);
    bool is_done = survey_op(&survey, band->root);
    map_free(&survey.mapping);
    if (!is_done)
        return false;
    /* There is always a tile, since the guards between the loops must run. */
    range->start = survey.range.start;
    range->end = build_binary(rw, ARITH_MAXSI, survey.range.end, build_offset(rw, range->start, 1));
    return true;
}

/* ---- Gaps between the ranges ---- */

/* Whether the loop starts no further from 0 than the iterations before it account for. */
static bool starts_near(LoopEditor *editor, const Op *loop)
{
    Model model = model_at(editor_ranges(editor), loop);
    Linear reach = linear_constant(NEAR);
    for (const Op *outer = loop; (outer = op_enclosing(outer, SCF_FOR));) {
        Linear done =
            linear_subtract(model_counter(&model, for_induction(outer), ITERATION_SHARED),
                            model_read(&model, for_lower(outer), ITERATION_SHARED, READ_SIGNED));
        reach = linear_add(reach, linear_scale(done, MAX_SLOPE));
    }
    Linear lower = model_read(&model, for_lower(loop), ITERATION_SHARED, READ_SIGNED);
    bool is_near = model_proves_at_most(&model, lower, reach) &&
                   model_proves_at_most(&model, linear_scale(reach, -1), lower);
    model_free(&model);
    return is_near;
}

/* Whether a dimension may have far more tiles than iterations. */
static bool may_have_gaps(const ClampedBand *band, size_t depth)
{
    if (depth == 0 || band->sizes.items[depth] > FAR / TILES_IN_RUN)
        return false;
    for (size_t i = 0; i < band->loops[depth].count; i++) {
        const Op *loop = band->loops[depth].items[i];
        /* A wrapper lies next to another loop, unless it is on the diagonal. */
        bool is_adjacent = map_has(&band->wrappers, loop) && !for_lower(loop)->is_argument;
        if (!is_adjacent && !starts_near(band->editor, loop))
            return true;
    }
    return false;
}

/* As build_range(), but puts the root into a `while` that takes the tiles in short runs. Each run
 * starts at a position that is in use, so the gaps are skipped. */
static bool build_runs(const ClampedBand *band, size_t depth, Positions *run)
{
    Rewriter *rw = band->editor->rw;
    rewriter_before(rw, band->root);
    Value *least = build_index(rw, -FAR);
    Op *runs = build_while(rw, TYPES(least->type), VALUES(least));
    rewriter_at_end(rw, while_after(runs));
    build_yield(rw, block_arguments(while_after(runs)));
    rewriter_at_end(rw, while_before(runs));
    rewriter_move(rw, band->root);
    if (!build_range(band, depth, block_argument(while_before(runs), 0), run))
        return false;
    Value *next = build_offset(rw, run->start, band->sizes.items[depth] * TILES_IN_RUN);
    Value *goes_on = build_cmpi(rw, CMPI_SLT, next, run->end);
    run->end = build_binary(rw, ARITH_MINSI, run->end, next);
    rewriter_after(rw, band->root);
    build_condition(rw, goes_on, VALUES(next));
    return true;
}

/* ---- Tiles ---- */

static void clamp(const ClampedBand *band, Op *loop, Positions tile)
{
    Rewriter *rw = band->editor->rw;
    int64_t shift = map_get_int(&band->shifts, loop);
    rewriter_before(rw, loop);
    Value *start = build_offset(rw, tile.start, -shift), *end = build_offset(rw, tile.end, -shift);
    if (loop != band->root)
        start = build_binary(rw, ARITH_MAXSI, for_lower(loop), start);
    rewriter_set_operand(rw, loop, 0, start);
    rewriter_set_operand(rw, loop, 1, build_binary(rw, ARITH_MINSI, for_upper(loop), end));
}

/* Puts the root into a loop over the tiles of one dimension. */
static Op *tile_dimension(const ClampedBand *band, size_t depth, Positions range)
{
    Rewriter *rw = band->editor->rw;
    const OpVec *loops = &band->loops[depth];
    rewriter_before(rw, band->root);
    rw->location = loops->items[0]->location;
    Value *size = build_index(rw, MIN(band->sizes.items[depth], FAR));
    Op *tile = build_for(rw, range.start, range.end, size, NO_VALUES);
    name_tile_loop(tile, loops->items[0]);
    rewriter_in_body(rw, for_body(tile));
    Positions within = {for_induction(tile),
                        build_exact(rw, ARITH_ADDI, for_induction(tile), size)};
    rewriter_move(rw, band->root);
    for (size_t i = 0; i < loops->count; i++)
        clamp(band, loops->items[i], within);
    return tile;
}

/* A loop of at most one trip, whose counter only the bounds of other such loops use. */
static void unwrap(Rewriter *rw, Op *wrapper)
{
    rewriter_before(rw, wrapper);
    Value *runs = build_cmpi(rw, CMPI_SLT, for_lower(wrapper), for_upper(wrapper));
    rewriter_in_body(rw, if_then(build_if(rw, NO_TYPES, runs, false)));
    rewriter_move(rw, wrapper);
    for_inline_body(rw, wrapper);
}

static bool build_tiles(ClampedBand *band, OpVec *tiles, OpVec *points)
{
    bool has_gaps[MAX_BAND];
    for (size_t depth = 0; depth < band->sizes.count; depth++)
        has_gaps[depth] = may_have_gaps(band, depth);
    for (size_t depth = 0; depth < band->sizes.count; depth++) {
        Positions range;
        if (band->sizes.items[depth] == 0)
            continue;
        if (!(has_gaps[depth] ? build_runs(band, depth, &range)
                              : build_range(band, depth, NULL, &range)))
            return false;
        Op *tile = tile_dimension(band, depth, range);
        vec_push(&tiles[depth], tile);
    }
    for (size_t depth = 0; depth < band->sizes.count; depth++) {
        for (size_t i = 0; i < band->loops[depth].count; i++) {
            Op *loop = band->loops[depth].items[i];
            if (map_has(&band->wrappers, loop))
                unwrap(band->editor->rw, loop);
            else
                vec_push(&points[depth], loop);
        }
    }
    return true;
}

bool tile_by_clamping(LoopEditor *editor, Op *loop, IntList sizes, Embedding embedding,
                      OpVec *tiles, OpVec *points)
{
    ClampedBand band = {.editor = editor, .root = loop, .sizes = sizes, .embedding = embedding};
    band.height = nest_depth(loop);
    bool is_done = embed_band(&band) && align_band(&band) && build_tiles(&band, tiles, points);
    for (size_t i = 0; i < sizes.count; i++)
        vec_free(&band.loops[i]);
    map_free(&band.depths);
    map_free(&band.shifts);
    map_free(&band.wrappers);
    return is_done;
}
