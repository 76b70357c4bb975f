#include "rewrites/memref/memref_patterns.h"

#include "dialect/affine/affine.h"
#include "dialect/arith/arith.h"
#include "dialect/memref/memref.h"

/* A memref taken apart. The context owns the lists. */
typedef struct Metadata {
    Value *base;
    Mixed offset;
    Mixed *sizes, *strides;
    size_t rank;
} Metadata;

static Metadata blank_metadata(const Type *type, Value *base)
{
    size_t rank = type->shape.count;
    Mixed *lists = ARENA_ARRAY(context_arena(type->context), Mixed, 2 * rank);
    return (Metadata){base, mixed_int(0), lists, lists + rank, rank};
}

static void prefer_static(Mixed *mixed, int64_t stated)
{
    if (stated != DYNAMIC)
        *mixed = mixed_int(stated);
}

/* Takes from the type whatever it states. */
static Metadata refine(Metadata metadata, const Type *type)
{
    Layout layout;
    if (!layout_of(type, &layout))
        return metadata;
    prefer_static(&metadata.offset, layout.offset);
    for (size_t i = 0; i < metadata.rank; i++) {
        prefer_static(&metadata.sizes[i], type->shape.items[i]);
        prefer_static(&metadata.strides[i], layout.strides.items[i]);
    }
    return metadata;
}

static Metadata extract(Rewriter *rw, Value *memref)
{
    size_t rank = memref->type->shape.count;
    const Op *op = build_extract_metadata(rw, memref);
    Metadata metadata = blank_metadata(memref->type, op_result(op, 0));
    metadata.offset = mixed_value(op_result(op, 1));
    for (size_t i = 0; i < rank; i++) {
        metadata.sizes[i] = mixed_value(op_result(op, 2 + i));
        metadata.strides[i] = mixed_value(op_result(op, 2 + rank + i));
    }
    return refine(metadata, memref->type);
}

static Mixed combine(Rewriter *rw, AffineKind kind, Mixed a, Mixed b)
{
    const AffineExpr *expr =
        affine_binary(kind, affine_symbol(rw->context, 0), affine_symbol(rw->context, 1));
    return build_folded_affine(rw, AFFINE_APPLY, (AffineMap){0, 2, AFFINE_EXPRS(expr)},
                               MIXED(a, b));
}

/* ---- Views ---- */

static Mixed build_offset(Rewriter *rw, Metadata source, MixedList subscripts)
{
    const AffineExpr *sum = affine_symbol(rw->context, 0);
    MixedVec operands = {0};
    vec_push(&operands, source.offset);
    for (size_t i = 0; i < source.rank; i++) {
        sum = affine_binary(AFFINE_ADD, sum,
                            affine_binary(AFFINE_MUL, affine_symbol(rw->context, operands.count),
                                          affine_symbol(rw->context, operands.count + 1)));
        vec_push(&operands, subscripts.items[i]);
        vec_push(&operands, source.strides[i]);
    }
    AffineMap map = {0, (uint32_t)operands.count, AFFINE_EXPRS(sum)};
    Mixed offset = build_folded_affine(rw, AFFINE_APPLY, map, LIST_OF(MixedList, operands));
    vec_free(&operands);
    return offset;
}

static void describe_subview(Rewriter *rw, const Op *view, Metadata source, Metadata *result)
{
    Slice slice = op_slice(view);
    bool *dropped = xcalloc(source.rank + 1, sizeof(bool));
    subview_dropped_dimensions(view, dropped);
    for (size_t i = 0, kept = 0; i < source.rank; i++) {
        if (dropped[i])
            continue;
        result->sizes[kept] = slice.sizes.items[i];
        result->strides[kept++] =
            combine(rw, AFFINE_MUL, slice.strides.items[i], source.strides[i]);
    }
    result->offset = build_offset(rw, source, slice.offsets);
    free(dropped);
}

/* The product of the sizes that are known, or DYNAMIC if it overflows. */
static int64_t static_product(IntList shape, size_t start)
{
    int64_t product = 1;
    for (size_t i = start; i < shape.count; i++)
        product = dynamic_product(product, shape.items[i] == DYNAMIC ? 1 : shape.items[i]);
    return product;
}

