/* Enters every item under its name and resolves its signature. Items are visible regardless of
 * their order, so this goes over them three times: names, then types, then rules. */
#include "dialect/reussir/reussir.h"
#include "frontend/check/program.h"

/* ---- Names ---- */

static void name_record(Program *program, Record *record)
{
    define_name(program, record->module, SPACE_RECORD, record->name, record);
    for (size_t i = 0; i < record->variants.count; i++) {
        Variant *variant = &record->variants.items[i];
        if (record->is_enum)
            define_name(program, record, SPACE_VARIANT, variant->name, variant);
        for (size_t j = 0; j < variant->fields.count; j++) {
            Field *field = &variant->fields.items[j];
            if (field->name.text)
                define_name(program, record, SPACE_FIELD, field->name, field);
        }
    }
}

static void name_methods(Program *program, const void *owner, FunctionVec methods)
{
    for (size_t i = 0; i < methods.count; i++)
        define_name(program, owner, SPACE_FUNCTION, methods.items[i]->name, methods.items[i]);
}

static void name_trait(Program *program, TraitDecl *trait)
{
    define_name(program, trait->module, SPACE_TRAIT, trait->name, trait);
    name_methods(program, trait, trait->methods);
    for (size_t i = 0; i < trait->methods.count; i++) {
        FunctionVec *namesakes = trait_methods_named(program, trait->methods.items[i]->name.text);
        PROGRAM_PUSH(program, namesakes, trait->methods.items[i]);
    }
    if (trait->module == program->core)
        trait->builtin = 1U << program->traits.count;
    PROGRAM_PUSH(program, &program->traits, trait);
}

static void name_item(Program *program, ModuleItem *item)
{
    apply_item_attributes(program, item);
    if (item->kind == ITEM_FUNCTION)
        define_name(program, item->module, SPACE_FUNCTION, item->function->name, item->function);
    else if (item->kind == ITEM_RECORD)
        name_record(program, item->record);
    else if (item->kind == ITEM_TRAIT)
        name_trait(program, item->trait);
    else if (item->kind == ITEM_CONSTANT)
        define_name(program, item->module, SPACE_CONSTANT, item->constant->function->name,
                    item->constant);
    else if (item->kind == ITEM_ALIAS)
        define_name(program, item->module, SPACE_ALIAS, item->alias->name, item->alias);
    else if (item->kind == ITEM_IMPORT && str_in_words(str(item->name.text), "core root super"))
        site_error(&program->session, item->name.site, "an import cannot bind the name `%s`",
                   item->name.text);
    else if (item->kind == ITEM_IMPORT)
        define_name(program, item->module, SPACE_IMPORT, item->name, item);
}

/* ---- Types ---- */

static void declare_generic(Program *program, const Module *module, Generic *generic, size_t index)
{
    generic->index = index;
    generic->type = ty_intern(&program->types, (Ty){.kind = TY_PARAMETER, .generic = generic});
    for (size_t i = 0; i < generic->written_bounds.count; i++) {
        Path path = generic->written_bounds.items[i];
        TraitDecl *trait = resolve_path(program, module, path, SPACE_TRAIT).trait;
        if (trait) {
            PROGRAM_PUSH(program, &generic->bounds, trait);
        } else {
            report_unresolved(program, module, path, SPACE_TRAIT, "trait");
            generic->type = program->types.error; /* Avoids follow-on errors at its uses. */
        }
    }
}

GenericVec declare_generics(Program *program, const Module *module, GenericVec outer,
                            GenericVec own)
{
    GenericVec all = {0};
    for (size_t i = 0; i < outer.count; i++)
        PROGRAM_PUSH(program, &all, outer.items[i]);
    for (size_t i = 0; i < own.count; i++) {
        Generic *generic = own.items[i];
        for (size_t j = 0; j < all.count; j++) {
            if (all.items[j]->name.text == generic->name.text)
                report_duplicate(&program->session, generic->name.text, generic->name.site,
                                 all.items[j]->name.site);
        }
        declare_generic(program, module, generic, all.count);
        PROGRAM_PUSH(program, &all, generic);
    }
    return all;
}

static void declare_function(Program *program, Function *function, GenericVec outer)
{
    function->generics = declare_generics(program, function->module, outer, function->generics);
    TypeScope scope = function_scope(function);
    for (size_t i = 0; i < function->parameters.count; i++) {
        Local *parameter = function->parameters.items[i];
        parameter->type = resolve_type(program, scope, parameter->annotation);
    }
    function->result = function->written_result
                           ? resolve_type(program, scope, function->written_result)
                           : program->types.unit;
    apply_function_attributes(program, function);
    if (!function->trait)
        PROGRAM_PUSH(program, &program->functions, function);
}

