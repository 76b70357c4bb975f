/* Affine maps. Subtraction and negation are stored as products with a negative constant. */
#include "ir/print/state.h"

/* The values that stand for the dimensions and the symbols. Without these, they are d0 and s0. */
typedef struct Naming {
    Values dims, symbols;
} Naming;

static void print_expr(Printer *printer, const Naming *naming, const AffineExpr *expr,
                       bool binds_tightly);

/* The constant of `something * constant` if it is negative and has a negation; otherwise 0. */
static int64_t negative_factor(const AffineExpr *expr)
{
    bool is_scaled = expr->kind == AFFINE_MUL && expr->right->kind == AFFINE_CONSTANT;
    return is_scaled && expr->right->value != INT64_MIN ? MIN(expr->right->value, 0) : 0;
}

static void print_sum(Printer *printer, const Naming *naming, const AffineExpr *sum)
{
    const AffineExpr *right = sum->right;
    int64_t factor = negative_factor(right);
    print_expr(printer, naming, sum->left, false);
    if (factor != 0) {
        print_text(printer, " - ");
        print_expr(printer, naming, right->left, factor != -1 || right->left->kind == AFFINE_ADD);
        if (factor != -1)
            print_format(printer, " * %lld", (long long)-factor);
    } else if (right->kind == AFFINE_CONSTANT && right->value < 0) {
        print_format(printer, " - %llu", (unsigned long long)magnitude(right->value));
    } else {
        print_text(printer, " + ");
        print_expr(printer, naming, right, false);
    }
}

static void print_product(Printer *printer, const Naming *naming, const AffineExpr *expr)
{
    static const char *const operators[] = {
        [AFFINE_MUL] = " * ",
        [AFFINE_MOD] = " mod ",
        [AFFINE_FLOOR_DIV] = " floordiv ",
        [AFFINE_CEIL_DIV] = " ceildiv ",
    };
    bool is_negation = negative_factor(expr) == -1;
    print_text(printer, is_negation ? "-" : "");
    print_expr(printer, naming, expr->left, true);
    if (!is_negation) {
        print_text(printer, operators[expr->kind]);
        print_expr(printer, naming, expr->right, true);
    }
}

static void print_expr(Printer *printer, const Naming *naming, const AffineExpr *expr,
                       bool binds_tightly)
{
    if (naming && (expr->kind == AFFINE_DIM || expr->kind == AFFINE_SYMBOL)) {
        bool is_dim = expr->kind == AFFINE_DIM;
        print_text(printer, is_dim ? "" : "symbol(");
        print_value(printer,
                    values_at(is_dim ? naming->dims : naming->symbols, (size_t)expr->value));
        print_text(printer, is_dim ? "" : ")");
        return;
    }
    if (!expr->left) {
        print_text(printer, expr->kind == AFFINE_DIM      ? "d"
                            : expr->kind == AFFINE_SYMBOL ? "s"
                                                          : "");
        print_int(printer, expr->value);
        return;
    }
    print_text(printer, binds_tightly ? "(" : "");
    if (expr->kind == AFFINE_ADD)
        print_sum(printer, naming, expr);
    else
        print_product(printer, naming, expr);
    print_text(printer, binds_tightly ? ")" : "");
}

void print_value_exprs(Printer *printer, AffineMap map, Values operands)
{
    Naming naming = {values_slice(operands, 0, map.dim_count),
                     values_drop(operands, map.dim_count)};
    for (size_t i = 0; i < map.results.count; i++) {
        print_comma(printer, i);
        print_expr(printer, &naming, map.results.items[i], false);
    }
}

static void print_variables(Printer *printer, const char *brackets, char letter, uint32_t count)
{
    text_append_char(printer->out, brackets[0]);
    for (uint32_t i = 0; i < count; i++)
        print_format(printer, "%s%c%u", i == 0 ? "" : ", ", letter, i);
    text_append_char(printer->out, brackets[1]);
}

static void print_inputs(Printer *printer, AffineMap map)
{
    print_variables(printer, "()", 'd', map.dim_count);
    if (map.symbol_count != 0)
        print_variables(printer, "[]", 's', map.symbol_count);
}

void print_bare_affine_map(Printer *printer, AffineMap map)
{
    print_inputs(printer, map);
    print_text(printer, " -> (");
    for (size_t i = 0; i < map.results.count; i++) {
        print_comma(printer, i);
        print_expr(printer, NULL, map.results.items[i], false);
    }
    print_text(printer, ")");
}

void print_affine_map(Printer *printer, AffineMap map)
{
    print_text(printer, "affine_map<");
    print_bare_affine_map(printer, map);
    print_text(printer, ">");
}

void print_affine_set(Printer *printer, const Attr *set)
{
    AffineMap map = attr_map(set);
    print_text(printer, "affine_set<");
    print_inputs(printer, map);
    print_text(printer, " : (");
    for (size_t i = 0; i < map.results.count; i++) {
        print_comma(printer, i);
        print_expr(printer, NULL, map.results.items[i], false);
        print_text(printer, set->ints.items[i] ? " == 0" : " >= 0");
    }
    print_text(printer, ")>");
}
