/* Which types implement which traits, and the rules for impls. */
#include "frontend/check/program.h"

/* An impl may require the bound that it provides, so the search may not terminate. Past these
 * limits it fails. */
enum {
    MAX_SEARCH_STEPS = 100000,
    MAX_SEARCH_DEPTH = 2 * MAX_TYPE_ARGUMENT_DEPTH,
    MAX_SUPERTRAITS = 200,
};

typedef struct ImplSearch {
    Program *program;
    size_t steps, depth;
} ImplSearch;

FunctionVec *trait_methods_named(Program *program, const char *name)
{
    FunctionVec *methods = map_get(&program->trait_methods, name);
    if (!methods) {
        methods = ARENA_NEW(&program->session.arena, FunctionVec);
        map_put(&program->trait_methods, name, methods);
    }
    return methods;
}

void add_trait_impl(Program *program, Impl *impl)
{
    TraitDecl *trait = impl->trait;
    const Record *record = impl->target->record;
    if (record && !map_has(&trait->record_impls, record))
        map_put(&trait->record_impls, record, ARENA_NEW(&program->session.arena, ImplVec));
    ImplVec *same_target = record ? map_get(&trait->record_impls, record) : &trait->other_impls;
    impl->position = trait->impls.count;
    PROGRAM_PUSH(program, &trait->impls, impl);
    PROGRAM_PUSH(program, same_target, impl);
}

/* The impl at `index` among those of `trait` that may apply to `ty`, or NULL past the last.
 * Skipping the impls for other records keeps a trait with many impls cheap. */
static const Impl *candidate(const TraitDecl *trait, const Ty *ty, size_t index)
{
    const ImplVec *of_record = ty->record ? map_get(&trait->record_impls, ty->record) : NULL;
    ImplVec own = of_record ? *of_record : (ImplVec){0};
    ImplVec rest = ty->kind == TY_PARAMETER ? trait->impls : trait->other_impls;
    if (index < own.count)
        return own.items[index];
    return index - own.count < rest.count ? rest.items[index - own.count] : NULL;
}

TraitDecl *builtin_trait(const Program *program, BuiltinBound bound)
{
    size_t index = 0;
    while (program->traits.items[index]->builtin != bound)
        index++;
    return program->traits.items[index];
}

unsigned implied_bounds(const TraitDecl *trait)
{
    unsigned bounds = 0;
    for (size_t i = 0; i < trait->implied.count; i++)
        bounds |= trait->implied.items[i]->builtin;
    return bounds;
}

static unsigned builtin_bounds(const Ty *ty)
{
    const unsigned partial = BOUND_PARTIAL_EQ | BOUND_PARTIAL_ORD;
    const unsigned total = partial | BOUND_EQ | BOUND_ORD;
    switch (ty->kind) {
    case TY_INTEGER:
        return total | BOUND_NUM | BOUND_INTEGRAL;
    case TY_FLOAT:
        return partial | BOUND_NUM | BOUND_FLOATING_POINT;
    case TY_BOOL:
    case TY_CHAR:
    case TY_STR:
        return total;
    case TY_ARRAY:
    case TY_CLOSURE:
    case TY_FLEX:
    case TY_RECORD:
        return ty_is_stored(ty, STORAGE_VALUE) ? 0 : BOUND_PTR_LIKE;
    default:
        return 0;
    }
}

static bool trait_implies(const TraitDecl *trait, const TraitDecl *other)
{
    for (size_t i = 0; i < trait->implied.count; i++) {
        if (trait->implied.items[i] == other)
            return true;
    }
    return false;
}

static bool implements(ImplSearch *search, const Ty *ty, const TraitDecl *trait);

static bool bounds_hold(ImplSearch *search, GenericVec generics, TyList arguments)
{
    for (size_t i = 0; i < generics.count; i++) {
        TraitVec bounds = generics.items[i]->bounds;
        for (size_t j = 0; arguments.items[i] && j < bounds.count; j++) {
            if (!implements(search, arguments.items[i], bounds.items[j]))
                return false;
        }
    }
    return true;
}

static const Impl *search_impls(ImplSearch *search, const Ty *ty, const TraitDecl *trait,
                                TyList *arguments)
{
    if (++search->steps > MAX_SEARCH_STEPS || search->depth > MAX_SEARCH_DEPTH)
        return NULL;
    const Impl *impl;
    for (size_t i = 0; (impl = candidate(trait, ty, i)); i++) {
        *arguments = ty_list(&search->program->types, impl->generics.count);
        search->depth++;
        bool applies = ty_match(impl->target, ty, *arguments) &&
                       bounds_hold(search, impl->generics, *arguments);
        search->depth--;
        if (applies)
            return impl;
    }
    return NULL;
}

