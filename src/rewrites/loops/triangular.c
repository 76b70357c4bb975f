/* Interchange of loops whose bounds move with the loop around them, as in a triangular or a skewed
 * nest. It is done by swapping neighbours. Each swap solves the inner loop's bounds for the outer
 * counter, which is one step of Fourier-Motzkin elimination. */
#include "analysis/names.h"
#include "dialect/scf/scf.h"
#include "ir/effects.h"
#include "ir/value_names.h"
#include "rewrites/loops/bands.h"
#include "rewrites/loops/counters.h"
#include "rewrites/loops/nest.h"
#include "rewrites/loops/scheduling.h"
#include "rewrites/loops/statements.h"

/* A bound of the inner loop: `first + slope * n` in iteration n of the outer one. */
typedef struct SlopedBound {
    int64_t slope;
    Value *first;
} SlopedBound;

/* Copies what the value is computed from in the loop's body. NULL if that is not safe. */
static Value *copy_computation(Rewriter *rw, const Op *loop, Value *value, Map *mapping)
{
    if (!value_is_inside(value, loop) || map_has(mapping, value))
        return mapped_value(mapping, value);
    const Op *op = value_op(value);
    if (op->region_count != 0 || !op_can_be_hoisted(op))
        return NULL;
    for (size_t i = 0; i < op->operand_count; i++)
        if (!copy_computation(rw, loop, op_operand(op, i), mapping))
            return NULL;
    rewriter_clone(rw, op, mapping);
    return map_get(mapping, value);
}

static bool read_bound(LoopEditor *editor, Op *outer, Op *inner, Value *value, SlopedBound *bound)
{
    Map mapping = {0};
    map_put(&mapping, for_induction(outer), for_lower(outer));
    rewriter_before(editor->rw, outer);
    bound->first = copy_computation(editor->rw, outer, value, &mapping);
    map_free(&mapping);
    return (bound->first && find_slope(editor, outer, value, &bound->slope)) ||
           refuse(editor, inner,
                  "each bound of this loop must be a small multiple of the counter around it, plus "
                  "a number that does not vary");
}

/* The least value of the bound, or its greatest, in the iterations of `outer`. */
static Value *build_extreme(Rewriter *rw, const Op *outer, SlopedBound bound, bool is_least)
{
    if (bound.slope == 0 || (bound.slope > 0) == is_least)
        return bound.first;
    /* The bounds of a loop that does not run may be too far apart to subtract. */
    Value *end = build_binary(rw, ARITH_MAXSI, for_upper(outer), for_lower(outer));
    Value *last = build_offset(rw, build_exact(rw, ARITH_SUBI, end, for_lower(outer)), -1);
    Value *rise = build_exact(rw, ARITH_MULI, last, build_index(rw, bound.slope));
    return build_binary(rw, ARITH_ADDI, bound.first, rise);
}

/* Narrows `range`, the bounds of the old outer loop, to the iterations in which `counter` is below
 * the bound if `is_below`, and otherwise is not. `origin` is where that loop started. */
static void solve(Rewriter *rw, SlopedBound bound, Value *counter, bool is_below, Value *origin,
                  Value *range[2])
{
    if (bound.slope == 0)
        return;
    /* The first iteration in which the bound has crossed the counter. */
    Value *gap = bound.slope > 0
                     ? build_exact(rw, ARITH_SUBI, counter, bound.first)
                     : build_offset(rw, build_exact(rw, ARITH_SUBI, bound.first, counter), -1);
    if (magnitude(bound.slope) != 1)
        gap = build_binary(rw, ARITH_FLOORDIVSI, gap,
                           build_index(rw, (int64_t)magnitude(bound.slope)));
    Value *crossing = build_offset(rw, build_exact(rw, ARITH_ADDI, gap, origin), 1);
    bool is_end = (bound.slope > 0) != is_below;
    range[is_end] = build_binary(rw, is_end ? ARITH_MINSI : ARITH_MAXSI, range[is_end], crossing);
}

