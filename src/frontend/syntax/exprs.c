/* The syntax of expressions. */
#include "frontend/syntax/syntax.h"

static Expr *read_expr(Reader *reader);

static Expr *new_expr(Reader *reader, ExprKind kind, Site start)
{
    Expr *expr = READER_NEW(reader, Expr);
    expr->kind = kind;
    expr->site = start;
    expr->height = expr->weight = 1;
    return expr;
}

static Expr *count_child(Reader *reader, Expr *parent, Expr *child)
{
    parent->height = MAX(parent->height, child->height + 1);
    parent->weight += child->weight;
    if (parent->height > MAX_EXPRESSION_HEIGHT)
        reader_fail_too_deep(reader, child->site);
    return child;
}

static void add_operand(Reader *reader, Expr *parent, Expr *operand)
{
    READER_PUSH(reader, &parent->operands, Expr *, count_child(reader, parent, operand));
}

/* A node that starts with `first`. */
static Expr *extend(Reader *reader, ExprKind kind, Expr *first)
{
    Expr *expr = new_expr(reader, kind, first->site);
    add_operand(reader, expr, first);
    return expr;
}

static Expr *finish(const Reader *reader, Expr *expr)
{
    expr->site = reader_since(reader, expr->site);
    return expr;
}

static Expr *read_expr_in(Reader *reader, bool is_head)
{
    bool was_head = reader->in_head;
    reader->in_head = is_head;
    Expr *expr = read_expr(reader);
    reader->in_head = was_head;
    return expr;
}

/* Inside brackets, constructors may have their fields again. */
static Expr *read_enclosed(Reader *reader)
{
    return read_expr_in(reader, false);
}

/* Up to and including `)`. Returns how many there were. */
static size_t read_arguments(Reader *reader, Expr *parent)
{
    size_t count = 0;
    for (; reader_in_list(reader, ")", count); count++)
        add_operand(reader, parent, read_enclosed(reader));
    return count;
}

/* ---- Atoms ---- */

static bool is_number(const SourceToken *token)
{
    return token->kind == TOKEN_INTEGER || token->kind == TOKEN_FLOAT;
}

Expr *read_literal(Reader *reader)
{
    static const ExprKind kinds[] = {[TOKEN_NAME] = EXPR_BOOL,
                                     [TOKEN_INTEGER] = EXPR_INTEGER,
                                     [TOKEN_FLOAT] = EXPR_FLOAT,
                                     [TOKEN_CHAR] = EXPR_CHAR,
                                     [TOKEN_STRING] = EXPR_STRING};
    bool is_negative = reader_at(reader, "-") && is_number(reader->next + 1);
    const SourceToken *literal = reader->next + is_negative;
    bool is_true = reader_at(reader, "true");
    if (reader->has_failed ||
        !(is_number(literal) || literal->kind == TOKEN_CHAR || literal->kind == TOKEN_STRING ||
          is_true || reader_at(reader, "false")))
        return NULL;

    Expr *expr = new_expr(reader, kinds[literal->kind], reader->next->site);
    expr->literal = reader_keep(reader, literal);
    expr->is_negative = is_negative;
    expr->index = is_true;
    reader->next = literal + 1;
    bool has_suffix = is_number(literal) && reader->next->kind == TOKEN_NAME &&
                      reader->next->site.start == literal->site.end && !reader_at(reader, "as");
    Diag *error = has_suffix ? reader_fail(reader, "the end of the number") : NULL;
    if (error)
        diag_note(error, (Place){0}, "a literal has no suffix; give it a type with `as`");
    return finish(reader, expr);
}

static Expr *read_parenthesised(Reader *reader, Site start)
{
    Expr *tuple = new_expr(reader, EXPR_TUPLE, start);
    if (!reader_closed_group(reader, read_arguments(reader, tuple)))
        return finish(reader, tuple);
    tuple->operands.items[0]->is_parenthesised = true;
    return tuple->operands.items[0];
}

Expr *read_block(Reader *reader)
{
    Expr *block = new_expr(reader, EXPR_BLOCK, reader->next->site);
    reader_expect(reader, "{");
    while (!reader->has_failed && !reader_accept(reader, "}")) {
        add_operand(reader, block, read_enclosed(reader));
        if (reader_accept(reader, ";") || reader_at(reader, "}"))
            continue;
        Diag *error = reader_fail(reader, "`;` or `}`");
        if (error && str_is(reader->next[-1].text, "}"))
            diag_note(error, (Place){0}, "a closing brace does not end an expression; add a `;`");
    }
    return finish(reader, block);
}

/* Adds a hint to an error in the braces after the head of an `if` or a `match`: they may have been
 * meant as a constructor's. */
