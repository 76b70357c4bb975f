/* Resolves written types, and the rules that a type must obey. */
#include "frontend/check/program.h"

#define MAX_STATIC_ELEMENTS (INT64_C(1) << 32)

enum {
    MAX_ARRAY_RANK = 64,
};

TypeScope function_scope(const Function *function)
{
    const Ty *self = function->impl    ? function->impl->target
                     : function->trait ? function->trait->self->type
                                       : NULL;
    return (TypeScope){function->module, function->generics, self};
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

const Ty *resolve_simple_type(Program *program, TypeScope scope, const char *name)
{
    for (size_t i = scope.generics.count; i-- > 0;) {
        if (scope.generics.items[i]->name.text == name)
            return scope.generics.items[i]->type;
    }
    if (scope.self && strcmp(name, "Self") == 0)
        return scope.self;
    return ty_primitive(&program->types, name);
}

static const Ty *resolve_named(Program *program, TypeScope scope, const TypeExpr *written,
                               TyList arguments)
{
    Path path = written->path;
    const Ty *simple = path.segments.count == 1
                           ? resolve_simple_type(program, scope, path.segments.items[0])
                           : NULL;
    PathMeaning meaning = resolve_path(program, scope.module, path, SPACE_RECORD);
    if (!simple && meaning.kind != MEANS_RECORD && meaning.kind != MEANS_NULLABLE) {
        report_unresolved(program, scope.module, path, SPACE_RECORD, "type");
        return program->types.error;
    }
    size_t wanted = simple ? 0 : meaning.record ? meaning.record->generics.count : 1;
    if (arguments.count != wanted) {
        site_error(&program->session, written->site, "`%s` expects %zu type argument(s), got %zu",
                   path_text(program, path), wanted, arguments.count);
        return program->types.error;
    }
    if (simple)
        return simple;
    return meaning.record ? ty_record(&program->types, meaning.record, arguments)
                          : ty_wrap(&program->types, TY_NULLABLE, arguments.items[0]);
}

static const Ty *resolve_array(Program *program, const TypeExpr *written, const Ty *element)
{
    const char *problem =
        written->extents.count > MAX_ARRAY_RANK ? "an array has at most 64 dimensions" : NULL;
    int64_t elements = 1;
    for (size_t i = 0; i < written->extents.count && !problem; i++) {
        int64_t extent = written->extents.items[i];
        if (extent == 0)
            problem = "an array extent must be positive, or `?`";
        else if (extent != DYNAMIC &&
                 (!checked_multiply(elements, extent, &elements) || elements > MAX_STATIC_ELEMENTS))
            problem = "array is too large: its static extents multiply to more than 2^32";
    }
    if (problem) {
        site_error(&program->session, written->site, "%s", problem);
        return program->types.error;
    }
    return ty_intern(&program->types, (Ty){.kind = TY_ARRAY,
                                           .arguments = TYS(element),
                                           .extents = LIST_OF(IntList, written->extents)});
}

static const Ty *make_flex(TyTable *types, const Ty *ty)
{
    if (ty->kind == TY_NULLABLE)
        return ty_wrap(types, TY_NULLABLE, make_flex(types, ty_inner(ty)));
    return ty->kind == TY_ERROR ? ty : ty_wrap(types, TY_FLEX, ty);
}

const Ty *resolve_type(Program *program, TypeScope scope, const TypeExpr *written)
{
    TyTable *types = &program->types;
    TyList arguments = ty_list(types, written->arguments.count);
    for (size_t i = 0; i < arguments.count; i++)
        arguments.items[i] = resolve_type(program, scope, written->arguments.items[i]);
    const Ty *inner = written->inner ? resolve_type(program, scope, written->inner) : types->error;
    switch (written->kind) {
    case WRITTEN_NAME:
        return resolve_named(program, scope, written, arguments);
    case WRITTEN_TUPLE:
        return ty_tuple(types, arguments);
    case WRITTEN_ARRAY:
        return resolve_array(program, written, inner);
    case WRITTEN_CLOSURE:
        return ty_closure(types, arguments, inner);
    case WRITTEN_FLEX:
        return make_flex(types, inner);
    case WRITTEN_HOLE:
        break;
    }
    return ty_fresh(types);
}

/* ---- Well-formed types ---- */

static bool is_opaque(const Ty *ty)
{
    return ty->kind == TY_ERROR || ty->kind == TY_VARIABLE || ty->kind == TY_PARAMETER;
}

static bool check_regional(Program *program, const Ty *ty, Site site)
{
    if (is_opaque(ty) || ty_is_stored(ty, STORAGE_REGIONAL))
        return true;
    site_error(&program->session, site,
               "`%s` is not a regional record, which `[flex]` and `[field]` need",
               ty_text(&program->types, ty));
    return false;
}

static bool check_record_arguments(Program *program, const Ty *ty, Site site)
{
    for (size_t i = 0; i < ty->arguments.count; i++) {
        const Generic *generic = ty->record->generics.items[i];
        const Ty *argument = ty->arguments.items[i];
        if (generic->must_be_regional && !check_regional(program, argument, site))
            return false;
        /* For a type parameter, the bounds are checked where a value is constructed. */
        for (size_t j = 0; !(argument->content & HOLDS_PARAMETER) && j < generic->bounds.count;
             j++) {
            if (!check_bound(program, argument, generic->bounds.items[j], site))
                return false;
        }
    }
    return true;
}

bool check_well_formed(Program *program, const Ty *ty, Site site)
{
    for (size_t i = 0; i < ty->arguments.count; i++) {
        if (!check_well_formed(program, ty->arguments.items[i], site))
            return false;
    }
    if (ty->kind == TY_RECORD)
        return check_record_arguments(program, ty, site);
    if (ty->arguments.count == 0 || is_opaque(ty_inner(ty)))
        return true;
    const Ty *inner = ty_inner(ty);
    if (ty->kind == TY_FLEX)
        return check_regional(program, inner, site);
    if (ty->kind == TY_NULLABLE && !ty_has_bound(program, inner, BOUND_PTR_LIKE)) {
        Diag *diag = site_error(&program->session, site, "`%s` does not implement `PtrLike`",
                                ty_text(&program->types, inner));
        diag_note(diag, (Place){0},
                  "`Nullable` needs a pointer: a shared or regional record, a closure or an array");
        return false;
    }
    if (ty->kind == TY_ARRAY && (!ty_is_primitive(inner) || inner->kind == TY_STR) &&
        !ty_is_stored(inner, STORAGE_SHARED)) {
        site_error(&program->session, site, "array element type `%s` is not supported yet",
                   ty_text(&program->types, inner));
        return false;
    }
    return true;
}
