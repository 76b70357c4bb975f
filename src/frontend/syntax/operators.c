/* The syntax of operators, from those that bind most tightly to lambdas. */
#include "frontend/syntax/syntax.h"

/* A node that starts with `first`. */
static Expr *extend(Reader *reader, ExprKind kind, Expr *first)
{
    Expr *expr = expr_begin(reader, kind, first->site);
    expr_add_operand(reader, expr, first);
    return expr;
}

static const SourceToken *read_member(Reader *reader)
{
    SourceTokenKind kind = reader_at_kind(reader, TOKEN_INTEGER) ? TOKEN_INTEGER : TOKEN_NAME;
    return reader_keep(reader, reader_take(reader, kind, "the name or number of a field"));
}

static Expr *read_postfix(Reader *reader)
{
    Site start = reader->next->site;
    Expr *expr = read_atom(reader);
    for (;;) {
        if (reader_accept(reader, "(")) {
            expr = extend(reader, EXPR_CALL, expr);
            read_arguments(reader, expr, ")");
        } else if (reader_accept(reader, "[")) {
            expr = extend(reader, EXPR_INDEX, expr);
            read_arguments(reader, expr, "]");
        } else if (reader_accept(reader, ".")) {
            expr = extend(reader, EXPR_PROJECT, expr);
            expr->member = read_member(reader);
        } else {
            return expr;
        }
        expr->site = reader_since(reader, start);
    }
}

/* A `-` is part of the number after it, unless something binds to that number more tightly. */
static bool at_negative_literal(const Reader *reader)
{
    return reader_at(reader, "-") && token_is_number(reader->next + 1) &&
           !reader_sees(reader, 2, ".") && !reader_sees(reader, 2, "(");
}

static Expr *read_unary(Reader *reader)
{
    Site start = reader->next->site;
    bool is_not = reader_at(reader, "!");
    if (at_negative_literal(reader) || !reader_accept(reader, is_not ? "!" : "-"))
        return read_postfix(reader);
    Expr *expr = expr_begin(reader, is_not ? EXPR_NOT : EXPR_NEGATE, start);
    reader_enter(reader);
    expr_add_operand(reader, expr, read_unary(reader));
    reader_leave(reader);
    return expr_finish(reader, expr);
}

static Expr *read_cast(Reader *reader)
{
    Site start = reader->next->site;
    Expr *expr = read_unary(reader);
    while (reader_accept(reader, "as")) {
        expr = extend(reader, EXPR_CAST, expr);
        expr->annotation = read_type(reader);
        expr->site = reader_since(reader, start);
    }
    return expr;
}

typedef struct Infix {
    const char *token;
    bool is_doubled; /* Written as two tokens that touch. */
    Operator operator;
    int level;
} Infix;

enum {
    LOOSEST_LEVEL = 1,
    COMPARISON_LEVEL = 3,
    SUM_LEVEL = 8,
};

static const Infix infixes[] = {
    {"<", true, OPERATOR_SHIFT_LEFT, 7}, {">", true, OPERATOR_SHIFT_RIGHT, 7},
    {"*", false, OPERATOR_MULTIPLY, 9},  {"/", false, OPERATOR_DIVIDE, 9},
    {"%", false, OPERATOR_REMAINDER, 9}, {"+", false, OPERATOR_ADD, 8},
    {"-", false, OPERATOR_SUBTRACT, 8},  {"&", false, OPERATOR_BIT_AND, 6},
    {"^", false, OPERATOR_BIT_XOR, 5},   {"|", false, OPERATOR_BIT_OR, 4},
    {"==", false, OPERATOR_EQUAL, 3},    {"!=", false, OPERATOR_UNEQUAL, 3},
    {"<", false, OPERATOR_LESS, 3},      {"<=", false, OPERATOR_AT_MOST, 3},
    {">", false, OPERATOR_GREATER, 3},   {">=", false, OPERATOR_AT_LEAST, 3},
    {"&&", false, OPERATOR_AND, 2},      {"||", false, OPERATOR_OR, 1},
};

static const Infix *next_infix(const Reader *reader)
{
    for (const Infix *infix = infixes; infix < infixes + COUNT_OF(infixes); infix++) {
        if (reader_at(reader, infix->token) &&
            (!infix->is_doubled || (reader_sees(reader, 1, infix->token) &&
                                    reader->next[0].site.end == reader->next[1].site.start)))
            return infix;
    }
    return NULL;
}

/* Precedence climbing: reads the operators of `level` and tighter. */
static Expr *read_binary(Reader *reader, int level)
{
    Site start = reader->next->site;
    Expr *expr = read_cast(reader);
    bool has_compared = false;
    for (const Infix *infix; (infix = next_infix(reader)) && infix->level >= level;) {
        if (infix->level == COMPARISON_LEVEL && has_compared) {
            Diag *error = reader_fail(reader, "the end of the comparison");
            if (error)
                diag_note(error, (Place){0}, "comparisons do not chain; join them with `&&`");
            break;
        }
        has_compared = infix->level == COMPARISON_LEVEL;
        reader->next += infix->is_doubled;
        reader_expect(reader, infix->token);
        expr = extend(reader, EXPR_BINARY, expr);
        expr->operator = infix->operator;
        expr_add_operand(reader, expr, read_binary(reader, infix->level + 1));
        expr->site = reader_since(reader, start);
    }
    return expr;
}

Expr *read_sum(Reader *reader)
{
    reader_enter(reader);
    Expr *sum = read_binary(reader, SUM_LEVEL);
    reader_leave(reader);
    return sum;
}

static Expr *read_lambda(Reader *reader)
{
    Expr *lambda = expr_begin(reader, EXPR_LAMBDA, reader->next->site);
    if (!reader_accept(reader, "||")) {
        reader_expect(reader, "|");
        while (reader_in_list(reader, "|", lambda->locals.count))
            read_local(reader, lambda);
    }
    if (reader_accept(reader, "->"))
        lambda->annotation = read_type(reader);
    expr_add_operand(reader, lambda, read_enclosed(reader));
    return expr_finish(reader, lambda);
}

static Expr *read_assignment(Reader *reader)
{
    Expr *expr = read_binary(reader, LOOSEST_LEVEL);
    if (!reader_accept(reader, "->"))
        return expr;
    expr = extend(reader, EXPR_ASSIGN, expr);
    expr->member = read_member(reader);
    reader_expect(reader, ":=");
    expr_add_operand(reader, expr, read_binary(reader, LOOSEST_LEVEL));
    return expr_finish(reader, expr);
}

Expr *read_expr(Reader *reader)
{
    reader_enter(reader);
    bool is_lambda = reader_at(reader, "|") || reader_at(reader, "||");
    Expr *expr = is_lambda ? read_lambda(reader) : read_assignment(reader);
    reader_leave(reader);
    return expr;
}
