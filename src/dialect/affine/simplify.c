/* Simplifies an affine expression by flattening it into a sum of terms and building it again.
 *
 * A term is a dimension, a symbol or a local: a division, or a product of two unknowns, that has
 * been given a column of its own. `x mod c` flattens to x - c * (x floordiv c), and is recognized
 * again as the sum is built. The order of the terms is MLIR's, because it shows in the output. */
#include "dialect/affine/hooks.h"

typedef struct Flattener {
    Context *context;
    Arena arena;
    size_t dim_count, symbol_count;
    size_t column_count;      /* With room for as many locals as there can be. */
    const AffineExpr **terms; /* What each column stands for. Column 0 is the constant 1. */
    size_t term_count;
    bool is_semi_affine; /* Some product or division has no constant on its right. */
    bool failed;         /* A coefficient overflowed, or a divisor was not positive. */
} Flattener;

enum {
    MAX_NODES = 1024, /* Larger expressions are left as they are. */
};

static Flattener start_flattening(const AffineExpr *expr, size_t dim_count, size_t symbol_count)
{
    size_t nodes = MIN(expr->size, MAX_NODES);
    Flattener self = {expr->context, .dim_count = dim_count, .symbol_count = symbol_count,
                      .column_count = 1 + dim_count + symbol_count + (nodes / 2),
                      .failed = nodes >= MAX_NODES};
    self.terms = ARENA_ARRAY(&self.arena, const AffineExpr *, self.column_count);
    self.terms[self.term_count++] = affine_constant(self.context, 1);
    for (size_t i = 0; i < dim_count + symbol_count; i++)
        self.terms[self.term_count++] = i < dim_count ? affine_dim(self.context, i)
                                                      : affine_symbol(self.context, i - dim_count);
    return self;
}

static int64_t *single_term(Flattener *self, const AffineExpr *term, int64_t coefficient)
{
    size_t column = 0;
    while (column < self->term_count && self->terms[column] != term)
        column++;
    if (column == self->term_count)
        self->terms[self->term_count++] = term;
    int64_t *row = ARENA_ARRAY(&self->arena, int64_t, self->column_count);
    row[column] = coefficient;
    return row;
}

static const AffineExpr *add_term(const Flattener *self, const AffineExpr *sum, const int64_t *row,
                                  size_t column)
{
    if (row[column] == 0)
        return sum;
    return affine_binary(AFFINE_ADD, sum,
                         affine_binary(AFFINE_MUL, self->terms[column],
                                       affine_constant(self->context, row[column])));
}

static const AffineExpr *unflatten(const Flattener *self, const int64_t *row)
{
    const AffineExpr *sum = affine_constant(self->context, 0);
    for (size_t column = 1; column < self->term_count; column++)
        sum = add_term(self, sum, row, column);
    return add_term(self, sum, row, 0);
}

static int64_t *add_rows(Flattener *self, int64_t *sum, const int64_t *more)
{
    for (size_t i = 0; i < self->term_count; i++)
        self->failed |= !checked_add(sum[i], more[i], &sum[i]);
    return sum;
}

/* The quotient in its lowest terms; NULL if it is exact, and has been written to `row`. */
static const AffineExpr *reduce_quotient(Flattener *self, AffineKind kind, int64_t *row,
                                         int64_t divisor)
{
    uint64_t common = (uint64_t)divisor;
    for (size_t i = 0; i < self->term_count; i++)
        common = greatest_common_divisor(common, magnitude(row[i]));
    for (size_t i = 0; i < self->term_count; i++)
        row[i] /= (int64_t)common;
    divisor /= (int64_t)common;
    return divisor == 1
               ? NULL
               : affine_binary(kind, unflatten(self, row), affine_constant(self->context, divisor));
}

static int64_t *flatten_modulo(Flattener *self, int64_t *row, int64_t modulus)
{
    int64_t *copy = arena_copy(&self->arena, row, self->column_count * sizeof *row);
    const AffineExpr *quotient = reduce_quotient(self, AFFINE_FLOOR_DIV, copy, modulus);
    return quotient ? add_rows(self, row, single_term(self, quotient, -modulus))
                    : single_term(self, self->terms[0], 0);
}

