#include "analysis/memory/hazards.h"

#include "analysis/integers/model.h"
#include "analysis/memory/accesses.h"
#include "dialect/affine/affine.h"
#include "dialect/scf/bounds.h"
#include "ir/effects.h"

enum {
    MAX_CALLS = 64, /* Calls examined for one query. */
};

/* Whether the model's assumptions prove a load or store to be in bounds. */
static bool access_is_in_bounds(Model *model, const Op *op)
{
    ElementAccess access = describe_access(op);
    const Value *memref = access_buffer(op);
    if (access.vector && (access.vector->shape.count != 1 || access.vector->flags))
        return false;
    int64_t lanes = access.vector ? access.vector->shape.items[0] : 1;
    for (size_t i = 0; i < memref->type->shape.count; i++) {
        Linear index = model_index(model, access_subscript(&access, i), ITERATION_SHARED);
        int64_t length = access_lane_dimension(&access, i) == 0 ? lanes : 1;
        Linear extent = model_extent(model, memref, i, ITERATION_SHARED);
        if (!model_proves_at_most(model, linear_constant(0), index) ||
            !model_proves_at_most(model, linear_offset(index, length), extent))
            return false;
    }
    return true;
}

/* Whether the load is in bounds whichever way the conditional goes. The conditions from `scope`
 * inward still hold; it may be NULL. */
static bool is_safe_load(Ranges *ranges, const Op *load, const Op *conditional, const Op *scope)
{
    if (value_is_inside(access_buffer(load), conditional))
        return false;
    Model model = model_at(ranges, conditional);
    if (scope)
        model_assume_reached(&model, load, scope, ITERATION_SHARED);
    bool is_safe = access_is_in_bounds(&model, load);
    model_free(&model);
    return is_safe;
}

static bool is_harmless(Ranges *ranges, const Op *op, const Op *conditional, const Op *scope)
{
    return op_is_load(op) && !describe_access(op).vector
               ? is_safe_load(ranges, op, conditional, scope)
               : op_is(op, SCF_IF) || (op_can_be_hoisted(op) && op_overflow(op) == 0);
}

bool op_is_harmless_in(Ranges *ranges, const Op *op, const Op *conditional)
{
    return is_harmless(ranges, op, conditional, NULL);
}

bool either_branch_may_run(Ranges *ranges, const Op *conditional)
{
    const Op *top = NULL;
    FOR_EACH_NESTED_OP (op, conditional) {
        int64_t step;
        top = op_parent(op) == conditional ? op : top;
        if (!(op_is(op, SCF_FOR) && for_scaled_step(op, 1, &step)) &&
            !is_harmless(ranges, op, conditional, top == op ? NULL : top))
            return false;
    }
    return true;
}

bool branches_are_harmless(Ranges *ranges, const Op *conditional)
{
    FOR_EACH_NESTED_OP (op, conditional)
        if (!op_is_harmless_in(ranges, op, conditional))
            return false;
    return true;
}

/* Leaves extra assumptions in the model, which the caller must rewind. */
static bool division_is_defined(Model *model, const Op *division)
{
    const Value *dividend = op_operand(division, 0);
    Linear divisor = model_read(model, op_operand(division, 1), ITERATION_SHARED, READ_SIGNED);
    ModelMark mark = model_mark(model);
    model_assume_equal(model, divisor, linear_constant(0));
    if (!linear_is_known(divisor) || model_is_possible(model))
        return false;
    if (op_is(division, ARITH_DIVUI) || op_is(division, ARITH_REMUI) ||
        op_is(division, ARITH_CEILDIVUI))
        return true;
    model_rewind(model, mark);
    model_assume_equal(model, divisor, linear_constant(-1));
    model_assume_equal(model, model_read(model, dividend, ITERATION_SHARED, READ_SIGNED),
                       linear_number(type_interval(dividend->type, READ_SIGNED).low));
    return !model_is_possible(model);
}

static bool is_division(const Op *op)
{
    return op_has_trait(op, ELEMENTWISE) && op->operand_count == 2 && !op_is_speculatable(op);
}

/* Whether it reads or writes a memref at places that it does not describe. */
static bool touches_undescribed(const Op *op)
{
    size_t described =
        OP_INTERFACE(op, MemoryAccess) ? describe_access(op).buffer_operand : SIZE_MAX;
    for (size_t i = 0; i < op->operand_count; i++)
        if (i != described && op_operand(op, i)->type->kind == TYPE_MEMREF &&
            (op_operand_marks(op, i) & (MARK_READ | MARK_WRITTEN)))
            return true;
    return false;
}

static bool may_crash(Analysis *analysis, const Op *op, const Op *root, const Op *from)
{
    if (op->info->dialect == &affine_dialect && affine_may_divide_by_zero(op))
        return true;
    if (touches_undescribed(op) || op_trusts_tensor_bounds(op))
        return true;
    if (!is_division(op) && !op_accesses_elements(op))
        return false;
    Model model = model_at(&analysis->ranges, from);
    model_assume_reached(&model, op, root, ITERATION_SHARED);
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
