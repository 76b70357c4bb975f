/* Resolves written types and aliases. */
#include "frontend/check/program.h"

enum {
    MAX_RESOLUTION_DEPTH = 10000,
};

bool enter_resolution(Program *program, size_t levels, Site site)
{
    if (program->resolution_depth + levels > MAX_RESOLUTION_DEPTH) {
        site_error(&program->session, site,
                   "this is defined through too long a chain of later constants and aliases; "
                   "define each before its use");
        return false;
    }
    program->resolution_depth += levels;
    return true;
}

TypeScope function_scope(const Function *function)
{
    const Ty *self = function->impl    ? function->impl->target
                     : function->trait ? function->trait->self->type
                                       : NULL;
    return (TypeScope){.module = function->module, .generics = function->generics, .self = self};
}

TyList generics_as_types(Program *program, GenericVec generics)
{
    TyList types = ty_list(&program->types, generics.count);
    for (size_t i = 0; i < generics.count; i++)
        types.items[i] = generics.items[i]->type;
    return types;
}

TyList function_parameters(Program *program, const Function *function, TyList arguments)
{
    TyList types = ty_list(&program->types, function->parameters.count);
    for (size_t i = 0; i < types.count; i++)
        types.items[i] =
            ty_substitute(&program->types, function->parameters.items[i]->type, arguments);
    return types;
}

const Generic *find_generic(TypeScope scope, const char *name)
{
    for (size_t i = scope.generics.count; i-- > 0;) {
        if (scope.generics.items[i]->name.text == name)
            return scope.generics.items[i];
    }
    return NULL;
}

const Ty *resolve_simple_type(Program *program, TypeScope scope, const char *name)
{
    const Generic *generic = find_generic(scope, name);
    if (generic && !generic->is_extent)
        return generic->type;
    if (scope.self && strcmp(name, "Self") == 0)
        return scope.self;
    return ty_primitive(&program->types, name);
}

/* An alias can double a type's size, so a few can name one that is too large to walk. */
static const Ty *unless_too_large(Program *program, const Ty *ty, Site site)
{
    if (!ty_is_too_large(ty))
        return ty;
    site_error(&program->session, site, "this type is too large");
    return program->types.error;
}

const Ty *resolve_alias(Program *program, TypeAlias *alias)
{
    if (alias->resolution == RESOLUTION_STARTED) {
        Diag *diag = site_error(&program->session, alias->name.site,
                                "type alias `%s` is defined in terms of itself, in a cycle",
                                alias->name.text);
        diag_note(diag, (Place){0}, "a recursive type needs a `struct` or an `enum`");
        alias->resolution = RESOLUTION_DONE;
    }
    if (alias->resolution == RESOLUTION_DONE)
        return alias->type;
    alias->resolution = RESOLUTION_STARTED;
    alias->type = program->types.error;
    alias->generics = declare_generics(program, alias->module, (GenericVec){0}, alias->generics);
    if (enter_resolution(program, LEVELS_PER_ITEM, alias->name.site)) {
        TypeScope scope = {.module = alias->module, .generics = alias->generics};
        const Ty *type = resolve_type(program, scope, alias->written);
        if (!(type->content & HOLDS_ERROR))
            alias->type = unless_too_large(program, type, alias->written->site);
        program->resolution_depth -= LEVELS_PER_ITEM;
    }
    alias->resolution = RESOLUTION_DONE;
    return alias->type;
}

const Ty *resolve_argument(Program *program, TypeScope scope, const Generic *generic,
                           const TypeExpr *written)
{
    return generic->is_extent ? resolve_extent(program, scope, written)
                              : resolve_type(program, scope, written);
}

static const Ty *fail_not_a_type(Program *program, Site site)
{
    site_error(&program->session, site, "expected a type, but this is a number");
    return program->types.error;
}

static const Ty *fail_unknown_name(Program *program, TypeScope scope, Path path)
{
    if ((path.segments.count == 1 && find_generic(scope, path.segments.items[0])) ||
        resolve_path(program, scope.module, path, SPACE_CONSTANT).constant)
        return fail_not_a_type(program, path.site);
    report_unresolved(program, scope.module, path, SPACE_RECORD, "type");
    return program->types.error;
}

