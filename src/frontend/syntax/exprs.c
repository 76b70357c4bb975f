/* The syntax of the expressions that operators combine: literals, blocks and control flow. */
#include "frontend/syntax/syntax.h"
#include "ir/types.h"

Expr *expr_begin(Reader *reader, ExprKind kind, Site start)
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

void expr_add_operand(Reader *reader, Expr *parent, Expr *operand)
{
    READER_PUSH(reader, &parent->operands, Expr *, count_child(reader, parent, operand));
}

Expr *expr_finish(const Reader *reader, Expr *expr)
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

Expr *read_enclosed(Reader *reader)
{
    return read_expr_in(reader, false);
}

size_t read_arguments(Reader *reader, Expr *parent, const char *close)
{
    size_t count = 0;
    for (; reader_in_list(reader, close, count); count++)
        expr_add_operand(reader, parent, read_enclosed(reader));
    return count;
}

/* ---- Atoms ---- */

/* The type that a literal's suffix stands for, in Rust or in C. */
static const char *suggested_type(const char *suffix)
{
    if (is_primitive_name(suffix))
        return suffix;
    return suffix[0] == 'f' ? "f32" : "i64";
}

Expr *read_literal(Reader *reader)
{
    static const ExprKind kinds[] = {[TOKEN_NAME] = EXPR_BOOL,
                                     [TOKEN_INTEGER] = EXPR_INTEGER,
                                     [TOKEN_FLOAT] = EXPR_FLOAT,
                                     [TOKEN_CHAR] = EXPR_CHAR,
                                     [TOKEN_STRING] = EXPR_STRING};
    bool is_negative = reader_at(reader, "-") && token_is_number(reader->next + 1);
    const SourceToken *literal = reader->next + is_negative;
    bool is_true = reader_at(reader, "true");
    if (reader->has_failed ||
        !(token_is_number(literal) || literal->kind == TOKEN_CHAR ||
          literal->kind == TOKEN_STRING || is_true || reader_at(reader, "false")))
        return NULL;

    Expr *expr = expr_begin(reader, kinds[literal->kind], reader->next->site);
    expr->literal = reader_keep(reader, literal);
    expr->is_negative = is_negative;
    expr->index = is_true;
    reader->next = literal + 1;
    bool has_suffix = token_is_number(literal) && reader->next->kind == TOKEN_NAME &&
                      reader->next->site.start == literal->site.end && !reader_at(reader, "as");
    Diag *error = has_suffix ? reader_fail(reader, "the end of the number") : NULL;
    if (error)
        diag_note(error, (Place){0}, "a literal has no suffix; write `%.*s as %s`",
                  STR_ARG(literal->text), suggested_type(reader->next->text.data));
    return expr_finish(reader, expr);
}

static Expr *read_parenthesised(Reader *reader, Site start)
{
    Expr *tuple = expr_begin(reader, EXPR_TUPLE, start);
    if (!reader_closed_group(reader, read_arguments(reader, tuple, ")")))
        return expr_finish(reader, tuple);
    tuple->operands.items[0]->is_parenthesised = true;
    return tuple->operands.items[0];
}

/* Leaves the elements of all rows as the literal's operands. */
static void flatten_rows(Reader *reader, Expr *array)
{
    ExprVec rows = array->operands;
    IntVec inner = rows.items[0]->kind == EXPR_ARRAY ? rows.items[0]->shape : (IntVec){0};
    for (size_t i = 1; i < rows.count; i++) {
        IntVec shape = rows.items[i]->kind == EXPR_ARRAY ? rows.items[i]->shape : (IntVec){0};
        if (!int_lists_equal(LIST_OF(IntList, shape), LIST_OF(IntList, inner))) {
            Diag *error = site_error(reader->session, rows.items[i]->site,
                                     "this array is ragged: its rows differ in length or depth");
            diag_note(error, site_place(rows.items[0]->site), "each must be shaped like the first");
            return;
        }
    }
    if (inner.count == 0)
        return;
    for (size_t i = 0; i < inner.count; i++)
        READER_PUSH(reader, &array->shape, int64_t, inner.items[i]);
    array->operands = (ExprVec){0};
    for (size_t i = 0; i < rows.count; i++) {
        for (size_t j = 0; j < rows.items[i]->operands.count; j++)
            READER_PUSH(reader, &array->operands, Expr *, rows.items[i]->operands.items[j]);
    }
}

