#include "ir/affine.h"

#include "ir/context_state.h"

/* ---- Interning ---- */

static bool expr_matches(const void *item, const void *key)
{
    const AffineExpr *a = item, *b = key;
    return a->kind == b->kind && a->value == b->value && a->left == b->left && a->right == b->right;
}

static bool is_constant(const AffineExpr *expr)
{
    return expr->kind == AFFINE_CONSTANT;
}

/* `factor` is not 0. */
static bool is_multiple_of(const AffineExpr *expr, int64_t factor)
{
    return expr->divisor % magnitude(factor) == 0;
}

static uint64_t known_divisor(const AffineExpr *expr)
{
    const AffineExpr *left = expr->left, *right = expr->right;
    int64_t product;
    switch (expr->kind) {
    case AFFINE_CONSTANT:
        return magnitude(expr->value);
    case AFFINE_ADD:
    case AFFINE_MOD:
        return greatest_common_divisor(left->divisor, right->divisor);
    case AFFINE_MUL:
        return checked_multiply((int64_t)left->divisor, (int64_t)right->divisor, &product)
                   ? magnitude(product)
                   : 1;
    case AFFINE_FLOOR_DIV:
    case AFFINE_CEIL_DIV:
        return is_constant(right) && right->value != 0 && is_multiple_of(left, right->value)
                   ? left->divisor / right->divisor
                   : 1;
    default:
        return 1;
    }
}

static const AffineExpr *intern(Context *context, AffineExpr fields)
{
    uint64_t hash = hash_mix(fields.kind, (uint64_t)fields.value);
    hash = hash_pointer(hash_pointer(hash, fields.left), fields.right);
    const AffineExpr *expr = hash_set_find(&context->affine_exprs, hash, expr_matches, &fields);
    if (expr)
        return expr;
    const AffineExpr *left = fields.left, *right = fields.right;
    fields.context = context;
    fields.depth = left ? MAX(left->depth, right->depth) + 1 : 0;
    fields.size = left ? (uint32_t)MIN((uint64_t)left->size + right->size + 1, UINT32_MAX) : 1;
    fields.has_dim = left ? left->has_dim || right->has_dim : fields.kind == AFFINE_DIM;
    fields.divisor = known_divisor(&fields);
    expr = arena_copy(&context->arena, &fields, sizeof fields);
    hash_set_add(&context->affine_exprs, hash, expr);
    return expr;
}

const AffineExpr *affine_constant(Context *context, int64_t value)
{
    return intern(context, (AffineExpr){AFFINE_CONSTANT, .value = value});
}

const AffineExpr *affine_dim(Context *context, size_t position)
{
    return intern(context, (AffineExpr){AFFINE_DIM, .value = (int64_t)position});
}

const AffineExpr *affine_symbol(Context *context, size_t position)
{
    return intern(context, (AffineExpr){AFFINE_SYMBOL, .value = (int64_t)position});
}

/* ---- Simplification. Each simplify_ function returns NULL if no rule applies. ---- */

static const AffineExpr *with_constant(AffineKind kind, const AffineExpr *left, int64_t right)
{
    return affine_binary(kind, left, affine_constant(left->context, right));
}

/* Whether it has the form `something <kind> constant`. */
static bool ends_in_constant(const AffineExpr *expr, AffineKind kind)
{
    return expr->kind == kind && is_constant(expr->right);
}

/* 2x + 3x is 5x. */
static const AffineExpr *merge_like_terms(const AffineExpr *left, const AffineExpr *right)
{
    bool left_is_scaled = ends_in_constant(left, AFFINE_MUL);
    bool right_is_scaled = ends_in_constant(right, AFFINE_MUL);
    const AffineExpr *term = left_is_scaled ? left->left : left;
    int64_t scale;
    if (term != (right_is_scaled ? right->left : right) ||
        !checked_add(left_is_scaled ? left->right->value : 1,
                     right_is_scaled ? right->right->value : 1, &scale))
        return NULL;
    return with_constant(AFFINE_MUL, term, scale);
}