/* For a group with at most one unknown size, which follows from the `whole`. */
static void split_by_type(Rewriter *rw, IntList shape, Mixed whole, Mixed stride, Mixed *sizes,
                          Mixed *strides)
{
    Context *context = rw->context;
    int64_t known = static_product(shape, 0);
    for (size_t k = 0; k < shape.count; k++)
        sizes[k] = shape.items[k] == DYNAMIC
                       ? combine(rw, AFFINE_FLOOR_DIV, whole, mixed_int(known))
                       : mixed_int(shape.items[k]);
    for (size_t k = 0; k < shape.count; k++) {
        const AffineExpr *inner = affine_constant(context, static_product(shape, k + 1));
        if (int_list_holds((IntList){shape.items + k + 1, shape.count - k - 1}, DYNAMIC))
            inner = affine_binary(AFFINE_FLOOR_DIV,
                                  affine_binary(AFFINE_MUL, affine_symbol(context, 0), inner),
                                  affine_constant(context, known));
        AffineMap map = {0, 2,
                         AFFINE_EXPRS(affine_binary(AFFINE_MUL, inner, affine_symbol(context, 1)))};
        strides[k] = build_folded_affine(rw, AFFINE_APPLY, map, MIXED(whole, stride));
    }
}

static void split_by_operands(Rewriter *rw, MixedList stated, Mixed stride, Mixed *sizes,
                              Mixed *strides)
{
    for (size_t k = stated.count; k-- > 0;) {
        sizes[k] = stated.items[k];
        strides[k] =
            k + 1 == stated.count ? stride : combine(rw, AFFINE_MUL, strides[k + 1], sizes[k + 1]);
    }
}

static void describe_expansion(Rewriter *rw, const Op *view, Metadata source, Metadata *result)
{
    MixedList stated = expand_output_shape(view);
    for (size_t i = 0; i < result->rank; i++)
        result->sizes[i] = result->strides[i] = mixed_int(1);
    for (size_t i = 0; i < source.rank; i++) {
        Span group = reshape_group(view, i);
        IntList shape = {op_result_type(view)->shape.items + group.start, group.count};
        Mixed *sizes = result->sizes + group.start, *strides = result->strides + group.start;
        if (count_dynamic(shape) <= 1 && static_product(shape, 0) > 0)
            split_by_type(rw, shape, source.sizes[i], source.strides[i], sizes, strides);
        else
            split_by_operands(rw, (MixedList){stated.items + group.start, group.count},
                              source.strides[i], sizes, strides);
    }
}

/* The stride of the last dimension in the group that is no unit, since a unit's means nothing. */
static Mixed collapsed_stride(Rewriter *rw, Metadata source, Span group, bool tests_sizes)
{
    Mixed stride = source.strides[group.start];
    bool has_stride = false;
    for (size_t k = group.start; k < group.start + group.count; k++) {
        if (mixed_is(source.sizes[k], 1))
            continue;
        Mixed inner = source.strides[k];
        if (tests_sizes && has_stride && source.sizes[k].value) {
            Value *is_unit = build_cmpi(rw, CMPI_EQ, source.sizes[k].value, build_index(rw, 1));
            Value *outer = build_mixed(rw, stride);
            inner = mixed_value(build_select(rw, is_unit, outer, build_mixed(rw, inner)));
        }
        stride = inner;
        has_stride = true;
    }
    return stride;
}

static void describe_collapse(Rewriter *rw, const Op *view, Metadata source, Metadata *result)
{
    /* In a dense buffer, a unit has the stride of the dimension before it. */
    bool is_dense = has_identity_layout(op_operand(view, 0)->type);
    for (size_t i = 0; i < result->rank; i++) {
        Span group = reshape_group(view, i);
        result->sizes[i] =
            build_affine_product(rw, (MixedList){source.sizes + group.start, group.count});
        result->strides[i] = collapsed_stride(rw, source, group, !is_dense);
    }
}

static bool is_strided_view(const Op *op)
{
    return (op_is(op, MEMREF_SUBVIEW) || op_is(op, MEMREF_EXPAND_SHAPE) ||
            op_is(op, MEMREF_COLLAPSE_SHAPE)) &&
           memref_is_strided(op_operand(op, 0)->type) && memref_is_strided(op_result_type(op));
}

static Metadata describe_view(Rewriter *rw, const Op *view)
{
    const Type *type = op_result_type(view);
    Metadata source = extract(rw, op_operand(view, 0));
    Metadata result = blank_metadata(type, source.base);
    result.offset = source.offset;
    if (op_is(view, MEMREF_SUBVIEW))
        describe_subview(rw, view, source, &result);
    else if (op_is(view, MEMREF_EXPAND_SHAPE))
        describe_expansion(rw, view, source, &result);
    else
        describe_collapse(rw, view, source, &result);
    return refine(result, type);
}

static bool expand_view(Rewriter *rw, Op *view)
{
    if (!is_strided_view(view))
        return false;
    Metadata result = describe_view(rw, view);
    Slice slice = {
        MIXED(result.offset), {result.sizes, result.rank}, {result.strides, result.rank}};
    Value *cast =
        build_slice(rw, MEMREF_REINTERPRET_CAST, op_result_type(view), result.base, slice);
    rewriter_replace_op(rw, view, VALUES(cast));
    return true;
}

/* ---- Metadata that is known ---- */