static Expr *read_array(Reader *reader, Site start)
{
    Expr *array = expr_begin(reader, EXPR_ARRAY, start);
    while (reader_in_list(reader, "]", array->operands.count)) {
        expr_add_operand(reader, array, read_enclosed(reader));
        if (reader_at(reader, ";"))
            note_hint(reader_fail(reader, "`,` or `]`"),
                      "to repeat a value, write `array::splat<[f64; 8]>(0.0)`");
    }
    READER_PUSH(reader, &array->shape, int64_t, (int64_t)array->operands.count);
    if (array->operands.count > 0 && !reader->has_failed)
        flatten_rows(reader, array);
    return expr_finish(reader, array);
}

Expr *read_block(Reader *reader)
{
    Expr *block = expr_begin(reader, EXPR_BLOCK, reader->next->site);
    size_t outer_count = reader->variables.count;
    reader_expect(reader, "{");
    while (!reader->has_failed && !reader_accept(reader, "}")) {
        expr_add_operand(reader, block, read_enclosed(reader));
        if (reader_accept(reader, ";") || reader_at(reader, "}"))
            continue;
        Diag *error = reader_fail(reader, "`;` or `}`");
        if (error && error->notes.count == 0)
            note_hint(error, hint_for_missing_semicolon(vec_last(&block->operands)));
    }
    reader->variables.count = outer_count;
    return expr_finish(reader, block);
}

/* Adds a hint to an error in the braces after the head of an `if` or a `match`: they may have been
 * meant as a constructor's. */
static void explain_head(const Reader *reader, const SourceToken *body)
{
    const SourceToken *last_of_head = body - 1;
    if (!reader->error || body == reader->next || last_of_head->kind != TOKEN_NAME)
        return;
    if (is_capitalized(last_of_head->text.data))
        diag_note(reader->error, site_place(body->site),
                  "this opens the body; to give a constructor its fields here, parenthesise it");
}

static Expr *read_if(Reader *reader, Site start)
{
    Expr *expr = expr_begin(reader, EXPR_IF, start);
    expr_add_operand(reader, expr, read_expr_in(reader, true));
    const SourceToken *body = reader->next;
    expr_add_operand(reader, expr, read_block(reader));
    explain_head(reader, body);
    if (reader_accept(reader, "else")) {
        Site next = reader->next->site;
        reader_enter(reader);
        expr_add_operand(reader, expr,
                         reader_accept(reader, "if") ? read_if(reader, next) : read_block(reader));
        reader_leave(reader);
    }
    return expr_finish(reader, expr);
}

static void note_bindings(Reader *reader, const Pat *pattern)
{
    if (pattern->binding)
        reader_note_variable(reader, pattern->binding);
    for (size_t i = 0; i < pattern->parts.count; i++)
        note_bindings(reader, pattern->parts.items[i]);
}

static Expr *read_let(Reader *reader, Site start)
{
    Expr *expr = expr_begin(reader, EXPR_LET, start);
    expr->pattern = read_let_pattern(reader);
    if (reader_accept(reader, ":"))
        expr->annotation = read_type_or_flex(reader);
    reader_expect(reader, "=");
    expr_add_operand(reader, expr, read_enclosed(reader));
    note_bindings(reader, expr->pattern);
    return expr_finish(reader, expr);
}

