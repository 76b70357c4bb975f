#include "rewrites/memref/memref_patterns.h"

#include "dialect/affine/affine.h"
#include "dialect/affine/slices.h"
#include "dialect/arith/arith.h"
#include "dialect/memref/memref.h"
#include "dialect/vector/vector.h"
#include "ir/affine_maps.h"
#include "ir/fold.h"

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
    IntList shape = source->type->shape;
    const Op *metadata = count_dynamic(shape) != 0 ? build_extract_metadata(rw, source) : NULL;
    Mixed *sizes = ARENA_ARRAY(context_arena(rw->context), Mixed, shape.count);
    /* An empty buffer is never accessed, and a size of 0 is no valid base. */
    for (size_t i = 0; i < shape.count; i++)
        sizes[i] = shape.items[i] == DYNAMIC ? mixed_value(op_result(metadata, 2 + i))
                                             : mixed_int(MAX(shape.items[i], 1));
    for (size_t i = 0; i < indices.count; i++) {
        Span group = reshape_group(view, i);
        MixedList basis = {sizes + group.start, group.count};
        if (group.count == 1)
            vec_push(found, values_at(indices, i));
        else
            values_append(found, op_results(build_delinearize(rw, values_at(indices, i), basis)));
    }
    while (found->count < shape.count)
        vec_push(found, build_index(rw, 0));
}

static void index_expanded(Rewriter *rw, const Op *view, Values indices, bool is_in_bounds,
                           ValueVec *found)
{
    MixedList sizes = op_mixed_list(view, "static_output_shape", "output_shape");
    for (size_t i = 0; i < op_operand(view, 0)->type->shape.count; i++) {
        Span group = reshape_group(view, i);
        MixedList basis = {sizes.items + group.start, group.count};
        Values digits = values_slice(indices, group.start, group.count);
        vec_push(found, group.count == 1 ? values_at(digits, 0)
                                         : build_linearize(rw, digits, basis, is_in_bounds));
    }
}

static void index_source(Rewriter *rw, const Op *access, const Op *view, Values indices,
                         ValueVec *found)
{
    if (op_is(view, MEMREF_SUBVIEW))
        index_subview(rw, view, indices, found);
    else if (op_is(view, MEMREF_COLLAPSE_SHAPE))
        index_collapsed(rw, view, indices, found);
    else
        index_expanded(rw, view, indices, op_is(access, MEMREF_LOAD) || op_is(access, MEMREF_STORE),
                       found);
}

/* ---- Vectors, whose lanes must stay the same elements ---- */

static bool subview_keeps_lanes(const Op *view, size_t rank)
{
    MixedList strides = op_slice(view).strides;
    size_t kept = op_result_type(view)->shape.count;
    bool *dropped = dropped_dimensions(view), keeps = rank <= strides.count;
    for (size_t i = 1; keeps && i <= rank; i++)
        keeps = (!dropped[strides.count - i] || kept == 0) &&
                mixed_is(strides.items[strides.count - i], 1);
    free(dropped);
    return keeps;
}

/* For a vector of that rank, which lies along the last dimensions of the view. */
static bool keeps_lanes(const Op *view, size_t rank)
{
    if (op_is(view, MEMREF_SUBVIEW))
        return subview_keeps_lanes(view, rank);
    size_t groups = op_attr(view, "reassociation")->elements.count;
    if (rank > groups)
        return false;
    for (size_t i = 1; i < rank; i++)
        if (reshape_group(view, groups - i).count != 1)
            return false;
    return true;
}

static bool can_reach_source(const Op *access, const Op *view)
{
    if (!op_is(view, MEMREF_SUBVIEW) && !op_is(view, MEMREF_COLLAPSE_SHAPE) &&
        !op_is(view, MEMREF_EXPAND_SHAPE))
        return false;
    const Type *vector = describe_access(access).vector;
    return !vector || (memref_has_unit_stride(op_operand(view, 0)->type) &&
                       keeps_lanes(view, vector->shape.count));
}

/* ---- The patterns ---- */

static bool access_source(Rewriter *rw, Op *access)
{
    const Op *view = value_op(access_buffer(access));
    if (!can_reach_source(access, view))
        return false;
    ElementAccess old = describe_access(access);
    ValueVec operands = {0}, indices = {0};
    index_source(rw, access, view, old.operands, &indices);
    values_append(&operands, values_slice(op_operands(access), 0, old.buffer_operand));
    vec_push(&operands, op_operand(view, 0));
    values_append(&operands, VALUES_IN(indices));
    values_append(&operands,
                  values_drop(op_operands(access), old.buffer_operand + 1 + old.operands.count));
    rewriter_set_operands(rw, access, VALUES_IN(operands));
    vec_free(&indices);
    vec_free(&operands);
    return true;
}