static void declare_record(Program *program, Record *record)
{
    record->generics = declare_generics(program, record->module, (GenericVec){0}, record->generics);
    TypeScope scope = {.module = record->module, .generics = record->generics};
    for (size_t i = 0; i < record->variants.count; i++) {
        Variant *variant = &record->variants.items[i];
        for (size_t j = 0; j < variant->fields.count; j++) {
            Field *field = &variant->fields.items[j];
            field->type = resolve_type(program, scope, field->written);
            if (field->is_link && field->type->kind == TY_PARAMETER)
                field->type->generic->must_be_regional = true;
        }
    }
}

static void declare_trait(Program *program, TraitDecl *trait)
{
    trait->self = ARENA_NEW(&program->session.arena, Generic);
    trait->self->name = (Name){program_name(program, "Self"), trait->name.site};
    declare_generic(program, trait->module, trait->self, 0);
    PROGRAM_PUSH(program, &trait->self->bounds, trait);
    for (size_t i = 0; i < trait->methods.count; i++)
        declare_function(program, trait->methods.items[i], (GenericVec){&trait->self, 1, 1});
}

static void attach_to_trait(Program *program, Impl *impl)
{
    const TypeExpr *written = impl->written_trait;
    if (written->kind != WRITTEN_NAME || written->arguments.count > 0) {
        site_error(&program->session, written->site,
                   written->kind == WRITTEN_NAME
                       ? "a trait with type parameters is not supported by this compiler"
                       : "expected the name of a trait");
        return;
    }
    TraitDecl *trait = resolve_path(program, impl->module, written->path, SPACE_TRAIT).trait;
    if (!trait) {
        report_unresolved(program, impl->module, written->path, SPACE_TRAIT, "trait");
    } else if (trait->builtin >= BOUND_NUM) {
        site_error(&program->session, written->site, "`%s` is built in and cannot be implemented",
                   trait->name.text);
    } else {
        impl->trait = trait;
        add_trait_impl(program, impl);
        name_methods(program, impl, impl->methods);
    }
}

static void declare_impl(Program *program, Impl *impl)
{
    impl->generics = declare_generics(program, impl->module, (GenericVec){0}, impl->generics);
    TypeScope scope = {.module = impl->module, .generics = impl->generics};
    impl->target = resolve_type(program, scope, impl->written_target);
    if (impl->written_target->kind != WRITTEN_NAME)
        syntax_error(&program->session, impl->written_target->site, "expected the name of a type");
    else if (impl->written_trait)
        attach_to_trait(program, impl);
    else if (impl->target->kind == TY_RECORD)
        name_methods(program, impl->target->record, impl->methods);
    else if (impl->target->kind != TY_ERROR)
        site_error(&program->session, impl->written_target->site,
                   "only a record can have an `impl` without a trait, and `%s` is not one",
                   ty_text(&program->types, impl->target));
    for (size_t i = 0; i < impl->methods.count; i++)
        declare_function(program, impl->methods.items[i], impl->generics);
}

static void declare_alias(Program *program, TypeAlias *alias)
{
    const Record *record = find_name(program, alias->module, SPACE_RECORD, alias->name.text);
    if (record) {
        bool is_later = alias->name.site.start > record->name.site.start;
        report_duplicate(&program->session, alias->name.text,
                         (is_later ? alias->name : record->name).site,
                         (is_later ? record->name : alias->name).site);
    }
    resolve_alias(program, alias);
}

static void declare_item(Program *program, ModuleItem *item)
{
    if (item->kind == ITEM_FUNCTION)
        declare_function(program, item->function, (GenericVec){0});
    else if (item->kind == ITEM_RECORD)
        declare_record(program, item->record);
    else if (item->kind == ITEM_TRAIT)
        declare_trait(program, item->trait);
    else if (item->kind == ITEM_IMPL)
        declare_impl(program, item->impl);
    else if (item->kind == ITEM_CONSTANT)
        resolve_constant(program, item->constant, item->site);
    else if (item->kind == ITEM_ALIAS)
        declare_alias(program, item->alias);
}

static void for_each_item(Program *program, void (*visit)(Program *program, ModuleItem *item))
{
    for (size_t i = 0; i < program->items.count; i++)
        visit(program, program->items.items[i]);
}

static bool has_symbol(Program *program, const char *name)
{
    return find_name(program, program, SPACE_SYMBOL, program_name(program, name)) != NULL;
}

/* `fn main()` is the entry point, unless `#[main]` or a trampoline has named one. */
static void choose_default_main(Program *program)
{
    Function *main =
        find_name(program, program->root, SPACE_FUNCTION, program_name(program, "main"));
    if (main && main->body && !main->is_regional && main->parameters.count == 0 &&
        main->generics.count == 0 && !has_symbol(program, REUSSIR_MAIN_SYMBOL) &&
        !has_symbol(program, "main")) {
        program->main = main;
        program->is_main_unmarked = true;
    }
}

void program_declare(Program *program)
{
    for_each_item(program, name_item);
    declare_supertraits(program);
    for_each_item(program, declare_item);
    for_each_item(program, check_item);
    choose_default_main(program);
}
