#include "rewrites/stages/sites.h"

#include "analysis/memory/footprint.h"
#include "analysis/names.h"
#include "dialect/scf/bounds.h"
#include "rewrites/loops/conditions.h"

enum {
    MAX_SLOTS = 1 << 20, /* In the dimension that wraps around. */
};

void sites_free(SiteVec *sites)
{
    for (size_t i = 0; i < sites->count; i++) {
        vec_free(&sites->items[i].reads);
        symbolic_free(&sites->items[i].computed.symbolic);
        symbolic_free(&sites->items[i].sliding.stored.symbolic);
    }
    vec_free(sites);
}

/* The first nest that cannot compute part of that dimension, or NULL. */
static const StageNest *find_rigid_nest(const PipelineStage *stage, size_t dimension)
{
    for (size_t i = 0; i < stage->nests.count; i++)
        if (!stage->nests.items[i].loops[dimension])
            return &stage->nests.items[i];
    return NULL;
}

bool stage_can_narrow(const PipelineStage *stage, size_t dimension)
{
    return !find_rigid_nest(stage, dimension);
}

static void note_excess(PlacedStage *placed, const Op *at, const char *reason)
{
    vec_push(&placed->excesses, (Excess){op_place(at), reason});
}

/* ---- Where each read gets its values ---- */

static bool is_listed(const OpVec *ops, const Op *op)
{
    for (size_t i = 0; i < ops->count; i++)
        if (ops->items[i] == op)
            return true;
    return false;
}

/* Whether the loop is one of `loops`, is around one, or is a copy of such a loop. */
static bool is_like_one_around(const OpVec *loops, const Op *loop)
{
    for (size_t i = 0; i < loops->count; i++)
        for (const Op *other = loops->items[i]; other; other = op_parent(other))
            if (other == loop || (loop_name(loop) && loop_name(loop) == loop_name(other) &&
                                  same_location(loop->location, other->location)))
                return true;
    return false;
}

/* The op around the read that stands directly in the block of its site. */
static Op *find_statement(const PipelineStage *stage, const OpVec *loops, Op *read)
{
    Op *nearest = NULL, *op = read;
    for (; op->block != stage_block(stage); op = op_parent(op)) {
        if (is_listed(loops, op_parent(op)))
            return op;
        if (!nearest && op_is_counted_loop(op_parent(op)) &&
            is_like_one_around(loops, op_parent(op)))
            nearest = op;
    }
    return nearest ? nearest : op;
}

/* The reads in one loop share a site. Each nest outside the loops has its own, so that the
 * remainders of a tiling do not add up to the whole array. */
static void add_read(const PipelineStage *stage, const OpVec *loops, Op *read, SiteVec *sites)
{
    Op *statement = find_statement(stage, loops, read);
    ComputeSite *site = NULL;
    for (size_t i = 0; i < sites->count; i++) {
        const Op *last = sites->items[i].last;
        if (last == statement ||
            (last->block == statement->block && last->block != stage_block(stage)))
            site = &sites->items[i];
    }
    if (!site) {
        vec_push(sites, (ComputeSite){.first = statement});
        site = &vec_last(sites);
    }
    site->last = statement;
    vec_push(&site->reads, read);
}

static bool is_in_placement(const PipelineStage *stage, const ComputeSite *site, const OpVec *loops)
{
    return site->first->block != stage_block(stage) && is_listed(loops, op_parent(site->first));
}

/* ---- The box of a site ---- */

/* If an element is read, the array is not empty, and so memory bounds each extent. */
static void begin_box(LoopEditor *editor, const PipelineStage *stage, const Op *place, Box *box)
{
    box->symbolic = symbolic_at(editor_ranges(editor), place, editor->checks == CHECKS_ON);
    for (size_t i = 0; i < stage_rank(stage); i++) {
        Linear extent = symbolic_extent(&box->symbolic, stage->buffer, i);
        model_assume_at_most(&box->symbolic.model, linear_constant(0), extent);
        model_assume_at_most(&box->symbolic.model, extent,
                             linear_number(number_power_of_two(ADDRESS_BITS)));
    }
}

static Window clip(Symbolic *symbolic, const PipelineStage *stage, size_t dimension, Window window)
{
    Linear zero = linear_constant(0), extent = symbolic_extent(symbolic, stage->buffer, dimension);
    Linear begin = symbolic_max(symbolic, window.begin, zero);
    Linear end = symbolic_max(symbolic, symbolic_min(symbolic, window.end, extent), zero);
    bool has_begin = symbolic_fits(symbolic, begin, INDEX_WIDTH);
    return (Window){has_begin ? begin : zero,
                    symbolic_fits(symbolic, end, INDEX_WIDTH) ? end : extent};
}