/* Moves the inner loop's body, and the ops around it, into `into`. */
static void move_bodies(Rewriter *rw, const Op *outer, Op *inner, const Op *into)
{
    rewriter_in_body(rw, for_body(into));
    move_ops(rw, for_body(outer)->first, inner);
    move_ops(rw, for_body(inner)->first, for_yield(inner));
}

static Op *build_loop_for(Rewriter *rw, const Op *old, Value *range[2])
{
    rw->location = old->location;
    Op *loop = build_for_like(rw, old, range[0], range[1], build_index(rw, 1), NO_VALUES);
    value_copy_names(for_induction(loop), for_induction(old));
    rewriter_replace_uses(rw, for_induction(old), for_induction(loop));
    rewriter_in_body(rw, for_body(loop));
    return loop;
}

/* Swaps pair[0] and pair[1]. */
static bool swap_neighbours(LoopEditor *editor, Op **pair)
{
    Rewriter *rw = editor->rw;
    Op *outer = pair[0], *inner = pair[1];
    SlopedBound lower, upper;
    if (!read_bound(editor, outer, inner, for_lower(inner), &lower) ||
        !read_bound(editor, outer, inner, for_upper(inner), &upper))
        return false;
    Value *range[2] = {build_extreme(rw, outer, lower, true)};
    range[1] = build_extreme(rw, outer, upper, false);
    if (!ranges_prove_entered(editor_ranges(editor), outer) && (lower.slope || upper.slope)) {
        Value *runs = build_cmpi(rw, CMPI_SLT, for_lower(outer), for_upper(outer));
        range[1] = build_select(rw, runs, range[1], range[0]);
    }
    pair[0] = build_loop_for(rw, inner, range);
    range[0] = for_lower(outer);
    range[1] = for_upper(outer);
    solve(rw, lower, for_induction(pair[0]), false, for_lower(outer), range);
    solve(rw, upper, for_induction(pair[0]), true, for_lower(outer), range);
    pair[1] = build_loop_for(rw, outer, range);
    move_bodies(rw, outer, inner, pair[1]);
    rewriter_erase_op(rw, outer);
    erase_dead_ops(rw, for_body(pair[1]));
    return true;
}

static bool gather_loops(LoopEditor *editor, Op *loop, size_t depth, OpVec *band)
{
    while (can_make_counter_plain(editor, loop)) {
        if (loop->result_count != 0)
            return refuse(
                editor, loop,
                "this loop carries %s, so it cannot change places with a loop whose bounds vary",
                carried_title(loop, 0));
        make_counter_plain(editor, loop);
        vec_push(band, loop);
        if (band->count == depth)
            return true;
        Op *inner = sole_inner_loop(loop);
        FOR_EACH_OP (op, for_body(loop))
            if (op != inner && op != for_yield(loop) && (!inner || op_effects(op) != 0))
                return refuse(editor, op,
                              "this stands between the loops, and cannot move to a loop of its "
                              "own: it and the inner loop depend on each other, or a value that "
                              "they share has no buffer");
        loop = inner;
    }
    return false;
}

bool permute_sloped_band(LoopEditor *editor, Op *loop, IntList order, OpVec *loops)
{
    OpVec band = {0};
    bool is_done =
        gather_loops(editor, loop, order.count, &band) && may_interchange(editor, &band, order);
    /* Each loop in turn moves outward to its place, past the later ones that stood outside it. */
    for (size_t place = 0; place < order.count && is_done; place++) {
        size_t depth = place;
        for (size_t later = place + 1; later < order.count; later++)
            depth += order.items[later] < order.items[place];
        while (is_done && depth-- > place)
            is_done = swap_neighbours(editor, &band.items[depth]);
    }
    for (size_t i = 0; i < band.count && is_done; i++)
        vec_push(&loops[i], band.items[i]);
    vec_free(&band);
    return is_done;
}
