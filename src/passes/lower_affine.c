#include "passes/lower_affine.h"

#include "dialect/affine/affine.h"
#include "ir/fold.h"

static bool lower(Rewriter *rw, Op *op)
{
    ValueVec results = {0};
    rewriter_before(rw, op);
    bool lowered = fold_op(rw, op, &results);
    if (!lowered) {
        normalize_op(rw, op);
        lowered = affine_expand(rw, op, &results);
    }
    if (lowered)
        rewriter_replace_op(rw, op, VALUES_IN(results));
    vec_free(&results);
    return lowered;
}

bool lower_affine(Rewriter *rw, Op *root)
{
    for (Op *op = op_next_preorder(root, root), *next; op; op = next) {
        next = op_next_preorder(op, root);
        if (op->info->dialect == &affine_dialect && !lower(rw, op))
            return false;
    }
    return true;
}

static bool convert(Conversion *conversion, Op *op, Values operands, const void *data)
{
    (void)operands;
    (void)data;
    return lower(conversion->rw, op);
}

static const ConversionPattern patterns[] = {
    {AFFINE_APPLY, convert, NULL},
    {AFFINE_MIN, convert, NULL},
    {AFFINE_MAX, convert, NULL},
    {AFFINE_DELINEARIZE_INDEX, convert, NULL},
    {0},
};

const ConversionRules affine_to_arith_rules = {.patterns = patterns};
