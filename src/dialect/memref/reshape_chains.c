#include "dialect/memref/reshape_chains.h"

#include "dialect/arith/arith.h"
#include "ir/dominance.h"
#include "ir/fold.h"

static Value *source_of(const Op *reshape)
{
    return op_operand(reshape, 0);
}

static const Attr *groups_of(const Op *reshape)
{
    return op_attr(reshape, "reassociation");
}

static size_t group_end(const Attr *groups, size_t index)
{
    Span group = reassociation_group(groups, index);
    return group.start + group.count;
}

static IntList group_shape(IntList shape, const Attr *groups, size_t index)
{
    Span group = reassociation_group(groups, index);
    return (IntList){shape.items + group.start, group.count};
}

/* Whether its number of elements tells all of its sizes. */
static bool is_fixed_by_count(IntList shape)
{
    size_t unknown = count_dynamic(shape);
    return unknown == 0 || (unknown == 1 && !int_list_holds(shape, 0));
}

Value *reshape_origin(const Op *op, ReshapeOps ops)
{
    const Type *type = op_result_type(op);
    if (source_of(op)->type == type)
        return source_of(op);
    bool collapses = op_is(op, ops.collapse);
    const Op *inverse = value_op_if(source_of(op), collapses ? ops.expand : ops.collapse);
    if (!inverse || source_of(inverse)->type != type)
        return NULL;
    if (is_fixed_by_count(type->shape))
        return source_of(inverse);

    const Attr *groups = groups_of(op);
    if (groups != groups_of(inverse))
        return NULL;
    for (size_t i = 0; !collapses && i < groups->elements.count; i++)
        if (!is_fixed_by_count(group_shape(type->shape, groups, i)))
            return NULL;
    return source_of(inverse);
}

/* ---- The groups of the merged reshape. Each function appends their lengths. ---- */

/* For two reshapes in one direction. The groups of `coarse` list groups of `fine`. */
static void compose_groups(const Attr *coarse, const Attr *fine, IntVec *lengths)
{
    for (size_t i = 0, start = 0; i < coarse->elements.count; i++) {
        size_t end = group_end(fine, group_end(coarse, i) - 1);
        vec_push(lengths, (int64_t)(end - start));
        start = end;
    }
}

/* For a collapse of an expansion, which both divide the shape between them. Fails unless each group
 * of `coarse` is made of whole groups of `fine`. */
static bool divide_groups(const Attr *coarse, const Attr *fine, IntVec *lengths)
{
    for (size_t i = 0, next = 0; i < coarse->elements.count; i++) {
        size_t first = next;
        while (next < fine->elements.count && group_end(fine, next) <= group_end(coarse, i))
            next++;
        if (next == first || group_end(fine, next - 1) != group_end(coarse, i))
            return false;
        vec_push(lengths, (int64_t)(next - first));
    }
    return true;
}

static int64_t product_from(IntList shape, size_t start)
{
    int64_t product = 1;
    for (size_t i = start; i < shape.count; i++)
        product = dynamic_product(product, shape.items[i]);
    return product;
}

/* For two shapes of as many elements. A static size takes the fewest dimensions that give it. A
 * dynamic one takes all that the static sizes after it leave over. */
static bool match_shapes(IntList expanded, IntList collapsed, IntVec *lengths)
{
    if (expanded.count < collapsed.count || !is_fixed_by_count(collapsed))
        return false;
    size_t next = 0;
    for (size_t i = 0; i < collapsed.count; i++) {
        size_t start = next;
        int64_t size = 1;
        while (
            next < expanded.count &&
            (next == start || size != collapsed.items[i] || i + 1 == collapsed.count ||
             (size == DYNAMIC && product_from(expanded, next) != product_from(collapsed, i + 1))))
            size = dynamic_product(size, expanded.items[next++]);
        if (next == start || size != collapsed.items[i])
            return false;
        vec_push(lengths, (int64_t)(next - start));
    }
    return true;
}

static IntList ungrouped_shape(const Op *reshape, bool collapses)
{
    return (collapses ? source_of(reshape)->type : op_result_type(reshape))->shape;
}

