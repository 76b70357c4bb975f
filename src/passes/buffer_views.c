#include "passes/buffer_views.h"

#include "analysis/memory/accesses.h"
#include "dialect/bufferization/bufferization.h"
#include "dialect/memref/memref.h"
#include "dialect/tensor/tensor.h"
#include "ir/fold.h"
#include "ir/interfaces/destination.h"

enum {
    MAX_VIEW_CHAIN = 12,
};

/* ---- Finding the writes ---- */

/* The buffer that will hold the tensor if nothing is copied, or NULL. */
static const Value *find_viewed_buffer(const Value *tensor)
{
    for (size_t depth = 0; depth < MAX_VIEW_CHAIN && type_is_tensor(tensor->type); depth++) {
        const Op *op = value_op(tensor);
        if (!op || op->operand_count == 0)
            break;
        if (op_is(op, BUFFERIZATION_TO_TENSOR))
            return op_operand(op, 0);
        tensor = tied_init(tensor) ? tied_init(tensor)->value : op_operand(op, 0);
    }
    return NULL;
}

/* A write is preferred to a free. */
static const Op *find_writer(Analysis *analysis, const Op *op, const Value *buffer, const Op *last)
{
    Origins origins = origins_of(analysis, buffer, op);
    AccessVec accesses = {0};
    for (const Op *later = op->next; later && later->previous != last; later = later->next)
        collect_accesses(analysis, later, op, &accesses);
    const Op *writer = NULL;
    for (size_t i = 0; i < accesses.count && (!writer || op_is(writer, MEMREF_DEALLOC)); i++) {
        Assumption assumption;
        if (accesses.items[i].writes &&
            origins_alias(analysis, &origins, &accesses.items[i].origins, &assumption) == ALIAS_MAY)
            writer = accesses.items[i].op;
    }
    vec_free(&accesses);
    return writer;
}

const Op *find_tensor_writer(Analysis *analysis, const Value *tensor, const Op *op, const Op *place)
{
    const Value *buffer = find_viewed_buffer(tensor);
    return buffer ? find_writer(analysis, op, buffer, op_ancestor_in(place, op->block)) : NULL;
}

const Op *find_operand_writer(Analysis *analysis, const Op *op, const Op *place)
{
    FOR_EACH_NESTED_OP (inner, op) {
        for (size_t i = 0; i < inner->operand_count; i++) {
            const Op *writer = find_tensor_writer(analysis, op_operand(inner, i), op, place);
            if (writer)
                return writer;
        }
    }
    return NULL;
}

/* ---- Keeping the reads in place ---- */

static bool is_view(const Op *op)
{
    return op_is(op, TENSOR_EXTRACT_SLICE) || op_is(op, TENSOR_CAST) ||
           op_is(op, TENSOR_EXPAND_SHAPE) || op_is(op, TENSOR_COLLAPSE_SHAPE);
}

/* A free does not count, as bufferization keeps the buffer for as long as its tensor. */
static bool is_used_after_write(Analysis *analysis, const Value *result)
{
    FOR_EACH_USE (use, result) {
        const Op *writer = find_operand_writer(analysis, value_op(result), use->op);
        if (writer && !op_is(writer, MEMREF_DEALLOC))
            return true;
    }
    return false;
}

OpVec take_snapshots(Rewriter rw, Analysis *analysis, Op *root)
{
    OpVec snapshots = {0};
    ValueVec results = {0};
    bool has_views = false;
    FOR_EACH_NESTED_OP (op, root) {
        has_views |= op_is(op, BUFFERIZATION_TO_TENSOR);
        for (size_t i = 0; has_views && !is_view(op) && !op_has_trait(op_parent(op), MASKS_BODY) &&
                           i < op->result_count;
             i++)
            if (op_result(op, i)->type->kind == TYPE_TENSOR &&
                is_used_after_write(analysis, op_result(op, i)))
                vec_push(&results, op_result(op, i));
    }
    for (size_t i = 0; i < results.count; i++) {
        Value *result = results.items[i];
        rewriter_after_definition(&rw, result);
        Value *copy = build_alloc_tensor(&rw, result->type, NO_VALUES, result);
        rewriter_replace_uses(&rw, result, copy);
        rewriter_set_operand(&rw, value_op(copy), 0, result);
        vec_push(&snapshots, value_op(copy));
    }
    vec_free(&results);
    return snapshots;
}

/* The copy stays if the op that made the result has folded to a view of the buffer. */
static void release_snapshot(Rewriter *rw, Op *copy)
{
    if (op_is_erased(copy))
        return;
    Value *tensor = op_operand(copy, 0);
    const Op *origin = value_op(tensor);
    while (origin && is_view(origin))
        origin = value_op(op_operand(origin, 0));
    if (!op_is(origin, BUFFERIZATION_TO_TENSOR))
        replace_with(rw, copy, tensor);
}

void release_snapshots(Rewriter *rw, OpVec snapshots)
{
    for (size_t i = 0; i < snapshots.count; i++)
        release_snapshot(rw, snapshots.items[i]);
    vec_free(&snapshots);
}
