#include "passes/lower_affine.h"

#include "dialect/affine/affine.h"
#include "dialect/math/math.h"
#include "ir/builtin.h"
#include "ir/fold.h"

/* Builds what takes the place of the op's results, and appends it. */
static bool build_replacements(Rewriter *rw, Op *op, ValueVec *values)
{
    rewriter_before(rw, op);
    if (fold_op(rw, op, values))
        return true;
    if (op->info->dialect != &affine_dialect)
        return false;
    normalize_op(rw, op);
    return affine_expand(rw, op, values);
}

/* The output is MLIR's, whose pass also folds the math ops that it comes across, and which replaces
 * nothing until the end, so that one fold never leads to another. */
bool lower_affine(Rewriter *rw, Op *root)
{
    OpVec replaced = {0};
    ValueVec values = {0};
    bool succeeded = true;
    for (Op *op = op_next_preorder(root, root); op && succeeded; op = op_next_preorder(op, root)) {
        bool is_affine = op->info->dialect == &affine_dialect;
        if (!is_affine && op->info->dialect != &math_dialect)
            continue;
        if (build_replacements(rw, op, &values))
            vec_push(&replaced, op);
        else
            succeeded = !is_affine;
    }

    /* A replacement may itself be replaced. Holding them as the operands of a detached op
     * keeps them current. */
    Rewriter detached = {.context = rw->context};
    Op *holder = build_op(&detached, BUILTIN_CAST, .operands = VALUES_IN(values));
    for (size_t i = 0, next = 0; i < replaced.count; next += replaced.items[i++]->result_count)
        rewriter_replace_op(
            rw, replaced.items[i],
            values_slice(op_operands(holder), next, replaced.items[i]->result_count));
    rewriter_erase_op(&detached, holder);
    vec_free(&replaced);
    vec_free(&values);
    return succeeded;
}

static bool convert(Conversion *conversion, Op *op, Values operands, const void *data)
{
    (void)operands;
    (void)data;
    ValueVec values = {0};
    bool lowered = build_replacements(conversion->rw, op, &values);
    if (lowered)
        rewriter_replace_op(conversion->rw, op, VALUES_IN(values));
    vec_free(&values);
    return lowered;
}

static const ConversionPattern patterns[] = {
    {AFFINE_APPLY, convert, NULL},
    {AFFINE_MIN, convert, NULL},
    {AFFINE_MAX, convert, NULL},
    {AFFINE_DELINEARIZE_INDEX, convert, NULL},
    {0},
};

const ConversionRules affine_to_arith_rules = {.patterns = patterns};
