/* `#[...]` on items. */
#include "dialect/reussir/reussir.h"
#include "frontend/check/program.h"

static bool is_named(const Attribute *attribute, const char *name)
{
    return strcmp(attribute->name.text, name) == 0;
}

static bool has_only_argument(const Attribute *attribute, const char *word)
{
    return attribute->arguments.count == 1 && str_is(attribute->arguments.items[0]->text, word);
}

/* Reports an attribute that is unknown, unsupported, or not allowed on its item. */
static void report_misplaced(Program *program, const Attribute *attribute)
{
    Session *session = &program->session;
    const char *name = attribute->name.text;
    if (str_in_words(str(name), "kernel placement lang sealed")) {
        refuse_feature(session, attribute->site, arena_format(&session->arena, "#[%s]", name));
    } else if (is_named(attribute, "ffi") && has_only_argument(attribute, "rust")) {
        refuse_feature(session, attribute->site, "#[ffi(rust)]");
    } else if (is_named(attribute, "ffi") && !has_only_argument(attribute, "import")) {
        site_error(session, attribute->site, "expected `#[ffi(import)]`");
    } else if (str_in_words(str(name), "transform_anchor export main ffi")) {
        site_error(session, attribute->site, "`#[%s]` may only be attached to a function", name);
    } else if (is_named(attribute, "inline")) {
        site_warning(session, attribute->site, "`#[inline]` has an effect only on a function");
    } else if (is_named(attribute, "repr")) {
        site_error(session, attribute->site,
                   "only `#[repr(fixed)]` is allowed, and only on a shared or regional enum");
    } else {
        Suggestion suggestion = {.word = str(name)};
        suggestion_consider(&suggestion, "transform_anchor");
        suggestion_consider(&suggestion, "export");
        suggestion_consider(&suggestion, "main");
        suggestion_consider(&suggestion, "inline");
        note_suggestion(site_warning(session, attribute->site, "unknown attribute `%s`", name),
                        suggestion);
    }
}

void apply_item_attributes(Program *program, const ModuleItem *item)
{
    for (size_t i = 0; item->kind != ITEM_FUNCTION && i < item->attributes.count; i++) {
        const Attribute *attribute = &item->attributes.items[i];
        Record *record = item->record;
        if (is_named(attribute, "repr") && has_only_argument(attribute, "fixed") && record &&
            record->is_enum && record->storage != STORAGE_VALUE)
            record->is_fixed = true;
        else
            report_misplaced(program, attribute);
    }
}

/* The rules that `#[transform_anchor]`, `#[export]` and `#[main]` have in common. */
static bool check_marker(Program *program, const Function *function, const Attribute *attribute,
                         bool is_repeated)
{
    const char *problem = is_repeated ? "may only be specified once per function"
                          : attribute->arguments.count > 0    ? "does not accept arguments"
                          : function->body_kind != BODY_BLOCK ? "requires a function body"
                                                              : NULL;
    if (problem)
        site_error(&program->session, attribute->site, "`#[%s]` %s", attribute->name.text, problem);
    return !problem;
}

static void mark_main(Program *program, Function *function, const Attribute *attribute)
{
    if (!check_marker(program, function, attribute, program->main == function))
        return;
    if (program->main) {
        Diag *diag = site_error(&program->session, attribute->site,
                                "only one function may be marked `#[main]`");
        diag_note(diag, site_place(program->main->name.site), "the first is here");
    } else if (function->parameters.count > 0 || function->generics.count > 0 ||
               function->is_regional) {
        site_error(&program->session, attribute->site, "a `#[main]` function cannot %s",
                   function->is_regional          ? "be regional"
                   : function->generics.count > 0 ? "have type parameters"
                                                  : "have parameters");
    } else {
        program->main = function;
        Name symbol = {program_name(program, REUSSIR_MAIN_SYMBOL), attribute->site};
        define_name(program, program, SPACE_SYMBOL, symbol, function);
    }
}

static bool has_attribute(const Function *function, const char *name)
{
    for (size_t i = 0; i < function->attributes.count; i++) {
        if (is_named(&function->attributes.items[i], name))
            return true;
    }
    return false;
}

/* Inlining changes no result, so a mistake here is only a warning, as an unknown attribute is. */
static void choose_inlining(Program *program, Function *function, const Attribute *attribute)
{
    bool is_never = has_only_argument(attribute, "never");
    const char *problem = NULL;
    if (!is_never && attribute->arguments.count > 0 && !has_only_argument(attribute, "always"))
        problem = "expected `#[inline]` or `#[inline(never)]`";
    else if (function->inlining != INLINE_IF_SMALL)
        problem = "an earlier attribute has decided it";
    else if (!is_never && has_attribute(function, "transform_anchor"))
        problem = "an anchor is never inlined";
    if (problem)
        site_warning(&program->session, attribute->site, "this `#[inline]` is ignored: %s",
                     problem);
    else
        function->inlining = is_never ? INLINE_NEVER : INLINE_ALWAYS;
}

void apply_function_attributes(Program *program, Function *function)
{
    for (size_t i = 0; i < function->attributes.count; i++) {
        const Attribute *attribute = &function->attributes.items[i];
        if (is_named(attribute, "transform_anchor")) {
            check_marker(program, function, attribute, function->is_anchor);
            function->is_anchor = true;
        } else if (is_named(attribute, "inline")) {
            choose_inlining(program, function, attribute);
        } else if (is_named(attribute, "export")) {
            function->is_exported |=
                check_marker(program, function, attribute, function->is_exported);
        } else if (is_named(attribute, "main")) {
            mark_main(program, function, attribute);
        } else if (is_named(attribute, "ffi") && has_only_argument(attribute, "import")) {
            function->is_foreign = true;
        } else {
            report_misplaced(program, attribute);
        }
    }
}
