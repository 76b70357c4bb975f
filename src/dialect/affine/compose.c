/* Brings a map and its operands to a normal form, and builds ops from that. */
#include "dialect/affine/hooks.h"

enum {
    /* Limits that keep the work for one op constant. Past them, the map is just less simplified. */
    MAX_COMPOSITIONS = 64,
    MAX_COMPOSED_SIZE = 128,
};

/* ---- Renumbering ---- */

const AffineExpr *affine_shift(const AffineExpr *expr, size_t dims, size_t symbols)
{
    if (expr->kind == AFFINE_DIM)
        return affine_dim(expr->context, (size_t)expr->value + dims);
    if (expr->kind == AFFINE_SYMBOL)
        return affine_symbol(expr->context, (size_t)expr->value + symbols);
    if (!expr->left)
        return expr;
    return affine_binary(expr->kind, affine_shift(expr->left, dims, symbols),
                         affine_shift(expr->right, dims, symbols));
}

void map_operands_append(MapOperands *operands, AffineMap map, Values values)
{
    values_append(&operands->dims, values_slice(values, 0, map.dim_count));
    values_append(&operands->symbols, values_drop(values, map.dim_count));
}

AffineMap map_operands_finish(MapOperands *operands, AffineExprList results, ValueVec *values)
{
    AffineMap map = {(uint32_t)operands->dims.count, (uint32_t)operands->symbols.count, results};
    values->count = 0;
    values_append(values, VALUES_IN(operands->dims));
    values_append(values, VALUES_IN(operands->symbols));
    vec_free(&operands->dims);
    vec_free(&operands->symbols);
    return map;
}

/* `replacements` has one expression for each operand. The context owns the list. */
static AffineExprList substitute_all(Context *context, AffineMap map,
                                     const AffineExpr *const *replacements)
{
    const AffineExpr **results =
        ARENA_ARRAY(context_arena(context), const AffineExpr *, map.results.count);
    for (size_t i = 0; i < map.results.count; i++)
        results[i] =
            affine_substitute(map.results.items[i], (AffineExprList){replacements, map.dim_count},
                              (AffineExprList){replacements + map.dim_count, map.symbol_count});
    return (AffineExprList){results, map.results.count};
}

const AffineExpr *affine_variable(Context *context, AffineMap map, size_t operand)
{
    return operand < map.dim_count ? affine_dim(context, operand)
                                   : affine_symbol(context, operand - map.dim_count);
}

/* ---- Tidying the operands ---- */

static void mark_used(const AffineExpr *expr, size_t dim_count, bool *used)
{
    if (expr->left) {
        mark_used(expr->left, dim_count, used);
        mark_used(expr->right, dim_count, used);
    } else if (expr->kind != AFFINE_CONSTANT) {
        used[affine_operand_of(expr, dim_count)] = true;
    }
}

static size_t position_in(ValueVec *values, Value *value)
{
    for (size_t i = 0; i < values->count; i++)
        if (values->items[i] == value)
            return i;
    vec_push(values, value);
    return values->count - 1;
}

/* Whether an operand changes from a dimension to a symbol, or back. */
static bool changes_kind(AffineMap map, Values operands, size_t index)
{
    const Value *operand = values_at(operands, index);
    if (index < map.dim_count)
        return standing_of(operand) == STANDS_AS_SYMBOL;
    return is_in_affine_loop(value_block(operand)) && standing_of(operand) == STANDS_AS_DIM &&
           can_demote_symbols((AppliedMap){map, operands});
}

/* Drops unused and repeated operands, writes constants into the map, and makes a symbol of each
 * dimension that can be one, and a dimension of each symbol that has to be. Those that change
 * follow the others of their new kind. */
AffineMap affine_tidy_operands(Context *context, AffineMap map, ValueVec *values)
{
    size_t count = values->count;
    bool *used = xcalloc(count + 1, sizeof *used);
    const AffineExpr **replacements = xcalloc(count + 1, sizeof *replacements);
    for (size_t i = 0; i < map.results.count; i++)
        mark_used(map.results.items[i], map.dim_count, used);

    MapOperands kept = {0};
    for (size_t turn = 0; turn < 2 * count; turn++) {
        size_t i = turn % count;
        bool changes = turn >= count;
        int64_t constant = 0;
        if (replacements[i])
            continue;
        if (!used[i] || value_constant_int(values->items[i], &constant))
            replacements[i] = affine_constant(context, constant);
        else if (changes || !changes_kind(map, VALUES_IN(*values), i))
            replacements[i] =
                (i < map.dim_count) != changes
                    ? affine_dim(context, position_in(&kept.dims, values->items[i]))
                    : affine_symbol(context, position_in(&kept.symbols, values->items[i]));
    }
    map = map_operands_finish(&kept, substitute_all(context, map, replacements), values);
    free(used);
    free((void *)replacements);
    return map;
}

/* ---- Sums of digits ---- */

