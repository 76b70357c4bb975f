#include "lower/ownership/overtaking.h"

#include "lower/ownership/observable.h"
#include "lower/ownership/parts.h"
#include "lower/ownership/passes.h"

/* Of two walks over the children of a node, the one that is written last is the one to loop. */
static bool calls_similar_recursion(OvertakingAnalysis *overtaking, const Op *follower,
                                    const Op *call)
{
    Observable seen = {0};
    FOR_EACH_NESTED_OP (op, follower) {
        if (op_is(op, FUNC_CALL) && op->result_count == 1 &&
            op_result_type(op) == op_result_type(call))
            observe(&overtaking->symbols, op, &seen);
    }
    return seen.is_recursive;
}

/* Whether all that the call borrows is kept alive by the function's own caller. */
static bool borrows_only_from_caller(OvertakingAnalysis *overtaking, const Op *function,
                                     const Op *call)
{
    for (size_t i = 0; i < call->operand_count; i++) {
        const Value *root = value_root(op_operand(call, i));
        if (type_is_trivial(op_operand(call, i)->type) ||
            parameter_convention(overtaking->conventions, function, i) == CONVENTION_CONSUMED)
            continue;
        if (value_owner(root) != function ||
            parameter_convention(overtaking->conventions, function, root->index) !=
                CONVENTION_BORROWED)
            return false;
    }
    return true;
}

/* If the followers may stop the program, nothing in the recursion may end it another way first. */
static bool stops_alike(OvertakingAnalysis *overtaking, const Op *function, Observable followers)
{
    if (!followers.may_not_end && !followers.has_indirect_panic)
        return true;
    Observable recursion = {0};
    observe(&overtaking->symbols, function, &recursion);
    return !recursion.has_side_effects && !recursion.has_other_panics &&
           !(followers.may_not_end && recursion.panic);
}

bool may_overtake(OvertakingAnalysis *overtaking, OpVec followers, const Op *call)
{
    const Op *function = op_enclosing(call, FUNC_FUNC);
    Observable seen = {0};
    for (size_t i = 0; i < followers.count; i++) {
        observe(&overtaking->symbols, followers.items[i], &seen);
        if (seen.has_side_effects || calls_similar_recursion(overtaking, followers.items[i], call))
            return false;
    }
    return stops_alike(overtaking, function, seen) &&
           (!seen.may_free || borrows_only_from_caller(overtaking, function, call));
}

void call_before_panics(Rewriter *rw, const Op *call, const Op *end)
{
    OpVec panics = {0};
    for (const Op *op = call->next; op != end; op = op->next)
        op_collect(op, REUSSIR_PANIC, &panics);
    Rewriter inner = *rw;
    for (size_t i = 0; i < panics.count; i++) {
        rewriter_before(&inner, panics.items[i]);
        rewriter_clone(&inner, call, NULL);
    }
    vec_free(&panics);
}