static Metadata describe_dense(Rewriter *rw, Value *memref)
{
    const Type *type = memref->type;
    Metadata metadata = blank_metadata(type, memref);
    for (size_t i = 0, dynamic = 0; i < metadata.rank; i++)
        metadata.sizes[i] = type->shape.items[i] == DYNAMIC
                                ? mixed_value(op_operand(value_op(memref), dynamic++))
                                : mixed_int(type->shape.items[i]);
    for (size_t i = metadata.rank; i-- > 0;)
        metadata.strides[i] =
            build_affine_product(rw, (MixedList){metadata.sizes + i + 1, metadata.rank - i - 1});
    if (type != base_buffer_type(type))
        metadata.base = build_slice(rw, MEMREF_REINTERPRET_CAST, base_buffer_type(type), memref,
                                    (Slice){.offsets = MIXED(mixed_int(0))});
    return metadata;
}

static Metadata describe_reinterpreted(Rewriter *rw, const Op *cast)
{
    Slice slice = op_slice(cast);
    Metadata metadata =
        blank_metadata(op_result(cast, 0)->type, extract(rw, op_operand(cast, 0)).base);
    metadata.offset = slice.offsets.items[0];
    for (size_t i = 0; i < metadata.rank; i++) {
        metadata.sizes[i] = slice.sizes.items[i];
        metadata.strides[i] = slice.strides.items[i];
    }
    return metadata;
}

static Metadata describe_in_other_space(Rewriter *rw, const Op *cast)
{
    Metadata metadata = extract(rw, op_operand(cast, 0));
    metadata.base = build_cast(rw, MEMREF_MEMORY_SPACE_CAST, metadata.base,
                               base_buffer_type(op_result_type(cast)));
    return metadata;
}

static bool describe(Rewriter *rw, Value *memref, Metadata *metadata)
{
    const Op *op = value_op(memref);
    bool is_allocated =
        op_is(op, MEMREF_ALLOC) || op_is(op, MEMREF_ALLOCA) || op_is(op, MEMREF_GET_GLOBAL);
    if (is_allocated && !memref->type->layout)
        *metadata = describe_dense(rw, memref);
    else if (is_strided_view(op))
        *metadata = describe_view(rw, op);
    else if (op_is(op, MEMREF_EXTRACT_METADATA))
        *metadata = blank_metadata(memref->type, memref);
    else if (op_is(op, MEMREF_REINTERPRET_CAST) && memref_is_strided(op_operand(op, 0)->type))
        *metadata = describe_reinterpreted(rw, op);
    else if ((op_is(op, MEMREF_CAST) || op_is(op, MEMREF_ASSUME_ALIGNMENT)) &&
             memref_is_strided(op_operand(op, 0)->type))
        *metadata = refine(extract(rw, op_operand(op, 0)), memref->type);
    else if (op_is(op, MEMREF_MEMORY_SPACE_CAST) && memref_is_strided(op_operand(op, 0)->type))
        *metadata = describe_in_other_space(rw, op);
    else
        return false;
    return true;
}

static bool resolve_metadata(Rewriter *rw, Op *op)
{
    Metadata metadata;
    if (!describe(rw, op_operand(op, 0), &metadata))
        return false;
    ValueVec results = {0};
    vec_push(&results, metadata.base);
    vec_push(&results, build_mixed(rw, metadata.offset));
    for (size_t i = 0; i < metadata.rank; i++)
        vec_push(&results, build_mixed(rw, metadata.sizes[i]));
    for (size_t i = 0; i < metadata.rank; i++)
        vec_push(&results, build_mixed(rw, metadata.strides[i]));
    rewriter_replace_op(rw, op, VALUES_IN(results));
    vec_free(&results);
    return true;
}

/* Every view but memref.view keeps its source's pointer. */
static bool take_pointer_of_source(Rewriter *rw, Op *op)
{
    const Op *view = value_op(op_operand(op, 0));
    Value *source = view_source(op_operand(op, 0));
    if (!view_guarantees(view, VIEW_KEEPS_POINTER) || op_is(view, MEMREF_DISTINCT_OBJECTS) ||
        op_is(view, MEMREF_MEMORY_SPACE_CAST) || !type_is_shaped(source->type))
        return false;
    rewriter_set_operand(rw, op, 0, source);
    return true;
}

const Pattern strided_metadata_patterns[] = {
    {MEMREF_SUBVIEW, "expand-subview", expand_view},
    {MEMREF_EXPAND_SHAPE, "expand-expand-shape", expand_view},
    {MEMREF_COLLAPSE_SHAPE, "expand-collapse-shape", expand_view},
    {MEMREF_EXTRACT_METADATA, "resolve-metadata", resolve_metadata},
    {MEMREF_EXTRACT_POINTER, "take-pointer-of-source", take_pointer_of_source},
    {0},
};
