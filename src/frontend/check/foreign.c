/* `#[ffi(import)]`: declarations of C functions, and bodies made of Rust's printing macros. */
#include "frontend/check/c_names.h"
#include "frontend/syntax/syntax.h"

typedef struct BodyReader {
    Program *program;
    Function *function;
    const SourceToken *next;
    VEC(size_t) arguments; /* The parameters after the string of the call being read. */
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

static bool find_parameter(const Function *function, Str name, size_t *position)
{
    for (*position = 0; *position < function->parameters.count; ++*position) {
        if (str_is(name, function->parameters.items[*position]->name.text))
            return true;
    }
    return false;
}

/* Points the placeholder at its parameter. */
static bool resolve_placeholder(BodyReader *reader, PrintStep *step)
{
    if (step->text.length == 0)
        step->argument = reader->arguments.items[step->argument];
    else if (!find_parameter(reader->function, step->text, &step->argument))
        return refuse(reader, step->site, "a placeholder names no parameter");
    return check_printable(reader->program, step,
                           reader->function->parameters.items[step->argument]->type, step->site);
}

static bool add_format(BodyReader *reader, const SourceToken *macro, const SourceToken *format)
{
    PrintSteps *steps = &reader->function->prints;
    size_t first = steps->count;
    const char *fault =
        split_format(&reader->program->session, macro, format, reader->arguments.count, steps);
    if (fault)
        return refuse(reader, (format ? format : macro)->site, fault);
    for (size_t i = first; i < steps->count; i++) {
        if (steps->items[i].is_placeholder && !resolve_placeholder(reader, &steps->items[i]))
            return false;
    }
    return true;
}

static bool read_macro(BodyReader *reader)
{
    const SourceToken *macro = reader->next;
    if (!is_printing_macro(macro))
        return refuse(reader, macro->site, "this compiler runs no other Rust");
    reader->next++;
    if (!skip(reader, "!") || !skip(reader, "("))
        return refuse(reader, reader->next->site, "expected `!(`");
    const SourceToken *format = reader->next;
    reader->arguments.count = 0;
    if (str_ends_with(macro->text, "ln") && skip(reader, ")"))
        return add_format(reader, macro, NULL);
    if (format->kind != TOKEN_STRING)
        return refuse(reader, format->site, "expected a string literal");
    for (reader->next++; skip(reader, ",") && reader->next->kind == TOKEN_NAME; reader->next++) {
        size_t position;
        if (!find_parameter(reader->function, reader->next->text, &position))
            break;
        PROGRAM_PUSH(reader->program, &reader->arguments, position);
    }
    if (!skip(reader, ")"))
        return refuse(reader, reader->next->site, "only the names of parameters may follow");
    return add_format(reader, macro, format);
}

static const char *first_cause(const DiagSink *sink)
{
    Diag *first = sink->diags.count > 0 ? sink->diags.items[0] : NULL;
    return first && first->label.length > 0 ? text_string(&first->label)
                                            : "this compiler runs no other Rust";
}

static void read_prints(BodyReader *reader)
{
    while (reader->next->kind != TOKEN_END && read_macro(reader)) {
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

bool check_printable(Program *program, const PrintStep *step, const Ty *ty, Site site)
{
    if (ty->kind == TY_PARAMETER || ty->kind == TY_ERROR || ty->kind == TY_FLOAT ||
        (ty_is_primitive(ty) && step->precision < 0))
        return true;
    Diag *diag =
        site_error(&program->session, site, "cannot print `%s`%s", ty_text(&program->types, ty),
                   ty_is_primitive(ty) ? " with a precision, which is for floats" : "");
    if (!ty_is_primitive(ty))
        diag_note(diag, (Place){0},
                  "a placeholder takes a number, a `bool`, a `char` or a `str`; print the parts");
    return false;
}

bool check_print_arguments(Program *program, const Expr *print, TyList type_arguments)
{
    bool is_valid = true;
    for (size_t i = 0; i < print->prints.count; i++) {
        const PrintStep *step = &print->prints.items[i];
        if (!step->is_placeholder)
            continue;
        const Expr *argument = print->operands.items[step->argument];
        is_valid &= check_printable(program, step,
                                    ty_substitute(&program->types, argument->type, type_arguments),
                                    argument->site);
    }
    return is_valid;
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
