#include "rewrites/loops/lanes.h"

#include "analysis/dependence/reduction.h"
#include "analysis/integers/guards.h"
#include "analysis/memory/hazards.h"
#include "analysis/names.h"
#include "dialect/memref/memref.h"
#include "dialect/reussir/types.h"
#include "dialect/scf/bounds.h"
#include "ir/effects.h"
#include "rewrites/loops/ordering.h"

void lanes_free(Lanes *lanes)
{
    map_free(&lanes->lane_strides);
    map_free(&lanes->treatments);
}

/* ---- Lane strides ---- */

static bool uses_varying_value(const Lanes *lanes, const Op *root)
{
    FOR_EACH_NESTED_OP (op, root)
        for (size_t i = 0; i < op->operand_count; i++)
            if (lane_stride(lanes, op_operand(op, i)) != 0)
                return true;
    return false;
}

/* Sums and multiples keep a constant stride, even where they wrap. */
static int64_t regular_stride(const Lanes *lanes, const Op *op)
{
    if (op->result_count != 1 || op->operand_count == 0 ||
        !type_is_integer_or_index(op_result(op, 0)->type))
        return IRREGULAR;
    const Value *left = op_operand(op, 0), *right = op_operand(op, op->operand_count - 1);
    int64_t a = lane_stride(lanes, left), b = lane_stride(lanes, right), factor, stride;
    if (a == IRREGULAR || b == IRREGULAR)
        return IRREGULAR;
    if (op_is(op, ARITH_INDEX_CAST) || op_is(op, ARITH_INDEX_CASTUI))
        return left->type->width == op_result(op, 0)->type->width ? a : IRREGULAR;
    bool is_regular = op_is(op, ARITH_ADDI) ? checked_add(a, b, &stride)
                      : op_is(op, ARITH_SUBI)
                          ? checked_subtract(a, b, &stride)
                          : op_is(op, ARITH_MULI) &&
                                value_constant_int(a == 0 ? left : right, &factor) &&
                                checked_multiply(a == 0 ? b : a, factor, &stride);
    return is_regular ? stride : IRREGULAR;
}

/* ---- Treatments ---- */

static bool accesses_neighbours(const Lanes *lanes, const Op *op)
{
    if (!op_is(op, MEMREF_LOAD) && !op_is(op, MEMREF_STORE))
        return false;
    const Type *type = access_buffer(op)->type;
    Values indices = access_indices(op);
    if (indices.count == 0 || !fills_whole_bytes(type->element))
        return false;
    for (size_t i = 0; i < indices.count; i++)
        if (lane_stride(lanes, values_at(indices, i)) != (i + 1 == indices.count))
            return false;
    return memref_has_unit_stride(type);
}

static bool is_elementwise_on_numbers(const Op *op)
{
    for (size_t i = 0; i < op->operand_count; i++)
        if (!type_is_number(op_operand(op, i)->type))
            return false;
    return op_has_trait(op, ELEMENTWISE);
}

static Treatment choose_treatment(const Lanes *lanes, const Op *op)
{
    if (op_is(op, SCF_FOR))
        return RUN_IN_STEP;
    if (op_is(op, SCF_IF) && lane_stride(lanes, op_operand(op, 0)) == 0)
        return RUN_IN_STEP;
    if (op_is(op, SCF_IF))
        return branches_are_harmless(editor_ranges(lanes->editor), op) ? RUN_BOTH_SIDES
                                                                       : RUN_PER_LANE;
    if (!uses_varying_value(lanes, op))
        return op_may_panic(op) || !(op_effects(op) & ~(unsigned)EFFECT_READ) ? RUN_ONCE
                                                                              : RUN_PER_LANE;
    if (regular_stride(lanes, op) != IRREGULAR)
        return RUN_ONCE;
    return is_elementwise_on_numbers(op) || accesses_neighbours(lanes, op) ? RUN_AS_VECTOR
                                                                           : RUN_PER_LANE;
}

/* Marks the value's lane stride as IRREGULAR. Returns whether that changed it. */
static bool make_irregular(Lanes *lanes, const Value *value)
{
    bool changed = lane_stride(lanes, value) != IRREGULAR;
    map_put_int(&lanes->lane_strides, value, IRREGULAR);
    return changed;
}

/* For each of `values` (what a region yields, or a loop's initial values) that differs
 * between lanes, marks the op's matching result and carried value irregular. Returns whether
 * a result changed. */
static bool propagate_irregular(Lanes *lanes, const Op *op, Values values)
{
    bool changed = false;
    for (size_t i = 0; i < values.count; i++) {
        if (lane_stride(lanes, values_at(values, i)) == 0)
            continue;
        changed |= make_irregular(lanes, op_result(op, i));
        if (op_is(op, SCF_FOR))
            make_irregular(lanes, values_at(for_iter_args(op), i));
    }
    return changed;
}

/* One pass of the fixed-point iteration, in which values only ever become irregular. Returns
 * whether a result of a loop or conditional did. */