static int64_t *flatten(Flattener *self, const AffineExpr *expr)
{
    if (expr->kind == AFFINE_CONSTANT)
        return single_term(self, self->terms[0], expr->value);
    if (!expr->left)
        return single_term(self, expr, 1);

    int64_t *row = flatten(self, expr->left);
    int64_t *right = flatten(self, expr->right);
    if (expr->kind == AFFINE_ADD)
        return add_rows(self, row, right);
    if (expr->right->kind != AFFINE_CONSTANT) {
        self->is_semi_affine = true;
        return single_term(
            self, affine_binary(expr->kind, unflatten(self, row), unflatten(self, right)), 1);
    }

    int64_t constant = expr->right->value;
    for (size_t i = 0; expr->kind == AFFINE_MUL && i < self->term_count; i++)
        self->failed |= !checked_multiply(row[i], constant, &row[i]);
    self->failed |= expr->kind != AFFINE_MUL && constant <= 0;
    if (expr->kind == AFFINE_MUL || self->failed)
        return row;
    if (expr->kind == AFFINE_MOD)
        return flatten_modulo(self, row, constant);
    const AffineExpr *quotient = reduce_quotient(self, expr->kind, row, constant);
    return quotient ? single_term(self, quotient, 1) : row;
}

/* ---- Products and quotients of unknowns ---- */

/* `expr` over `symbol`, if each of its terms has that factor; otherwise NULL. */
static const AffineExpr *divide_exactly(const AffineExpr *expr, const AffineExpr *symbol)
{
    if (expr == symbol)
        return affine_constant(expr->context, 1);
    if (expr->kind != AFFINE_ADD && expr->kind != AFFINE_MUL)
        return NULL;
    const AffineExpr *left = divide_exactly(expr->left, symbol);
    const AffineExpr *right = divide_exactly(expr->right, symbol);
    if (expr->kind == AFFINE_ADD)
        return left && right ? affine_binary(AFFINE_ADD, left, right) : NULL;
    if (left)
        return affine_binary(AFFINE_MUL, left, expr->right);
    return right ? affine_binary(AFFINE_MUL, expr->left, right) : NULL;
}

static bool is_zero(const Flattener *outer, const AffineExpr *expr)
{
    Flattener self = start_flattening(expr, outer->dim_count, outer->symbol_count);
    const int64_t *row = self.failed ? NULL : flatten(&self, expr);
    bool holds = row && !self.failed && unflatten(&self, row) == affine_constant(self.context, 0);
    arena_free(&self.arena);
    return holds;
}

/* Whether `sum` is x - x mod `symbol`. The remainder is looked for among the terms of `part`. */
static bool is_rounded_down(const Flattener *self, const AffineExpr *sum, const AffineExpr *part,
                            const AffineExpr *symbol)
{
    if (part->kind == AFFINE_ADD)
        return is_rounded_down(self, sum, part->left, symbol) ||
               is_rounded_down(self, sum, part->right, symbol);
    const AffineExpr *rest = part->left;
    return part->kind == AFFINE_MUL && rest->kind == AFFINE_MOD && rest->right == symbol &&
           is_zero(self, affine_subtract(sum, affine_subtract(rest->left, rest)));
}

static const AffineExpr *cancel_symbols(const Flattener *self, const AffineExpr *expr)
{
    if (!expr->left)
        return expr;
    const AffineExpr *left = cancel_symbols(self, expr->left);
    const AffineExpr *right = cancel_symbols(self, expr->right);
    bool divides =
        expr->kind != AFFINE_ADD && expr->kind != AFFINE_MUL && right->kind == AFFINE_SYMBOL;
    if (divides && expr->kind == AFFINE_MOD && is_rounded_down(self, left, left, right))
        return affine_constant(expr->context, 0);
    const AffineExpr *quotient = divides ? divide_exactly(left, right) : NULL;
    if (quotient)
        return expr->kind == AFFINE_MOD ? affine_constant(expr->context, 0) : quotient;
    return left == expr->left && right == expr->right ? expr
                                                      : affine_binary(expr->kind, left, right);
}