static void collect_terms(const AffineExpr *expr, AffineExprVec *terms)
{
    for (; expr->kind == AFFINE_ADD; expr = expr->left)
        vec_push(terms, expr->right);
    vec_push(terms, expr);
}

/* The expression with `whole` in place of `parts`, in each sum that has them all. */
static const AffineExpr *replace_terms(const AffineExpr *expr, AffineExprList parts,
                                       const AffineExpr *whole)
{
    if (!expr->left)
        return expr;
    if (expr->kind != AFFINE_ADD)
        return affine_binary(expr->kind, replace_terms(expr->left, parts, whole),
                             replace_terms(expr->right, parts, whole));
    AffineExprVec terms = {0};
    collect_terms(expr, &terms);
    size_t found = 0;
    for (size_t i = 0; i < parts.count; i++) {
        size_t at = 0;
        while (at < terms.count && terms.items[at] != parts.items[i])
            at++;
        if (at < terms.count) {
            terms.items[at] = NULL;
            found++;
        }
    }
    bool has_all = found == parts.count;
    if (!has_all) {
        terms.count = 0;
        collect_terms(expr, &terms);
    }
    const AffineExpr *sum = has_all ? whole : affine_constant(expr->context, 0);
    for (size_t i = terms.count; i-- > 0;)
        if (terms.items[i])
            sum = affine_binary(AFFINE_ADD, sum, replace_terms(terms.items[i], parts, whole));
    vec_free(&terms);
    return sum;
}

/* Appends each result of `split` times its stride. Fails unless all are operands of the map. */
static bool scale_digits(AffineMap map, Values operands, const Op *split, AffineExprVec *terms)
{
    Context *context = op_context(split);
    MixedList basis = inner_basis(split);
    int64_t stride = 1;
    for (size_t digit = split->result_count; digit-- > 0;) {
        size_t at = 0;
        while (at < operands.count && values_at(operands, at) != op_result(split, digit))
            at++;
        if (at == operands.count)
            return false;
        vec_push(terms, affine_binary(AFFINE_MUL, affine_variable(context, map, at),
                                      affine_constant(context, stride)));
        if (digit != 0 && !checked_multiply(stride, basis.items[digit - 1].constant, &stride))
            return false;
    }
    return true;
}

/* Where the map adds up all the digits of an affine.delinearize_index, it takes the index. */
static AffineMap rejoin_digits(Context *context, AffineMap map, ValueVec *values)
{
    for (size_t i = 0, count = values->count; i < count; i++) {
        const Op *split = value_op_if(values->items[i], AFFINE_DELINEARIZE_INDEX);
        AffineExprVec terms = {0};
        if (split && split->operand_count == 1 && values->items[i]->index == 1 &&
            scale_digits(map, VALUES_IN(*values), split, &terms)) {
            const AffineExpr *whole = affine_symbol(context, map.symbol_count++);
            const AffineExpr **results =
                ARENA_ARRAY(context_arena(context), const AffineExpr *, map.results.count);
            for (size_t k = 0; k < map.results.count; k++)
                results[k] =
                    replace_terms(map.results.items[k], LIST_OF(AffineExprList, terms), whole);
            map.results.items = results;
            vec_push(values, op_operand(split, 0));
        }
        vec_free(&terms);
    }
    return map;
}

/* ---- Composition ---- */

static size_t find_composable(AffineMap map, Values values)
{
    for (size_t i = 0; i < map.results.count; i++)
        if (map.results.items[i]->size > MAX_COMPOSED_SIZE)
            return values.count;
    for (size_t i = 0; i < values.count; i++) {
        const Op *apply = value_op_if(values_at(values, i), AFFINE_APPLY);
        if (apply && op_map(apply).results.items[0]->size <= MAX_COMPOSED_SIZE)
            return i;
    }
    return values.count;
}

static bool uses_symbol(const AffineExpr *expr, size_t symbol)
{
    return expr->left ? uses_symbol(expr->left, symbol) || uses_symbol(expr->right, symbol)
                      : expr->kind == AFFINE_SYMBOL && expr->value == (int64_t)symbol;
}

/* Whether the symbol is in a divisor, or in a product whose other factor would not be symbolic. */
static bool scales_by_symbol(const AffineExpr *expr, size_t symbol)
{
    if (!expr->left)
        return false;
    const AffineExpr *left = expr->left, *right = expr->right;
    if (scales_by_symbol(left, symbol) || scales_by_symbol(right, symbol))
        return true;
    if (expr->kind == AFFINE_ADD || !uses_symbol(right, symbol))
        return false;
    return expr->kind != AFFINE_MUL || left->has_dim || uses_symbol(left, symbol);
}

static bool must_stay_symbolic(AffineMap map, size_t operand)
{
    for (size_t i = 0; operand >= map.dim_count && i < map.results.count; i++)
        if (scales_by_symbol(map.results.items[i], operand - map.dim_count))
            return true;
    return false;
}

