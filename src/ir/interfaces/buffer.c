#include "ir/interfaces/buffer.h"

#include "ir/interfaces/view.h"

DEFINE_INTERFACE(BufferResult, 0);

const BufferResult *buffer_facts(const Value *buffer)
{
    static const BufferResult nothing;
    const BufferResult *facts = OP_INTERFACE(value_op(buffer), BufferResult);
    return facts ? facts : &nothing;
}

bool op_makes_descriptor(const Op *op)
{
    if (!op_has_trait(op, CALL_LIKE) && !op_is_view(op))
        return false;
    for (size_t i = 0; i < op->result_count; i++) {
        if (op_result(op, i)->type->kind == TYPE_UNRANKED_MEMREF)
            return true;
    }
    return false;
}

bool op_takes_stack(const Op *op)
{
    return op_has_trait(op, ALLOCATES_STACK) || op_makes_descriptor(op);
}
