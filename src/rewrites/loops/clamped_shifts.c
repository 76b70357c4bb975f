/* The shifts of a clamped band's loops, and whether its tiles then keep the dependences. */
#include "analysis/names.h"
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

/* Part of a nest may come to run before the guards of the nests that it follows. */
static bool may_pass_guards(const ClampedBand *band, const Op *loop)
{
    for (const Op *op = loop; op != band->root && (op == loop || !op_is(op, SCF_FOR));
         op = op_parent(op)) {
        for (const Op *earlier = op->previous; earlier; earlier = earlier->previous) {
            const Op *guard =
                nest_depth(earlier) != 0 ? find_guard_in(band->editor, earlier) : NULL;
            if (guard && !require_independent_of_guard(band->editor, guard, loop, loop))
                return false;
        }
    }
    return true;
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
    if (conflict.is_located && conflict.distances[0].least > 0 && search.backward &&
        loop_name(search.backward) && loop_name(band->root))
        refuse(band->editor, search.backward,
               "skewing `%s` by `%s`, or by a larger factor, may make the tiles legal",
               loop_name(search.backward), loop_name(band->root));
    return false;
}

bool align_band(ClampedBand *band)
{
    /* Shifts that keep growing chase a dependence between steps, which is the one to report. */
    if (!find_shifts(band, false))
        find_shifts(band, true);
    if (!require_forward_dependences(band))
        return false;
    for (size_t depth = 1; depth < band->sizes.count; depth++)
        for (size_t i = 0; i < band->loops[depth].count; i++)
            if (!may_pass_guards(band, band->loops[depth].items[i]))
                return false;
    return true;
}