static bool implements(ImplSearch *search, const Ty *ty, const TraitDecl *trait)
{
    if (ty->kind == TY_ERROR || ty->kind == TY_VARIABLE || (builtin_bounds(ty) & trait->builtin))
        return true;
    for (size_t i = 0; ty->kind == TY_PARAMETER && i < ty->generic->bounds.count; i++) {
        if (trait_implies(ty->generic->bounds.items[i], trait))
            return true;
    }
    TyList arguments;
    return search_impls(search, ty, trait, &arguments) != NULL;
}

bool ty_implements(Program *program, const Ty *ty, const TraitDecl *trait)
{
    return implements(&(ImplSearch){.program = program}, ty, trait);
}

bool ty_has_bound(Program *program, const Ty *ty, BuiltinBound bound)
{
    return ty_implements(program, ty, builtin_trait(program, bound));
}

const Impl *find_impl(Program *program, const Ty *ty, const TraitDecl *trait, TyList *arguments)
{
    if (builtin_bounds(ty) & trait->builtin)
        return NULL;
    return search_impls(&(ImplSearch){.program = program}, ty, trait, arguments);
}

bool check_bound(Program *program, const Ty *ty, const TraitDecl *trait, Site site)
{
    if (ty_implements(program, ty, trait))
        return true;
    const char *name = trait->name.text;
    if (ty->kind == TY_PARAMETER) {
        Diag *diag = site_error(&program->session, site,
                                "the bound `%s` is not satisfied by this generic", name);
        diag_note(diag, site_place(ty->generic->name.site), "add the bound here: `%s: %s`",
                  ty->generic->name.text, name);
        return false;
    }
    Diag *diag = site_error(&program->session, site, "`%s` does not implement `%s`",
                            ty_text(&program->types, ty), name);
    Str written = site_text(site);
    int64_t number;
    if (ty->kind == TY_FLOAT && trait->builtin == BOUND_INTEGRAL && str_to_int(written, &number))
        diag_note(diag, (Place){0}, "write `%.*s.0` for a float", STR_ARG(written));
    return false;
}

/* ---- Supertraits ---- */

static bool has_too_many_supertraits(const TraitDecl *trait)
{
    return trait->implied.count > 1 + MAX_SUPERTRAITS;
}

static void add_supertraits(Program *program, TraitDecl *trait, const TraitDecl *of)
{
    for (size_t i = 0; i < of->written_supertraits.count && !has_too_many_supertraits(trait); i++) {
        Path path = of->written_supertraits.items[i];
        PathMeaning meaning = resolve_path(program, of->module, path, SPACE_TRAIT);
        if (!meaning.trait && of == trait)
            report_unresolved(program, of->module, path, SPACE_TRAIT, "trait");
        else if (meaning.trait && meaning.trait == trait)
            site_error(&program->session, path.site, "trait `%s` requires itself, in a cycle",
                       trait->name.text);
        else if (meaning.trait && !trait_implies(trait, meaning.trait))
            PROGRAM_PUSH(program, &trait->implied, meaning.trait);
    }
}

void declare_supertraits(Program *program)
{
    for (size_t i = 0; i < program->traits.count; i++) {
        TraitDecl *trait = program->traits.items[i];
        PROGRAM_PUSH(program, &trait->implied, trait);
        for (size_t next = 0; next < trait->implied.count && !session_is_full(&program->session);
             next++)
            add_supertraits(program, trait, trait->implied.items[next]);
        if (has_too_many_supertraits(trait))
            site_error(&program->session, trait->name.site,
                       "trait `%s` requires more than %d others", trait->name.text,
                       MAX_SUPERTRAITS);
    }
}

/* ---- Impls ---- */

static const Ty *target_with_variables(Program *program, const Impl *impl)
{
    TyList variables = ty_list(&program->types, impl->generics.count);
    for (size_t i = 0; i < variables.count; i++)
        variables.items[i] = ty_fresh(&program->types);
    return ty_substitute(&program->types, impl->target, variables);
}

/* Bounds make two impls disjoint only if one impl is not generic, and its type fails the other's
 * bounds. */
