/* Finds each value's lane stride and each op's treatment. */
#include "analysis/integers/guards.h"
#include "analysis/memory/accesses.h"
#include "analysis/memory/hazards.h"
#include "dialect/affine/affine.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/scf.h"
#include "ir/effects.h"
#include "rewrites/loops/vectorize/lanes.h"

/* ---- Lane strides ---- */

static bool is_uniform(const Lanes *lanes, const Value *value)
{
    return lane_stride(lanes, value) == 0;
}

static bool uses_varying_value(const Lanes *lanes, const Op *root)
{
    FOR_EACH_NESTED_OP (op, root)
        for (size_t i = 0; i < op->operand_count; i++)
            if (lane_stride(lanes, op_operand(op, i)) != 0)
                return true;
    return false;
}

static int64_t stride_of_sum(int64_t a, int64_t b)
{
    int64_t sum;
    return a != IRREGULAR && b != IRREGULAR && checked_add(a, b, &sum) ? sum : IRREGULAR;
}

static int64_t stride_of_multiple(int64_t stride, int64_t factor)
{
    int64_t product;
    return stride != IRREGULAR && checked_multiply(stride, factor, &product) ? product : IRREGULAR;
}

static int64_t affine_stride(const Lanes *lanes, const Op *apply, const AffineExpr *expr)
{
    if (expr->kind == AFFINE_CONSTANT)
        return 0;
    if (!expr->left) {
        size_t skipped = expr->kind == AFFINE_SYMBOL ? op_map(apply).dim_count : 0;
        return lane_stride(lanes, op_operand(apply, skipped + (size_t)expr->value));
    }
    int64_t a = affine_stride(lanes, apply, expr->left);
    int64_t b = affine_stride(lanes, apply, expr->right);
    if (expr->kind == AFFINE_ADD)
        return stride_of_sum(a, b);
    if (expr->kind == AFFINE_MUL && expr->right->kind == AFFINE_CONSTANT)
        return stride_of_multiple(a, expr->right->value);
    return a == 0 && b == 0 ? 0 : IRREGULAR;
}

/* Sums and multiples keep a constant stride, even where they wrap. */
static int64_t regular_stride(const Lanes *lanes, const Op *op)
{
    if (op->result_count != 1 || op->operand_count == 0 ||
        !type_is_integer_or_index(op_result(op, 0)->type))
        return IRREGULAR;
    if (op_is(op, AFFINE_APPLY))
        return affine_stride(lanes, op, op_map(op).results.items[0]);
    const Value *left = op_operand(op, 0), *right = op_operand(op, op->operand_count - 1);
    int64_t a = lane_stride(lanes, left), b = lane_stride(lanes, right), factor;
    if (op_is(op, ARITH_INDEX_CAST) || op_is(op, ARITH_INDEX_CASTUI))
        return left->type->width == op_result(op, 0)->type->width ? a : IRREGULAR;
    if (op_is(op, ARITH_ADDI) || op_is(op, ARITH_SUBI))
        return stride_of_sum(a, stride_of_multiple(b, op_is(op, ARITH_SUBI) ? -1 : 1));
    if (op_is(op, ARITH_MULI) && value_constant_int(a == 0 ? left : right, &factor))
        return stride_of_multiple(a == 0 ? b : a, factor);
    return IRREGULAR;
}

void make_irregular(Lanes *lanes, const Value *value)
{
    lanes->has_changed |= lane_stride(lanes, value) != IRREGULAR;
    map_put_int(&lanes->lane_strides, value, IRREGULAR);
}

static void make_all_irregular(Lanes *lanes, Values values)
{
    for (size_t i = 0; i < values.count; i++)
        make_irregular(lanes, values_at(values, i));
}

/* A value that gets its value from several places keeps no stride but 0. */
static void pass_on(Lanes *lanes, Values values, Values receivers)
{
    for (size_t i = 0; i < values.count; i++)
        if (!is_uniform(lanes, values_at(values, i)))
            make_irregular(lanes, values_at(receivers, i));
}

/* ---- Treatments ---- */

bool accesses_one_row(const Lanes *lanes, const Op *op)
{
    if (!op_is(op, MEMREF_LOAD) && !op_is(op, MEMREF_STORE))
        return false;
    const Type *type = access_buffer(op)->type;
    Values indices = access_indices(op);
    if (indices.count == 0 || !fills_whole_bytes(type->element))
        return false;
    for (size_t i = 0; i + 1 < indices.count; i++)
        if (!is_uniform(lanes, values_at(indices, i)))
            return false;
    return memref_has_unit_stride(type);
}

static bool accesses_neighbours(const Lanes *lanes, const Op *op)
{
    return accesses_one_row(lanes, op) &&
           lane_stride(lanes, op_operand(op, op->operand_count - 1)) == 1;
}

static bool is_elementwise_on_numbers(const Op *op)
{
    for (size_t i = 0; i < op->operand_count; i++)
        if (!type_is_number(op_operand(op, i)->type))
            return false;
    return op_has_trait(op, ELEMENTWISE);
}

