/* A loop carries the source of a broadcast, rather than the broadcast. */
#include "dialect/scf/scf.h"
#include "dialect/vector/vector.h"
#include "ir/effects.h"
#include "passes/licm.h"
#include "rewrites/vector/hoister.h"
#include "rewrites/vector/hoisting.h"

/* A loop that does not run yields its initial vector, which need not be a broadcast. */
static void hoist_broadcast(Hoister *hoister, size_t index)
{
    Rewriter *rw = hoister->editor->rw;
    Op *loop = hoister->loop;
    CarriedValue carried = loop_carried_value(loop, index);
    if (!value_has_one_use(carried.current))
        return;
    Op *extract = carried.current->first_use->op;
    Op *broadcast = value_op_if(carried.next, VECTOR_BROADCAST);
    if (!op_is(extract, VECTOR_EXTRACT) || !broadcast ||
        op_operand(broadcast, 0)->type != op_result_type(extract) ||
        !has_invariant_operands(extract, 1, loop))
        return;
    const Op *spread = value_op_if(carried.initial, VECTOR_BROADCAST);
    bool starts_alike = spread && op_operand(spread, 0)->type == op_result_type(extract) &&
                        extract->operand_count == 1;
    move_before_loop(hoister, extract,
                     starts_alike || hoister->editor->checks == CHECKS_OFF ? HOIST_FREELY
                                                                           : HOIST_IF_ENTERED);
    const Type *wide = carried.result->type, *narrow = op_result_type(extract);
    rewriter_set_operand(rw, extract, 0, carried.initial);
    rewriter_set_type(rw, carried.current, narrow);
    rewriter_replace_uses(rw, op_result(extract, 0), carried.current);
    rewriter_set_operand(rw, loop, FOR_CONTROL_OPERANDS + index, op_result(extract, 0));
    rewriter_set_operand(rw, for_yield(loop), index, op_operand(broadcast, 0));
    rewriter_after(rw, loop);
    Value *result = build_broadcast(rw, wide, carried.result);
    rewriter_replace_uses(rw, carried.result, result);
    rewriter_set_type(rw, carried.result, narrow);
    rewriter_set_operand(rw, value_op(result), 0, carried.result);
    if (op_is_dead(broadcast))
        rewriter_erase_op(rw, broadcast);
}

void hoist_broadcasts(LoopEditor *editor, Op *root)
{
    OpVec loops = sequential_loops_in(root);
    for (size_t i = 0; i < loops.count; i++) {
        Op *loop = loops.items[i];
        hoist_invariants(editor->rw, loop);
        if (!op_is(loop, SCF_FOR))
            continue;
        Hoister hoister = {editor, loop,
                           .is_entered = ranges_prove_entered(editor_ranges(editor), loop)};
        for (size_t index = 0; index < loop->result_count; index++)
            hoist_broadcast(&hoister, index);
    }
    vec_free(&loops);
}
