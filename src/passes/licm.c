#include "passes/licm.h"

#include "ir/effects.h"

/* Whether `root`, which stands directly in the loop, uses a value that the loop defines outside it.
 */
static bool uses_loop_value(const Op *root, const Op *loop)
{
    FOR_EACH_NESTED_OP (op, root)
        for (size_t i = 0; i < op->operand_count; i++)
            if (block_parent(value_block(op_operand(op, i))) == loop)
                return true;
    return false;
}

static size_t hoist_from(Rewriter *rw, Op *loop, Block *block)
{
    /* An op comes after those that it uses, so one pass finds all that moving others sets free. */
    size_t moved = 0;
    FOR_EACH_OP_SAFE (op, block) {
        if (op_has_trait(op, TERMINATOR) || uses_loop_value(op, loop) || !op_is_pure(op))
            continue;
        rewriter_before(rw, loop);
        rewriter_move(rw, op);
        moved++;
    }
    return moved;
}

size_t hoist_invariants(Rewriter *rw, Op *loop)
{
    size_t moved = 0;
    for (size_t i = 0; i < loop->region_count; i++)
        FOR_EACH_BLOCK (block, op_region(loop, i))
            moved += hoist_from(rw, loop, block);
    return moved;
}

void hoist_all_invariants(Rewriter *rw, Op *root)
{
    FOR_EACH_OP_POSTORDER (op, root)
        if (op_has_trait(op, LOOP_LIKE))
            hoist_invariants(rw, op);
}
