/* The shifts of a clamped band's loops, and whether its tiles then keep the dependences. */
#include "analysis/memory/hazards.h"
#include "dialect/scf/scf.h"
#include "rewrites/loops/clamped.h"
#include "rewrites/loops/nest.h"
#include "rewrites/loops/ordering.h"
#include "rewrites/loops/statements.h"

enum {
    MAX_SHIFT = 1 << 12,
    MAX_ROUNDS = 8,
};

/* The band's loops around an op. One that is repeated in each tile has NULL for the last few. */
typedef struct BandPath {
    const Op *loops[MAX_BAND];
} BandPath;

static BandPath path_to(const ClampedBand *band, const Op *op)
{
    BandPath path = {{NULL}};
    for (; op_contains(band->root, op); op = op_parent(op))
        if (map_has(&band->depths, op))
            path.loops[map_get_int(&band->depths, op)] = op;
    return path;
}

typedef struct ShiftSearch {
    ClampedBand *band;
    bool may_shift; /* A loop that is too far ahead is shifted, and nothing counts as a swap. */
    bool has_shifted;
    bool is_within_step; /* Only pairs in one iteration of the root count. */
    const Op *backward;  /* The loop in which the latest swap has its lower position. */
} ShiftSearch;

static bool goes_backward(ShiftSearch *search, Model *model, const Op *from, const Op *to)
{
    if (!from || !to)
        return !search->may_shift && order_is_possible(model);
    Map *shifts = &search->band->shifts;
    Linear ahead = linear_offset(model_distance(model, for_induction(from), for_induction(to)),
                                 map_get_int(shifts, to) - map_get_int(shifts, from));
    ModelMark mark = model_mark(model);
    if (!try_below(model, ahead, linear_constant(0)))
        return false;
    search->backward = to;
    if (!search->may_shift)
        return true;
    int64_t least;
    if (from != to && !model->subscripts_may_wrap &&
        model_minimum(model, ahead, MAX_SHIFT, &least)) {
        map_put_int(shifts, to, map_get_int(shifts, to) - least);
        search->has_shifted = true;
    }
    model_rewind(model, mark);
    return false;
}

static bool leads_to_earlier_tile(ShiftSearch *search, Model *model, BandPath from, BandPath to)
{
    IntList sizes = search->band->sizes;
    for (size_t i = 0; i < sizes.count; i++)
        if (sizes.items[i] != 0 && goes_backward(search, model, from.loops[i], to.loops[i]))
            return true;
    return false;
}

static bool tiles_swap(const Reordering *self, Model *model, const Access *first,
                       const Access *second)
{
    ShiftSearch *search = (ShiftSearch *)self->data;
    const ClampedBand *band = search->band;
    BandPath from = path_to(band, first->op), to = path_to(band, second->op);
    for (size_t i = 0; i < band->sizes.count; i++) {
        if (!from.loops[i] || from.loops[i] != to.loops[i])
            return op_comes_before(first->op, second->op) &&
                   leads_to_earlier_tile(search, model, from, to);
        Linear ahead = loop_distance(model, from.loops[i]);
        ModelMark mark = model_mark(model);
        if ((i != 0 || !search->is_within_step) && try_below(model, linear_constant(0), ahead) &&
            leads_to_earlier_tile(search, model, from, to))
            return true;
        model_rewind(model, mark);
        model_assume_equal(model, ahead, linear_constant(0));
    }
    return false;
}

static Linear read_position(const ClampedBand *band, Model *model, const Op *loop)
{
    return linear_offset(model_counter(model, for_induction(loop), ITERATION_SHARED),
                         map_get_int(&band->shifts, loop));
}

/* Whether, in one iteration of the loops around both, the op may lie in an earlier tile. */
static bool may_overtake(const ClampedBand *band, const Op *op, const Op *guard)
{
    BandPath from = path_to(band, guard), to = path_to(band, op);
    Model model = model_at(editor_ranges(band->editor), band->root);
    bool may = false;
    for (size_t i = 0; i < band->sizes.count && !may; i++)
        if (band->sizes.items[i] != 0 && from.loops[i] && from.loops[i] != to.loops[i])
            may = !to.loops[i] ||
                  !model_proves_at_most(&model, read_position(band, &model, from.loops[i]),
                                        read_position(band, &model, to.loops[i]));
    model_free(&model);
    return may;
}

/* A guard in a loop that has ended proves nothing, unless that loop is a wrapper. */
static bool may_protect(const ClampedBand *band, const Op *guard, const Op *op)
{
    for (const Op *around = guard; !op_contains(around, op); around = op_parent(around))
        if (band->embedding.is_proved_safe && op_is(around, SCF_FOR) &&
            !map_has(&band->wrappers, around))
            return false;
    return op_comes_before(guard, op);
}

static bool require_behind_guards(const ClampedBand *band, const Op *op, const AccessVec *accesses)
{
    for (size_t i = 0; i < accesses->count; i++) {
        const Op *guard = accesses->items[i].op;
        if (accesses->items[i].kind == ACCESS_PANIC && may_protect(band, guard, op) &&
            may_overtake(band, op, guard))
            return require_independent_of_guard(band->editor, guard, op, op);
    }
    return true;
}

static bool require_guards_first(const ClampedBand *band)
{
    LoopEditor *editor = band->editor;
    if (!find_guard_in(editor, band->root))
        return true;
    AccessVec accesses = {0};
    collect_accesses(editor->analysis, band->root, band->root, &accesses);
    bool is_kept = true;
    FOR_EACH_NESTED_OP (op, band->root)
        if (is_kept && nest_depth(op) == 0 && find_hazard(editor->analysis, op, op))
            is_kept = require_behind_guards(band, op, &accesses);
    vec_free(&accesses);
    return is_kept;
}

/* Returns whether the shifts have settled. */
static bool find_shifts(ClampedBand *band, bool is_within_step)
{
    LoopEditor *editor = band->editor;
    ShiftSearch search = {band, .may_shift = true, .has_shifted = true,
                          .is_within_step = is_within_step};
    Reordering tiling = {{band->root, band->root}, tiles_swap, .data = &search};
    Conflict conflict;
    map_clear(&band->shifts);
    /* Without the checks no dependence would be seen, and no loop shifted. */
    ScheduleChecks checks = editor->checks;
    editor->checks = CHECKS_ON;
    for (int round = 0; round < MAX_ROUNDS && search.has_shifted; round++) {
        search.has_shifted = false;
        find_conflict(editor, &tiling, &conflict);
    }
    editor->checks = checks;
    return !search.has_shifted;
}

static bool require_forward_dependences(ClampedBand *band)
{
    ShiftSearch search = {.band = band};
    Reordering tiling = {{band->root, band->root}, tiles_swap, .data = &search};
    Conflict conflict;
    if (!find_conflict(band->editor, &tiling, &conflict))
        return true;
    refuse_conflict(band->editor, &conflict);
    suggest_skew(band->editor, band->root, search.backward);
    return false;
}

bool align_band(ClampedBand *band)
{
    /* Shifts that keep growing chase a dependence between steps, which is the one to report. */
    if (!find_shifts(band, false))
        find_shifts(band, true);
    return require_forward_dependences(band) && require_guards_first(band);
}
