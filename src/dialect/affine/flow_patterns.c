/* Folds and canonicalization of affine.for, affine.parallel and affine.if. */
#include "dialect/affine/hooks.h"

/* ---- Loops ---- */

/* How often an affine.for runs: 0, 1, or 2 for more. -1 if that is not known. */
static int rough_trips(const Op *loop)
{
    LoopDimension range = loop_dimension(loop, 0);
    if (has_mapped_bounds(range) || range.lower.value || range.upper.value ||
        range.step.constant <= 0)
        return -1;
    if (range.upper.constant <= range.lower.constant)
        return 0;
    uint64_t span = (uint64_t)range.upper.constant - (uint64_t)range.lower.constant;
    return span <= (uint64_t)range.step.constant ? 1 : 2;
}

/* A result of a loop whose body only yields, or NULL if it is not known. */
static Value *empty_loop_result(const Op *loop, size_t index, int trips)
{
    CarriedValue carried = loop_carried_value(loop, index);
    if (carried.next == carried.current)
        return carried.initial;
    if (value_block(carried.next) != op_body(loop, 0))
        return trips > 0 ? carried.next : NULL;
    return trips == 1 && carried.next->index != 0
               ? loop_carried_value(loop, carried.next->index - 1).initial
               : NULL;
}

bool affine_fold_for(const Op *op, const Attr *const *constants, Folded *results)
{
    (void)constants;
    int trips = rough_trips(op);
    const Block *body = op_body(op, 0);
    if (op->result_count == 0 || (trips != 0 && body->first != body->last))
        return false;
    for (size_t i = 0; i < op->result_count; i++)
        if (!fold_to_value(&results[i], trips == 0 ? loop_carried_value(op, i).initial
                                                   : empty_loop_result(op, i, trips)))
            return false;
    return true;
}

/* Replaces the contents of `operands` by those of the map that it returns. */
static AffineMap composed(Context *context, AppliedMap applied, ValueVec *operands)
{
    operands->count = 0;
    values_append(operands, applied.operands);
    return map_is_too_wide(applied.map) ? applied.map
                                        : affine_compose(context, applied.map, operands);
}

static bool normalize_bound(Rewriter *rw, Op *loop, bool is_upper)
{
    const char *name = is_upper ? "upperBoundMap" : "lowerBoundMap";
    AppliedMap old = loop_bounds_map(loop, is_upper);
    ValueVec operands = {0};
    AffineMap map = composed(rw->context, old, &operands);
    if (!map_is_too_wide(map))
        map = affine_tidy_operands(
            rw->context,
            prune_extremum(rw->context, (AppliedMap){map, VALUES_IN(operands)}, !is_upper),
            &operands);
    const Attr *attr = attr_affine_map(rw->context, map);
    bool changes = attr != op_attr(loop, name) || !values_equal(old.operands, VALUES_IN(operands));
    if (changes) {
        rewriter_splice_operands(rw, loop, is_upper ? "upperBoundOperands" : "lowerBoundOperands",
                                 VALUES_IN(operands));
        rewriter_set_attr(rw, loop, name, attr);
    }
    vec_free(&operands);
    return changes;
}

bool affine_normalize_for(Rewriter *rw, Op *op)
{
    bool changed = normalize_bound(rw, op, false);
    return normalize_bound(rw, op, true) || changed;
}

bool affine_normalize_parallel(Rewriter *rw, Op *op)
{
    Context *context = rw->context;
    ValueVec operands = {0}, more = {0};
    const Attr *lower =
        attr_affine_map(context, composed(context, loop_bounds_map(op, false), &operands));
    const Attr *upper =
        attr_affine_map(context, composed(context, loop_bounds_map(op, true), &more));
    values_append(&operands, VALUES_IN(more));
    bool changes = lower != op_attr(op, "lowerBoundsMap") ||
                   upper != op_attr(op, "upperBoundsMap") ||
                   !values_equal(op_operands(op), VALUES_IN(operands));
    if (changes) {
        rewriter_set_operands(rw, op, VALUES_IN(operands));
        rewriter_set_attr(rw, op, "lowerBoundsMap", lower);
        rewriter_set_attr(rw, op, "upperBoundsMap", upper);
    }
    vec_free(&operands);
    vec_free(&more);
    return changes;
}

/* ---- Conditionals ---- */

bool affine_normalize_if(Rewriter *rw, Op *op)
{
    const Attr *old = op_attr(op, "condition");
    if (map_is_too_wide(attr_map(old)))
        return false;
    ValueVec operands = {0};
    values_append(&operands, op_operands(op));
    bool composes = false;
    for (size_t i = 0; i < operands.count; i++)
        composes |= value_op_if(operands.items[i], AFFINE_APPLY) != NULL;
    AffineMap map = composes ? affine_compose(rw->context, attr_map(old), &operands)
                             : affine_tidy_operands(rw->context, attr_map(old), &operands);
    const Attr *set = attr_affine_set(rw->context, map, old->ints);
    bool changes = set != old || !values_equal(op_operands(op), VALUES_IN(operands));
    if (changes) {
        rewriter_set_operands(rw, op, VALUES_IN(operands));
        rewriter_set_attr(rw, op, "condition", set);
    }
    vec_free(&operands);
    return changes;
}

static bool drop_empty_else(Rewriter *rw, Op *op)
{
    Block *otherwise = op_body(op, 1);
    if (!otherwise || otherwise->first != otherwise->last || op->result_count != 0)
        return false;
    rewriter_erase_block(rw, otherwise);
    return true;
}

/* For the usual spellings of the full set and the empty one: `0 == 0` and `1 == 0`. */
static bool take_certain_branch(Rewriter *rw, Op *op)
{
    const Attr *set = op_attr(op, "condition");
    if (set->ints.count != 1 || !set->ints.items[0])
        return false;
    const AffineExpr *tested = attr_map(set).results.items[0];
    if (tested->kind != AFFINE_CONSTANT || (uint64_t)tested->value > 1)
        return false;
    Block *taken = op_body(op, (size_t)tested->value);
    if (!taken) {
        rewriter_erase_op(rw, op);
        return true;
    }
    Op *yield = taken->last;
    rewriter_inline_block(rw, taken, NO_VALUES);
    rewriter_replace_op(rw, op, op_operands(yield));
    rewriter_erase_op(rw, yield);
    return true;
}

const Pattern affine_flow_patterns[] = {
    {AFFINE_IF, "drop-empty-else", drop_empty_else},
    {AFFINE_IF, "take-certain-branch", take_certain_branch},
    {0},
};
