#include "ir/interfaces/ownership.h"

DEFINE_INTERFACE(Ownership, 0);
DEFINE_INTERFACE(CountedType, 0);

static const Ownership *ownership_of(const Op *op)
{
    static const Ownership none;
    const Ownership *ownership = OP_INTERFACE(op, Ownership);
    return ownership ? ownership : &none;
}

static Value *ask(Value *(*method)(const Op *op), const Op *op)
{
    return method ? method(op) : NULL;
}

Value *op_retains(const Op *op)
{
    return ask(ownership_of(op)->retained, op);
}

Value *op_releases(const Op *op)
{
    return ask(ownership_of(op)->released, op);
}

Value *op_borrows(const Op *op)
{
    return ask(ownership_of(op)->borrowed, op);
}

Value *op_consumes(const Op *op)
{
    return ask(ownership_of(op)->consumed, op);
}

Value *op_inspects_reference_count(const Op *op)
{
    return ask(ownership_of(op)->inspected, op);
}

bool op_passes_owned_arguments(const Op *op)
{
    return ownership_of(op)->passes_owned_arguments;
}

bool type_is_linear(const Type *type)
{
    const CountedType *counted = TYPE_INTERFACE(type, CountedType);
    return counted && counted->is_linear(type);
}

bool type_is_copy_on_write(const Type *type)
{
    const CountedType *counted = TYPE_INTERFACE(type, CountedType);
    return counted && counted->is_copy_on_write && counted->is_copy_on_write(type);
}
