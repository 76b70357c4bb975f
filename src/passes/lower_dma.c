#include "passes/lower_dma.h"

#include "dialect/affine/affine.h"
#include "dialect/arith/arith.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/scf.h"

/* One end of a copy, whose elements are counted in row-major order. */
typedef struct End {
    Value *buffer;
    MixedList sizes;
    Value *first;
} End;

/* Takes a buffer and its subscripts off the front of `operands`. */
static End take_end(Rewriter *rw, Values *operands)
{
    Value *buffer = values_at(*operands, 0);
    size_t rank = buffer->type->shape.count;
    Mixed *sizes = ARENA_ARRAY(context_arena(rw->context), Mixed, rank);
    for (size_t i = 0; i < rank; i++)
        sizes[i] = i == 0 || buffer->type->shape.items[i] == 0 ? (i == 0 ? NO_BOUND : mixed_int(1))
                                                               : build_size(rw, buffer, i);
    End end = {buffer, {sizes, rank}, NULL};
    end.first = build_linearize(rw, values_slice(*operands, 1, rank), end.sizes, false);
    *operands = values_drop(*operands, 1 + rank);
    return end;
}

static Values build_subscripts(Rewriter *rw, End end, Value *distance)
{
    if (end.sizes.count == 0)
        return NO_VALUES;
    return op_results(
        build_delinearize(rw, build_binary(rw, ARITH_ADDI, end.first, distance), end.sizes));
}

static int64_t space_number(const Value *buffer)
{
    const Attr *space = buffer->type->memory_space;
    return space && space->kind == ATTR_INTEGER ? attr_int(space) : 0;
}

static bool build_copy_loop(Rewriter *rw, const Op *start)
{
    Values rest = op_operands(start);
    End from = take_end(rw, &rest), to = take_end(rw, &rest);
    if (from.buffer->type->element != to.buffer->type->element)
        return op_fail(start, "cannot be compiled: its buffers have different element types");
    Value *count = values_at(rest, 0), *zero = build_index(rw, 0);
    Values strides = values_drop(rest, 2 + values_at(rest, 1)->type->shape.count);
    Op *loop = build_for(rw, zero, count, build_index(rw, 1), NO_VALUES);
    rewriter_in_body(rw, for_body(loop));

    Value *dense = for_induction(loop), *strided = dense;
    if (strides.count != 0) {
        Values parts = op_results(
            build_delinearize(rw, dense, MIXED(NO_BOUND, mixed_value(values_at(strides, 1)))));
        strided =
            build_linearize(rw, parts, MIXED(NO_BOUND, mixed_value(values_at(strides, 0))), false);
    }
    /* The stride is that of the slower memory, which has the lower number. */
    bool gathers = space_number(from.buffer) <= space_number(to.buffer);
    Value *element =
        build_load(rw, from.buffer, build_subscripts(rw, from, gathers ? strided : dense));
    build_store(rw, element, to.buffer, build_subscripts(rw, to, gathers ? dense : strided));
    return true;
}

bool lower_dma(Rewriter *rw, Op *root)
{
    OpVec ops = {0};
    FOR_EACH_NESTED_OP (op, root)
        if (op_is(op, MEMREF_DMA_START) || op_is(op, MEMREF_DMA_WAIT))
            vec_push(&ops, op);
    bool succeeded = true;
    for (size_t i = 0; i < ops.count && succeeded; i++) {
        rewriter_before(rw, ops.items[i]);
        succeeded = op_is(ops.items[i], MEMREF_DMA_WAIT) || build_copy_loop(rw, ops.items[i]);
        if (succeeded)
            rewriter_erase_op(rw, ops.items[i]);
    }
    vec_free(&ops);
    return succeeded;
}
