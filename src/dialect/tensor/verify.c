/* The verifiers of the tensor ops. */
#include "dialect/tensor/hooks.h"

static const Type *source_type(const Op *op)
{
    return source_of(op)->type;
}

/* ---- Casts ---- */

bool tensor_verify_cast(const Op *op)
{
    return (source_type(op)->element == op_result_type(op)->element &&
            shapes_are_compatible(source_type(op), op_result_type(op))) ||
           fail_cast(op);
}

bool tensor_verify_bitcast(const Op *op)
{
    return (source_type(op)->element->width == op_result_type(op)->element->width &&
            shapes_are_compatible(source_type(op), op_result_type(op))) ||
           fail_cast(op);
}

/* ---- New tensors and their elements ---- */

bool tensor_verify_sizes(const Op *op)
{
    return verify_dynamic_sizes(op, dynamic_sizes_of(op).count);
}

bool tensor_verify_from_elements(const Op *op)
{
    bool holds = type_element_count(op_result_type(op)) == op->operand_count;
    for (size_t i = 0; i < op->operand_count; i++)
        holds &= op_operand(op, i)->type == op_result_type(op)->element;
    return holds || op_fail(op, "failed to verify that operand types match result element type");
}

/* The position of the body's first argument that is no index; or their number. */
static size_t count_leading_indices(const Op *op)
{
    Values arguments = op_entry_arguments(op);
    size_t count = 0;
    while (count < arguments.count && values_at(arguments, count)->type->kind == TYPE_INDEX)
        count++;
    return count;
}

static bool yields_element(const Op *op)
{
    return source_type(op_body(op, 0)->last) == op_result_type(op)->element;
}

bool tensor_verify_generate_body(const Op *op)
{
    size_t count = op_entry_arguments(op).count;
    if (count_leading_indices(op) != count)
        return op_fail_plain(op, "all body arguments must be index");
    if (count != op_result_type(op)->shape.count)
        return op_fail_plain(op, "must have one body argument per input dimension");
    return yields_element(op) ||
           op_fail(op,
                   "body must be terminated with a `yield` operation of the tensor element type");
}

bool tensor_verify_extract(const Op *op)
{
    return source_type(op)->shape.count == op->operand_count - 1 ||
           op_fail(op, "incorrect number of indices for extract_element");
}

bool tensor_verify_insert(const Op *op)
{
    return op_result_type(op)->shape.count == op->operand_count - 2 ||
           op_fail(op, "incorrect number of indices");
}

/* ---- Slices ---- */

/* The op that ends an scf.forall is a terminator with a graph region. */
static bool verify_parallel_parent(const Op *op)
{
    const Op *parent = op_parent(op);
    if (!parent || op_has_trait(parent, TERMINATOR | GRAPH_REGIONS))
        return true;
    diag_note(error_at(op_context(op), op->location, "expected InParallelOpInterface parent, got:"),
              op_place(parent), "'%s', where it needs 'scf.forall.in_parallel'", op_name(parent));
    return false;
}

bool tensor_verify_slice(const Op *op)
{
    const Type *whole = slice_whole(op)->type;
    const Type *part = slice_part(op)->type;
    if (!verify_slice_lists(op, whole->shape.count, whole->shape.count))
        return false;
    if (op_is(op, TENSOR_PARALLEL_INSERT_SLICE) && !verify_parallel_parent(op))
        return false;
    IntList sizes = op_ints_attr(op, "static_sizes");
    if (part->shape.count > sizes.count)
        return op_fail_plain(op, "expected rank to be smaller or equal to the other rank. ");
    if (!shape_reduces_to(sizes, part->shape, NULL))
        return op_fail_plain(op,
                             "expected type to be '%s' or a rank-reduced version. (size mismatch) ",
                             type_text(type_with_shape(whole, sizes)));
    if (part->element != whole->element)
        return op_fail_plain(op, "expected element type to be '%s'", type_text(whole->element));
    return verify_slice_fits(op, whole->shape);
}

/* ---- Gathers and scatters ---- */

typedef struct Gathering {
    const char *name;       /* "gather" or "scatter". */
    const char *whole_name; /* What messages call the tensor that is indexed. */
    const char *part_name;
    const Type *whole, *part, *indices;
    IntList dims;
} Gathering;

static bool verify_indexed_dimensions(const Op *op, const Gathering *g)
{
    IntList dims = g->dims;
    IntList indices = g->indices->shape;
    if (dims.count == 0)
        return op_fail(op, "%s_dims must be non-empty", g->name);
    if (dims.count > g->whole->shape.count)
        return op_fail(op, "%s_dims overflow %s rank", g->name, g->whole_name);
    if (indices.count == 0 || indices.items[indices.count - 1] != (int64_t)dims.count)
        return op_fail(op, "%s_dims length must match the size of last dimension of indices",
                       g->name);
    for (size_t i = 0; i < dims.count; i++) {
        if (dims.items[i] < 0)
            return op_fail(op, "%s_dims value must be non-negative", g->name);
        if ((size_t)dims.items[i] >= g->whole->shape.count)
            return op_fail(op, "%s_dims value must be smaller than %s rank", g->name,
                           g->whole_name);
    }
    for (size_t i = 1; i < dims.count; i++)
        if (dims.items[i - 1] >= dims.items[i])
            return op_fail(op, "%s_dims values must be strictly increasing", g->name);
    return true;
}

