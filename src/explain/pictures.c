#include "explain/pictures.h"

#include "analysis/memory/accesses.h"
#include "analysis/names.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/scf.h"
#include "explain/replay.h"
#include "explain/views.h"
#include "ir/effects.h"
#include "rewrites/loops/loops.h"
#include "rewrites/loops/nest.h"
#include "rewrites/loops/scheduling.h"
#include "rewrites/loops/vectorize/vectorize.h"
#include "transform/extensions/extensions.h"

enum {
    MAX_ROWS = 12,
    MAX_COLUMNS = 40,
    MAX_CANDIDATES = 8,
    MAX_GRIDS = 64,
    MAX_OPS_PER_REPLAY = 2000000,
    MAX_REPLAYED_OPS = 10000000,
};

static size_t cell_count(const Grid *grid)
{
    return grid->rows.drawn * grid->columns.drawn;
}

static bool is_write(const Op *access)
{
    return op_own_effects(access) & EFFECT_WRITE;
}

static bool stands_at(const Op *op, Location location)
{
    return op->location.source == location.source && op->location.offset == location.offset &&
           op_is_plain_access(op);
}

/* Finds none if a load has been packed, as its copy reads in an order of its own. */
static void find_witnesses(const Grid *grid, const Op *root, OpVec *witnesses)
{
    FOR_EACH_NESTED_OP (op, root) {
        if (!stands_at(op, grid->witness))
            continue;
        if (is_write(op) == grid->witness_writes) {
            vec_push(witnesses, op);
        } else if (is_write(op)) {
            witnesses->count = 0;
            return;
        }
    }
}

/* Unknown subscripts all count as 0. */
static const void *key_of_element(const Replay *replay, const Op *access, int64_t lane)
{
    Values indices = access_indices(access);
    uint64_t hash = 0;
    for (size_t i = 0; i < indices.count; i++) {
        int64_t index;
        uint64_t known = replay_value(replay, values_at(indices, i), &index) ? (uint64_t)index : 0;
        hash = hash_mix(hash + i + 1, known + (uint64_t)(i + 1 == indices.count ? lane : 0));
    }
    return key_for(hash);
}

static void replay_within_budget(Artist *artist, Replay *replay, const Op *function,
                                 const OpVec *ops)
{
    size_t fuel = MIN(MAX_OPS_PER_REPLAY, MAX_REPLAYED_OPS - artist->replayed_ops);
    replay->fuel = fuel;
    replay_function(replay, function, ops);
    artist->replayed_ops += fuel - replay->fuel;
    artist->has_given_up |= replay->fuel == 0;
}

/* ---- Laying out a grid ---- */

typedef struct Survey {
    Replay replay;
    Grid *grid;
    const Op *outer, *inner;
    bool is_ambiguous;
} Survey;

static uint64_t position_on(const Survey *survey, const Op *loop, const Axis *axis)
{
    int64_t induction;
    if (!replay_value(&survey->replay, for_induction(loop), &induction))
        return UINT64_MAX;
    return low_bits((uint64_t)induction - (uint64_t)axis->lower, for_lower(loop)->type->width) /
           (uint64_t)axis->step;
}

static bool survey_cell(Replay *replay, const Op *access)
{
    Survey *survey = (Survey *)replay;
    Grid *grid = survey->grid;
    uint64_t row = position_on(survey, survey->outer, &grid->rows);
    uint64_t column = position_on(survey, survey->inner, &grid->columns);
    const void *key = key_of_element(replay, access, 0);
    survey->is_ambiguous = map_has(&grid->cells, key);
    if (row < grid->rows.drawn && column < grid->columns.drawn)
        map_put_int(&grid->cells, key, (int64_t)((row * grid->columns.drawn) + column));
    return !survey->is_ambiguous && grid->cells.count < cell_count(grid);
}

static bool try_witness(Artist *artist, Grid *grid, const Op *outer, const Op *inner,
                        const Op *access)
{
    grid->witness = access->location;
    grid->witness_writes = is_write(access);
    map_clear(&grid->cells);
    OpVec witnesses = {0};
    find_witnesses(grid, function_around(outer), &witnesses);
    Survey survey = {{.visit = survey_cell}, grid, outer, inner, false};
    if (witnesses.count == 1)
        replay_within_budget(artist, &survey.replay, function_around(outer), &witnesses);
    vec_free(&witnesses);
    return !survey.is_ambiguous && grid->cells.count == cell_count(grid);
}

