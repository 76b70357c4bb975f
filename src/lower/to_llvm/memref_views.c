/* The memref ops that make a view of existing memory. Each is arithmetic on a descriptor. */
#include "dialect/memref/memref.h"
#include "lower/to_llvm/descriptor.h"
#include "lower/to_llvm/rules.h"

/* The descriptor of the op's source. For an unranked memref, it has only the pointers and the
 * offset. */
static Descriptor source_of(Conversion *conversion, const Op *op, Values operands)
{
    Rewriter *rw = conversion->rw;
    const Type *type = op_operand(op, 0)->type;
    if (type->kind == TYPE_MEMREF)
        return descriptor_unpack(rw, type, values_at(operands, 0));
    type = type_memref((IntList){0}, type->element, NULL, NULL);
    Value *ranked = llvm_extract(rw, values_at(operands, 0), INTS(1));
    return descriptor_unpack(rw, type, llvm_load(rw, descriptor_type(type), ranked, 0));
}

/* The pointers and the offset of `source`, with room for the shape of the op's result. */
static Descriptor view_of(const Op *op, Descriptor source)
{
    Descriptor view = descriptor_create(op_context(op), op_result(op, 0)->type->shape.count);
    view.allocated = source.allocated;
    view.aligned = source.aligned;
    view.offset = source.offset;
    return view;
}

static bool converted_to_view(Conversion *conversion, Op *op, Descriptor view)
{
    return converted_to(conversion, op, descriptor_pack(conversion->rw, view));
}

static Value *number(Conversion *conversion, Mixed mixed)
{
    return mixed.value ? convert_value(conversion, mixed.value)
                       : llvm_i64(conversion->rw, mixed.constant);
}

LOWERING_PATTERN(convert_memref_cast)
{
    Rewriter *rw = conversion->rw;
    const Type *from = op_operand(op, 0)->type, *to = op_result(op, 0)->type;
    Value *source = values_at(operands, 0);
    if (from->kind == to->kind)
        return converted_to(conversion, op, source);
    if (to->kind == TYPE_MEMREF)
        return converted_to(
            conversion, op,
            llvm_load(rw, descriptor_type(to), llvm_extract(rw, source, INTS(1)), 0));
    Value *place = llvm_alloca(rw, source->type, llvm_i64(rw, 1), 0);
    llvm_store(rw, source, place, 0);
    Value *rank = llvm_i64(rw, (int64_t)from->shape.count);
    return converted_to(conversion, op,
                        llvm_aggregate(rw, descriptor_type(to), VALUES(rank, place)));
}

LOWERING_PATTERN(convert_extract_metadata)
{
    Descriptor source = source_of(conversion, op, operands), base = view_of(op, source);
    base.offset = llvm_i64(conversion->rw, 0);
    ValueVec results = {0};
    vec_push(&results, descriptor_pack(conversion->rw, base));
    vec_push(&results, source.offset);
    values_append(&results, values_of(source.sizes, source.rank));
    values_append(&results, values_of(source.strides, source.rank));
    conversion_replace(conversion, op, VALUES_IN(results));
    vec_free(&results);
    return true;
}

LOWERING_PATTERN(convert_reinterpret_cast)
{
    Descriptor view = view_of(op, source_of(conversion, op, operands));
    Slice slice = op_slice(op);
    view.offset = number(conversion, slice.offsets.items[0]);
    for (size_t i = 0; i < view.rank; i++) {
        view.sizes[i] = number(conversion, slice.sizes.items[i]);
        view.strides[i] = number(conversion, slice.strides.items[i]);
    }
    return converted_to_view(conversion, op, view);
}

