/* Folds and canonicalization of the affine ops that have a `map`. */
#include "dialect/affine/hooks.h"
#include "dialect/arith/arith.h"
#include "dialect/ub/ub.h"

/* ---- Folds ---- */

/* The operand that an expression consists of, or NULL. */
static Value *bare_operand(const AffineExpr *expr, AffineMap map, Values operands)
{
    if (expr->kind != AFFINE_DIM && expr->kind != AFFINE_SYMBOL)
        return NULL;
    return values_at(operands, affine_operand_of(expr, map.dim_count));
}

bool affine_map_result(const OpDef *def, AffineMap map, Values operands, Mixed *result)
{
    *result =
        (Mixed){bare_operand(map.results.items[0], map, operands), map.results.items[0]->value};
    if (map.results.count == 1 && result->value)
        return true;
    for (size_t i = 0; i < map.results.count; i++) {
        const AffineExpr *expr = map.results.items[i];
        if (expr->kind != AFFINE_CONSTANT)
            return false;
        result->constant = def == AFFINE_MIN ? MIN(result->constant, expr->value)
                                             : MAX(result->constant, expr->value);
    }
    return true;
}

static bool is_integer(const Attr *constant)
{
    return constant && constant->kind == ATTR_INTEGER;
}

/* The expression's value if all that it mentions is known; otherwise NULL. */
static const AffineExpr *evaluate(const AffineExpr *expr, size_t dim_count,
                                  const Attr *const *constants)
{
    if (expr->kind == AFFINE_CONSTANT)
        return expr;
    if (!expr->left) {
        const Attr *constant = constants[affine_operand_of(expr, dim_count)];
        return is_integer(constant) ? affine_constant(expr->context, attr_int(constant)) : NULL;
    }
    const AffineExpr *left = evaluate(expr->left, dim_count, constants);
    const AffineExpr *right = left ? evaluate(expr->right, dim_count, constants) : NULL;
    return right ? affine_binary(expr->kind, left, right) : NULL;
}

/* The map with each result that is known replaced by its value. `evaluated` holds the results. */
static AffineMap evaluate_map(AffineMap map, const Attr *const *constants, AffineExprVec *evaluated)
{
    for (size_t i = 0; i < map.results.count; i++) {
        const AffineExpr *value = evaluate(map.results.items[i], map.dim_count, constants);
        vec_push(evaluated, value ? value : map.results.items[i]);
    }
    map.results = LIST_OF(AffineExprList, *evaluated);
    return map;
}

static bool divides_constant_by_zero(const AffineExpr *expr)
{
    if (!expr->left)
        return false;
    bool divides = expr->kind != AFFINE_ADD && expr->kind != AFFINE_MUL;
    return (divides && expr->left->kind == AFFINE_CONSTANT &&
            expr->right == affine_constant(expr->context, 0)) ||
           divides_constant_by_zero(expr->left);
}

bool affine_fold_map(const Op *op, const Attr *const *constants, Folded *results)
{
    if (op_is(op, AFFINE_APPLY) &&
        fold_to_value(results,
                      bare_operand(op_map(op).results.items[0], op_map(op), op_operands(op))))
        return true;

    AffineExprVec evaluated = {0};
    AffineMap map = evaluate_map(op_map(op), constants, &evaluated);
    Mixed result;
    bool is_poison = op_is(op, AFFINE_APPLY) && divides_constant_by_zero(map.results.items[0]);
    bool folds =
        map.results.count != 0 && affine_map_result(op_def(op), map, op_operands(op), &result);
    vec_free(&evaluated);
    if (is_poison)
        return fold_to_constant(results, attr_poison(op_context(op)));
    return folds && (fold_to_value(results, result.value) ||
                     fold_to_constant(results, attr_index(op_context(op), result.constant)));
}

