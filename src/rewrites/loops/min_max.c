#include "rewrites/loops/min_max.h"

#include "analysis/integers/model.h"
#include "dialect/affine/affine.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/scf.h"
#include "dialect/tensor/tensor.h"
#include "ir/fold.h"
#include "rewrites/loops/loops.h"

static bool always_beats(Model *model, const Op *op, size_t winner, size_t loser)
{
    Linear ours = model_index(model, op_map_result(op, winner), ITERATION_SHARED);
    Linear other = model_index(model, op_map_result(op, loser), ITERATION_SHARED);
    return op_is(op, AFFINE_MIN) ? model_proves_at_most(model, ours, other)
                                 : model_proves_at_most(model, other, ours);
}

static bool always_wins(Model *model, const Op *op, size_t candidate)
{
    for (size_t i = 0; i < op_map(op).results.count; i++)
        if (i != candidate && !always_beats(model, op, candidate, i))
            return false;
    return true;
}

static bool sizes_a_tile(const Value *value)
{
    FOR_EACH_USE (use, value)
        if (op_is(use->op, TENSOR_EXTRACT_SLICE))
            return true;
    return false;
}

/* Frees the model. */
static bool resolve(Rewriter *rw, Model *model, Op *op)
{
    AffineMap map = op_map(op);
    size_t winner = 0;
    while (winner < map.results.count && !always_wins(model, op, winner))
        winner++;
    model_free(model);
    if (winner == map.results.count)
        return false;
    map.results = (AffineExprList){&map.results.items[winner], 1};
    rewriter_before(rw, op);
    Mixed value = build_folded_affine(rw, AFFINE_APPLY, map, mixed_list_of(op_operands(op)));
    /* MLIR leaves a constant in an affine.apply, and that decides the order in which
     * canonicalization puts the slices that use it. */
    if (!value.value && sizes_a_tile(op_result(op, 0)))
        value.value = build_composed_affine(rw, AFFINE_APPLY, map, mixed_list_of(op_operands(op)));
    return replace_with(rw, op, build_mixed(rw, value));
}

static bool uses(const Op *op, const Value *value)
{
    for (size_t i = 0; i < op->operand_count; i++)
        if (op_operand(op, i) == value)
            return true;
    return false;
}

void resolve_after_peeling(Rewriter *rw, Ranges *ranges, Op *loop, const Value *upper,
                           bool has_room)
{
    OpVec found = {0};
    op_collect(loop, AFFINE_MIN, &found);
    op_collect(loop, AFFINE_MAX, &found);
    for (size_t i = 0; i < found.count && !for_is_unsigned(loop); i++) {
        if (!uses(found.items[i], for_induction(loop)))
            continue;
        Model model = model_at(ranges, found.items[i]);
        Linear next = model_read(&model, for_induction(loop), ITERATION_SHARED, READ_SIGNED);
        next = linear_add(next, model_read(&model, for_step(loop), ITERATION_SHARED, READ_SIGNED));
        model_assume_comparison(&model, has_room ? CMPI_SLE : CMPI_SGT, next,
                                model_read(&model, upper, ITERATION_SHARED, READ_SIGNED));
        resolve(rw, &model, found.items[i]);
    }
    vec_free(&found);
}

void resolve_within(Rewriter *rw, Ranges *ranges, Op *op, const Map *assumed)
{
    Model model = model_at(ranges, op);
    ValueVec operands = {0};
    values_append(&operands, op_operands(op));
    affine_compose(rw->context, op_map(op), &operands);
    values_append(&operands, op_operands(op));
    for (size_t i = 0; i < operands.count; i++) {
        const AssumedRange *range = map_get(assumed, operands.items[i]);
        if (!range)
            continue;
        Linear value = model_read(&model, operands.items[i], ITERATION_SHARED, READ_SIGNED);
        model_assume_at_most(&model, linear_constant(range->lower), value);
        model_assume_below(&model, value, linear_constant(range->upper));
    }
    vec_free(&operands);
    resolve(rw, &model, op);
}

