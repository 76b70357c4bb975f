/* The types of views: what becomes of a shape and its strides. */
#include "dialect/memref/hooks.h"

static int64_t *new_ints(const Type *type, size_t count)
{
    return ARENA_ARRAY(context_arena(type->context), int64_t, count);
}

/* 0 times anything is 0, even times an unknown number. */
static int64_t times(int64_t a, int64_t b)
{
    return a == 0 || b == 0 ? 0 : dynamic_product(a, b);
}

static int64_t static_part(Mixed mixed)
{
    return mixed.value ? DYNAMIC : mixed.constant;
}

/* The strides are those of an interned attribute, so asking twice costs no memory. */
bool layout_of(const Type *memref, Layout *layout)
{
    size_t rank = memref->shape.count;
    int64_t offset = 0, *strides = xcalloc(rank, sizeof *strides);
    bool is_strided = memref->kind == TYPE_MEMREF && memref_strides(memref, strides, &offset);
    *layout =
        (Layout){attr_strided(memref->context, (IntList){strides, rank}, offset)->ints, offset};
    free(strides);
    return is_strided;
}

bool memref_is_strided(const Type *type)
{
    Layout layout;
    return (type->kind == TYPE_MEMREF && !type->layout) || layout_of(type, &layout);
}

bool memref_has_unit_stride(const Type *memref)
{
    Layout layout;
    size_t rank = memref->shape.count;
    return !memref->layout ||
           (layout_of(memref, &layout) && (rank == 0 || layout.strides.items[rank - 1] == 1));
}

const Type *strided_type(const Type *like, IntList shape, Layout layout)
{
    return type_memref(shape, like->element,
                       attr_strided(like->context, layout.strides, layout.offset),
                       like->memory_space);
}

const Type *canonical_layout_type(const Type *memref)
{
    const Type *plain = type_memref(memref->shape, memref->element, NULL, memref->memory_space);
    Layout layout;
    Layout usual;
    if (!layout_of(memref, &layout) || !layout_of(plain, &usual))
        return memref;
    bool is_usual = layout.offset == 0 && int_lists_equal(layout.strides, usual.strides);
    return is_usual && (!memref->layout || count_dynamic(usual.strides) == 0)
               ? plain
               : strided_type(memref, memref->shape, layout);
}

/* ---- Casts ---- */

typedef bool Fits(int64_t from, int64_t to);

static bool may_be_equal(int64_t from, int64_t to)
{
    return from == to || from == DYNAMIC || to == DYNAMIC;
}

static bool is_no_more_precise(int64_t from, int64_t to)
{
    return from == to || to == DYNAMIC;
}

static bool ranked_cast_fits(const Type *from, const Type *to, Fits *fits, bool check_same_layout)
{
    if (from->shape.count != to->shape.count)
        return false;
    for (size_t i = 0; i < from->shape.count; i++)
        if (!fits(from->shape.items[i], to->shape.items[i]))
            return false;
    if (from->layout == to->layout && !check_same_layout)
        return true;

    Layout a;
    Layout b;
    if (!layout_of(from, &a) || !layout_of(to, &b) || !fits(a.offset, b.offset))
        return false;
    /* The stride of a dimension of size 1 is never used. */
    for (size_t i = 0; i < from->shape.count; i++)
        if (!fits(a.strides.items[i], b.strides.items[i]) && from->shape.items[i] != 1 &&
            to->shape.items[i] != 1)
            return false;
    return true;
}

bool memref_cast_is_valid(const Type *from, const Type *to)
{
    if (from->element != to->element || from->memory_space != to->memory_space)
        return false;
    if (from->kind == TYPE_UNRANKED_MEMREF || to->kind == TYPE_UNRANKED_MEMREF)
        return from->kind != to->kind;
    return ranked_cast_fits(from, to, may_be_equal, false);
}