/* Replaces one operand by the expression of the affine.apply that defines it. */
static AffineMap compose_operand(Context *context, AffineMap map, ValueVec *values, size_t operand)
{
    const Op *apply = value_op(values->items[operand]);
    ValueVec inner_values = {0};
    values_append(&inner_values, op_operands(apply));
    AffineMap inner = affine_tidy_operands(context, op_map(apply), &inner_values);

    MapOperands all = {0};
    AffineExprVec replacements = {0};
    for (size_t i = 0; i < values->count; i++) {
        bool is_dim = i < map.dim_count;
        ValueVec *list = is_dim ? &all.dims : &all.symbols;
        vec_push(&replacements,
                 is_dim ? affine_dim(context, list->count) : affine_symbol(context, list->count));
        if (i != operand)
            vec_push(list, values->items[i]);
    }
    /* A factor's replacement must consist of symbols, or the product would stop being affine. */
    if (inner.dim_count != 0 && must_stay_symbolic(map, operand)) {
        AffineExprVec as_symbols = {0};
        for (size_t i = 0; i < inner_values.count; i++)
            vec_push(&as_symbols, affine_symbol(context, i));
        inner = (AffineMap){0, (uint32_t)inner_values.count,
                            substitute_all(context, inner, as_symbols.items)};
        vec_free(&as_symbols);
    }
    assert(operand < replacements.count);
    replacements.items[operand] =
        affine_shift(inner.results.items[0], all.dims.count, all.symbols.count);
    map_operands_append(&all, inner, VALUES_IN(inner_values));
    map = map_operands_finish(&all, substitute_all(context, map, replacements.items), values);
    vec_free(&inner_values);
    vec_free(&replacements);
    return map;
}

AffineMap affine_compose(Context *context, AffineMap map, ValueVec *operands)
{
    for (size_t round = 0; round < MAX_COMPOSITIONS; round++) {
        size_t operand = find_composable(map, VALUES_IN(*operands));
        if (operand == operands->count)
            break;
        map = compose_operand(context, map, operands, operand);
    }
    map = affine_tidy_operands(context, rejoin_digits(context, map, operands), operands);

    const AffineExpr **results =
        ARENA_ARRAY(context_arena(context), const AffineExpr *, map.results.count);
    for (size_t i = 0; i < map.results.count; i++)
        results[i] = affine_simplify(map.results.items[i], map.dim_count, map.symbol_count);
    map.results.items = results;
    return affine_tidy_operands(context, map, operands);
}

/* ---- Builders ---- */

static AffineMap absorb_constants(Context *context, AffineMap map, MixedList operands,
                                  ValueVec *values)
{
    MapOperands kept = {0};
    const AffineExpr **replacements = xcalloc(operands.count + 1, sizeof *replacements);
    for (size_t i = 0; i < operands.count; i++) {
        Mixed operand = operands.items[i];
        ValueVec *list = i < map.dim_count ? &kept.dims : &kept.symbols;
        replacements[i] =
            operand.value ? affine_variable(context, map,
                                            list->count + (i < map.dim_count ? 0 : map.dim_count))
                          : affine_constant(context, operand.constant);
        if (operand.value)
            vec_push(list, operand.value);
    }
    map = map_operands_finish(&kept, substitute_all(context, map, replacements), values);
    free((void *)replacements);
    return map;
}

/* Each result is composed by itself, which decides the order of the operands. */
static AffineMap compose_each(Context *context, AffineMap map, MixedList operands, ValueVec *values)
{
    MapOperands all = {0};
    AffineExprVec results = {0};
    for (size_t i = 0; i < map.results.count; i++) {
        AffineMap single = {map.dim_count, map.symbol_count, {&map.results.items[i], 1}};
        single =
            affine_compose(context, absorb_constants(context, single, operands, values), values);
        vec_push(&results,
                 affine_shift(single.results.items[0], all.dims.count, all.symbols.count));
        map_operands_append(&all, single, VALUES_IN(*values));
    }
    map = affine_tidy_operands(
        context, map_operands_finish(&all, LIST_OF(AffineExprList, results), values), values);
    vec_free(&results);
    return map;
}

Value *build_composed_affine(Rewriter *rw, const OpDef *def, AffineMap map, MixedList operands)
{
    ValueVec values = {0};
    map = compose_each(rw->context, map, operands, &values);
    Value *result = build_affine(rw, def, map, VALUES_IN(values));
    vec_free(&values);
    return result;
}

Mixed build_folded_affine(Rewriter *rw, const OpDef *def, AffineMap map, MixedList operands)
{
    ValueVec values = {0};
    Mixed result;
    map = compose_each(rw->context, map, operands, &values);
    if (!affine_map_result(def, map, VALUES_IN(values), &result))
        result = mixed_value(build_affine(rw, def, map, VALUES_IN(values)));
    vec_free(&values);
    return result;
}
