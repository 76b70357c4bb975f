#include "ir/interfaces/region_flow.h"

#include "ir/interfaces/panic.h"

DEFINE_INTERFACE(RegionFlow, 0);

void run_once_targets(const Op *op, const Region *from, const Attr *selector, FlowTargets *targets)
{
    (void)selector;
    vec_push(targets, from ? NULL : op_region(op, 0));
}

bool op_has_region_flow(const Op *op)
{
    return OP_INTERFACE(op, RegionFlow) != NULL;
}

bool op_exits_region(const Op *op)
{
    return op_has_trait(op, TERMINATOR) && op->successor_count == 0 &&
           (op_has_trait(op, RETURN_LIKE) || op->operand_count != 0);
}

static const RegionFlow *flow_of(const Op *op)
{
    const RegionFlow *flow = OP_INTERFACE(op, RegionFlow);
    assert(flow);
    return flow;
}

void flow_targets(const Op *op, const Op *source, const Attr *selector, FlowTargets *targets)
{
    targets->count = 0;
    flow_of(op)->targets(op, source == op ? NULL : source->block->region, selector, targets);
}

Span flow_sent(const Op *op, const Op *source)
{
    if (source == op)
        return flow_of(op)->entry_operands ? flow_of(op)->entry_operands(op)
                                           : (Span){op->operand_count, 0};
    size_t kept = op_has_trait(source, RETURN_LIKE) ? 0 : 1;
    return (Span){kept, source->operand_count - kept};
}

static Span received_span(const Op *op, const Region *target)
{
    if (!target)
        return (Span){0, op->result_count};
    return flow_of(op)->inputs ? flow_of(op)->inputs(target)
                               : (Span){0, target->first->arguments.count};
}

Values flow_received(const Op *op, const Region *target)
{
    Span span = received_span(op, target);
    return values_slice(target ? block_arguments(target->first) : op_results(op), span.start,
                        span.count);
}

static void add_sender(const Op *op, const Op *source, const Region *target, size_t index,
                       ValueVec *senders)
{
    FlowTargets targets = {0};
    flow_targets(op, source, NULL, &targets);
    for (size_t i = 0; i < targets.count; i++)
        if (targets.items[i] == target)
            vec_push(senders, op_operand(source, flow_sent(op, source).start + index));
    vec_free(&targets);
}

bool flow_senders(const Value *receiver, ValueVec *senders)
{
    const Op *op = value_owner(receiver);
    const Region *target = receiver->is_argument ? value_block(receiver)->region : NULL;
    if (!op_has_region_flow(op) || (target && target->first != value_block(receiver)))
        return false;
    Span received = received_span(op, target);
    if (!span_contains(received, receiver->index))
        return false;
    size_t index = receiver->index - received.start;
    add_sender(op, op, target, index, senders);
    for (size_t i = 0; i < op->region_count; i++)
        FOR_EACH_BLOCK (block, op_region(op, i))
            if (block->last && op_exits_region(block->last) && !block_never_ends(block))
                add_sender(op, block->last, target, index, senders);
    return true;
}

/* ---- Verifying ---- */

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
    flow_targets(op, source, NULL, targets);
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
