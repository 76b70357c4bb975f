#include "analysis/integers/extents.h"

#include "ir/interfaces/buffer.h"
#include "ir/interfaces/loop.h"
#include "ir/interfaces/view.h"

enum {
    MAX_STEPS = 256,
};

static const Value *shape_source(const Value *value, const Value *stop, int *steps);

static const Value *through_branches(const Value *result, const Value *stop, int *steps)
{
    ValueVec senders = {0};
    const Value *common = NULL;
    bool agree = flow_senders(result, &senders);
    for (size_t i = 0; i < senders.count && agree; i++) {
        const Value *source = shape_source(senders.items[i], stop, steps);
        agree = !common || source == common;
        common = source;
    }
    vec_free(&senders);
    return agree && common && !value_is_inside(common, value_op(result)) ? common : NULL;
}

static const Value *through_loop(CarriedValue carried, int *steps)
{
    bool is_kept = shape_source(carried.next, carried.current, steps) == carried.current;
    return is_kept ? carried.initial : NULL;
}

/* A value of the same shape that is defined earlier, or NULL. */
static const Value *step_back(const Value *value, const Value *stop, int *steps)
{
    const Op *op = value_op(value);
    CarriedValue carried;
    if (find_carried_value(value, &carried))
        return through_loop(carried, steps);
    if (!op || op_has_trait(op, LOOP_LIKE))
        return NULL;
    if (view_guarantees(op, VIEW_KEEPS_SUBSCRIPTS))
        return view_source(value);
    const BufferResult *facts = buffer_facts(value);
    return facts->shaped_like ? facts->shaped_like(op) : through_branches(value, stop, steps);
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

    const BufferResult *facts = buffer_facts(source);
    size_t position = count_dynamic((IntList){type->shape.items, dimension});
    Values dynamic = facts->dynamic_sizes ? facts->dynamic_sizes(value_op(source)) : NO_VALUES;
    if (position < dynamic.count)
        return (BufferSize){.size = mixed_value(values_at(dynamic, position))};
    MixedList all = facts->sizes ? facts->sizes(value_op(source)) : (MixedList){0};
    if (all.count == type->shape.count)
        return (BufferSize){.size = all.items[dimension]};
    /* A slice drops only sizes that are written as 1. */
    for (size_t i = 0; i < all.count; i++)
        if (all.items[i].value && position-- == 0)
            return (BufferSize){.size = all.items[i]};
    return (BufferSize){.holder = source};
}