/* The type of one slice for each coordinate, with or without the dimensions that are indexed. */
static const Type *gathered_type(const Gathering *g, bool keeps_units)
{
    IntVec shape = {0};
    for (size_t i = 0; i + 1 < g->indices->shape.count; i++)
        vec_push(&shape, g->indices->shape.items[i]);
    for (size_t i = 0; i < g->whole->shape.count; i++) {
        bool is_indexed = int_list_holds(g->dims, (int64_t)i);
        if (!is_indexed || keeps_units)
            vec_push(&shape, is_indexed ? 1 : g->whole->shape.items[i]);
    }
    const Type *type = type_with_shape(g->whole, LIST_OF(IntList, shape));
    vec_free(&shape);
    return type;
}

static bool verify_gathered_type(const Op *op, const Gathering *g)
{
    const Type *full = gathered_type(g, true);
    const Type *reduced = gathered_type(g, false);
    return g->part == full || g->part == reduced ||
           op_fail(op,
                   "%s type mismatch: expected '%s' or its rank-reduced variant '%s' (got: '%s')",
                   g->part_name, type_text(full), type_text(reduced), type_text(g->part));
}

bool tensor_verify_gather(const Op *op)
{
    Gathering g = {"gather",
                   "source",
                   "result",
                   source_type(op),
                   op_result_type(op),
                   op_operand(op, 1)->type,
                   op_ints_attr(op, "gather_dims")};
    return verify_indexed_dimensions(op, &g) && verify_gathered_type(op, &g);
}

bool tensor_verify_scatter(const Op *op)
{
    Gathering g = {"scatter",
                   "dest",
                   "source",
                   op_operand(op, 1)->type,
                   source_type(op),
                   op_operand(op, 2)->type,
                   op_ints_attr(op, "scatter_dims")};
    return verify_indexed_dimensions(op, &g) &&
           (op_has_attr(op, "unique") || op_fail(op, "requires 'unique' attribute to be set")) &&
           verify_gathered_type(op, &g);
}

/* ---- Concatenation and padding ---- */

bool tensor_verify_concat(const Op *op)
{
    const Type *result = op_result_type(op);
    if (op->operand_count == 0)
        return op_fail(op, "requires at least one input");
    for (size_t i = 0; i < op->operand_count; i++)
        if (op_operand(op, i)->type->shape.count != result->shape.count)
            return op_fail(op, "rank of concatenated inputs must match result rank");
    for (size_t i = 0; i < op->operand_count; i++)
        if (op_operand(op, i)->type->element != result->element)
            return op_fail(op, "inputs and result element type must match");
    if ((uint64_t)op_int_attr(op, "dim") >= result->shape.count)
        return op_fail(op, "concatenation dim must be less than the tensor rank");

    IntList shape;
    size_t conflict;
    if (!infer_concat_shape(op, &shape, &conflict))
        return op_fail(op,
                       "static concatenation size mismatch along non-concatenated dimension %zu",
                       conflict);
    const Type *inferred = type_tensor(shape, result->element);
    return shapes_are_compatible(inferred, result) ||
           op_fail(op, "result type '%s'does not match inferred shape '%s' static sizes",
                   type_text(result), type_text(inferred));
}

bool tensor_verify_pad(const Op *op)
{
    const Type *source = source_type(op);
    const Type *result = op_result_type(op);
    size_t rank = source->shape.count;
    if (pad_low(op).count != rank || pad_high(op).count != rank)
        return op_fail_plain(
            op, "failed to infer expectedType from sourceType '%s', specified resultType is '%s'",
            type_text(source), type_text(result));
    if (!verify_mixed_list(op, "low", rank, "static_low", "low") ||
        !verify_mixed_list(op, "high", rank, "static_high", "high"))
        return false;
    const Type *inferred =
        type_tensor(padded_type(source, pad_low(op), pad_high(op))->shape, source->element);
    return (result->shape.count == rank &&
            tensor_type_refines(type_tensor(result->shape, result->element), inferred)) ||
           op_fail_plain(op, "specified type '%s' does not match the inferred type '%s'",
                         type_text(result), type_text(inferred));
}

bool tensor_verify_pad_body(const Op *op)
{
    size_t rank = op_result_type(op)->shape.count;
    if (op_entry_arguments(op).count != rank)
        return op_fail_plain(op, "expected the block to have %zu arguments", rank);
    if (count_leading_indices(op) != rank)
        return op_fail(op, "expected block argument %zu to be an index",
                       count_leading_indices(op) + 1);
    return yields_element(op) || op_fail(op, "expected yield type to match shape element type");
}

