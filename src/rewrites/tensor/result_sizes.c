/* Answering a dim op without the op that makes its operand, which may then be dead. */
#include "ir/interfaces/result_sizes.h"
#include "dialect/arith/arith.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/scf.h"
#include "dialect/tensor/tensor.h"
#include "ir/dominance.h"
#include "ir/fold.h"
#include "ir/interfaces/destination.h"
#include "rewrites/tensor/tensor_rewrites.h"

bool is_size_of(Mixed size, const Value *tensor, size_t dimension)
{
    const Op *empty = value_op_if(tensor, TENSOR_EMPTY);
    if (tensor->type->shape.items[dimension] != DYNAMIC)
        return mixed_is(size, tensor->type->shape.items[dimension]);
    if (empty && mixed_equal(size, mixed_shape(tensor->type, op_operands(empty)).items[dimension]))
        return true;
    const Op *dim = size.value ? value_op_if(size.value, TENSOR_DIM) : NULL;
    return dim && op_operand(dim, 0) == tensor &&
           value_is_int(op_operand(dim, 1), (int64_t)dimension);
}

static bool compute_size_from_operands(Rewriter *rw, Op *dim)
{
    const Value *shaped = op_operand(dim, 0);
    int64_t dimension;
    if (!has_result_sizes(shaped) || !value_producer(shaped, NULL) || !dimension_exists(dim) ||
        !value_constant_int(op_operand(dim, 1), &dimension))
        return false;
    return replace_with(rw, dim, build_mixed(rw, build_result_size(rw, shaped, (size_t)dimension)));
}

static bool measure_shared_output(Rewriter *rw, Op *dim)
{
    const Value *shared = op_operand(dim, 0);
    const Op *loop = value_owner(shared);
    if (!shared->is_argument || !op_is(loop, SCF_FORALL))
        return false;
    rewriter_set_operand(rw, dim, 0, values_at(op_inits(loop), shared->index - loop_rank(loop)));
    return true;
}

const Pattern result_size_patterns[] = {
    {MEMREF_DIM, "compute-size-from-operands", compute_size_from_operands},
    {TENSOR_DIM, "compute-size-from-operands", compute_size_from_operands},
    {TENSOR_DIM, "measure-shared-output", measure_shared_output},
    {0},
};
