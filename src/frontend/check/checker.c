/* The checker's bookkeeping: mismatches, bounds and the names in scope. */
#include "frontend/check/checker.h"

const Ty *checker_fail(Checker *checker, Site site, const char *format, ...)
{
    Text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&message, format, arguments);
    va_end(arguments);
    site_error(&checker->program->session, site, "%s", text_string(&message));
    text_free(&message);
    return checker->types->error;
}

const Ty *fail_unknown_type(Checker *checker, Site site)
{
    return checker_fail(checker, site,
                        "cannot infer the type of this expression; add a type annotation");
}

static bool differ_in_dynamic_extent(const Ty *a, const Ty *b)
{
    if (a->kind != TY_ARRAY || b->kind != TY_ARRAY || a->extents.count != b->extents.count)
        return false;
    for (size_t i = 0; i < a->extents.count; i++) {
        if ((a->extents.items[i] == DYNAMIC) != (b->extents.items[i] == DYNAMIC))
            return true;
    }
    return false;
}

static void explain_mismatch(TyTable *types, Diag *diag, const Ty *expected, const Ty *found)
{
    const char *hint = NULL;
    if (ty_freeze(types, expected) == ty_freeze(types, found))
        hint = found->content & HOLDS_FLEX
                   ? "a flex value cannot be used as a rigid one, or stored in anything but a link"
                   : "a rigid value cannot become flex again";
    else if (ty_is_unit(expected))
        hint = "a `;` does not discard a block's last value; end the block with `()`";
    else if (found->kind == TY_CLOSURE && closure_result(found) == expected)
        hint = "a call with too few arguments gives a closure over the rest";
    else if ((expected->kind == TY_INTEGER || expected->kind == TY_FLOAT) &&
             (found->kind == TY_INTEGER || found->kind == TY_FLOAT))
        hint = "numbers are never converted implicitly; use `as`";
    else if (differ_in_dynamic_extent(expected, found))
        hint = "`?` matches only `?`, and an extent parameter only a number; copy the array with "
               "`array::tabulate`";
    note_hint(diag, hint);
}

void report_mismatch(Program *program, Site site, const Ty *expected, const Ty *found)
{
    TyTable *types = &program->types;
    Diag *diag = site_error(&program->session, site, "type mismatch: expected `%s`, found `%s`",
                            ty_text(types, expected), ty_text(types, found));
    explain_mismatch(types, diag, ty_resolve(types, expected), ty_resolve(types, found));
}

bool expect_type(Checker *checker, Site site, const Ty *expected, const Ty *found)
{
    checker->has_met_error |= ((expected->content | found->content) & HOLDS_ERROR) != 0;
    bool is_undecided = false;
    if (!ty_unify_so_far(checker->types, expected, found, &is_undecided)) {
        report_mismatch(checker->program, site, expected, found);
        return false;
    }
    if (is_undecided)
        PROGRAM_PUSH(checker->program, &checker->equations, (Equation){expected, found, site});
    return true;
}

/* One fault usually breaks several equations, so only the first is reported. */
void check_equations(Checker *checker)
{
    for (size_t i = 0; i < checker->equations.count; i++) {
        Equation equation = checker->equations.items[i];
        bool is_undecided = false;
        if (!ty_unify_so_far(checker->types, equation.expected, equation.found, &is_undecided)) {
            report_mismatch(checker->program, equation.site, equation.expected, equation.found);
            return;
        }
        equation.expected = ty_resolve(checker->types, equation.expected);
        equation.found = ty_resolve(checker->types, equation.found);
        if (is_undecided)
            PROGRAM_PUSH(checker->program, &checker->function->equations, equation);
    }
}

static void require_trait(Checker *checker, const Ty *ty, const TraitDecl *trait, Site site)
{
    ty = ty_resolve(checker->types, ty);
    if (ty->kind == TY_VARIABLE)
        ty->variable->bounds |= implied_bounds(trait);
    PROGRAM_PUSH(checker->program, &checker->obligations, (Obligation){ty, trait, site});
}

void require_bound(Checker *checker, const Ty *ty, BuiltinBound bound, Site site)
{
    require_trait(checker, ty, builtin_trait(checker->program, bound), site);
}

void shield_from_casts(Checker *checker, const Ty *ty)
{
    ty = ty_resolve(checker->types, ty);
    if (ty->kind == TY_VARIABLE)
        ty->variable->ignores_casts = true;
    for (size_t i = 0; (ty->content & HOLDS_VARIABLE) && i < ty->arguments.count; i++)
        shield_from_casts(checker, ty->arguments.items[i]);
}

static const Ty *if_well_formed(Checker *checker, const Ty *ty, Site site)
{
    ty = ty_resolve(checker->types, ty);
    return check_well_formed(checker->program, ty, site) ? ty : checker->types->error;
}

const Ty *check_annotation(Checker *checker, const TypeExpr *written)
{
    return if_well_formed(checker, resolve_type(checker->program, checker->scope, written),
                          written->site);
}

static const Ty *check_argument(Checker *checker, const Generic *generic, const TypeExpr *written)
{
    return if_well_formed(checker,
                          resolve_argument(checker->program, checker->scope, generic, written),
                          written->site);
}

TyList instantiate_generics(Checker *checker, GenericVec generics, size_t skipped,
                            TypeExprVec written, Site site)
{
    if (skipped + written.count > generics.count)
        checker_fail(checker, site, "this expects %zu type argument(s), got %zu",
                     generics.count - skipped, written.count);
    TyList arguments = ty_list(checker->types, generics.count);
    for (size_t i = 0; i < generics.count; i++) {
        bool is_written = i >= skipped && i - skipped < written.count;
        arguments.items[i] =
            is_written ? check_argument(checker, generics.items[i], written.items[i - skipped])
                       : ty_fresh(checker->types);
        for (size_t j = 0; j < generics.items[i]->bounds.count; j++)
            require_trait(checker, arguments.items[i], generics.items[i]->bounds.items[j], site);
    }
    return arguments;
}

const Ty *instantiate_type(Checker *checker, PathMeaning meaning, TypeExprVec written, Site site)
{
    TyTable *types = checker->types;
    const Ty *aliased = NULL;
    if (meaning.alias) {
        aliased =
            ty_substitute(types, meaning.alias->type,
                          instantiate_generics(checker, meaning.alias->generics, 0, written, site));
        written = (TypeExprVec){0};
    }
    if (!meaning.record)
        return aliased;
    /* Instantiating the record also requires the bounds on its parameters. */
    const Ty *record =
        ty_record(types, meaning.record,
                  instantiate_generics(checker, meaning.record->generics, 0, written, site));
    if (aliased)
        expect_type(checker, site, record, aliased);
    return record;
}

/* ---- Scopes ---- */

void bind_local(Checker *checker, Local *local, const Ty *type, size_t since)
{
    Local *other = local->shadowed = find_local(checker, local->name.text);
    if (other && other->position >= since && strcmp(local->name.text, "_") != 0)
        report_duplicate(&checker->program->session, local->name.text, local->name.site,
                         other->name.site);
    local->type = type;
    local->lambda_depth = checker->lambdas.count;
    local->position = checker->locals.count;
    PROGRAM_PUSH(checker->program, &checker->locals, local);
    map_put(&checker->visible, local->name.text, local);
}

void unbind_locals(Checker *checker, size_t count)
{
    while (checker->locals.count > count) {
        const Local *local = vec_pop(&checker->locals);
        map_put(&checker->visible, local->name.text, local->shadowed);
    }
}

Local *find_local(const Checker *checker, const char *name)
{
    return map_get(&checker->visible, name);
}