/* ---- Reshapes ---- */

/* Whether the groups list the dimensions from 0 up to the rank, in order. */
static bool verify_groups(const Op *op, size_t collapsed_rank, size_t expanded_rank)
{
    AttrList groups = op_attr(op, "reassociation")->elements;
    if (collapsed_rank != groups.count)
        return op_fail(
            op, "expected collapsed rank (%zu) to equal the number of reassociation maps (%zu).",
            collapsed_rank, groups.count);
    int64_t last = -1;
    for (size_t i = 0; i < groups.count; i++)
        for (size_t j = 0; j < groups.items[i]->elements.count; j++)
            if (attr_int(groups.items[i]->elements.items[j]) > last)
                last = attr_int(groups.items[i]->elements.items[j]);
    if (groups.count != 0 && (uint64_t)last + 1 != expanded_rank)
        return op_fail(op,
                       "expected reassociation map #0 to have size equal to the expanded rank "
                       "(%zu), but it is  %llu.",
                       expanded_rank, (unsigned long long)last + 1);
    int64_t next = 0;
    for (size_t i = 0; i < groups.count; i++) {
        AttrList group = groups.items[i]->elements;
        bool is_contiguous = group.count != 0;
        for (size_t j = 0; j < group.count; j++)
            is_contiguous &= attr_int(group.items[j]) == next++;
        if (!is_contiguous)
            return op_fail(op, "expected reassociation map #%zu to be valid and contiguous.", i);
    }
    return true;
}

static bool verify_regrouping(const Op *op, const Type *collapsed, const Type *expanded)
{
    if (collapsed->kind != TYPE_TENSOR || expanded->kind != TYPE_TENSOR)
        return op_fail(op, "expects ranked tensor types");
    if (expanded->shape.count < collapsed->shape.count)
        return op_fail(op,
                       "expected the expanded type, '%s' to have a higher (or same) rank than the "
                       "collapsed type, '%s'.",
                       type_text(expanded), type_text(collapsed));
    if (!verify_groups(op, collapsed->shape.count, expanded->shape.count))
        return false;
    for (size_t i = 0; collapsed->shape.count == 0 && i < expanded->shape.count; i++)
        if (expanded->shape.items[i] != 1 && expanded->shape.items[i] != DYNAMIC)
            return op_fail(op, "rank 0 tensors can only be extended/collapsed with/from ones");
    IntList shape = collapsed_shape(expanded->shape, op_attr(op, "reassociation"));
    for (size_t i = 0; i < shape.count; i++) {
        if (shape.items[i] == collapsed->shape.items[i])
            continue;
        if (shape.items[i] == DYNAMIC)
            return op_fail(op,
                           "expected dimension %zu of collapsed type to be dynamic since one or "
                           "more of the corresponding dimensions in the expanded type is dynamic",
                           i);
        return op_fail(op, "expected dimension %zu of collapsed type to be static value of %lld", i,
                       (long long)shape.items[i]);
    }
    if (collapsed->element != expanded->element)
        return op_fail(op, "expected collapsed type to be '%s', but got '%s'",
                       type_text(type_tensor(shape, expanded->element)), type_text(collapsed));
    return true;
}

bool tensor_verify_collapse_shape(const Op *op)
{
    AttrList groups = op_attr(op, "reassociation")->elements;
    for (size_t i = 0; i < groups.count; i++)
        if (groups.items[i]->elements.count == 0)
            return op_fail(op, "reassociation indices must not be empty");
    return verify_regrouping(op, op_result_type(op), source_type(op));
}

bool tensor_verify_expand_shape(const Op *op)
{
    return verify_output_shape(op, "dims") &&
           verify_regrouping(op, source_type(op), op_result_type(op));
}

bool element_counts_may_agree(const Type *a, const Type *b)
{
    return a->kind != TYPE_TENSOR || b->kind != TYPE_TENSOR || type_element_count(a) == DYNAMIC ||
           type_element_count(b) == DYNAMIC || type_element_count(a) == type_element_count(b);
}

bool tensor_verify_reshape(const Op *op)
{
    const Type *source = source_type(op);
    const Type *result = op_result_type(op);
    int64_t rank = op_operand(op, 1)->type->shape.items[0];
    if (source->element != result->element)
        return op_fail(op,
                       "element types of source and destination tensor types should be the same");
    if (result->kind != TYPE_TENSOR)
        return true;
    if (!element_counts_may_agree(source, result))
        return op_fail(op, "source and destination tensor should have the same number of elements");
    if (rank == DYNAMIC)
        return op_fail(op, "cannot use shape operand with dynamic length to reshape to "
                           "statically-ranked tensor type");
    return (size_t)rank == result->shape.count ||
           op_fail(op, "length of shape operand differs from the result's tensor rank");
}
