/* What the ops of the scf dialect tell the analyses: how they count, and where control goes. */
#include "dialect/scf/hooks.h"

/* ---- Counted loops ---- */

LoopDimension scf_for_dimension(const Op *loop, size_t index)
{
    (void)index;
    return (LoopDimension){for_induction(loop), mixed_value(for_lower(loop)),
                           mixed_value(for_upper(loop)), mixed_value(for_step(loop)),
                           .is_unsigned = for_is_unsigned(loop)};
}

CarriedPositions scf_for_carried(const Op *loop)
{
    size_t arguments = for_body(loop)->arguments.count;
    /* The verifier calls this before it has checked that the body has a counter. */
    size_t counters = MIN(arguments, 1);
    return (CarriedPositions){{FOR_CONTROL_OPERANDS, for_inits(loop).count},
                              {counters, arguments - counters}};
}

size_t scf_parallel_rank(const Op *loop)
{
    return op_named_operands(loop, "step").count;
}

LoopDimension scf_parallel_dimension(const Op *loop, size_t index)
{
    return (LoopDimension){
        .counter = block_argument(op_body(loop, 0), index),
        .lower = mixed_value(values_at(op_named_operands(loop, "lowerBound"), index)),
        .upper = mixed_value(values_at(op_named_operands(loop, "upperBound"), index)),
        .step = mixed_value(values_at(op_named_operands(loop, "step"), index)),
    };
}

size_t scf_forall_rank(const Op *loop)
{
    return op_ints_attr(loop, "staticLowerBound").count;
}

LoopDimension scf_forall_dimension(const Op *loop, size_t index)
{
    return (LoopDimension){
        .counter = block_argument(op_body(loop, 0), index),
        .lower = op_mixed_item(loop, "staticLowerBound", "dynamicLowerBound", index),
        .upper = op_mixed_item(loop, "staticUpperBound", "dynamicUpperBound", index),
        .step = op_mixed_item(loop, "staticStep", "dynamicStep", index),
    };
}

Span scf_forall_outputs(const Op *loop)
{
    size_t count = op_named_operands(loop, "outputs").count;
    return (Span){loop->operand_count - count, count};
}

/* ---- Region flow ---- */

void scf_if_targets(const Op *op, const Region *from, const Attr *selector, FlowTargets *targets)
{
    if (from) {
        vec_push(targets, NULL);
        return;
    }
    if (!selector || attr_is_true(selector))
        vec_push(targets, op_region(op, 0));
    if (!attr_is_true(selector))
        vec_push(targets, if_else(op) ? op_region(op, 1) : NULL);
}

void scf_while_targets(const Op *op, const Region *from, const Attr *selector, FlowTargets *targets)
{
    if (from != op_region(op, 0)) {
        vec_push(targets, op_region(op, 0));
        return;
    }
    if (!attr_is_true(selector))
        vec_push(targets, NULL);
    if (!selector || attr_is_true(selector))
        vec_push(targets, op_region(op, 1));
}

void scf_index_switch_targets(const Op *op, const Region *from, const Attr *selector,
                              FlowTargets *targets)
{
    if (from || selector) {
        vec_push(targets, from ? NULL : index_switch_region(op, attr_int(selector)));
        return;
    }
    for (size_t i = 0; i < op->region_count; i++)
        vec_push(targets, op_region(op, i));
}

Span scf_while_inits(const Op *op)
{
    return (Span){0, op->operand_count};
}
