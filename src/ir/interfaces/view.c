#include "ir/interfaces/view.h"

DEFINE_INTERFACE(BufferView, 0);

bool op_is_view(const Op *op)
{
    return OP_INTERFACE(op, BufferView) != NULL;
}

bool view_guarantees(const Op *op, unsigned guarantees)
{
    const BufferView *view = OP_INTERFACE(op, BufferView);
    if (!view)
        return false;
    unsigned missing = guarantees & ~view->guarantees;
    return missing == 0 ||
           (missing == VIEW_STAYS_INSIDE && view->stays_inside && view->stays_inside(op));
}

bool view_translate(const Op *op, ViewAxis *axes)
{
    const BufferView *view = OP_INTERFACE(op, BufferView);
    if (!view || !view->translate)
        return false;
    view->translate(op, axes);
    return true;
}

static int64_t source_operand(const BufferView *view, const Op *op, size_t result)
{
    return view->source ? view->source(op, result) : result == 0 ? 0 : -1;
}

Value *view_source(const Value *value)
{
    const Op *op = value_op(value);
    const BufferView *view = OP_INTERFACE(op, BufferView);
    int64_t operand = view ? source_operand(view, op, value->index) : -1;
    return operand < 0 ? NULL : op_operand(op, (size_t)operand);
}

Value *view_made_by(const Use *use)
{
    const BufferView *view = OP_INTERFACE(use->op, BufferView);
    Value *found = NULL;
    for (size_t i = 0; view && i < use->op->result_count; i++) {
        if (source_operand(view, use->op, i) != (int64_t)use_index(use))
            continue;
        if (found)
            return NULL;
        found = op_result(use->op, i);
    }
    return found;
}

const Value *viewed_value(const Value *buffer)
{
    for (int depth = 0; depth < MAX_VIEW_DEPTH && view_source(buffer); depth++)
        buffer = view_source(buffer);
    return buffer;
}