static void explain_head(const Reader *reader, const SourceToken *body)
{
    const SourceToken *last_of_head = body - 1;
    if (!reader->error || body == reader->next || last_of_head->kind != TOKEN_NAME)
        return;
    char initial = last_of_head->text.data[0];
    if (initial >= 'A' && initial <= 'Z')
        diag_note(reader->error, site_place(body->site),
                  "this opens the body; to give a constructor its fields here, parenthesise it");
}

static Expr *read_if(Reader *reader, Site start)
{
    Expr *expr = new_expr(reader, EXPR_IF, start);
    add_operand(reader, expr, read_expr_in(reader, true));
    const SourceToken *body = reader->next;
    add_operand(reader, expr, read_block(reader));
    explain_head(reader, body);
    if (reader_accept(reader, "else")) {
        Site next = reader->next->site;
        reader_enter(reader);
        add_operand(reader, expr,
                    reader_accept(reader, "if") ? read_if(reader, next) : read_block(reader));
        reader_leave(reader);
    }
    return finish(reader, expr);
}

static Expr *read_let(Reader *reader, Site start)
{
    Expr *expr = new_expr(reader, EXPR_LET, start);
    expr->pattern = read_let_pattern(reader);
    if (reader_accept(reader, ":"))
        expr->annotation = read_type_or_flex(reader);
    reader_expect(reader, "=");
    add_operand(reader, expr, read_enclosed(reader));
    return finish(reader, expr);
}

static Expr *read_match(Reader *reader, Site start)
{
    Expr *expr = new_expr(reader, EXPR_MATCH, start);
    add_operand(reader, expr, read_expr_in(reader, true));
    const SourceToken *body = reader->next;
    reader_expect(reader, "{");
    while (reader_in_list(reader, "}", expr->arms.count)) {
        Arm arm = {.pattern = read_pattern(reader)};
        if (reader_accept(reader, "if"))
            arm.guard = count_child(reader, expr, read_enclosed(reader));
        reader_expect(reader, "=>");
        arm.body = count_child(reader, expr, read_enclosed(reader));
        READER_PUSH(reader, &expr->arms, Arm, arm);
    }
    explain_head(reader, body);
    return finish(reader, expr);
}

static Local *read_local(Reader *reader, Expr *owner)
{
    Local *local = READER_NEW(reader, Local);
    local->name = read_name(reader);
    READER_PUSH(reader, &owner->locals, Local *, local);
    return local;
}

static Expr *read_while(Reader *reader, Site start)
{
    Expr *expr = new_expr(reader, EXPR_WHILE, start);
    reader_expect(reader, "[");
    while (reader_in_list(reader, "]", expr->locals.count)) {
        read_local(reader, expr);
        reader_expect(reader, "=");
        add_operand(reader, expr, read_enclosed(reader));
    }
    reader_expect(reader, "(");
    add_operand(reader, expr, read_enclosed(reader));
    reader_expect(reader, ")");
    add_operand(reader, expr, read_block(reader));
    return finish(reader, expr);
}

/* Whether it is one of the characters in `marks`. */
static bool is_mark(const SourceToken *token, const char *marks)
{
    return token->kind == TOKEN_PUNCTUATION && token->text.length == 1 &&
           strchr(marks, token->text.data[0]);
}

static bool may_follow_reference(const SourceToken *token)
{
    return token->kind == TOKEN_PUNCTUATION && str_in_words(token->text, "( { :: , ; ) ] }");
}

void pair_angle_brackets(SourceTokenVec tokens)
{
    VEC(SourceToken *) open = {0};
    for (SourceToken *token = tokens.items; token->kind != TOKEN_END; token++) {
        if (is_mark(token, "<([{")) {
            vec_push(&open, token);
        } else if (is_mark(token, ")]}")) {
            while (open.count > 0 && is_mark(vec_pop(&open), "<"))
                continue;
        } else if (is_mark(token, ">") && open.count > 0 && is_mark(vec_last(&open), "<")) {
            vec_pop(&open)->may_open_arguments = may_follow_reference(token + 1);
        }
    }
    vec_free(&open);
}

/* A `<` after a path opens type arguments only if they parse, and are followed by a token that may
 * follow a reference. */
static bool try_type_arguments(Reader *reader, Reference *reference)
{
    Reader attempt = *reader;
    attempt.is_speculative = true;
    if (!reader->next->may_open_arguments || !reader_accept(&attempt, "<"))
        return false;
    Arena mark = reader->session->arena;
    TypeExprVec arguments = read_type_arguments(&attempt, true);
    if (attempt.has_failed) {
        arena_rewind(&reader->session->arena, mark);
        return false;
    }
    reader->next = attempt.next;
    reference->arguments = arguments;
    reference->arguments_after = reference->path.segments.count;
    return true;
}