/* For an expansion of a collapse. Each dimension between them stands for a part of both shapes. */
static bool match_groups(const Op *collapse, const Op *expand, bool collapses, IntVec *lengths)
{
    const Op *longer = collapses ? collapse : expand;
    const Op *shorter = collapses ? expand : collapse;
    IntList expanded = ungrouped_shape(longer, collapses);
    IntList collapsed = ungrouped_shape(shorter, !collapses);
    size_t count = groups_of(collapse)->elements.count;
    for (size_t i = 0; i < count; i++)
        if (!match_shapes(group_shape(expanded, groups_of(longer), i),
                          group_shape(collapsed, groups_of(shorter), i), lengths))
            return false;
    return count != 0 || match_shapes(expanded, collapsed, lengths);
}

static const Attr *merged_groups(const Op *op, const Op *inner, ReshapeOps ops, bool collapses)
{
    const Attr *coarse = groups_of(collapses ? op : inner);
    const Attr *fine = groups_of(collapses ? inner : op);
    IntVec lengths = {0};
    bool fits = true;
    if (op_def(op) == op_def(inner))
        compose_groups(coarse, fine, &lengths);
    else if (op_is(op, ops.collapse))
        fits = divide_groups(coarse, fine, &lengths);
    else
        fits = match_groups(inner, op, collapses, &lengths);
    const Attr *groups = fits ? reassociation_of(op_context(op), LIST_OF(IntList, lengths)) : NULL;
    vec_free(&lengths);
    return groups;
}

/* ---- Merging ---- */

static Mixed build_product(Rewriter *rw, MixedList sizes, Span group)
{
    Value *product = NULL;
    int64_t factor = 1;
    for (size_t i = group.start; i < group.start + group.count; i++) {
        Mixed size = mixed_folded(sizes.items[i]);
        if (!size.value && size.constant >= 0 &&
            dynamic_product(factor, size.constant) != DYNAMIC) {
            factor *= size.constant;
            continue;
        }
        Value *value = build_mixed(rw, sizes.items[i]);
        product = product ? build_binary(rw, ARITH_MULI, product, value) : value;
    }
    if (product && factor != 1)
        product = build_binary(rw, ARITH_MULI, product, build_index(rw, factor));
    return product ? mixed_value(product) : mixed_int(factor);
}

static MixedList build_collapsed_sizes(Rewriter *rw, const Op *collapse, const Op *expand)
{
    size_t rank = op_result_type(collapse)->shape.count;
    MixedList factors = expand_output_shape(expand);
    Mixed *sizes = ARENA_ARRAY(context_arena(rw->context), Mixed, rank);
    for (size_t i = 0; i < rank; i++)
        sizes[i] = build_product(rw, factors, reshape_group(collapse, i));
    return (MixedList){sizes, rank};
}

bool merge_reshapes(Rewriter *rw, Op *op, ReshapeOps ops)
{
    const Op *inner = value_producer(source_of(op), NULL);
    if (!op_is(inner, ops.collapse) && !op_is(inner, ops.expand))
        return false;
    const Type *from = source_of(inner)->type;
    const Type *to = op_result_type(op);
    if ((from->kind == TYPE_MEMREF && from->layout) || from->shape.count == to->shape.count)
        return false;
    bool collapses = from->shape.count > to->shape.count;
    const Attr *groups = merged_groups(op, inner, ops, collapses);
    if (!groups)
        return false;

    MixedList sizes = {0};
    if (!collapses)
        sizes = op_is(op, ops.expand) ? op_mixed_list(op, "static_output_shape", "output_shape")
                                      : build_collapsed_sizes(rw, op, inner);
    Op *merged =
        build_op(rw, collapses ? ops.collapse : ops.expand, .operands = VALUES(source_of(inner)),
                 .results = TYPES(to), .attrs = ATTRS({"reassociation", groups}));
    if (!collapses)
        op_set_mixed_list(rw, merged, "static_output_shape", "output_shape", sizes);
    return replace_with(rw, op, op_result(merged, 0));
}
