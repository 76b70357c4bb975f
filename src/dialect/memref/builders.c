#include "dialect/arith/arith.h"
#include "dialect/memref/hooks.h"

Op *build_access(Rewriter *rw, const OpDef *def, Values leading, Values indices, TypeList results)
{
    ValueVec operands = {0};
    values_append(&operands, leading);
    values_append(&operands, indices);
    Op *op = build_op(rw, def, .operands = VALUES_IN(operands), .results = results);
    vec_free(&operands);
    return op;
}

Value *build_allocation(Rewriter *rw, const OpDef *def, const Type *type, Values dynamic_sizes,
                        int64_t alignment)
{
    Op *op = build_op(
        rw, def, .operands = dynamic_sizes, .results = TYPES(type),
        .segments = INTS(dynamic_sizes.count, 0),
        .attrs = ATTRS({"alignment", alignment == 0 ? NULL : attr_i64(rw->context, alignment)}));
    return op_result(op, 0);
}

Value *build_memref_cast(Rewriter *rw, Value *memref, const Type *type)
{
    return memref->type == type ? memref : build_cast(rw, MEMREF_CAST, memref, type);
}

Op *build_dealloc(Rewriter *rw, Value *memref)
{
    return build_op(rw, MEMREF_DEALLOC, .operands = VALUES(memref));
}

Value *build_load(Rewriter *rw, Value *memref, Values indices)
{
    return op_result(
        build_access(rw, MEMREF_LOAD, VALUES(memref), indices, TYPES(memref->type->element)), 0);
}

Op *build_store(Rewriter *rw, Value *value, Value *memref, Values indices)
{
    return build_access(rw, MEMREF_STORE, VALUES(value, memref), indices, NO_TYPES);
}

Op *build_prefetch(Rewriter *rw, Value *memref, Values indices)
{
    enum {
        KEEP_CLOSE = 3,
    };
    Op *hint = build_access(rw, MEMREF_PREFETCH, VALUES(memref), indices, NO_TYPES);
    rewriter_set_attr(rw, hint, "isWrite", attr_bool(rw->context, false));
    rewriter_set_attr(rw, hint, "localityHint", attr_i32(rw->context, KEEP_CLOSE));
    rewriter_set_attr(rw, hint, "isDataCache", attr_bool(rw->context, true));
    return hint;
}

Value *build_dim(Rewriter *rw, Value *memref, size_t dimension)
{
    Value *index = build_index(rw, (int64_t)dimension);
    return build_value(rw, MEMREF_DIM, index->type, VALUES(memref, index));
}

Mixed build_size(Rewriter *rw, Value *memref, size_t dimension)
{
    int64_t size = memref->type->shape.items[dimension];
    return size == DYNAMIC ? mixed_value(build_dim(rw, memref, dimension)) : mixed_int(size);
}

const Type *base_buffer_type(const Type *memref)
{
    return type_memref((IntList){0}, memref->element, NULL, memref->memory_space);
}

Op *build_extract_metadata(Rewriter *rw, Value *memref)
{
    TypeVec types = {0};
    vec_push(&types, base_buffer_type(memref->type));
    while (types.count < 2 + (2 * memref->type->shape.count))
        vec_push(&types, type_index(rw->context));
    Op *op = build_op(rw, MEMREF_EXTRACT_METADATA, .operands = VALUES(memref),
                      .results = LIST_OF(TypeList, types));
    vec_free(&types);
    return op;
}

Op *build_global(Rewriter *rw, const char *name, const Type *type, const Attr *initial,
                 bool is_constant)
{
    Context *context = rw->context;
    return build_op(rw, MEMREF_GLOBAL,
                    .attrs = ATTRS({"sym_name", attr_string(context, str(name))},
                                   {"sym_visibility", attr_string(context, str("private"))},
                                   {"type", attr_type(type)}, {"initial_value", initial},
                                   {"constant", is_constant ? attr_unit(context) : NULL}));
}

Value *build_get_global(Rewriter *rw, const char *name, const Type *type)
{
    Op *op = build_op(rw, MEMREF_GET_GLOBAL, .results = TYPES(type),
                      .attrs = ATTRS({"name", attr_symbol(rw->context, str(name))}));
    return op_result(op, 0);
}

Value *build_memref_transpose(Rewriter *rw, Value *memref, AffineMap permutation)
{
    Op *op = build_op(rw, MEMREF_TRANSPOSE, .operands = VALUES(memref),
                      .results = TYPES(transposed_type(memref->type, permutation)),
                      .attrs = ATTRS({"permutation", attr_affine_map(rw->context, permutation)}));
    return op_result(op, 0);
}

Op *build_strided_metadata(Rewriter *rw, Value *memref)
{
    const Type *type = memref->type;
    TypeVec results = {0};
    vec_push(&results, type_memref((IntList){0}, type->element, NULL, type->memory_space));
    for (size_t i = 0; i < 1 + (2 * type->shape.count); i++)
        vec_push(&results, type_index(rw->context));
    Op *op = build_op(rw, MEMREF_EXTRACT_METADATA, .operands = VALUES(memref),
                      .results = LIST_OF(TypeList, results));
    vec_free(&results);
    return op;
}

Value *build_subview(Rewriter *rw, Value *buffer, Slice slice, IntList shape)
{
    return build_slice(rw, MEMREF_SUBVIEW, subview_type_with_shape(buffer->type, slice, shape),
                       buffer, slice);
}

Value *build_memref_collapse(Rewriter *rw, Value *buffer, const Attr *reassociation)
{
    Op *op = build_op(rw, MEMREF_COLLAPSE_SHAPE, .operands = VALUES(buffer),
                      .results = TYPES(collapsed_type(buffer->type, reassociation)),
                      .attrs = ATTRS({"reassociation", reassociation}));
    return op_result(op, 0);
}