static void read_fields(Reader *reader, Expr *expr)
{
    expr->reference->has_fields = true;
    while (reader_in_list(reader, "}", expr->operands.count)) {
        Name label = {0};
        if (reader_at_kind(reader, TOKEN_NAME) && reader_sees(reader, 1, ":")) {
            label = read_name(reader);
            reader_expect(reader, ":");
        }
        READER_PUSH(reader, &expr->reference->labels, Name, label);
        add_operand(reader, expr, read_enclosed(reader));
    }
}

static Expr *read_reference(Reader *reader, Site start)
{
    Expr *expr = new_expr(reader, EXPR_REFERENCE, start);
    Reference *reference = expr->reference = READER_NEW(reader, Reference);
    reference->path = read_path(reader);
    if (try_type_arguments(reader, reference)) {
        while (reader_accept(reader, "::"))
            READER_PUSH(reader, &reference->path.segments, const char *, read_name(reader).text);
        reference->path.site = reader_since(reader, start);
    }
    if (!reader->in_head && reader_accept(reader, "{"))
        read_fields(reader, expr);
    return finish(reader, expr);
}

static Expr *read_atom(Reader *reader)
{
    Site start = reader->next->site;
    Expr *literal = read_literal(reader);
    if (literal)
        return literal;
    if (reader_accept(reader, "("))
        return read_parenthesised(reader, start);
    if (reader_at(reader, "{"))
        return read_block(reader);
    if (reader_accept(reader, "if"))
        return read_if(reader, start);
    if (reader_accept(reader, "let"))
        return read_let(reader, start);
    if (reader_accept(reader, "match"))
        return read_match(reader, start);
    if (reader_sees(reader, 1, "[") && reader_accept(reader, "while"))
        return read_while(reader, start);
    if (reader_sees(reader, 1, "{") && reader_accept(reader, "regional")) {
        Expr *region = new_expr(reader, EXPR_REGION, start);
        add_operand(reader, region, read_block(reader));
        return finish(reader, region);
    }
    if (reader_at(reader, "async") && reader_sees(reader, 1, "{") && !reader->in_head)
        reader_refuse(reader, "`async`");
    else if (reader_at(reader, "["))
        reader_refuse(reader, "an array literal");
    else if (!reader_at_kind(reader, TOKEN_NAME))
        reader_fail(reader, "an expression");
    return read_reference(reader, start);
}

/* ---- Operators ---- */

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
            read_arguments(reader, expr);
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
    return reader_at(reader, "-") && is_number(reader->next + 1) && !reader_sees(reader, 2, ".") &&
           !reader_sees(reader, 2, "(");
}

static Expr *read_unary(Reader *reader)
{
    Site start = reader->next->site;
    bool is_not = reader_at(reader, "!");
    if (at_negative_literal(reader) || !reader_accept(reader, is_not ? "!" : "-"))
        return read_postfix(reader);
    Expr *expr = new_expr(reader, is_not ? EXPR_NOT : EXPR_NEGATE, start);
    reader_enter(reader);
    add_operand(reader, expr, read_unary(reader));
    reader_leave(reader);
    return finish(reader, expr);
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
        add_operand(reader, expr, read_binary(reader, infix->level + 1));
        expr->site = reader_since(reader, start);
    }
    return expr;
}

static Expr *read_lambda(Reader *reader)
{
    Expr *lambda = new_expr(reader, EXPR_LAMBDA, reader->next->site);
    if (!reader_accept(reader, "||")) {
        reader_expect(reader, "|");
        while (reader_in_list(reader, "|", lambda->locals.count)) {
            Local *parameter = read_local(reader, lambda);
            if (reader_accept(reader, ":"))
                parameter->annotation = read_type(reader);
        }
    }
    if (reader_accept(reader, "->"))
        lambda->annotation = read_type(reader);
    add_operand(reader, lambda, read_enclosed(reader));
    return finish(reader, lambda);
}

static Expr *read_assignment(Reader *reader)
{
    Expr *expr = read_binary(reader, LOOSEST_LEVEL);
    if (!reader_accept(reader, "->"))
        return expr;
    expr = extend(reader, EXPR_ASSIGN, expr);
    expr->member = read_member(reader);
    reader_expect(reader, ":=");
    add_operand(reader, expr, read_binary(reader, LOOSEST_LEVEL));
    return finish(reader, expr);
}

static Expr *read_expr(Reader *reader)
{
    reader_enter(reader);
    bool is_lambda = reader_at(reader, "|") || reader_at(reader, "||");
    Expr *expr = is_lambda ? read_lambda(reader) : read_assignment(reader);
    reader_leave(reader);
    return expr;
}