/* A store is preferred, since a load may be packed or hoisted later. */
static bool choose_witness(Artist *artist, Grid *grid, const Op *outer, const Op *inner)
{
    size_t tried = 0;
    for (int wants_store = 1; wants_store >= 0; wants_store--)
        FOR_EACH_NESTED_OP (op, inner)
            if (op_is(op, wants_store ? MEMREF_STORE : MEMREF_LOAD) &&
                op_enclosing(op, SCF_FOR) == inner && ++tried <= MAX_CANDIDATES &&
                try_witness(artist, grid, outer, inner, op))
                return true;
    return false;
}

static bool measure_axis(const Op *loop, size_t most, Axis *axis)
{
    if (!op_is(loop, SCF_FOR) || !for_constant_trips(loop, &axis->trips) ||
        !value_constant_int(for_lower(loop), &axis->lower) ||
        !value_constant_int(for_step(loop), &axis->step))
        return false;
    axis->place = op_place(loop);
    axis->name = loop_name(loop);
    axis->drawn = (size_t)MIN(axis->trips, most);
    return axis->trips != 0 && axis->step > 0;
}

/* For the loop and the one inside it, or else the one around it. NULL if neither will do. */
static Grid *lay_out(Artist *artist, const Op *loop, bool *is_outer)
{
    if (!op_is(loop, SCF_FOR) || !function_around(loop))
        return NULL;
    *is_outer = sole_inner_loop(loop) != NULL;
    const Op *outer = *is_outer ? loop : op_parent(loop);
    const Op *inner = *is_outer ? sole_inner_loop(loop) : loop;
    Grid *grid = ARENA_NEW(artist->arena, Grid);
    if (!measure_axis(outer, MAX_ROWS, &grid->rows) ||
        !measure_axis(inner, MAX_COLUMNS, &grid->columns))
        return NULL;
    if (artist->grids.count == MAX_GRIDS) {
        artist->has_given_up = true;
        return NULL;
    }
    vec_push(&artist->grids, grid);
    grid->has_witness = choose_witness(artist, grid, outer, inner);
    return grid;
}

/* ---- Finding the order ---- */

typedef struct Timing {
    Replay replay;
    const Grid *grid;
    uint32_t *times;
    uint32_t now;
    size_t seen;
} Timing;

static bool time_cells(Replay *replay, const Op *access)
{
    Timing *timing = (Timing *)replay;
    const Type *vector = describe_access(access).vector;
    size_t earlier = timing->seen;
    for (int64_t lane = 0; lane < (vector ? type_element_count(vector) : 1); lane++) {
        const void *key = key_of_element(replay, access, lane);
        uint32_t *time = &timing->times[map_get_int(&timing->grid->cells, key)];
        if (map_has(&timing->grid->cells, key) && *time == 0) {
            *time = timing->now + 1;
            timing->seen++;
        }
    }
    timing->now += timing->seen != earlier;
    return timing->seen < cell_count(timing->grid);
}

/* NULL unless every cell is found. */
static Order find_order(Artist *artist, const Grid *grid, const Op *function)
{
    Timing timing = {.replay = {.visit = time_cells},
                     .grid = grid,
                     .times = ARENA_ARRAY(artist->arena, uint32_t, cell_count(grid))};
    OpVec witnesses = {0};
    if (grid->has_witness && !op_is_erased(function))
        find_witnesses(grid, function, &witnesses);
    if (witnesses.count != 0)
        replay_within_budget(artist, &timing.replay, function, &witnesses);
    vec_free(&witnesses);
    return timing.seen == cell_count(grid) ? timing.times : NULL;
}

/* A nest that earlier steps have rewritten is still drawn as it first was. */
static const Grid *find_known_grid(const Artist *artist, const Op *loop)
{
    for (size_t i = 0; i < artist->grids.count; i++) {
        const Grid *grid = artist->grids.items[i];
        FOR_EACH_NESTED_OP (op, loop)
            if (grid->has_witness && stands_at(op, grid->witness))
                return grid;
    }
    return NULL;
}

