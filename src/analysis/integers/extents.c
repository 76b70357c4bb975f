#include "analysis/integers/extents.h"

#include "analysis/integers/guards.h"
#include "dialect/memref/memref.h"
#include "dialect/reussir/reussir.h"
#include "dialect/scf/scf.h"

enum {
    MAX_STEPS = 256,
};

static const Value *shape_source(const Value *value, const Value *stop, int *steps);

static bool keeps_shape(const Op *op)
{
    return op_is(op, MEMREF_CAST) || op_is(op, MEMREF_ASSUME_ALIGNMENT) ||
           op_is(op, REUSSIR_ARRAY_VIEW) || op_is(op, REUSSIR_RC_BORROW) ||
           op_is(op, REUSSIR_ARRAY_UNIQUE) || op_is(op, REUSSIR_ARRAY_COPY);
}

static const Value *through_branches(const Op *op, size_t index, const Value *stop, int *steps)
{
    const Value *common = NULL;
    for (size_t i = 0; i < op->region_count; i++) {
        const Block *block = op_body(op, i);
        if (block_never_ends(block))
            continue;
        const Value *source = shape_source(op_operand(block->last, index), stop, steps);
        if (common && source != common)
            return NULL;
        common = source;
    }
    return common && !value_is_inside(common, op) ? common : NULL;
}

static const Value *through_loop(const Op *loop, size_t index, int *steps)
{
    const Value *carried = values_at(for_iter_args(loop), index);
    bool is_kept = shape_source(values_at(for_yielded(loop), index), carried, steps) == carried;
    return is_kept ? values_at(for_inits(loop), index) : NULL;
}

/* A value of the same shape that is defined earlier, or NULL. */
static const Value *step_back(const Value *value, const Value *stop, int *steps)
{
    const Op *op = value_op(value);
    if (!op) {
        const Op *parent = block_parent(value_block(value));
        return op_is(parent, SCF_FOR) ? through_loop(parent, value->index - 1, steps) : NULL;
    }
    if (keeps_shape(op))
        return op_operand(op, 0);
    if (op_is(op, MEMREF_DISTINCT_OBJECTS))
        return op_operand(op, value->index);
    if (op_is(op, SCF_IF))
        return through_branches(op, value->index, stop, steps);
    return op_is(op, SCF_FOR) ? through_loop(op, value->index, steps) : NULL;
}

static const Value *shape_source(const Value *value, const Value *stop, int *steps)
{
    while (value != stop && ++*steps < MAX_STEPS) {
        const Value *earlier = step_back(value, stop, steps);
        if (!earlier)
            break;
        value = earlier;
    }
    return value;
}

BufferSize buffer_size(const Value *memref, size_t dimension)
{
    int steps = 0;
    const Value *source = shape_source(memref, NULL, &steps);
    const Type *type = source->type->kind == TYPE_MEMREF ? source->type : memref->type;
    if (type->kind != TYPE_MEMREF || dimension >= type->shape.count)
        return (BufferSize){.holder = source};
    if (type->shape.items[dimension] != DYNAMIC)
        return (BufferSize){.size = mixed_int(type->shape.items[dimension])};

    const Op *op = value_op(source);
    size_t position = count_dynamic((IntList){type->shape.items, dimension});
    Values sizes = NO_VALUES;
    if (op_is(op, MEMREF_ALLOC) || op_is(op, MEMREF_ALLOCA))
        sizes = op_operands(op);
    else if (op_is(op, REUSSIR_RC_CREATE))
        sizes = op_named_operands(op, "extents");
    if (position < sizes.count)
        return (BufferSize){.size = mixed_value(values_at(sizes, position))};
    if ((op_is(op, MEMREF_SUBVIEW) || op_is(op, MEMREF_REINTERPRET_CAST)) &&
        op_slice(op).sizes.count == type->shape.count)
        return (BufferSize){.size = op_slice(op).sizes.items[dimension]};
    return (BufferSize){.holder = source};
}
