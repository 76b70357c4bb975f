/* The syntax of types. */
#include "frontend/syntax/syntax.h"

static TypeExpr *new_type(Reader *reader, TypeExprKind kind)
{
    TypeExpr *type = READER_NEW(reader, TypeExpr);
    *type = (TypeExpr){.kind = kind, .site = reader->next->site};
    return type;
}

static TypeExpr *read_extent(Reader *reader, Expr *(*read_value)(Reader *reader))
{
    TypeExpr *extent = new_type(reader, WRITTEN_EXTENT);
    extent->value = read_value(reader);
    extent->site = reader_since(reader, extent->site);
    return extent;
}

/* Whether an argument is a number or arithmetic, which no type looks like. */
static bool at_extent_argument(const Reader *reader)
{
    Reader ahead = *reader;
    while (reader_accept(&ahead, "("))
        continue;
    if (reader_at_kind(&ahead, TOKEN_INTEGER) || reader_at(&ahead, "-") || reader_at(&ahead, "{"))
        return true;
    while (reader_at_kind(&ahead, TOKEN_NAME)) {
        ahead.next++;
        if (!reader_accept(&ahead, "::"))
            break;
    }
    while (reader_accept(&ahead, ")"))
        continue;
    return reader_at(&ahead, "as") || (reader_at_kind(&ahead, TOKEN_PUNCTUATION) &&
                                       str_in_words(ahead.next->text, "+ - * / %"));
}

static TypeExpr *read_type_argument(Reader *reader, bool allow_holes)
{
    if (at_extent_argument(reader))
        return read_extent(reader, read_sum);
    TypeExpr *hole = new_type(reader, WRITTEN_HOLE);
    return allow_holes && reader_accept(reader, "_") ? hole : read_type(reader);
}

TypeExprVec read_type_arguments(Reader *reader, bool allow_holes)
{
    TypeExprVec arguments = {0};
    while (reader_in_list(reader, ">", arguments.count))
        READER_PUSH(reader, &arguments, TypeExpr *, read_type_argument(reader, allow_holes));
    return arguments;
}

static TypeExpr *read_array_extent(Reader *reader)
{
    if (!reader_at(reader, "?"))
        return read_extent(reader, read_enclosed);
    TypeExpr *dynamic = new_type(reader, WRITTEN_DYNAMIC);
    reader_expect(reader, "?");
    return dynamic;
}

static void read_array_type(Reader *reader, TypeExpr *type)
{
    type->kind = WRITTEN_ARRAY;
    type->inner = read_type(reader);
    reader_expect(reader, ";");
    do
        READER_PUSH(reader, &type->extents, TypeExpr *, read_array_extent(reader));
    while (reader_accept(reader, ","));
    reader_expect(reader, "]");
}

bool is_primitive_name(const char *name)
{
    return str_in_words(str(name),
                        "i8 i16 i32 i64 u8 u16 u32 u64 f16 bfloat16 f32 f64 bool char str unit");
}

static void read_type_name(Reader *reader, TypeExpr *type)
{
    if (!reader_at_kind(reader, TOKEN_NAME))
        reader_fail(reader, "a type");
    type->path = read_path(reader);
    bool is_primitive =
        type->path.segments.count == 1 && is_primitive_name(type->path.segments.items[0]);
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
    reader_enter(reader);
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
    reader_leave(reader);
    return type;
}

TypeExpr *read_type_or_flex(Reader *reader)
{
    Site start = reader->next->site;
    if (!read_marker(reader, "flex"))
        return read_type(reader);
    TypeExpr *flex = new_type(reader, WRITTEN_FLEX);
    flex->inner = read_type(reader);
    flex->site = reader_since(reader, start);
    return flex;
}