static bool is_quotient_of(const AffineExpr *expr, const AffineExpr *dividend)
{
    return expr->kind == AFFINE_FLOOR_DIV && expr->left == dividend;
}

/* x - (x floordiv q) * q is x mod q. */
static const AffineExpr *recognize_modulo(const AffineExpr *left, const AffineExpr *right)
{
    if (!ends_in_constant(right, AFFINE_MUL))
        return NULL;
    const AffineExpr *scaled = right->left;
    int64_t scale = right->right->value;
    if (scale == -1 && scaled->kind == AFFINE_MUL && is_quotient_of(scaled->left, left) &&
        scaled->left->right == scaled->right)
        return affine_binary(AFFINE_MOD, left, scaled->right);
    if (is_quotient_of(scaled, left) && is_constant(scaled->right) && scaled->right->value > 0 &&
        scale == -scaled->right->value)
        return affine_binary(AFFINE_MOD, left, scaled->right);
    return NULL;
}

static const AffineExpr *simplify_sum(const AffineExpr *left, const AffineExpr *right)
{
    int64_t sum;
    if (is_constant(left) && is_constant(right))
        return checked_add(left->value, right->value, &sum) ? affine_constant(left->context, sum)
                                                            : NULL;
    if (is_constant(left) || (!left->has_dim && right->has_dim))
        return affine_binary(AFFINE_ADD, right, left);
    if (is_constant(right) && right->value == 0)
        return left;
    if (is_constant(right) && ends_in_constant(left, AFFINE_ADD))
        return checked_add(left->right->value, right->value, &sum)
                   ? with_constant(AFFINE_ADD, left->left, sum)
                   : NULL;
    const AffineExpr *simpler = merge_like_terms(left, right);
    if (simpler)
        return simpler;
    if (ends_in_constant(left, AFFINE_ADD))
        return affine_binary(AFFINE_ADD, affine_binary(AFFINE_ADD, left->left, right), left->right);
    simpler = recognize_modulo(left, right);
    if (simpler || left->kind != AFFINE_ADD || right->kind != AFFINE_MUL ||
        right->left->kind != AFFINE_FLOOR_DIV)
        return simpler;
    simpler = simplify_sum(left->right, right);
    return simpler ? affine_binary(AFFINE_ADD, left->left, simpler) : NULL;
}

static const AffineExpr *simplify_product(const AffineExpr *left, const AffineExpr *right)
{
    int64_t product;
    if (is_constant(left) && is_constant(right))
        return checked_multiply(left->value, right->value, &product)
                   ? affine_constant(left->context, product)
                   : NULL;
    if (left->has_dim && right->has_dim)
        return NULL;
    if (right->has_dim || is_constant(left))
        return affine_binary(AFFINE_MUL, right, left);
    if (is_constant(right) && (right->value == 0 || right->value == 1))
        return right->value == 0 ? right : left;
    if (!ends_in_constant(left, AFFINE_MUL))
        return NULL;
    if (!is_constant(right))
        return affine_binary(AFFINE_MUL, affine_binary(AFFINE_MUL, left->left, right), left->right);
    return checked_multiply(left->right->value, right->value, &product)
               ? with_constant(AFFINE_MUL, left->left, product)
               : NULL;
}

static bool quotient_overflows(int64_t dividend, int64_t divisor)
{
    return dividend == INT64_MIN && divisor == -1;
}

