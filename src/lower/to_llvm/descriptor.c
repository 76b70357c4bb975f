#include "lower/to_llvm/descriptor.h"

#include "dialect/memref/memref.h"

static const Type *ranked_type(Context *context, size_t rank)
{
    const Type *pointer = llvm_pointer_type(context), *i64 = type_integer(context, 64);
    const Type *list = llvm_array_type(i64, (int64_t)rank);
    return llvm_struct_type(context, rank == 0 ? TYPES(pointer, pointer, i64)
                                               : TYPES(pointer, pointer, i64, list, list));
}

bool has_descriptor(const Type *memref)
{
    return memref->kind == TYPE_UNRANKED_MEMREF || memref_is_strided(memref);
}

const Type *descriptor_type(const Type *memref)
{
    Context *context = memref->context;
    if (memref->kind == TYPE_UNRANKED_MEMREF)
        return llvm_struct_type(context,
                                TYPES(type_integer(context, 64), llvm_pointer_type(context)));
    return ranked_type(context, memref->shape.count);
}

Descriptor descriptor_create(Context *context, size_t rank)
{
    Value **lists = ARENA_ARRAY(context_arena(context), Value *, 2 * rank);
    return (Descriptor){.sizes = lists, .strides = lists + rank, .rank = rank};
}

/* ---- Reading ---- */

static Value *known_or_stored(Rewriter *rw, int64_t known, Value *packed, IntList position)
{
    return known != DYNAMIC ? llvm_i64(rw, known) : llvm_extract(rw, packed, position);
}

/* The type's strides and then its offset, each a constant or DYNAMIC. The caller frees the
 * array. */
static int64_t *static_layout(const Type *memref)
{
    size_t rank = memref->shape.count;
    int64_t *layout = xcalloc(rank + 1, sizeof(int64_t));
    bool is_strided = memref_strides(memref, layout, &layout[rank]);
    for (size_t i = 0; !is_strided && i <= rank; i++)
        layout[i] = DYNAMIC;
    return layout;
}

Descriptor descriptor_unpack(Rewriter *rw, const Type *memref, Value *packed)
{
    Descriptor parts = descriptor_create(rw->context, memref->shape.count);
    int64_t *layout = static_layout(memref);
    parts.allocated = llvm_extract(rw, packed, INTS(FIELD_ALLOCATED));
    parts.aligned = llvm_extract(rw, packed, INTS(FIELD_ALIGNED));
    parts.offset = known_or_stored(rw, layout[parts.rank], packed, INTS(FIELD_OFFSET));
    for (int64_t i = 0; i < (int64_t)parts.rank; i++) {
        parts.sizes[i] = known_or_stored(rw, memref->shape.items[i], packed, INTS(FIELD_SIZES, i));
        parts.strides[i] = known_or_stored(rw, layout[i], packed, INTS(FIELD_STRIDES, i));
    }
    free(layout);
    return parts;
}

Value *descriptor_address(Rewriter *rw, const Type *memref, const Type *element, Value *packed,
                          Values indices)
{
    int64_t *layout = static_layout(memref);
    int64_t offset = layout[memref->shape.count];
    Value *position = offset == 0 ? NULL : known_or_stored(rw, offset, packed, INTS(FIELD_OFFSET));
    for (uint32_t i = 0; i < indices.count; i++) {
        Value *term = values_at(indices, i);
        if (layout[i] != 1)
            term = llvm_multiply(rw, term,
                                 known_or_stored(rw, layout[i], packed, INTS(FIELD_STRIDES, i)));
        position = position ? llvm_add(rw, position, term) : term;
    }
    free(layout);
    Value *base = llvm_extract(rw, packed, INTS(FIELD_ALIGNED));
    return position ? llvm_element_address(rw, element, base, position) : base;
}

/* ---- Building ---- */

Value *descriptor_pack(Rewriter *rw, Descriptor descriptor)
{
    Value *packed =
        llvm_aggregate(rw, ranked_type(rw->context, descriptor.rank),
                       VALUES(descriptor.allocated, descriptor.aligned, descriptor.offset));
    for (int64_t i = 0; i < (int64_t)descriptor.rank; i++) {
        packed = llvm_insert(rw, packed, descriptor.sizes[i], INTS(FIELD_SIZES, i));
        packed = llvm_insert(rw, packed, descriptor.strides[i], INTS(FIELD_STRIDES, i));
    }
    return packed;
}

Value *descriptor_make_dense(Rewriter *rw, Descriptor *descriptor)
{
    Value *count = llvm_i64(rw, 1);
    descriptor->offset = llvm_i64(rw, 0);
    for (size_t i = descriptor->rank; i-- > 0;) {
        descriptor->strides[i] = count;
        count = llvm_multiply(rw, count, descriptor->sizes[i]);
    }
    return count;
}

void descriptor_set_sizes(Rewriter *rw, Descriptor *descriptor, IntList shape, Values dynamic_sizes)
{
    for (size_t i = 0, next = 0; i < shape.count; i++) {
        int64_t size = shape.items[i];
        descriptor->sizes[i] =
            size == DYNAMIC ? values_at(dynamic_sizes, next++) : llvm_i64(rw, size);
    }
}

Value *descriptor_of_dense(Rewriter *rw, const Type *memref, Value *elements, Values dynamic_sizes)
{
    Descriptor descriptor = descriptor_create(rw->context, memref->shape.count);
    descriptor.allocated = descriptor.aligned = elements;
    descriptor_set_sizes(rw, &descriptor, memref->shape, dynamic_sizes);
    descriptor_make_dense(rw, &descriptor);
    return descriptor_pack(rw, descriptor);
}

/* ---- As scalars ---- */

void descriptor_scalar_types(const Type *memref, TypeVec *types)
{
    TypeList fields = descriptor_type(memref)->members;
    for (size_t i = 0; i < fields.count && i < FIELD_SIZES; i++)
        vec_push(types, fields.items[i]);
    for (size_t i = 0; i < 2 * memref->shape.count; i++)
        vec_push(types, type_integer(memref->context, 64));
}

void descriptor_to_scalars(Rewriter *rw, const Type *memref, Value *packed, ValueVec *scalars)
{
    if (memref->kind == TYPE_UNRANKED_MEMREF) {
        vec_push(scalars, llvm_extract(rw, packed, INTS(0)));
        vec_push(scalars, llvm_extract(rw, packed, INTS(1)));
        return;
    }
    Descriptor parts = descriptor_unpack(rw, memref, packed);
    values_append(scalars, VALUES(parts.allocated, parts.aligned, parts.offset));
    values_append(scalars, values_of(parts.sizes, parts.rank));
    values_append(scalars, values_of(parts.strides, parts.rank));
}

Value *descriptor_from_scalars(Rewriter *rw, const Type *memref, Values scalars)
{
    if (memref->kind == TYPE_UNRANKED_MEMREF)
        return llvm_aggregate(rw, descriptor_type(memref), scalars);
    Descriptor parts = descriptor_create(rw->context, memref->shape.count);
    parts.allocated = values_at(scalars, FIELD_ALLOCATED);
    parts.aligned = values_at(scalars, FIELD_ALIGNED);
    parts.offset = values_at(scalars, FIELD_OFFSET);
    for (size_t i = 0; i < parts.rank; i++) {
        parts.sizes[i] = values_at(scalars, FIELD_SIZES + i);
        parts.strides[i] = values_at(scalars, FIELD_SIZES + parts.rank + i);
    }
    return descriptor_pack(rw, parts);
}