static bool diverges(const Lanes *lanes, const Op *op)
{
    if (op_is(op, SCF_FOR))
        return !is_uniform(lanes, for_lower(op)) || !is_uniform(lanes, for_upper(op)) ||
               !is_uniform(lanes, for_step(op));
    return !is_uniform(lanes, op_operand(op_is(op, SCF_WHILE) ? while_before(op)->last : op, 0));
}

static Treatment choose_treatment(const Lanes *lanes, const Op *op)
{
    const Value *guarded = guard_of(op).condition;
    if (map_has(&lanes->pinned, op))
        return RUN_PER_LANE;
    if (guarded && !is_uniform(lanes, guarded))
        return RUN_AS_GUARD;
    if (op_is(op, SCF_IF) && diverges(lanes, op) &&
        branches_are_harmless(editor_ranges(lanes->editor), op))
        return RUN_BOTH_SIDES;
    if (op_is(op, SCF_FOR) || op_is(op, SCF_IF) || op_is(op, SCF_WHILE))
        return diverges(lanes, op) ? RUN_MASKED : RUN_IN_STEP;
    if (!uses_varying_value(lanes, op))
        return op_may_panic(op) || !(op_effects(op) & ~(unsigned)EFFECT_READ) ? RUN_ONCE
                                                                              : RUN_PER_LANE;
    if (regular_stride(lanes, op) != IRREGULAR)
        return RUN_ONCE;
    return is_elementwise_on_numbers(op) || accesses_neighbours(lanes, op) ? RUN_AS_VECTOR
                                                                           : RUN_PER_LANE;
}

/* ---- The fixed point ---- */

bool lanes_share_counter(const Lanes *lanes, const Op *loop)
{
    return is_uniform(lanes, for_lower(loop))
               ? is_uniform(lanes, for_step(loop))
               : is_uniform(lanes, for_upper(loop)) && value_is_int(for_step(loop), 1);
}

static void classify_block(Lanes *lanes, const Block *block);

static void classify_for(Lanes *lanes, const Op *loop)
{
    int64_t counter = lanes_share_counter(lanes, loop)    ? 0
                      : is_uniform(lanes, for_step(loop)) ? lane_stride(lanes, for_lower(loop))
                                                          : IRREGULAR;
    map_put_int(&lanes->lane_strides, for_induction(loop), counter);
    pass_on(lanes, for_inits(loop), op_results(loop));
    pass_on(lanes, op_results(loop), for_iter_args(loop));
    classify_block(lanes, for_body(loop));
    pass_on(lanes, for_yielded(loop), op_results(loop));
}

/* Inside, a value is uniform if the lanes that are still running agree. */
static void classify_while(Lanes *lanes, const Op *loop)
{
    const Block *before = while_before(loop), *after = while_after(loop);
    Values forwarded = values_drop(op_operands(before->last), 1);
    pass_on(lanes, op_operands(loop), block_arguments(before));
    classify_block(lanes, before);
    pass_on(lanes, forwarded, block_arguments(after));
    pass_on(lanes, forwarded, op_results(loop));
    classify_block(lanes, after);
    pass_on(lanes, op_operands(after->last), block_arguments(before));
}

static void classify_branch(Lanes *lanes, const Op *op, const Block *branch)
{
    if (!branch)
        return;
    classify_block(lanes, branch);
    pass_on(lanes, op_operands(branch->last), op_results(op));
}

static void classify_op(Lanes *lanes, const Op *op)
{
    Treatment treatment = choose_treatment(lanes, op);
    map_put_int(&lanes->treatments, op, treatment);
    /* An earlier round may have left another stride: `k - i` turns uniform when the lanes stop
     * sharing the counter `k`. */
    for (size_t i = 0; treatment == RUN_ONCE && i < op->result_count; i++)
        map_put_int(&lanes->lane_strides, op_result(op, i),
                    uses_varying_value(lanes, op) ? regular_stride(lanes, op) : 0);
    if (treatment != RUN_ONCE && treatment != RUN_IN_STEP && treatment != RUN_AS_GUARD)
        make_all_irregular(lanes, op_results(op));
    if (treatment == RUN_ONCE || treatment == RUN_PER_LANE || op->region_count == 0)
        return;
    if (op_is(op, SCF_FOR)) {
        classify_for(lanes, op);
    } else if (op_is(op, SCF_WHILE)) {
        classify_while(lanes, op);
    } else if (treatment == RUN_AS_GUARD) {
        classify_branch(lanes, op, guard_of(op).passes_if ? if_then(op) : if_else(op));
    } else {
        classify_branch(lanes, op, if_then(op));
        classify_branch(lanes, op, if_else(op));
    }
}

static void classify_block(Lanes *lanes, const Block *block)
{
    for (const Op *op = block->first; op != block->last; op = op->next)
        classify_op(lanes, op);
}

/* Only carried values reach back to the next round. They only ever become irregular, so this ends.
 */
void classify_lanes(Lanes *lanes)
{
    do {
        lanes->has_changed = false;
        map_clear(&lanes->treatments);
        classify_block(lanes, for_body(lanes->loop));
    } while (lanes->has_changed);
}
