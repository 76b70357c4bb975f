/* Simplifies maps by what is known about the counters of the affine.for ops among their operands.
 */
#include "dialect/affine/hooks.h"

/* Both ends are included. DYNAMIC for one that is not known. */
typedef struct Enclosure {
    int64_t low, high;
} Enclosure;

static bool is_bounded(Enclosure range)
{
    return range.low != DYNAMIC && range.high != DYNAMIC;
}

static const Op *loop_counted_by(const Value *value)
{
    const Op *loop = value->is_argument && value->index == 0 ? value_owner(value) : NULL;
    return op_is(loop, AFFINE_FOR) && op_int_attr(loop, "step") > 0 ? loop : NULL;
}

static int64_t constant_bound(AppliedMap bound)
{
    const AffineExpr *first = bound.map.results.items[0];
    return bound.map.results.count == 1 && first->kind == AFFINE_CONSTANT ? first->value : DYNAMIC;
}

static Enclosure range_of_value(const Value *value)
{
    const Op *loop = loop_counted_by(value);
    if (!loop)
        return (Enclosure){DYNAMIC, DYNAMIC};
    Enclosure range = {constant_bound(affine_lower_bound(loop, 0)),
                       dynamic_sum(constant_bound(affine_upper_bound(loop, 0)), -1)};
    int64_t span;
    if (is_bounded(range) && checked_subtract(range.high, range.low, &span) && span > 0)
        range.high -= span % op_int_attr(loop, "step");
    return range;
}

static Enclosure range_of_sum(const AffineExpr *expr, AppliedMap applied)
{
    int64_t factors[MAX_MAP_WIDTH + 1];
    size_t count = applied.operands.count;
    if (count > MAX_MAP_WIDTH || !affine_coefficients(expr, applied.map, factors))
        return (Enclosure){DYNAMIC, DYNAMIC};
    Enclosure sum = {factors[count], factors[count]};
    for (size_t i = 0; i < count; i++) {
        if (factors[i] == 0)
            continue;
        Enclosure term = range_of_value(values_at(applied.operands, i));
        bool rises = factors[i] > 0;
        sum.low = dynamic_sum(sum.low, dynamic_product(factors[i], rises ? term.low : term.high));
        sum.high = dynamic_sum(sum.high, dynamic_product(factors[i], rises ? term.high : term.low));
    }
    return sum;
}

/* The divisor of a division by a positive constant; 0 for any other expression. */
static int64_t divisor_in(const AffineExpr *expr)
{
    bool divides = expr->left && expr->kind != AFFINE_ADD && expr->kind != AFFINE_MUL;
    return divides && expr->right->kind == AFFINE_CONSTANT ? MAX(expr->right->value, 0) : 0;
}

static Enclosure range_of(const AffineExpr *expr, AppliedMap applied)
{
    int64_t divisor = divisor_in(expr);
    if (divisor == 0)
        return range_of_sum(expr, applied);
    Enclosure range = range_of(expr->left, applied);
    if (expr->kind == AFFINE_MOD)
        return is_bounded(range) &&
                       floor_divide(range.low, divisor) == floor_divide(range.high, divisor)
                   ? (Enclosure){floor_modulo(range.low, divisor),
                                 floor_modulo(range.high, divisor)}
                   : (Enclosure){0, divisor - 1};
    int64_t (*divide)(int64_t, int64_t) =
        expr->kind == AFFINE_CEIL_DIV ? ceil_divide : floor_divide;
    return (Enclosure){range.low == DYNAMIC ? DYNAMIC : divide(range.low, divisor),
                       range.high == DYNAMIC ? DYNAMIC : divide(range.high, divisor)};
}

/* ---- Divisions ---- */

static uint64_t known_divisor(const AffineExpr *expr, AppliedMap applied)
{
    const Op *loop = expr->kind == AFFINE_DIM
                         ? loop_counted_by(values_at(applied.operands, (size_t)expr->value))
                         : NULL;
    if (!loop)
        return expr->divisor;
    uint64_t divisor = (uint64_t)op_int_attr(loop, "step");
    AffineExprList starts = affine_lower_bound(loop, 0).map.results;
    for (size_t i = 0; i < starts.count; i++)
        divisor = greatest_common_divisor(divisor, starts.items[i]->divisor);
    return divisor;
}

static bool lies_below(Enclosure range, uint64_t limit)
{
    return is_bounded(range) && range.low >= 0 && (uint64_t)MAX(range.low, range.high) < limit;
}

