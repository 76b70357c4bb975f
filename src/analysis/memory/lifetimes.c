#include "analysis/memory/lifetimes.h"

#include "dialect/func/func.h"
#include "dialect/memref/memref.h"
#include "ir/function.h"

enum {
    MAX_FOLLOWED = 1000, /* Views and callees followed for one query. */
};

static const Op *follow(Analysis *analysis, const Value *buffer, unsigned *followed);

static bool returns_buffer(const Op *call)
{
    for (size_t i = 0; i < call->result_count; i++)
        if (!type_is_number(op_result(call, i)->type))
            return true;
    return false;
}

static bool lets_escape(Analysis *analysis, const Use *use, unsigned *followed)
{
    const Op *user = use->op;
    if (op_is(user, FUNC_CALL)) {
        const Op *callee = analysis_callee(analysis, user);
        return callee ? follow(analysis, block_argument(op_body(callee, 0), use_index(use)),
                               followed) != NULL
                      : returns_buffer(user);
    }
    return !(op_operand_marks(user, use_index(use)) & MEMORY_MARKS) && !op_is(user, MEMREF_DIM);
}

static const Op *follow(Analysis *analysis, const Value *buffer, unsigned *followed)
{
    if (++*followed > MAX_FOLLOWED)
        return value_owner(buffer);
    FOR_EACH_USE (use, buffer) {
        const Op *escape = NULL;
        if (view_made_by(use))
            escape = follow(analysis, view_made_by(use), followed);
        else if (lets_escape(analysis, use, followed))
            escape = use->op;
        if (escape)
            return escape;
    }
    return NULL;
}

const Op *find_escape(Analysis *analysis, const Value *buffer)
{
    unsigned followed = 0;
    return follow(analysis, buffer, &followed);
}

bool op_may_repeat_in(const Op *op, const Op *scope)
{
    /* No branch leads back to the first block of a region. */
    for (; op != scope; op = op_parent(op))
        if (op->block != op->block->region->first || op_has_trait(op_parent(op), LOOP_LIKE))
            return true;
    return false;
}

bool function_may_recurse(Analysis *analysis, const Op *function)
{
    OpVec worklist = {0};
    Map seen = {0};
    bool recurses = false;
    vec_push(&worklist, (Op *)function);
    while (worklist.count != 0 && !recurses) {
        const Op *caller = vec_pop(&worklist);
        FOR_EACH_NESTED_OP (op, caller) {
            Op *callee = op_has_trait(op, CALL_LIKE) ? analysis_callee(analysis, op) : NULL;
            if (callee && map_add(&seen, callee))
                vec_push(&worklist, callee);
            /* By name, since `function` may be a copy that stands in for the callee. */
            recurses |= callee ? symbol_name(callee) == symbol_name(function)
                               : op_is(op, FUNC_CALL_INDIRECT);
        }
    }
    vec_free(&worklist);
    map_free(&seen);
    return recurses;
}