/* The sort key of a term in a semi-affine sum: the position of its first variable. */
typedef struct Rank {
    int64_t position, within;
    size_t column;
} Rank;

static int compare_ranks(const void *first, const void *second)
{
    const Rank *a = first;
    const Rank *b = second;
    if (a->position != b->position)
        return a->position < b->position ? -1 : 1;
    return (a->within > b->within) - (a->within < b->within);
}

static Rank rank_of(const Flattener *self, size_t column)
{
    const AffineExpr *term = self->terms[column];
    int64_t late = (int64_t)(self->column_count + column);
    if (term->kind == AFFINE_DIM)
        return (Rank){term->value, INT64_MIN, column};
    if (term->kind == AFFINE_SYMBOL)
        return (Rank){term->value, late, column};
    if (!term->left || term->left->kind < AFFINE_DIM || term->right->left)
        return (Rank){INT64_MAX, late, column};
    if (term->left->kind == AFFINE_SYMBOL)
        return (Rank){term->left->value, late, column};
    return (Rank){term->left->value,
                  term->right->kind == AFFINE_CONSTANT ? -late : term->right->value, column};
}

static const AffineExpr *unflatten_by_rank(Flattener *self, const int64_t *row)
{
    size_t count = self->term_count - 1;
    Rank *ranks = ARENA_ARRAY(&self->arena, Rank, count);
    for (size_t i = 0; i < count; i++)
        ranks[i] = rank_of(self, i + 1);
    qsort(ranks, count, sizeof *ranks, compare_ranks);
    const AffineExpr *sum = affine_constant(self->context, 0);
    for (size_t i = 0; i < count; i++)
        sum = add_term(self, sum, row, ranks[i].column);
    return add_term(self, sum, row, 0);
}

static size_t count_floor_divisions(const AffineExpr *expr)
{
    return !expr->left ? 0
                       : (expr->kind == AFFINE_FLOOR_DIV) + count_floor_divisions(expr->left) +
                             count_floor_divisions(expr->right);
}

/* Whether a remainder is multiplied or divided. */
static bool scales_modulo(const AffineExpr *expr, bool is_scaled)
{
    if (!expr->left || (is_scaled && expr->kind == AFFINE_MOD))
        return expr->left != NULL;
    is_scaled |= expr->kind != AFFINE_ADD;
    return scales_modulo(expr->left, is_scaled) || scales_modulo(expr->right, is_scaled);
}

const AffineExpr *affine_simplify(const AffineExpr *expr, size_t dim_count, size_t symbol_count)
{
    Flattener self = start_flattening(expr, dim_count, symbol_count);
    if (!self.failed) {
        expr = cancel_symbols(&self, expr);
        const int64_t *row = flatten(&self, expr);
        const AffineExpr *flat = self.failed ? expr : unflatten(&self, row);
        if (flat != expr && self.is_semi_affine)
            flat = unflatten_by_rank(&self, row);
        /* A remainder is small, but if it stays expanded as x - c * (x floordiv c), its two terms
         * are not, and a multiple of either may overflow. */
        if (count_floor_divisions(flat) <= count_floor_divisions(expr) ||
            !scales_modulo(expr, false))
            expr = flat;
    }
    arena_free(&self.arena);
    return expr;
}

bool affine_coefficients(const AffineExpr *expr, AffineMap map, int64_t *coefficients)
{
    size_t count = (size_t)map.dim_count + map.symbol_count;
    Flattener self = start_flattening(expr, map.dim_count, map.symbol_count);
    const int64_t *row = self.failed ? NULL : flatten(&self, expr);
    bool is_plain = row && !self.failed && self.term_count == count + 1;
    for (size_t i = 0; is_plain && i <= count; i++)
        coefficients[i] = row[(i + 1) % (count + 1)];
    arena_free(&self.arena);
    return is_plain;
}
