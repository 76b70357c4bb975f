#include "ir/region_flow.h"

static void run_once_targets(const Op *op, const Region *from, const Attr *selector,
                             FlowTargets *targets)
{
    (void)selector;
    vec_push(targets, from ? NULL : op_region(op, 0));
}

const RegionFlow run_once_flow = {.targets = run_once_targets};

bool op_exits_region(const Op *op)
{
    return op_has_trait(op, TERMINATOR) && op->successor_count == 0 &&
           (op_has_trait(op, RETURN_LIKE) || op->operand_count != 0);
}

Span flow_sent(const Op *op, const Op *source)
{
    size_t kept = op_def(op)->flow->control_operands;
    if (source != op)
        kept = op_has_trait(source, RETURN_LIKE) ? 0 : 1;
    return (Span){kept, source->operand_count - kept};
}

Values flow_received(const Op *op, const Region *target)
{
    if (!target)
        return op_results(op);
    Values arguments = block_arguments(target->first);
    return values_drop(arguments, MIN(op_def(op)->flow->control_arguments, arguments.count));
}

static const char *describe_edge(const Op *op, const Op *source, const Region *target)
{
    Arena *arena = context_arena(op_context(op));
    return arena_format(arena, "from %s%s to %s", source == op ? "" : "Operation ",
                        source == op ? "parent" : op_name(source),
                        target ? arena_format(arena, "Region #%zu", region_index(target))
                               : "parent");
}

static bool verify_edge(const Op *op, const Op *source, const Region *target)
{
    Span span = flow_sent(op, source);
    Values sent = values_slice(op_operands(source), span.start, span.count);
    Values received = flow_received(op, target);
    if (sent.count != received.count)
        return op_fail(op,
                       "along control flow edge %s: region branch point has %u operands, but "
                       "region successor needs %u inputs",
                       describe_edge(op, source, target), sent.count, received.count);

    for (size_t i = 0; i < sent.count; i++) {
        const Type *have = values_at(sent, i)->type;
        const Type *want = values_at(received, i)->type;
        if (have != want)
            return op_fail(op,
                           "along control flow edge %s: successor operand type #%zu '%s' should "
                           "match successor input type #%zu '%s'",
                           describe_edge(op, source, target), i, type_text(have), i,
                           type_text(want));
    }
    return true;
}

static bool verify_edges_from(const Op *op, const Op *source, FlowTargets *targets)
{
    targets->count = 0;
    op_def(op)->flow->targets(op, source == op ? NULL : source->block->region, NULL, targets);
    for (size_t i = 0; i < targets->count; i++)
        if (!verify_edge(op, source, targets->items[i]))
            return false;
    return true;
}

bool verify_region_flow(const Op *op)
{
    FlowTargets targets = {0};
    bool holds = verify_edges_from(op, op, &targets);
    for (size_t i = 0; i < op->region_count; i++)
        FOR_EACH_BLOCK (block, op_region(op, i))
            if (holds && block->last && op_exits_region(block->last))
                holds = verify_edges_from(op, block->last, &targets);
    vec_free(&targets);
    return holds;
}

bool verify_no_region_arguments(const Op *op)
{
    for (size_t i = 0; i < op->region_count; i++) {
        if (!op_body(op, i) || op_body(op, i)->arguments.count == 0)
            continue;
        return op->region_count > 1 ? op_fail(op, "region #%zu should have no arguments", i)
                                    : op_fail(op, "region should have no arguments");
    }
    return true;
}
