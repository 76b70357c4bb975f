#include "analysis/memory/footprint.h"

#include "analysis/integers/extents.h"
#include "ir/interfaces/memory_access.h"

Linear symbolic_extent(Symbolic *symbolic, const Value *memref, size_t dimension)
{
    BufferSize extent = buffer_size(memref, dimension);
    if (extent.holder)
        return UNKNOWN_LINEAR;
    return symbolic_exact(symbolic, extent.size);
}

static SymbolicRange range_of_access(Symbolic *symbolic, const Op *op, size_t dimension)
{
    ElementAccess access = describe_access(op);
    SymbolicRange range = symbolic_index_range(symbolic, access_subscript(&access, dimension));
    int64_t lanes = access_lane_dimension(&access, dimension);
    if (lanes >= 0)
        range.high = access.vector->flags
                         ? UNKNOWN_LINEAR
                         : linear_offset(range.high, access.vector->shape.items[lanes] - 1);
    return range;
}

SymbolicRange footprint_range(Symbolic *symbolic, const OpVec *accesses, size_t dimension)
{
    SymbolicRange range = range_of_access(symbolic, accesses->items[0], dimension);
    for (size_t i = 1; i < accesses->count; i++)
        range = symbolic_union(symbolic, range,
                               range_of_access(symbolic, accesses->items[i], dimension));
    return range;
}
