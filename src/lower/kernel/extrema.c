/* Reussir has no `min` or `max`, so a loop keeps the largest value with
 * `if x > m { x } else { m }`. The comparison then uses a partial result, which no reduction
 * allows. A single min or max op avoids that. */
#include "dialect/arith/arith.h"
#include "dialect/scf/scf.h"
#include "lower/kernel/kernel.h"

/* The op that gives `a` if `a predicate b` holds, and otherwise `b`. */
static const OpDef *extremum_for(IntPredicate predicate)
{
    static const OpDef *const extrema[] = {
        [CMPI_SLT] = ARITH_MINSI, [CMPI_SLE] = ARITH_MINSI, [CMPI_SGT] = ARITH_MAXSI,
        [CMPI_SGE] = ARITH_MAXSI, [CMPI_ULT] = ARITH_MINUI, [CMPI_ULE] = ARITH_MINUI,
        [CMPI_UGT] = ARITH_MAXUI, [CMPI_UGE] = ARITH_MAXUI,
    };
    return extrema[predicate];
}

static const OpDef *extremum_of(const Op *select)
{
    const Op *comparison = value_op(op_operand(select, 0));
    if (!op_is(comparison, ARITH_CMPI))
        return NULL;
    IntPredicate predicate = (IntPredicate)op_int_attr(comparison, "predicate");
    for (size_t left = 0; left < 2; left++) {
        if (op_operand(comparison, left) == op_operand(select, 1) &&
            op_operand(comparison, 1 - left) == op_operand(select, 2))
            return extremum_for(left == 0 ? predicate : cmpi_swapped(predicate));
    }
    return NULL;
}

/* Whether a counted loop carries the value, or it is an earlier step of the same kind. */
static bool may_be_partial(const Value *value, const OpDef *extremum)
{
    CarriedValue carried;
    return find_carried_value(value, &carried) || op_is(value_op(value), extremum);
}

bool recognize_running_extrema(Rewriter *rw, Op *function)
{
    bool changed = false;
    for (Op *op = function, *next; op; op = next) {
        next = op_next_preorder(op, function);
        const OpDef *extremum = op_is(op, ARITH_SELECT) ? extremum_of(op) : NULL;
        if (!extremum || !(may_be_partial(op_operand(op, 1), extremum) ||
                           may_be_partial(op_operand(op, 2), extremum)))
            continue;
        rewriter_before(rw, op);
        Value *result = build_binary(rw, extremum, op_operand(op, 1), op_operand(op, 2));
        rewriter_replace_uses(rw, op_result(op, 0), result);
        rewriter_erase_op(rw, op);
        changed = true;
    }
    return changed;
}