static Expr *read_match(Reader *reader, Site start)
{
    Expr *expr = expr_begin(reader, EXPR_MATCH, start);
    expr_add_operand(reader, expr, read_expr_in(reader, true));
    const SourceToken *body = reader->next;
    reader_expect(reader, "{");
    while (reader_in_list(reader, "}", expr->arms.count)) {
        Arm arm = {.pattern = read_pattern(reader)};
        note_bindings(reader, arm.pattern);
        if (reader_accept(reader, "if"))
            arm.guard = count_child(reader, expr, read_enclosed(reader));
        reader_expect(reader, "=>");
        arm.body = count_child(reader, expr, read_enclosed(reader));
        READER_PUSH(reader, &expr->arms, Arm, arm);
    }
    explain_head(reader, body);
    return expr_finish(reader, expr);
}

void read_local(Reader *reader, Expr *owner)
{
    Local *local = READER_NEW(reader, Local);
    Site site = reader->next->site;
    /* No expression can name `_`. */
    local->name = reader_accept(reader, "_") ? (Name){"_", site} : read_name(reader);
    if (reader_accept(reader, ":"))
        local->annotation = read_type(reader);
    READER_PUSH(reader, &owner->locals, Local *, local);
    reader_note_variable(reader, local);
}

static void read_loop_state(Reader *reader, Expr *loop)
{
    while (reader_in_list(reader, "]", loop->locals.count)) {
        read_local(reader, loop);
        reader_expect(reader, "=");
        expr_add_operand(reader, loop, read_enclosed(reader));
    }
}

static Expr *read_while(Reader *reader, Site start)
{
    Expr *expr = expr_begin(reader, EXPR_WHILE, start);
    reader_expect(reader, "[");
    read_loop_state(reader, expr);
    reader_expect(reader, "(");
    expr_add_operand(reader, expr, read_enclosed(reader));
    reader_expect(reader, ")");
    expr_add_operand(reader, expr, read_block(reader));
    return expr_finish(reader, expr);
}

/* `for` is also a name, so it starts a loop only if what follows is no call and no index. */
static bool at_for_loop(const Reader *reader)
{
    if (!reader_at(reader, "for"))
        return false;
    if (reader_sees(reader, 1, "("))
        return (reader_sees(reader, 3, "in") || reader_sees(reader, 3, ":")) &&
               (reader->next[2].kind == TOKEN_NAME || reader_sees(reader, 2, "_")) &&
               !str_in_words(reader->next[2].text, "if let match");
    return reader_sees(reader, 1, "[") &&
           (reader_sees(reader, 2, "]") || reader_sees(reader, 3, "=") ||
            reader_sees(reader, 3, ":"));
}

static Expr *read_for(Reader *reader, Site start)
{
    Expr *expr = expr_begin(reader, EXPR_FOR, start);
    reader_expect(reader, "for");
    if (reader_accept(reader, "["))
        read_loop_state(reader, expr);
    reader_expect(reader, "(");
    read_local(reader, expr);
    reader_expect(reader, "in");
    expr_add_operand(reader, expr, read_enclosed(reader));
    reader_expect(reader, "..");
    expr_add_operand(reader, expr, read_enclosed(reader));
    reader_expect(reader, ")");
    expr_add_operand(reader, expr, read_block(reader));
    return expr_finish(reader, expr);
}

Expr *read_atom(Reader *reader)
{
    Site start = reader->next->site;
    Expr *literal = read_literal(reader);
    if (literal)
        return literal;
    if (reader_accept(reader, "("))
        return read_parenthesised(reader, start);
    if (reader_accept(reader, "["))
        return read_array(reader, start);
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
    if (at_for_loop(reader))
        return read_for(reader, start);
    if (reader_sees(reader, 1, "!") && is_printing_macro(reader->next))
        return read_print(reader, start);
    if (reader_sees(reader, 1, "{") && reader_accept(reader, "regional")) {
        Expr *region = expr_begin(reader, EXPR_REGION, start);
        expr_add_operand(reader, region, read_block(reader));
        return expr_finish(reader, region);
    }
    if (reader_at(reader, "async") && reader_sees(reader, 1, "{") && !reader->in_head)
        reader_refuse(reader, "`async`");
    else if (!reader_at_kind(reader, TOKEN_NAME))
        reader_fail(reader, "an expression");
    return read_reference(reader, start);
}
