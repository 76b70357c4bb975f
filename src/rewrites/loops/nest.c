#include "rewrites/loops/nest.h"

#include "dialect/scf/bounds.h"
#include "ir/effects.h"
#include "passes/licm.h"
#include "rewrites/loops/groups.h"
#include "rewrites/loops/statements.h"

Op *sole_inner_loop(const Op *loop)
{
    Op *inner = NULL;
    FOR_EACH_OP (op, for_body(loop)) {
        if (op_is(op, SCF_FOR) && inner)
            return NULL;
        if (op_is(op, SCF_FOR))
            inner = op;
    }
    return inner;
}

void collect_inner_loops(const Op *loop, OpVec *inners)
{
    for (size_t i = 0; i < loop->region_count && op_body(loop, i); i++) {
        FOR_EACH_OP (op, op_body(loop, i)) {
            if (op_is(op, SCF_FOR))
                vec_push(inners, op);
            else if (op_is(op, SCF_IF))
                collect_inner_loops(op, inners);
        }
    }
}

size_t nest_depth(const Op *op)
{
    if (!op_is(op, SCF_FOR) && !op_is(op, SCF_IF))
        return 0;
    OpVec inners = {0};
    collect_inner_loops(op, &inners);
    size_t deepest = 0;
    for (size_t i = 0; i < inners.count; i++) {
        size_t depth = nest_depth(inners.items[i]);
        deepest = MAX(deepest, depth);
    }
    vec_free(&inners);
    return deepest + op_is(op, SCF_FOR);
}

bool has_invariant_bounds(const Op *loop, const Op *root)
{
    for (size_t i = 0; i < FOR_CONTROL_OPERANDS; i++)
        if (!value_can_leave(op_operand(loop, i), root))
            return false;
    return true;
}

bool is_perfectly_nested(const Op *outer, const Op *inner)
{
    return for_body(outer)->first == inner && inner->next == for_yield(outer);
}

bool passes_carried_values(const Op *outer, const Op *inner)
{
    for (size_t i = 0; i < outer->result_count; i++)
        if (!value_has_one_use(values_at(for_iter_args(outer), i)))
            return false;
    return values_equal(for_iter_args(outer), for_inits(inner)) &&
           values_equal(for_yielded(outer), op_results(inner));
}

/* ---- Deciding ---- */

static bool can_hoist_op(const Op *op, const Op *outermost)
{
    return op->result_count != 0 && value_can_leave(op_result(op, 0), outermost);
}

/* Of the ops before the inner loop, the leading ones without effects run in every inner iteration.
 * The rest run once, under a condition, so nothing outside them may use their results. */
static Op *first_run_once(const Op *outer, const Op *inner)
{
    Op *op = for_body(outer)->first;
    while (op != inner && op_effects(op) == 0)
        op = op->next;
    return op;
}

static bool is_used_from(const Op *op, const Op *inner)
{
    for (size_t i = 0; i < op->result_count; i++)
        FOR_EACH_USE (use, op_result(op, i))
            if (!op_is_before(op_ancestor_in(use->op, inner->block), inner))
                return true;
    return false;
}

static bool can_clear_level(LoopEditor *editor, const OpVec *band, size_t level,
                            bool allows_effects)
{
    const Op *outer = band->items[level], *inner = band->items[level + 1];
    if (!has_invariant_bounds(inner, band->items[0]))
        return refuse(editor, inner, "the bounds of this loop vary with the loops around it");
    if (outer->result_count == 0 && inner->result_count != 0)
        return refuse(editor, inner,
                      "this loop carries values and the one around it does not, so they are no "
                      "perfect nest");
    if (!passes_carried_values(outer, inner))
        return refuse(
            editor, inner,
            "the values that the loop around it carries do not pass straight through this "
            "loop");

    const Op *once = first_run_once(outer, inner);
    if (once == inner && inner->next == for_yield(outer))
        return true;
    const Op *stray = once != inner ? once : inner->next;
    if (!allows_effects)
        return refuse(editor, stray, "this stands between the loops, so they are no perfect nest");
    for (const Op *op = once; op != inner; op = op->next)
        if (is_used_from(op, inner) && !can_hoist_op(op, band->items[0]))
            return refuse(editor, op,
                          "this would run once, but every inner iteration needs its result");
    for (size_t i = level + 1; i < band->count; i++) {
        uint64_t trips;
        if (for_constant_trips(band->items[i], &trips)
                ? trips == 0
                : !span_facts(editor, band->items[i], band->items[0]).starts)
            return refuse(editor, stray, "this must run even if an inner loop does not");
    }
    return true;
}

bool can_make_perfect(LoopEditor *editor, const OpVec *band, bool allows_effects)
{
    for (size_t level = 0; level + 1 < band->count; level++)
        if (!can_clear_level(editor, band, level, allows_effects))
            return false;
    return true;
}

/* ---- Moving ---- */

static void move_under(Rewriter *rw, Value *condition, Op *first, const Op *end)
{
    Op *conditional = build_if(rw, NO_TYPES, condition, false);
    Rewriter after = *rw;
    rewriter_in_body(rw, if_then(conditional));
    move_ops(rw, first, end);
    *rw = after;
}

/* Whether every loop inside `level` is in its first iteration, or in its last. */
static Value *build_at_edge(Rewriter *rw, const OpVec *band, size_t level, bool is_first)
{
    Value *all = NULL;
    for (size_t i = level + 1; i < band->count; i++) {
        const Op *loop = band->items[i];
        Value *induction = for_induction(loop);
        Value *holds =
            is_first
                ? build_cmpi(rw, CMPI_EQ, induction, for_lower(loop))
                : build_cmpi(rw, CMPI_ULE, build_binary(rw, ARITH_SUBI, for_upper(loop), induction),
                             for_step(loop));
        all = all ? build_binary(rw, ARITH_ANDI, all, holds) : holds;
    }
    return all;
}

/* Moves the ops between this level and the next into the innermost loop. The deeper levels are
 * perfectly nested already. */
static void clear_level(Rewriter *rw, const OpVec *band, size_t level)
{
    Op *outer = band->items[level], *inner = band->items[level + 1], *innermost = vec_last(band);
    if (inner->next != for_yield(outer)) {
        for (size_t i = 0; i < inner->result_count; i++) {
            rewriter_replace_uses(rw, op_result(inner, i), values_at(for_yielded(innermost), i));
            rewriter_set_operand(rw, for_yield(outer), i, op_result(inner, i));
        }
        rewriter_before(rw, for_yield(innermost));
        move_under(rw, build_at_edge(rw, band, level, false), inner->next, for_yield(outer));
    }
    Op *once = first_run_once(outer, inner);
    rw->location = inner->location;
    rewriter_at_start(rw, for_body(innermost));
    move_ops(rw, for_body(outer)->first, once);
    if (once != inner)
        move_under(rw, build_at_edge(rw, band, level, true), once, inner);
}

void make_perfect(LoopEditor *editor, const OpVec *band)
{
    for (size_t level = 0; level + 1 < band->count; level++)
        FOR_EACH_OP_SAFE (op, for_body(band->items[level]))
            if (can_hoist_op(op, band->items[0]))
                hoist_value(editor->rw, op_result(op, 0), band->items[0]);
    for (size_t level = band->count - 1; level-- > 0;)
        clear_level(editor->rw, band, level);
}
