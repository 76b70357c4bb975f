/* The reader's primitives, and the syntax of types and patterns. */
#include "frontend/syntax.h"

#include "ir/types.h"

bool reader_at_kind(const Reader *reader, LexemeKind kind)
{
    return (reader->has_failed ? LEXEME_END : reader->next->kind) == kind;
}

bool reader_sees(const Reader *reader, size_t ahead, const char *text)
{
    const Lexeme *lexeme = reader->next;
    for (size_t i = 0; i < ahead && lexeme->kind != LEXEME_END; i++)
        lexeme++;
    if (reader->has_failed || (lexeme->kind != LEXEME_NAME && lexeme->kind != LEXEME_PUNCTUATION))
        return false;
    return str_is(str_drop(lexeme->text, ahead == 0 && reader->is_half_taken), text);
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

/* Returns whether this is the failure to report. */
static bool stop(Reader *reader)
{
    bool is_first = !reader->has_failed;
    reader->has_failed = true;
    return is_first && !reader->is_guessing;
}

Diag *reader_fail(Reader *reader, const char *what)
{
    if (!stop(reader))
        return NULL;
    const Lexeme *found = reader->next;
    if (found->kind == LEXEME_END)
        return reader->error = syntax_error(reader->session, found->site,
                                            "expected %s, but the file ends", what);
    Str line = site_text(found->site);
    Str spelling = str_split(&line, '\n');
    return reader->error = syntax_error(reader->session, found->site, "expected %s, found `%.*s`",
                                        what, STR_ARG(spelling));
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
                  MOST_SYNTAX_NESTING, MOST_EXPRESSION_HEIGHT);
}

void reader_descend(Reader *reader)
{
    if (++reader->nesting > MOST_SYNTAX_NESTING)
        reader_fail_too_deep(reader, reader->next->site);
}

void reader_ascend(Reader *reader)
{
    reader->nesting--;
}

void reader_expect(Reader *reader, const char *text)
{
    if (!reader_accept(reader, text))
        reader_fail(reader, arena_format(&reader->session->arena, "`%s`", text));
}

const Lexeme *reader_take(Reader *reader, LexemeKind kind, const char *description)
{
    if (reader_at_kind(reader, kind))
        return reader->next++;
    reader_fail(reader, description);
    return reader->next;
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
           !(reader->next[-2].kind == LEXEME_PUNCTUATION && str_is(reader->next[-2].text, ","));
}

