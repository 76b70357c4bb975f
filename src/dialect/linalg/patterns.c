/* The folds of the structured ops, and the patterns that remove or merge them. */
#include "dialect/linalg/hooks.h"
#include "dialect/tensor/tensor.h"
#include "ir/fold.h"
#include "ir/permutation.h"

/* In a graph region, an op may be among the sources of its own operands. */
static bool may_be_replaced_by_operand(const Op *op)
{
    return op->result_count == 0 || value_producer(op_result(op, 0), NULL);
}

/* The counter of a loop that runs once. */
bool linalg_fold_index(const Op *op, const Attr *const *constants, Folded *results)
{
    (void)constants;
    const Op *parent = op_parent(op);
    return op_is_structured(parent) &&
           structured_static_range(parent, (size_t)op_int_attr(op, "dim")) == 1 &&
           fold_to_constant(results, attr_index(op_context(op), 0));
}

bool linalg_fold_transpose(const Op *op, const Attr *const *constants, Folded *results)
{
    (void)constants;
    return op->result_count == 1 && op_result_type(op) == op_operand(op, 0)->type &&
           is_identity_permutation(op_ints_attr(op, "permutation")) &&
           may_be_replaced_by_operand(op) && fold_to_value(results, op_operand(op, 0));
}

/* ---- Ops that do nothing ---- */

static bool erase_on_empty_buffer(Rewriter *rw, Op *op)
{
    for (size_t i = 0; op_is_structured(op) && i < op->operand_count; i++) {
        const Type *type = op_operand(op, i)->type;
        if (type->kind == TYPE_MEMREF && int_list_holds(type->shape, 0)) {
            rewriter_erase_op(rw, op);
            return true;
        }
    }
    return false;
}

static bool erase_self_copy(Rewriter *rw, Op *op)
{
    if (op_operand(op, 0) != op_operand(op, 1) || !may_be_replaced_by_operand(op))
        return false;
    rewriter_replace_op(rw, op, values_slice(op_operands(op), 0, op->result_count));
    return true;
}

/* The operand that an init ends up equal to, because the body just passes its element on. */
static Value *copied_operand(const Op *op, size_t init)
{
    const Value *element = structured_yielded(op, init);
    if (value_block(element) != structured_body(op))
        return NULL;
    Value *source = op_operand(op, element->index), *dest = values_at(op_inits(op), init);
    if (source == dest)
        return source;
    return source->type->kind == TYPE_TENSOR && source->type->layout == dest->type->layout &&
                   shapes_are_compatible(source->type, dest->type) &&
                   affine_map_is_permutation(structured_map(op, 0))
               ? source
               : NULL;
}

static bool only_copies(const Op *op)
{
    if (structured_body(op)->first != structured_body(op)->last)
        return false;
    AttrList maps = structured_maps(op);
    for (size_t i = 1; i < maps.count; i++) {
        if (maps.items[i] != maps.items[0])
            return false;
    }
    for (size_t i = 0; i < op_inits(op).count; i++) {
        if (!copied_operand(op, i))
            return false;
    }
    return op->result_count != 0 ||
           (op->operand_count == 2 && op_operand(op, 0) == op_operand(op, 1));
}

static bool erase_identity(Rewriter *rw, Op *op)
{
    if (!only_copies(op) || !may_be_replaced_by_operand(op))
        return false;
    ValueVec results = {0};
    for (size_t i = 0; i < op->result_count; i++) {
        Value *source = build_tensor_cast(rw, copied_operand(op, i), op_result(op, i)->type);
        vec_push(&results, source);
    }
    rewriter_replace_op(rw, op, VALUES_IN(results));
    vec_free(&results);
    return true;
}

/* ---- Transposes and broadcasts ---- */

static bool replace_by(Rewriter *rw, Op *op, const Op *replacement)
{
    rewriter_replace_op(rw, op, op_results(replacement));
    return true;
}

static bool merge_transposes(Rewriter *rw, Op *op)
{
    const Op *inner = value_producer(op_operand(op, 0), LINALG_TRANSPOSE);
    if (!inner)
        return false;
    IntList both =
        permuted(rw->context, op_ints_attr(inner, "permutation"), op_ints_attr(op, "permutation"));
    return replace_by(rw, op,
                      build_linalg_transpose(rw, op_operand(inner, 0), op_operand(op, 1), both));
}

static bool merge_broadcasts(Rewriter *rw, Op *op)
{
    const Op *inner = value_producer(op_operand(op, 0), LINALG_BROADCAST);
    if (!inner)
        return false;
    Context *context = rw->context;
    IntList kept = permuted(context, affine_map_dims(context, structured_map(op, 0)),
                            affine_map_dims(context, structured_map(inner, 0)));
    IntList added = other_positions(context, kept, structured_loop_count(op));
    return replace_by(rw, op,
                      build_linalg_broadcast(rw, op_operand(inner, 0), op_operand(op, 1), added));
}

/* Transposing first moves fewer elements. */
static bool transpose_before_broadcast(Rewriter *rw, Op *op)
{
    const Op *broadcast = value_producer(op_operand(op, 0), LINALG_BROADCAST);
    if (!broadcast || !value_has_one_use(op_operand(op, 0)))
        return false;
    IntList permutation = op_ints_attr(op, "permutation");
    IntVec order = {0};
    for (size_t i = 0; i < permutation.count; i++) {
        int64_t dim =
            affine_map_find_dim(structured_map(broadcast, 0), (size_t)permutation.items[i]);
        if (dim >= 0)
            vec_push(&order, dim);
    }
    Value *transposed = build_transposed(rw, op_operand(broadcast, 0), LIST_OF(IntList, order));
    vec_free(&order);
    IntList added = permuted(rw->context, inverse_permutation(rw->context, permutation),
                             op_ints_attr(broadcast, "dimensions"));
    return replace_by(rw, op, build_linalg_broadcast(rw, transposed, op_operand(op, 1), added));
}

const Pattern linalg_patterns[] = {
    {LINALG_COPY, "erase-self-copy", erase_self_copy},
    {LINALG_GENERIC, "erase-identity", erase_identity},
    {LINALG_BROADCAST, "erase-identity", erase_identity},
    {LINALG_BROADCAST, "merge-broadcasts", merge_broadcasts},
    {LINALG_TRANSPOSE, "merge-transposes", merge_transposes},
    {LINALG_TRANSPOSE, "transpose-before-broadcast", transpose_before_broadcast},
    {ANY_DESTINATION_OP, "erase-on-empty-buffer", erase_on_empty_buffer},
    {0},
};