LOWERING_PATTERN(convert_subview)
{
    Rewriter *rw = conversion->rw;
    Descriptor source = source_of(conversion, op, operands), view = view_of(op, source);
    Slice slice = op_slice(op);
    bool *dropped = xcalloc(source.rank + 1, sizeof(bool));
    subview_dropped_dimensions(op, dropped);
    for (size_t i = 0, kept = 0; i < source.rank; i++) {
        Value *skipped =
            llvm_multiply(rw, number(conversion, slice.offsets.items[i]), source.strides[i]);
        view.offset = llvm_add(rw, view.offset, skipped);
        if (dropped[i])
            continue;
        view.sizes[kept] = number(conversion, slice.sizes.items[i]);
        view.strides[kept++] =
            llvm_multiply(rw, number(conversion, slice.strides.items[i]), source.strides[i]);
    }
    free(dropped);
    return converted_to_view(conversion, op, view);
}

/* A group steps by the stride of its last dimension, but one of size 1 may have any stride. */
LOWERING_PATTERN(convert_collapse_shape)
{
    Rewriter *rw = conversion->rw;
    Descriptor source = source_of(conversion, op, operands), view = view_of(op, source);
    Value *one = llvm_i64(rw, 1);
    for (size_t i = 0; i < view.rank; i++) {
        Span group = reshape_group(op, i);
        view.sizes[i] = source.sizes[group.start];
        view.strides[i] = source.strides[group.start];
        for (size_t j = group.start + 1; j < group.start + group.count; j++) {
            view.sizes[i] = llvm_multiply(rw, view.sizes[i], source.sizes[j]);
            view.strides[i] = llvm_select(rw, llvm_icmp(rw, CMPI_EQ, source.sizes[j], one),
                                          view.strides[i], source.strides[j]);
        }
    }
    return converted_to_view(conversion, op, view);
}

LOWERING_PATTERN(convert_expand_shape)
{
    Rewriter *rw = conversion->rw;
    Descriptor source = source_of(conversion, op, operands), view = view_of(op, source);
    descriptor_set_sizes(rw, &view, op_ints_attr(op, "static_output_shape"),
                         values_drop(operands, 1));
    for (size_t i = 0; source.rank == 0 && i < view.rank; i++)
        view.strides[i] = llvm_i64(rw, 1);
    for (size_t i = 0; i < source.rank; i++) {
        Span group = reshape_group(op, i);
        Value *stride = source.strides[i];
        for (size_t j = group.start + group.count; j-- > group.start;) {
            view.strides[j] = stride;
            stride = llvm_multiply(rw, stride, view.sizes[j]);
        }
    }
    return converted_to_view(conversion, op, view);
}

LOWERING_PATTERN(convert_reshape)
{
    Rewriter *rw = conversion->rw;
    if (op_result(op, 0)->type->kind != TYPE_MEMREF)
        return false;
    const Type *shape = op_operand(op, 1)->type,
               *element = convert_type(conversion, shape->element);
    Descriptor view = view_of(op, source_of(conversion, op, operands));
    for (size_t i = 0; i < view.rank; i++) {
        Value *index = llvm_i64(rw, (int64_t)i);
        Value *address =
            descriptor_address(rw, shape, element, values_at(operands, 1), VALUES(index));
        view.sizes[i] = llvm_int_cast(rw, llvm_load(rw, element, address, 0), index->type, true);
    }
    descriptor_make_dense(rw, &view);
    return converted_to_view(conversion, op, view);
}

LOWERING_PATTERN(convert_transpose)
{
    Descriptor source = source_of(conversion, op, operands), view = view_of(op, source);
    AffineExprList permutation = attr_map(op_attr(op, "permutation")).results;
    for (size_t i = 0; i < view.rank; i++) {
        view.sizes[i] = source.sizes[permutation.items[i]->value];
        view.strides[i] = source.strides[permutation.items[i]->value];
    }
    return converted_to_view(conversion, op, view);
}

LOWERING_PATTERN(convert_view)
{
    Rewriter *rw = conversion->rw;
    Descriptor view = view_of(op, source_of(conversion, op, operands));
    view.aligned = llvm_element_address(rw, type_integer(rw->context, 8), view.aligned,
                                        values_at(operands, 1));
    descriptor_set_sizes(rw, &view, op_result(op, 0)->type->shape, values_drop(operands, 2));
    descriptor_make_dense(rw, &view);
    return converted_to_view(conversion, op, view);
}
