/* A traversal of a whole tree misses the cache at nearly every node, and the processor cannot
 * predict where the next one is. The runtime's page allocator puts boxes that are made together
 * side by side, so the nodes to be visited soon lie near the current one, and can be prefetched.
 * malloc guarantees no such layout, so with the system allocator nothing is emitted.
 *
 * A search follows one child only, and would fetch what it never reads, so it is left alone. */
#include "lower/ownership/parts.h"
#include "lower/ownership/passes.h"

void build_prefetch_around(Rewriter *rw, Value *box)
{
    if (!reussir_settings(rw->context)->system_allocator)
        build_op(rw, REUSSIR_RC_PREFETCH, .operands = VALUES(box));
}

/* The parameter whose child this self call visits in its place, or NULL. */
static Value *visited_parameter(const Op *call, const Op *function, FieldSource *child)
{
    if (!op_calls(call, symbol_name(function)))
        return NULL;
    for (size_t i = 0; i < call->operand_count; i++) {
        Value *parameter = block_argument(op_body(function, 0), i);
        *child = value_field_source(op_operand(call, i));
        if (child->whole == parameter && pointer_capability(parameter->type) == CAPABILITY_SHARED)
            return parameter;
    }
    return NULL;
}

/* The parameter of which one block of the function visits two children, or NULL. */
static Value *find_walked_tree(const Op *function)
{
    FOR_EACH_NESTED_OP (op, function) {
        if (!op_has_trait(op, TERMINATOR))
            continue;
        FieldSource first = {0};
        FOR_EACH_OP (call, op->block) {
            FieldSource child;
            Value *tree = visited_parameter(call, function, &child);
            if (tree && tree == first.whole && child.index != first.index)
                return tree;
            first = tree ? child : first;
        }
    }
    return NULL;
}

/* An anchored function is left as its schedules expect it. */
static void prefetch_in(Rewriter *rw, Op *function)
{
    Value *tree = op_has_attr(function, TRANSFORM_ANCHOR_ATTR) ? NULL : find_walked_tree(function);
    if (!tree)
        return;
    rewriter_before(rw, op_body(function, 0)->first);
    build_prefetch_around(rw, tree);
}

static bool prefetch_trees(PassRun *run)
{
    rewrite_each(run->rw, run->root, FUNC_FUNC, prefetch_in);
    return true;
}

const Pass prefetch_trees_pass = {
    .name = "reussir-prefetch-trees",
    .summary = "Fetches the neighbours of each node, in a function that walks a whole tree.",
    .anchor = "builtin.module",
    .run = prefetch_trees,
};