/* Spells out a size that is always the same, as that of `i / 2` is over tiles of 8. */
static Window with_plain_size(Symbolic *symbolic, Window window)
{
    Linear span = linear_subtract(window.end, window.begin);
    int64_t size;
    if (span.count != 0 && symbolic_ceiling(symbolic, span, MAX_SLOTS, &size) &&
        symbolic_at_most(symbolic, linear_constant(size), span))
        window.end = linear_offset(window.begin, size);
    return window;
}

static void plan_box(LoopEditor *editor, const PipelineStage *stage, ComputeSite *site,
                     PlacedStage *placed)
{
    Box *box = &site->computed;
    Symbolic *symbolic = &box->symbolic;
    const Op *loop = op_parent(site->first);
    bool repeats = site->first->block != stage_block(stage);
    begin_box(editor, stage, site->first, box);
    for (size_t i = 0; i < stage_rank(stage); i++) {
        SymbolicRange read = footprint_range(symbolic, &site->reads, i);
        Window window = {read.low, linear_offset(read.high, 1)};
        const StageNest *rigid = find_rigid_nest(stage, i);
        if (repeats && !rigid && !(linear_is_known(read.low) && linear_is_known(read.high)))
            note_excess(
                placed, site->reads.items[0],
                "no bound is known for a subscript of the reads, of which this is the first");
        if (repeats && rigid && symbolic_varies_in(symbolic, read.low, loop))
            note_excess(placed, rigid->op,
                        arena_format(context_arena(editor->rw->context),
                                     "in one dimension this nest cannot compute a part; %s",
                                     filling_advice(rigid)));
        window =
            clip(symbolic, stage, i, rigid ? (Window){UNKNOWN_LINEAR, UNKNOWN_LINEAR} : window);
        box->windows[i] = with_plain_size(symbolic, window);
    }
}

/* ---- Sliding ---- */

typedef enum Dependence {
    ON_NOTHING = 0, /* In the sliding loop. */
    ON_COUNTER = 1 << 0,
    ON_INNER_COUNTER = 1 << 1,
    ON_OTHER_VALUE = 1 << 2,
} Dependence;

static unsigned window_dependences(const Symbolic *symbolic, Window window, const Op *loop)
{
    ValueVec inputs = {0};
    symbolic_inputs(symbolic, window.begin, &inputs);
    symbolic_inputs(symbolic, window.end, &inputs);
    unsigned found = ON_NOTHING;
    for (size_t i = 0; i < inputs.count; i++) {
        const Value *input = inputs.items[i];
        LoopDimension ignored;
        found |= value_is_invariant(input, loop)           ? ON_NOTHING
                 : input == for_induction(loop)            ? ON_COUNTER
                 : find_counted_dimension(input, &ignored) ? ON_INNER_COUNTER
                                                           : ON_OTHER_VALUE;
    }
    vec_free(&inputs);
    return found;
}

/* Whether each iteration of `loop` reaches the site for the same inner iterations, in order. */
static bool repeats_alike(const ComputeSite *site, const Op *loop)
{
    for (const Op *inner = op_parent(site->first);; inner = op_parent(inner)) {
        if (!op_is(inner, SCF_FOR) || op_is_parallel_loop(inner))
            return false;
        if (inner == loop)
            return !for_is_unsigned(loop);
        for (size_t i = 0; i < FOR_CONTROL_OPERANDS; i++)
            if (!value_is_invariant(op_operand(inner, i), loop))
                return false;
    }
}

/* The one dimension whose window moves with the loop, and with nothing else; or -1. */
static int64_t find_moving_dimension(const PipelineStage *stage, const ComputeSite *site,
                                     const Op *loop)
{
    int64_t found = -1;
    for (size_t i = 0; i < stage_rank(stage); i++) {
        unsigned on = window_dependences(&site->computed.symbolic, site->computed.windows[i], loop);
        if (on == ON_COUNTER && found < 0)
            found = (int64_t)i;
        else if (on != ON_NOTHING && on != ON_INNER_COUNTER)
            return -1;
    }
    /* A vector must not wrap around. */
    for (size_t i = 0; found >= 0 && i < site->reads.count; i++) {
        ElementAccess access = describe_access(site->reads.items[i]);
        if (access_lane_dimension(&access, (size_t)found) >= 0)
            return -1;
    }
    return found;
}

