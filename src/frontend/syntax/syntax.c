/* The reader's primitives. */
#include "frontend/syntax/syntax.h"

bool reader_at_kind(const Reader *reader, SourceTokenKind kind)
{
    return (reader->has_failed ? TOKEN_END : reader->next->kind) == kind;
}

bool reader_sees(const Reader *reader, size_t ahead, const char *text)
{
    const SourceToken *token = reader->next;
    for (size_t i = 0; i < ahead && token->kind != TOKEN_END; i++)
        token++;
    if (reader->has_failed || (token->kind != TOKEN_NAME && token->kind != TOKEN_PUNCTUATION))
        return false;
    Str spelling = str_drop(token->text, ahead == 0 && reader->is_half_taken);
    /* Each token is tested dozens of times, and its first character nearly always decides. */
    return spelling.data[0] == text[0] && str_is(spelling, text);
}

bool reader_at(const Reader *reader, const char *text)
{
    return reader_sees(reader, 0, text);
}

bool reader_accept(Reader *reader, const char *text)
{
    if (!reader_at(reader, text))
        return false;
    reader->next++;
    reader->is_half_taken = false;
    return true;
}

/* Also takes the first half of `>=` or `||`. */
static bool accept_closing(Reader *reader, const char *text)
{
    if (reader_accept(reader, text))
        return true;
    bool splits = (strcmp(text, ">") == 0 && reader_at(reader, ">=")) ||
                  (strcmp(text, "|") == 0 && reader_at(reader, "||"));
    reader->is_half_taken |= splits;
    return splits;
}

Site reader_since(const Reader *reader, Site start)
{
    bool is_empty = reader->next->site.start <= start.start;
    return is_empty ? start : site_join(start, reader->next[-1].site);
}

/* Marks the reader as failed. Returns whether the failure is to be reported. */
static bool stop(Reader *reader)
{
    bool is_first = !reader->has_failed;
    reader->has_failed = true;
    return is_first && !reader->is_speculative;
}

Diag *reader_fail(Reader *reader, const char *what)
{
    if (!stop(reader))
        return NULL;
    const SourceToken *found = reader->next;
    if (found->kind == TOKEN_END)
        return reader->error = syntax_error(reader->session, found->site,
                                            "expected %s, but the file ends", what);
    Str line = site_text(found->site);
    Str spelling = str_split(&line, '\n');
    reader->error = syntax_error(reader->session, found->site, "expected %s, found `%.*s`", what,
                                 STR_ARG(spelling));
    note_hint(reader->error, hint_for_syntax(reader->item_start, found));
    return reader->error;
}

void reader_refuse(Reader *reader, const char *feature)
{
    if (stop(reader))
        site_error(reader->session, reader->next->site, "%s is not supported by this compiler",
                   feature);
}

void reader_fail_too_deep(Reader *reader, Site site)
{
    if (stop(reader))
        diag_note(site_error(reader->session, site,
                             "this is nested too deeply; name its parts with `let`"),
                  (Place){0}, "the limits are %d brackets, and %d operations in a chain",
                  MAX_SYNTAX_NESTING, MAX_EXPRESSION_HEIGHT);
}

void reader_enter(Reader *reader)
{
    if (++reader->nesting > MAX_SYNTAX_NESTING)
        reader_fail_too_deep(reader, reader->next->site);
}

void reader_leave(Reader *reader)
{
    reader->nesting--;
}

void reader_expect(Reader *reader, const char *text)
{
    if (!reader_accept(reader, text))
        reader_fail(reader, arena_format(&reader->session->arena, "`%s`", text));
}

const SourceToken *reader_take(Reader *reader, SourceTokenKind kind, const char *description)
{
    if (reader_at_kind(reader, kind))
        return reader->next++;
    reader_fail(reader, description);
    return reader->next;
}

const SourceToken *reader_keep(const Reader *reader, const SourceToken *token)
{
    return arena_copy(&reader->session->arena, token, sizeof *token);
}

bool reader_in_list(Reader *reader, const char *close, size_t count)
{
    if (accept_closing(reader, close))
        return false;
    if (count > 0 && !reader_accept(reader, ","))
        reader_fail(reader, arena_format(&reader->session->arena, "`,` or `%s`", close));
    return !accept_closing(reader, close) && !reader->has_failed;
}

bool reader_closed_group(const Reader *reader, size_t count)
{
    return count == 1 && !reader->has_failed &&
           !(reader->next[-2].kind == TOKEN_PUNCTUATION && str_is(reader->next[-2].text, ","));
}

void reader_note_variable(Reader *reader, const Local *local)
{
    READER_PUSH(reader, &reader->variables, const char *, local->name.text);
}

Name read_name(Reader *reader)
{
    const SourceToken *name = reader_take(reader, TOKEN_NAME, "a name");
    return (Name){reader->has_failed ? "" : name->text.data, name->site};
}

Path read_path(Reader *reader)
{
    Path path = {.site = reader->next->site};
    do
        READER_PUSH(reader, &path.segments, const char *, read_name(reader).text);
    while (reader_accept(reader, "::"));
    path.site = reader_since(reader, path.site);
    return path;
}

bool read_marker(Reader *reader, const char *word)
{
    if (!reader_at(reader, "[") || !reader_sees(reader, 1, word) || !reader_sees(reader, 2, "]"))
        return false;
    reader->next += 3;
    return true;
}