Name read_name(Reader *reader)
{
    const Lexeme *name = reader_take(reader, LEXEME_NAME, "a name");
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

/* ---- Types ---- */

static TypeExpr *new_type(Reader *reader, TypeExprKind kind)
{
    TypeExpr *type = READER_NEW(reader, TypeExpr);
    *type = (TypeExpr){.kind = kind, .site = reader->next->site};
    return type;
}

TypeExprVec read_type_arguments(Reader *reader, bool allow_holes)
{
    TypeExprVec arguments = {0};
    while (reader_in_list(reader, ">", arguments.count)) {
        TypeExpr *hole = new_type(reader, WRITTEN_HOLE);
        READER_PUSH(reader, &arguments, TypeExpr *,
                    allow_holes && reader_accept(reader, "_") ? hole : read_type(reader));
    }
    return arguments;
}

static int64_t read_extent(Reader *reader)
{
    if (reader_accept(reader, "?"))
        return DYNAMIC;
    const Lexeme *extent = reader_take(reader, LEXEME_INTEGER, "an integer or `?` as the extent");
    return extent->overflows || extent->value > INT64_MAX ? INT64_MAX : (int64_t)extent->value;
}

static void read_array_type(Reader *reader, TypeExpr *type)
{
    type->kind = WRITTEN_ARRAY;
    type->inner = read_type(reader);
    reader_expect(reader, ";");
    do
        READER_PUSH(reader, &type->extents, int64_t, read_extent(reader));
    while (reader_accept(reader, ","));
    reader_expect(reader, "]");
}

static void read_type_name(Reader *reader, TypeExpr *type)
{
    if (!reader_at_kind(reader, LEXEME_NAME))
        reader_fail(reader, "a type");
    type->path = read_path(reader);
    bool is_primitive =
        type->path.segments.count == 1 &&
        str_in_words(str(type->path.segments.items[0]),
                     "i8 i16 i32 i64 u8 u16 u32 u64 f16 bfloat16 f32 f64 bool char str unit");
    if (!is_primitive && reader_accept(reader, "<"))
        type->arguments = read_type_arguments(reader, false);
}

/* `first` is a list of parameters, or a single one. */
static TypeExpr *read_closure_type(Reader *reader, TypeExpr *first)
{
    TypeExpr *closure = new_type(reader, WRITTEN_CLOSURE);
    if (first->kind == WRITTEN_TUPLE)
        closure->arguments = first->arguments;
    else
        READER_PUSH(reader, &closure->arguments, TypeExpr *, first);
    closure->inner = read_type(reader);
    closure->site = reader_since(reader, first->site);
    return closure;
}

TypeExpr *read_type(Reader *reader)
{
    reader_descend(reader);
    TypeExpr *type = new_type(reader, WRITTEN_NAME);
    if (reader_accept(reader, "(")) {
        type->kind = WRITTEN_TUPLE;
        while (reader_in_list(reader, ")", type->arguments.count))
            READER_PUSH(reader, &type->arguments, TypeExpr *, read_type(reader));
    } else if (reader_accept(reader, "[")) {
        read_array_type(reader, type);
    } else {
        read_type_name(reader, type);
    }
    type->site = reader_since(reader, type->site);
    if (reader_accept(reader, "->"))
        type = read_closure_type(reader, type);
    else if (type->kind == WRITTEN_TUPLE && type->arguments.items &&
             reader_closed_group(reader, type->arguments.count))
        type = type->arguments.items[0];
    reader_ascend(reader);
    return type;
}

TypeExpr *read_slot(Reader *reader)
{
    Site start = reader->next->site;
    if (!read_marker(reader, "flex"))
        return read_type(reader);
    TypeExpr *flex = new_type(reader, WRITTEN_FLEX);
    flex->inner = read_type(reader);
    flex->site = reader_since(reader, start);
    return flex;
}

/* ---- Patterns ---- */

static Pat *new_pattern(Reader *reader)
{
    Pat *pattern = READER_NEW(reader, Pat);
    pattern->site = reader->next->site;
    return pattern;
}

static Pat *read_binding(Reader *reader)
{
    Pat *pattern = new_pattern(reader);
    pattern->binding = READER_NEW(reader, Local);
    pattern->binding->name = read_name(reader);
    return pattern;
}

static Pat *read_tuple_pattern(Reader *reader, Pat *(*read_part)(Reader *reader))
{
    Pat *tuple = new_pattern(reader);
    tuple->kind = PAT_TUPLE;
    reader_expect(reader, "(");
    reader_descend(reader);
    while (reader_in_list(reader, ")", tuple->parts.count))
        READER_PUSH(reader, &tuple->parts, Pat *, read_part(reader));
    reader_ascend(reader);
    tuple->site = reader_since(reader, tuple->site);
    bool is_group = tuple->parts.items && reader_closed_group(reader, tuple->parts.count);
    return is_group ? tuple->parts.items[0] : tuple;
}

Pat *read_target(Reader *reader)
{
    if (reader_at(reader, "("))
        return read_tuple_pattern(reader, read_target);
    Pat *wildcard = new_pattern(reader);
    return reader_accept(reader, "_") ? wildcard : read_binding(reader);
}

/* `name` binds, and the label of `name: pattern` means nothing. */
static Pat *read_labelled_pattern(Reader *reader)
{
    Pat *binding = read_binding(reader);
    return reader_accept(reader, ":") ? read_pattern(reader) : binding;
}

static void read_variant_parts(Reader *reader, Pat *variant, bool has_labels)
{
    const char *close = has_labels ? "}" : ")";
    reader_descend(reader);
    while (reader_in_list(reader, close, variant->parts.count + variant->has_rest)) {
        if (variant->has_rest)
            reader_fail(reader, "the end of the pattern after `..`");
        else if (reader_accept(reader, ".."))
            variant->has_rest = true;
        else
            READER_PUSH(reader, &variant->parts, Pat *,
                        has_labels ? read_labelled_pattern(reader) : read_pattern(reader));
    }
    reader_ascend(reader);
}

static bool at_binding(const Reader *reader)
{
    char initial = reader->next->text.data[0];
    return (initial < 'A' || initial > 'Z') && !reader_sees(reader, 1, "::") &&
           !reader_sees(reader, 1, "(") && !reader_sees(reader, 1, "{");
}

Pat *read_pattern(Reader *reader)
{
    if (reader_at(reader, "("))
        return read_tuple_pattern(reader, read_pattern);
    Pat *pattern = new_pattern(reader);
    pattern->literal = read_literal(reader);
    if (pattern->literal) {
        pattern->kind = PAT_LITERAL;
    } else if (!reader_at_kind(reader, LEXEME_NAME)) {
        if (!reader_accept(reader, "_"))
            reader_fail(reader, "a pattern");
    } else if (at_binding(reader)) {
        return read_binding(reader);
    } else {
        pattern->kind = PAT_VARIANT;
        pattern->path = read_path(reader);
        if (reader_accept(reader, "("))
            read_variant_parts(reader, pattern, false);
        else if (reader_accept(reader, "{"))
            read_variant_parts(reader, pattern, true);
    }
    pattern->site = reader_since(reader, pattern->site);
    return pattern;
}
