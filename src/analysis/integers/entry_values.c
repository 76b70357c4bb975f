#include "analysis/integers/entry_values.h"

#include "dialect/arith/arith.h"
#include "dialect/func/func.h"
#include "ir/dominance.h"
#include "ir/effects.h"
#include "ir/interfaces/ownership.h"

enum {
    MAX_STEPS = 64,
};

static bool is_entry_block(const Block *block)
{
    return op_is(block_parent(block), FUNC_FUNC) && block == block->region->first;
}

/* Whether the op always runs, and neither it nor anything before it panics or
 * changes what it reads. */
static bool runs_before_any_write(const Op *op)
{
    if (!is_entry_block(op->block) || (op_effects(op) & ~(unsigned)EFFECT_READ) ||
        op_inspects_reference_count(op))
        return false;
    for (; op; op = op->previous)
        if ((op_effects(op) & ~(unsigned)(EFFECT_READ | EFFECT_ALLOCATE)) && !op_retains(op))
            return false;
    return true;
}

/* An enclosing condition may be what keeps the op from overflowing, or from unwrapping null. */
static bool can_run_anywhere(const Op *op)
{
    return op_can_be_hoisted(op) && op_overflow(op) == 0 && !op_has_trait(op, UNCHECKED);
}

static bool is_known(const Value *value, int *steps)
{
    const Op *op = value_op(value);
    if (!op)
        return is_entry_block(value_block(value));
    if (++*steps > MAX_STEPS || op->region_count != 0 ||
        !(can_run_anywhere(op) || runs_before_any_write(op)))
        return false;
    for (size_t i = 0; i < op->operand_count; i++)
        if (!is_known(op_operand(op, i), steps))
            return false;
    return true;
}

bool value_is_known_on_entry(const Value *value)
{
    int steps = 0;
    return op_enclosing(value_op(value) ? value_op(value) : value_block(value)->first, FUNC_FUNC) &&
           is_known(value, &steps);
}

static bool is_known_before(Dominance *dominance, const Value *value, const Op *place, int *steps)
{
    if (value_dominates(dominance, value, place))
        return true;
    const Op *op = value_op(value);
    if (!op || ++*steps > MAX_STEPS || op->region_count != 0 || !can_run_anywhere(op))
        return false;
    for (size_t i = 0; i < op->operand_count; i++)
        if (!is_known_before(dominance, op_operand(op, i), place, steps))
            return false;
    return true;
}

bool value_is_known_before(const Value *value, const Op *place)
{
    Dominance dominance = {0};
    int steps = 0;
    bool holds = is_known_before(&dominance, value, place, &steps);
    dominance_free(&dominance);
    return holds;
}
