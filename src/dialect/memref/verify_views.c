/* The verifiers of the memref ops that address a buffer in another way. */
#include "dialect/memref/hooks.h"
#include "ir/verifier.h"

static const Type *source_type(const Op *op)
{
    return op_operand(op, 0)->type;
}

/* ---- Casts ---- */

bool memref_verify_cast(const Op *op)
{
    return memref_cast_is_valid(source_type(op), op_result_type(op)) || fail_cast(op);
}

bool memref_verify_memory_space_cast(const Op *op)
{
    Type moved = *source_type(op);
    moved.memory_space = op_result_type(op)->memory_space;
    return type_intern(op_context(op), moved) == op_result_type(op) || fail_cast(op);
}

bool memref_verify_extract_metadata(const Op *op)
{
    const Type *source = source_type(op);
    TypeVec inferred = {0};
    vec_push(&inferred, type_memref((IntList){0}, source->element, NULL, source->memory_space));
    while (inferred.count < 2 + (2 * source->shape.count))
        vec_push(&inferred, type_index(op_context(op)));
    bool holds = verify_inferred_types(op, LIST_OF(TypeList, inferred));
    vec_free(&inferred);
    return holds;
}

/* ---- Slices ---- */

/* What is wrong with the result's type, given the `full` one that keeps every
 * dimension; or NULL. */
static const char *subview_mismatch(const Op *op, const Type *full)
{
    const Type *result = op_result_type(op);
    bool *dropped = ARENA_ARRAY(context_arena(op_context(op)), bool, full->shape.count);
    Layout expected;
    Layout actual;
    if (!find_dropped_dimensions(full, result, false, dropped))
        return "sizes";
    if (!layout_of(full, &expected) || !layout_of(result, &actual) ||
        expected.offset != actual.offset || !find_dropped_dimensions(full, result, true, dropped))
        return "layout";
    return NULL;
}

bool memref_verify_subview(const Op *op)
{
    const Type *source = source_type(op);
    const Type *result = op_result_type(op);
    if (!verify_slice_lists(op, source->shape.count, source->shape.count))
        return false;
    if (source->memory_space != result->memory_space)
        return op_fail_plain(op,
                             "different memory spaces specified for base memref type '%s' and "
                             "subview memref type '%s'",
                             type_text(source), type_text(result));

    Slice slice = op_slice(op);
    const Type *full = subview_type(source, slice);
    if (!full)
        return op_fail_plain(op, "base type '%s' is not strided", type_text(source));
    if (result->shape.count > full->shape.count)
        return op_fail_plain(
            op, "expected result rank to be smaller or equal to the source rank, but got '%s'",
            type_text(result));
    const char *mismatch = subview_mismatch(op, full);
    if (result->element != full->element && (!mismatch || mismatch[0] == 'l'))
        return op_fail_plain(op, "expected result element type to be '%s', but got '%s'",
                             type_text(full->element), type_text(result));
    if (mismatch)
        return op_fail_plain(op,
                             "expected result type to be '%s' or a rank-reduced version. (mismatch "
                             "of result %s), but got '%s'",
                             type_text(full), mismatch, type_text(result));
    return verify_slice_fits(op, source->shape);
}

static const char *number_text(const Op *op, int64_t number)
{
    return number == DYNAMIC
               ? "dynamic"
               : arena_format(context_arena(op_context(op)), "%lld", (long long)number);
}

/* Where the result's type has a number, the op must have the same one. */
static bool verify_agreement(const Op *op, const char *what, IntList in_type, const char *attr)
{
    IntList in_op = op_ints_attr(op, attr);
    for (size_t i = 0; i < in_type.count; i++) {
        if (in_type.items[i] == DYNAMIC || in_type.items[i] == in_op.items[i])
            continue;
        Diag *error = error_at(op_context(op), op->location,
                               "expected result type with %s = %s instead of %lld", what,
                               number_text(op, in_op.items[i]), (long long)in_type.items[i]);
        if (strcmp(what, "offset") != 0)
            text_format(&error->message, " in dim = %zu", i);
        return false;
    }
    return true;
}

