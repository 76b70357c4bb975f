#include "ir/interfaces/memory_access.h"

DEFINE_INTERFACE(MemoryAccess, 0);

bool op_accesses_elements(const Op *op)
{
    const MemoryAccess *access = OP_INTERFACE(op, MemoryAccess);
    return access && !access->is_hint &&
           !(op_has_trait(op, TENSORS_OR_BUFFERS) && type_is_tensor(access_buffer(op)->type));
}

bool op_is_access_hint(const Op *op)
{
    const MemoryAccess *access = OP_INTERFACE(op, MemoryAccess);
    return access && access->is_hint;
}

bool op_is_plain_access(const Op *op)
{
    if (!op_accesses_elements(op))
        return false;
    ElementAccess access = describe_access(op);
    return !access.map && !access.permutation && !access.mask && !access.is_partial;
}

ElementAccess describe_access(const Op *access)
{
    const MemoryAccess *methods = OP_INTERFACE(access, MemoryAccess);
    assert(methods);
    return methods->describe(access);
}

Value *access_buffer(const Op *access)
{
    return op_operand(access, describe_access(access).buffer_operand);
}

Values access_indices(const Op *access)
{
    ElementAccess described = describe_access(access);
    assert(!described.map);
    return described.operands;
}

IndexExpr access_subscript(const ElementAccess *access, size_t dimension)
{
    if (!access->map)
        return (IndexExpr){.value = values_at(access->operands, dimension)};
    return map_result(attr_map(access->map), dimension, access->operands);
}

int64_t access_lane_dimension(const ElementAccess *access, size_t dimension)
{
    if (!access->vector)
        return -1;
    if (!access->permutation) {
        size_t rank = access->map ? attr_map(access->map).results.count : access->operands.count;
        return MAX((int64_t)(dimension + access->vector->shape.count) - (int64_t)rank, -1);
    }
    AffineExprList results = attr_map(access->permutation).results;
    for (size_t i = 0; i < results.count; i++)
        if (results.items[i]->kind == AFFINE_DIM && results.items[i]->value == (int64_t)dimension)
            return (int64_t)i;
    return -1;
}