bool memref_cast_only_forgets(const Type *from, const Type *to)
{
    return from->kind == TYPE_MEMREF && to->kind == TYPE_MEMREF &&
           ranked_cast_fits(from, to, is_no_more_precise, true);
}

/* ---- Subviews ---- */

const Type *subview_type(const Type *source, Slice slice)
{
    size_t rank = source->shape.count;
    int64_t *shape = new_ints(source, rank);
    int64_t *strides = new_ints(source, rank);
    Layout layout;
    if (!layout_of(source, &layout))
        return NULL;
    for (size_t i = 0; i < rank; i++) {
        layout.offset = dynamic_sum(
            layout.offset, times(static_part(slice.offsets.items[i]), layout.strides.items[i]));
        shape[i] = static_part(slice.sizes.items[i]);
        strides[i] = times(static_part(slice.strides.items[i]), layout.strides.items[i]);
    }
    return strided_type(source, (IntList){shape, rank}, (Layout){{strides, rank}, layout.offset});
}

bool find_dropped_dimensions(const Type *full, const Type *reduced, bool match_strides,
                             bool *dropped)
{
    Layout a = {0};
    Layout b = {0};
    if (match_strides && (!layout_of(full, &a) || !layout_of(reduced, &b)))
        return false;
    /* Where there is a choice, MLIR keeps the inner dimension if it goes by strides, and the outer
     * one if it does not. */
    size_t rank = full->shape.count, wanted = reduced->shape.count, kept = 0;
    for (size_t turn = 0; turn < rank; turn++) {
        size_t i = match_strides ? rank - 1 - turn : turn;
        size_t next = match_strides ? wanted - 1 - kept : kept;
        dropped[i] = kept == wanted || full->shape.items[i] != reduced->shape.items[next] ||
                     (match_strides && a.strides.items[i] != b.strides.items[next]);
        if (!dropped[i])
            kept++;
        else if (full->shape.items[i] != 1)
            return false;
    }
    return kept == wanted;
}

const Type *without_dimensions(const Type *memref, const bool *dropped)
{
    int64_t *shape = new_ints(memref, memref->shape.count);
    int64_t *strides = new_ints(memref, memref->shape.count);
    Layout layout;
    if (!layout_of(memref, &layout))
        return NULL;
    size_t rank = 0;
    for (size_t i = 0; i < memref->shape.count; i++) {
        shape[rank] = memref->shape.items[i];
        strides[rank] = layout.strides.items[i];
        rank += !dropped[i];
    }
    return strided_type(memref, (IntList){shape, rank}, (Layout){{strides, rank}, layout.offset});
}

const Type *subview_type_with_shape(const Type *source, Slice slice, IntList shape)
{
    const Type *full = subview_type(source, slice);
    bool *dropped = ARENA_ARRAY(context_arena(source->context), bool, source->shape.count);
    if (!full || !find_dropped_dimensions(full, type_memref(shape, source->element, NULL, NULL),
                                          false, dropped))
        return NULL;
    return without_dimensions(full, dropped);
}

void subview_dropped_dimensions(const Op *subview, bool *dropped)
{
    const Type *full = subview_type(op_operand(subview, 0)->type, op_slice(subview));
    const Type *reduced = op_result(subview, 0)->type;
    /* Among dimensions that look alike, MLIR chooses by the strides of the source. */
    const Type *source = op_operand(subview, 0)->type;
    Layout layout;
    if (reduced->shape.count < full->shape.count && layout_of(source, &layout) &&
        find_dropped_dimensions(strided_type(source, full->shape, layout), reduced, true,
                                dropped) &&
        memref_cast_is_valid(without_dimensions(full, dropped), reduced))
        return;
    bool found = find_dropped_dimensions(full, reduced, true, dropped) ||
                 find_dropped_dimensions(full, reduced, false, dropped);
    assert(found);
    (void)found;
}

/* ---- Reshapes ---- */

/* The stride of a group's innermost dimension that matters. Fails if the group is
 * known to have gaps. */