static bool check_argument_count(Program *program, const TypeExpr *written, size_t wanted)
{
    if (written->arguments.count != wanted)
        site_error(&program->session, written->site, "`%s` expects %zu type argument(s), got %zu",
                   path_text(program, written->path), wanted, written->arguments.count);
    return written->arguments.count == wanted;
}

/* `meaning` is a record or an alias. */
static const Ty *resolve_application(Program *program, TypeScope scope, const TypeExpr *written,
                                     PathMeaning meaning)
{
    TyTable *types = &program->types;
    GenericVec generics = meaning.alias ? meaning.alias->generics : meaning.record->generics;
    if (!check_argument_count(program, written, generics.count))
        return types->error;
    TyList arguments = ty_list(types, generics.count);
    for (size_t i = 0; i < generics.count; i++)
        arguments.items[i] =
            resolve_argument(program, scope, generics.items[i], written->arguments.items[i]);
    if (!meaning.alias)
        return ty_record(types, meaning.record, arguments);
    return unless_too_large(program, ty_substitute(types, meaning.alias->type, arguments),
                            written->site);
}

static const Ty *resolve_named(Program *program, TypeScope scope, const TypeExpr *written)
{
    TyTable *types = &program->types;
    Path path = written->path;
    const Ty *simple = path.segments.count == 1
                           ? resolve_simple_type(program, scope, path.segments.items[0])
                           : NULL;
    if (simple)
        return check_argument_count(program, written, 0) ? simple : types->error;
    PathMeaning meaning = resolve_path(program, scope.module, path, SPACE_RECORD);
    if (meaning.record || meaning.alias)
        return resolve_application(program, scope, written, meaning);
    if (meaning.kind != MEANS_NULLABLE)
        return fail_unknown_name(program, scope, path);
    if (!check_argument_count(program, written, 1))
        return types->error;
    return ty_wrap(types, TY_NULLABLE, resolve_type(program, scope, written->arguments.items[0]));
}

static TyList resolve_all(Program *program, TypeScope scope, TypeExprVec written,
                          const Ty *(*resolve)(Program *, TypeScope, const TypeExpr *))
{
    TyList types = ty_list(&program->types, written.count);
    for (size_t i = 0; i < types.count; i++)
        types.items[i] = resolve(program, scope, written.items[i]);
    return types;
}

static const Ty *make_flex(TyTable *types, const Ty *ty)
{
    if (ty->kind == TY_NULLABLE)
        return ty_wrap(types, TY_NULLABLE, make_flex(types, ty_inner(ty)));
    return ty->kind == TY_ERROR ? ty : ty_wrap(types, TY_FLEX, ty);
}

static const Ty *resolve_by_kind(Program *program, TypeScope scope, const TypeExpr *written)
{
    TyTable *types = &program->types;
    if (written->kind == WRITTEN_NAME)
        return resolve_named(program, scope, written);
    TyList arguments = resolve_all(program, scope, written->arguments, resolve_type);
    const Ty *inner = written->inner ? resolve_type(program, scope, written->inner) : types->error;
    switch (written->kind) {
    case WRITTEN_TUPLE:
        return ty_tuple(types, arguments);
    case WRITTEN_ARRAY:
        return ty_array(types, inner,
                        resolve_all(program, scope, written->extents, resolve_extent));
    case WRITTEN_CLOSURE:
        return ty_closure(types, arguments, inner);
    case WRITTEN_FLEX:
        return make_flex(types, inner);
    case WRITTEN_HOLE:
        return ty_fresh(types);
    default:
        return fail_not_a_type(program, written->site);
    }
}

const Ty *resolve_type(Program *program, TypeScope scope, const TypeExpr *written)
{
    if (!enter_resolution(program, 1, written->site))
        return program->types.error;
    const Ty *ty = resolve_by_kind(program, scope, written);
    program->resolution_depth--;
    return ty;
}
