#include "passes/memref_patterns.h"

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

static const Type *base_type(const Type *type)
{
    return type_memref((IntList){0}, type->element, NULL, type->memory_space);
}

static Metadata extract(Rewriter *rw, Value *memref)
{
    size_t rank = memref->type->shape.count;
    TypeVec types = {0};
    vec_push(&types, base_type(memref->type));
    while (types.count < 2 + (2 * rank))
        vec_push(&types, type_index(rw->context));
    const Op *op = build_op(rw, MEMREF_EXTRACT_METADATA, .operands = VALUES(memref),
                            .results = LIST_OF(TypeList, types));
    vec_free(&types);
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
    for (size_t i = 0; i < source.rank; i++)
        result->offset =
            combine(rw, AFFINE_ADD, result->offset,
                    combine(rw, AFFINE_MUL, slice.offsets.items[i], source.strides[i]));
    free(dropped);
}

/* Of a group's sizes, a single unknown one follows from the others. */
static void size_group(Rewriter *rw, const Op *view, Span group, Mixed whole, Mixed *sizes)
{
    MixedList stated = op_mixed_list(view, "static_output_shape", "output_shape");
    IntList shape = {op_result(view, 0)->type->shape.items + group.start, group.count};
    Mixed known = mixed_int(1);
    for (size_t k = 0; k < group.count; k++)
        if (shape.items[k] != DYNAMIC)
            known = combine(rw, AFFINE_MUL, known, mixed_int(shape.items[k]));
    bool follows = count_dynamic(shape) == 1 && !mixed_is(known, 0);
    for (size_t k = 0; k < group.count; k++)
        sizes[group.start + k] = shape.items[k] == DYNAMIC && follows
                                     ? combine(rw, AFFINE_FLOOR_DIV, whole, known)
                                     : stated.items[group.start + k];
}

static void describe_expansion(Rewriter *rw, const Op *view, Metadata source, Metadata *result)
{
    for (size_t i = 0; i < result->rank; i++)
        result->sizes[i] = result->strides[i] = mixed_int(1);
    for (size_t i = 0; i < source.rank; i++) {
        Span group = reshape_group(view, i);
        size_group(rw, view, group, source.sizes[i], result->sizes);
        size_t k = group.start + group.count - 1;
        for (result->strides[k] = source.strides[i]; k > group.start; k--)
            result->strides[k - 1] = combine(rw, AFFINE_MUL, result->strides[k], result->sizes[k]);
    }
}

static void describe_collapse(Rewriter *rw, const Op *view, Metadata source, Metadata *result)
{
    for (size_t i = 0; i < result->rank; i++) {
        Span group = reshape_group(view, i);
        result->sizes[i] = mixed_int(1);
        result->strides[i] = source.strides[group.start];
        for (size_t k = group.start; k < group.start + group.count; k++) {
            result->sizes[i] = combine(rw, AFFINE_MUL, result->sizes[i], source.sizes[k]);
            /* The stride of a unit dimension means nothing. */
            if (!mixed_is(source.sizes[k], 1))
                result->strides[i] = source.strides[k];
        }
    }
}

static bool expand_view(Rewriter *rw, Op *view)
{
    const Type *type = op_result(view, 0)->type;
    if (!memref_is_strided(op_operand(view, 0)->type) || !memref_is_strided(type))
        return false;
    Metadata source = extract(rw, op_operand(view, 0));
    Metadata result = blank_metadata(type, source.base);
    result.offset = source.offset;
    if (op_is(view, MEMREF_SUBVIEW))
        describe_subview(rw, view, source, &result);
    else if (op_is(view, MEMREF_EXPAND_SHAPE))
        describe_expansion(rw, view, source, &result);
    else
        describe_collapse(rw, view, source, &result);
    result = refine(result, type);
    Slice slice = {
        MIXED(result.offset), {result.sizes, result.rank}, {result.strides, result.rank}};
    Value *cast = build_slice(rw, MEMREF_REINTERPRET_CAST, type, result.base, slice);
    rewriter_replace_op(rw, view, VALUES(cast));
    return true;
}

/* ---- Metadata that is known ---- */

static Metadata describe_dense(Rewriter *rw, Value *memref)
{
    const Type *type = memref->type;
    Value *base = memref;
    if (type != base_type(type))
        base = build_slice(rw, MEMREF_REINTERPRET_CAST, base_type(type), memref,
                           (Slice){.offsets = MIXED(mixed_int(0))});
    Metadata metadata = blank_metadata(type, base);
    for (size_t i = 0, dynamic = 0; i < metadata.rank; i++)
        metadata.sizes[i] = type->shape.items[i] == DYNAMIC
                                ? mixed_value(op_operand(value_op(memref), dynamic++))
                                : mixed_int(type->shape.items[i]);
    for (size_t i = metadata.rank; i-- > 0;)
        metadata.strides[i] =
            i + 1 == metadata.rank
                ? mixed_int(1)
                : combine(rw, AFFINE_MUL, metadata.strides[i + 1], metadata.sizes[i + 1]);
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

static bool describe(Rewriter *rw, Value *memref, Metadata *metadata)
{
    const Op *op = value_op(memref);
    bool is_allocated =
        op_is(op, MEMREF_ALLOC) || op_is(op, MEMREF_ALLOCA) || op_is(op, MEMREF_GET_GLOBAL);
    if (is_allocated && !memref->type->layout)
        *metadata = describe_dense(rw, memref);
    else if (op_is(op, MEMREF_EXTRACT_METADATA))
        *metadata = blank_metadata(memref->type, memref);
    else if (op_is(op, MEMREF_REINTERPRET_CAST) && memref_is_strided(op_operand(op, 0)->type))
        *metadata = describe_reinterpreted(rw, op);
    else if ((op_is(op, MEMREF_CAST) || op_is(op, MEMREF_ASSUME_ALIGNMENT)) &&
             memref_is_strided(op_operand(op, 0)->type))
        *metadata = refine(extract(rw, op_operand(op, 0)), memref->type);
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
