/* The printing macros and their formats, in expressions and in foreign bodies. */
#include "frontend/syntax/syntax.h"

enum {
    MAX_PRECISION = 65535,
};

typedef struct FormatSplitter {
    Session *session;
    PrintSteps *steps;
    PrintStep common; /* The stream and the site. */
    Text text;        /* What has been read since the last placeholder. */
    size_t unnamed_count;
} FormatSplitter;

bool is_printing_macro(const SourceToken *token)
{
    return token->kind == TOKEN_NAME && str_in_words(token->text, "print println eprint eprintln");
}

static void add_step(FormatSplitter *reader, PrintStep step, Str text)
{
    step.text = (Str){context_intern(reader->session->context, text), text.length};
    vec_push_in(&reader->session->arena, reader->steps, step);
}

static void flush_text(FormatSplitter *reader)
{
    if (reader->text.length > 0)
        add_step(reader, reader->common, text_str(&reader->text));
    reader->text.length = 0;
}

/* `inside` is the text between `{` and `}`. */
static bool add_placeholder(FormatSplitter *reader, Str inside)
{
    Str name = str_split(&inside, ':');
    int64_t precision = -1;
    if (inside.length > 0 && (!str_accept(&inside, ".") || !str_to_int(inside, &precision) ||
                              precision < 0 || precision > MAX_PRECISION))
        return false;
    if (name.length > 0 && !is_source_name(name))
        return false;
    PrintStep step = reader->common;
    step.is_placeholder = true;
    step.precision = (int)precision;
    if (name.length == 0)
        step.argument = reader->unnamed_count++;
    flush_text(reader);
    add_step(reader, step, name);
    return true;
}

static const char *add_pieces(FormatSplitter *reader, Str format)
{
    while (format.length > 0) {
        char c = format.data[0];
        bool is_doubled = str_starts_with(format, "{{") || str_starts_with(format, "}}");
        format = str_drop(format, 1 + is_doubled);
        if (is_doubled || (c != '{' && c != '}'))
            text_append_char(&reader->text, c);
        else if (c == '}' || !memchr(format.data, '}', format.length))
            return "write `{{` or `}}` for a brace";
        else if (!add_placeholder(reader, str_split(&format, '}')))
            return "the placeholders are `{}`, `{name}`, `{:.N}` and `{name:.N}`";
    }
    return NULL;
}

const char *split_format(Session *session, const SourceToken *macro, const SourceToken *format,
                         size_t argument_count, PrintSteps *steps)
{
    FormatSplitter reader = {.session = session,
                             .steps = steps,
                             .common = {.to_error_stream = macro->text.data[0] == 'e',
                                        .site = (format ? format : macro)->site}};
    const char *fault = format ? add_pieces(&reader, format->text) : NULL;
    text_append(&reader.text, str_ends_with(macro->text, "ln") ? "\n" : "");
    flush_text(&reader);
    text_free(&reader.text);
    if (fault || reader.unnamed_count == argument_count)
        return fault;
    return reader.unnamed_count < argument_count ? "there are more arguments than `{}`"
                                                 : "there are fewer arguments than `{}`";
}

/* Each `{name}` becomes one more operand, as if the name had been written as an argument. */
static void add_named_operands(Reader *reader, Expr *print)
{
    for (size_t i = 0; i < print->prints.count; i++) {
        PrintStep *step = &print->prints.items[i];
        if (!step->is_placeholder || step->text.length == 0)
            continue;
        Expr *name = expr_begin(reader, EXPR_REFERENCE, step->site);
        name->reference = READER_NEW(reader, Reference);
        name->reference->path.site = step->site;
        READER_PUSH(reader, &name->reference->path.segments, const char *, step->text.data);
        step->argument = print->operands.count;
        expr_add_operand(reader, print, name);
    }
}

Expr *read_print(Reader *reader, Site start)
{
    Expr *print = expr_begin(reader, EXPR_PRINT, start);
    const SourceToken *macro = reader_take(reader, TOKEN_NAME, "a name");
    reader_expect(reader, "!");
    reader_expect(reader, "(");
    const SourceToken *format =
        reader_at(reader, ")") && str_ends_with(macro->text, "ln")
            ? NULL
            : reader_take(reader, TOKEN_STRING, "a format in quotes, such as `\"{}\"`");
    while (reader_in_list(reader, ")", 1 + print->operands.count))
        expr_add_operand(reader, print, read_enclosed(reader));
    if (reader->has_failed)
        return print;
    const char *fault =
        split_format(reader->session, macro, format, print->operands.count, &print->prints);
    if (fault)
        site_error(reader->session, (format ? format : macro)->site, "invalid format: %s", fault);
    add_named_operands(reader, print);
    return expr_finish(reader, print);
}