static bool classify(Lanes *lanes, const Block *block)
{
    bool changed = false;
    for (const Op *op = block->first; op != block->last; op = op->next) {
        Treatment treatment = choose_treatment(lanes, op);
        map_put_int(&lanes->treatments, op, treatment);
        if (treatment == RUN_ONCE && uses_varying_value(lanes, op))
            map_put_int(&lanes->lane_strides, op_result(op, 0), regular_stride(lanes, op));
        for (size_t i = 0;
             treatment != RUN_ONCE && treatment != RUN_IN_STEP && i < op->result_count; i++)
            make_irregular(lanes, op_result(op, i));
        if (treatment != RUN_IN_STEP && treatment != RUN_BOTH_SIDES)
            continue;
        if (op_is(op, SCF_FOR))
            propagate_irregular(lanes, op, for_inits(op));
        for (size_t i = 0; i < op->region_count && op_body(op, i); i++) {
            changed |= classify(lanes, op_body(op, i));
            changed |= propagate_irregular(lanes, op, op_operands(op_body(op, i)->last));
        }
    }
    return changed;
}

/* ---- Deciding ---- */

/* An op that runs once for each lane may leave each a record of its own. */
static bool fits_lanes(const Lanes *lanes, const Value *result)
{
    const Type *type = result->type;
    return lane_stride(lanes, result) == 0 || type_is_number(type) ||
           (treatment_of(lanes, value_op(result)) == RUN_PER_LANE &&
            type_is(type, REUSSIR_RECORD_TYPE) && type_is_trivial(type));
}

static bool check_op(const Lanes *lanes, const Op *op)
{
    LoopEditor *editor = lanes->editor;
    Guard guard = guard_of(op);
    if (guard.condition && lane_stride(lanes, guard.condition) != 0)
        return refuse(
            editor, op,
            "this guard differs from lane to lane; test the shapes before the loop, or split "
            "off the iterations that need it");
    for (size_t i = 0; op_is(op, SCF_FOR) && i < FOR_CONTROL_OPERANDS; i++)
        if (lane_stride(lanes, op_operand(op, i)) != 0)
            return refuse(editor, op, "the bounds of this loop differ from lane to lane");
    for (size_t i = 0; i < op->result_count; i++)
        if (!fits_lanes(lanes, op_result(op, i)))
            return refuse(editor, op, "each lane needs a '%s' of its own, which no vector can hold",
                          type_text(op_result(op, i)->type));
    return true;
}

static bool check_carried_values(Lanes *lanes, bool may_reassociate)
{
    const Op *loop = lanes->loop;
    for (size_t i = 0; i < loop->result_count; i++) {
        Reduction reduction;
        if (!find_reduction(editor_ranges(lanes->editor), loop, i, &reduction))
            return refuse(lanes->editor, loop,
                          "each iteration needs what the one before leaves in %s",
                          carried_title(loop, i));
        vec_free(&reduction.steps);
        if (reduction.strict_step && !may_reassociate)
            return refuse(lanes->editor, reduction.strict_step,
                          "these floats would be combined in another order, which changes the "
                          "rounding; `reassociate` allows that");
        if (reduction.combiner) {
            make_irregular(lanes, values_at(for_iter_args(loop), i));
            make_irregular(lanes, op_result(loop, i));
        }
    }
    return true;
}

static const Block *block_holding(const Op *op, const Op *ancestor)
{
    while (op_parent(op) != ancestor)
        op = op_parent(op);
    return op->block;
}

/* All lanes finish one op before any starts the next. So a later lane overtakes an earlier one at
 * an earlier inner iteration, or in the same one at an earlier op. */
static bool lanes_swap(const Reordering *self, Model *model, const Access *first,
                       const Access *second)
{
    const Lanes *lanes = self->data;
    if (!assume_same_group(model, lanes->loop, (uint64_t)lanes->width))
        return false;
    for (const Block *block = for_body(lanes->loop);;) {
        const Op *a = op_ancestor_in(first->op, block), *b = op_ancestor_in(second->op, block);
        if (a != b)
            return op_is_before(b, a) && order_is_possible(model);
        if (treatment_of(lanes, a) != RUN_IN_STEP)
            return false;
        block = block_holding(first->op, a);
        if (block != block_holding(second->op, a))
            return false;
        if (op_is(a, SCF_FOR) && try_inner_overtaking(model, a))
            return true;
    }
}

bool plan_lanes(Lanes *lanes, bool may_reassociate)
{
    const Op *loop = lanes->loop;
    int64_t step;
    if (!for_scaled_step(loop, 1, &step))
        return refuse(lanes->editor, loop, "the step of this loop must be a positive constant");
    map_put_int(&lanes->lane_strides, for_induction(loop), step);
    if (!check_carried_values(lanes, may_reassociate))
        return false;
    while (classify(lanes, for_body(loop))) {
    }
    FOR_EACH_NESTED_OP (op, loop)
        if ((op == loop || map_has(&lanes->treatments, op)) && !check_op(lanes, op))
            return false;
    return require_order_kept(lanes->editor,
                              &(Reordering){{loop, loop}, lanes_swap, .data = lanes});
}
