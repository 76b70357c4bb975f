/* `if a[i] > m { a[i] } else { m }` loads one element twice, and CSE merges loads only within a
 * block. With one load, the branch is known to yield what the condition tested: here that makes a
 * maximum, and in `if a[i] != 0 { x / a[i] }` it proves a guard. */
#include "dialect/memref/memref.h"
#include "dialect/scf/scf.h"
#include "ir/effects.h"
#include "lower/kernel/kernel.h"

enum {
    FARTHEST_LOAD = 64, /* In ops looked at. It keeps the search linear. */
};

/* Looks back from the load, and out of the conditionals around it, as far as nothing writes. */
static Op *find_earlier_load(const Op *load)
{
    const Op *at = load;
    for (int steps = 0; steps < FARTHEST_LOAD; steps++) {
        Op *op = at->previous;
        if (!op && op_is(op_parent(at), SCF_IF)) {
            at = op_parent(at);
            continue;
        }
        if (!op || op->region_count != 0 || (op_own_effects(op) & ~(unsigned)EFFECT_READ))
            return NULL;
        if (op_is(op, MEMREF_LOAD) && op->attrs == load->attrs &&
            values_equal(op_operands(op), op_operands(load)))
            return op;
        at = op;
    }
    return NULL;
}

bool reuse_tested_loads(Rewriter *rw, Op *function)
{
    bool changed = false;
    for (Op *op = function, *next; op; op = next) {
        next = op_next_preorder(op, function);
        const Op *earlier =
            op_is(op, MEMREF_LOAD) && op_is(op_parent(op), SCF_IF) ? find_earlier_load(op) : NULL;
        if (!earlier)
            continue;
        rewriter_replace_op(rw, op, op_results(earlier));
        changed = true;
    }
    return changed;
}