static bool group_stride(const Type *source, Layout layout, Span group, int64_t *stride)
{
    size_t last = group.start + group.count - 1;
    while (last > group.start && source->shape.items[last] == 1)
        last--;
    /* A dynamic size may turn out to be 1, and then its stride says nothing. */
    bool is_known = source->shape.items[last] != DYNAMIC || last == group.start;
    *stride = is_known ? layout.strides.items[last] : DYNAMIC;

    int64_t expected = *stride;
    for (size_t i = group.start + group.count - 1; i > group.start; i--) {
        expected = times(expected, source->shape.items[i]);
        if (source->shape.items[i - 1] != 1 && !may_be_equal(expected, layout.strides.items[i - 1]))
            return false;
    }
    return true;
}

bool has_identity_layout(const Type *memref)
{
    const Attr *layout = memref->layout;
    return !layout || (layout->kind == ATTR_STRIDED && layout->bits == 0 &&
                       int_lists_equal(layout->ints, INTS(1)));
}

bool is_surely_collapsible(const Type *source, const Attr *reassociation)
{
    Layout layout;
    if (!source->layout || !layout_of(source, &layout))
        return !source->layout;
    for (size_t i = 0; i < reassociation->elements.count; i++) {
        Span group = reassociation_group(reassociation, i);
        int64_t next = 0; /* The stride that the next dimension must have, if it is not 0. */
        for (size_t d = group.start + group.count; d-- > group.start;) {
            if (source->shape.items[d] == 1)
                continue;
            if (next == DYNAMIC || (next != 0 && next != layout.strides.items[d]))
                return false;
            next = dynamic_product(layout.strides.items[d], source->shape.items[d]);
            next = next == 0 ? DYNAMIC : next;
        }
    }
    return true;
}

const Type *collapsed_type(const Type *source, const Attr *reassociation)
{
    size_t rank = reassociation->elements.count;
    IntList shape = collapsed_shape(source->shape, reassociation);
    int64_t *strides = new_ints(source, rank);
    Layout layout;
    if (!layout_of(source, &layout))
        return NULL;
    for (size_t i = 0; i < rank; i++) {
        Span group = reassociation_group(reassociation, i);
        if (source->layout && !group_stride(source, layout, group, &strides[i]))
            return NULL;
    }
    if (has_identity_layout(source))
        return type_memref(shape, source->element, NULL, source->memory_space);
    return strided_type(source, shape, (Layout){{strides, rank}, layout.offset});
}

const Type *expanded_type(const Type *source, IntList shape, const Attr *reassociation)
{
    if (has_identity_layout(source))
        return type_memref(shape, source->element, NULL, source->memory_space);
    int64_t *strides = new_ints(source, shape.count);
    Layout layout;
    if (!layout_of(source, &layout))
        return NULL;
    for (size_t i = 0; i < shape.count; i++)
        strides[i] = 1;
    for (size_t i = 0; i < reassociation->elements.count; i++) {
        Span group = reassociation_group(reassociation, i);
        int64_t stride = layout.strides.items[i];
        for (size_t j = group.start + group.count; j-- > group.start;) {
            strides[j] = stride;
            stride = times(stride, shape.items[j]);
        }
    }
    return strided_type(source, shape, (Layout){{strides, shape.count}, layout.offset});
}

const Type *transposed_type(const Type *source, AffineMap permutation)
{
    size_t rank = source->shape.count;
    int64_t *shape = new_ints(source, rank);
    int64_t *strides = new_ints(source, rank);
    Layout layout;
    if (!layout_of(source, &layout))
        return NULL;
    for (size_t i = 0; i < rank; i++) {
        shape[i] = source->shape.items[permutation.results.items[i]->value];
        strides[i] = layout.strides.items[permutation.results.items[i]->value];
    }
    return strided_type(source, (IntList){shape, rank}, (Layout){{strides, rank}, layout.offset});
}
