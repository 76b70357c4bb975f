/* The syntax of patterns. */
#include "frontend/syntax/syntax.h"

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
    reader_enter(reader);
    while (reader_in_list(reader, ")", tuple->parts.count))
        READER_PUSH(reader, &tuple->parts, Pat *, read_part(reader));
    reader_leave(reader);
    tuple->site = reader_since(reader, tuple->site);
    bool is_group = tuple->parts.items && reader_closed_group(reader, tuple->parts.count);
    return is_group ? tuple->parts.items[0] : tuple;
}

Pat *read_let_pattern(Reader *reader)
{
    if (reader_at(reader, "("))
        return read_tuple_pattern(reader, read_let_pattern);
    Pat *wildcard = new_pattern(reader);
    return reader_accept(reader, "_") ? wildcard : read_binding(reader);
}

/* A bare `name` is a binding. In `name: pattern`, the label is ignored. */
static Pat *read_labelled_pattern(Reader *reader)
{
    Pat *binding = read_binding(reader);
    return reader_accept(reader, ":") ? read_pattern(reader) : binding;
}

static void read_variant_parts(Reader *reader, Pat *variant, bool has_labels)
{
    const char *close = has_labels ? "}" : ")";
    reader_enter(reader);
    while (reader_in_list(reader, close, variant->parts.count + variant->has_rest)) {
        if (variant->has_rest)
            reader_fail(reader, "the end of the pattern after `..`");
        else if (reader_accept(reader, ".."))
            variant->has_rest = true;
        else
            READER_PUSH(reader, &variant->parts, Pat *,
                        has_labels ? read_labelled_pattern(reader) : read_pattern(reader));
    }
    reader_leave(reader);
}

static bool at_binding(const Reader *reader)
{
    return !is_capitalized(reader->next->text.data) && !reader_sees(reader, 1, "::") &&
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
    } else if (!reader_at_kind(reader, TOKEN_NAME)) {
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