bool memref_verify_reinterpret_cast(const Op *op)
{
    const Type *source = source_type(op);
    const Type *result = op_result_type(op);
    Layout layout;
    if (!verify_slice_lists(op, 1, result->shape.count) || !layout_of(result, &layout))
        return false;
    if (source->memory_space != result->memory_space || source->element != result->element)
        return op_fail_plain(
            op, "different %s specified for source type '%s' and result memref type '%s'",
            source->memory_space != result->memory_space ? "memory spaces" : "element types",
            type_text(source), type_text(result));
    return verify_agreement(op, "size", result->shape, "static_sizes") &&
           verify_agreement(op, "offset", INTS(layout.offset), "static_offsets") &&
           verify_agreement(op, "stride", layout.strides, "static_strides");
}

/* ---- Reshapes ---- */

static bool verify_group(const Op *op, size_t index, IntList collapsed, IntList expanded,
                         size_t *next)
{
    AttrList group = op_attr(op, "reassociation")->elements.items[index]->elements;
    bool is_dynamic = false;
    uint64_t size = 1;
    for (size_t i = 0; i < group.count; i++, ++*next) {
        if (attr_int(group.items[i]) != (int64_t)*next)
            return op_fail(op, "reassociation indices must be contiguous");
        if (*next >= expanded.count)
            return op_fail(op, "reassociation index %zu is out of bounds", *next);
        is_dynamic |= expanded.items[*next] == DYNAMIC;
        size *= (uint64_t)expanded.items[*next];
    }
    if (is_dynamic != (collapsed.items[index] == DYNAMIC))
        return op_fail(
            op, "collapsed dim (%zu) must be dynamic if and only if reassociation group is dynamic",
            index);
    if (!is_dynamic && (int64_t)size != collapsed.items[index])
        return op_fail(op, "collapsed dim size (%lld) must equal reassociation group size (%lld)",
                       (long long)collapsed.items[index], (long long)size);
    return group.count != 0 || op_fail(op, "reassociation groups must not be empty");
}

static bool verify_groups(const Op *op, IntList collapsed, IntList expanded)
{
    size_t count = op_attr(op, "reassociation")->elements.count;
    if (collapsed.count != count)
        return op_fail(op, "invalid number of reassociation groups: found %zu, expected %zu", count,
                       collapsed.count);
    size_t next = 0;
    for (size_t i = 0; i < count; i++)
        if (!verify_group(op, i, collapsed, expanded, &next))
            return false;
    for (size_t i = 0; count == 0 && i < expanded.count; i++)
        if (expanded.items[i] != 1)
            return op_fail(op, "rank 0 memrefs can only be extended/collapsed with/from ones");
    return count == 0 || next == expanded.count ||
           op_fail(op,
                   "expanded rank (%zu) inconsistent with number of reassociation indices (%zu)",
                   expanded.count, next);
}

static bool spells_dense_strides(const Type *type)
{
    const Type *plain = type_memref(type->shape, type->element, NULL, type->memory_space);
    Layout dense;
    return layout_of(plain, &dense) && type == strided_type(type, type->shape, dense);
}

/* `strided<[1]>` counts as no layout, but a result that spells out its strides is right too. */
static bool is_reshaped_as(const Type *source, const Type *expected, const Type *result)
{
    return expected == result ||
           (source->layout && has_identity_layout(source) && spells_dense_strides(result) &&
            expected == type_memref(result->shape, result->element, NULL, result->memory_space));
}

bool memref_verify_collapse_shape(const Op *op)
{
    const Type *source = source_type(op);
    const Type *result = op_result_type(op);
    if (source->shape.count < result->shape.count)
        return op_fail(
            op, "has source rank %zu and result rank %zu. This is not a collapse (%zu < %zu).",
            source->shape.count, result->shape.count, source->shape.count, result->shape.count);
    if (!verify_groups(op, result->shape, source->shape))
        return false;
    const Type *expected = collapsed_type(source, op_attr(op, "reassociation"));
    if (!expected)
        return op_fail(op, "invalid source layout map or collapsing non-contiguous dims");
    return is_reshaped_as(source, expected, result) ||
           op_fail(op, "expected collapsed type to be '%s' but found '%s'", type_text(expected),
                   type_text(result));
}