void picture_begin(Artist *artist, Picture *picture, const Op *loop)
{
    bool is_outer;
    const Op *function = function_around(loop);
    const Grid *grid = function && op_is(loop, SCF_FOR) ? find_known_grid(artist, loop) : NULL;
    grid = grid ? grid : lay_out(artist, loop, &is_outer);
    Order before = grid ? find_order(artist, grid, function) : NULL;
    if (before)
        *picture = (Picture){.grid = grid, .function = function, .before = before};
}

void picture_finish(Artist *artist, Picture *picture)
{
    if (!picture->grid || picture->is_refusal)
        return;
    picture->after = find_order(artist, picture->grid, picture->function);
    if (!picture->after)
        picture->grid = NULL;
}

/* ---- Refusals ---- */

static bool force_band(LoopEditor *editor, Op *loop, IntList numbers, bool is_tiling)
{
    OpVec loops[2 * MAX_BAND] = {{0}};
    bool applied = numbers.count <= MAX_BAND &&
                   (is_tiling ? loop_tile(editor, loop, numbers, loops, loops + MAX_BAND)
                              : loop_interchange(editor, loop, numbers, loops));
    for (size_t i = 0; i < COUNT_OF(loops); i++)
        vec_free(&loops[i]);
    return applied;
}

/* Makes the rewrite that `transform` asks for, if it is one that reorders a nest. */
static bool force(LoopEditor *editor, const Op *transform, Op *loop)
{
    if (op_is(transform, TRANSFORM_LOOP_UNROLL_AND_JAM))
        return loop_jam(editor, loop, (uint64_t)op_int_attr(transform, "factor"), JAM_PROMOTING);
    const Attr *written = op_find_attr(transform, "numbers");
    if (!written || written->ints.count == 0 || transform->operand_count != 1)
        return false;
    IntList numbers = written->ints;
    if (op_is(transform, TRANSFORM_RRC_VECTORIZE))
        return loop_vectorize(editor, loop, (Vectorization){numbers.items[0], true, NULL});
    if (op_is(transform, TRANSFORM_RRC_UNROLL_AND_JAM))
        return loop_jam(editor, loop, (uint64_t)numbers.items[0], JAM_KEEPING);
    bool is_tiling = op_is(transform, TRANSFORM_RRC_TILE);
    return (is_tiling || op_is(transform, TRANSFORM_RRC_INTERCHANGE)) &&
           force_band(editor, loop, numbers, is_tiling);
}

/* The order that the rewrite would have given, from a copy that nobody else sees. */
static Order find_refused_order(Artist *artist, const Grid *grid, const Op *transform,
                                const Op *loop)
{
    Rewriter rw = {.context = op_context(loop)};
    Map mapping = {0};
    Op *copy = rewriter_clone(&rw, function_around(loop), &mapping);
    Op *twin = block_parent(value_block(mapped_value(&mapping, for_induction(loop))));
    map_free(&mapping);
    Analysis analysis = {.payload = copy};
    LoopEditor editor = loop_editor(&rw, &analysis, CHECKS_OFF);
    Order order = force(&editor, transform, twin) ? find_order(artist, grid, copy) : NULL;
    loop_editor_free(&editor);
    analysis_free(&analysis);
    rewriter_erase_op(&rw, copy);
    return order;
}

void picture_refusal(Artist *artist, Picture *picture, const Op *transform, const Op *loop,
                     BrokenDependence broken)
{
    bool is_outer;
    const Grid *grid = picture->is_refusal ? NULL : lay_out(artist, loop, &is_outer);
    if (!grid) {
        picture->grid = picture->is_refusal ? picture->grid : NULL;
        return;
    }
    uint32_t *row_by_row = ARENA_ARRAY(artist->arena, uint32_t, cell_count(grid));
    for (size_t i = 0; i < cell_count(grid); i++)
        row_by_row[i] = (uint32_t)i + 1;
    *picture = (Picture){.grid = grid, .before = row_by_row, .is_refusal = true};
    if (broken.depth != 0)
        picture->after = find_refused_order(artist, grid, transform, loop);
    if (broken.depth > (size_t)is_outer)
        picture->broken = (BrokenDependence){2,
                                             {is_outer ? broken.distances[0] / grid->rows.step : 0,
                                              broken.distances[is_outer] / grid->columns.step},
                                             broken.is_certain};
}

void artist_free(Artist *artist)
{
    for (size_t i = 0; i < artist->grids.count; i++)
        map_free(&artist->grids.items[i]->cells);
    vec_free(&artist->grids);
}
