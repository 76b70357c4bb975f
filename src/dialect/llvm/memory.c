/* The verifiers and effects of loads, stores and atomic updates. */
#include "dialect/llvm/syntax.h"

const Type *llvm_exchange_type(const Type *value)
{
    return llvm_struct_type(value->context, TYPES(value, type_integer(value->context, 1)));
}

/* Another thread, or a device, may take such an access as a sign that other memory is ready. */
bool llvm_access_is_ordered(const Op *op)
{
    return op->attrs->entries.count != 0 &&
           (op_find_attr(op, "volatile_") || attr_is_true(op_find_attr(op, "isVolatile")) ||
            op_find_int_attr(op, "ordering") > ORDERING_UNORDERED);
}

static bool can_be_atomic(const Type *type)
{
    return type_is(type, LLVM_POINTER_TYPE) ||
           (!type->def && !type->element && type->width >= 8 && is_power_of_two(type->width));
}

bool llvm_verify_access(const Op *op)
{
    bool is_load = op_is(op, LLVM_LOAD);
    const Type *type = is_load ? op_result_type(op) : op_operand(op, 0)->type;
    int64_t ordering = op_int_attr(op, "ordering");
    if (ordering == ORDERING_NOT_ATOMIC)
        return !op_has_attr(op, "syncscope") ||
               op_fail(op, "expected syncscope to be null for non-atomic access");
    if (!can_be_atomic(type))
        return op_fail(op, "unsupported type '%s' for atomic access", type_text(type));
    if (ordering == ORDERING_ACQUIRE_RELEASE)
        return op_fail(op, "unsupported ordering 'acq_rel'");
    if (ordering == (is_load ? ORDERING_RELEASE : ORDERING_ACQUIRE))
        return op_fail(op, "unsupported ordering '%s'", is_load ? "release" : "acquire");
    return op_has_attr(op, "alignment") || op_fail(op, "expected alignment for atomic access");
}

bool llvm_verify_masked_access(const Op *op)
{
    int64_t alignment = op_int_attr(op, "alignment");
    return (alignment > 0 && is_power_of_two((uint64_t)alignment)) ||
           op_fail(op, "expects 'alignment' to be a power of two");
}

bool llvm_verify_prefetch(const Op *op)
{
    return ((uint64_t)op_int_attr(op, "rw") <= 1 && (uint64_t)op_int_attr(op, "hint") <= 3 &&
            (uint64_t)op_int_attr(op, "cache") <= 1) ||
           op_fail(op, "expects 'rw' and 'cache' to be 0 or 1, and 'hint' to be from 0 to 3");
}

bool llvm_verify_atomic_update(const Op *op)
{
    const Type *type = op_result_type(op);
    int64_t kind = op_int_attr(op, "bin_op");
    if (kind >= RMW_FADD && type_scalar(type)->kind != TYPE_FLOAT)
        return op_fail(op, "expected LLVM IR floating point type");
    if (kind == RMW_XCHG && !can_be_atomic(type))
        return op_fail(op, "unexpected LLVM IR type for 'xchg' bin_op");
    if (kind != RMW_XCHG && kind < RMW_FADD && (type->kind != TYPE_INTEGER || !can_be_atomic(type)))
        return op_fail(op, "expected LLVM IR integer type");
    return op_int_attr(op, "ordering") >= ORDERING_MONOTONIC ||
           op_fail(op, "expected at least 'monotonic' ordering");
}

bool llvm_verify_exchange(const Op *op)
{
    const Type *type = op_operand(op, 1)->type;
    int64_t on_failure = op_int_attr(op, "failure_ordering");
    if (op_result_type(op) != llvm_exchange_type(type))
        return op_fail(op, "expects a struct of its value and an i1 as its result");
    if (!can_be_atomic(type))
        return op_fail(op, "unexpected LLVM IR type");
    if (op_int_attr(op, "success_ordering") < ORDERING_MONOTONIC || on_failure < ORDERING_MONOTONIC)
        return op_fail(op, "ordering must be at least 'monotonic'");
    return (on_failure != ORDERING_RELEASE && on_failure != ORDERING_ACQUIRE_RELEASE) ||
           op_fail(op, "failure ordering cannot be 'release' or 'acq_rel'");
}
