#include "analysis/integers/extents.h"

#include "dialect/memref/memref.h"
#include "ir/interfaces/buffer.h"
#include "ir/interfaces/loop.h"
#include "ir/interfaces/view.h"

enum {
    MAX_STEPS = 256,
    MAX_ASSUMED = 8,
};

/* A walk back to the earliest buffer that has the same size in one dimension. */
typedef struct SizeSearch {
    const Type *type; /* Of the buffer that is asked about. */
    size_t dimension;
    int steps;
    /* The carried values whose next sizes are being compared with their first. Meanwhile, as in any
     * induction, each is assumed to have kept its size. */
    const Value *assumed[MAX_ASSUMED];
    size_t assumed_count;
} SizeSearch;

/* What the op that makes `source` says of its size. */
static BufferSize stated_size(const SizeSearch *search, const Value *source)
{
    size_t dimension = search->dimension;
    const Type *type = source->type->kind == TYPE_MEMREF ? source->type : search->type;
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

static const Value *size_source(SizeSearch *search, const Value *value, const Value *stop);

static const Value *through_branches(SizeSearch *search, const Value *result, const Value *stop)
{
    ValueVec senders = {0};
    const Value *common = NULL;
    bool agree = flow_senders(result, &senders);
    for (size_t i = 0; i < senders.count && agree; i++) {
        const Value *source = size_source(search, senders.items[i], stop);
        agree = !common || source == common;
        common = source;
    }
    vec_free(&senders);
    return agree && common && !value_is_inside(common, value_op(result)) ? common : NULL;
}

static bool have_same_size(const SizeSearch *search, const Value *first, const Value *second)
{
    BufferSize a = stated_size(search, first), b = stated_size(search, second);
    return a.holder || b.holder ? a.holder == b.holder : mixed_equal(a.size, b.size);
}

/* Each iteration keeps the size, or makes a new buffer of the size that the first one had. */
static const Value *through_loop(SizeSearch *search, CarriedValue carried)
{
    for (size_t i = 0; i < MIN(search->assumed_count, MAX_ASSUMED); i++)
        if (search->assumed[i] == carried.current)
            return carried.initial;
    if (search->assumed_count++ < MAX_ASSUMED)
        search->assumed[search->assumed_count - 1] = carried.current;
    const Value *next = size_source(search, carried.next, carried.current);
    bool is_kept = next == carried.current ||
                   have_same_size(search, next, size_source(search, carried.initial, NULL));
    search->assumed_count--;
    return is_kept ? carried.initial : NULL;
}

/* For a buffer that is made with the size of another like it: that other one. */
static const Value *through_size(const SizeSearch *search, const Value *buffer)
{
    const Value *size = stated_size(search, buffer).size.value;
    const Op *dim = size ? value_op_if(size, MEMREF_DIM) : NULL;
    return dim && op_operand(dim, 0)->type == search->type &&
                   value_is_int(op_operand(dim, 1), (int64_t)search->dimension)
               ? op_operand(dim, 0)
               : NULL;
}

/* A value of the same size that is defined earlier, or NULL. */
static const Value *step_back(SizeSearch *search, const Value *value, const Value *stop)
{
    const Op *op = value_op(value);
    CarriedValue carried;
    if (find_carried_value(value, &carried))
        return through_loop(search, carried);
    if (!op || op_has_trait(op, LOOP_LIKE))
        return NULL;
    if (view_guarantees(op, VIEW_KEEPS_SUBSCRIPTS))
        return view_source(value);
    const BufferResult *facts = buffer_facts(value);
    if (facts->dynamic_sizes && search->assumed_count != 0)
        return through_size(search, value);
    return facts->shaped_like ? facts->shaped_like(op) : through_branches(search, value, stop);
}

static const Value *size_source(SizeSearch *search, const Value *value, const Value *stop)
{
    while (value != stop && ++search->steps < MAX_STEPS) {
        const Value *earlier = step_back(search, value, stop);
        if (!earlier)
            break;
        value = earlier;
    }
    return value;
}

BufferSize buffer_size(const Value *memref, size_t dimension)
{
    SizeSearch search = {.type = memref->type, .dimension = dimension};
    return stated_size(&search, size_source(&search, memref, NULL));
}
