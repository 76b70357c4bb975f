#include "analysis/hazards.h"

#include "analysis/accesses.h"
#include "dialect/memref/memref.h"
#include "ir/effects.h"

enum {
    MAX_CALLS = 64, /* Looked into for one answer. */
};

bool access_is_in_bounds(Model *model, const Op *access)
{
    const Value *memref = access_memref(access);
    const Type *moved =
        access->result_count != 0 ? op_result(access, 0)->type : op_operand(access, 0)->type;
    bool spans_lanes = moved->kind == TYPE_VECTOR && moved != memref->type->element;
    if (spans_lanes && (moved->shape.count != 1 || moved->flags))
        return false;
    Values indices = access_indices(access);
    for (size_t i = 0; i < indices.count; i++) {
        Linear index = model_read(model, values_at(indices, i), INSTANCE_SHARED, READ_SIGNED);
        int64_t length = spans_lanes && i + 1 == indices.count ? moved->shape.items[0] : 1;
        Linear extent = model_extent(model, memref, i, INSTANCE_SHARED);
        if (!model_proves_at_most(model, linear_constant(0), index) ||
            !model_proves_at_most(model, linear_offset(index, length), extent))
            return false;
    }
    return true;
}

/* Leaves the model assuming more than it did. */
static bool division_is_defined(Model *model, const Op *division)
{
    const Value *dividend = op_operand(division, 0);
    Linear divisor = model_read(model, op_operand(division, 1), INSTANCE_SHARED, READ_SIGNED);
    ModelMark mark = model_mark(model);
    model_assume_equal(model, divisor, linear_constant(0));
    if (!linear_is_known(divisor) || model_is_possible(model))
        return false;
    if (op_is(division, ARITH_DIVUI) || op_is(division, ARITH_REMUI) ||
        op_is(division, ARITH_CEILDIVUI))
        return true;
    model_rewind(model, mark);
    model_assume_equal(model, divisor, linear_constant(-1));
    model_assume_equal(model, model_read(model, dividend, INSTANCE_SHARED, READ_SIGNED),
                       linear_number(type_interval(dividend->type, READ_SIGNED).low));
    return !model_is_possible(model);
}

static bool is_division(const Op *op)
{
    return op_has_trait(op, ELEMENTWISE) && op->operand_count == 2 && !op_is_speculatable(op);
}

static bool touches_buffer(const Op *op)
{
    for (size_t i = 0; i < op->operand_count; i++)
        if (op_operand(op, i)->type->kind == TYPE_MEMREF &&
            (op_operand_marks(op, i) & (MARK_READ | MARK_WRITTEN)))
            return true;
    return false;
}

static bool may_crash(Analysis *analysis, const Op *op, const Op *root, const Op *from)
{
    if (!is_division(op) && !touches_buffer(op))
        return false;
    if (!is_division(op) && !op_has_subscripts(op))
        return true;
    Model model = {.ranges = &analysis->ranges};
    model_assume_reached(&model, from, NULL, INSTANCE_SHARED);
    model_assume_reached(&model, op, root, INSTANCE_SHARED);
    bool is_safe = (is_division(op) ? division_is_defined : access_is_in_bounds)(&model, op);
    model_free(&model);
    return !is_safe;
}

static const Op *search(Analysis *analysis, const Op *root, const Op *from, unsigned *calls)
{
    FOR_EACH_NESTED_OP (op, root) {
        if (may_crash(analysis, op, root, from))
            return op;
        if (!op_has_trait(op, CALL_LIKE))
            continue;
        const Op *callee = analysis_callee(analysis, op);
        if (!callee || ++*calls > MAX_CALLS || search(analysis, callee, NULL, calls))
            return op;
    }
    return NULL;
}

const Op *find_hazard(Analysis *analysis, const Op *root, const Op *from)
{
    unsigned calls = 0;
    return search(analysis, root, from, &calls);
}
