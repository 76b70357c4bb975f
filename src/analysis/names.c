#include "analysis/names.h"

#include "dialect/memref/memref.h"
#include "ir/context.h"
#include "ir/symbols.h"

static bool is_name_character(char c)
{
    return is_letter(c) || is_digit(c) || c == '_' || c == '$' || c == '.' || c == '-';
}

/* These move *end back over what they accept. */
static bool accept_before(const char *text, size_t *end, char wanted)
{
    size_t at = *end;
    while (at > 0 && strchr(" \t\n", text[at - 1]))
        at--;
    if (at == 0 || text[at - 1] != wanted)
        return false;
    *end = at - 1;
    return true;
}

static Str word_before(const char *text, size_t *end)
{
    while (*end > 0 && strchr(" \t\n", text[*end - 1]))
        --*end;
    size_t last = *end;
    while (*end > 0 && is_name_character(text[*end - 1]))
        --*end;
    return (Str){text + *end, last - *end};
}

/* An op is located at its name, which follows `%a, %b:2 =`. */
static const char *result_name(Arena *arena, const char *text, size_t end, const Value *result)
{
    int64_t first = value_op(result)->result_count;
    for (char separator = '='; accept_before(text, &end, separator); separator = ',') {
        Str name = word_before(text, &end);
        int64_t count = 1;
        if (accept_before(text, &end, ':') && str_to_int(name, &count))
            name = word_before(text, &end);
        if (!accept_before(text, &end, '%'))
            break;
        first -= count;
        if (result->index >= first && count == 1)
            return arena_format(arena, "%%%.*s", STR_ARG(name));
        if (result->index >= first)
            return arena_format(arena, "%%%.*s#%d", STR_ARG(name), (int)(result->index - first));
    }
    return NULL;
}

/* An argument is located at its name: `%a` in MLIR, and `a` before a colon in Reussir. */
static const char *argument_name(Arena *arena, const char *text)
{
    bool has_sigil = text[0] == '%';
    size_t length = has_sigil;
    while (is_name_character(text[length]))
        length++;
    const char *next = text + length + strspn(text + length, " \t");
    bool is_declared = length != 0 && next[0] == ':' && next[1] != ':';
    return has_sigil || is_declared ? arena_string(arena, text, length) : NULL;
}

/* The whole text that a location points into; NULL if that is not at hand. */
static const char *text_around(Context *context, Location location)
{
    return location.source != 0 ? source_text(context_source(context, location.source)) : NULL;
}

const char *written_name(const Value *value)
{
    Context *context = op_context(value_owner(value));
    Location location = value_location(value);
    const char *text = text_around(context, location);
    if (!text)
        return NULL;
    return value->is_argument ? argument_name(context_arena(context), text + location.offset)
                              : result_name(context_arena(context), text, location.offset, value);
}

const char *buffer_name(const Value *buffer)
{
    buffer = viewed_value(buffer);
    const Op *op = value_op(buffer);
    if (!op)
        return written_name(buffer);
    return op_is(op, MEMREF_GET_GLOBAL) ? attr_text(op_attr(op, "name")) : NULL;
}

/* A function is located at its name. So are those that the compiler derives from it, and functions
 * in MLIR text are located at `func.func`, so the symbol has to agree. */
const char *written_function_name(const Op *function)
{
    const char *symbol = symbol_name(function);
    if (!symbol || !str_starts_with(str(symbol), "_R"))
        return NULL;
    Context *context = op_context(function);
    const char *text = text_around(context, function->location);
    if (!text)
        return NULL;
    text += function->location.offset;
    const char *name = context_intern(context, (Str){text, strcspn(text, "(</ \t\r\n")});
    /* Mangling keeps only ASCII as it is. */
    bool is_ascii = true;
    for (const char *c = name; *c; c++)
        is_ascii &= (unsigned char)*c < 0x80;
    return *name && (!is_ascii || strstr(symbol, name)) ? name : NULL;
}

const char *function_title(const Op *function)
{
    Arena *arena = context_arena(op_context(function));
    const char *symbol = symbol_name(function) ? symbol_name(function) : "";
    const char *name = written_function_name(function);
    if (!name)
        return arena_format(arena, "@%s", symbol);
    bool is_plain = strcmp(symbol, arena_format(arena, "_RC%zu%s", strlen(name), name)) == 0;
    return is_plain ? arena_format(arena, "fn %s", name)
                    : arena_format(arena, "fn %s (@%s)", name, symbol);
}