/* Writes the results that are known into the map. */
bool affine_normalize_extremum(Rewriter *rw, Op *op)
{
    AttrVec constants = {0};
    vec_reserve(&constants, op->operand_count + 1);
    for (size_t i = 0; i < op->operand_count; i++)
        vec_push(&constants, value_constant(op_operand(op, i)));
    AffineExprVec evaluated = {0};
    const Attr *map =
        attr_affine_map(rw->context, evaluate_map(op_map(op), constants.items, &evaluated));
    vec_free(&evaluated);
    vec_free(&constants);
    if (map == op_attr(op, "map"))
        return false;
    rewriter_set_attr(rw, op, "map", map);
    return true;
}

/* An element of a constant global. */
bool affine_fold_load(const Op *op, const Attr *const *constants, Folded *results)
{
    (void)constants;
    const Attr *data = constant_contents(op_operand(op, 0));
    if (!data || !type_is_number(op_result_type(op)))
        return false;
    if (attr_scalar(data))
        return fold_to_constant(results, attr_scalar(data));
    AffineExprList subscripts = op_map(op).results;
    int64_t position = 0;
    for (size_t i = 0; i < subscripts.count; i++) {
        const AffineExpr *subscript = subscripts.items[i];
        int64_t size = data->type->shape.items[i];
        if (subscript->kind != AFFINE_CONSTANT || subscript->value < 0 || subscript->value >= size)
            return false;
        position = (position * size) + subscript->value;
    }
    return fold_to_constant(results, attr_dense_element(data, (size_t)position));
}

/* ---- Patterns ---- */

enum {
    MAX_MERGED_RESULTS = 16, /* Keeps the work for one op constant. */
};

static bool is_too_wide(const Op *op)
{
    return map_is_too_wide(op_map(op));
}

/* Returns whether they differ from what the op had. */
static bool update(Rewriter *rw, Op *op, AffineMap map, Values operands)
{
    const Attr *attr = attr_affine_map(rw->context, map);
    if (attr == op_attr(op, "map") && values_equal(operands, op_operands(op)))
        return false;
    return replace_with(rw, op, build_affine(rw, op_def(op), map, operands));
}

static AffineMap simplified_map(const Op *op, ValueVec *operands)
{
    values_append(operands, op_applied_map(op).operands);
    AffineMap map = affine_compose(op_context(op), op_map(op), operands);
    return is_in_affine_loop(op->block)
               ? simplify_by_bounds(op_context(op), (AppliedMap){map, VALUES_IN(*operands)})
               : map;
}

static bool compose(Rewriter *rw, Op *op)
{
    if (is_too_wide(op))
        return false;
    ValueVec operands = {0};
    AffineMap map = simplified_map(op, &operands);
    bool changed = update(rw, op, map, VALUES_IN(operands));
    vec_free(&operands);
    return changed;
}

static bool compose_subscripts(Rewriter *rw, Op *op)
{
    if (is_too_wide(op))
        return false;
    ValueVec operands = {0};
    AffineMap map = simplified_map(op, &operands);
    bool changes = attr_affine_map(rw->context, map) != op_attr(op, "map") ||
                   !values_equal(VALUES_IN(operands), op_applied_map(op).operands);
    if (changes)
        affine_set_access(rw, op, access_buffer(op), (AppliedMap){map, VALUES_IN(operands)});
    vec_free(&operands);
    return changes;
}

static bool apply_single_result(Rewriter *rw, Op *op)
{
    return op_map(op).results.count == 1 &&
           replace_with(rw, op, build_affine(rw, AFFINE_APPLY, op_map(op), op_operands(op)));
}

static void add_distinct(AffineExprVec *exprs, const AffineExpr *expr)
{
    for (size_t i = 0; i < exprs->count; i++)
        if (exprs->items[i] == expr)
            return;
    vec_push(exprs, expr);
}

/* Drops repeated results, and replaces one that is itself such an extremum by
 * that one's results. */
