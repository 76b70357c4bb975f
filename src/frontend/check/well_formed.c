/* The rules that a type must obey. */
#include "frontend/check/program.h"

#define MAX_STATIC_ELEMENTS (INT64_C(1) << 32)

enum {
    MAX_ARRAY_RANK = 64,
};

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

static bool check_shape(Program *program, const Ty *array, Site site)
{
    TyList extents = array_extents(array);
    const char *problem =
        extents.count > MAX_ARRAY_RANK ? "an array has at most 64 dimensions" : NULL;
    int64_t elements = 1;
    for (size_t i = 0; i < extents.count && !problem; i++) {
        const Ty *extent = extents.items[i];
        if (extent->kind != TY_NUMBER || ty_is_dynamic(extent))
            continue;
        if (extent->number <= 0)
            problem = "an array extent must be positive, or `?`";
        else if (!checked_multiply(elements, extent->number, &elements) ||
                 elements > MAX_STATIC_ELEMENTS)
            problem = "array is too large: its static extents multiply to more than 2^32";
    }
    if (problem)
        diag_note(site_error(&program->session, site, "%s", problem), (Place){0},
                  "the type is `%s`", ty_text(&program->types, array));
    return !problem;
}

/* Arithmetic on two numbers is left standing only if it has no result. */
static bool check_extent(Program *program, const Ty *extent, Site site)
{
    const char *problem = NULL;
    if (extent->kind == TY_NUMBER) {
        problem = extent->number < 0 && !ty_is_dynamic(extent) ? "is negative" : NULL;
    } else if (extent->kind == TY_ARITHMETIC) {
        const Ty *left = extent->arguments.items[0];
        const Ty *right = extent->arguments.items[1];
        if (left->kind != TY_NUMBER || right->kind != TY_NUMBER)
            return (left->kind == TY_NUMBER || check_extent(program, left, site)) &&
                   (right->kind == TY_NUMBER || check_extent(program, right, site));
        problem = right->number == 0 ? "is a division by zero" : "overflows";
    }
    if (problem)
        site_error(&program->session, site, "the extent `%s` %s", ty_text(&program->types, extent),
                   problem);
    return !problem;
}

bool check_well_formed(Program *program, const Ty *ty, Site site)
{
    if (ty->kind == TY_NUMBER || ty->kind == TY_ARITHMETIC)
        return check_extent(program, ty, site);
    if (ty->kind == TY_ARRAY && !check_shape(program, ty, site))
        return false;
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
        (inner->kind != TY_TUPLE || ty_is_unit(inner)) && !ty_is_stored(inner, STORAGE_VALUE) &&
        !ty_is_stored(inner, STORAGE_SHARED)) {
        Diag *diag =
            site_error(&program->session, site, "array element type `%s` is not supported yet",
                       ty_text(&program->types, inner));
        if (inner->kind == TY_ARRAY)
            note_hint(diag, "one array has all the dimensions: write `[f64; 3, 4]` and `a[i, j]`");
        return false;
    }
    return true;
}