static bool fold_by_bounds(Rewriter *rw, Ranges *ranges, Op *apply)
{
    Model model = model_at(ranges, apply);
    Linear value = model_index(&model, op_map_result(apply, 0), ITERATION_SHARED);
    int64_t least;
    bool is_constant = model_minimum(&model, value, INT32_MAX, &least) &&
                       model_proves_at_most(&model, value, linear_constant(least));
    model_free(&model);
    rewriter_before(rw, apply);
    return is_constant && replace_with(rw, apply, build_index(rw, least));
}

static bool drop_beaten_terms(Rewriter *rw, Ranges *ranges, Op *op)
{
    AffineMap map = op_map(op);
    Model model = model_at(ranges, op);
    bool *is_beaten = ARENA_ARRAY(context_arena(rw->context), bool, map.results.count);
    VEC(const AffineExpr *) kept = {0};
    for (size_t i = map.results.count; i-- > 0;)
        for (size_t k = 0; k < map.results.count && !is_beaten[i]; k++)
            is_beaten[i] = k != i && !is_beaten[k] && always_beats(&model, op, k, i);
    model_free(&model);
    for (size_t i = 0; i < map.results.count; i++)
        if (!is_beaten[i])
            vec_push_in(context_arena(rw->context), &kept, map.results.items[i]);
    if (kept.count == map.results.count)
        return false;
    map.results = LIST_OF(AffineExprList, kept);
    rewriter_before(rw, op);
    Mixed simpler = build_folded_affine(rw, kept.count == 1 ? AFFINE_APPLY : op_def(op), map,
                                        mixed_list_of(op_operands(op)));
    return replace_with(rw, op, build_mixed(rw, simpler));
}

static bool canonicalize_once(Rewriter *rw, Op *op)
{
    rewriter_before(rw, op);
    for (const Pattern *const *table = affine_dialect.op_patterns; *table; table++)
        for (const Pattern *pattern = *table; pattern->name; pattern++)
            if (pattern->root == op_def(op) && pattern->rewrite(rw, op))
                return true;
    return false;
}

bool simplify_extremum(Rewriter *rw, Ranges *ranges, Op *op)
{
    OpVec users = {0};
    FOR_EACH_USE (use, op_result(op, 0))
        if (op_is(use->op, AFFINE_APPLY))
            op_push_once(&users, use->op);
    bool changes = false;
    for (size_t i = 0; i < users.count; i++)
        changes |= fold_by_bounds(rw, ranges, users.items[i]);
    vec_free(&users);
    return drop_beaten_terms(rw, ranges, op) || canonicalize_once(rw, op) || changes;
}

static bool resolve_by_bounds(Rewriter *rw, Op *op, const void *ranges)
{
    if (!op_enclosing_with_trait(op, LOOP_LIKE))
        return false;
    /* As in MLIR, the bounds of loops count, but not those that another minimum implies. */
    Model model = {(Ranges *)ranges, .ignores_extrema = true};
    model_assume_reached(&model, op, NULL, ITERATION_SHARED);
    return resolve(rw, &model, op);
}

/* What a loop carries in one shape has its initial size throughout. */
static bool measure_initial_value(Rewriter *rw, Op *op)
{
    const Value *carried = op_operand(op, 0);
    const Op *loop = value_owner(carried);
    if (!op_is(loop, SCF_FOR))
        return false;
    size_t index = carried->index - carried->is_argument;
    if (!for_keeps_shape(loop, index))
        return false;
    rewriter_set_operand(rw, op, 0, values_at(for_inits(loop), index));
    return true;
}

void add_loop_bound_patterns(PatternSet *patterns, Ranges *ranges)
{
    static const Pattern plain[] = {
        {MEMREF_DIM, "measure-initial-value", measure_initial_value},
        {TENSOR_DIM, "measure-initial-value", measure_initial_value},
        {0},
    };
    pattern_set_add(patterns, plain);
    pattern_set_add_bound(patterns, AFFINE_MIN, "resolve-min-by-bounds", resolve_by_bounds, ranges);
    pattern_set_add_bound(patterns, AFFINE_MAX, "resolve-max-by-bounds", resolve_by_bounds, ranges);
}
