#include "ir/interfaces/destination.h"

DEFINE_INTERFACE(Destination, 0);

const OpDef ANY_DESTINATION_OP[1] = {{.name = "any op in destination-passing style"}};

Span second_operand_is_init(const Op *op)
{
    (void)op;
    return (Span){1, 1};
}

Span op_init_positions(const Op *op)
{
    const Destination *destination = OP_INTERFACE(op, Destination);
    return destination ? destination->inits(op) : (Span){0};
}

Values op_inits(const Op *op)
{
    Span inits = op_init_positions(op);
    return values_slice(op_operands(op), inits.start, inits.count);
}

bool use_is_init(const Use *use)
{
    return span_contains(op_init_positions(use->op), use_index(use));
}

Value *tied_result(const Use *use)
{
    if (!use_is_init(use) || !type_is_tensor(use->value->type))
        return NULL;
    size_t index = use_index(use) - op_init_positions(use->op).start;
    return index < use->op->result_count ? op_result(use->op, index) : NULL;
}

Use *tied_init(const Value *result)
{
    const Op *op = value_op(result);
    Span inits = op_init_positions(op);
    return result->index < inits.count ? &op_uses(op)[inits.start + result->index] : NULL;
}
