#include "analysis/integers/guards.h"

#include "dialect/scf/scf.h"

enum {
    FIRST_GUARDS = 8,
    NEAREST_GUARDS = 8,
};

Guard guard_of(const Op *op)
{
    const Panic *panic = OP_INTERFACE(op, Panic);
    if (panic && panic->unless)
        return (Guard){panic->unless(op), true};
    if (!op_is(op, SCF_IF))
        return (Guard){0};
    bool else_panics = block_never_ends(if_else(op));
    if (else_panics || block_never_ends(if_then(op)))
        return (Guard){op_operand(op, 0), else_panics};
    return (Guard){0};
}

static OpVec *guards_in(Ranges *ranges, const Block *block)
{
    OpVec *guards = map_get(&ranges->guards, block);
    if (guards)
        return guards;
    guards = ARENA_NEW(&ranges->arena, OpVec);
    map_put(&ranges->guards, block, guards);
    FOR_EACH_OP (op, block)
        if (guard_of(op).condition)
            vec_push_in(&ranges->arena, guards, op);
    return guards;
}

static bool stands_before(const Op *guard, const Op *op)
{
    return guard->block == op->block && guard != op && op_is_before(guard, op);
}

/* How many of the listed guards come before `op`. A guard that has left the block takes the
 * position of the nearest earlier one that has not. Any answer is safe, since the caller checks
 * each guard that it uses. */
static size_t count_before(const OpVec *listed, const Op *op)
{
    size_t low = 0, high = listed->count;
    while (low < high) {
        size_t middle = low + ((high - low) / 2), probe = middle;
        while (probe > low && middle - probe < NEAREST_GUARDS &&
               listed->items[probe]->block != op->block)
            probe--;
        if (listed->items[probe]->block != op->block || stands_before(listed->items[probe], op))
            low = middle + 1;
        else
            high = probe;
    }
    return low;
}

void guards_before(Ranges *ranges, const Op *op, OpVec *guards)
{
    const OpVec *listed = guards_in(ranges, op->block);
    size_t count = count_before(listed, op);
    for (size_t i = 0; i < count; i++) {
        if (i == FIRST_GUARDS && count - i > NEAREST_GUARDS)
            i = count - NEAREST_GUARDS;
        if (stands_before(listed->items[i], op))
            vec_push(guards, listed->items[i]);
    }
}