/* The map of a transfer on the source of `view`; NULL if none reaches the same elements. */
static const Attr *map_on_source(const Transfer *transfer, const Op *view)
{
    Context *context = op_context(view);
    size_t rank = op_operand(view, 0)->type->shape.count;
    bool expands = op_is(view, MEMREF_EXPAND_SHAPE);
    if (expands
            ? !transfer_is_minor_identity(transfer) || !keeps_lanes(view, transfer_rank(transfer))
            : !mixed_list_is_all(op_slice(view).strides, 1))
        return NULL;
    bool *dropped = expands ? NULL : dropped_dimensions(view);
    IntVec kept = {0};
    for (size_t i = 0; i < rank; i++)
        if (expands ? i + transfer_rank(transfer) >= rank : !dropped[i])
            vec_push(&kept, (int64_t)i);
    AffineMap map = affine_map_of_dims(context, rank, LIST_OF(IntList, kept));
    vec_free(&kept);
    free(dropped);
    return attr_affine_map(
        context, expands ? map : affine_map_compose(context, attr_map(transfer->map), map));
}

/* A lane that is out of the view's bounds might be within the source's. */
static bool transfer_on_source(Rewriter *rw, Op *op)
{
    Transfer transfer = op_transfer(op);
    const Op *view = value_op(transfer.base);
    if (!op_is(view, MEMREF_SUBVIEW) && !(op_is(view, MEMREF_EXPAND_SHAPE) && !transfer.value))
        return false;
    const Attr *map = transfer_is_in_bounds(&transfer) ? map_on_source(&transfer, view) : NULL;
    if (!map)
        return false;
    ValueVec indices = {0};
    rewriter_before(rw, masking_op(op) ? masking_op(op) : op);
    index_source(rw, op, view, transfer.indices, &indices);
    rewriter_set_operand(rw, op, transfer.value ? 1 : 0, op_operand(view, 0));
    rewriter_splice_operands(rw, op, "indices", VALUES_IN(indices));
    rewriter_set_attr(rw, op, "permutation_map", map);
    vec_free(&indices);
    return true;
}

/* Whether the subscripts in the view's source would be valid in an affine access. */
static bool has_affine_geometry(const Op *view)
{
    if (op_is(view, MEMREF_COLLAPSE_SHAPE))
        return type_dynamic_dimension_count(op_operand(view, 0)->type) == 0;
    bool is_slice = op_is(view, MEMREF_SUBVIEW);
    Values dims = op_named_operands(view, is_slice ? "offsets" : "output_shape");
    Values symbols = is_slice ? op_named_operands(view, "strides") : NO_VALUES;
    return affine_accepts(dims, false) && affine_accepts(symbols, true);
}

static bool affine_access_source(Rewriter *rw, Op *access)
{
    const Op *view = value_op(access_buffer(access));
    if (!can_reach_source(access, view) || !has_affine_geometry(view))
        return false;
    AppliedMap old = op_applied_map(access);
    ValueVec subscripts = {0}, indices = {0};
    for (size_t i = 0; i < old.map.results.count; i++) {
        AffineMap single = {
            old.map.dim_count, old.map.symbol_count, {&old.map.results.items[i], 1}};
        vec_push(&subscripts, build_mixed(rw, build_folded_affine(rw, AFFINE_APPLY, single,
                                                                  mixed_list_of(old.operands))));
    }
    index_source(rw, access, view, VALUES_IN(subscripts), &indices);
    affine_set_access(
        rw, access, op_operand(view, 0),
        (AppliedMap){affine_identity_map(rw->context, indices.count), VALUES_IN(indices)});
    vec_free(&subscripts);
    vec_free(&indices);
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
    {VECTOR_MASKEDLOAD, "load-masked-from-source", access_source},
    {VECTOR_MASKEDSTORE, "store-masked-to-source", access_source},
    {VECTOR_TRANSFER_READ, "read-from-source", transfer_on_source},
    {VECTOR_TRANSFER_WRITE, "write-to-source", transfer_on_source},
    {MEMREF_SUBVIEW, "merge-subviews", merge_subviews},
    {0},
};

const Pattern affine_alias_patterns[] = {
    {AFFINE_LOAD, "load-affine-from-source", affine_access_source},
    {AFFINE_STORE, "store-affine-to-source", affine_access_source},
    {0},
};