static bool impls_overlap(Program *program, const Impl *a, const Impl *b)
{
    if (a->generics.count == 0 || b->generics.count == 0) {
        const Impl *general = a->generics.count == 0 ? b : a;
        TyList arguments = ty_list(&program->types, general->generics.count);
        return ty_match(general->target, (general == a ? b : a)->target, arguments) &&
               bounds_hold(&(ImplSearch){.program = program}, general->generics, arguments);
    }
    return ty_unify(&program->types, target_with_variables(program, a),
                    target_with_variables(program, b));
}

static void check_overlap(Program *program, const Impl *impl)
{
    const TraitDecl *trait = impl->trait;
    const Impl *earlier = NULL;
    const Impl *other;
    for (size_t i = 0; !earlier && (other = candidate(trait, impl->target, i)); i++) {
        if (other->position < impl->position && !(other->target->content & HOLDS_ERROR) &&
            impls_overlap(program, impl, other))
            earlier = other;
    }
    if (!earlier && !(builtin_bounds(impl->target) & trait->builtin))
        return;
    Diag *diag =
        site_error(&program->session, impl->site, "conflicting impls of `%s` overlap for `%s`",
                   trait->name.text, ty_text(&program->types, impl->target));
    diag_note(diag, earlier ? site_place(earlier->site) : (Place){0},
              earlier ? "the other is here" : "the other is built in");
}

static const Ty *signature_of(Program *program, const Function *function, TyList arguments)
{
    return ty_closure(&program->types, function_parameters(program, function, arguments),
                      ty_substitute(&program->types, function->result, arguments));
}

/* Whether the trait's bounds on a method's own type parameters imply those that the impl states. */
static bool own_bounds_agree(const Function *method, const Function *declared, size_t own_count)
{
    for (size_t i = 1; i <= own_count; i++) {
        const Generic *own = method->generics.items[method->generics.count - i];
        const Generic *promised = declared->generics.items[declared->generics.count - i];
        if (own->is_extent != promised->is_extent)
            return false;
        TraitVec asked = own->bounds;
        TraitVec given = promised->bounds;
        for (size_t j = 0; j < asked.count; j++) {
            bool is_given = false;
            for (size_t k = 0; k < given.count; k++)
                is_given |= trait_implies(given.items[k], asked.items[j]);
            if (!is_given)
                return false;
        }
    }
    return true;
}

static void check_method(Program *program, const Function *method, const Function *declared)
{
    const Impl *impl = method->impl;
    size_t own_count = method->generics.count - impl->generics.count;
    if (own_count + 1 == declared->generics.count && method->is_regional == declared->is_regional &&
        own_bounds_agree(method, declared, own_count)) {
        TyList own = generics_as_types(program, method->generics);
        TyList arguments = ty_list(&program->types, own_count + 1);
        arguments.items[0] = impl->target;
        for (size_t i = 0; i < own_count; i++)
            arguments.items[i + 1] = own.items[impl->generics.count + i];
        if (ty_unify(&program->types, signature_of(program, method, own),
                     signature_of(program, declared, arguments)))
            return;
    }
    Diag *diag = site_error(&program->session, method->name.site,
                            "the signature of `%s` does not match the one in trait `%s`",
                            method->name.text, impl->trait->name.text);
    diag_note(
        diag, site_place(declared->name.site), "the trait declares it as `%s`",
        ty_text(&program->types,
                signature_of(program, declared, generics_as_types(program, declared->generics))));
}

void check_trait_impl(Program *program, const Impl *impl)
{
    const TraitDecl *trait = impl->trait;
    if (impl->target->content & HOLDS_ERROR)
        return;
    check_overlap(program, impl);
    for (size_t i = 1; i < trait->implied.count; i++) {
        if (!check_bound(program, impl->target, trait->implied.items[i], impl->site))
            break;
    }
    for (size_t i = 0; i < impl->methods.count; i++) {
        const Function *method = impl->methods.items[i];
        const Function *declared = find_name(program, trait, SPACE_FUNCTION, method->name.text);
        if (declared)
            check_method(program, method, declared);
        else
            site_error(&program->session, method->name.site, "`%s` is not a method of trait `%s`",
                       method->name.text, trait->name.text);
    }
    for (size_t i = 0; i < trait->methods.count; i++) {
        const char *name = trait->methods.items[i]->name.text;
        if (!find_name(program, impl, SPACE_FUNCTION, name))
            site_error(&program->session, impl->site, "missing method `%s` in this impl of `%s`",
                       name, trait->name.text);
    }
}
