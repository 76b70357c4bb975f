#include "lower/to_llvm/vector_arguments.h"

#include "dialect/llvm/llvm.h"
#include "ir/function.h"

enum {
    STACK_ALIGNMENT = 16,
    WIDEST_REGISTER_BYTES = 64,
};

static bool takes_wide_vector(const Op *function)
{
    TypeList inputs = function_type(function)->members;
    for (size_t i = 0; i < inputs.count; i++) {
        /* As an argument, a lane takes at least a byte. */
        const Type *type = inputs.items[i];
        if (type->kind == TYPE_VECTOR &&
            type->shape.items[0] * llvm_size_of(type->element) > STACK_ALIGNMENT)
            return true;
    }
    return false;
}

static bool is_part_of_frame(const Op *allocation)
{
    return !allocation->block->previous && value_constant(op_operand(allocation, 0));
}

void align_stack_for_vector_arguments(Rewriter *rw, Op *module)
{
    bool is_needed = false;
    FOR_EACH_OP (op, op_body(module, 0))
        is_needed |= op_is(op, LLVM_FUNC) && takes_wide_vector(op);
    if (!is_needed)
        return;
    FOR_EACH_NESTED_OP (op, module)
        if (op_is(op, LLVM_ALLOCA) && !is_part_of_frame(op)) {
            int64_t alignment = MAX(op_int_attr(op, "alignment"),
                                    llvm_alignment_of(op_attr(op, "elem_type")->type));
            rewriter_set_attr(rw, op, "alignment",
                              attr_i64(rw->context, MAX(alignment, WIDEST_REGISTER_BYTES)));
        }
}
