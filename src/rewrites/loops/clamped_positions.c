/* The positions of a clamped band's statements, and whether tiles of them keep the dependences. */
#include "analysis/names.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/scf.h"
#include "ir/effects.h"
#include "ir/fold.h"
#include "rewrites/loops/clamped.h"
#include "rewrites/loops/counters.h"
#include "rewrites/loops/nest.h"
#include "rewrites/loops/ordering.h"
#include "rewrites/loops/scalars.h"
#include "rewrites/loops/statements.h"

enum {
    MAX_SHIFT = 1 << 12,
    MAX_ROUNDS = 6,
};

/* ---- Embedding ---- */

static void add_loop(ClampedBand *band, Op *loop, size_t depth)
{
    vec_push(&band->loops[depth], loop);
    map_put_int(&band->depths, loop, (int64_t)depth);
}

static bool list_loops(ClampedBand *band, Op *loop, size_t depth)
{
    LoopEditor *editor = band->editor;
    if (!can_make_counter_plain(editor, loop))
        return false;
    if (loop->result_count != 0)
        loop = spill_carried_values(editor, band->root, loop, true);
    if (!loop)
        return false;
    make_counter_plain(editor, loop);
    add_loop(band, loop, depth);
    OpVec inners = {0};
    if (depth + 1 < band->sizes.count)
        collect_inner_loops(loop, &inners);
    bool is_done = true;
    for (size_t i = 0; i < inners.count && is_done; i++)
        is_done = list_loops(band, inners.items[i], depth + 1);
    vec_free(&inners);
    return is_done;
}

/* A statement comes at the end of the loop before it, or else at the start of the next loop of that
 * depth. Failing both, it lies on the diagonal. */
static Value *build_position(ClampedBand *band, Op *first, size_t depth)
{
    Rewriter *rw = band->editor->rw;
    for (const Op *op = first->previous; op; op = op->previous)
        if (map_has(&band->depths, op) && !map_has(&band->wrappers, op)) {
            rewriter_before(rw, first);
            return folded(rw, build_binary(rw, ARITH_MAXSI, for_lower(op), for_upper(op)));
        }
    for (size_t i = 0; i < band->loops[depth].count; i++) {
        const Op *next = band->loops[depth].items[i];
        if (map_has(&band->wrappers, next) || !op_comes_before(first, next) ||
            !can_move_before(for_lower(next), first))
            continue;
        move_value_before(rw, for_lower(next), first);
        return for_lower(next);
    }
    return for_induction(op_enclosing(first, SCF_FOR));
}

/* Later code gets a value of the wrapped ops back from where the last of them has stored it. */
static bool forward_results(ClampedBand *band, Op *wrapper)
{
    Rewriter *rw = band->editor->rw;
    const Op *last = for_yield(wrapper)->previous;
    FOR_EACH_OP (op, for_body(wrapper)) {
        for (size_t i = 0; i < op->result_count; i++) {
            Value *value = op_result(op, i), *reloaded = NULL;
            for (Use *use = value->first_use, *next; use; use = next) {
                next = use->next;
                if (op_contains(wrapper, use->op))
                    continue;
                bool is_stored = op_is(last, MEMREF_STORE) && op_operand(last, 0) == value;
                for (size_t k = 1; is_stored && k < last->operand_count; k++)
                    is_stored = !value_is_inside(op_operand(last, k), wrapper);
                if (!is_stored)
                    return refuse(band->editor, op,
                                  "this runs in one tile only, but others need its result");
                rewriter_after(rw, wrapper);
                if (!reloaded)
                    reloaded = build_load(rw, access_buffer(last), access_indices(last));
                rewriter_set_operand(rw, use->op, use_index(use), reloaded);
            }
        }
    }
    return true;
}

static bool wrap(ClampedBand *band, Op *first, Op *last, size_t depth)
{
    Rewriter *rw = band->editor->rw;
    Value *position = build_position(band, first, depth);
    rewriter_before(rw, first);
    Value *end = build_offset(rw, position, 1);
    Op *wrapper = build_for(rw, position, end, build_index(rw, 1), NO_VALUES);
    add_loop(band, wrapper, depth);
    map_add(&band->wrappers, wrapper);
    rewriter_in_body(rw, for_body(wrapper));
    move_ops(rw, first, last->next);
    return forward_results(band, wrapper);
}

static bool holds_band_loop(const Op *op)
{
    return nest_depth(op) != 0;
}

/* Wraps each run of ops between the block's loops, up to the last op that must not be repeated. */
static bool embed_block(ClampedBand *band, Block *block, size_t depth)
{
    Op *first = NULL, *last = NULL;
    for (Op *op = lift_pure_ops(band->editor->rw, block); op; op = op->next) {
        if (op != block->last && !holds_band_loop(op)) {
            first = first ? first : op;
            last = is_repeatable(band->editor, op) ? last : op;
            continue;
        }
        if (last && !wrap(band, first, last, depth))
            return false;
        first = last = NULL;
        if (op_is(op, SCF_FOR))
            sink_loads(band->editor, op);
        if (op_is(op, SCF_IF) && op->result_count != 0)
            return refuse(band->editor, op, "this would give its result in one tile only");
        for (size_t i = 0; op_is(op, SCF_IF) && i < op->region_count && op_body(op, i); i++)
            if (!embed_block(band, op_body(op, i), depth))
                return false;
    }
    return true;
}

bool embed_band(ClampedBand *band)
{
    if (!list_loops(band, band->root, 0))
        return false;
    for (size_t depth = 1; depth < band->sizes.count; depth++)
        for (size_t i = 0; i < band->loops[depth - 1].count; i++)
            if (!embed_block(band, for_body(band->loops[depth - 1].items[i]), depth))
                return false;
    return true;
}

/* ---- Legality ---- */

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
    const Op *backward; /* The loop in which the latest swap has its lower position. */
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
        if (try_below(model, linear_constant(0), ahead) &&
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
                holds_band_loop(earlier) ? find_guard_in(band->editor, earlier) : NULL;
            if (guard && !require_independent_of_guard(band->editor, guard, loop, loop))
                return false;
        }
    }
    return true;
}

bool align_band(ClampedBand *band)
{
    LoopEditor *editor = band->editor;
    ShiftSearch search = {.band = band, .may_shift = true, .has_shifted = true};
    Reordering tiling = {{band->root, band->root}, tiles_swap, .data = &search};
    /* Without the checks no dependence would be seen, and no loop shifted. */
    ScheduleChecks checks = editor->checks;
    editor->checks = CHECKS_ON;
    Conflict conflict;
    for (int round = 0; round < MAX_ROUNDS && search.has_shifted; round++) {
        search.has_shifted = false;
        find_conflict(editor, &tiling, &conflict);
    }
    editor->checks = checks;
    search.may_shift = false;
    search.backward = NULL;
    if (find_conflict(editor, &tiling, &conflict)) {
        refuse_conflict(editor, &conflict);
        const char *inner = conflict.is_located ? loop_name(search.backward) : NULL;
        return inner && loop_name(band->root) && conflict.distances[0].least > 0 &&
               refuse(editor, search.backward,
                      "skewing `%s` by `%s`, or by a larger factor, may make the tiles legal",
                      inner, loop_name(band->root));
    }
    for (size_t depth = 1; depth < band->sizes.count; depth++)
        for (size_t i = 0; i < band->loops[depth].count; i++)
            if (!may_pass_guards(band, band->loops[depth].items[i]))
                return false;
    return true;
}
