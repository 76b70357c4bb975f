#include "rewrites/loops/statements.h"

#include "dialect/memref/memref.h"
#include "dialect/reussir/reussir.h"
#include "dialect/scf/scf.h"
#include "ir/effects.h"
#include "rewrites/loops/nest.h"
#include "rewrites/loops/ordering.h"

enum {
    MAX_MOVED_OPS = 64,
};

/* ---- Questions ---- */

bool op_comes_before(const Op *first, const Op *second)
{
    for (; first && first->block; first = op_parent(first)) {
        const Op *other = op_ancestor_in(second, first->block);
        if (other)
            return other != first && op_is_before(first, other);
        if (op_contains(op_parent(first), second))
            return false;
    }
    return false;
}

bool is_repeatable(LoopEditor *editor, const Op *op)
{
    if (op_effects(op) == 0)
        return true;
    AccessVec accesses = {0};
    collect_accesses(editor->analysis, op, op, &accesses);
    bool is = true;
    for (size_t i = 0; i < accesses.count; i++)
        is &= !accesses.items[i].writes && accesses.items[i].kind != ACCESS_REFERENCE_COUNT;
    for (size_t i = 0; i < op->result_count; i++)
        is &= type_is_number(op_result(op, i)->type) || op_result(op, i)->type->kind == TYPE_VECTOR;
    vec_free(&accesses);
    return is;
}

bool makes_blank_buffer(const Op *op)
{
    return op_is(op, MEMREF_ALLOC) ||
           (op_is(op, REUSSIR_RC_CREATE) && is_array_placeholder(op_operand(op, 0)) &&
            type_is_trivial(op_operand(op, 0)->type) &&
            op->operand_count == 1 + op_named_operands(op, "extents").count);
}

bool allocates_in_each_step(const Op *loop)
{
    FOR_EACH_OP (op, for_body(loop))
        if (makes_blank_buffer(op))
            return true;
    return false;
}

/* ---- Moves ---- */

static bool is_known_before(const Value *value, const Op *op)
{
    const Op *user = op_ancestor_in(op, value_block(value));
    return user && (value->is_argument || op_is_before(value_op(value), user));
}

static bool is_computable(const Value *value, const Op *op, int *steps)
{
    if (is_known_before(value, op))
        return true;
    const Op *definer = value_op(value);
    if (!definer || definer->region_count != 0 || !op_can_be_hoisted(definer) ||
        ++*steps > MAX_MOVED_OPS)
        return false;
    for (size_t i = 0; i < definer->operand_count; i++)
        if (!is_computable(op_operand(definer, i), op, steps))
            return false;
    return true;
}

bool can_move_before(const Value *value, const Op *op)
{
    int steps = 0;
    return is_computable(value, op, &steps);
}

void move_value_before(Rewriter *rw, Value *value, Op *op)
{
    if (is_known_before(value, op))
        return;
    /* The new place must also come before the value's present uses. */
    Op *definer = value_op(value), *place = op;
    while (!op_ancestor_in(definer, place->block))
        place = op_parent(place);
    for (size_t i = 0; i < definer->operand_count; i++)
        move_value_before(rw, op_operand(definer, i), place);
    rewriter_before(rw, place);
    rewriter_move(rw, definer);
}

Op *lift_pure_ops(Rewriter *rw, Block *block)
{
    Op *first = block->first;
    while (first != block->last && op_can_be_hoisted(first) && nest_depth(first) == 0)
        first = first->next;
    for (Op *op = first->next, *next; op; op = next) {
        next = op->next;
        if (op->result_count != 0 && can_move_before(op_result(op, 0), first))
            move_value_before(rw, op_result(op, 0), first);
    }
    return first;
}

void move_ops(Rewriter *rw, Op *first, const Op *end)
{
    for (Op *op = first, *next; op != end; op = next) {
        next = op->next;
        rewriter_move(rw, op);
    }
}

static bool can_sink(LoopEditor *editor, const Op *op, const Op *loop)
{
    if (op->region_count != 0 || op->result_count != 1 || !type_is_number(op_result_type(op)) ||
        (op_effects(op) & ~(unsigned)EFFECT_READ))
        return false;
    FOR_EACH_USE (use, op_result(op, 0))
        if (use->op == loop || !op_contains(loop, use->op))
            return false;
    for (const Op *later = op->next; later != loop->next; later = later->next)
        if (!are_independent(editor, op, later))
            return false;
    return true;
}

void sink_loads(LoopEditor *editor, Op *loop)
{
    const Op *first = lift_pure_ops(editor->rw, loop->block)->previous;
    for (Op *op = loop->previous, *previous; op != first && nest_depth(op) == 0; op = previous) {
        previous = op->previous;
        if (!can_sink(editor, op, loop))
            continue;
        rewriter_at_start(editor->rw, for_body(loop));
        rewriter_move(editor->rw, op);
    }
}

Op *drop_results(Rewriter *rw, Op *op)
{
    for (size_t i = 0; i < op->region_count; i++)
        rewriter_set_operands(rw, op_body(op, i)->last, NO_VALUES);
    if (op_is(op, SCF_FOR)) {
        rewriter_set_operands(rw, op, VALUES(for_lower(op), for_upper(op), for_step(op)));
        for (size_t i = op->result_count; i > 0; i--)
            rewriter_erase_argument(rw, for_body(op), i);
    }
    rewriter_before(rw, op);
    Op *rebuilt = rebuild_with_results(rw, op, NO_TYPES);
    rewriter_erase_op(rw, op);
    return rebuilt;
}

void erase_dead_ops(Rewriter *rw, Block *block)
{
    for (Op *op = block->last->previous, *previous; op; op = previous) {
        previous = op->previous;
        if (nest_depth(op) == 0 && op_is_dead(op))
            rewriter_erase_op(rw, op);
    }
}