static bool merge_results(Rewriter *rw, Op *op)
{
    if (is_too_wide(op))
        return false;
    AffineMap map = op_map(op);
    AffineExprVec results = {0};
    OpVec inner = {0};
    size_t total = map.results.count;
    for (size_t i = 0; i < map.results.count; i++) {
        const Value *operand = bare_operand(map.results.items[i], map, op_operands(op));
        Op *extremum = operand ? value_op_if(operand, op_def(op)) : NULL;
        size_t more = extremum ? op_map(extremum).results.count - 1 : 0;
        if (extremum && extremum != op && total + more <= MAX_MERGED_RESULTS) {
            vec_push(&inner, extremum);
            total += more;
        } else {
            add_distinct(&results, map.results.items[i]);
        }
    }

    MapOperands all = {0};
    map_operands_append(&all, map, op_operands(op));
    for (size_t i = 0; i < inner.count; i++) {
        AffineMap more = op_map(inner.items[i]);
        for (size_t j = 0; j < more.results.count; j++)
            vec_push(&results,
                     affine_shift(more.results.items[j], all.dims.count, all.symbols.count));
        map_operands_append(&all, more, op_operands(inner.items[i]));
    }
    ValueVec operands = {0};
    map = map_operands_finish(&all, LIST_OF(AffineExprList, results), &operands);
    bool changed = update(rw, op, map, VALUES_IN(operands));
    vec_free(&results);
    vec_free(&inner);
    vec_free(&operands);
    return changed;
}

/* A row is its length, followed by that many coefficients. */
static int compare_rows(const void *first, const void *second)
{
    const int64_t *a = first;
    const int64_t *b = second;
    for (int64_t i = 1; i <= a[0]; i++)
        if (a[i] != b[i])
            return a[i] < b[i] ? -1 : 1;
    return 0;
}

static const AffineExpr *row_sum(Context *context, AffineMap map, const int64_t *coefficients)
{
    size_t count = (size_t)map.dim_count + map.symbol_count;
    const AffineExpr *sum = affine_constant(context, 0);
    for (size_t i = 0; i < count; i++) {
        const AffineExpr *term = affine_variable(context, map, i);
        sum = affine_binary(
            AFFINE_ADD, sum,
            affine_binary(AFFINE_MUL, term, affine_constant(context, coefficients[i])));
    }
    return affine_binary(AFFINE_ADD, sum, affine_constant(context, coefficients[count]));
}

/* Orders linear results by their coefficients, so that equal extrema look alike. */
static bool sort_results(Rewriter *rw, Op *op)
{
    if (is_too_wide(op))
        return false;
    AffineMap map = op_map(op);
    size_t width = op->operand_count + 2;
    int64_t *rows = xcalloc(map.results.count * width, sizeof *rows);
    bool is_linear = true;
    for (size_t i = 0; is_linear && i < map.results.count; i++) {
        rows[i * width] = (int64_t)width - 1;
        is_linear = affine_coefficients(map.results.items[i], map, &rows[(i * width) + 1]);
    }

    AffineExprVec sorted = {0};
    if (is_linear)
        qsort(rows, map.results.count, width * sizeof *rows, compare_rows);
    for (size_t i = 0; is_linear && i < map.results.count; i++)
        vec_push(&sorted, row_sum(rw->context, map, &rows[(i * width) + 1]));
    map.results = LIST_OF(AffineExprList, sorted);
    bool changed = is_linear && update(rw, op, map, op_operands(op));
    vec_free(&sorted);
    free(rows);
    return changed;
}

#define EXTREMUM_PATTERNS(def)                                                                \
    {def, "apply-single-result", apply_single_result}, {def, "merge-results", merge_results}, \
        {def, "compose", compose},                                                            \
    {                                                                                         \
        def, "sort-results", sort_results                                                     \
    }

const Pattern affine_patterns[] = {
    {AFFINE_APPLY, "compose", compose},
    EXTREMUM_PATTERNS(AFFINE_MIN),
    EXTREMUM_PATTERNS(AFFINE_MAX),
    {AFFINE_LOAD, "compose", compose_subscripts},
    {AFFINE_STORE, "compose", compose_subscripts},
    {AFFINE_VECTOR_LOAD, "compose", compose_subscripts},
    {AFFINE_VECTOR_STORE, "compose", compose_subscripts},
    {AFFINE_PREFETCH, "compose", compose_subscripts},
    {0},
};
