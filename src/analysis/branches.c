#include "analysis/branches.h"

#include "dialect/scf/scf.h"

enum {
    MAX_OPS_EVALUATED = 5000,
};

bool op_is_conditional(const Op *op)
{
    return op_is(op, SCF_IF) || op_is(op, SCF_INDEX_SWITCH);
}

bool op_is_branch(const Op *op)
{
    return op_is_conditional(op) && (!op_is(op, SCF_IF) || if_else(op));
}

/* ---- Flags ---- */

static Truth truth_of(bool holds)
{
    return holds ? TRUTH_ALWAYS : TRUTH_NEVER;
}

static Truth negation(Truth truth)
{
    return truth == TRUTH_UNKNOWN ? truth : truth_of(truth == TRUTH_NEVER);
}

static Truth conjunction(Truth a, Truth b)
{
    return a == TRUTH_ALWAYS || b == TRUTH_NEVER ? b : a;
}

/* Canonicalization folds the negation of a comparison into its predicate. */
static bool are_opposite(const Value *a, const Value *b)
{
    const Op *first = value_op_if(a, ARITH_CMPI), *second = value_op_if(b, ARITH_CMPI);
    return first && second && values_equal(op_operands(first), op_operands(second)) &&
           cmpi_negated((IntPredicate)op_int_attr(first, "predicate")) ==
               op_int_attr(second, "predicate");
}

/* Looks through what an scf.while forwards from its first region to its second and to its results.
 * Until it is canonicalized, that includes constants. */
static const Value *before_forwarding(const Value *value)
{
    while (op_is(value_owner(value), SCF_WHILE) &&
           value_block(value) != while_before(value_owner(value)))
        value = op_operand(while_before(value_owner(value))->last, value->index + 1);
    return value;
}

static Truth evaluate(const Block *block, const Value *flag, int *budget);

static Truth evaluate_logic(const Block *block, const Op *op, int *budget)
{
    if (!op_is(op, ARITH_SELECT) && !op_is(op, ARITH_ANDI) && !op_is(op, ARITH_ORI) &&
        !op_is(op, ARITH_XORI))
        return TRUTH_UNKNOWN;
    Truth first = evaluate(block, op_operand(op, 0), budget);
    if (op_is(op, ARITH_SELECT) && first != TRUTH_UNKNOWN)
        return evaluate(block, op_operand(op, first == TRUTH_ALWAYS ? 1 : 2), budget);
    Truth second = evaluate(block, op_operand(op, 1), budget);
    if (op_is(op, ARITH_ANDI))
        return conjunction(first, second);
    if (op_is(op, ARITH_ORI))
        return negation(conjunction(negation(first), negation(second)));
    return first == TRUTH_UNKNOWN || second == TRUTH_UNKNOWN ? TRUTH_UNKNOWN
                                                             : truth_of(first != second);
}

static Truth evaluate(const Block *block, const Value *flag, int *budget)
{
    int64_t constant;
    flag = before_forwarding(flag);
    if (value_constant_int(flag, &constant))
        return truth_of(constant != 0);
    if (--*budget < 0)
        return TRUTH_UNKNOWN;
    for (const Block *at = block; at && block_parent(at); at = block_parent(at)->block) {
        const Op *branch = block_parent(at);
        if (op_is_branch(branch) && value_op(flag) == branch)
            return evaluate(block, op_operand(at->last, flag->index), budget);
        if (op_is(branch, SCF_IF) && before_forwarding(op_operand(branch, 0)) == flag)
            return truth_of(at == if_then(branch));
        if (op_is(branch, SCF_IF) && are_opposite(op_operand(branch, 0), flag))
            return truth_of(at != if_then(branch));
    }
    return evaluate_logic(block, value_op(flag), budget);
}

Truth truth_through(const Block *block, const Value *flag)
{
    int budget = MAX_OPS_EVALUATED;
    return evaluate(block, flag, &budget);
}
