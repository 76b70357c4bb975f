/* The syntax of a name in an expression: its path, its type arguments and its fields. */
#include "frontend/syntax/syntax.h"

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

static bool is_variable(const Reader *reader, Path path)
{
    for (size_t i = reader->variables.count; path.segments.count == 1 && i-- > 0;) {
        if (reader->variables.items[i] == path.segments.items[0])
            return true;
    }
    return false;
}

/* `f(i < 4, j > (k))` passes two comparisons, and `f(g<4, J>(k))` one call. The name before the `<`
 * decides: a variable is compared, and so is a capitalized name before `(`, as it is no function.
 * `reader` stands after the `>`. */
static bool are_comparisons(const Reader *reader, Path path, TypeExprVec arguments)
{
    bool has_extent = false;
    for (size_t i = 0; i < arguments.count; i++)
        has_extent |= arguments.items[i]->kind == WRITTEN_EXTENT;
    return has_extent && arguments.count > 1 &&
           (is_variable(reader, path) ||
            (reader_at(reader, "(") && is_capitalized(vec_last(&path.segments))));
}

/* A `<` after a path opens type arguments only if they parse, and are followed by a token that may
 * follow a reference. Attempts do not nest, which would take exponential time. */
static bool try_type_arguments(Reader *reader, Reference *reference)
{
    if (!reader->next->may_open_arguments || reader->is_speculative)
        return false;
    Reader attempt = *reader;
    attempt.is_speculative = true;
    reader_expect(&attempt, "<");
    Arena mark = reader->session->arena;
    TypeExprVec arguments = read_type_arguments(&attempt, true);
    if (attempt.has_failed || are_comparisons(&attempt, reference->path, arguments)) {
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
        expr_add_operand(reader, expr, read_enclosed(reader));
    }
}

Expr *read_reference(Reader *reader, Site start)
{
    Expr *expr = expr_begin(reader, EXPR_REFERENCE, start);
    Reference *reference = expr->reference = READER_NEW(reader, Reference);
    reference->path = read_path(reader);
    if (try_type_arguments(reader, reference)) {
        while (reader_accept(reader, "::"))
            READER_PUSH(reader, &reference->path.segments, const char *, read_name(reader).text);
        reference->path.site = reader_since(reader, start);
    }
    if (!reader->in_head && reader_accept(reader, "{")) {
        read_fields(reader, expr);
        /* `loop { .. }` reads as a constructor. */
        if (str_is(site_text(reference->path.site), "loop"))
            note_hint(reader->error, hint_for_name("loop"));
    }
    return expr_finish(reader, expr);
}