/* For `(multiple + rest) op divisor`, where `rest` is too small to reach the next multiple. */
static const AffineExpr *split_dividend(const AffineExpr *expr, const AffineExpr *multiple,
                                        const AffineExpr *rest, AppliedMap applied)
{
    uint64_t unit = known_divisor(multiple, applied), divisor = (uint64_t)divisor_in(expr);
    if ((rest->kind != AFFINE_DIM && rest->kind != AFFINE_CONSTANT) ||
        !lies_below(range_of(rest, applied), unit))
        return NULL;
    if (expr->kind == AFFINE_FLOOR_DIV && divisor % unit == 0)
        return affine_binary(expr->kind, multiple, expr->right);
    if (expr->kind == AFFINE_MOD && unit % divisor == 0)
        return affine_binary(expr->kind, rest, expr->right);
    return expr;
}

static const AffineExpr *simplify_division(const AffineExpr *expr, AppliedMap applied)
{
    const AffineExpr *dividend = expr->left;
    uint64_t divisor = (uint64_t)divisor_in(expr);
    if (expr->kind != AFFINE_MOD) {
        Enclosure range = range_of(expr, applied);
        if (is_bounded(range) && range.low == range.high)
            return affine_constant(expr->context, range.low);
    } else if (lies_below(range_of(dividend, applied), divisor)) {
        return dividend;
    }
    if (dividend->kind == AFFINE_ADD) {
        const AffineExpr *split = split_dividend(expr, dividend->left, dividend->right, applied);
        split = split ? split : split_dividend(expr, dividend->right, dividend->left, applied);
        if (split)
            return split;
    }
    return expr->kind == AFFINE_MOD && known_divisor(dividend, applied) % divisor == 0
               ? affine_constant(expr->context, 0)
               : expr;
}

static const AffineExpr *simplify_divisions(const AffineExpr *expr, AppliedMap applied)
{
    if (!expr->left)
        return expr;
    const AffineExpr *left = simplify_divisions(expr->left, applied);
    const AffineExpr *right = simplify_divisions(expr->right, applied);
    if (left != expr->left || right != expr->right)
        expr = affine_binary(expr->kind, left, right);
    return divisor_in(expr) != 0 ? simplify_division(expr, applied) : expr;
}

AffineMap simplify_by_bounds(Context *context, AppliedMap applied)
{
    enum {
        MAX_NODES = 128,
    };
    AffineMap map = applied.map;
    const AffineExpr **results =
        ARENA_ARRAY(context_arena(context), const AffineExpr *, map.results.count);
    for (size_t i = 0; i < map.results.count; i++) {
        const AffineExpr *expr = map.results.items[i];
        results[i] = expr->size <= MAX_NODES ? simplify_divisions(expr, applied) : expr;
    }
    map.results.items = results;
    return map;
}

/* ---- Extrema ---- */

/* Whether a value in `other` is always at least as extreme as one in `range`. */
static bool is_beaten(Enclosure range, Enclosure other, bool is_max)
{
    int64_t small = is_max ? range.high : other.high, large = is_max ? other.low : range.low;
    return small != DYNAMIC && large != DYNAMIC && small <= large;
}

AffineMap prune_extremum(Context *context, AppliedMap applied, bool is_max)
{
    AffineExprList all = applied.map.results;
    const AffineExpr **kept = ARENA_ARRAY(context_arena(context), const AffineExpr *, all.count);
    Enclosure *ranges = xcalloc(all.count, sizeof *ranges);
    for (size_t i = 0; i < all.count; i++)
        ranges[i] = range_of(all.items[i], applied);
    size_t count = 0;
    for (size_t i = 0; i < all.count; i++) {
        const AffineExpr *expr = all.items[i];
        if (all.count > 1 && is_bounded(ranges[i]) && ranges[i].low == ranges[i].high)
            expr = affine_constant(context, ranges[i].low);
        bool is_needed = true;
        for (size_t k = 0; k < count; k++)
            is_needed &= kept[k] != expr && !is_beaten(ranges[i], ranges[k], is_max);
        /* Of two that tie, the first stays. */
        for (size_t k = i + 1; k < all.count; k++)
            is_needed &=
                !is_beaten(ranges[i], ranges[k], is_max) || is_beaten(ranges[k], ranges[i], is_max);
        if (is_needed) {
            ranges[count] = ranges[i];
            kept[count++] = expr;
        }
    }
    free(ranges);
    applied.map.results = (AffineExprList){kept, count};
    return applied.map;
}
