#include "dialect/arith/arith.h"
#include "dialect/bufferization/bufferization.h"
#include "dialect/memref/memref.h"

bool allocates_on_heap(const Op *op)
{
    return op_is(op, MEMREF_ALLOC) || op_is(op, MEMREF_REALLOC) || op_is(op, BUFFERIZATION_CLONE);
}

Value *build_alloc_tensor(Rewriter *rw, const Type *type, Values dynamic_sizes, Value *copy)
{
    Op *op = build_op(rw, BUFFERIZATION_ALLOC_TENSOR, .results = TYPES(type),
                      .operands = copy ? values_of(&copy, 1) : dynamic_sizes,
                      .segments = INTS(dynamic_sizes.count, copy != NULL, 0));
    return op_result(op, 0);
}

Value *build_to_tensor(Rewriter *rw, const Type *type, Value *buffer)
{
    return build_value(rw, BUFFERIZATION_TO_TENSOR, type, VALUES(buffer));
}

Value *build_to_buffer(Rewriter *rw, const Type *type, Value *tensor)
{
    return build_value(rw, BUFFERIZATION_TO_BUFFER, type, VALUES(tensor));
}

/* ---- Types ---- */

static bool is_unranked(const Type *type)
{
    return type->kind == TYPE_UNRANKED_TENSOR || type->kind == TYPE_UNRANKED_MEMREF;
}

const Type *dense_buffer_type(const Type *shaped, const Attr *memory_space)
{
    const Type *ranked = type_memref(shaped->shape, shaped->element, NULL, memory_space);
    if (!is_unranked(shaped))
        return ranked;
    return type_intern(shaped->context, (Type){.kind = TYPE_UNRANKED_MEMREF,
                                               .element = ranked->element,
                                               .memory_space = ranked->memory_space});
}

const Type *strided_buffer_type(const Type *shaped, const Attr *memory_space)
{
    if (is_unranked(shaped))
        return dense_buffer_type(shaped, memory_space);
    IntVec strides = {0};
    while (strides.count < shaped->shape.count)
        vec_push(&strides, DYNAMIC);
    const Attr *layout = attr_strided(shaped->context, LIST_OF(IntList, strides), DYNAMIC);
    vec_free(&strides);
    return type_memref(shaped->shape, shaped->element, layout, memory_space);
}

bool layout_fits(const Type *from, const Type *to)
{
    if (!memref_cast_is_valid(from, to))
        return false;
    if (from->layout == to->layout && !is_unranked(from))
        return true;
    if (is_unranked(to))
        return true;
    if (is_unranked(from))
        return to == strided_buffer_type(to, to->memory_space);
    /* A `?` among the strides of a dense type is no open stride: it follows from the sizes. */
    if (!to->layout)
        return !canonical_layout_type(from)->layout;
    return memref_cast_only_forgets(from, type_with_shape(to, from->shape));
}

/* ---- New buffers ---- */

Value *build_buffer_like(Rewriter *rw, const Type *type, Value *model, int64_t alignment)
{
    ValueVec sizes = {0};
    for (size_t i = 0; i < type->shape.count; i++)
        if (type->shape.items[i] == DYNAMIC)
            vec_push(&sizes, build_mixed(rw, build_size(rw, model, i)));
    Value *buffer = build_allocation(rw, MEMREF_ALLOC, type, VALUES_IN(sizes), alignment);
    vec_free(&sizes);
    return buffer;
}

void build_buffer_copy(Rewriter *rw, Value *source, Value *target)
{
    build_op(rw, MEMREF_COPY, .operands = VALUES(source, target));
}

static Value *build_product(Rewriter *rw, Mixed a, Mixed b)
{
    Value *first = build_mixed(rw, a);
    return build_binary(rw, ARITH_MULI, first, build_mixed(rw, b));
}

