/* The rules that an item must obey, once the signatures of all items are known. */
#include "frontend/check/c_names.h"

/* A type that breaks a rule becomes the error type, so that its uses cause no further errors. */
static const Ty *checked_type(Program *program, const Ty *ty, Site site)
{
    if (ty_is_too_large(ty))
        site_error(&program->session, site, "this type is too large");
    else if (check_well_formed(program, ty, site))
        return ty;
    return program->types.error;
}

static const Ty *checked_signature_type(Program *program, const Function *function, const Ty *ty,
                                        Site site)
{
    if (!(ty->content & HOLDS_FLEX) || function->is_regional)
        return checked_type(program, ty, site);
    site_error(&program->session, site,
               "a flex value cannot be in the signature of a function that is not `regional`");
    return program->types.error;
}

static void check_receiver(Program *program, const Function *function, size_t position)
{
    const Local *parameter = function->parameters.items[position];
    const Ty *self = function_scope(function).self;
    if (position > 0 || !self)
        site_error(&program->session, parameter->name.site,
                   "`self` may only be the first parameter of a method");
    else if (!ty_unify(&program->types, ty_without_flex(parameter->type), self))
        site_error(&program->session, parameter->annotation->site,
                   "`self` must have the type `Self` or `[flex] Self`");
}

static void check_signature(Program *program, Function *function)
{
    for (size_t i = 0; i < function->parameters.count; i++) {
        Local *parameter = function->parameters.items[i];
        parameter->type =
            checked_signature_type(program, function, parameter->type, parameter->annotation->site);
        if (strcmp(parameter->name.text, "self") == 0)
            check_receiver(program, function, i);
    }
    if (function->written_result)
        function->result = checked_signature_type(program, function, function->result,
                                                  function->written_result->site);
    check_foreign_function(program, function);
    if (function->is_exported)
        check_export(program, function);
}

static void check_signatures(Program *program, FunctionVec functions)
{
    for (size_t i = 0; i < functions.count; i++)
        check_signature(program, functions.items[i]);
}

static void check_field(Program *program, const Record *record, Field *field)
{
    Site site = field->written->site;
    if (!field->is_link)
        field->type = checked_type(program, field->type, site);
    else if (record->storage != STORAGE_REGIONAL)
        site_error(&program->session, site, "`[field]` is only allowed in a regional struct");
    else if (!check_well_formed(program, ty_wrap(&program->types, TY_FLEX, field->type), site))
        field->type = program->types.error;
}

static void check_record(Program *program, Record *record)
{
    for (size_t i = 0; i < record->variants.count; i++) {
        Variant *variant = &record->variants.items[i];
        for (size_t j = 0; j < variant->fields.count; j++)
            check_field(program, record, &variant->fields.items[j]);
    }
    check_finite(program,
                 ty_record(&program->types, record, generics_as_types(program, record->generics)));
}

static void check_impl(Program *program, const Impl *impl)
{
    check_signatures(program, impl->methods);
    if (!impl->trait || (impl->target->content & HOLDS_ERROR))
        return;
    if (impl->target->content & HOLDS_ARITHMETIC)
        site_error(&program->session, impl->written_target->site,
                   "each extent in the type of a trait's impl must be a number or a parameter");
    TyList mentioned = ty_list(&program->types, impl->generics.count);
    ty_match(impl->target, impl->target, mentioned);
    for (size_t i = 0; i < mentioned.count; i++) {
        Name name = impl->generics.items[i]->name;
        if (!mentioned.items[i])
            site_error(&program->session, name.site, "`%s` does not occur in the impl's type",
                       name.text);
    }
    check_trait_impl(program, impl);
}

static void check_import(Program *program, const ModuleItem *item)
{
    PathMeaning meaning = {0};
    for (Space space = SPACE_MODULE; space <= SPACE_VARIANT && !meaning.kind; space++) {
        Path alias = {{(const char **)&item->name.text, 1, 1}, item->name.site};
        meaning = resolve_path(program, item->module, alias, space);
    }
    if (meaning.kind == MEANS_UNSUPPORTED)
        refuse_feature(&program->session, item->path.site, meaning.name);
    else if (!meaning.kind)
        site_warning(&program->session, item->path.site, "this import names nothing");
}

static void check_trampoline_arguments(Program *program, ModuleItem *item)
{
    GenericVec generics = item->function->generics;
    item->type_arguments = ty_list(&program->types, generics.count);
    for (size_t i = 0; i < generics.count; i++) {
        const TypeExpr *written = item->arguments.items[i];
        const Ty *ty = resolve_argument(program, (TypeScope){.module = item->module},
                                        generics.items[i], written);
        item->type_arguments.items[i] = ty = checked_type(program, ty, written->site);
        for (size_t j = 0; j < generics.items[i]->bounds.count; j++)
            check_bound(program, ty, generics.items[i]->bounds.items[j], written->site);
    }
}

static void check_trampoline(Program *program, ModuleItem *item)
{
    define_name(program, program, SPACE_SYMBOL, item->name, item);
    check_defined_c_name(program, item->name, "a trampoline");
    PathMeaning meaning = resolve_path(program, item->module, item->path, SPACE_FUNCTION);
    Function *function = item->function =
        meaning.kind == MEANS_METHOD
            ? find_name(program, meaning.record, SPACE_FUNCTION, meaning.name)
            : meaning.function;
    if (!function)
        report_unresolved(program, item->module, item->path, SPACE_FUNCTION, "function");
    else if (function->is_regional || function->trait)
        site_error(&program->session, item->path.site, "a trampoline cannot export a %s",
                   function->is_regional ? "regional function" : "trait's method");
    else if (item->arguments.count != function->generics.count)
        site_error(&program->session, item->path.site, "`%s` expects %zu type argument(s), got %zu",
                   function->name.text, function->generics.count, item->arguments.count);
    else
        check_trampoline_arguments(program, item);
}

void check_item(Program *program, ModuleItem *item)
{
    if (item->kind == ITEM_FUNCTION)
        check_signature(program, item->function);
    else if (item->kind == ITEM_RECORD)
        check_record(program, item->record);
    else if (item->kind == ITEM_TRAIT)
        check_signatures(program, item->trait->methods);
    else if (item->kind == ITEM_IMPL)
        check_impl(program, item->impl);
    else if (item->kind == ITEM_ALIAS)
        item->alias->type = checked_type(program, item->alias->type, item->alias->written->site);
    else if (item->kind == ITEM_IMPORT)
        check_import(program, item);
    else if (item->kind == ITEM_TRAMPOLINE)
        check_trampoline(program, item);
}