static bool try_sliding(const PipelineStage *stage, ComputeSite *site, Op *loop)
{
    int64_t step, width;
    if (!repeats_alike(site, loop) || !for_scaled_step(loop, 1, &step))
        return false;
    int64_t dimension = find_moving_dimension(stage, site, loop);
    if (dimension < 0)
        return false;
    Symbolic *symbolic = &site->computed.symbolic;
    Window window = site->computed.windows[dimension];
    Value *counter = for_induction(loop);
    Linear earlier = linear_offset(symbolic_value(symbolic, counter), -step);
    Linear begin = symbolic_substitute(symbolic, window.begin, counter, earlier);
    Linear end = symbolic_substitute(symbolic, window.end, counter, earlier);
    if (!linear_is_known(end) || !symbolic_at_most(symbolic, begin, window.begin) ||
        !symbolic_ceiling(symbolic, linear_subtract(window.end, window.begin), MAX_SLOTS, &width))
        return false;
    if (symbolic_at_most(symbolic, end, window.begin)) {
        site->is_disjoint = true;
        return false;
    }
    /* Wrapping a row around would scatter each run of new elements, which vectors could take. */
    if ((size_t)dimension + 1 == stage_rank(stage) &&
        !symbolic_at_most(symbolic, window.end, linear_offset(end, 1)))
        return false;
    site->sliding = (Sliding){loop, (size_t)dimension, end, .slots = 1};
    while (site->sliding.slots < width)
        site->sliding.slots *= 2;
    return true;
}

static void plan_storage(LoopEditor *editor, const PipelineStage *stage, ComputeSite *site)
{
    Box *box = &site->sliding.stored;
    const Symbolic *inner = &site->computed.symbolic;
    begin_box(editor, stage, site->sliding.loop, box);
    for (size_t i = 0; i < stage_rank(stage); i++) {
        if (i == site->sliding.dimension)
            continue;
        Window window = site->computed.windows[i];
        window.begin = symbolic_widen(&box->symbolic, inner, window.begin).low;
        window.end = symbolic_widen(&box->symbolic, inner, window.end).high;
        box->windows[i] = clip(&box->symbolic, stage, i, window);
    }
}

/* Slides along the outermost loop that allows it, from `statement` outward. */
static bool slide_around(const PipelineStage *stage, ComputeSite *site, const OpVec *stores,
                         const Op *statement)
{
    Op *loop = op_parent(statement);
    if (statement->block == stage_block(stage) || is_listed(stores, loop))
        return false;
    return slide_around(stage, site, stores, loop) || try_sliding(stage, site, loop);
}

/* ---- The whole plan ---- */

static bool is_around_a_loop(const OpVec *stores, const OpVec *loops)
{
    for (size_t i = 0; i < stores->count; i++)
        for (size_t k = 0; k < loops->count; k++)
            if (op_contains(stores->items[i], loops->items[k]))
                return true;
    return false;
}

static void test_assumptions(LoopEditor *editor, Symbolic *symbolic)
{
    symbolic->may_assume = false;
    for (size_t i = 0; i < symbolic->assumed.count; i++)
        assume_small_on_entry(editor, symbolic->place, symbolic->assumed.items[i], SMALL_BITS);
}

bool plan_sites(LoopEditor *editor, const PipelineStage *stage, const Placement *placement,
                SiteVec *sites, PlacedStage *placed)
{
    const OpVec *loops = &placement->loops, *stores = &placement->stores;
    for (size_t i = 0; i < stage->reads.count; i++)
        add_read(stage, loops, stage->reads.items[i], sites);
    const ComputeSite *asked = NULL;
    for (size_t i = sites->count; i-- > 0;)
        asked = is_in_placement(stage, &sites->items[i], loops) ? &sites->items[i] : asked;
    if (!asked) {
        refuse(editor, loops->items[0], "this loop is no consumer of `%s`", stage->name);
        return refuse(editor, stage->reads.items[0], "`%s` is read here", stage->name);
    }
    if (stores->count != 0 && !is_around_a_loop(stores, loops))
        return refuse(editor, stores->items[0],
                      "`store_at` needs a loop around the one in which the stage is computed");
    for (size_t i = 0; i < sites->count; i++) {
        ComputeSite *site = &sites->items[i];
        plan_box(editor, stage, site, placed);
        if (stores->count != 0 && slide_around(stage, site, stores, site->first))
            plan_storage(editor, stage, site);
        test_assumptions(editor, &site->computed.symbolic);
        test_assumptions(editor, &site->sliding.stored.symbolic);
    }
    if (stores->count != 0 && !asked->sliding.loop && !asked->is_disjoint &&
        !is_listed(stores, op_parent(asked->first)))
        note_excess(placed, op_parent(asked->first),
                    "`store_at` keeps nothing: that takes a sequential loop in which a window of "
                    "bounded size moves forward by rows, or along a row by single elements");
    return true;
}