static const AffineExpr *simplify_quotient(AffineKind kind, const AffineExpr *left, int64_t divisor)
{
    if (divisor == 0 || (is_constant(left) && quotient_overflows(left->value, divisor)))
        return NULL;
    if (is_constant(left))
        return affine_constant(left->context, kind == AFFINE_FLOOR_DIV
                                                  ? floor_divide(left->value, divisor)
                                                  : ceil_divide(left->value, divisor));
    if (divisor == 1)
        return left;
    if (ends_in_constant(left, AFFINE_MUL) && is_multiple_of(left->right, divisor) &&
        !quotient_overflows(left->right->value, divisor))
        return with_constant(AFFINE_MUL, left->left, left->right->value / divisor);
    if (kind == AFFINE_FLOOR_DIV && left->kind == AFFINE_ADD &&
        (is_multiple_of(left->left, divisor) || is_multiple_of(left->right, divisor)))
        return affine_binary(AFFINE_ADD, with_constant(kind, left->left, divisor),
                             with_constant(kind, left->right, divisor));
    return NULL;
}

static const AffineExpr *simplify_modulo(const AffineExpr *left, int64_t modulus)
{
    if (modulus < 1)
        return NULL;
    if (is_constant(left))
        return affine_constant(left->context, floor_modulo(left->value, modulus));
    if (is_multiple_of(left, modulus))
        return affine_constant(left->context, 0);
    if (left->kind == AFFINE_ADD && is_multiple_of(left->left, modulus))
        return with_constant(AFFINE_MOD, left->right, modulus);
    bool right_vanishes =
        left->kind == AFFINE_ADD || (ends_in_constant(left, AFFINE_MOD) && left->right->value >= 1);
    if (right_vanishes && is_multiple_of(left->right, modulus))
        return with_constant(AFFINE_MOD, left->left, modulus);
    return NULL;
}

static const AffineExpr *simplify(AffineKind kind, const AffineExpr *left, const AffineExpr *right)
{
    if (kind == AFFINE_ADD)
        return simplify_sum(left, right);
    if (kind == AFFINE_MUL)
        return simplify_product(left, right);
    if (!is_constant(right))
        return NULL;
    return kind == AFFINE_MOD ? simplify_modulo(left, right->value)
                              : simplify_quotient(kind, left, right->value);
}

/* Of two bare variables, dimensions come before symbols, and lower positions first. */
static bool is_out_of_order(const AffineExpr *left, const AffineExpr *right)
{
    if (left->kind < AFFINE_DIM || right->kind < AFFINE_DIM)
        return false;
    return left->kind == right->kind ? left->value > right->value : left->kind == AFFINE_SYMBOL;
}

const AffineExpr *affine_binary(AffineKind kind, const AffineExpr *left, const AffineExpr *right)
{
    const AffineExpr *simpler = simplify(kind, left, right);
    if (simpler)
        return simpler;
    if ((kind == AFFINE_ADD || kind == AFFINE_MUL) && is_out_of_order(left, right))
        return intern(left->context, (AffineExpr){kind, .left = right, .right = left});
    return intern(left->context, (AffineExpr){kind, .left = left, .right = right});
}

const AffineExpr *affine_subtract(const AffineExpr *left, const AffineExpr *right)
{
    return affine_binary(AFFINE_ADD, left, with_constant(AFFINE_MUL, right, -1));
}

const AffineExpr *affine_substitute(const AffineExpr *expr, AffineExprList dims,
                                    AffineExprList symbols)
{
    if (is_constant(expr))
        return expr;
    if (!expr->left) {
        AffineExprList replacements = expr->kind == AFFINE_DIM ? dims : symbols;
        return (size_t)expr->value < replacements.count ? replacements.items[expr->value] : expr;
    }
    const AffineExpr *left = affine_substitute(expr->left, dims, symbols);
    const AffineExpr *right = affine_substitute(expr->right, dims, symbols);
    return left == expr->left && right == expr->right ? expr
                                                      : affine_binary(expr->kind, left, right);
}

bool affine_map_is_identity(AffineMap map)
{
    for (size_t i = 0; i < map.results.count; i++) {
        const AffineExpr *result = map.results.items[i];
        if (result->kind != AFFINE_DIM || (size_t)result->value != i)
            return false;
    }
    return map.dim_count == map.results.count;
}
