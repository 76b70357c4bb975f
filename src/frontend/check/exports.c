/* The rules for an `#[export]` function. */
#include "dialect/reussir/exports.h"
#include "frontend/check/c_names.h"

static bool is_number_or_bool(const Ty *ty)
{
    return ty->kind == TY_INTEGER || ty->kind == TY_FLOAT || ty->kind == TY_BOOL ||
           ty->kind == TY_ERROR;
}

/* The first part of `ty` that other languages cannot pass, or NULL. */
static const Ty *find_unexportable(const Ty *ty)
{
    if (ty->kind != TY_TUPLE)
        return is_number_or_bool(ty->kind == TY_ARRAY ? ty_inner(ty) : ty) ? NULL : ty;
    const Ty *found = NULL;
    for (size_t i = 0; !found && i < ty->arguments.count; i++)
        found = find_unexportable(ty->arguments.items[i]);
    return found;
}

static void check_exportable(Program *program, const Ty *ty, Site site)
{
    const Ty *culprit = find_unexportable(ty);
    if (culprit)
        diag_note(site_error(&program->session, site, "an `#[export]` function cannot pass `%s`",
                             ty_text(&program->types, culprit)),
                  (Place){0},
                  "it can pass numbers, `bool`, arrays of those, and tuples of these; a trampoline "
                  "can pass any type");
}

static bool has_unknown_extent(const Ty *ty)
{
    bool has = ty->kind == TY_ARRAY && count_dynamic(ty->extents) != 0;
    for (size_t i = 0; ty->kind == TY_TUPLE && i < ty->arguments.count; i++)
        has |= has_unknown_extent(ty->arguments.items[i]);
    return has;
}

static void define_symbols(Program *program, Function *function)
{
    Name name = function->name;
    if (!is_free_c_identifier(name.text)) {
        site_error(&program->session, name.site,
                   "an exported function cannot be named `%s`: a header for C and C++ could not "
                   "declare it",
                   name.text);
        return;
    }
    check_defined_c_name(program, name, "an exported function");
    bool is_free = true;
    for (ExportSymbol which = EXPORT_PLAIN; is_free && which < EXPORT_SYMBOL_COUNT; which++) {
        const char *symbol = export_symbol(program->session.context, name.text, which,
                                           has_unknown_extent(function->result));
        is_free = !symbol ||
                  define_name(program, program, SPACE_SYMBOL, (Name){symbol, name.site}, function);
    }
}

void check_export(Program *program, Function *function)
{
    const char *problem = function->impl || function->trait ? "a method"
                          : function->is_regional           ? "regional"
                          : function->generics.count > 0    ? "generic"
                                                            : NULL;
    if (problem) {
        diag_note(site_error(&program->session, function->name.site,
                             "an `#[export]` function cannot be %s", problem),
                  (Place){0}, "export a plain function that calls this one");
        return;
    }
    for (size_t i = 0; i < function->parameters.count; i++) {
        const Local *parameter = function->parameters.items[i];
        check_exportable(program, parameter->type, parameter->annotation->site);
    }
    if (function->written_result)
        check_exportable(program, function->result, function->written_result->site);
    define_symbols(program, function);
}
