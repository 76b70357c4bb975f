/* The positions of a clamped band's statements. */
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

static void add_loop(ClampedBand *band, Op *loop, size_t depth)
{
    vec_push(&band->loops[depth], loop);
    map_put_int(&band->depths, loop, (int64_t)depth);
}

static bool list_loop(ClampedBand *band, Op *loop, size_t depth)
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
    return true;
}

/* Whether the op is, or holds, a loop of the band at that depth. Any other is a statement there. */
static bool holds_band_loop(const ClampedBand *band, const Op *op, size_t depth)
{
    return nest_depth(op) >= (band->embedding.aligns_inward ? band->height - depth : 1);
}

static bool list_loops(ClampedBand *band, size_t depth)
{
    OpVec inners = {0};
    for (size_t i = 0; i < band->loops[depth - 1].count; i++)
        collect_inner_loops(band->loops[depth - 1].items[i], &inners);
    bool is_done = true;
    for (size_t i = 0; i < inners.count && is_done; i++)
        if (holds_band_loop(band, inners.items[i], depth))
            is_done = list_loop(band, inners.items[i], depth);
    vec_free(&inners);
    return is_done;
}

/* The schedule cannot skew a loop that has no name, such as one that copies or clears an array. */
static bool skew_alike(const ClampedBand *band, const OpVec *loops)
{
    int64_t slope, steepest = 0;
    for (size_t i = 0; i < loops->count; i++)
        if (find_slope(band->editor, band->root, for_lower(loops->items[i]), &slope))
            steepest = MAX(steepest, slope);
    for (size_t i = 0; i < loops->count && steepest != 0; i++)
        if (value_is_invariant(for_lower(loops->items[i]), band->root) &&
            !loop_skew(band->editor, loops->items[i], band->root, steepest))
            return false;
    return true;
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

/* The first use of the value that is not in the wrapper; or NULL. */
static Use *use_outside(const Value *value, const Op *wrapper)
{
    FOR_EACH_USE (use, value)
        if (!op_contains(wrapper, use->op))
            return use;
    return NULL;
}

static bool has_operands_outside(const Op *op, size_t first, const Op *wrapper)
{
    for (size_t i = first; i < op->operand_count; i++)
        if (value_is_inside(op_operand(op, i), wrapper))
            return false;
    return op->region_count == 0;
}

/* Whether the op only loads what the nest never writes, so that it need not be in the wrapper. */
static bool can_stay_out(const ClampedBand *band, const Op *op, const Op *wrapper)
{
    for (const Op *earlier = op->previous; earlier; earlier = earlier->previous)
        if (find_guard_in(band->editor, earlier))
            return false;
    return !(op_effects(op) & ~(unsigned)EFFECT_READ) && has_operands_outside(op, 0, wrapper) &&
           are_independent(band->editor, band->root, op);
}

static void expand_value(const ClampedBand *band, Value *value, Op *wrapper, Op *around)
{
    Rewriter *rw = band->editor->rw;
    Value *buffer = build_expansion(band->editor, band->root, around, value->type);
    name_after(buffer, value, "all");
    ValueVec subscripts = {0};
    rewriter_at_start(rw, for_body(around));
    build_expansion_subscripts(rw, band->root, around, &subscripts);
    rewriter_after(rw, value_op(value));
    build_store(rw, value, buffer, VALUES_IN(subscripts));
    for (Use *use; (use = use_outside(value, wrapper));) {
        rewriter_before(rw, use->op);
        rewriter_set_operand(rw, use->op, use_index(use),
                             build_load(rw, buffer, VALUES_IN(subscripts)));
    }
    vec_free(&subscripts);
}

/* A wrapper runs in one tile only, so the code in other tiles gets its values through memory: from
 * where its last op has stored them, or else from a buffer. */
static bool export_value(const ClampedBand *band, Value *value, Op *wrapper, const Op *last)
{
    Rewriter *rw = band->editor->rw;
    Op *around = op_enclosing(wrapper, SCF_FOR);
    if (can_stay_out(band, value_op(value), wrapper)) {
        rewriter_before(rw, wrapper);
        rewriter_move(rw, value_op(value));
    } else if (op_is(last, MEMREF_STORE) && op_operand(last, 0) == value &&
               has_operands_outside(last, 1, wrapper)) {
        rewriter_after(rw, wrapper);
        Value *reloaded = build_load(rw, access_buffer(last), access_indices(last));
        for (Use *use; (use = use_outside(value, wrapper));)
            rewriter_set_operand(rw, use->op, use_index(use), reloaded);
    } else if (can_expand(band->root, around, value->type)) {
        expand_value(band, value, wrapper, around);
    } else {
        return refuse(band->editor, value_op(value),
                      "this would run in one tile only, but others need its result");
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
    FOR_EACH_OP_SAFE (op, for_body(wrapper))
        for (size_t i = 0; i < op->result_count && op_parent(op) == wrapper; i++)
            if (use_outside(op_result(op, i), wrapper) &&
                !export_value(band, op_result(op, i), wrapper, last))
                return false;
    return true;
}

/* Wraps each run of ops between the block's loops, up to the last op that must not be repeated. */
static bool embed_block(ClampedBand *band, Block *block, size_t depth)
{
    Op *first = NULL, *last = NULL;
    for (Op *op = lift_pure_ops(band->editor->rw, block); op; op = op->next) {
        if (op != block->last && !holds_band_loop(band, op, depth)) {
            first = first ? first : op;
            last = nest_depth(op) == 0 && is_repeatable(band->editor, op) ? last : op;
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
    if (!list_loop(band, band->root, 0))
        return false;
    for (size_t depth = 1; depth < band->sizes.count; depth++) {
        if (!list_loops(band, depth) ||
            (band->embedding.is_in_time && !skew_alike(band, &band->loops[depth])))
            return false;
        for (size_t i = 0; i < band->loops[depth - 1].count; i++)
            if (!embed_block(band, for_body(band->loops[depth - 1].items[i]), depth))
                return false;
    }
    return true;
}
