#include "lower/to_llvm/allocations.h"

#include "dialect/arith/arith.h"
#include "dialect/cf/cf.h"
#include "dialect/memref/memref.h"

static bool is_compared_with_zero(const Value *address)
{
    FOR_EACH_USE (use, address)
        if (op_is(use->op, ARITH_CMPI) && value_is_int(op_operand(use->op, 1 - use_index(use)), 0))
            return true;
    return false;
}

static bool is_tested(const Value *buffer)
{
    FOR_EACH_USE (use, buffer)
        if (op_is(use->op, MEMREF_EXTRACT_POINTER) && is_compared_with_zero(op_result(use->op, 0)))
            return true;
    return false;
}

void check_allocations(Rewriter *rw, Op *function)
{
    OpVec allocations = {0};
    if (op_may_exist(rw->context, MEMREF_ALLOC))
        op_collect(function, MEMREF_ALLOC, &allocations);
    for (size_t i = 0; i < allocations.count; i++) {
        Op *op = allocations.items[i];
        if (is_tested(op_result(op, 0)))
            continue;
        rewriter_after(rw, op);
        rw->location = op->location;
        Value *address =
            build_value(rw, MEMREF_EXTRACT_POINTER, type_index(rw->context), op_results(op));
        Value *is_there = build_cmpi(rw, CMPI_NE, address, build_index(rw, 0));
        build_op(rw, CF_ASSERT, .operands = VALUES(is_there),
                 .attrs = ATTRS({"msg", attr_string(rw->context, str("out of memory"))}));
    }
    vec_free(&allocations);
}
