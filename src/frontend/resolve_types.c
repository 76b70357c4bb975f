/* Written types to types, and the rules that a type must obey. */
#include "frontend/program.h"

#include <fenv.h>
#include <math.h>

#define MOST_STATIC_ELEMENTS (INT64_C(1) << 32)

enum {
    MOST_ARRAY_RANK = 64,
    MOST_INLINE_MEMBERS = 2000, /* LLVM takes quadratic time over a value's members. */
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
    Meaning meaning = resolve_path(program, scope.module, path, SPACE_RECORD);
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
        written->extents.count > MOST_ARRAY_RANK ? "an array has at most 64 dimensions" : NULL;
    int64_t elements = 1;
    for (size_t i = 0; i < written->extents.count && !problem; i++) {
        int64_t extent = written->extents.items[i];
        if (extent == 0)
            problem = "an array extent must be positive, or `?`";
        else if (extent != DYNAMIC && (!checked_multiply(elements, extent, &elements) ||
                                       elements > MOST_STATIC_ELEMENTS))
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
        /* A parameter's bounds are asked for where a value is built. */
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

/* ---- Value records ---- */

/* What a type holds without a pointer in between. */
typedef struct Bulk {
    size_t members; /* At every depth. Of an enum, those of its largest case. 0 while counting. */
    size_t height;
} Bulk;

typedef struct InlineWalk {
    Program *program;
    Record *culprit;
    const char *fault;
} InlineWalk;

static const char too_deep[] = "is part of a chain of more than 1000 value records";

static Bulk measure_inline(InlineWalk *walk, const Ty *ty, size_t depth);

static void measure_case(InlineWalk *walk, TyList fields, size_t depth, Bulk *whole)
{
    size_t members = 1;
    for (size_t i = 0; i < fields.count; i++) {
        Bulk field = measure_inline(walk, fields.items[i], depth + 1);
        members = MIN(members + field.members, MOST_INLINE_MEMBERS + 1);
        whole->height = MAX(whole->height, field.height + 1);
    }
    whole->members = MAX(whole->members, members);
}

static void blame(InlineWalk *walk, const Ty *ty, const char *fault)
{
    if (walk->culprit || !ty->record)
        return;
    walk->culprit = ty->record;
    walk->fault = fault;
}

static Bulk measure_inline(InlineWalk *walk, const Ty *ty, size_t depth)
{
    Program *program = walk->program;
    Bulk bulk = {1, 1};
    if (walk->culprit || (ty->kind != TY_TUPLE && !ty_is_stored(ty, STORAGE_VALUE)))
        return bulk;
    Bulk *known = map_get(&program->bulks, ty);
    if (known && known->members > 0)
        return *known;
    /* Arguments can only keep growing if the record holds another instance of itself. */
    if (known || ty_is_too_large(ty) ||
        (depth > MOST_TYPE_DEPTH && ty->depth > MOST_TYPE_ARGUMENT_DEPTH))
        blame(walk, ty, "contains itself");
    if (depth > MOST_TYPE_DEPTH)
        blame(walk, ty, too_deep);
    if (walk->culprit)
        return bulk;
    known = ARENA_NEW(&program->session.arena, Bulk);
    map_put(&program->bulks, ty, known);
    for (size_t tag = 0; tag < (ty->record ? ty->record->variants.count : 1); tag++)
        measure_case(walk, ty_case_fields(&program->types, ty, tag), depth, &bulk);
    if (bulk.members > MOST_INLINE_MEMBERS)
        blame(walk, ty, "is too large: it holds more than 2000 members");
    if (bulk.height > MOST_TYPE_DEPTH)
        blame(walk, ty, too_deep);
    return *known = bulk;
}

bool check_finite(Program *program, const Ty *record)
{
    InlineWalk walk = {.program = program};
    if (!session_is_full(&program->session))
        measure_inline(&walk, record, 0);
    if (!walk.culprit)
        return !session_is_full(&program->session);
    Diag *diag = site_error(&program->session, walk.culprit->name.site, "value record `%s` %s",
                            walk.culprit->name.text, walk.fault);
    diag_note(diag, (Place){0}, "without `[value]` it is held by a pointer");
    walk.culprit->storage = STORAGE_SHARED; /* So that it is reported once. */
    map_free(&program->bulks);
    return false;
}

/* ---- Literals ---- */

/* Rounding to a double and again to a narrower format can differ from rounding once. It does not if
 * the first step, when inexact, picks the neighbour whose last bit is odd. */
static double parse_rounding_to_odd(Str digits)
{
    int mode = fegetround();
    fesetround(FE_DOWNWARD);
    double below = float_parse(digits);
    fesetround(FE_UPWARD);
    double above = float_parse(digits);
    fesetround(mode);
    return float_from_double(FLOAT_F64, below) & 1 ? below : above;
}

uint64_t float_literal_bits(const Expr *literal, FloatFormat format)
{
    Str digits = literal->literal->text;
    double value = format == FLOAT_F64 ? float_parse(digits) : parse_rounding_to_odd(digits);
    return float_from_double(format, literal->is_negative ? -value : value);
}

static bool integer_fits(const Expr *literal, const Ty *ty)
{
    uint64_t largest = low_bits(UINT64_MAX, ty->width - ty->is_signed);
    if (literal->is_negative)
        largest = ty->is_signed ? largest + 1 : 0;
    return !literal->literal->overflows && literal->literal->value <= largest;
}

bool check_literal_fits(Program *program, const Expr *literal, const Ty *ty)
{
    bool is_integer = literal->kind == EXPR_INTEGER;
    if (ty->kind != (is_integer ? TY_INTEGER : TY_FLOAT))
        return true;
    if (is_integer ? integer_fits(literal, ty)
                   : !isinf(float_to_double(ty->format, float_literal_bits(literal, ty->format))))
        return true;
    site_error(&program->session, literal->site, "%s literal `%s%.*s` is out of range for `%s`",
               is_integer ? "integer" : "float", literal->is_negative ? "-" : "",
               STR_ARG(site_text(literal->literal->site)), ty_text(&program->types, ty));
    return false;
}
