/* How the ops of the bufferization dialect bufferize. */
#include "dialect/bufferization/bufferization.h"
#include "dialect/memref/memref.h"
#include "ir/interfaces/destination.h"
#include "rewrites/bufferize/bufferizable.h"

/* ---- alloc_tensor and dealloc_tensor ---- */

static BufferOrigin allocation_origin(Bufferizer *bufferizer, const Value *value)
{
    (void)bufferizer;
    return (BufferOrigin){.is_undefined = !op_named_operand(value_op(value), "copy")};
}

static const Type *allocation_type(Bufferizer *bufferizer, const Value *result)
{
    const Op *op = value_op(result);
    if (result->type->kind != TYPE_TENSOR) {
        op_fail(op, "cannot allocate a tensor of unknown rank");
        return NULL;
    }
    if (op_has_attr(op, "memory_space"))
        return dense_buffer_type(result->type, op_attr(op, "memory_space"));
    if (!op_named_operand(op, "copy"))
        return new_buffer_type(bufferizer, result);
    return dense_buffer_type(result->type,
                             operand_buffer_type(bufferizer, op_uses(op))->memory_space);
}

static bool rewrite_allocation(Bufferizer *bufferizer, Op *op)
{
    Rewriter *rw = bufferizer->rw;
    if (!op_has_uses(op)) {
        rewriter_erase_op(rw, op);
        return true;
    }
    const Type *type = planned_buffer_type(bufferizer, op_result(op, 0));
    int64_t alignment = bufferizer->options->alignment;
    Value *copy = op_named_operand(op, "copy");
    Value *buffer = copy ? build_buffer_clone(rw, type, buffer_of(bufferizer, copy), alignment)
                         : build_allocation(rw, MEMREF_ALLOC, type,
                                            op_named_operands(op, "dynamic_sizes"), alignment);
    return replace_with_buffers(bufferizer, op, VALUES(buffer));
}

static bool rewrite_deallocation(Bufferizer *bufferizer, Op *op)
{
    build_dealloc(bufferizer->rw, buffer_of(bufferizer, op_operand(op, 0)));
    return replace_with_buffers(bufferizer, op, NO_VALUES);
}

/* ---- materialize_in_destination ---- */

static unsigned describe_materialize(Bufferizer *bufferizer, const Use *use, ValueVec *aliases)
{
    (void)bufferizer;
    return ROLE_ELEMENTWISE |
           (use_is_init(use) ? ROLE_IN_PLACE | describe_init(use, false, aliases) : ROLE_READS);
}

static bool rewrite_materialize(Bufferizer *bufferizer, Op *op)
{
    take_buffers(bufferizer, op);
    copy_buffer(bufferizer, op_operand(op, 0), op_operand(op, 1));
    return replace_with_buffers(bufferizer, op, values_slice(op_inits(op), 0, op->result_count));
}

/* ---- to_tensor and to_buffer ---- */

static BufferOrigin given_origin(Bufferizer *bufferizer, const Value *value)
{
    (void)bufferizer;
    return (BufferOrigin){.is_read_only = !op_has_attr(value_op(value), "writable"),
                          .is_foreign = true};
}

static const Type *given_type(Bufferizer *bufferizer, const Value *result)
{
    (void)bufferizer;
    return op_operand(value_op(result), 0)->type;
}

static unsigned describe_to_buffer(Bufferizer *bufferizer, const Use *use, ValueVec *aliases)
{
    (void)bufferizer;
    (void)aliases;
    return ROLE_READS | ROLE_ESCAPES | (op_has_attr(use->op, "read_only") ? 0 : ROLE_WRITES);
}

static bool rewrite_to_buffer(Bufferizer *bufferizer, Op *op)
{
    if (!value_op_if(op_operand(op, 0), BUFFERIZATION_TO_TENSOR))
        return true;
    Value *buffer = buffer_as(bufferizer, op_uses(op), op_result_type(op));
    return buffer && replace_with_buffers(bufferizer, op, VALUES(buffer));
}

const BufferizableOp bufferizable_boundary_ops[] = {
    {BUFFERIZATION_ALLOC_TENSOR,
     BUFFERIZABLE(.role = ROLE_READS, .origin = allocation_origin, .buffer_type = allocation_type,
                  .rewrite = rewrite_allocation)},
    {BUFFERIZATION_DEALLOC_TENSOR, BUFFERIZABLE(.rewrite = rewrite_deallocation)},
    {BUFFERIZATION_MATERIALIZE, BUFFERIZABLE(describe_materialize, .buffer_type = tied_buffer_type,
                                             .rewrite = rewrite_materialize)},
    {BUFFERIZATION_TO_TENSOR, BUFFERIZABLE(.origin = given_origin, .buffer_type = given_type)},
    {BUFFERIZATION_TO_BUFFER, BUFFERIZABLE(describe_to_buffer, .rewrite = rewrite_to_buffer)},
    {0},
};