/* The elements that the static strides span, and that those among them which are negative do. */
static Value *build_static_span(Rewriter *rw, MixedList sizes, Layout layout, Value **backward)
{
    Value *span = build_index(rw, 1);
    *backward = build_index(rw, 0);
    for (size_t i = 0; i < sizes.count; i++) {
        int64_t stride = layout.strides.items[i];
        if (stride == DYNAMIC)
            continue;
        Value *reach = build_product(rw, sizes.items[i], mixed_int((int64_t)magnitude(stride)));
        span = build_binary(rw, ARITH_ADDI, span, reach);
        if (stride < 0)
            *backward = build_binary(rw, ARITH_ADDI, *backward, reach);
    }
    return span;
}

/* A buffer that honours the static strides and offset of `type`, cut out of a flat allocation. Each
 * open stride steps over all that the others span. */
static Value *build_strided_like(Rewriter *rw, const Type *type, Layout layout, Value *model,
                                 int64_t alignment)
{
    size_t rank = type->shape.count;
    Mixed *sizes = ARENA_ARRAY(context_arena(rw->context), Mixed, 2 * rank),
          *strides = sizes + rank;
    for (size_t i = 0; i < rank; i++)
        sizes[i] = type->shape.items[i] == DYNAMIC ? mixed_value(build_dim(rw, model, i))
                                                   : mixed_int(type->shape.items[i]);
    Value *backward, *span = build_static_span(rw, (MixedList){sizes, rank}, layout, &backward);
    for (size_t i = rank; i-- > 0;) {
        bool is_open = layout.strides.items[i] == DYNAMIC;
        strides[i] = is_open ? mixed_value(span) : mixed_int(layout.strides.items[i]);
        span = is_open ? build_product(rw, sizes[i], strides[i]) : span;
    }
    Mixed offset = layout.offset == DYNAMIC ? mixed_value(backward) : mixed_int(layout.offset);
    Value *length = build_binary(rw, ARITH_ADDI, span, build_mixed(rw, offset));
    const Type *flat = type_memref(INTS(DYNAMIC), type->element, NULL, type->memory_space);
    Value *memory = build_allocation(rw, MEMREF_ALLOC, flat, VALUES(length), alignment);
    return build_slice(rw, MEMREF_REINTERPRET_CAST, type, memory,
                       (Slice){{&offset, 1}, {sizes, rank}, {strides, rank}});
}

static bool can_lay_out(const Type *type, Layout *layout)
{
    return layout_of(type, layout) && (layout->offset >= 0 || layout->offset == DYNAMIC);
}

bool can_clone_as(const Type *type, const Type *source)
{
    Layout layout;
    if (is_unranked(source) || source->element != type->element ||
        !shapes_are_compatible(source, type))
        return false;
    return !type->layout || can_lay_out(type, &layout);
}

Value *build_buffer_clone(Rewriter *rw, const Type *type, Value *buffer, int64_t alignment)
{
    const Type *dense =
        dense_buffer_type(is_unranked(type) ? buffer->type : type, type->memory_space);
    Layout layout;
    Value *clone = !layout_fits(dense, type) && can_lay_out(type, &layout)
                       ? build_strided_like(rw, type, layout, buffer, alignment)
                       : build_buffer_like(rw, dense, buffer, alignment);
    build_buffer_copy(rw, buffer, clone);
    return build_memref_cast(rw, clone, type);
}

Value *build_cast_or_clone(Rewriter *rw, const Type *type, Value *buffer, int64_t alignment)
{
    if (buffer->type == type || layout_fits(buffer->type, type))
        return build_memref_cast(rw, buffer, type);
    return can_clone_as(type, buffer->type) ? build_buffer_clone(rw, type, buffer, alignment)
                                            : NULL;
}

void rewriter_after_definition(Rewriter *rw, const Value *value)
{
    if (value->is_argument)
        rewriter_at_start(rw, value_block(value));
    else
        rewriter_after(rw, value_op(value));
}