bool memref_verify_expand_shape(const Op *op)
{
    const Type *source = source_type(op);
    const Type *result = op_result_type(op);
    if (source->shape.count > result->shape.count)
        return op_fail(
            op, "has source rank %zu and result rank %zu. This is not an expansion (%zu > %zu).",
            source->shape.count, result->shape.count, source->shape.count, result->shape.count);
    if (!verify_groups(op, source->shape, result->shape))
        return false;
    const Type *expected = expanded_type(source, result->shape, op_attr(op, "reassociation"));
    if (!is_reshaped_as(source, expected, result))
        return op_fail(op, "expected expanded type to be '%s' but found '%s'", type_text(expected),
                       type_text(result));

    if (!verify_output_shape(op, "bounds"))
        return false;
    IntList shape = op_ints_attr(op, "static_output_shape");
    for (size_t i = 0; i < shape.count; i++)
        if (result->shape.items[i] != DYNAMIC && result->shape.items[i] != shape.items[i])
            return op_fail(op, "invalid output shape provided at pos %zu", i);
    return true;
}

bool memref_verify_reshape(const Op *op)
{
    const Type *result = op_result_type(op);
    int64_t rank = op_operand(op, 1)->type->shape.items[0];
    if (source_type(op)->element != result->element)
        return op_fail(op,
                       "element types of source and destination memref types should be the same");
    if (!has_identity_layout(source_type(op)) || !has_identity_layout(result))
        return op_fail(op, "%s memref type should have identity affine map",
                       has_identity_layout(source_type(op)) ? "result" : "source");
    if (result->kind == TYPE_UNRANKED_MEMREF)
        return true;
    if (rank == DYNAMIC)
        return op_fail(op, "cannot use shape operand with dynamic length to reshape to "
                           "statically-ranked memref type");
    return (size_t)rank == result->shape.count ||
           op_fail(op, "length of shape operand differs from the result's memref rank");
}

static bool is_permutation(AffineMap map)
{
    for (size_t i = 0; i < map.results.count; i++) {
        if (map.results.items[i]->kind != AFFINE_DIM)
            return false;
        for (size_t j = 0; j < i; j++)
            if (map.results.items[j] == map.results.items[i])
                return false;
    }
    return map.results.count == map.dim_count;
}

bool memref_verify_transpose(const Op *op)
{
    AffineMap permutation = attr_map(op_attr(op, "permutation"));
    if (!is_permutation(permutation))
        return op_fail(op, "expected a permutation map");
    if (permutation.dim_count != source_type(op)->shape.count)
        return op_fail(op, "expected a permutation map of same rank as the input");
    const Type *expected = canonical_layout_type(transposed_type(source_type(op), permutation));
    return canonical_layout_type(op_result_type(op)) == expected ||
           op_fail(op,
                   "result type '%s' is not equivalent to the canonical transposed input type '%s'",
                   type_text(op_result_type(op)), type_text(expected));
}

bool memref_verify_view(const Op *op)
{
    const Type *source = source_type(op);
    const Type *result = op_result_type(op);
    if (!has_identity_layout(source) || !has_identity_layout(result))
        return op_fail_plain(op, "unsupported map for %s memref type '%s'",
                             !has_identity_layout(source) ? "base" : "result",
                             type_text(!has_identity_layout(source) ? source : result));
    if (source->memory_space != result->memory_space)
        return op_fail_plain(
            op,
            "different memory spaces specified for base memref type '%s' and view memref type '%s'",
            type_text(source), type_text(result));
    return verify_dynamic_sizes(op, op->operand_count - 2);
}
