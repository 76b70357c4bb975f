/* `#[ffi(import)]`: declarations of C functions, and bodies made of Rust's printing macros. */
#include "frontend/check/c_names.h"

enum {
    MAX_PRECISION = 65535,
};

typedef struct BodyReader {
    Program *program;
    Function *function;
    const SourceToken *next;
    PrintStep step;     /* The stream and the site of the call being read. */
    LocalVec arguments; /* The names after its string. */
    size_t arguments_used;
} BodyReader;

static bool skip(BodyReader *reader, const char *text)
{
    bool is_there = reader->next->kind != TOKEN_STRING && str_is(reader->next->text, text);
    reader->next += is_there;
    return is_there;
}

static bool refuse(BodyReader *reader, Site site, const char *reason)
{
    Diag *diag = site_error(&reader->program->session, site,
                            "a foreign body may only contain print!, println!, eprint! and "
                            "eprintln!");
    diag_note(diag, (Place){0}, "%s", reason);
    return false;
}

static Local *find_parameter(const Function *function, Str name)
{
    for (size_t i = 0; i < function->parameters.count; i++) {
        if (str_is(name, function->parameters.items[i]->name.text))
            return function->parameters.items[i];
    }
    return NULL;
}

static void add_text(BodyReader *reader, Text *text)
{
    PrintStep step = reader->step;
    step.text =
        (Str){context_intern(reader->program->session.context, text_str(text)), text->length};
    if (text->length > 0)
        PROGRAM_PUSH(reader->program, &reader->function->prints, step);
    text->length = 0;
}

/* `inside` is the text between `{` and `}` in a format string. */
static bool add_placeholder(BodyReader *reader, Str inside)
{
    PrintStep step = reader->step;
    Str name = str_split(&inside, ':');
    int64_t precision = -1;
    if (inside.length > 0 &&
        (inside.data[0] != '.' || !str_to_int(str_drop(inside, 1), &precision) || precision < 0 ||
         precision > MAX_PRECISION))
        return refuse(reader, step.site, "the placeholders are `{}`, `{name}` and `{name:.N}`");
    step.precision = (int)precision;
    if (name.length > 0)
        step.parameter = find_parameter(reader->function, name);
    else if (reader->arguments_used < reader->arguments.count)
        step.parameter = reader->arguments.items[reader->arguments_used++];
    if (!step.parameter)
        return refuse(reader, step.site, "a placeholder names no parameter");
    PROGRAM_PUSH(reader->program, &reader->function->prints, step);
    return check_printable(reader->program, &step, step.parameter->type);
}

static bool add_format(BodyReader *reader, Str format, bool ends_line)
{
    Text text = {0};
    bool is_valid = true;
    while (is_valid && format.length > 0) {
        char c = format.data[0];
        bool is_doubled = str_starts_with(format, "{{") || str_starts_with(format, "}}");
        format = str_drop(format, 1 + is_doubled);
        if (is_doubled || (c != '{' && c != '}')) {
            text_append_char(&text, c);
        } else if (c == '}' || !memchr(format.data, '}', format.length)) {
            is_valid = refuse(reader, reader->step.site, "write `{{` or `}}` for a brace");
        } else {
            add_text(reader, &text);
            is_valid = add_placeholder(reader, str_split(&format, '}'));
        }
    }
    text_append(&text, ends_line ? "\n" : "");
    add_text(reader, &text);
    text_free(&text);
    if (is_valid && reader->arguments_used < reader->arguments.count)
        return refuse(reader, reader->step.site, "there are more arguments than `{}`");
    return is_valid;
}

static bool read_print(BodyReader *reader)
{
    Str macro = reader->next->text;
    if (reader->next->kind != TOKEN_NAME || !str_in_words(macro, "print println eprint eprintln"))
        return refuse(reader, reader->next->site, "this compiler runs no other Rust");
    reader->next++;
    bool ends_line = str_ends_with(macro, "ln");
    if (!skip(reader, "!") || !skip(reader, "("))
        return refuse(reader, reader->next->site, "expected `!(`");
    const SourceToken *format = reader->next;
    reader->step = (PrintStep){.to_error_stream = macro.data[0] == 'e', .site = format->site};
    reader->arguments.count = reader->arguments_used = 0;
    if (ends_line && skip(reader, ")"))
        return add_format(reader, str(""), true);
    if (format->kind != TOKEN_STRING)
        return refuse(reader, format->site, "expected a string literal");
    for (reader->next++; skip(reader, ",") && reader->next->kind == TOKEN_NAME; reader->next++) {
        Local *parameter = find_parameter(reader->function, reader->next->text);
        if (!parameter)
            break;
        PROGRAM_PUSH(reader->program, &reader->arguments, parameter);
    }
    if (!skip(reader, ")"))
        return refuse(reader, reader->next->site, "only the names of parameters may follow");
    return add_format(reader, format->text, ends_line);
}

