#include "dialect/reussir/interfaces.h"

#include "dialect/reussir/reussir.h"

Values reussir_box_extents(const Op *create)
{
    return op_named_operands(create, "extents");
}

/* A box is aligned as its payload needs, and the elements lie behind its header. */
int64_t reussir_array_alignment(const Op *view)
{
    const Op *borrow = value_op_if(op_operand(view, 0), REUSSIR_RC_BORROW);
    if (!borrow)
        return 0;
    const Type *box = op_operand(borrow, 0)->type;
    return (int64_t)greatest_common_divisor((uint64_t)type_extent(box->element).alignment,
                                            (uint64_t)payload_offset(box));
}

Value *reussir_spilled_value(const Op *op)
{
    const Op *spill = value_op_if(op_operand(op, 0), REUSSIR_REF_SPILLED);
    return spill ? op_operand(spill, 0) : NULL;
}

const char *reussir_panic_message(const Op *panic)
{
    return op_string_attr(panic, "message");
}
