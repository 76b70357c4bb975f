#include "passes/memref_patterns.h"

#include "dialect/affine/affine.h"
#include "dialect/affine/slices.h"
#include "dialect/arith/arith.h"
#include "dialect/memref/memref.h"
#include "dialect/vector/vector.h"

static bool *dropped_dimensions(const Op *subview)
{
    bool *dropped = xcalloc(op_slice(subview).offsets.count + 1, sizeof(bool));
    subview_dropped_dimensions(subview, dropped);
    return dropped;
}

/* ---- The subscripts in a view's source ---- */

static void index_subview(Rewriter *rw, const Op *view, Values indices, ValueVec *found)
{
    bool *dropped = dropped_dimensions(view);
    build_source_indices(rw, op_slice(view), dropped, indices, found);
    free(dropped);
}

static void index_collapsed(Rewriter *rw, const Op *view, Values indices, ValueVec *found)
{
    Value *source = op_operand(view, 0);
    for (size_t i = 0; i < indices.count; i++) {
        Span group = reshape_group(view, i);
        MixedVec basis = {0};
        for (size_t k = 0; k < group.count && group.count > 1; k++)
            vec_push(&basis, build_size(rw, source, group.start + k));
        if (group.count == 1)
            vec_push(found, values_at(indices, i));
        else
            values_append(found, op_results(build_delinearize(rw, values_at(indices, i),
                                                              LIST_OF(MixedList, basis))));
        vec_free(&basis);
    }
    while (found->count < source->type->shape.count)
        vec_push(found, build_index(rw, 0));
}

static void index_expanded(Rewriter *rw, const Op *view, Values indices, ValueVec *found)
{
    MixedList sizes = op_mixed_list(view, "static_output_shape", "output_shape");
    for (size_t i = 0; i < op_operand(view, 0)->type->shape.count; i++) {
        Span group = reshape_group(view, i);
        Mixed position = mixed_value(values_at(indices, group.start));
        for (size_t k = group.start + 1; k < group.start + group.count; k++)
            position = build_strided_position(rw, mixed_value(values_at(indices, k)), position,
                                              sizes.items[k]);
        vec_push(found, build_mixed(rw, position));
    }
}

/* ---- The patterns ---- */

/* A vector's lanes must stay neighbours in the source. */
static bool keeps_lanes(const Op *access, const Op *view)
{
    const Type *moved =
        access->result_count != 0 ? op_result(access, 0)->type : op_operand(access, 0)->type;
    if (moved == access_buffer(access)->type->element)
        return true;
    if (!op_is(view, MEMREF_SUBVIEW))
        return false;
    MixedList strides = op_slice(view).strides;
    bool *dropped = dropped_dimensions(view), keeps = moved->shape.count <= strides.count;
    for (size_t i = 1; keeps && i <= moved->shape.count; i++)
        keeps = !dropped[strides.count - i] && mixed_is(strides.items[strides.count - i], 1);
    free(dropped);
    return keeps;
}

static bool access_source(Rewriter *rw, Op *access)
{
    const Op *view = value_op(access_buffer(access));
    void (*index_source)(Rewriter *, const Op *, Values, ValueVec *) =
        op_is(view, MEMREF_SUBVIEW)          ? index_subview
        : op_is(view, MEMREF_COLLAPSE_SHAPE) ? index_collapsed
        : op_is(view, MEMREF_EXPAND_SHAPE)   ? index_expanded
                                             : NULL;
    if (!index_source || !keeps_lanes(access, view))
        return false;
    ValueVec indices = {0}, operands = {0};
    index_source(rw, view, access_indices(access), &indices);
    if (access->result_count == 0)
        vec_push(&operands, op_operand(access, 0));
    vec_push(&operands, op_operand(view, 0));
    values_append(&operands, VALUES_IN(indices));
    rewriter_set_operands(rw, access, VALUES_IN(operands));
    vec_free(&indices);
    vec_free(&operands);
    return true;
}

static bool merge_subviews(Rewriter *rw, Op *inner)
{
    const Op *outer = value_op_if(op_operand(inner, 0), MEMREF_SUBVIEW);
    if (!outer)
        return false;
    Slice first = op_slice(outer), second = op_slice(inner);
    if (!mixed_list_is_all(first.strides, 1) || !mixed_list_is_all(second.strides, 1))
        return false;
    bool *dropped = dropped_dimensions(outer);
    Slice merged = build_nested_slice(rw, first, dropped, second);
    const Type *type = op_result(inner, 0)->type;
    Value *source = op_operand(outer, 0);
    const Type *exact = subview_type_with_shape(source->type, merged, type->shape);
    Value *view = build_slice(rw, MEMREF_SUBVIEW, exact ? exact : type, source, merged);
    if (view->type != type)
        view = build_cast(rw, MEMREF_CAST, view, type);
    rewriter_replace_op(rw, inner, VALUES(view));
    free(dropped);
    return true;
}

const Pattern memref_alias_patterns[] = {
    {MEMREF_LOAD, "load-from-source", access_source},
    {MEMREF_STORE, "store-to-source", access_source},
    {VECTOR_LOAD, "load-vector-from-source", access_source},
    {VECTOR_STORE, "store-vector-to-source", access_source},
    {MEMREF_SUBVIEW, "merge-subviews", merge_subviews},
    {0},
};