static const char *first_cause(const DiagSink *sink)
{
    Diag *first = sink->diags.count > 0 ? sink->diags.items[0] : NULL;
    return first && first->label.length > 0 ? text_string(&first->label)
                                            : "this compiler runs no other Rust";
}

static void read_prints(BodyReader *reader)
{
    while (reader->next->kind != TOKEN_END && read_print(reader)) {
        if (!skip(reader, ";") && reader->next->kind != TOKEN_END) {
            refuse(reader, reader->next->site, "expected `;`");
            return;
        }
    }
    const Function *function = reader->function;
    TyTable *types = &reader->program->types;
    if (reader->next->kind == TOKEN_END && function->written_result &&
        !ty_unify(types, function->result, types->unit))
        refuse(reader, function->written_result->site, "so the function's result must be unit");
}

static void read_body(Program *program, Function *function)
{
    BodyReader reader = {.program = program, .function = function};
    Site raw = function->raw;

    /* Rust that our lexer rejects gets the same error as any other unsupported Rust. */
    Session *session = &program->session;
    DiagSink dropped = {0};
    DiagSink *sink = context_redirect_sink(session->context, &dropped);
    size_t earlier_errors = session->error_count;
    SourceTokenVec tokens = {0};
    bool is_lexed = lex_range(session, (Site){raw.source, raw.start + 1, raw.end - 1}, &tokens);
    context_redirect_sink(session->context, sink);
    session->error_count = earlier_errors;
    reader.next = tokens.items;
    if (is_lexed)
        read_prints(&reader);
    else
        refuse(&reader, raw, first_cause(&dropped));
    diag_sink_clear(&dropped);
    vec_free(&tokens);
}

bool check_printable(Program *program, const PrintStep *step, const Ty *ty)
{
    if (ty->kind == TY_PARAMETER || ty->kind == TY_ERROR || ty->kind == TY_FLOAT ||
        (ty_is_primitive(ty) && step->precision < 0))
        return true;
    site_error(&program->session, step->site, "a foreign body cannot print `%s`%s",
               ty_text(&program->types, ty),
               ty_is_primitive(ty) ? " with a precision, which is for floats" : "");
    return false;
}

static void check_c_type(Program *program, const Ty *ty, const TypeExpr *written)
{
    bool is_half = ty->kind == TY_FLOAT && float_width(ty->format) < 32;
    if (ty->kind != TY_ERROR && (!ty_is_primitive(ty) || ty->kind == TY_STR || is_half))
        site_error(&program->session, written->site,
                   "a C function cannot use `%s`, only integers, `f32`, `f64`, `bool` and `char`",
                   ty_text(&program->types, ty));
}

static void check_c_function(Program *program, const Function *function)
{
    if (function->generics.count > 0) {
        site_error(&program->session, function->name.site, "a C function cannot be generic");
        return;
    }
    check_import_name(program, function);
    for (size_t i = 0; i < function->parameters.count; i++)
        check_c_type(program, function->parameters.items[i]->type,
                     function->parameters.items[i]->annotation);
    if (!ty_is_unit(function->result))
        check_c_type(program, function->result, function->written_result);
}

void check_foreign_function(Program *program, Function *function)
{
    Session *session = &program->session;
    if (!function->is_foreign) {
        if (function->body_kind == BODY_RAW)
            site_error(session, function->name.site, "a raw body requires `#[ffi(import)]`");
    } else if (function->is_regional) {
        site_error(session, function->name.site, "a foreign function cannot be `regional`");
    } else if (function->body_kind == BODY_BLOCK) {
        site_error(session, function->name.site,
                   "an `#[ffi(import)]` function has a raw body `[{ .. }];` or none");
    } else if (function->body_kind == BODY_RAW) {
        read_body(program, function);
    } else {
        check_c_function(program, function);
    }
}
