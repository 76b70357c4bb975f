/* Canonicalization of the tensors that an scf.for carries, and of those that an scf.forall shares.
 */
#include "dialect/scf/hooks.h"
#include "dialect/tensor/tensor.h"
#include "ir/interfaces/destination.h"

/* ---- scf.for ---- */

/* An operand of the op that makes `value`, which is known to have the same shape; or NULL. */
static const Value *shape_origin(const Value *value)
{
    const Op *op = value_op(value);
    if (op_is(op, TENSOR_CAST))
        return op_operand(op, 0);
    if (op_is(op, SCF_FOR))
        return for_keeps_shape(op, value->index) ? values_at(for_inits(op), value->index) : NULL;
    return op && tied_init(value) ? tied_init(value)->value : NULL;
}

bool for_keeps_shape(const Op *loop, size_t index)
{
    const Value *value = values_at(for_yielded(loop), index);
    while (value && !value->is_argument && value_block(value) == for_body(loop))
        value = shape_origin(value);
    return value == values_at(for_iter_args(loop), index);
}

/* The sizes that a cast hides hold in later iterations only if the body keeps the shape. */
static bool carry_precise_tensor(Rewriter *rw, Op *loop)
{
    for (size_t i = 0; i < loop->result_count; i++) {
        Value *precise = tensor_precise_source(values_at(for_inits(loop), i));
        if (!precise || !value_has_one_use(op_result(loop, i)) || !for_keeps_shape(loop, i))
            continue;
        rewriter_set_operand(rw, loop, FOR_CONTROL_OPERANDS + i, precise);
        retype_tensor(rw, values_at(for_iter_args(loop), i), precise->type);
        retype_tensor(rw, op_result(loop, i), precise->type);
        rewriter_before(rw, for_yield(loop));
        rewriter_set_operand(rw, for_yield(loop), i,
                             build_tensor_cast(rw, values_at(for_yielded(loop), i), precise->type));
        return true;
    }
    return false;
}

/* ---- scf.forall ---- */

/* Appends the ops that write into one shared output. */
static void collect_insertions(const Op *loop, size_t index, OpVec *insertions)
{
    FOR_EACH_USE (use, values_at(forall_shared_args(loop), index))
        if (op_is(use->op, TENSOR_PARALLEL_INSERT_SLICE) && use_index(use) == 1)
            vec_push(insertions, use->op);
}

static bool share_precise_output(Rewriter *rw, Op *loop, size_t index)
{
    Value *precise = tensor_precise_source(values_at(op_inits(loop), index));
    if (!precise)
        return false;
    OpVec insertions = {0};
    collect_insertions(loop, index, &insertions);
    bool fits = true;
    for (size_t i = 0; i < insertions.count; i++)
        fits &= slice_may_fit(op_slice(insertions.items[i]), precise->type->shape);
    if (fits) {
        Value *shared = values_at(forall_shared_args(loop), index);
        rewriter_set_operand(rw, loop, op_init_positions(loop).start + index, precise);
        retype_tensor(rw, shared, precise->type);
        retype_tensor(rw, op_result(loop, index), precise->type);
        for (size_t i = 0; i < insertions.count; i++)
            rewriter_set_operand(rw, insertions.items[i], 1, shared);
    }
    vec_free(&insertions);
    return fits;
}

static bool share_precise_outputs(Rewriter *rw, Op *loop)
{
    bool changed = false;
    for (size_t i = loop->result_count; i-- > 0;)
        changed |= share_precise_output(rw, loop, i);
    return changed;
}

/* If nothing writes the output, or nothing reads the result, its users get the initial value. */
static bool bypass_idle_output(Rewriter *rw, Op *loop, size_t index)
{
    OpVec insertions = {0};
    collect_insertions(loop, index, &insertions);
    bool is_idle = insertions.count == 0 || !value_is_used(op_result(loop, index));
    if (is_idle) {
        Value *init = values_at(op_inits(loop), index);
        for (size_t i = 0; i < insertions.count; i++)
            rewriter_erase_op(rw, insertions.items[i]);
        rewriter_replace_uses(rw, values_at(forall_shared_args(loop), index), init);
        rewriter_replace_uses(rw, op_result(loop, index), init);
    }
    vec_free(&insertions);
    return is_idle;
}

static bool drop_idle_outputs(Rewriter *rw, Op *loop)
{
    ValueVec inits = {0};
    ValueVec results = {0};
    for (size_t i = 0; i < loop->result_count; i++) {
        if (bypass_idle_output(rw, loop, i))
            continue;
        vec_push(&inits, values_at(op_inits(loop), i));
        vec_push(&results, op_result(loop, i));
    }
    bool changed = results.count != loop->result_count;
    if (changed) {
        for (size_t i = loop->result_count; i-- > 0;)
            if (!value_is_used(op_result(loop, i)))
                rewriter_erase_argument(rw, op_body(loop, 0), loop_rank(loop) + i);
        rewriter_splice_operands(rw, loop, "outputs", VALUES_IN(inits));
        scf_keep_results(rw, loop, VALUES_IN(results));
    }
    vec_free(&inits);
    vec_free(&results);
    return changed;
}

const Pattern scf_tensor_patterns[] = {
    {SCF_FOR, "carry-precise-tensor", carry_precise_tensor},
    {SCF_FORALL, "share-precise-outputs", share_precise_outputs},
    {SCF_FORALL, "drop-idle-outputs", drop_idle_outputs},
    {0},
};
